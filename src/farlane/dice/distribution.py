"""How many ways each total of a dice expression can come up."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import comb
from typing import Any

from farlane.dice import notation
from farlane.dice.notation import Dice, Operation, Term
from farlane.dice.pools import FUDGE, Pool
from farlane.errors import Refusal

# Pairs of outcomes combined. This many take about two seconds.
_WORK_BUDGET = 3_000_000
_MOST_TOTALS = 20_000


class PastBudget(Refusal):
    """Exact odds would take too long. Whoever can simulate instead catches this."""


def affordable(dice: Dice) -> bool:
    work, totals = _cost(dice.term)
    return work <= _WORK_BUDGET and totals <= _MOST_TOTALS


@lru_cache(maxsize=512)
def ways(dice: Dice) -> Mapping[int, int]:
    """Each possible total, lowest first, with the number of ways to throw it.

    A die that is still exploding at its pool's ``depth`` is counted at what it has reached. That
    moves less than ``NEGLIGIBLE`` of its chance, and only from one far total to another.
    """
    if not affordable(dice):
        raise PastBudget(f"{dice} has too many results to work out exactly. Use smaller dice.")
    if not dice.pools:
        return {dice.low: 1}
    return dict(notation.evaluate(dice.term, _die).items())


def _one_die(pool: Pool) -> Counter[int]:
    """The ways of each value of a single die."""
    if pool.digits > 1:
        return Counter(map(pool.value, product(range(1, pool.sides + 1), repeat=pool.digits)))
    faces = dict.fromkeys((-1, 0, 1) if pool.sides == FUDGE else range(1, pool.sides + 1), 1)
    if (again := pool.rerolled) and pool.once:
        faces = {face: len(again) + (0 if face in again else pool.sides) for face in faces}
    elif again:
        faces = {face: 1 for face in faces if face not in again}
    values: Counter[int] = Counter()
    for earlier in range(pool.depth):
        later = pool.depth - earlier - 1
        reached, scale = earlier * pool.worth(pool.sides), len(faces) ** later
        for face, weight in faces.items():
            if face != pool.sides or not later:
                values[reached + pool.worth(face)] += weight * scale
    return values


def _kept(pool: Pool, die: Counter[int]) -> Counter[int]:
    """Deal out the dice value by value, from the end that is kept, until enough are kept."""
    totals: Counter[int] = Counter()
    dealt: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(pool.keep - 1))]
    worse = die.total()
    for value in sorted(die, reverse=pool.best):
        weight = die[value]
        worse -= weight
        for number in reversed(range(pool.keep)):
            left, wanted = pool.count - number, pool.keep - number
            showing = [comb(left, n) * weight**n for n in range(wanted)]
            too_few = sum(each * worse ** (left - n) for n, each in enumerate(showing))
            enough = (weight + worse) ** left - too_few
            for total, so_far in dealt[number].items():
                totals[total + wanted * value] += so_far * enough
                for n in range(1, wanted):
                    dealt[number + n][total + n * value] += so_far * showing[n]
    return totals


def _summed(count: int, die: Counter[int]) -> dict[int, int]:
    """The die's polynomial to the power ``count``, by J. C. P. Miller's recurrence."""
    low, high = min(die), max(die)
    above = [(value - low, die[value]) for value in sorted(die)[1:]]
    totals = [die[low] ** count]
    for n in range(1, (high - low) * count + 1):
        terms = (((count + 1) * k - n) * weight * totals[n - k] for k, weight in above if k <= n)
        totals.append(sum(terms) // (n * die[low]))
    return {low * count + n: weight for n, weight in enumerate(totals) if weight}


def _die(pool: Pool) -> Any:
    import icepool

    die = _one_die(pool)
    if pool.count == 1:
        return icepool.Die(die)
    return icepool.Die(_kept(pool, die) if pool.keep < pool.count else _summed(pool.count, die))


def _cost(term: Term) -> tuple[int, int]:
    """An estimate of the work, and of the number of different totals."""
    low, high = notation.bounds(term)
    span = high - low + 1
    if isinstance(term, Operation):
        (left_work, left), (right_work, right) = _cost(term.left), _cost(term.right)
        return left_work + right_work + left * right, min(span, left * right)
    if not isinstance(term, Pool):
        return span, span
    values = (term.sides or 3) ** term.digits * term.depth
    if term.count == 1:
        return max(span, values), span
    size = 1 + term.count * term.depth // 200  # of the numbers that are multiplied
    if term.keep == term.count:
        return values + span * min(span, values) * size // 2, span
    return values * (span * comb(term.keep + 1, 2) * 2 + term.count) * size, span
