"""The cover's picture: the chart as a constellation, inside a graduated ring."""

from math import cos, dist, sin, tau

from farlane.draw.geometry import centre, trimmed
from farlane.draw.ink import Ink, Pen
from farlane.draw.scene import Point, View, square
from farlane.draw.shapes import Shape, circle, line
from farlane.formats.printing.ways import ways_of
from farlane.rules.game import Game
from farlane.world.chart import Place

_RADIUS = 200


def cover(game: Game) -> tuple[View, list[Shape]]:
    ink, chart, places = _ring(), game.chart, game.records.all(Place)
    points = _fitted([centre(chart, place.spot) for place in places])
    at = {place.spot: point for place, point in zip(places, points, strict=True)}
    size = min(3.6, 26 / max(len(places), 1) ** 0.5)
    for route in ways_of(game, at):
        if route.a in at and route.b in at:
            ink.draw(Pen("berth", size / 5), line(*trimmed(at[route.a], at[route.b], size * 1.7)))
    for place in places:
        pen = Pen("port") if place.civilised else Pen("wild", size / 5)
        ink.draw(pen, circle(at[place.spot], size * (1 if place.civilised else 0.7)))
    if here := at.get(game.position.spot):
        ink.draw(Pen("berth", size / 4), circle(here, size * 2.2))
    return square((0, 0), _RADIUS + 2), ink.shapes()


def _ring() -> Ink:
    ink = Ink()
    ink.draw(Pen("grid", 0.4), *(circle((0, 0), _RADIUS * share) for share in (0.3, 0.6)))
    for degree in range(0, 360, 2):
        across, down = cos(degree * tau / 360), sin(degree * tau / 360)
        inner, outer = _RADIUS - (4 if degree % 10 else 9), _RADIUS
        ink.draw(
            Pen("frame", 0.4), line((across * inner, down * inner), (across * outer, down * outer))
        )
        if degree % 30 == 0:
            start = across * _RADIUS * 0.3, down * _RADIUS * 0.3
            ink.draw(Pen("grid", 0.4), line(start, (across * inner, down * inner)))
    ink.draw(Pen("frame", 1.1), circle((0, 0), _RADIUS))
    ink.draw(Pen("frame", 0.4), circle((0, 0), _RADIUS - 9))
    return ink


def _fitted(points: list[Point]) -> list[Point]:
    if not points:
        return []
    x, y = ((min(axis) + max(axis)) / 2 for axis in zip(*points, strict=True))
    scale = (_RADIUS - 22) / (max(dist((x, y), point) for point in points) or 1)
    return [((across - x) * scale, (down - y) * scale) for across, down in points]
