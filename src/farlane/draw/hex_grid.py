"""What a void sector and the sea share: levels of detail, the grid, territories and names."""

from collections import Counter
from enum import IntEnum
from zlib import crc32

from farlane.draw import geometry, svg
from farlane.draw.faction_names import Territory, has_room_for_name
from farlane.draw.geometry import Point, View
from farlane.draw.labels import ASCENT, DESCENT, LEADING, LabelSpace, fitted, shortened, width_of
from farlane.draw.svg import Ink, Pen, Shape
from farlane.draw.window import Window
from farlane.rules.engine.game import Game
from farlane.world.chart import Faction, Place, Route
from farlane.world.hexes import Spot, neighbours

# Glows are an element each, so a screen of more hexes than this goes without.
_MOST_GLOWING = 420
# A symbol stands this far above its hex's centre, which leaves the widest part to the name.
LIFT = 9

_HALF_ROW = f"{geometry.ROW / 2:.3f}"

_NAME_TOP = 4.5  # below the hex's centre
_MOST_FAR_NAMES = 160


class Level(IntEnum):
    OVERVIEW = 0  # dots and territories
    FAR = 1  # symbols, routes and as many names as there is room for
    MIDDLE = 2  # every name, at its own hex
    CLOSE = 3  # everything


# The least pixels to a unit, and the most hexes that are sent to a screen.
_LEVEL_LIMITS = (
    (Level.CLOSE, 0.72, 1500),
    (Level.MIDDLE, 0.42, 3000),
    (Level.FAR, 0.21, 7000),
    (Level.FAR, 0.13, 2000),
)


class Detail:
    """Which hexes a window shows, and how much of them is drawn at its zoom."""

    def __init__(self, window: Window) -> None:
        self.box = box = geometry.hexes_under(window.chart, window.view)
        self.columns = range(box.left, box.right + 1)
        self.rows = range(box.top, box.bottom + 1)
        hexes = len(self.columns) * len(self.rows)
        on_screen = hexes if window.on_screen else 0
        met = (
            level
            for level, scale, most in _LEVEL_LIMITS
            if window.scale >= scale and on_screen <= most
        )
        self.level = next(met, Level.OVERVIEW)
        self.glows = self.level >= Level.MIDDLE and on_screen <= _MOST_GLOWING
        self.textures = self.level >= Level.MIDDLE or (self.level is Level.FAR and hexes <= 2000)
        self.symbol_size = max(8, min(13, 2.9 * window.pixel))
        self.weight = max(min(1.7, 2.6 * window.pixel), 0.95 * window.pixel)

    def spots(self) -> list[Spot]:
        return [Spot(x, y) for x in self.columns for y in self.rows]

    def anchor(self, spot: Spot) -> Point:
        """Where a hex's symbol stands, and its routes meet."""
        x, y = geometry.hex_centre(spot)
        return x, y - (LIFT if self.level >= Level.MIDDLE else 0)


def grid(window: Window, detail: Detail) -> list[Shape]:
    chart = window.chart
    if detail.level is Level.OVERVIEW:
        area = geometry.hex_area(chart.box)
        frame = svg.rectangle("frame", area, stroke_width=window.pixel)
        return [svg.rectangle("field", area), frame]
    field = Pen("field").draw(map(svg.polygon, geometry.loops_round(detail.spots())))
    return field + grid_lines(window, detail)


def grid_lines(window: Window, detail: Detail) -> list[Shape]:
    ink = Ink()
    pen = Pen("grid", window.pixel * (0.6 if detail.level is Level.FAR else 1))
    for column in detail.columns if detail.rows else ():
        x, y = geometry.hex_centre(Spot(column, detail.rows[0]))
        top, rows = y - geometry.ROW / 2, len(detail.rows)
        ink.draw(pen, f"M{x - 25} {top:.1f}" + f"l-25 {_HALF_ROW} 25 {_HALF_ROW}" * rows)
        ink.draw(pen, f"M{x + 25} {top:.1f}" + f"l25 {_HALF_ROW}-25 {_HALF_ROW}" * rows)
        ink.draw(pen, *(f"M{x - 25} {top + geometry.ROW * row:.1f}h50" for row in range(rows + 1)))
    return ink.shapes()


