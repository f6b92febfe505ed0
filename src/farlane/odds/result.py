"""An answer about chances, exact or simulated."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import inf, sqrt

from msgspec import Struct

from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source


class Odds(Struct, frozen=True):
    outcomes: dict[str, float]
    exact: bool = True
    # A simulated chance is within this of the true one 19 times in 20.
    margin: float = 0
    trials: int = 0
    note: str = ""  # how the question was read, or how the answer is shown
    tails: tuple[str, ...] = ()  # outcomes such as "70 or more", for dice that have no end

    @property
    def accuracy(self) -> str:
        if self.exact:
            return f"Exact. {self.note}".strip()
        return (
            f"Simulated from {self.trials:,} trials: "
            f"each chance is within {max(self.margin, 0.001):.1%}, 19 times in 20. {self.note}"
        ).strip()

    @property
    def mean(self) -> float | None:
        """Where every outcome is a number."""
        outcomes = self.with_tails_as_totals().outcomes
        if not all(map(is_total, outcomes)):
            return None
        return sum(int(name) * chance for name, chance in outcomes.items())

    def with_tails_as_totals(self) -> "Odds":
        totals = {name: name.partition(" ")[0] for name in self.tails}
        return self.with_outcomes({totals.get(n, n): p for n, p in self.outcomes.items()})

    def with_outcomes(self, outcomes: dict[str, float]) -> "Odds":
        return Odds(outcomes, self.exact, self.margin, self.trials, self.note)

    def including(self, names: Iterable[str]) -> "Odds":
        """With these outcomes first, even those that have no chance."""
        return self.with_outcomes(dict.fromkeys(names, 0.0) | self.outcomes)

    def in_order(self) -> "Odds":
        """Numbers from the lowest, and then any other outcomes."""
        names = sorted(self.outcomes, key=lambda name: int(name) if is_total(name) else inf)
        return self.with_outcomes({name: self.outcomes[name] for name in names})


def is_total(name: str) -> bool:
    return name.removeprefix("-").isdecimal()


def exactly(chances: Mapping[str, Fraction | float]) -> Odds:
    return Odds({name: float(chance) for name, chance in chances.items()})


def simulate(rule: Callable[[Source], str], trials: int) -> Odds:
    source = SeededSource("odds")
    return sampled(rule(source) for _ in range(trials))


def sampled(results: Iterable[str]) -> Odds:
    """Trials already made, as simulated odds."""
    counts = Counter(results)
    trials = counts.total()
    margin = max(margin_of(seen, trials) for seen in counts.values())
    return Odds({name: seen / trials for name, seen in counts.items()}, False, margin, trials)


def margin_of(seen: float, trials: int) -> float:
    """Agresti and Coull's interval, which holds even for outcomes that are rare or certain."""
    return 1.96 * sqrt((seen + 2) * (trials - seen + 2) / (trials + 4) ** 3)
