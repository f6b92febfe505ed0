"""Buy and sell routes, in a part of the Trade tab."""

from typing import Any

from farlane.campaign.actions import route_sales
from farlane.library.route_sales import route_market
from farlane.rules.engine.game import Game
from farlane.web.forms import Handler


def routes_part(game: Game) -> dict[str, Any]:
    """What ``trade/routes.html`` needs in the panel."""
    return {"route_market": route_market(game)}


ACTIONS: dict[str, Handler] = {
    "buy-route": lambda act, form: route_sales.buy(act, f"#{form.text('key')}"),
    "sell-route": lambda act, form: route_sales.sell(act, f"#{form.text('key')}"),
}