def hex_numbers(window: Window, detail: Detail, occupied: set[Spot]) -> Shape:
    """Each hex's label, unless a faction's name lies there."""
    texts = []
    for spot in detail.spots():
        x, y = geometry.hex_centre(spot)
        area = View(x - 11, y - 36, 22, 7)
        if not window.space.is_taken(area):
            state = "crossed" if window.space.crossings(area) else ""
            classes = state if spot in occupied else f"vacant {state}".strip()
            label = window.chart.label(spot) or ""
            texts.append(svg.shape("text", classes, text=label, x=x, y=y - 29.5))
    size = min(8.5, 12 * window.pixel)
    return svg.shape("g", "numbers", texts, font_size=size, text_anchor="middle")


def _border(ink: Ink, detail: Detail, spots: list[Spot], colour: int) -> None:
    """A tint, a soft band and a fine line, all inside, so that neighbours' borders both show."""
    loops, weight = geometry.loops_round(spots), min(detail.weight, 6)
    edge = [svg.polygon(geometry.inset(loop, weight * 1.3)) for loop in loops]
    ink.draw(Pen(f"wash-{colour}"), *edge)
    if detail.textures:
        hem = (svg.polygon(geometry.inset(loop, weight * 3.5)) for loop in loops)
        ink.draw(Pen(f"hem-{colour}", weight * 4.4), *hem)
    ink.draw(Pen(f"border-{colour}", weight * (0.85 if detail.textures else 0.65)), *edge)


def _distant_border(ink: Ink, window: Window, spots: list[Spot], colour: int) -> None:
    """Lines round many small territories would be only noise, so those get just the tint."""
    loops = (geometry.inset(loop, 12) for loop in geometry.loops_round(spots))
    edge = [svg.rough_polygon(geometry.smoothed(loop)) for loop in loops]
    ink.draw(Pen(f"wash-{colour} broad"), *edge)
    if has_room_for_name(window, len(spots), geometry.ROW):
        ink.draw(Pen(f"border-{colour}", window.pixel * 0.8), *edge)


def territories(window: Window, detail: Detail) -> tuple[list[Shape], list[Territory]]:
    if not window.overlay.shows("factions"):
        return [], []
    # A territory is cut off outside the view, where the false border can't be seen.
    left, top, right, bottom = detail.box.grown(1)
    left, right = max(left, 1), min(right, window.chart.columns)
    top, bottom = max(top, 1), min(bottom, window.chart.rows)
    ink = Ink()
    held_areas: list[Territory] = []
    for faction in window.game.records.crossing(Faction, detail.box):
        spots = [at for at in faction.territory if left <= at.x <= right and top <= at.y <= bottom]
        if detail.level is Level.OVERVIEW:
            _distant_border(ink, window, spots, faction.colour)
        else:
            _border(ink, detail, spots, faction.colour)
        if has_room_for_name(window, len(spots), geometry.ROW):
            held_areas.append(_territory(faction, spots))
    return ink.shapes(), held_areas


def _territory(faction: Faction, spots: list[Spot]) -> Territory:
    held = set(spots)
    points = list(map(geometry.hex_centre, spots))
    return Territory(faction, points, lambda point: geometry.hex_under(point) in held)


def _name_classes(window: Window, place: Place) -> str:
    style = "" if place.kind in ("system", "planet", "starbase") else " minor"
    return "name" + style + (" notable" if place.spot == window.position.spot else "")


