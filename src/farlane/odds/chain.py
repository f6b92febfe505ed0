"""Exact odds of a long procedure: explore its step function's states, and solve the chain."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from farlane.dice.distribution import PastBudget
from farlane.dice.exploring import Exploring
from farlane.dice.source import Source

NEVER_ENDS = "never ends"
# A unit of work is one path through a step: about ten microseconds, and a hundred bytes.
BUDGET = 3_000_000
_REPORT_EVERY = 20_000

State = TypeVar("State", bound=Hashable)
Result = TypeVar("Result", bound=Hashable)
# Told the units of work done so far, and the budget. It may raise, to call the work off.
Progress = Callable[[int, int], None]
# For each state by number, the chance of going to each other. A chance is a float, or anything
# that adds, multiplies and divides like one.
Edges = Sequence[Mapping[int, Any]]


class Work:
    """Counts work against its budget, and reports progress."""

    def __init__(self, budget: int = BUDGET, progress: Progress | None = None) -> None:
        self.done = 0
        self._budget = budget
        self._progress = progress
        self._next_report = _REPORT_EVERY

    def spend(self, units: int) -> None:
        self.done += units
        if self.done > self._budget:
            raise PastBudget("These odds would take too long to work out exactly.")
        if self._progress and self.done >= self._next_report:
            self._next_report = self.done + _REPORT_EVERY
            self._progress(self.done, self._budget)


def chances(rule: Callable[[Source], Result], work: Work) -> dict[Result, float]:
    """The chance of each thing that ``rule`` can return."""
    source = Exploring()
    found: dict[Result, float] = {}
    while True:
        result = rule(source)
        found[result] = found.get(result, 0.0) + source.ways / source.out_of
        work.spend(1)
        if not source.turn_back():
            return found


def solve(
    start: State,
    step: Callable[[State, Source], State],
    outcome: Callable[[State], Result | None],
    *,
    merge: Callable[[State], State] | None = None,
    progress: Progress | None = None,
    budget: int = BUDGET,
) -> dict[Result | str, float]:
    """The chance of each outcome that can happen, and of ``NEVER_ENDS`` if it can.

    ``outcome`` is None while play goes on. ``merge`` gives one state for all those that cannot
    differ in outcome. Past the budget this raises ``PastBudget``.
    """
    work = Work(budget, progress)
    states, numbers = [start], {start: 0}
    edges: list[dict[int, float]] = []
    for state in states:
        onward: dict[int, float] = {}
        if outcome(state) is None:
            for after, chance in chances(partial(step, state), work).items():
                merged = merge(after) if merge else after
                number = numbers.setdefault(merged, len(states))
                if number == len(states):
                    states.append(merged)
                onward[number] = onward.get(number, 0.0) + chance
        edges.append(onward)
    totals: dict[Result | str, float] = {}
    for number, chance in resting_places(edges, {0: 1.0}, work):
        result = outcome(states[number])
        name = NEVER_ENDS if result is None else result
        totals[name] = totals.get(name, 0.0) + chance
    return totals


def resting_places(edges: Edges, arriving: dict[int, Any], work: Work) -> Iterator[tuple[int, Any]]:
    """Pour the chances in ``arriving`` down the chain. Yields each state where some stays.

    That is a state with no way on, or the way into a loop with no way out.
    """
    for group in groups(edges, list(arriving)):
        inside = set(group)
        inflow = {n: arriving.pop(n) for n in group if n in arriving}
        if all(inside.issuperset(edges[n]) for n in group):
            yield from inflow.items()
            continue
        for number, seen in visits(group, edges, inflow, work).items():
            for after, chance in edges[number].items():
                if after not in inside:
                    add_to(arriving, after, seen * chance)


def add_to(totals: dict[int, Any], number: int, amount: Any) -> None:
    totals[number] = totals[number] + amount if number in totals else amount


def groups(edges: Edges, starts: Sequence[int]) -> list[list[int]]:
    """Groups of states that can all reach each other, upstream first (Tarjan's algorithm).

    In a group, the state by which it was first entered comes last.
    """
    finished = len(edges) + 1
    rank = [0] * len(edges)
    found: list[list[int]] = []
    pending: list[int] = []
    for start in starts:
        if rank[start]:
            continue
        pending.append(start)
        rank[start] = len(pending)
        path = [(start, len(pending), iter(edges[start]))]
        while path:
            state, height, onward = path[-1]
            for after in onward:
                if not rank[after]:
                    pending.append(after)
                    rank[after] = len(pending)
                    path.append((after, len(pending), iter(edges[after])))
                    break
                if rank[after] < rank[state]:
                    rank[state] = rank[after]
            else:
                path.pop()
                if rank[state] < height:
                    rank[path[-1][0]] = min(rank[path[-1][0]], rank[state])
                    continue
                found.append([*pending[height:], state])
                del pending[height - 1 :]
                for member in found[-1]:
                    rank[member] = finished
    return found[::-1]


def visits(
    group: Sequence[int], edges: Edges, inflow: Mapping[int, Any], work: Work
) -> dict[int, Any]:
    """How often each state of a group is visited on average, by eliminating them in turn."""
    if len(group) == 1 and group[0] not in edges[group[0]]:
        return dict(inflow)
    feeds: dict[int, dict[int, Any]] = {n: {} for n in group}
    leads = {n: dict.fromkeys(after for after in edges[n] if after in feeds) for n in group}
    for number in group:
        for after in leads[number]:
            feeds[after][number] = edges[number][after]
    seen = dict(inflow)
    for number in group:
        _eliminate(number, feeds, leads, seen, work)
    for number in reversed(group):
        for before, chance in feeds[number].items():
            if before in seen:
                add_to(seen, number, seen[before] * chance)
    return seen


def _eliminate(
    number: int,
    feeds: dict[int, dict[int, Any]],
    leads: dict[int, dict[int, None]],
    seen: dict[int, Any],
    work: Work,
) -> None:
    """Lead every way through this state straight to where it goes next."""
    sources, targets = feeds[number], leads.pop(number)
    if number in sources:
        leaving = 1 - sources.pop(number)
        sources.update({before: chance / leaving for before, chance in sources.items()})
        if number in seen:
            seen[number] /= leaving
    work.spend(len(sources) * len(targets) // 16)
    for after in targets:
        if after in leads:
            onward = feeds[after].pop(number)
            if number in seen:
                add_to(seen, after, seen[number] * onward)
            for before, chance in sources.items():
                add_to(feeds[after], before, chance * onward)
                leads[before][after] = None
