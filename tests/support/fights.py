"""Small games for the tests of pirates and ship fights."""

from farlane.campaign.agenda import Agenda, StepRunner
from farlane.dice import questions
from farlane.dice.seeded import Seeded
from farlane.dice.typed import Hand
from farlane.world.chart import Chart, Place
from farlane.world.crew import Company, Item, Member
from farlane.world.hexes import Spot
from farlane.world.ship import Component, Position, Ship
from farlane.world.systems import Body, Orbit, PirateBase, Pirates, System
from farlane.world.turns import Clock, Habits
from support.memory import game_of

HOME = Spot(2, 2)
HAVEN = Pirates(present=True, bases=(PirateBase(orbit=2, site="moon", name="Gallows Rest"),))
CREW = (
    Member(id=11, name="Ada", station="pilot", leader=True, weapons=("Pistol",)),
    Member(id=12, name="Bo", station="gunner", weapons=("Blade",)),
    Member(id=13, name="Cy", savvy=1),
)


def game_with(*, crew=CREW, turrets=1, parts=(), credits=18, pirates=HAVEN, mode="auto", rules=""):
    components = (
        Component(name="Engines", role="engines"),
        *[Component(name="Turret", role="turret")] * turrets,
        *(Component(name=name) for name in ("Sensors", "Cargo hold", *parts)),
    )
    orbits = (
        Orbit(number=1, kind="terrestrial", body=Body(name="Hearth")),
        Orbit(number=2, kind="dwarf", body=Body(name="Cinder", secret="It is hollow.")),
    )
    return game_of(
        Chart(name="Test", kind="void", columns=4, rows=4),
        Place(id=1, name="Hearth", kind="system", spot=HOME),
        System(id=1, spot=HOME, stars=(), orbits=orbits, pirates=pirates),
        Ship(name="Wren", base_hull=25, hull=25, components=components),
        Position(spot=HOME),
        Clock(),
        Habits(modes={"pirates": mode}),
        Company(credits=credits * 1000),
        Item(id=2, name="Rifle"),
        Agenda(),
        *crew,
        rules=rules,
    )


class Table:
    """Plays steps as a campaign does, a question at a time."""

    def __init__(self, game, steps, seed="table", by_hand=()):
        self.game = game
        self.player = StepRunner(game.records._db, game, Hand(Seeded(seed), by_hand=by_hand))
        self.player.push(steps)
        self.player.play()

    @property
    def question(self):
        return self.player.question

    @property
    def options(self):
        return [option.key for option in self.question.options]

    @property
    def said(self):
        return " ".join(line.text for line in self.player.lines if not line.secret)

    def answer(self, *answers):
        """A number is a die's face, and a word is an option."""
        for answer in answers:
            read = questions.thrown if isinstance(answer, int) else questions.chosen
            self.player.answer(read(self.question, str(answer)))
            self.player.play()
        return self

    def skip(self):
        frame = self.player.frames.pop(0)
        self.player.push(frame.step.skip(self.game, Seeded("skip")), frame)
        self.player.play()

    def play_on(self, pace):
        self.player.set_pace(pace)
        self.player.play()