def name_all(window: Window, detail: Detail, places: list[Place], crowded: set[Spot]) -> None:
    """Every name, under its symbol. In ``crowded`` hexes, marks take the second line."""
    occupied = {window.position.spot, *(place.spot for place in places)}
    close, pixel = detail.level is Level.CLOSE, window.pixel
    largest = min(14, 19 * pixel) if close else max(14, min(20, 10 * pixel))
    smallest = min(9.5, 11 * pixel) if close else 7.4 * pixel
    for place in places:
        # Zoomed out, a name may lean into empty hexes on both sides rather than be cut short.
        roomy = not close and occupied.isdisjoint(neighbours(place.spot)[2:5:2])
        rooms = (76, 58) if close else (124, 70) if roomy else (86, 62)
        rooms_left = rooms[:1] if place.spot in crowded else rooms
        lines, size = fitted(svg.one_line(place.name), rooms_left, largest, smallest)
        if "…" in "".join(lines):
            name = svg.one_line(place.name).removeprefix("The ")
            lines, size = fitted(name, rooms_left, largest, smallest)
        x, y = geometry.hex_centre(place.spot)
        for row, words in enumerate(lines):
            baseline = y + _NAME_TOP + size * (ASCENT + row * LEADING)
            window.names.write(_name_classes(window, place), (x, baseline), words, size)
        width = max(width_of(words, size) for words in lines)
        height = size * (ASCENT + DESCENT + LEADING * (len(lines) - 1))
        if close and window.scale >= 0.95 and len(lines) < len(rooms_left) and place.stars:
            width, height = max(width, _spectra(window, place)), 25
        window.caption(place.spot, View(x - width / 2, y + _NAME_TOP, width, height))


def _spectra(window: Window, place: Place) -> float:
    """Write the stars' classes under the name, and give their width."""
    x, y = geometry.hex_centre(place.spot)
    size = min(8, 11 * window.pixel)
    text = svg.one_line(" · ".join(place.stars))
    if width_of(text, size) > 58 and len(place.stars) > 1:
        text = svg.one_line(f"{place.stars[0]} +{len(place.stars) - 1}")
    text = shortened(text, size, 58)
    window.names.write("spectrum", (x, y + 28.5), text, size)
    return width_of(text, size)


def name_notable(window: Window, detail: Detail) -> None:
    """The ship's place and those of the plan, which are named at any zoom."""
    for spot in sorted(window.notable):
        if window.view.holds(geometry.hex_centre(spot)) and (place := window.game.place_at(spot)):
            gap = max(58 if spot == window.overlay.selected else 0, 8 * window.pixel)
            classes = _name_classes(window, place)
            at, size = detail.anchor(spot), 11 * window.pixel
            if not window.name_beside(at, gap, place.name, size, classes):
                window.name_beside(at, gap + size * 0.7, place.name, size, classes)


def name_busiest(window: Window, detail: Detail, places: list[Place], routes: list[Route]) -> None:
    """Far out, only places well apart are named: the busiest and most advanced first."""
    links = Counter(end for route in routes for end in (route.a, route.b))
    pixel, named = window.pixel, window.notable

    def rank(place: Place) -> tuple[int, int, int]:
        return -links[place.spot], -(place.tech_level or 0), crc32(b"%d,%d" % place.spot)

    area = window.space.within.shared_with(window.whole)
    apart = 19 * pixel if window.scale < 0.3 else 11 * pixel
    if window.on_screen:
        apart = max(apart, (area.width * area.height / _MOST_FAR_NAMES) ** 0.5 * 0.38)
    kept_apart = LabelSpace(window.view.grown(apart), 2 * apart)
    for place in sorted(places, key=rank):
        at = detail.anchor(place.spot)
        room = geometry.square(at, apart)
        if place.spot not in named and kept_apart.is_free(room):
            gap = max(detail.symbol_size * 1.4, 4.2 * pixel, 0 if place.zone == "none" else 25)
            classes = f"{_name_classes(window, place)} distant"
            if window.name_beside(at, gap, place.name, 9.5 * pixel, classes, most_crossings=0):
                kept_apart.take(room)


def readable_scale(game: Game) -> float:
    return 0.8


def selection(window: Window) -> list[Shape]:
    spot = window.overlay.selected
    if spot is None:
        return []
    pen = Pen("selected", 1.6 * window.pixel)
    if window.scale < 0.15:
        return [pen.path(svg.circle(geometry.hex_centre(spot), 7 * window.pixel))]
    return [pen.path(svg.polygon(geometry.inset(geometry.loops_round([spot])[0], window.pixel)))]
