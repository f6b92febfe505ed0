"""What a ship is worth, the ships that a yard has for sale, and buying and selling them."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from msgspec import structs

from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rules.crew.ashore import berth
from farlane.rules.engine.game import Game
from farlane.rules.money import ledger
from farlane.rules.ship import cargo as hold
from farlane.rules.ship import fleet, shipyard
from farlane.world.chart import Place
from farlane.world.money import CREDIT
from farlane.world.sea import Sailing
from farlane.world.ship import Component, LaidUpShip, Ship, ShipSold

_TRIES = 8


class ShipForSale(NamedTuple):
    ship: LaidUpShip  # not saved
    price: int  # in the small unit, as all sums here are
    key: str  # its place, season and number in the yard's stock


class Terms(NamedTuple):
    """How a purchase would be paid for."""

    traded: int  # what the yard allows for the old ship
    paid_off: int  # of the ship's debt, out of that
    loan: int
    cash: int  # below 0, the yard pays the crew


def _bare_hull(base_hull: int, book: Rulebook) -> int:
    """In proportion between the prices of the hull classes, and beyond them."""
    classes = sorted(
        dict(zip(book.pirates.base_hulls, book.shipyard.hull_prices, strict=False)).items()
    )
    points = [(0, 0), *((hull, price) for hull, price in classes if hull > 0)]
    for (low, cheap), (high, dear) in pairwise(points):
        if base_hull <= high:
            return cheap + (dear - cheap) * (base_hull - low) // (high - low)
    hull, price = points[-1]
    return price * base_hull // hull if hull else 0


def _listed_price(part: Component, book: Rulebook) -> int:
    listed = book.part_of(part)
    return listed.price if listed else 0


def _price_unfitted(game: Game, ship: Ship) -> int:
    """In whole credits: the hull, with a better drive than the usual or, at sea, with its rig."""
    book = game.book
    price = _bare_hull(ship.base_hull, book) * book.fleet.hull_percent // 100
    if sailing := game.records.get(Sailing):
        rates = book.sea.vessels.get(
            ship.vessel if isinstance(ship, LaidUpShip) else sailing.vessel
        )
        # In the hexes that rates are listed for, so that a chart's scale changes no price.
        scale = Fraction(book.sea.star_miles, book.sea.listed_star_miles)
        hexes = book.sea.full_rate(rates, planetary=False) * scale if rates else 0
        return price + int(hexes * book.fleet.rate_price)
    drives = {part.drive: part.price for part in book.wares.values() if part.drive}
    fitted = sum(drives.get(mode, 0) for mode in ship.drive_modes)
    return price + max(0, fitted - drives.get("transit", 0))


def price_of(game: Game, ship: Ship) -> int:
    parts = sum(_listed_price(part, game.book) for part in ship.components)
    return (_price_unfitted(game, ship) + parts) * CREDIT


def value_of(game: Game, ship: Ship) -> int:
    """What a yard pays. Stripping the ship first, or repairing it, gains nothing."""
    book, repairs = game.book, game.book.repairs
    spares, fixed = 0, _price_unfitted(game, ship)
    damage = -(-(ship.base_hull - ship.hull) // repairs.hull_per_credit)
    damage += ship.drive_damage * repairs.drive
    for part in ship.components:
        repair = repairs.engines if part.role == "engines" else repairs.component
        repair = 0 if part.working else repair
        if resale := shipyard.resale(game, structs.replace(part, working=True)):
            spares += max(0, resale - repair * CREDIT)
        else:
            fixed, damage = fixed + _listed_price(part, book), damage + repair
    percent = book.fleet.prize_resale_percent if ship.prize else book.fleet.resale_percent
    return spares + max(0, fixed * percent // 100 - damage) * CREDIT


def deals_in_ships(game: Game, place: Place | None) -> bool:
    """A yard does if it can build engines."""
    if place is None or (yard := shipyard.yard_at(game, place)) is None:
        return False
    wares = shipyard.wares(yard, game.book.shipyard)
    return not any(ware.why_not for ware in wares if ware.part.role == "engines")


def for_sale(game: Game, place: Place) -> list[ShipForSale]:
    """The cheapest first. They are rolled from the campaign's seed, so looking changes nothing."""
    if not deals_in_ships(game, place):
        return []
    rules = game.book.fleet
    stock = f"{place.id} {game.clock.day // rules.restock_days}"
    source = SeededSource(game.records.seed(), "ships for sale", stock)
    ships: list[LaidUpShip] = []
    for _ in range(rules.for_sale * _TRIES):
        if len(ships) < rules.for_sale:
            ship = game.chart_rules.ship_for_sale(game, source)
            if all(ship.type != other.type and ship.name != other.name for other in ships):
                ships.append(ship)
    offers = (ShipForSale(s, price_of(game, s), f"{stock} {n}") for n, s in enumerate(ships))
    unsold = (offer for offer in offers if not game.records.named(ShipSold, offer.key))
    return sorted(unsold, key=lambda offer: offer.price)


