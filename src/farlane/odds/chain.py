"""Exact odds of a long procedure: explore its step function's states, and solve the chain."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Protocol, TypeVar

from farlane.dice.distribution import PastBudget
from farlane.dice.exploring import OddsSource
from farlane.dice.source import Source
from farlane.world.draft import Progress

NEVER_ENDS = "never ends"
# A unit of work is one path through a step: some microseconds, and up to 200 bytes.
BUDGET = 3_000_000
_REPORT_EVERY = 20_000

State = TypeVar("State", bound=Hashable)
Result = TypeVar("Result", bound=Hashable)
Chance = TypeVar("Chance", float, int)
# For each state by number, the chance of going to each other.
Edges = Sequence[Mapping[int, Chance]]
_OUTSIDE = -1


class Arithmetic(Protocol[Chance]):
    def times(self, a: Chance, b: Chance) -> Chance: ...

    def repeated(self, loop: Chance) -> Chance:
        """1 + loop + loop² + …: going round a loop any number of times."""


class _Floats:
    def times(self, a: float, b: float) -> float:
        return a * b

    def repeated(self, loop: float) -> float:
        if loop > 1 - 1e-9:
            raise PastBudget("Under these rules play lasts too long to work out exactly.")
        return 1 / (1 - loop)


class WorkBudget:
    """Counts work against its budget, and reports progress, which may raise to stop the work."""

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


def chances(
    rule: Callable[[Source], Result], work: WorkBudget, cost: int = 1
) -> dict[Result, float]:
    """The chance of each thing that ``rule`` can return. ``cost`` is the work of one run of it."""
    source = OddsSource()
    found: dict[Result, float] = {}
    while True:
        result = rule(source)
        found[result] = found.get(result, 0.0) + source.ways / source.out_of
        work.spend(cost)
        if not source.turn_back():
            return found


def solve(
    start: State,
    step: Callable[[State, Source], State],
    outcome: Callable[[State], Result | None],
    *,
    progress: Progress | None = None,
    budget: int = BUDGET,
) -> dict[Result | str, float]:
    """The chance of each outcome that can happen, and of ``NEVER_ENDS`` if it can.

    ``outcome`` is None while play goes on. Past the budget this raises ``PastBudget``.
    """
    work = WorkBudget(budget, progress)

    def onward(state: State) -> dict[State, float]:
        return chances(partial(step, state), work) if outcome(state) is None else {}

    totals: dict[Result | str, float] = {}
    for state, chance in last_states({start: 1.0}, onward, work):
        result = outcome(state)
        name = NEVER_ENDS if result is None else result
        totals[name] = totals.get(name, 0.0) + chance
    return totals


def last_states(
    starts: Mapping[State, float],
    onward: Callable[[State], Mapping[State, float]],
    work: WorkBudget,
) -> Iterator[tuple[State, float]]:
    """Explore all that follows from ``starts``. Yields where play stops, each with its chance.

    That is a state with no way on, or the way into a loop with no way out.
    """
    states = list(starts)
    numbers = {state: number for number, state in enumerate(states)}
    edges = []
    for state in states:
        following = onward(state)
        for after in following:
            if numbers.setdefault(after, len(states)) == len(states):
                states.append(after)
        edges.append({numbers[after]: chance for after, chance in following.items()})
    arriving = dict(enumerate(starts.values()))
    for group in strong_components(edges, list(arriving)):
        inside = set(group)
        inflow = {n: arriving.pop(n) for n in group if n in arriving}
        if all(inside.issuperset(edges[n]) for n in group):
            yield from ((states[number], chance) for number, chance in inflow.items())
            continue
        for number, seen in expected_visits(group, edges, inflow, _Floats(), work).items():
            for to, chance in edges[number].items():
                if to not in inside:
                    arriving[to] = arriving.get(to, 0.0) + seen * chance


def strong_components(edges: Sequence[Iterable[int]], starts: Sequence[int]) -> list[list[int]]:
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


def expected_visits(
    group: Sequence[int],
    edges: Edges[Chance],
    inflow: Mapping[int, Chance],
    arithmetic: Arithmetic[Chance],
    work: WorkBudget,
) -> dict[int, Chance]:
    """How often each state of a group is visited on average.

    Each state in turn is eliminated: every way through it is led straight to where it goes next.
    """
    seen, times = dict(inflow), arithmetic.times
    if len(group) == 1 and group[0] not in edges[group[0]]:
        return seen
    feeds: dict[int, dict[int, Chance]] = {n: {} for n in group}
    leads = {n: {after for after in edges[n] if after in feeds} for n in group}
    for number in group:
        for after in leads[number]:
            feeds[after][number] = edges[number][after]
        if number in seen:
            feeds[number][_OUTSIDE] = seen[number]
    leads[_OUTSIDE] = set()
    for number in group:
        sources, targets = feeds[number], leads.pop(number)
        if number in sources:
            again = arithmetic.repeated(sources.pop(number))
            sources.update({before: times(chance, again) for before, chance in sources.items()})
        work.spend(len(sources) * len(targets) // 16)
        for after in [after for after in targets if after in leads]:
            into = feeds[after]
            onward = into.pop(number)
            for before, chance in sources.items():
                into[before] = into.get(before, 0) + times(chance, onward)
                leads[before].add(after)
    for number in reversed(group):
        total = feeds[number].pop(_OUTSIDE, 0)
        for before, chance in feeds[number].items():
            total += times(seen[before], chance)
        seen[number] = total
    return seen
