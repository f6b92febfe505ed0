"""Line up the outcomes of several answers, for a table or a plot."""

from collections.abc import Sequence
from itertools import groupby

from farlane.odds.result import Odds, is_total

_NEGLIGIBLE = 1e-4


def aligned(columns: Sequence[Odds], most: int = 45) -> dict[str, list[float]]:
    """Each outcome with its chance in every column. Totals too many to list go into ranges."""
    if tails := [name for odds in columns for name in odds.tails]:
        return _with_open_ends(aligned([o.with_tails_as_totals() for o in columns], most), tails)
    names = list(dict.fromkeys(name for odds in columns for name in odds.outcomes))
    totals = sorted(int(name) for name in names if is_total(name))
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
