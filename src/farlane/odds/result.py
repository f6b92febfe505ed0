"""An answer about chances, exact or simulated."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import sqrt

from msgspec import Struct, structs

from farlane.dice.seeded import Seeded
from farlane.dice.source import Source


class Odds(Struct, frozen=True):
    outcomes: dict[str, float]
    exact: bool = True
    # A simulated chance is within this of the true one 19 times in 20.
    margin: float = 0
    trials: int = 0

    @property
    def pedigree(self) -> str:
        if self.exact:
            return "Exact."
        return (
            f"Simulated from {self.trials:,} trials: "
            f"each chance is within {self.margin:.1%}, 19 times in 20."
        )

    def in_bands(self, most: int = 60) -> "Odds":
        """Totals that are too many to list, gathered into ranges."""
        if len(self.outcomes) <= most or not all(n.lstrip("-").isdecimal() for n in self.outcomes):
            return self
        totals = {int(name): chance for name, chance in self.outcomes.items()}
        low, high = min(totals), max(totals)
        width = (high - low) // (most // 2) + 1
        bands = [0.0] * ((high - low) // width + 1)
        for total, chance in totals.items():
            bands[(total - low) // width] += chance
        names = (f"{n} to {min(n + width - 1, high)}" for n in range(low, high + 1, width))
        return structs.replace(self, outcomes=dict(zip(names, bands, strict=True)))


def exactly(chances: Mapping[str, Fraction | float]) -> Odds:
    return Odds({name: float(chance) for name, chance in chances.items()})


def simulate(rule: Callable[[Source], str], trials: int, seed: object = "odds") -> Odds:
    source = Seeded(seed)
    counts = Counter(rule(source) for _ in range(trials))
    # Agresti and Coull's interval, which stays honest for outcomes that are rare or certain.
    spreads = ((seen + 2) * (trials - seen + 2) for seen in counts.values())
    margin = 1.96 * sqrt(max(spreads) / (trials + 4) ** 3)
    return Odds({name: seen / trials for name, seen in counts.items()}, False, margin, trials)
