"""Solve a ship fight exactly: explore its moves, then pass the chances along them.

Two things make it quick. States that cannot differ in outcome are merged. And a move sees only
whether the ship has any Hull left, so each state here has a Hull of 1 or 0, and carries a "spread":
a chance for each amount of Hull lost so far. A spread is packed into one integer, with a
fixed-point "lane" for each amount. So one multiplication applies a hit to every amount at once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import accumulate

from msgspec.structs import replace

from farlane.dice.distribution import PastBudget
from farlane.odds.chain import NEVER_ENDS, WorkBudget, chances, expected_visits, strong_components
from farlane.rules.ship_fight.enemy_action import ComponentLoss, EnemyResult
from farlane.rules.ship_fight.moves import Move, MoveResult, next_move
from farlane.rules.ship_fight.state import EnemyState, FightState, Matchup
from farlane.world.records import range_of
from farlane.world.ship import Ship

_POINT = 60  # binary places of a chance
_LANE = 150  # room for the product of two, of which one counts visits and can pass 1
_ONE = 1 << _POINT
_LANE_BITS = (1 << _LANE) - 1
_LEAST_WAY_OUT = _ONE >> 20
# The spread of rounds stops where fewer fights than this are still going.
_STILL_GOING = 1e-10
# No ship has more Hull than this to lose.
_ANY_HULL = range_of(Ship, "hull")[1]
_DESTROYED = EnemyState(0)


class FightSolver:
    """What it has explored is kept, so that further starts in the same fight cost less."""

    def __init__(self, matchup: Matchup, work: WorkBudget) -> None:
        self._matchup, self._work, self._merge = matchup, work, StateMerger(matchup)
        self._path_cost = path_cost(matchup)
        self._states: list[FightState] = []
        self._numbers: dict[FightState, int] = {}
        self._edges: list[dict[int, int]] = []
        self._moves: dict[Move, list[tuple[MoveResult, int]]] = {}

    def endings(self, starts: Mapping[FightState, float]) -> dict[tuple[str, int], float]:
        """The chance of each way to end, with each amount of Hull left."""
        hull, arriving = self._begin(starts)
        found: dict[tuple[str, int], float] = defaultdict(float)
        while arriving:
            hull_gone: dict[int, int] = defaultdict(int)
            for state, spread in self._propagate(arriving, hull_gone, hull):
                for loss, chance in enumerate(_unpacked(spread)):
                    left = hull - loss if state.hull else 0
                    found[state.ending or NEVER_ENDS, left] += chance
            arriving = self._without_hull(hull_gone)
        return {key: chance for key, chance in found.items() if chance}

    def rounds(self, starts: Mapping[FightState, float], never: float) -> dict[int, float]:
        """The chance of ending in each round, given the chance of ``never`` ending."""
        hull, arriving = self._begin(starts)
        arithmetic = SpreadArithmetic(hull)
        found: list[float] = []
        while sum(found) + never < 1 - _STILL_GOING and arriving:
            arriving, ended = self._play_round(arriving, arithmetic)
            found.append(ended)
        return {number: chance for number, chance in enumerate(found, 1) if chance}

    def _begin(self, starts: Mapping[FightState, float]) -> tuple[int, dict[int, int]]:
        hull = max(1, *(state.hull for state in starts))
        arriving: dict[int, int] = defaultdict(int)
        for state, chance in starts.items():
            number = self._number(replace(state, hull=min(1, state.hull)))
            arriving[number] += _packed({state.hull and hull - state.hull: chance})
        self._explore()
        return hull, arriving

    def _without_hull(self, hull_gone: Mapping[int, int]) -> dict[int, int]:
        arriving: dict[int, int] = defaultdict(int)
        for number, chance in hull_gone.items():
            arriving[self._number(replace(self._states[number], hull=0))] += chance
        self._explore()
        return arriving

    def _number(self, state: FightState) -> int:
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
                results = self._moves.get(move) or self._results_of(move)
                self._work.spend(2 + len(results) // 2)
                for result, chance in results:
                    after = numbered(result.after(state))
                    onward[after] = onward[after] + chance if after in onward else chance
            edges.append(onward)

    def _results_of(self, move: Move) -> list[tuple[MoveResult, int]]:
        """A move's results. Those that differ only in the Hull lost become one, with a spread."""
        rule, arguments = move
        spreads: dict[MoveResult, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        results = chances(partial(rule, *arguments, self._matchup), self._work, self._path_cost)
        for result, chance in results.items():
            if isinstance(result, EnemyResult):
                spreads[replace(result, loss=0)][min(result.loss, _ANY_HULL)] += chance
            elif isinstance(result, ComponentLoss):
                spreads[ComponentLoss(self._merge.parts(result.working))][0] += chance
            else:
                spreads[result][0] = chance
        self._moves[move] = [(result, _packed(spread)) for result, spread in spreads.items()]
        return self._moves[move]

    def _propagate(
        self, arriving: dict[int, int], hull_gone: dict[int, int], hull: int
    ) -> Iterator[tuple[FightState, int]]:
        """Yields each state where play stops, with its spread.

        Chances that run out of Hull go into ``hull_gone``, to be followed afterwards.
        """
        edges, arithmetic = self._edges, SpreadArithmetic(hull)
        for group in strong_components(edges, list(arriving)):
            inflow = {n: arriving.pop(n) for n in group if n in arriving}
            if not inflow:
                continue
            inside = set(group)
            if all(
                to in inside and not _loses_hull(c) for n in group for to, c in edges[n].items()
            ):
                yield from ((self._states[n], spread) for n, spread in inflow.items())
                continue
            visited = expected_visits(group, edges, inflow, arithmetic, self._work)
            self._work.spend(len(group) * _effort(visited.values()))
            for number, seen in visited.items():
                for after, chance in edges[number].items():
                    if _loses_hull(chance):
                        kept, cut = arithmetic.split(seen, chance)
                        if cut:
                            hull_gone[after] += cut
                        if after not in inside:
                            arriving[after] += kept
                    elif after not in inside:
                        arriving[after] += arithmetic.times(seen, chance)

    def _play_round(
        self, wave: dict[int, int], arithmetic: "SpreadArithmetic"
    ) -> tuple[dict[int, int], float]:
        """What reaches the next round, and the chance of ending in this one."""
        states, ended = self._states, 0
        next_round: dict[int, int] = defaultdict(int)
        while wave:
            reached: dict[int, int] = defaultdict(int)
            hull_gone: dict[int, int] = defaultdict(int)
            self._work.spend(len(wave) * _effort(wave.values()))
            for number, seen in wave.items():
                for after, chance in self._edges[number].items():
                    kept, cut = arithmetic.split(seen, chance)
                    reached[after] += kept
                    if cut:
                        hull_gone[after] += cut
            wave = defaultdict(int)
            for number, seen in (*reached.items(), *self._without_hull(hull_gone).items()):
                if states[number].ending:
                    ended += seen
                elif seen:
                    (next_round if states[number].between_rounds else wave)[number] += seen
        return next_round, sum(_unpacked(ended))


def path_cost(matchup: Matchup) -> int:
    """Units of work for one run of the longest move, which is the crew's action."""
    return len(matchup.enemies) + matchup.turrets.bit_count() * (2 + len(matchup.enemies) // 2)


def _effort(spreads: Iterable[int]) -> int:
    """Units of work for each state. Longer integers take more time, and more memory."""
    size = max(spreads).bit_length() // 4000
    return 1 + size + size * size // 4


def _packed(chances: Mapping[int, float]) -> int:
    return sum(round(chance * _ONE) << loss * _LANE for loss, chance in chances.items())


def _unpacked(bits: int) -> list[float]:
    lanes = range(-(-bits.bit_length() // _LANE))
    return [(bits >> lane * _LANE & _LANE_BITS) / _ONE for lane in lanes]


def _loses_hull(bits: int) -> bool:
    return bits > _LANE_BITS


class SpreadArithmetic:
    """Arithmetic on spreads of up to ``hull`` − 1 lost. What loses more is cut off."""

    def __init__(self, hull: int) -> None:
        self._width = hull * _LANE
        self._kept = sum((1 << _LANE - _POINT) - 1 << lane * _LANE for lane in range(hull))
        self.repeated = cache(self._repeated)

    def times(self, a: int, b: int) -> int:
        return a * b >> _POINT & self._kept

    def split(self, a: int, b: int) -> tuple[int, int]:
        """Their product, and as a plain chance all that was cut off it."""
        product = a * b
        # As with casting out nines, the remainder is the sum of the lanes.
        return product >> _POINT & self._kept, (product >> self._width) % _LANE_BITS >> _POINT

    def _repeated(self, loop: int) -> int:
        staying = loop & _LANE_BITS
        if _ONE - staying < _LEAST_WAY_OUT:
            raise PastBudget("Under these rules a fight lasts too long to work out exactly.")
        scale = (_ONE << _POINT) // (_ONE - staying)
        total, power = scale, self.times(loop - staying, scale)
        while power:
            total += self.times(total, power)
            power = self.times(power, power)
        return total


class StateMerger:
    """Merges states that cannot differ in how a fight ends, when, or with what Hull.

    That holds for default tactics, which are all that the solver plays.
    """

    def __init__(self, matchup: Matchup) -> None:
        self._matchup = matchup
        alike: dict[object, list[int]] = {}
        for place, part in enumerate(matchup.ship.components):
            alike.setdefault((part.role, matchup.adds[place]), []).append(place)
        # For each kind of component, the bits of none of them, of the first, of the first two…
        self._alike = [[0, *accumulate(1 << n for n in places)] for places in alike.values()]
        self._inert = sum(
            1 << place
            for place, part in enumerate(matchup.ship.components)
            if part.role == "other" and matchup.adds[place][0] == matchup.adds[place][1]
        )
        kinds = {(enemy.damage, matchup.difficulty(n)) for n, enemy in enumerate(matchup.enemies)}
        self._twins = len(kinds) == 1 < len(matchup.enemies) and matchup.intent == "destroy"
        self._working, self._enemies = cache(self._merged_parts), cache(self._merged_enemies)

    def __call__(self, state: FightState) -> FightState:
        if state.ending:
            return FightState(state.hull, 0, (), ending=state.ending)
        aimed = state.aimed & state.working
        working = self._working(state.working, bool(aimed), self._may_pick(state))
        armed = working & self._matchup.turrets > 0
        foes, waiting = self._enemies(state.foes, state.waiting, armed)
        breaking = state.breaking if working else 0
        return replace(
            state, working=working, aimed=aimed, foes=foes, waiting=waiting, breaking=breaking
        )

    def parts(self, working: int) -> int:
        """A merging of components that holds in any state."""
        return self._working(working, True, True)

    def _may_pick(self, state: FightState) -> bool:
        """Whether a component may yet be picked to be lost. A boarder's own shots pick none."""
        if state.breaking or not state.hull:
            return state.breaking > 0
        if self._matchup.intent == "destroy" or state.prize is not None:
            return True
        return not all(foe.engines for foe in state.foes)

    def _merged_parts(self, working: int, aimed: bool, picks: bool) -> int:
        """Of components that are alike, only how many work matters, unless a turret has aimed."""
        if not picks or not working & ~self._inert:
            working &= ~self._inert
        merged = sum(firsts[(working & firsts[-1]).bit_count()] for firsts in self._alike)
        turrets = self._matchup.turrets
        return merged & ~turrets | working & turrets if aimed else merged

    def _merged_enemies(
        self, foes: tuple[EnemyState, ...], waiting: tuple[int, ...], armed: bool
    ) -> tuple[tuple[EnemyState, ...], tuple[int, ...]]:
        """An unarmed ship's enemies may as well have one hit, and twins can change places."""
        foes = tuple((f if armed else replace(f, hits=1)) if f.hits else _DESTROYED for f in foes)
        if not self._twins or any(foe.aimed or not foe.engines for foe in foes):
            return foes, waiting
        left = sum(foe.hits > 0 for foe in foes)
        numbers = iter(range(left - sum(actor >= 0 for actor in waiting), left))
        return (
            tuple(sorted(foes, key=lambda foe: -foe.hits)),
            tuple(actor if actor < 0 else next(numbers) for actor in waiting),
        )
