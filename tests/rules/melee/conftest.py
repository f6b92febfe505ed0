import pytest

from farlane.campaign.agenda import Agenda, StepRunner
from farlane.dice import questions
from farlane.dice.seeded import Seeded
from farlane.dice.typed import Hand
from farlane.odds.advice import advise_on_melee
from farlane.world.chart import Chart
from farlane.world.crew import Company, Member
from farlane.world.hexes import Spot
from farlane.world.ship import Component, Position, Ship
from farlane.world.turns import Clock, Habits
from support.memory import game_of


class Sitting:
    """A table at play. Every answer is given to a new player, as after a restart."""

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
        self.source = Seeded(seed)
        self.lines = []

    def _act(self, action):
        player = StepRunner(self.game.records._db, self.game, Hand(self.source))
        action(player)
        player.play()
        self.lines += player.lines
        return self

    @property
    def question(self):
        return self.game.the(Agenda).question

    @property
    def options(self):
        return [option.key for option in self.question.options]

    @property
    def told(self):
        return "\n".join(line.text for line in self.lines)

    def member(self, name):
        return self.game.records.named(Member, name)[0]

    def start(self, steps):
        return self._act(lambda player: player.push(steps))

    def throw(self, *rolls):
        for faces in rolls:
            self._act(lambda p, faces=faces: p.answer(questions.thrown(p.question, faces)))
        return self

    def choose(self, *keys):
        for key in keys:
            self._act(lambda p, key=key: p.answer(questions.chosen(p.question, key)))
        return self

    def roll(self):
        return self._act(lambda player: player.answer(player.hand.decide(player.question)))

    def skip(self):
        return self._act(lambda p: p.push(p.frames.pop(0).step.skip(self.game, self.source)))

    def play_on(self, pace):
        return self._act(lambda player: player.set_pace(pace))

    def finish(self):
        while self.question:
            if self.roll().question:
                self.play_on("fight")
        return self

    def advisor(self):
        frame = self.game.the(Agenda).frames[0]
        return advise_on_melee(self.game, frame.step, self.question, frame.tape)


@pytest.fixture
def sitting():
    return Sitting