def yard_here(game: Game) -> Place:
    if (place := berth(game)) and deals_in_ships(game, place):
        return place
    raise Refusal(
        game.why_closed(place)
        or "No one deals in ships here. Go to a civilised port that can build them."
    )


def terms_for(game: Game, price: int, *, trade_in: bool, loan: bool) -> Terms:
    """A yard lends a share of the price, less whatever the crew still owes on ships."""
    traded, owed = value_of(game, game.ship) if trade_in else 0, game.company.ship_debt
    paid_off = min(traded, owed)
    due = price - (traded - paid_off)
    most = price // CREDIT * game.book.fleet.loan_percent // 100 * CREDIT - (owed - paid_off)
    lent = max(0, min(due, most)) if loan else 0
    return Terms(traded, paid_off, lent, due - lent)


def buy(game: Game, source: Source, offer: ShipForSale, *, trade_in: bool, loan: bool) -> None:
    """It is laid up here, unless the ship under way is traded in for it."""
    place, terms = yard_here(game), terms_for(game, offer.price, trade_in=trade_in, loan=loan)
    _check_can_pay(game, offer, terms, loan)
    game.records.add(ShipSold(name=offer.key))
    ship = fleet.acquire(game, offer.ship, place)
    source.tell(f"The crew buys {ship.ref} ({ship.type}) at {place.ref}.")
    if trade_in:
        lots = sum(cargo.quantity for cargo in hold.aboard(game))
        fleet.check_room(game, ship, lots, "the cargo")
        sell(game, source, fleet.change_to(game, source, ship))
    else:
        source.tell(f"{ship.ref} is laid up there until the crew changes ship.", kind="books")
    cost = offer.price - terms.loan
    ledger.post(game, source, f"Bought {ship.ref}", credits=-cost, ship_debt=terms.loan)


def _check_can_pay(game: Game, offer: ShipForSale, terms: Terms, loan: bool) -> None:
    unit, company = game.book.unit, game.company
    if terms.cash <= company.credits:
        return
    if loan and not terms.loan and company.ship_debt:
        why = " The yard lends nothing while so much is owed on ships."
    else:
        why = "" if loan and terms.traded else " A trade-in or a loan would make it less."
    raise Refusal(
        f"{offer.ship.name} takes {unit.text(terms.cash)} down, and the crew has "
        f"{unit.figure(company.credits)}.{why}"
    )


def sell(game: Game, source: Source, ship: LaidUpShip) -> None:
    """Its cargo comes aboard, and the ship's debt is paid before the crew is."""
    yard_here(game)
    fleet.check_in_reach(game, ship)
    held = hold.aboard(game, ship.id)
    fleet.check_room(game, game.ship, sum(c.quantity for c in held), f"the cargo of {ship.name}")
    for cargo in held:
        fleet.move_cargo(game, cargo, cargo.quantity, game.ship)
    value = value_of(game, ship)
    paid_off = min(value, game.company.ship_debt)
    game.records.delete(ship)
    source.tell(f"The yard takes {ship.ref} for {game.book.unit.text(value)}.")
    ledger.post(game, source, f"Sold {ship.ref}", credits=value - paid_off, ship_debt=-paid_off)
