"""Go on from a question that is waiting, as though one of its options were chosen."""

from collections.abc import Callable, Sequence

from farlane.dice.notation import Dice
from farlane.dice.questions import Draw, Question
from farlane.dice.seeded import Seeded
from farlane.dice.source import Ask, Audience, Class, Option, Source, T
from farlane.dice.typed import Hand, TapeMisfit, Typed, Unanswered


def _replayed(tape: Sequence[Draw]) -> Source:
    """It answers from the tape, and then raises ``Unanswered``."""
    return Typed(Hand(Seeded("no one"), by_hand=tuple(Audience)), tape)


def leads_to(question: Question, tape: Sequence[Draw], rule: Callable[[Source], object]) -> bool:
    """Whether the rule still asks this question. An edit since it was put can leave it behind."""
    try:
        rule(_replayed(tape))
    except Unanswered as waiting:
        return waiting.question.signature == question.signature
    except TapeMisfit:
        pass
    return False


class Resumed(Source):
    """Answers from the tape, then with ``option``, and from there on from another source."""

    def __init__(self, tape: Sequence[Draw], option: str, onward: Source) -> None:
        self._now = _replayed(tape)
        self._option, self._onward = option, onward

    def choose(self, ask: Ask, options: Sequence[Option], default: str = "") -> str:
        try:
            return self._now.choose(ask, options, default)
        except Unanswered:
            self._now = self._onward
            return self._option

    def throw(self, ask: Ask, dice: Dice, target: int) -> bool:
        return self._now.throw(ask, dice, target)

    def classed(
        self,
        ask: Ask,
        dice: Dice,
        classify: Callable[[int], Class],
        describe: Callable[[Class], str] = str,
    ) -> Class:
        return self._now.classed(ask, dice, classify, describe)

    def roll(self, ask: Ask, dice: Dice) -> int:
        return self._now.roll(ask, dice)

    def pick(self, ask: Ask, items: Sequence[T], describe: Callable[[T], str] = str) -> T:
        return self._now.pick(ask, items, describe)
