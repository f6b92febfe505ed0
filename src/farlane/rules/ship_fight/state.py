"""A ship fight as plain values: what changes (``FightState``) and what does not (``Matchup``)."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

from msgspec import Struct, structs

from farlane.dice.notation import Dice
from farlane.errors import Refusal, check_range
from farlane.rulebook.book import Rulebook
from farlane.rulebook.sections.ship_fight import FightRules
from farlane.rulebook.sections.shipyard import Bonus
from farlane.rules.engine.chart_kinds import SPACE, ShipWords
from farlane.rules.engine.game import component_bonus
from farlane.wording import listing
from farlane.world.pirates import MOST_ENEMIES, EnemyHit, Intent, Vessel, Volley
from farlane.world.records import range_of
from farlane.world.ship import Component, Role, Ship

# Among those waiting to act, the enemies are 0, 1, 2…
CREW = -1
LAST_ATTACK = -2

BONUSES: tuple[Bonus, ...] = ("gunnery", "evasion", "armour", "hits", "automation", "flee")

FightEnding = Literal[
    "won", "destroyed", "boarded", "fled", "surrendered", "boarding", "jettisoned"
]


class EnemyState(Struct, frozen=True, gc=False, cache_hash=True):
    hits: int
    aimed: bool = False
    engines: bool = True


class FightState(Struct, frozen=True, gc=False, cache_hash=True):
    """Small and hashable, for the odds. ``working`` and ``aimed`` have a bit for each component."""

    hull: int
    working: int
    foes: tuple[EnemyState, ...]
    aimed: int = 0
    primed: bool = True  # False while a surprised crew has still to ready its turrets
    fleeing: bool = False
    waiting: tuple[int, ...] = ()  # who has still to act in this round
    breaking: int = 0  # components that the last hit has still to destroy
    prize: int | None = None  # the enemy that the crew is coupling with
    ending: FightEnding | None = None
    # Only play stops in the middle of an action, at each of its dice.
    volley: Volley | None = None
    hit: EnemyHit | None = None

    @property
    def between_rounds(self) -> bool:
        return not (self.waiting or self.breaking or self.ending) and self.prize is None


def enemies_left(foes: tuple[EnemyState, ...]) -> tuple[int, ...]:
    return tuple([number for number, foe in enumerate(foes) if foe.hits])


def set_bits(mask: int) -> list[int]:
    return [number for number in range(mask.bit_length()) if mask >> number & 1]


def with_enemy(
    foes: tuple[EnemyState, ...], number: int, foe: EnemyState
) -> tuple[EnemyState, ...]:
    return (*foes[:number], foe, *foes[number + 1 :])


class StationSkills(Struct, frozen=True, kw_only=True):
    """The skills of those at their stations."""

    piloting: int | None  # None with no pilot
    gunners: tuple[int, ...]  # their Gunnery, best first
    remote: int | None = None  # the Gunnery of a second pilot
    reactions: int
    # The ids of the members, by which a throw is theirs.
    pilot_id: int = 0
    gunner_ids: tuple[int, ...] = ()
    remote_id: int = 0

    def firing(self, number: int) -> int:
        """Who fires the turret that has this place among those that are manned."""
        return self.gunner_ids[number] if number < len(self.gunner_ids) else self.remote_id


class Enemy(NamedTuple):
    name: str
    base_hull: int
    damage: int


class CargoStakes(NamedTuple):
    """In words, the cargo that the crew would lose by each. Empty, it is none."""

    surrendered: str = ""
    jettisoned: str = ""


NO_CARGO = CargoStakes()


class Offence(NamedTuple):
    turrets: tuple[tuple[int, int], ...]  # each manned turret's index, and what its shots add
    hits: int  # from each successful shot
    flee: int | None  # what the throw to get away adds, or None if the ship cannot run


class Defence(NamedTuple):
    engines: bool
    hit_on: int
    armour: int


def toughness(base_hull: int, rules: FightRules) -> int:
    return rules.least_toughness + sum(base_hull >= hull for hull in rules.tougher_from)


def hits_in(hull: int, rules: FightRules) -> int:
    return -(-hull // rules.hull_per_hit)


class Matchup:
    """``offence`` and ``defence`` follow from which components work, and are remembered."""

    def __init__(
        self,
        ship: Ship,
        stations: StationSkills,
        enemies: Sequence[Enemy],
        intent: Intent,
        book: Rulebook,
        words: ShipWords = SPACE,
        cargo: CargoStakes = NO_CARGO,
    ) -> None:
        self.cargo = cargo
        self.ship, self.stations, self.enemies = ship, stations, tuple(enemies)
        self.intent, self.book, self.rules, self.words = intent, book, book.fight, words
        self.toughness = toughness(ship.base_hull, book.fight)
        self.engines, self.turrets = self._mask("engines"), self._mask("turret")
        # Components of the same name are told apart by number.
        names = [part.name for part in ship.components]
        self.part_names = [
            f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
            for index, name in enumerate(names)
        ]
        # For each component, what it adds when it is destroyed and when it works.
        self.adds = [(self._adds(p, False), self._adds(p, True)) for p in ship.components]
        self.offence, self.defence = cache(self._offence), cache(self._defence)

    def _mask(self, role: Role) -> int:
        return sum(1 << n for n, part in enumerate(self.ship.components) if part.role == role)

    def _adds(self, part: Component, working: bool) -> tuple[int, ...]:
        parts = (structs.replace(part, working=working),)
        alone = Ship(name=self.ship.name, base_hull=1, hull=1, components=parts)
        return tuple(component_bonus(alone, self.book, kind) for kind in BONUSES)

    def _bonus(self, kind: Bonus, working: int) -> int:
        column = BONUSES.index(kind)
        return sum(adds[working >> n & 1][column] for n, adds in enumerate(self.adds))

    def _piloting(self, working: int) -> int | None:
        return self.stations.piloting if working & self.engines else None

    def _offence(self, working: int) -> Offence:
        """The gunners move to the turrets that work. A remote, or automation, takes the rest."""
        turrets, remote = set_bits(working & self.turrets), self.stations.remote
        unmanned = [remote] * len(turrets) if remote is not None else []
        automatic = [0] * min(len(turrets), self._bonus("automation", working))
        skills = (*self.stations.gunners, *unmanned, *automatic)
        aid, piloting = self._bonus("gunnery", working), self._piloting(working)
        return Offence(
            tuple((index, skill + aid) for index, skill in zip(turrets, skills, strict=False)),
            max(0, 1 + self._bonus("hits", working)),
            None if piloting is None else piloting + self._bonus("flee", working),
        )

    def _defence(self, working: int) -> Defence:
        piloting, rules = self._piloting(working), self.rules
        needed = rules.helpless_target if piloting is None else rules.enemy_target + piloting
        return Defence(
            bool(working & self.engines),
            needed + self._bonus("evasion", working),
            self._bonus("armour", working),
        )

    def coupling(self, working: int) -> bool:
        """Whether boarders are docking with the ship, which they do once its engines are gone."""
        return self.intent == "board" and not working & self.engines

    def shot_at(self, number: int, modifier: int = 0) -> tuple[Dice, int]:
        """The dice of the crew's shot at an enemy, and the number that it needs."""
        rules = self.rules
        size = rules.large_modifier if self.enemies[number].base_hull >= rules.large_hull else 0
        if rules.large_modifies_roll:
            return rules.shot_dice + (modifier + size), rules.shot_target
        return rules.shot_dice + modifier, rules.shot_target + size

    def difficulty(self, number: int) -> int:
        """For comparing enemies: how far the best roll falls short of hitting this one."""
        dice, needed = self.shot_at(number)
        return needed - dice.high


def check_enemies(hulls: Sequence[int], damage: int, intent: str) -> None:
    if not hulls:
        raise Refusal("A fight needs an enemy. Give the Hull of at least one.")
    check_range("The number of enemies", len(hulls), 1, MOST_ENEMIES)
    for hull in hulls:
        check_range("An enemy's Hull", hull, *range_of(Vessel, "base_hull"))
    check_range("An enemy's damage", damage, *range_of(Vessel, "damage"))
    if intent not in get_args(Intent):
        raise Refusal(f"“{intent}” is not an intent. Use {listing(get_args(Intent), 'or')}.")
