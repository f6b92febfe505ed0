"""The chart in the browser: windows on it, search, pictures and edits."""

from math import isfinite
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, JSONResponse, Response

from farlane.campaign.actions import chart, records
from farlane.campaign.actions.backdrop import set_backdrop
from farlane.campaign.file import Act
from farlane.campaign.players_view import trip_as_seen
from farlane.campaign.record_lookup import by_name
from farlane.draw.chart import draw_legend, draw_window
from farlane.draw.geometry import View, bounds
from farlane.draw.window import Overlay
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.web.endpoints import PageRequest, address_of, page_route
from farlane.web.forms import Form, Handler, spots_text
from farlane.wording import folded
from farlane.world.chart import Faction, Place
from farlane.world.hexes import Spot

_THUMBNAIL_PIXELS = 330
_MOST_PIXELS_A_SIDE = 16_000
_MATCHES = 8


def selected_spot(game: Game, query: Form) -> Spot:
    """The place or empty hex that was picked, or else where the ship is."""
    chart = game.chart
    for spot in query.spots("at")[:1]:
        if game.place_at(spot) or (chart.hexed and chart.box.holds(spot)):
            return spot
    return game.position.spot


def selected_place(game: Game, query: Form) -> Place | None:
    """In a hex of the sea that has several features, the one that was picked."""
    spot = selected_spot(game, query)
    picked = (each for each in game.places_at(spot) if str(each.id) == query.text("feature"))
    return next(picked, game.here if spot == game.position.spot else game.place_at(spot))


def _feature_of(game: Game, place: Place) -> dict[str, str]:
    """What an address needs besides the hex, if the place shares it."""
    return {"feature": str(place.id)} if game.places_at(place.spot)[1:] else {}


def _overlay(game: Game, query: Form, players: bool) -> Overlay:
    """A trip under way is drawn in place of any route that the page is weighing."""
    trip = trip_as_seen(game)
    return Overlay(
        selected=next(iter(query.spots("at")), None),
        path=trip.path if trip else query.spots("path"),
        under_way=trip is not None,
        drive=(trip.drive or "") if trip else query.text("drive"),
        avoid=query.spots("avoid"),
        via=query.spots("via"),
        layers=frozenset(query.text("layers", "factions").split()),
        players=players,
    )


def chart_frame(game: Game, query: Form, players: bool = False) -> dict[str, Any]:
    """What a page needs to show the chart, whose windows it asks for later."""
    overlay = _overlay(game, query, players)
    return {"bounds": bounds(game.chart), "overlay": overlay, "legend": draw_legend(game, overlay)}


def window_of(game: Game, query: Form, base: str, players: bool = False) -> Response:
    """With no ``view``, the whole chart as a thumbnail."""
    view = bounds(game.chart)
    scale = _THUMBNAIL_PIXELS / max(view.width, view.height)
    if "view" in query:
        view, scale = _view(query.text("view"))
    backdrop = game.chart.backdrop and f"{base}picture/{game.chart.backdrop}"
    return HTMLResponse(draw_window(game, view, scale, _overlay(game, query, players), backdrop))


def _view(text: str) -> tuple[View, float]:
    try:
        x, y, width, height, scale = numbers = [float(part) for part in text.split()]
    except ValueError:
        numbers = []
    sound = numbers and all(isfinite(number) and abs(number) < 1e8 for number in numbers)
    if not (sound and min(numbers[2:]) > 1e-4 and max(width, height) * scale < _MOST_PIXELS_A_SIDE):
        raise Refusal("That is not a window on the chart.")
    return View(x, y, width, height), scale


def search_in(game: Game, words: str) -> Response:
    chart = game.chart
    places = game.records.matching(Place, words, _MATCHES)
    spots = []
    spot = chart.hex_at(words)
    if spot and chart.box.holds(spot) and all(place.spot != spot for place in places):
        spots = [spot]
    elif not places:
        spots = [game.find_spot(words)]  # refuses, with the nearest names

    def match(spot: Spot, name: str) -> dict[str, Any]:
        return {"name": name, "hex": chart.label(spot), "at": spots_text([spot])}

    found = [match(each, game.name_at(each)) for each in spots]
    found += [match(place.spot, place.name) | _feature_of(game, place) for place in places]
    return JSONResponse(found)


def picture_response(found: tuple[str, bytes] | None) -> Response:
    if found is None:
        raise HTTPException(404)
    lasting = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(found[1], media_type=found[0], headers=lasting)


def _window(visit: PageRequest) -> Response:
    return window_of(visit.game, visit.query, address_of(visit.request, visit.path))


routes = [
    page_route("window", _window),
    page_route(
        "picture/{key}",
        lambda visit: picture_response(visit.campaign.picture(visit.request.path_params["key"])),
    ),
]


def _add_place(act: Act, form: Form) -> dict[str, str]:
    place = chart.add_place(act, form.spot(), form.typed())
    return {"tab": "place", "at": spots_text([place.spot]), **_feature_of(act.game, place)}


def _move_place(act: Act, form: Form) -> dict[str, str]:
    game = act.game
    if "id" in form:
        place, to = form.one(game, Place), game.find_spot(form.text("to"))
    else:
        start, to = form.pair()
        place = game.find_place(game.address(start))
    chart.move_place(act, place, to)
    return {"at": spots_text([to])}


def _link(act: Act, form: Form) -> None:
    """Two clicks draw a route, or rub out the one that is there."""
    game = act.game
    if "to" in form:
        chart.link(act, form.spot(), game.find_spot(form.text("to")))
    elif route := game.route_between(*form.pair()):
        records.remove(act, route)
    else:
        chart.link(act, *form.pair())


def _paint(act: Act, form: Form) -> None:
    chart.paint(act, _faction_to_paint(act, form), form.spots("spots"))


def _faction_to_paint(act: Act, form: Form) -> Faction | None:
    """Its ``id`` can also be "none", which rubs borders out, or "new"."""
    game, name, which = act.game, form.text("name").strip(), form.text("id")
    if which == "none":
        return None
    if which.isdecimal():
        return form.one(game, Faction)
    if which != "new" or not name:
        raise Refusal("Choose a faction to paint for, or type the name of a new one.")
    # A second stroke can be sent before the page has heard of the first.
    if folded(name) not in (folded(game.in_words(each)) for each in game.records.names(Faction)):
        records.add(act, Faction, {"name": name})
    return by_name(game, Faction, name)


def _backdrop(act: Act, form: Form) -> dict[str, str]:
    set_backdrop(act, form.picture_unless_removed())
    return {"at": "", "via": "", "avoid": ""}  # the points may have moved


ACTIONS: dict[str, Handler] = {
    "add-place": _add_place,
    "move-place": _move_place,
    "link": _link,
    "paint": _paint,
    "backdrop": _backdrop,
    "resize": lambda act, form: chart.resize(act, form.number("columns"), form.number("rows")),
    "column": lambda act, form: chart.show_column(act, form.text("name"), form.flag("shown")),
}
