"""The names of a sector's places."""

from collections import Counter
from zlib import crc32

from farlane.draw.geometry import hex_centre
from farlane.draw.lettering import ASCENT, DESCENT, LEADING, fitted, shortened, width_of
from farlane.draw.scene import View, square
from farlane.draw.shapes import plain
from farlane.draw.space import Space
from farlane.draw.void.detail import Detail, Level
from farlane.draw.window import Window
from farlane.world.chart import Place, Route
from farlane.world.hexes import Spot, neighbours

_TOP = 4.5  # below the hex's centre
_MOST_FAR_NAMES = 160


def _classes(window: Window, place: Place) -> str:
    style = "" if place.kind in ("system", "planet", "starbase") else " minor"
    return "name" + style + (" notable" if place.spot == window.position.spot else "")


def in_hexes(window: Window, detail: Detail, places: list[Place], crowded: set[Spot]) -> None:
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
        lines, size = fitted(plain(place.name), rooms_left, largest, smallest)
        if "…" in "".join(lines):
            name = plain(place.name).removeprefix("The ")
            lines, size = fitted(name, rooms_left, largest, smallest)
        x, y = hex_centre(place.spot)
        for row, words in enumerate(lines):
            baseline = y + _TOP + size * (ASCENT + row * LEADING)
            window.names.write(_classes(window, place), (x, baseline), words, size)
        width = max(width_of(words, size) for words in lines)
        height = size * (ASCENT + DESCENT + LEADING * (len(lines) - 1))
        if close and window.scale >= 0.95 and len(lines) < len(rooms_left) and place.stars:
            width, height = max(width, _spectra(window, place)), 25
        window.caption(place.spot, View(x - width / 2, y + _TOP, width, height))


def _spectra(window: Window, place: Place) -> float:
    """Write the stars' classes under the name, and give their width."""
    x, y = hex_centre(place.spot)
    size = min(8, 11 * window.pixel)
    text = plain(" · ".join(place.stars))
    if width_of(text, size) > 58 and len(place.stars) > 1:
        text = plain(f"{place.stars[0]} +{len(place.stars) - 1}")
    text = shortened(text, size, 58)
    window.names.write("spectrum", (x, y + 28.5), text, size)
    return width_of(text, size)


def notable(window: Window, detail: Detail) -> None:
    """The ship's place and those of the plan, which are named at any zoom."""
    for spot in sorted(window.notable):
        if window.view.holds(hex_centre(spot)) and (place := window.game.place_at(spot)):
            gap = max(58 * (spot == window.overlay.selected), 8 * window.pixel)
            classes = _classes(window, place)
            at, size = detail.anchor(spot), 11 * window.pixel
            if not window.name_beside(at, gap, place.name, size, classes):
                window.name_beside(at, gap + size * 0.7, place.name, size, classes)


def of_the_chief(window: Window, detail: Detail, places: list[Place], routes: list[Route]) -> None:
    """Far out, only places well apart are named: the busiest and most advanced first."""
    links = Counter(end for route in routes for end in (route.a, route.b))
    pixel, named = window.pixel, window.notable

    def standing(place: Place) -> tuple[int, int, int]:
        return -links[place.spot], -(place.tech_level or 0), crc32(b"%d,%d" % place.spot)

    area = window.space.within.shared_with(window.whole)
    apart = 19 * pixel if window.scale < 0.3 else 11 * pixel
    if window.on_screen:
        apart = max(apart, (area.width * area.height / _MOST_FAR_NAMES) ** 0.5 * 0.38)
    elbows = Space(window.view.grown(apart), 2 * apart)
    for place in sorted(places, key=standing):
        at = detail.anchor(place.spot)
        room = square(at, apart)
        if place.spot not in named and elbows.is_free(room):
            gap = max(detail.symbol * 1.4, 4.2 * pixel, 25 * (place.zone != "none"))
            classes = f"{_classes(window, place)} distant"
            if window.name_beside(at, gap, place.name, 9.5 * pixel, classes, most_crossings=0):
                elbows.take(room)
