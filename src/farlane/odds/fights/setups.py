"""A fight between undamaged ships, as the odds are asked for it."""

from msgspec import Struct

from farlane.rulebook.book import Rulebook
from farlane.rules.fights.checks import check_enemies, check_range
from farlane.rules.fights.matchup import Enemy, Matchup, Stations, hits_in
from farlane.rules.fights.state import Foe, State
from farlane.world.crew import Member
from farlane.world.pirates import Intent
from farlane.world.ranges import range_of
from farlane.world.ship import Component, Role, Ship

_MOST_TURRETS = 9
_MOST_OTHERS = 99


class Setup(Struct, frozen=True, kw_only=True):
    """The flags of ``farlane odds fight``."""

    hull: int
    enemies: tuple[int, ...]  # the Hull of each
    intent: Intent = "destroy"
    piloting: int = 0
    gunnery: int = 0
    reactions: int = 1
    turrets: int = 1
    other_components: int = 4
    enemy_damage: int = 1


def opening(setup: Setup, book: Rulebook) -> tuple[State, Matchup]:
    _check(setup, book)
    counts: dict[Role, int] = {
        "engines": 1,
        "turret": setup.turrets,
        "other": setup.other_components,
    }
    # With no names they are in no catalogue, and add nothing.
    parts = tuple(Component(name="", role=role) for role, n in counts.items() for _ in range(n))
    ship = Ship(name="", base_hull=setup.hull, hull=setup.hull, components=parts)
    stations = Stations(
        piloting=setup.piloting, gunners=(setup.gunnery,) * setup.turrets, reactions=setup.reactions
    )
    enemies = [Enemy("", hull, setup.enemy_damage) for hull in setup.enemies]
    foes = tuple(Foe(hits_in(hull, book.fight)) for hull in setup.enemies)
    state = State(setup.hull, (1 << len(parts)) - 1, foes)
    return state, Matchup(ship, stations, enemies, setup.intent, book)


def _check(setup: Setup, book: Rulebook) -> None:
    check_range("Hull", setup.hull, *range_of(Ship, "base_hull"))
    check_enemies(setup.enemies, setup.enemy_damage, setup.intent)
    check_range("Piloting", setup.piloting, 0, book.crew.best_ship_skill)
    check_range("Gunnery", setup.gunnery, 0, book.crew.best_ship_skill)
    check_range("Reactions", setup.reactions, *range_of(Member, "reactions"))
    check_range("The number of turrets", setup.turrets, 0, _MOST_TURRETS)
    check_range("The number of other components", setup.other_components, 0, _MOST_OTHERS)
