"""Harm to the crew's ship, outside a fight."""

from msgspec import structs

from farlane.dice.source import Ask, Audience, Source
from farlane.rules.game import Game
from farlane.world.ranges import clamped
from farlane.world.ship import Ship

COMPONENT = Ask("ship.component", "Component lost", Audience.SHIP)


def change_hull(game: Game, source: Source, amount: int) -> None:
    ship = game.ship
    hull = max(0, min(ship.base_hull, ship.hull + amount))
    if hull != ship.hull:
        game.change(ship, hull=hull)
        verb = "falls" if hull < ship.hull else "is back up"
        source.tell(f"Hull {verb} to {hull} of {ship.base_hull}.")


def damage_drive(game: Game, source: Source, points: int) -> None:
    damage = clamped(Ship, "drive_damage", game.ship.drive_damage + points)
    game.change(game.ship, drive_damage=damage)
    state = f"damaged: −{damage} to the engineer's throw until it is repaired"
    source.tell(f"The drive is {state if damage else 'sound'}.")


def set_working(game: Game, index: int, working: bool) -> None:
    parts = list(game.ship.components)
    parts[index] = structs.replace(parts[index], working=working)
    game.change(game.ship, components=tuple(parts))


def break_component(game: Game, source: Source, role: str) -> None:
    parts = game.ship.components
    working = [n for n, part in enumerate(parts) if part.working and role in (part.role, "any")]
    if working:
        index = source.pick(COMPONENT, working, lambda n: parts[n].name)
        set_working(game, index, False)
        source.tell(f"{parts[index].name} destroyed.")


def mend_component(game: Game, source: Source) -> None:
    parts = game.ship.components
    if broken := [n for n, part in enumerate(parts) if not part.working]:
        index = min(broken, key=lambda n: parts[n].role != "engines")
        set_working(game, index, True)
        source.tell(f"{parts[index].name} working again.")
