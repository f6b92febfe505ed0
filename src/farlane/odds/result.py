"""An answer about chances, exact or simulated."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import inf, sqrt

from msgspec import Struct

from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source

_NEGLIGIBLE = 1e-4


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
        if not all(map(_is_total, outcomes)):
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
        names = sorted(self.outcomes, key=lambda name: int(name) if _is_total(name) else inf)
        return self.with_outcomes({name: self.outcomes[name] for name in names})


def _is_total(name: str) -> bool:
    return name.removeprefix("-").isdecimal()


def aligned(columns: Sequence[Odds], most: int = 45) -> dict[str, list[float]]:
    """Each outcome with its chance in every column. Totals too many to list go into ranges."""
    if tails := [name for odds in columns for name in odds.tails]:
        return _with_open_ends(aligned([o.with_tails_as_totals() for o in columns], most), tails)
    names = list(dict.fromkeys(name for odds in columns for name in odds.outcomes))
    totals = sorted(int(name) for name in names if _is_total(name))
    if len(totals) < len(names) - 1:
        totals = []  # a table's results, some of which happen to be numbers
    if totals and len(totals) > (totals[-1] - totals[0]) * 0.8:
        totals = list(range(totals[0], totals[-1] + 1))  # a plot's axis must not skip a number
    if len(totals) > most:
        likely = [
            t for t in totals if any(o.outcomes.get(str(t), 0) > _NEGLIGIBLE for o in columns)
        ]
        bands = _bands(totals, likely or totals, most)
    else:
        bands = {str(total): str(total) for total in totals}
    labels = (*bands.values(), *(bands.get(name, name) for name in names))
    lines = {label: [0.0] * len(columns) for label in labels}
    for column, odds in enumerate(columns):
        for name, chance in odds.outcomes.items():
            lines[bands.get(name, name)][column] += chance
    return lines


def _with_open_ends(lines: dict[str, list[float]], tails: list[str]) -> dict[str, list[float]]:
    first, last = next(iter(lines)), next(reversed(lines))
    ends = {}
    if any(name.endswith("less") for name in tails):
        ends[first] = f"{first.rpartition(' ')[2]} or less"
    if any(name.endswith("more") for name in tails):
        ends[last] = f"{last.partition(' ')[0]} or more"
    return {ends.get(name, name): chances for name, chances in lines.items()}


def _bands(totals: list[int], likely: list[int], most: int) -> dict[str, str]:
    """Even ranges over the likely totals. The first and the last take in the tails."""
    low, high = likely[0], likely[-1]
    width = (high - low) // most + 1
    groups = groupby(totals, lambda total: (min(max(total, low), high) - low) // width)
    runs = (list(run) for _, run in groups)
    return {str(t): f"{r[0]} to {r[-1]}" if r[1:] else str(t) for r in runs for t in r}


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
