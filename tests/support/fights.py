"""Small games for the tests of pirates, ship fights, duels and deck fights."""

from farlane.campaign.actions import questions as actions
from farlane.campaign.agenda import Agenda
from farlane.campaign.file import Act
from farlane.campaign.stored_records import WordedRecords
from farlane.dice import questions
from farlane.dice.play import Answerer
from farlane.dice.seeded import SeededSource
from farlane.odds.advice import advise
from farlane.references import plain
from farlane.rules.engine.game import Game
from farlane.world.chart import Chart, Place
from farlane.world.crew import Company, Item, Member
from farlane.world.hexes import Spot
from farlane.world.reference_names import ReferenceNames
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
        self._act = Act(game.records._db, game, Answerer(SeededSource(seed), by_hand=by_hand))
        self.steps = self._act.steps
        self.steps.push(steps)
        self.steps.play()

    @property
    def question(self):
        return ReferenceNames(self.game.records).worded(self.steps.question)

    @property
    def options(self):
        return [option.key for option in self.question.options]

    @property
    def said(self):
        return plain(" ".join(line.text for line in self.steps.lines if not line.secret))

    def answer(self, *answers):
        """A number is a die's face, and a word is an option."""
        for answer in answers:
            read = questions.thrown if isinstance(answer, int) else questions.chosen
            self.steps.answer(read(self.question, str(answer)))
            self.steps.play()
        return self

    def skip(self):
        actions.skip(self._act)
        self.steps.play()

    def play_on(self, pace):
        self.steps.set_pace(pace)
        self.steps.play()


class Sitting:
    """A table at play. Every answer is a new action, as after a restart."""

    def __init__(self, *records, rules="", credits=13, components=(), seed="sitting"):
        self.game = game_of(
            Chart(name="Reach", kind="jump", columns=100, rows=100),
            Ship(
                name="Wren",
                base_hull=25,
                hull=18,
                components=tuple(Component(name=name) for name in components),
            ),
            Position(spot=Spot(1, 1)),
            Company(credits=credits * 1000),
            Clock(),
            Habits(),
            Agenda(),
            *records,
            rules=rules,
        )
        self.source = SeededSource(seed)
        self.lines = []

    def _act(self, action, *arguments):
        act = Act(self.game.records._db, self.game, Answerer(self.source))
        action(act, *arguments)
        act.steps.play()
        self.lines += act.steps.lines
        return self

    @property
    def question(self):
        return ReferenceNames(self.game.records).worded(self.game.the(Agenda).question)

    @property
    def options(self):
        return [option.key for option in self.question.options]

    @property
    def told(self):
        return plain("\n".join(line.text for line in self.lines))

    def member(self, name):
        return self.game.records.named(Member, name)[0]

    def start(self, steps):
        return self._act(lambda act: act.steps.push(steps))

    def throw(self, *rolls):
        for faces in rolls:
            self._act(actions.throw, faces)
        return self

    def choose(self, *keys):
        for key in keys:
            self._act(actions.choose, key)
        return self

    def roll(self):
        return self._act(actions.roll)

    def skip(self):
        return self._act(actions.skip)

    def play_on(self, pace):
        return self._act(lambda act: act.steps.set_pace(pace))

    def finish(self):
        while self.question:
            if self.roll().question:
                self.play_on("fight")
        return self

    def advisor(self):
        frame = self.game.the(Agenda).frames[0]
        reading = Game(WordedRecords(self.game.records._db), self.game.book)
        return advise(reading, frame.step, self.question, frame.tape)
