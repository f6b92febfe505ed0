"""The steps still to be played, and the loop that plays them until one has to wait."""

import sqlite3
from collections.abc import Callable
from itertools import takewhile
from typing import Any, Literal, cast

from msgspec import Struct, structs

from farlane import limits
from farlane.dice.play import Answerer, Line, PlaySource, Unanswered
from farlane.dice.questions import Draw, Question
from farlane.dice.source import Audience
from farlane.errors import Refusal
from farlane.rulebook.plain_data import to_plain
from farlane.rules.crew.members import is_lost
from farlane.rules.crew.throws import Thrower, ThrowStep, throwers_for
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import CallOff, PacedStep, Step, Steps, Trip, clear_up, read_step
from farlane.rules.story.events import RollOnTable
from farlane.world.hexes import Spot
from farlane.world.records import Record, declare

# How far a fight is played on by default tactics and the computer's dice.
Pace = Literal["roll", "round", "fight"]

_OPEN_ROLLS = (Audience.SHIP, Audience.CREW, Audience.WORLD, Audience.ENEMY)


class Frame(Struct, frozen=True, omit_defaults=True):
    saved_step: dict[str, Any]
    within: tuple[str, ...] = ()  # its procedures, outermost first
    tape: tuple[Draw, ...] = ()
    heading: str = ""  # of the journal entry that it belongs under
    resumed: bool = False  # it has waited, so its first lines are in the journal already

    @property
    def step(self) -> Step:
        return read_step(self.saved_step)


@declare("agenda", referee_only=True, count="one")
class Agenda(Record, frozen=True, kw_only=True):
    frames: tuple[Frame, ...] = ()  # the first is the one being played
    question: Question | None = None


def throwers_on_offer(game: Game) -> list[Thrower]:
    """Those who could make the throw that is waiting, or that the waiting choice may lead to."""
    agenda = game.the(Agenda)
    if not (agenda.question and isinstance(step := agenda.frames[0].step, ThrowStep)):
        return []
    ask = agenda.question.ask
    return throwers_for(game, step.attempts(game, ask.key), ask.member or step.thrower)


def trip_under_way(game: Game) -> Trip | None:
    """What is left of a trip that waits for an answer."""
    frames = (frame for frame in game.the(Agenda).frames if "path" in frame.saved_step)
    trips = (frame.step.trip_ahead(game) for frame in frames)
    return next((trip for trip in trips if trip and len(trip.path) > 1), None)


def _limit_passed(roll: RollOnTable, chain: int) -> str:
    if roll.context.depth >= limits.TABLE_DEPTH:
        return f"is called for by tables that are already {limits.TABLE_DEPTH} deep"
    if chain >= limits.ROLLS_SET_OFF:
        return f"keeps setting off the rule that rolls it, {limits.ROLLS_SET_OFF} times in a chain"
    return ""


