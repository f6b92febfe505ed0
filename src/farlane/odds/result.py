"""An answer about chances, exact or simulated."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import sqrt

from msgspec import Struct

from farlane.dice.seeded import Seeded
from farlane.dice.source import Source


class Odds(Struct, frozen=True):
    outcomes: dict[str, float]
    exact: bool = True
    # A simulated chance is within this of the true one 19 times in 20.
    margin: float = 0
    trials: int = 0


def exactly(chances: Mapping[str, Fraction | float]) -> Odds:
    return Odds({name: float(chance) for name, chance in chances.items()})


def simulate(rule: Callable[[Source], str], trials: int, seed: object = "odds") -> Odds:
    source = Seeded(seed)
    counts = Counter(rule(source) for _ in range(trials))
    # Agresti and Coull's interval, which stays honest for outcomes that are rare or certain.
    spreads = ((seen + 2) * (trials - seen + 2) for seen in counts.values())
    margin = 1.96 * sqrt(max(spreads) / (trials + 4) ** 3)
    return Odds({name: seen / trials for name, seen in counts.items()}, False, margin, trials)
