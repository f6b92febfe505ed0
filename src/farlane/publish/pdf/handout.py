"""One page for the table: the chart, its legend and a key of places."""

from collections.abc import Iterator
from functools import partial
from math import ceil, dist
from typing import NamedTuple

from farlane.draw.geometry import View, centre
from farlane.formats.export_source import Export, ExportSource
from farlane.publish.files import backdrop_of
from farlane.publish.pdf import place_summaries
from farlane.publish.pdf.drawings import ChartDrawings
from farlane.publish.pdf.place_summaries import PlaceAndSystem
from farlane.publish.pdf.typesetter import Data, Typesetter, copy_and_date
from farlane.rules.engine.game import Game
from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.systems import System

# In points. The template lays the page out by these.
_MARGIN = 34
_HEADING = 46
_FOOT = 12
_KEY_HEADING = 24
_LEGEND_WIDTH = 128
_LEGEND_ROW = 14
_LEGEND_COLUMNS = 4
_LINE = 8.8
_GAP = 2.2
_MOST_LINES = 6
_ALL_NAMES = 0.3  # of the page's height
_CROWDED = 0.55  # of the readable scale: below it, names are left off
# Of the page's height: from the most that the key takes to what it keeps under a crowded chart.
_KEY_PERCENTS = range(42, 19, -1)


class _Layout(NamedTuple):
    scale: float
    height: float  # of the chart and its legend
    beside: bool


def handout(source: ExportSource) -> Export:
    game, typesetter = source.game, Typesetter(source, backdrop_of(source))
    source.progress(0, 2)
    drawings = ChartDrawings(source, typesetter)
    places = place_summaries.places_of(drawings.printed.game)
    legend = drawings.legend()
    width = typesetter.width - 2 * _MARGIN
    height = typesetter.height - 2 * _MARGIN - _HEADING - _FOOT
    view = drawings.whole
    if not source.region and view.scale_to_fit(width, height * 0.7) < drawings.readable * _CROWDED:
        view = _part_with_places(game, places, drawings)
    roomiest = _layout(view, drawings.readable, len(legend), len(places), width, height)
    names = ceil(len(places) / 4) * _LINE + 1
    # A few more lines are worth taking from the chart if they complete the key.
    room = max(height - roomiest.height - _KEY_HEADING, names if names < height * _ALL_NAMES else 0)
    columns, lines, most = _key_shape(len(places), room, game.chart.hexed)
    # The chart takes back what the key does not need.
    key = _KEY_HEADING + ceil(min(most, len(places)) / columns) * _row_height(lines)
    layout = _fitted(view, len(legend), width, height - key)
    ship = centre(game.chart, game.position.spot)
    nearest = sorted(places, key=lambda pair: dist(ship, centre(game.chart, pair[0].spot)))
    listed = sorted(nearest[:most], key=lambda pair: place_summaries.sort_key(pair[0].name))
    data = {
        **copy_and_date(source),
        "subtitle": drawings.subtitle,
        "margin": _MARGIN,
        "heights": {"heading": _HEADING, "chart": layout.height, "key-heading": _KEY_HEADING},
        "chart": drawings.overview(view, layout.scale),
        "legend": legend,
        "legend-width": _LEGEND_WIDTH if layout.beside else None,
        "legend-row": _LEGEND_ROW,
        "legend-columns": _LEGEND_COLUMNS,
        "key": [_key_entry(game, *pair) for pair in listed],
        "key-title": "Places" if most >= len(places) else f"The {most} places nearest the ship",
        "columns": columns,
        "lines": lines,
        "line": _LINE,
        "row": _row_height(lines),
    }
    source.progress(1, 2)
    crowded = layout.scale < drawings.readable * _CROWDED
    left_out = _left_out(len(places), most, crowded, cropped=view != drawings.whole)
    made = typesetter.export("handout", typesetter.typeset("handout", data).pdf, left_out)
    source.progress(2, 2)
    return made


def _part_with_places(game: Game, places: list[PlaceAndSystem], drawings: ChartDrawings) -> View:
    spots = [game.position.spot, *(place.spot for place, _ in places)]
    xs, ys = zip(*map(partial(centre, game.chart), spots), strict=True)
    # Never so small a part that it would be enlarged past the usual scale.
    least, margin = 380 / drawings.readable, 80 / drawings.readable
    width, height = (max(least, max(axis) - min(axis) + margin) for axis in (xs, ys))
    view = View((min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2, width, height)
    part = view.slid_into(drawings.whole).shared_with(drawings.whole)
    worth_it = part.width * part.height < 0.8 * drawings.whole.width * drawings.whole.height
    return part if worth_it else drawings.whole


def _layout(
    view: View, readable: float, keys: int, places: int, width: float, height: float
) -> _Layout:
    wanted = _KEY_HEADING + ceil(places / 3) * _row_height(3)
    key_heights = (min(wanted, height * percent / 100) for percent in _KEY_PERCENTS)
    layouts = [_fitted(view, keys, width, height - key) for key in key_heights]
    # The key gives way to a chart that could not be read otherwise.
    good_enough = min(readable * 0.91, layouts[-1].scale)
    return next(layout for layout in layouts if layout.scale >= good_enough)


def _fitted(whole: View, keys: int, width: float, height: float) -> _Layout:
    """The legend goes beside the chart or under it, whichever leaves the chart larger."""
    legend = ceil(keys / _LEGEND_COLUMNS) * _LEGEND_ROW + 6
    under = whole.scale_to_fit(width, height - legend)
    beside = whole.scale_to_fit(width - _LEGEND_WIDTH, height)
    if beside > under and keys * _LEGEND_ROW * 1.3 < whole.height * beside:
        return _Layout(beside, whole.height * beside, True)
    return _Layout(under, whole.height * under + legend, False)


def _row_height(lines: int) -> float:
    return lines * _LINE + (_GAP if lines > 1 else 0)


def _key_shape(places: int, room: float, hexed: bool) -> tuple[int, int, int]:
    """Columns, lines to an entry, and how many entries that holds."""
    shapes = [(3, lines) for lines in range(_MOST_LINES, 1, -1)]
    # Without a hex to find it by, a bare name would say no more than the chart does.
    if hexed:
        shapes += [(4, 2), (4, 1)]
    held = [(c, n, c * int(room // _row_height(n))) for c, n in shapes]
    return next((shape for shape in held if shape[2] >= places), held[-1])


def _key_entry(game: Game, place: Place, system: System | None) -> Data:
    tech = "" if place.tech_level is None else f"tech {place.tech_level}"
    return {
        "name": place.name,
        "label": game.chart.label(place.spot),
        "tag": "hidden" if place.hidden else place_summaries.concealment(place) or tech,
        "summaries": place_summaries.summaries(place, system),
    }


def _left_out(places: int, most: int, crowded: bool, cropped: bool) -> Iterator[str]:
    if places > most:
        others = count(places - most, "other")
        yield f"The key lists the {most} places nearest the ship, and leaves out {others}."
    if cropped:
        yield "The chart is cut down to the part that has places."
    if crowded:
        yield (
            "The chart is too large for every name to fit on one page. "
            "Print a smaller region, or the map as a PDF, which spreads it over several."
        )
