"""Explore a fight's moves, and pour the chances down them.

A move sees only whether the ship has any Hull left. So the states here have a Hull of 1 or 0, and
each carries a spread of chances over the Hull lost so far (see ``lanes``).
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from farlane.odds.chain import NEVER_ENDS, Work, chances, groups, visits
from farlane.odds.fights.lanes import Lanes, is_lossy, packed, unpacked
from farlane.odds.fights.merging import Merger
from farlane.rules.fights.enemy_fire import Blow, Breakage
from farlane.rules.fights.matchup import Matchup
from farlane.rules.fights.rounds import Change, Move, next_move
from farlane.rules.fights.state import State
from farlane.world.ranges import range_of
from farlane.world.ship import Ship

# The spread of rounds stops where fewer fights than this are still going.
_STILL_GOING = 1e-10
# No ship has more Hull than this to lose.
_ANY_HULL = range_of(Ship, "hull")[1]


class Solver:
    """What it has explored is kept, so that further starts in the same fight cost less."""

    def __init__(self, matchup: Matchup, work: Work) -> None:
        self._matchup, self._work, self._merge = matchup, work, Merger(matchup)
        self._path_cost = path_cost(matchup)
        self._states: list[State] = []
        self._numbers: dict[State, int] = {}
        self._edges: list[dict[int, int]] = []
        self._moves: dict[Move, list[tuple[Change, int]]] = {}

    def endings(self, starts: Mapping[State, float]) -> dict[tuple[str, int], float]:
        """The chance of each way to end, with each amount of Hull left."""
        hull, arriving = self._begin(starts)
        found: dict[tuple[str, int], float] = defaultdict(float)
        while arriving:
            holed: dict[int, int] = defaultdict(int)
            for state, spread in self._pour(arriving, holed, hull):
                for loss, chance in enumerate(unpacked(spread)):
                    left = hull - loss if state.hull else 0
                    found[state.ending or NEVER_ENDS, left] += chance
            arriving = self._without_hull(holed)
        return {key: chance for key, chance in found.items() if chance}

    def rounds(self, starts: Mapping[State, float], never: float) -> dict[int, float]:
        """The chance of ending in each round, given the chance of ``never`` ending."""
        hull, arriving = self._begin(starts)
        lanes = Lanes(hull)
        found: list[float] = []
        while sum(found) + never < 1 - _STILL_GOING and arriving:
            arriving, ended = self._play_round(arriving, lanes)
            found.append(ended)
        return {number: chance for number, chance in enumerate(found, 1) if chance}

    def _begin(self, starts: Mapping[State, float]) -> tuple[int, dict[int, int]]:
        hull = max(1, *(state.hull for state in starts))
        arriving: dict[int, int] = defaultdict(int)
        for state, chance in starts.items():
            number = self._number(replace(state, hull=min(1, state.hull)))
            arriving[number] += packed({state.hull and hull - state.hull: chance})
        self._explore()
        return hull, arriving

    def _without_hull(self, holed: Mapping[int, int]) -> dict[int, int]:
        arriving: dict[int, int] = defaultdict(int)
        for number, chance in holed.items():
            arriving[self._number(replace(self._states[number], hull=0))] += chance
        self._explore()
        return arriving

    def _number(self, state: State) -> int:
        number = self._numbers.get(state)
        if number is None:
            merged = self._merge(state)
            number = self._numbers[state] = self._numbers.setdefault(merged, len(self._states))
            if number == len(self._states):
                self._states.append(merged)
        return number

    def _explore(self) -> None:
        states, edges, numbered = self._states, self._edges, self._number
        while len(edges) < len(states):
            state = states[len(edges)]
            onward: dict[int, int] = {}
            if not state.ending:
                move = next_move(state, self._matchup)
                changes = self._moves.get(move) or self._learn(move)
                self._work.spend(2 + len(changes) // 2)
                for change, chance in changes:
                    after = numbered(change.after(state))
                    onward[after] = onward[after] + chance if after in onward else chance
            edges.append(onward)

    def _learn(self, move: Move) -> list[tuple[Change, int]]:
        """A move's results. Those that differ only in the Hull lost become one, with a spread."""
        rule, given = move
        spreads: dict[Change, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        results = chances(partial(rule, *given, self._matchup), self._work, self._path_cost)
        for change, chance in results.items():
            if isinstance(change, Blow):
                spreads[replace(change, loss=0)][min(change.loss, _ANY_HULL)] += chance
            elif isinstance(change, Breakage):
                spreads[Breakage(self._merge.parts(change.working))][0] += chance
            else:
                spreads[change][0] = chance
        self._moves[move] = [(change, packed(spread)) for change, spread in spreads.items()]
        return self._moves[move]

    def _pour(
        self, arriving: dict[int, int], holed: dict[int, int], hull: int
    ) -> Iterator[tuple[State, int]]:
        """Yields where chances come to rest. Those that run out of Hull go into ``holed``."""
        edges, lanes = self._edges, Lanes(hull)
        for group in groups(edges, list(arriving)):
            inflow = {n: arriving.pop(n) for n in group if n in arriving}
            if not inflow:
                continue
            inside = set(group)
            if all(to in inside and not is_lossy(c) for n in group for to, c in edges[n].items()):
                yield from ((self._states[n], spread) for n, spread in inflow.items())
                continue
            visited = visits(group, edges, inflow, lanes, self._work)
            self._work.spend(len(group) * _effort(visited.values()))
            for number, seen in visited.items():
                for after, chance in edges[number].items():
                    if is_lossy(chance):
                        kept, cut = lanes.split(seen, chance)
                        if cut:
                            holed[after] += cut
                        if after not in inside:
                            arriving[after] += kept
                    elif after not in inside:
                        arriving[after] += lanes.times(seen, chance)

    def _play_round(self, wave: dict[int, int], lanes: Lanes) -> tuple[dict[int, int], float]:
        """What reaches the next round, and the chance of ending in this one."""
        states, ended = self._states, 0
        next_round: dict[int, int] = defaultdict(int)
        while wave:
            reached: dict[int, int] = defaultdict(int)
            holed: dict[int, int] = defaultdict(int)
            self._work.spend(len(wave) * _effort(wave.values()))
            for number, seen in wave.items():
                for after, chance in self._edges[number].items():
                    kept, cut = lanes.split(seen, chance)
                    reached[after] += kept
                    if cut:
                        holed[after] += cut
            wave = defaultdict(int)
            for number, seen in (*reached.items(), *self._without_hull(holed).items()):
                if states[number].ending:
                    ended += seen
                elif seen:
                    (next_round if states[number].between_rounds else wave)[number] += seen
        return next_round, sum(unpacked(ended))


def path_cost(matchup: Matchup) -> int:
    """Units of work for one run of the longest move, which is the crew's action."""
    return len(matchup.enemies) + matchup.turrets.bit_count() * (2 + len(matchup.enemies) // 2)


def _effort(spreads: Iterable[int]) -> int:
    """Units of work for each state. Longer integers take more time, and more memory."""
    size = max(spreads).bit_length() // 4000
    return 1 + size + size * size // 4
