"""How many ways each total of a dice expression can come up."""

from collections.abc import Mapping
from functools import lru_cache
from math import comb
from typing import Any

from farlane.dice import notation
from farlane.dice.notation import D66, Dice, Operation, Pool, Term
from farlane.errors import Refusal

# Pairs of outcomes combined. This many take icepool about two seconds.
_WORK_BUDGET = 3_000_000
_MOST_TOTALS = 20_000


class PastBudget(Refusal):
    """Exact odds would take too long. Whoever can simulate instead catches this."""


def affordable(dice: Dice) -> bool:
    work, totals = _cost(dice.term)
    return work <= _WORK_BUDGET and totals <= _MOST_TOTALS


@lru_cache(maxsize=512)
def ways(dice: Dice) -> Mapping[int, int]:
    """Each possible total, lowest first, with the number of ways to throw it."""
    if not affordable(dice):
        raise PastBudget(f"{dice} has too many results to work out exactly. Use smaller dice.")
    if not dice.pools:
        return {dice.low: 1}
    return dict(notation.evaluate(dice.term, _die).items())


def _die(pool: Pool) -> Any:
    import icepool

    die = 10 * icepool.d(6) + icepool.d(6) if pool.sides == D66 else icepool.d(pool.sides)
    if pool.keep < pool.count:
        keep = die.highest if pool.best else die.lowest
        return keep(pool.count, pool.keep)
    # Doubling keeps icepool's recursion shallow.
    total = die
    for bit in bin(pool.count)[3:]:
        total = total + total + die if bit == "1" else total + total
    return total


def _cost(term: Term) -> tuple[int, int]:
    """An estimate of the work, and of the number of different totals."""
    low, high = notation.bounds(term)
    span = high - low + 1
    if isinstance(term, Operation):
        (left_work, left), (right_work, right) = _cost(term.left), _cost(term.right)
        return left_work + right_work + left * right, min(span, left * right)
    if not isinstance(term, Pool) or term.count == 1:
        return span, span
    if term.keep == term.count:
        return span * span // 3 * (1 + term.count // 200), span
    if term.sides > 200:  # icepool recurses once for each side
        return _WORK_BUDGET + 1, span
    return term.sides * span * comb(term.keep + 1, 2) * 2 + term.sides * term.count**2, span
