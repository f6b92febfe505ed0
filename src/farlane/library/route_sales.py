"""Buying and selling routes. Planning one is in ``travel.py``."""

from typing import Literal

from farlane.errors import Refusal
from farlane.library import actions, arguments
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.library.status import ActionResult
from farlane.rules.engine.game import Game
from farlane.rules.trade import routes


class RouteListing(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("key",)
    key: str
    name: str
    price: float
    hexes: int | None  # a route's length, or the waters of a chart


class RouteMarket(Result, frozen=True, kw_only=True):
    for_sale: list[RouteListing]
    wanted: list[RouteListing]
    obstacle: str | None  # why nothing can be bought or sold here


def route_market(game: Game) -> RouteMarket:
    def offers(deals: list[routes.RouteDeal]) -> list[RouteListing]:
        number = game.book.unit.number
        return [
            RouteListing(key=d.key, name=d.name, price=number(d.price), hexes=d.hexes or None)
            for d in deals
        ]

    return RouteMarket(
        for_sale=offers(routes.for_sale(game)),
        wanted=offers(routes.wanted(game)),
        obstacle=routes.why_no_deals(game) or None,
    )


@arguments.checked_methods
class RouteSaleCommands(CampaignBase):
    def routes(
        self, deal: Literal["buy", "sell"] | None = None, place: str = ""
    ) -> RouteMarket | ActionResult:
        """The routes that the port sells and would pay for, or a deal for one to ``place``."""
        if deal:
            action = actions.route_sales.buy if deal == "buy" else actions.route_sales.sell
            return self._do(lambda act: action(act, place))
        if place:
            raise Refusal("Say whether to buy or to sell that route.")
        with self._reading() as game:
            return route_market(game)
