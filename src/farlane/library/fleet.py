"""The crew's ships, buying and selling them, and members ashore."""

from typing import Annotated

from farlane.campaign.record_lookup import by_name
from farlane.errors import Refusal
from farlane.library import actions
from farlane.library.arguments import checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.library.status import ActionResult
from farlane.publish.sheets import ShipSheet, laid_up_sheets
from farlane.rules.engine.game import Game
from farlane.rules.ship.cargo import aboard, capacity_of
from farlane.wording import folded
from farlane.world.cargo import Cargo
from farlane.world.crew import Member
from farlane.world.ship import LaidUpShip, Ship


class ShipLots(Result, frozen=True):
    good: str
    quantity: int


class OwnShip(Result, frozen=True, kw_only=True):
    name: str
    type: str
    under_way: bool
    place: str
    hull: int
    base_hull: int
    capacity: int
    lots: list[ShipLots]
    value: float  # what a yard would pay


class ShipOnSale(Result, frozen=True, kw_only=True):
    name: str
    type: str
    base_hull: int
    turrets: int
    capacity: int
    traits: tuple[str, ...]
    price: float
    with_trade_in: float  # what the crew would pay down
    with_loan: float
    with_both: float


@checked_methods
class FleetCommands(CampaignBase):
    def ships(self, *, players: bool = False) -> list[OwnShip]:
        """List the crew's ships, with their holds and what a yard would pay."""
        with self._as_seen(players) as game:
            return [_own_ship(game, sheet) for sheet in (ShipSheet(game), *laid_up_sheets(game))]

    def change_ship(self, ship: str) -> ActionResult:
        """Move the crew to a ship that is laid up here."""
        return self._do(lambda act: actions.fleet.change_ship(act, _laid_up(act.game, ship)))

    def transfer(
        self,
        good: str,
        lots: Annotated[int, range(1, 10_000)] | None = None,
        *,
        to: str = "",
        from_: str = "",
    ) -> ActionResult:
        """Move cargo to or from a ship that is laid up here."""
        if not (to or from_):
            raise Refusal("Say which ship it goes to with --to, or comes from with --from.")
        with self._acting() as act:
            game = act.game
            giver, taker = (ship_named(game, name) if name else game.ship for name in (from_, to))
            held = sorted(aboard(game, giver.id), key=lambda cargo: bool(cargo.thread))
            if not held:
                raise Refusal(f"The hold of {giver.name} is empty.")
            cargo = by_name(game, Cargo, good, held)
            actions.fleet.transfer(act, cargo, lots or cargo.quantity, taker)
        return self._result_of(act)

    def for_sale(self, place: str = "") -> list[ShipOnSale]:
        """List the ships that a port's yard has for sale."""
        with self._reading() as game:
            return _on_sale(game, place)

    def buy_ship(self, ship: str, *, trade_in: bool = False, loan: bool = False) -> ActionResult:
        """Buy a ship from the yard here, by its name or its type."""
        return self._do(lambda act: actions.fleet.buy_ship(act, ship, trade_in=trade_in, loan=loan))

    def sell_ship(self, ship: str) -> ActionResult:
        """Sell a ship that is laid up here. The ship's debt is paid first."""
        return self._do(lambda act: actions.fleet.sell_ship(act, _laid_up(act.game, ship)))

    def ashore(self, *members: str) -> ActionResult:
        """Leave members of the crew at the place where the ship is."""
        if not members:
            raise Refusal("Say who goes ashore.")
        return self._do(lambda act: actions.fleet.leave_ashore(act, _members(act.game, members)))

    def fetch(self, *members: str) -> ActionResult:
        """Take members back aboard or, with no names, all who wait here."""
        return self._do(lambda act: actions.fleet.fetch(act, _members(act.game, members)))


def ship_named(game: Game, name: str) -> Ship:
    """The one under way, or a laid-up one. Of two with one name, the laid-up one is meant."""
    laid_up, name = game.records.all(LaidUpShip), name.strip()
    if name.startswith("#") or any(folded(game.in_words(s.name)) == folded(name) for s in laid_up):
        return by_name(game, LaidUpShip, name)
    return by_name(game, Ship, name, [game.ship, *laid_up])


def _laid_up(game: Game, name: str) -> LaidUpShip:
    if isinstance(ship := ship_named(game, name), LaidUpShip):
        return ship
    raise Refusal(f"The crew is aboard {ship.name}. Name one of its laid-up ships.")


def _members(game: Game, names: tuple[str, ...]) -> list[Member]:
    """Each once, however often they are named."""
    named = (by_name(game, Member, name) for name in names)
    return list({member.id: member for member in named}.values())


def _own_ship(game: Game, sheet: ShipSheet) -> OwnShip:
    from farlane.rules.ship.ship_sales import value_of

    ship = sheet.ship
    return OwnShip(
        name=ship.name,
        type=ship.type,
        under_way=sheet.laid_up is None,
        place=sheet.place,
        hull=ship.hull,
        base_hull=ship.base_hull,
        capacity=sheet.capacity,
        lots=[ShipLots(line.cargo.name, line.cargo.quantity) for line in sheet.cargo],
        value=game.book.unit.number(value_of(game, ship)),
    )


def _on_sale(game: Game, name: str) -> list[ShipOnSale]:
    from farlane.rules.ship.ship_sales import deals_in_ships, for_sale, terms_for, yard_here

    place = game.find_place(name) if name else yard_here(game)
    if not deals_in_ships(game, place):
        raise Refusal(
            game.why_closed(place)
            or f"No one deals in ships at {place.name}. It takes a port that can build them."
        )

    def down(price: int, trade_in: bool = False, loan: bool = False) -> float:
        return game.book.unit.number(terms_for(game, price, trade_in=trade_in, loan=loan).cash)

    return [
        ShipOnSale(
            name=ship.name,
            type=ship.type,
            base_hull=ship.base_hull,
            turrets=len(ship.working("turret")),
            capacity=capacity_of(ship, game.book),
            traits=ship.traits,
            price=down(price),
            with_trade_in=down(price, trade_in=True),
            with_loan=down(price, loan=True),
            with_both=down(price, trade_in=True, loan=True),
        )
        for ship, price, _ in for_sale(game, place)
    ]
