"""Change, buy and sell ships, move cargo between them, and leave or fetch members."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from farlane.campaign.actions.questions import refuse_if_waiting, under_way
from farlane.campaign.actions.ship import checked_ship
from farlane.campaign.fields import edited
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rules.crew import ashore, recruiting
from farlane.rules.engine.game import Game
from farlane.rules.ship import cargo as hold
from farlane.rules.ship import fleet, ship_sales
from farlane.wording import folded, listed_as, listing, suggestion
from farlane.world.cargo import Cargo
from farlane.world.crew import Member
from farlane.world.ship import LaidUpShip, Ship


def _begin(act: Act, title: str) -> None:
    """A turn's own questions can wait, but a trip, a fight or a scene cannot."""
    if under_way(act) - {"turn"}:
        refuse_if_waiting(act)
    act.set_title(title, "play")


def change_ship(act: Act, ship: LaidUpShip) -> None:
    _begin(act, f"Change to {ship.ref}")
    left = fleet.change_to(act.game, act.source, ship)
    held = listing(hold.lots_of(c) for c in hold.aboard(act.game, left.id) if not c.hidden)
    act.source.tell(f"{left.ref} is laid up{f', with {held}' if held else ''}.")


def transfer(act: Act, cargo: Cargo, lots: int, to: Ship) -> None:
    _begin(act, "Move cargo")
    fleet.transfer(act.game, act.source, cargo, lots, to)


def buy_ship(act: Act, name: str, *, trade_in: bool = False, loan: bool = False) -> None:
    """By its name, or by its type."""
    _begin(act, "At the shipyard")
    offers = ship_sales.for_sale(act.game, ship_sales.yard_here(act.game))
    named = {o.ship.type: o for o in offers} | {o.ship.name: o for o in offers}
    if not (known := listed_as(name, named)):
        stock = listing(offer.ship.name for offer in offers) or "none left"
        hint = suggestion(name, named) or f" The yard has {stock}."
        raise Refusal(f"No ship called “{name}” is for sale here.{hint}")
    ship_sales.buy(act.game, act.source, named[known], trade_in=trade_in, loan=loan)


def sell_ship(act: Act, ship: LaidUpShip) -> None:
    _begin(act, "At the shipyard")
    ship_sales.sell(act.game, act.source, ship)


def leave_ashore(act: Act, members: Sequence[Member]) -> None:
    _begin(act, "Going ashore")
    ashore.leave(act.game, act.source, members)


def fetch(act: Act, members: Sequence[Member] = ()) -> None:
    """With none named, everyone who waits here."""
    _begin(act, "Back aboard")
    place = ashore.berth(act.game)
    if not (members := members or (ashore.ashore_at(act.game, place) if place else [])):
        raise Refusal("None of the crew is waiting here.")
    ashore.fetch(act.game, act.source, members)


def blank_ship(game: Game, typed: Mapping[str, str]) -> LaidUpShip:
    """What a typed ship starts from: a plain one of its type, laid up where the crew is."""
    kind = {key: text for key, text in typed.items() if folded(key) == "type"}
    ship = edited(fleet.as_laid_up(recruiting.plain_ship("", game.book)), {"type": "", **kind})
    ship = game.chart_rules.plain_of_type(game, ship)
    return structs.replace(ship, place=game.here.id if game.here else 0)


def save_laid_up(act: Act, before: LaidUpShip, after: LaidUpShip) -> None:
    game, after = act.game, checked_ship(before, after)
    game.records.put(game.chart_rules.fitted_out(game, after))


def remove_laid_up(act: Act, ship: LaidUpShip) -> None:
    if held := hold.aboard(act.game, ship.id):
        act.source.tell(f"Deleted with it: {listing(map(hold.lots_of, held))}.", kind="edit")
    fleet.give_up(act.game, ship)