class StepRunner:
    """Plays the agenda during one action, and gathers what it says."""

    def __init__(self, db: sqlite3.Connection, game: Game, answerer: Answerer) -> None:
        self._db = db
        self.game = game
        self.answerer = answerer
        self.lines: list[Line] = []
        self.path = [game.position.spot]
        self._pace: Pace = "roll"
        self._paced: tuple[str, ...] = ()
        self._answer: Draw | None = None
        self._stopped_tables: set[str] = set()
        agenda = game.the(Agenda)
        self.frames = list(agenda.frames)
        self.question = agenda.question

    def push(self, steps: Steps, parent: Frame | None = None) -> None:
        """Put steps ahead of whatever is waiting, as part of what ``parent`` was part of."""
        within, heading = (parent.within, parent.heading) if parent else ((), "")
        frames = []
        for step in steps:
            procedures = dict.fromkeys(filter(None, (*within, step.PROCEDURE)))
            frames.append(Frame(to_plain(step), tuple(procedures), heading=heading))
        self.frames[:0] = frames

    def move_trips(self, moved: Callable[[Spot], Spot]) -> None:
        """A trip that is waiting follows points that have been moved on the drawing."""
        for number, frame in enumerate(self.frames):
            if path := frame.saved_step.get("path"):
                step = {**frame.saved_step, "path": [list(moved(Spot(*spot))) for spot in path]}
                self.frames[number] = structs.replace(frame, saved_step=step)

    def call_off(self, procedure: str) -> None:
        """Its steps are dropped, but for any that must be played even so."""
        frames = []
        for frame in self.frames:
            if procedure not in frame.within:
                frames.append(frame)
            elif frame.step.ALWAYS_PLAYED:
                outer = frame.within[: frame.within.index(procedure)]
                frames.append(structs.replace(frame, within=outer))
        self.frames = frames
        clear_up(self.game, {each for frame in self.frames for each in frame.within})

    def drop_everything(self) -> None:
        self.frames = []
        clear_up(self.game, ())

    def set_pace(self, pace: Pace) -> None:
        """For the fight that is waiting, and not for any other that it has interrupted."""
        self._pace, self._paced = pace, self.frames[0].within

    def answer(self, draw: Draw) -> None:
        self._answer = draw

    def ask_again(self, step: Step) -> None:
        """Put ``step`` in the place of the waiting one, with its answers so far. No die is cast."""
        frame = self.frames[0] = structs.replace(self.frames[0], saved_step=to_plain(step))
        asking = Answerer(self.answerer.computer, by_hand=_OPEN_ROLLS)
        self._run(frame, PlaySource(asking, frame.tape, resumed=True))

    def catch_up(self) -> None:
        """Apply each die on the waiting step's tape that the step can apply before it asks again.

        There is one only if the step was saved by a release that played it in larger parts.
        """
        while self.frames and self.frames[0].tape:
            frame, asking = self.frames[0], Answerer(self.answerer.computer, by_hand=_OPEN_ROLLS)
            source = PlaySource(asking, frame.tape, resumed=True)
            if not self._run(frame, source):
                return
            if self.frames and type(self.frames[0].step) is type(frame.step):
                tape = tuple(source.unused)
                self.frames[0] = structs.replace(self.frames[0], tape=tape, resumed=True)

    def play(self, heading: str = "") -> None:
        """Steps that are new in this action belong under ``heading``."""
        self.frames = [structs.replace(f, heading=f.heading or heading) for f in self.frames]
        self.question = None
        unfinished_rolls: list[int] = []
        for played in range(limits.TABLE_ROLLS + 1):
            if (spot := self.game.position.spot) != self.path[-1]:
                self.path.append(spot)
            if not self.frames or self.question:
                self.game.records.put(Agenda(frames=tuple(self.frames), question=self.question))
                return
            if not self._drop_endless_roll(unfinished_rolls):
                self._play_first(fresh=played > 0)
        raise Refusal(
            f"This was still going after {limits.TABLE_ROLLS:,} steps, so none of it was kept. "
            "Look for a house rule under which it can never end."
        )

    def _drop_endless_roll(self, unfinished: list[int]) -> bool:
        """Whether the first step was a roll past a limit, or on a table that has gone past one.

        ``unfinished`` counts the steps behind each roll whose row is still being played.
        """
        while unfinished and len(self.frames) <= unfinished[-1]:
            unfinished.pop()
        if self.frames[0].saved_step["step"] != RollOnTable.__struct_config__.tag:
            return False
        roll = cast(RollOnTable, self.frames[0].step)
        if roll.table not in self._stopped_tables:
            if not (why := _limit_passed(roll, len(unfinished))):
                unfinished.append(len(self.frames) - 1)
                return False
            self._stopped_tables.add(roll.table)
            title = self.game.book.table(roll.table).title
            words = f"“{title}” {why}, so it is not rolled again this time."
            self.lines.append(Line(words, secret=roll.context.secret, kind="books"))
        del self.frames[0]
        return True

    def _play_first(self, fresh: bool) -> None:
        frame = self.frames[0]
        step = frame.step
        if isinstance(step, CallOff):
            del self.frames[0]
            self.call_off(step.procedure)
            return
        if step.AFTER_THE_RESULT and (rest := self._rest_of_the_result()):
            self.frames[: rest + 1] = [*self.frames[1 : rest + 1], frame]
            return
        if frame.within[: len(self._paced)] != self._paced:
            self._pace = "roll"
        answerer = self._answerer_for(step, fresh)
        source = PlaySource(answerer, frame.tape, resumed=frame.resumed, answer=self._answer)
        self._run(frame, source)
        self._answer = source.answer
        self.lines += source.lines
        if self.question and not step.NEEDS_NO_CREW and is_lost(self.game):
            self._leave_unasked(self.question)

    def _leave_unasked(self, question: Question) -> None:
        """There is no one left to answer, so whatever the question was part of ends here."""
        frame = self.frames.pop(0)
        if frame.within:
            self.call_off(frame.within[0])
        self.question = self._answer = None
        words = f"With the whole crew lost, “{question.ask.label}” is passed over."
        line = Line(words, secret=question.ask.audience is Audience.SECRET, kind="books")
        if line not in self.lines:
            self.lines.append(line)

    def _rest_of_the_result(self) -> int:
        """How many of the steps after the first are still to apply what has just happened."""
        return len(list(takewhile(lambda frame: frame.step.applies_a_result, self.frames[1:])))

    def _run(self, frame: Frame, source: PlaySource) -> bool:
        """Whether the first step ran to its end. If it met a question, its changes are undone."""
        self._db.execute("SAVEPOINT step")
        try:
            following = frame.step.run(self.game, source)
        except Unanswered as waiting:
            # What the step has said may refer to an id that it took, so that stays taken.
            (last_id,) = self._db.execute("SELECT last_id FROM campaign").fetchone()
            self._db.execute("ROLLBACK TO step")
            self._db.execute("UPDATE campaign SET last_id = ?", (last_id,))
            self._db.execute("RELEASE step")
            tape = (*source.tape, *source.unused)
            self.frames[0] = structs.replace(frame, tape=tape, resumed=True)
            self.question = waiting.question
            return False
        self._db.execute("RELEASE step")
        del self.frames[0]
        self.push(following, frame)
        return True

    def _answerer_for(self, step: Step, fresh: bool) -> Answerer:
        if not isinstance(step, PacedStep):
            return self.answerer
        if self._pace == "round" and fresh and step.opens_round:
            self._pace = "roll"
        if self._pace == "roll":
            return self.answerer.varied(by_hand=_OPEN_ROLLS)
        return self.answerer.varied(tactics=True)
