"""A port pays once for what the crew has charted, and sells what the crew doesn't know."""

from collections.abc import Iterator
from typing import NamedTuple

from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.rules.engine.game import Game
from farlane.rules.money import ledger
from farlane.wording import count
from farlane.world.chart import Place, Route
from farlane.world.factions import is_closed
from farlane.world.hexes import Spot, around, distance, within
from farlane.world.money import CREDIT, divided_up
from farlane.world.sea import SeaHex
from farlane.worldgen.sea.sea_map import SeaMap


class RouteDeal(NamedTuple):
    key: str  # for a form to send back
    name: str
    price: int
    ends: tuple[Spot, ...] = ()  # of a route. A chart of the sea has none
    hexes: int = 0  # its length, or the waters that it covers


def why_no_deals(game: Game) -> str:
    if game.port is None:
        return "Routes are bought and sold in a port, and the ship is not in one."
    closed = is_closed(game.records, game.port)
    return f"The port of {game.name_of(game.port)} is closed." if closed else ""


def for_sale(game: Game) -> list[RouteDeal]:
    """The port has the same few whenever one looks, less those that the crew has by now."""
    if why_no_deals(game) or not (port := game.port):
        return []
    if game.chart.kind == "aether":
        return _chart_for_sale(game, port)
    rules, seed = game.book.routes, game.records.seed()
    ends = sorted(
        _unlinked(game, port), key=lambda p: SeededSource(seed, port.id, p.id).face(10**6)
    )
    deals = []
    for end in ends[: rules.offers]:
        if not (end.hidden or game.route_between(port.spot, end.spot)):
            hexes = distance(port.spot, end.spot) if game.chart.hexed else 0
            price = (rules.price_per_hex * hexes or rules.jump_price) * CREDIT
            deals.append(_route_deal(game, port.spot, end.spot, str(end.id), price))
    return deals


def _route_deal(game: Game, a: Spot, b: Spot, key: str, price: int) -> RouteDeal:
    name = f"{game.name_at(a)} to {game.name_at(b)}"
    return RouteDeal(key, name, price, (a, b), distance(a, b) if game.chart.hexed else 0)


def _linked(game: Game, spot: Spot) -> set[Spot]:
    """By the routes that the chart had before the crew added to it."""
    routes = game.routes_at(spot)
    return {route.other_end(spot) for route in routes if not (route.recorded or route.traded)}


def _unlinked(game: Game, port: Place) -> Iterator[Place]:
    """Places a blind leg away or, on a network, two jumps away."""
    here, linked = port.spot, _linked(game, port.spot)
    if game.chart.hexed:
        reach = game.book.transit.reach
        near = (place.spot for place in game.records.inside(Place, around(here).grown(reach)))
        spots = {spot for spot in near if 1 < distance(here, spot) <= reach}
    else:
        spots = {
            far for spot in linked if _is_open(game, here, spot) for far in _linked(game, spot)
        }
    return filter(None, map(game.place_at, sorted(spots - linked - {here})))


def _is_open(game: Game, a: Spot, b: Spot) -> bool:
    """Nothing of the route between them is kept from the players."""
    things = game.route_between(a, b), game.place_at(a), game.place_at(b)
    return not any(thing and thing.hidden for thing in things)


def _chart_for_sale(game: Game, port: Place) -> list[RouteDeal]:
    rules, sea_map = game.book.routes, SeaMap(game)
    near = filter(sea_map.box.holds, within(port.spot, rules.sea_chart_reach))
    unknown = sum(not sea_map.is_known(spot) for spot in near)
    price = divided_up(unknown, rules.sea_hexes_bought) * CREDIT
    name = f"The waters round {game.name_of(port)}"
    return [RouteDeal("waters", name, price, hexes=unknown)] if unknown else []


def wanted(game: Game) -> list[RouteDeal]:
    """What the crew has charted itself, and no port has paid for yet."""
    rules = game.book.routes
    if game.chart.kind == "aether":
        credits = len(game.records.flagged(SeaHex, "unsold")) // rules.sea_hexes_sold
        hexes = credits * rules.sea_hexes_sold
        name = "The crew’s own soundings"
        return [RouteDeal("soundings", name, credits * CREDIT, hexes=hexes)] if credits else []
    deals = []
    for route in game.records.flagged(Route, "recorded") if game.chart.hexed else ():
        if not route.traded and _is_open(game, route.a, route.b):
            price = rules.pay_per_hex * distance(route.a, route.b) * CREDIT
            if not (game.place_at(route.a) and game.place_at(route.b)):
                price //= 2
            deals.append(_route_deal(game, route.a, route.b, str(route.id), price))
    return deals


def buy(game: Game, source: Source, deal: RouteDeal) -> None:
    if not deal.ends:
        ledger.spend(
            game,
            source,
            f"A chart of the waters round {game.name_at(game.position.spot)}",
            deal.price,
        )
        game.chart_rules.learn_route(game, source)
        return
    ledger.spend(game, source, f"The route from {deal.name}", deal.price)
    a, b = deal.ends
    game.records.add(Route(a=a, b=b, traded=True))
    if (end := game.place_at(b)) and end.unexplored:
        game.change(end, unexplored=False)
    source.tell(f"A route from {deal.name} goes on the chart.", kind="gain")


def sell(game: Game, source: Source, deal: RouteDeal) -> None:
    if deal.ends and (route := game.records.get(Route, int(deal.key))):
        game.change(route, traded=True)
        reason = f"Sold the route from {deal.name}"
    else:
        for each in game.records.flagged(SeaHex, "unsold")[: deal.hexes]:
            game.change(each, unsold=False)
        reason = f"Sold soundings of {count(deal.hexes, 'hex', 'hexes')}"
    ledger.post(game, source, reason, credits=deal.price)
