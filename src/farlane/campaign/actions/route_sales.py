"""Buy routes from a port, and sell it those that the crew has charted."""

from collections.abc import Sequence

from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rules.trade import routes
from farlane.rules.trade.routes import RouteDeal
from farlane.wording import folded, listing


def _meant(act: Act, deals: Sequence[RouteDeal], which: str, none: str) -> list[RouteDeal]:
    """By a place at one end, or as ``#key``. With no ``which``, all of them."""
    game, which = act.game, folded(which.strip())
    if why := routes.why_no_deals(game):
        raise Refusal(why)
    if not deals:
        raise Refusal(none)

    def words_for(deal: RouteDeal) -> list[str]:
        names = (deal.name, *map(game.name_at, deal.ends), *map(game.address, deal.ends))
        return ["", f"#{deal.key}", *(folded(game.in_words(name)) for name in names)]

    if found := [deal for deal in deals if which in words_for(deal)]:
        return found
    raise Refusal(f"There is no such route. Choose {listing((d.name for d in deals), 'or')}.")


def buy(act: Act, which: str = "") -> None:
    none = "This port has no route or chart that the crew lacks."
    deal, *others = _meant(act, routes.for_sale(act.game), which, none)
    if others:
        names = listing((each.name for each in (deal, *others)), "or")
        raise Refusal(f"Say which route, by the place that it leads to: {names}.")
    act.set_title("Buy a route" if deal.ends else "Buy a chart", "play")
    routes.buy(act.game, act.source, deal)


def sell(act: Act, which: str = "") -> None:
    none = "The crew has charted nothing that a port would pay for."
    for deal in _meant(act, routes.wanted(act.game), which, none):
        routes.sell(act.game, act.source, deal)
    act.set_title("Sell what the crew has charted", "play")
