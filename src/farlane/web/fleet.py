"""The crew's other ships, the ships for sale, and members ashore."""

from functools import partial
from typing import Any

from farlane.campaign.actions import fleet
from farlane.campaign.file import Act
from farlane.publish.sheets import ShipSheet, laid_up_sheets
from farlane.rules.crew.ashore import berth, why_out_of_reach
from farlane.rules.engine.game import Game
from farlane.rules.ship import ship_sales
from farlane.web.forms import Form, Handler
from farlane.world.cargo import Cargo
from farlane.world.crew import Member
from farlane.world.ship import LaidUpShip


def fleet_panel(game: Game) -> dict[str, Any]:
    """For the Ship tab."""
    place = berth(game)
    dealing = ship_sales.deals_in_ships(game, place)
    offers = ship_sales.for_sale(game, place) if place else []
    return {
        "sheet": ShipSheet(game),
        "laid_up": [
            (sheet, not why_out_of_reach(game, "", sheet.laid_up.place))
            for sheet in laid_up_sheets(game)
            if sheet.laid_up
        ],
        "dealing": dealing,
        "for_sale": [(ShipSheet(game, offer.ship), offer.price) for offer in offers],
        "terms": partial(ship_sales.terms_for, game),
        "value_of": partial(ship_sales.value_of, game),
    }


def _transfer(act: Act, form: Form) -> None:
    game = act.game
    to = form.one(game, LaidUpShip, "to") if form.number("to") else game.ship
    fleet.transfer(act, form.one(game, Cargo), form.number("lots"), to)


def _buy(act: Act, form: Form) -> None:
    fleet.buy_ship(act, form.text("name"), trade_in=form.flag("trade_in"), loan=form.flag("loan"))


ACTIONS: dict[str, Handler] = {
    "change-ship": lambda act, form: fleet.change_ship(act, form.one(act.game, LaidUpShip)),
    "transfer": _transfer,
    "buy-ship": _buy,
    "sell-ship": lambda act, form: fleet.sell_ship(act, form.one(act.game, LaidUpShip)),
    "ashore": lambda act, form: fleet.leave_ashore(act, [form.one(act.game, Member)]),
    "fetch": lambda act, form: fleet.fetch(act, [form.one(act.game, Member)]),
}
