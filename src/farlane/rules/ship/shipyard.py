"""What a world's yard sells and at what price, and fitting it to the ship."""

from typing import NamedTuple

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rulebook.sections.shipyard import ListedComponent, ShipyardRules
from farlane.rules.engine.game import Game
from farlane.rules.money import ledger
from farlane.rules.ship import cargo
from farlane.wording import count, listed_as, suggestion
from farlane.world.chart import Place
from farlane.world.money import CREDIT
from farlane.world.ship import Component
from farlane.world.systems import System


class Yard(NamedTuple):
    age: str
    core: bool = False
    breakthroughs: tuple[str, ...] = ()
    stock: dict[str, ListedComponent] | None = None  # where it is not the usual catalogue


class Ware(NamedTuple):
    name: str
    part: ListedComponent
    price: int  # in the small unit
    imported: bool
    why_not: str  # it is not sold here


def yard_at(game: Game, place: Place) -> Yard | None:
    """None if the place has no port, or a closed one."""
    if not place.civilised or game.why_closed(place):
        return None
    system, common = game.records.get(System, place.id), game.book.port_age
    if system:
        return Yard(system.age or common, system.core, system.breakthroughs)
    return Yard(common, stock=game.book.wares)


def _rank(age: str, rules: ShipyardRules) -> int:
    """An age of the user's own naming counts as the common one."""
    known = listed_as(age, rules.ages) or listed_as(rules.common_age, rules.ages)
    return rules.ages.index(known) if known else 0


def wares(yard: Yard, rules: ShipyardRules) -> list[Ware]:
    listed = []
    for name, part in (yard.stock or rules.catalogue).items():
        imported = _rank(part.age, rules) == _rank(rules.core_age, rules) and not yard.core
        price = part.price * CREDIT * (rules.import_factor if imported else 1)
        listed.append(Ware(name, part, price, imported, _why_not_sold(part, yard, rules)))
    return listed


def _why_not_sold(part: ListedComponent, yard: Yard, rules: ShipyardRules) -> str:
    made, reached, core = (_rank(age, rules) for age in (part.age, yard.age, rules.core_age))
    if part.breakthrough.lower() in yard.breakthroughs:
        return ""
    if made > core:
        return _why_no_secrets(part, made, reached, rules)
    needed = rules.importing_age if made == core else part.age
    if reached >= _rank(needed, rules) or (made == core and yard.core):
        return ""
    return f"It takes a world of the {needed} Age"


def _why_no_secrets(part: ListedComponent, made: int, reached: int, rules: ShipyardRules) -> str:
    if reached <= _rank(rules.core_age, rules):
        wanted = f"a breakthrough in {part.breakthrough}" if part.breakthrough else "level 5"
        return f"It takes {wanted}"
    if not (rules.level_five_sells or rules.level_five_sells_components):
        return "Level 5 does not sell its secrets"
    if part.drive and not rules.level_five_sells:
        return "Level 5 keeps the secret of its drive"
    within_reach = part.any_level_five or made <= max(reached, _rank(rules.level_five_age, rules))
    return "" if within_reach else f"It takes a world of the {part.age} Age"


def why_no_room(game: Game, ware: Ware, yard: Yard) -> str:
    ship, rules, part = game.ship, game.book.shipyard, ware.part
    if part.drive:
        if not game.chart.hexed:
            return "A jump network has no use for another drive"
        if part.drive in ship.drive_modes:
            return "The ship has this drive"
        return "A level 5 engine can make a transit already" if part.drive == "transit" else ""
    level_five = ship.drive != "transit" or _rank(yard.age, rules) > _rank(rules.core_age, rules)
    most = max(part.most, part.most_at_level_five if level_five else 0)
    if part.role == "turret":
        most = min(most, ship.base_hull // rules.hull_per_turret)
    if sum(game.book.part_of(fitted) is part for fitted in ship.components) >= most:
        return "The ship has one" if most == 1 else f"The ship can have {most}"
    slots = ship.base_hull // rules.hull_per_component
    return f"The hull holds {count(slots, 'component')}" if len(ship.components) >= slots else ""


def _yard_here(game: Game) -> Yard:
    if game.port and (yard := yard_at(game, game.port)):
        return yard
    raise Refusal(
        game.why_closed(game.port) or "There is no shipyard here. Go to a civilised port."
    )


def fit(game: Game, source: Source, name: str) -> None:
    yard, rules, unit = _yard_here(game), game.book.shipyard, game.book.unit
    ware = next((w for w in wares(yard, rules) if w.name == listed_as(name, game.book.wares)), None)
    if ware is None:
        raise Refusal(f"No yard has a “{name}”.{suggestion(name, game.book.wares)}")
    if why := ware.why_not or why_no_room(game, ware, yard):
        raise Refusal(f"{ware.name} cannot be fitted here. {why}.")
    if ware.price > game.company.credits:
        has = unit.figure(game.company.credits)
        raise Refusal(f"{ware.name} costs {unit.text(ware.price)} here, and the crew has {has}.")
    ship = game.ship
    if ware.part.drive and ship.drive == "transit":
        game.change(ship, drive=ware.part.drive, drive_damage=0)
    elif ware.part.drive:
        game.change(ship, drive="both")
    else:
        fitted = Component(name=ware.name, role=ware.part.role)
        game.change(ship, components=(*ship.components, fitted))
    reason = f"{ware.name}, {'imported and fitted' if ware.imported else 'fitted'}"
    ledger.post(game, source, reason, credits=-ware.price)


def resale(game: Game, component: Component) -> int:
    """A yard buys what works and is in its catalogue, except what the ship cannot do without."""
    part = game.book.part_of(component)
    if part is None or not component.working or part.lost or component.role == "engines":
        return 0
    return part.price * game.book.shipyard.resale_percent // 100 * CREDIT


def strip(game: Game, source: Source, index: int) -> None:
    _yard_here(game)
    parts = list(game.ship.components)
    sold = parts.pop(index)
    if not (value := resale(game, sold)):
        raise Refusal(f"The yard will not buy the {sold.name.lower()}.")
    had = cargo.capacity_of(game.ship, game.book)
    room = cargo.capacity_of(game.change(game.ship, components=tuple(parts)), game.book)
    if room < min(had, lots := sum(each.quantity for each in cargo.aboard(game))):
        raise Refusal(
            f"Without the {sold.name.lower()} the hold takes {count(room, 'lot')}, and it has "
            f"{lots}. Unload some first."
        )
    ledger.post(game, source, f"{sold.name}, sold to the yard", credits=value)
