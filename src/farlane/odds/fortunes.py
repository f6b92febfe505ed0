"""How many crews fared, in sum. ``campaign/fortunes.py`` plays them."""

from collections import Counter
from collections.abc import Sequence
from statistics import quantiles
from typing import NamedTuple

from msgspec import Struct

from farlane.odds.result import Odds, margin_of
from farlane.world.hexes import Spot
from farlane.world.money import Unit

SOLVENT, IN_DEBT, LOST = FATES = ("solvent", "in debt", "lost")


class TurnEnd(NamedTuple):
    """Where a crew stands after a turn."""

    day: int
    worth: int  # credits and what its own cargo cost, less every debt
    spot: Spot
    can_move: bool
    members: int
    lost: bool


# From before the first turn. It ends early if the whole crew is lost.
Career = Sequence[TurnEnd]


class Spread(Struct, frozen=True):
    """Net worth after a turn, as the user counts credits. Half the crews are from low to high."""

    turn: int
    low: float
    median: float
    high: float


class Fortunes(Odds, frozen=True, kw_only=True):
    """The outcomes are the crews' fates after the last turn."""

    net_worth: tuple[Spread, ...]

    @property
    def accuracy(self) -> str:
        return (
            f"Simulated from {self.trials} crews, so each share may be out by up to "
            f"{100 * self.margin:.0f} points."
        )

    def milestones(self, most: int = 10) -> tuple[Spread, ...]:
        """Evenly spaced turns, from the start to the last."""
        last = len(self.net_worth) - 1
        every = next(n for n in (1, 2, 5, 10, 20, 25, 50, last) if n * most >= last)
        return (*self.net_worth[:last:every], self.net_worth[last])


def fate_of(career: Career) -> str:
    end = career[-1]
    return LOST if end.lost else SOLVENT if end.worth > 0 else IN_DEBT


def worth_after(career: Career, turn: int) -> int:
    """A lost crew leaves its debts, and nothing else."""
    end = career[min(turn, len(career) - 1)]
    return min(0, end.worth) if end.lost else end.worth


def fortunes_of(careers: Sequence[Career], turns: int, unit: Unit) -> Fortunes:
    def spread(turn: int) -> Spread:
        worths = [worth_after(career, turn) for career in careers]
        quartiles = quantiles(worths, method="inclusive")
        return Spread(turn, *(unit.number(round(round(each), -2)) for each in quartiles))

    crews, fates = len(careers), Counter(map(fate_of, careers))
    return Fortunes(
        {fate: fates[fate] / crews for fate in FATES},
        exact=False,
        margin=margin_of(crews / 2, crews),
        trials=crews,
        net_worth=tuple(map(spread, range(turns + 1))),
    )
