"""Risk as whole numbers that add up along a route, and tie exactly when the chances tie.

Float products depend on the order of the legs. So each chance is split into factors that share
no divisor, and each factor has one fixed logarithm, of 40 digits.
"""

from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction
from itertools import combinations
from math import gcd

_DIGITS = 40
_PRECISE = Context(prec=_DIGITS + 10)

# A leg that is never clean outweighs any number of others.
HOPELESS = 10 ** (_DIGITS + 12)


def risks(chances: Iterable[Fraction]) -> dict[Fraction, int]:
    """Minus the logarithm of each chance of a clean leg."""
    distinct = set(chances)
    factors = _coprime({n for chance in distinct if chance for n in chance.as_integer_ratio()})
    logs = {
        factor: int(_PRECISE.scaleb(_PRECISE.ln(Decimal(factor)), _DIGITS)) for factor in factors
    }
    return {
        chance: _log(chance.denominator, logs) - _log(chance.numerator, logs)
        if chance
        else HOPELESS
        for chance in distinct
    }


def _coprime(numbers: set[int]) -> set[int]:
    """Numbers with no common divisor, of which each of ``numbers`` is a product."""
    while shared := next(((a, b) for a, b in combinations(numbers, 2) if gcd(a, b) > 1), None):
        common = gcd(*shared)
        numbers = numbers - set(shared) | {common, shared[0] // common, shared[1] // common}
    return numbers - {1}


def _log(number: int, logs: dict[int, int]) -> int:
    total = 0
    for factor, log in logs.items():
        while number % factor == 0:
            number //= factor
            total += log
    return total
