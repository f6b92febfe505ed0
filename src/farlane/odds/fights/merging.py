"""One state for all those that cannot differ in how a fight ends, or when, or with what Hull."""

from functools import cache
from itertools import accumulate

from msgspec.structs import replace

from farlane.rules.fights.matchup import Matchup
from farlane.rules.fights.state import Foe, State

_GONE = Foe(0)


class Merger:
    """It holds for default tactics, which are all that the solver plays."""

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

    def __call__(self, state: State) -> State:
        if state.ending:
            return State(state.hull, 0, (), ending=state.ending)
        aimed = state.aimed & state.working
        working = self._working(state.working, bool(aimed), self._may_pick(state))
        foes, waiting = self._enemies(
            state.foes, state.waiting, working & self._matchup.turrets > 0
        )
        breaking = state.breaking if working else 0
        return replace(
            state, working=working, aimed=aimed, foes=foes, waiting=waiting, breaking=breaking
        )

    def parts(self, working: int) -> int:
        """A merging of components that holds in any state."""
        return self._working(working, True, True)

    def _may_pick(self, state: State) -> bool:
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
        self, foes: tuple[Foe, ...], waiting: tuple[int, ...], armed: bool
    ) -> tuple[tuple[Foe, ...], tuple[int, ...]]:
        """An unarmed ship's enemies may as well have one hit, and twins can change places."""
        foes = tuple((f if armed else replace(f, hits=1)) if f.hits else _GONE for f in foes)
        if not self._twins or any(foe.aimed or not foe.engines for foe in foes):
            return foes, waiting
        left = sum(foe.hits > 0 for foe in foes)
        numbers = iter(range(left - sum(actor >= 0 for actor in waiting), left))
        return (
            tuple(sorted(foes, key=lambda foe: -foe.hits)),
            tuple(actor if actor < 0 else next(numbers) for actor in waiting),
        )
