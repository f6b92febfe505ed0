"""Damage to the crew's ship outside a fight, and repairs in port."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from msgspec import structs

from farlane import references
from farlane.dice.source import Ask, Audience, Source
from farlane.errors import Refusal
from farlane.rules.crew.recruiting import is_short_handed, take_on_a_hand
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.people import local_price
from farlane.rules.money import ledger
from farlane.world.crew import Item
from farlane.world.money import CREDIT
from farlane.world.records import clamped
from farlane.world.ship import Component, Ship

COMPONENT = Ask("ship.component", "Component lost", Audience.SHIP)


def change_hull(game: Game, source: Source, amount: int) -> None:
    ship = game.ship
    hull = max(0, min(ship.base_hull, ship.hull + amount))
    if hull != ship.hull:
        game.change(ship, hull=hull)
        verb = "falls" if hull < ship.hull else "is back up"
        words = f"Hull {verb} to {hull} of {ship.base_hull}."
        source.tell(words, aside=words)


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
    else:
        source.tell("Nothing is destroyed: no such component is working.", kind="books")


def mend_component(game: Game, source: Source) -> None:
    parts = game.ship.components
    if broken := [n for n, part in enumerate(parts) if not part.working]:
        index = min(broken, key=lambda n: parts[n].role != "engines")
        set_working(game, index, True)
        source.tell(f"{parts[index].name} working again.")
    else:
        source.tell("No component needs mending.", kind="books")


class Repair(NamedTuple):
    key: str
    label: str
    cost: int
    essential: bool
    make: Callable[[Source], object]


def _quietly(make: Callable[..., object], *given: Any, **named: Any) -> Callable[[Source], object]:
    """As a repair that rolls and tells nothing, and so has no use for its source."""
    return lambda source: make(*given, **named)


def needed_repairs(game: Game) -> list[Repair]:
    """The most pressing first."""
    ship, prices = game.ship, game.book.repairs
    repairs = []
    for index, part in enumerate(ship.components):
        if not part.working:
            key, label = f"component-{index}", f"Rebuild the {part.name.lower()}"
            price = prices.engines if part.role == "engines" else prices.component
            cost = local_price(game, price * CREDIT)
            rebuild = _quietly(set_working, game, index, True)
            repairs.append(Repair(key, label, cost, _is_essential(game, part), rebuild))
    if ship.drive_damage:
        mend = _quietly(game.change, ship, drive_damage=0)
        cost = local_price(game, prices.drive * ship.drive_damage * CREDIT)
        repairs.append(Repair("drive", "Mend the drive", cost, False, mend))
    if ship.hull < ship.base_hull:
        repairs.append(_hull_repair(game))
    for item in game.records.all(Item):
        if item.broken:
            mend_item = _quietly(game.change, item, broken=False)
            label = f"Mend the {references.styled(game.name_of(item), 'c')}"
            repairs.append(Repair(f"item-{item.id}", label, prices.item * CREDIT, False, mend_item))
    repairs += game.chart_rules.other_repairs(game)
    if is_short_handed(game):
        fee, hire = game.book.crew.signing_fee * CREDIT, partial(take_on_a_hand, game)
        repairs.append(Repair("hand", "Sign on a hand in place of the dead", fee, False, hire))
    return sorted(repairs, key=lambda repair: not repair.essential)


def _is_essential(game: Game, part: Component) -> bool:
    """Engines, or the sick bay without which a wounded crew would never fly again."""
    if part.role == "engines":
        return not game.ship.working("engines")
    listed = game.book.part_of(part)
    return bool(listed and listed.lost.get("healing", 0) < 0)


def _hull_repair(game: Game) -> Repair:
    """As much Hull as the crew can pay for, and a credit's worth at least."""
    ship, rate = game.ship, game.book.repairs.hull_per_credit
    whole = -(-(ship.base_hull - ship.hull) // rate)
    credits = max(1, min(whole, game.company.credits // CREDIT))
    hull = min(ship.base_hull, ship.hull + credits * rate)
    patch = _quietly(game.change, ship, hull=hull)
    return Repair("hull", f"Patch the Hull to {hull}", credits * CREDIT, ship.hull == 0, patch)


def repairs_on_offer(game: Game) -> list[Repair]:
    """A closed port makes only those that can go on debt, so that no ship is stuck there."""
    if game.port is None:
        return []
    closed = game.why_closed(game.port)
    return [repair for repair in needed_repairs(game) if repair.essential or not closed]


def affordable_repairs(game: Game) -> list[Repair]:
    credits = game.company.credits
    return [each for each in repairs_on_offer(game) if each.essential or each.cost <= credits]


def repair(game: Game, source: Source, key: str = "") -> None:
    """Make one repair or, with no ``key``, all that the crew can afford."""
    if game.port is None:
        raise Refusal(
            "Repairs need a civilised port. Go to one, or send a distress signal for a tow."
        )
    wanted = [repair for repair in needed_repairs(game) if key in ("", repair.key)]
    if not wanted:
        raise Refusal("There is nothing of that kind to repair." if key else "Nothing is broken.")
    if not _make_next(game, source, key):
        if why := game.why_closed(game.port):
            raise Refusal(f"{why} It repairs only what the ship needs to leave.")
        unit = game.book.unit
        raise Refusal(
            f"“{wanted[0].label}” costs {unit.text(wanted[0].cost)}, and the crew has "
            f"{unit.figure(game.company.credits)}. Only what the ship needs to move goes on debt."
        )
    while not key and _make_next(game, source, key):
        pass


def _make_next(game: Game, source: Source, key: str) -> bool:
    for repair in affordable_repairs(game):
        if key in ("", repair.key):
            repair.make(source)
            ledger.bill(game, source, repair.label, repair.cost)
            return True
    return False


register_effects(
    {
        "hull": lambda e: change_hull(e.game, e.source, e.amount("Hull")),
        "drive": lambda e: damage_drive(e.game, e.source, e.amount("Drive damage")),
        "break": lambda e: break_component(e.game, e.source, e.argument),
        "mend": lambda e: mend_component(e.game, e.source),
    }
)
