"""The Trade tab: the market, the hold, the best runs and the quay."""

from typing import Any

from farlane.campaign.actions import trade
from farlane.campaign.fields import read_number
from farlane.campaign.file import Act
from farlane.campaign.players_view import players_game
from farlane.planner.runs import Run, best_runs, run_to
from farlane.publish.market_sheets import advice_of, hold_lines, known_for, market_lines
from farlane.rules.engine.game import Game
from farlane.rules.ship import cargo as hold
from farlane.rules.trade import deals
from farlane.rules.trade.markets import market_of, prices_at, prices_here
from farlane.web.chart import selected_place
from farlane.web.endpoints import PageRequest
from farlane.web.forms import Form, Handler
from farlane.web.freight import freight_context
from farlane.web.route_sales import routes_part
from farlane.world.chart import Place
from farlane.world.crew import Member

_DESTINATIONS_WEIGHED = 3


def trade_tab(visit: PageRequest) -> dict[str, Any]:
    game, port = visit.game, visit.game.port
    return {
        # Someone playing alone may choose to know no more than the crew does.
        **trade_context(players_game(game) if visit.query.flag("seen") else game, visit.query),
        "why_no_haggling": deals.why_no_haggling(game),
        "selected": selected_place(game, visit.query),  # with its secrets, for editing
        "haggle": market_of(game, port).haggle if port else "",
        "held": hold_lines(game, prices_here(game)),  # hidden cargo too
    }


def freight_tab(visit: PageRequest) -> dict[str, Any]:
    game = visit.game
    the_hold = _hold_context(game)
    return {
        **the_hold,
        "carrying": any(line.cargo.thread for line in the_hold["held"]),
        "freight": freight_context(game),
        **routes_part(game),
    }


def _hold_context(game: Game) -> dict[str, Any]:
    return {
        "capacity": hold.capacity_of(game.ship, game.book),
        "room": hold.room(game),
        "holed": hold.is_holed(game),
        "held": hold_lines(game, prices_here(game)),
    }


def trade_context(game: Game, query: Form) -> dict[str, Any]:
    """What the players' page shows too."""
    place = selected_place(game, query)
    here, prices = prices_here(game), place and prices_at(game, place)
    elsewhere = place if prices and place != game.port else None
    on_the_way = _runs_on_the_way(game, elsewhere)
    listed = {run.place.id for run in on_the_way}
    return {
        **_hold_context(game),
        "here": here,
        "elsewhere": elsewhere,
        "there": prices if elsewhere else None,
        "lines_of": lambda prices: market_lines(game, prices),
        "known_for": known_for,
        "advice_of": advice_of,
        "on_the_way": on_the_way,
        "runs": [run for run in best_runs(game) if run.place.id not in listed],
    }


def _runs_on_the_way(game: Game, selected: Place | None) -> list[Run]:
    """To the selected port, and to where the most pressing threads lead."""
    ids = [selected.id] if selected else []
    ids += [thread.destination for thread in game.open_threads if thread.deadline]
    places = filter(None, (game.records.get(Place, id) for id in dict.fromkeys(ids)))
    runs = (run_to(game, place) for place in list(places)[:_DESTINATIONS_WEIGHED])
    return [run for run in runs if run]


def _lots(text: str) -> int:
    return read_number(text, "The number of lots", 1, 9999)


def _buy(act: Act, form: Form) -> None:
    for good, lots in zip(form.texts("good"), form.texts("lots"), strict=False):
        trade.buy(act, good, _lots(lots), form.text("price"))


def _haggle(act: Act, form: Form) -> None:
    chosen = form.one(act.game, Member, "member") if form.text("member") else None
    trade.haggle(act, chosen)


def _upset(act: Act, form: Form) -> None:
    kind: trade.Upset = "glut" if form.text("upset") == "glut" else "shortage"
    trade.upset_market(act, form.one(act.game, Place), kind, form.text("good"), form.number("days"))


ACTIONS: dict[str, Handler] = {
    "buy-cargo": _buy,
    "sell-cargo": lambda act, form: trade.sell(
        act, f"#{form.number('id')}", _lots(form.text("lots")), form.text("price")
    ),
    "dump-cargo": lambda act, form: trade.dump(
        act, f"#{form.number('id')}", _lots(form.text("lots"))
    ),
    "haggle": _haggle,
    "upset-market": _upset,
}
