"""The odds of a ship fight: how it ends, with what Hull, and in which round."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, structs

from farlane.dice.distribution import PastBudget
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.errors import check_range
from farlane.odds.chain import NEVER_ENDS, WorkBudget
from farlane.odds.result import Odds, sampled
from farlane.odds.ship_fight_solver import FightSolver
from farlane.rulebook.book import Rulebook
from farlane.rules.ship_fight.moves import play_move
from farlane.rules.ship_fight.state import (
    Enemy,
    EnemyState,
    FightState,
    Matchup,
    StationSkills,
    check_enemies,
    hits_in,
)
from farlane.world.crew import Member
from farlane.world.draft import Progress
from farlane.world.pirates import Intent
from farlane.world.records import range_of
from farlane.world.ship import Component, Role, Ship

OUTCOMES = ("won", "destroyed", "boarded")
BUDGET = 2_000_000  # about ten seconds
# A simulated fight that is still going after this many moves counts as never ending.
LONGEST = 5_000
_MOST_TRIALS = 20_000
_SIMULATED_MOVES = 400_000
_MOST_TURRETS = 9
_MOST_OTHERS = 99


class FightSetup(Struct, frozen=True, kw_only=True):
    """A fight between undamaged ships: the flags of ``farlane odds fight``."""

    hull: int
    enemies: tuple[int, ...]  # the Hull of each
    intent: Intent = "destroy"
    piloting: int = 0
    gunnery: int = 0
    reactions: int = 1
    turrets: int = 1
    other_components: int = 4
    enemy_damage: int = 1


class FightReport(Struct, frozen=True):
    """Each part says for itself whether it is exact. The last two are keyed by number."""

    odds: Odds
    hull_left: Odds  # a destroyed ship has 0
    rounds: Odds | None = None  # the round in which the fight ends


class PlayedFight(NamedTuple):
    ending: str
    hull: int
    rounds: int
    moves: int


def fight_odds(
    book: Rulebook, setup: FightSetup, *, progress: Progress | None = None, budget: int = BUDGET
) -> Odds:
    return fight_report(book, setup, progress=progress, budget=budget).odds


def fight_report(
    book: Rulebook,
    setup: FightSetup,
    *,
    rounds: bool = False,
    progress: Progress | None = None,
    budget: int = BUDGET,
    share: float = 1,
) -> FightReport:
    """The spread of ``rounds`` takes far longer than the rest, so it is given on request.

    A fight that is one of many gets a ``share`` of the budget, and of the simulation past it.
    """
    start, matchup = opening(setup, book)
    solver = FightSolver(matchup, WorkBudget(int(budget * share), progress))
    try:
        endings = solver.endings({start: 1})
    except PastBudget:
        return _simulated(start, matchup, rounds, share)
    outcomes = summed((ending, chance) for (ending, _), chance in endings.items())
    hulls = summed((str(hull), chance) for (_, hull), chance in endings.items())
    report = FightReport(Odds(outcomes).including(OUTCOMES), Odds(hulls).in_order())
    if not rounds:
        return report
    never = {NEVER_ENDS: outcomes[NEVER_ENDS]} if NEVER_ENDS in outcomes else {}
    try:
        lengths = solver.rounds({start: 1}, sum(never.values()))
    except PastBudget:
        return structs.replace(report, rounds=_simulated(start, matchup, True, share).rounds)
    return structs.replace(report, rounds=Odds({str(n): p for n, p in lengths.items()} | never))


def opening(setup: FightSetup, book: Rulebook) -> tuple[FightState, Matchup]:
    _check_setup(setup, book)
    counts: dict[Role, int] = {
        "engines": 1,
        "turret": setup.turrets,
        "other": setup.other_components,
    }
    # With no names they are in no catalogue, and add nothing.
    parts = tuple(Component(name="", role=role) for role, n in counts.items() for _ in range(n))
    ship = Ship(name="", base_hull=setup.hull, hull=setup.hull, components=parts)
    gunners = (setup.gunnery,) * setup.turrets
    stations = StationSkills(piloting=setup.piloting, gunners=gunners, reactions=setup.reactions)
    enemies = [Enemy("", hull, setup.enemy_damage) for hull in setup.enemies]
    foes = tuple(EnemyState(hits_in(hull, book.fight)) for hull in setup.enemies)
    state = FightState(setup.hull, (1 << len(parts)) - 1, foes)
    return state, Matchup(ship, stations, enemies, setup.intent, book)


def _check_setup(setup: FightSetup, book: Rulebook) -> None:
    check_range("Hull", setup.hull, *range_of(Ship, "base_hull"))
    check_enemies(setup.enemies, setup.enemy_damage, setup.intent)
    check_range("Piloting", setup.piloting, 0, book.crew.best_ship_skill)
    check_range("Gunnery", setup.gunnery, 0, book.crew.best_ship_skill)
    check_range("Reactions", setup.reactions, *range_of(Member, "reactions"))
    check_range("The number of turrets", setup.turrets, 0, _MOST_TURRETS)
    check_range("The number of other components", setup.other_components, 0, _MOST_OTHERS)


def play_out(
    state: FightState, matchup: Matchup, source: Source, longest: int = LONGEST
) -> PlayedFight:
    rounds = 0
    for moves in range(longest):
        if state.ending:
            return PlayedFight(state.ending, state.hull, rounds, moves)
        rounds += state.between_rounds
        state = play_move(state, matchup, source)
    return PlayedFight(NEVER_ENDS, state.hull, rounds, longest)


def _simulated(start: FightState, matchup: Matchup, rounds: bool, share: float) -> FightReport:
    source, moves = SeededSource("fight"), 0
    fights: list[PlayedFight] = []
    while moves < _SIMULATED_MOVES * share and len(fights) < _MOST_TRIALS:
        fights.append(play_out(start, matchup, source))
        moves += fights[-1].moves
    lengths = [NEVER_ENDS if f.ending == NEVER_ENDS else str(f.rounds) for f in fights]
    return FightReport(
        sampled(fight.ending for fight in fights).including(OUTCOMES),
        sampled(str(fight.hull) for fight in fights).in_order(),
        sampled(lengths).in_order() if rounds else None,
    )


def summed(chances: Iterable[tuple[str, float]]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for name, chance in chances:
        totals[name] += chance
    # Rounding would leave a certainty a hair short of 1.
    whole = sum(totals.values())
    return {name: chance / whole for name, chance in totals.items()}
