"""What lies under the stars: the grid, its numbers and the territories."""

from farlane.draw.geometry import ROW, hex_area, hex_centre, hex_under
from farlane.draw.ink import Ink, Pen
from farlane.draw.outlines import inset, loops_round, smoothed
from farlane.draw.realms import Holding, has_room_for_name
from farlane.draw.scene import View
from farlane.draw.shapes import Shape, polygon, rectangle, rough, shape
from farlane.draw.void.detail import Detail, Level
from farlane.draw.window import Window
from farlane.world.chart import Faction
from farlane.world.hexes import Spot

_HALF = f"{ROW / 2:.3f}"


def grid(window: Window, detail: Detail) -> list[Shape]:
    chart = window.chart
    if detail.level is Level.OVERVIEW:
        area = hex_area(chart.box)
        return [rectangle("field", area), rectangle("frame", area, stroke_width=window.pixel)]
    ink = Ink()
    spots = [Spot(x, y) for x in detail.columns for y in detail.rows]
    ink.draw(Pen("field"), *map(polygon, loops_round(spots)))
    return [*ink.shapes(), *lines(window, detail)]


def lines(window: Window, detail: Detail) -> list[Shape]:
    ink = Ink()
    pen = Pen("grid", window.pixel * (0.6 if detail.level is Level.FAR else 1))
    for column in detail.columns if detail.rows else ():
        x, y = hex_centre(Spot(column, detail.rows[0]))
        top, rows = y - ROW / 2, len(detail.rows)
        ink.draw(pen, f"M{x - 25} {top:.1f}" + f"l-25 {_HALF} 25 {_HALF}" * rows)
        ink.draw(pen, f"M{x + 25} {top:.1f}" + f"l25 {_HALF}-25 {_HALF}" * rows)
        ink.draw(pen, *(f"M{x - 25} {top + ROW * row:.1f}h50" for row in range(rows + 1)))
    return ink.shapes()


def numbers(window: Window, detail: Detail, occupied: set[Spot]) -> Shape:
    """Each hex's label, unless a faction's name lies there."""
    texts = []
    for spot in (Spot(x, y) for x in detail.columns for y in detail.rows):
        x, y = hex_centre(spot)
        area = View(x - 11, y - 36, 22, 7)
        if not window.space.is_taken(area):
            state = "crossed" if window.space.crossings(area) else ""
            classes = state if spot in occupied else f"vacant {state}".strip()
            texts.append(
                shape("text", classes, text=window.chart.label(spot) or "", x=x, y=y - 29.5)
            )
    size = min(8.5, 12 * window.pixel)
    return shape("g", "numbers", texts, font_size=size, text_anchor="middle")


def _border(ink: Ink, detail: Detail, spots: list[Spot], colour: int) -> None:
    """A wash, a soft hem and a fine line, all inside, so that neighbours' borders both show."""
    loops, weight = loops_round(spots), min(detail.weight, 6)
    edge = [polygon(inset(loop, weight * 1.3)) for loop in loops]
    ink.draw(Pen(f"wash-{colour}"), *edge)
    if detail.hems:
        hem = (polygon(inset(loop, weight * 3.5)) for loop in loops)
        ink.draw(Pen(f"hem-{colour}", weight * 4.4), *hem)
    ink.draw(Pen(f"border-{colour}", weight * (0.85 if detail.hems else 0.65)), *edge)


def _distant_border(ink: Ink, window: Window, spots: list[Spot], colour: int) -> None:
    """Lines round many small territories would be only noise, so those get just the wash."""
    edge = [rough(smoothed(inset(loop, 12))) for loop in loops_round(spots)]
    ink.draw(Pen(f"wash-{colour} broad"), *edge)
    if has_room_for_name(window, len(spots), ROW):
        ink.draw(Pen(f"border-{colour}", window.pixel * 0.8), *edge)


def territories(window: Window, detail: Detail) -> tuple[list[Shape], list[Holding]]:
    if not window.overlay.shows("factions"):
        return [], []
    # A territory is cut off outside the view, where the false border can't be seen.
    left, top, right, bottom = detail.box.grown(1)
    left, right = max(left, 1), min(right, window.chart.columns)
    top, bottom = max(top, 1), min(bottom, window.chart.rows)
    ink = Ink()
    holdings: list[Holding] = []
    for faction in window.game.records.crossing(Faction, detail.box):
        spots = [at for at in faction.territory if left <= at.x <= right and top <= at.y <= bottom]
        if detail.level is Level.OVERVIEW:
            _distant_border(ink, window, spots, faction.colour)
        else:
            _border(ink, detail, spots, faction.colour)
        if has_room_for_name(window, len(spots), ROW):
            holdings.append(_holding(faction, spots))
    return ink.shapes(), holdings


def _holding(faction: Faction, spots: list[Spot]) -> Holding:
    held = set(spots)
    return Holding(faction, list(map(hex_centre, spots)), lambda point: hex_under(point) in held)
