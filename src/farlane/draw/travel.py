"""The ship, its track and its planned route. The more broken a line, the likelier a mishap."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist

from farlane.dice.notation import Dice
from farlane.draw.geometry import Point, View, square, towards, trimmed
from farlane.draw.labels import width_of
from farlane.draw.svg import Ink, Pen, Shape, circle, line, placed, polygon, shape
from farlane.draw.symbols import ring_of
from farlane.draw.window import Anchor, Overlay, Window
from farlane.rulebook.book import Rulebook
from farlane.rules.engine.game import Game
from farlane.rules.travel.drives import Drive, drive_of, is_aboard
from farlane.rules.travel.legs import Leg
from farlane.world.chart import Place
from farlane.world.hexes import Spot

DASHES = {"safe": (), "unsafe": (), "dangerous": (3.6, 3.2), "perilous": (0.1, 2.4)}
_LEG_DASHES = {"unsafe": (5, 1.8), "dangerous": (1.8, 2), "perilous": (0.1, 1.9)}
TOO_LONG = Pen("route too-long", 0.8, (7, 3, 0.1, 3))

TRACK = Pen("track", 1.8, (0.1, 4.5))
RUN = Pen("run", 5)
_ROUND_A_PLACE = ((0.7, -1), (-0.7, -1), (0, -1), (1, 0), (-1, 0), (0.7, 1), (-0.7, 1), (0, 1))
_ARROWHEAD = ((0.5, 0), (-1.6, 0.95), (-1.15, 0), (-1.6, -0.95))
_DART = ((0.56, -0.56), (0.1, 0.7), (-0.1, 0.1), (-0.7, -0.1))


def risk_of(throw: int | None, dice: Dice) -> str:
    """A mishap throw's band, by where it lies among the totals that the drive's dice can show."""
    if not throw:
        return "safe"
    share = (dice.usual_high + 1 - throw) / (dice.usual_high + 1 - dice.usual_low)
    return "unsafe" if share < 0.25 else "dangerous" if share < 0.5 else "perilous"


def leg_risk(leg: Leg | None, drive: Drive) -> str:
    """None is a leg that the drive cannot make."""
    return risk_of(leg.throw, drive.mode_for(leg).rules.dice) if leg else "perilous"


def throw_at(throws: tuple[int, ...], hexes: int) -> int:
    """The last of a list of throws holds for every greater distance."""
    return throws[min(hexes, len(throws)) - 1] if throws and hexes else 0


def throw_words(throw: int | None) -> str:
    return f"mishap on {throw}+" if throw else "no mishap throw"


def route_pen(hexes: int, book: Rulebook) -> Pen:
    if hexes > book.transit.reach:
        return TOO_LONG
    risk = risk_of(throw_at(book.transit.route_throws, hexes), book.transit.dice)
    return Pen(f"route {risk}", 1, DASHES[risk])


def ship_badge(ink: Ink, at: Point, size: float, in_space: bool) -> None:
    """Solid in port, and hollow between ports."""
    state = "-adrift" if in_space else ""
    ink.draw(Pen(f"badge{state}", size * 0.16), circle(at, size))
    ink.draw(Pen(f"hull{state}"), polygon(placed(_DART, at, size)))


def via_mark(ink: Ink, at: Point, size: float) -> None:
    ink.draw(Pen("via", size * 0.12), polygon(placed(ring_of(4, 1), at, size)))


def avoid_mark(ink: Ink, at: Point, size: float) -> None:
    a, b, c, d = placed(ring_of(4, 0.9, turn=0.785), at, size)
    ink.draw(Pen("casing", size * 0.32), line(a, c), line(b, d))
    ink.draw(Pen("avoid", size * 0.16), line(a, c), line(b, d))


def thread_mark(ink: Ink, at: Point, size: float, timed: bool) -> None:
    """A pennant. It is solid if there is a deadline."""
    foot, top, tip, waist = placed(((-0.7, 1), (-0.7, -1), (0.9, -0.45), (-0.7, 0.1)), at, size)
    ink.draw(Pen("casing", size * 0.5), line(foot, top, tip, waist))
    ink.draw(
        Pen("pennant timed" if timed else "pennant", size * 0.2),
        line(foot, top),
        polygon((top, tip, waist)),
    )


def thread_pins(game: Game) -> dict[Spot, bool]:
    """Where open threads lead, and whether any of each spot's has a deadline."""
    pins: dict[Spot, bool] = {}
    for thread in game.open_threads:
        if place := game.records.get(Place, thread.destination):
            pins[place.spot] = pins.get(place.spot, False) or bool(thread.deadline)
    return pins


def planned_leg(ink: Ink, course: Sequence[Point], weight: float, risk: str) -> None:
    ink.draw(Pen("casing", weight * 2.2), line(*course))
    ink.draw(Pen("plan-glow", weight * 3), line(*course))
    ink.draw(Pen(f"plan plan-{risk}", 1, _LEG_DASHES.get(risk, ())).times(weight), line(*course))


def arrow(ink: Ink, course: Sequence[Point], size: float) -> None:
    if dist(course[0], course[-1]) > 3 * size:
        (x, y), end = course[-2:]
        across, down = towards((0, 0), (end[0] - x, end[1] - y), 1)
        turned = [(x * across - y * down, x * down + y * across) for x, y in _ARROWHEAD]
        ink.draw(Pen("arrow", size * 0.12), polygon(placed(turned, end, size)))


def drive_for(game: Game, overlay: Overlay) -> Drive:
    return drive_of(game, overlay.drive if is_aboard(game, overlay.drive) else None)


def track_and_plan(window: Window, between: Callable[[Spot, Spot], Sequence[Point]]) -> list[Shape]:
    """The latest track and the planned path. ``between`` gives the line of one leg."""
    lines, arrows = Ink(), Ink()
    for a, b in pairwise(window.position.track):
        lines.draw(TRACK.times(window.pixel), line(*between(a, b)))
    weight = window.pixel * min(3, 1.7 + 2 * window.scale)
    drive = drive_for(window.game, window.overlay)
    path = window.overlay.path
    for leg, (a, b) in zip(drive.legs_along(path), pairwise(path), strict=True):
        course = between(a, b)
        planned_leg(lines, course, weight, leg_risk(leg, drive))
        arrow(arrows, course, weight * 2.3)
        window.space.cross(*course)
    return [shape("g", "travels", [*lines.shapes(), *arrows.shapes()])]


def pins(window: Window, anchor: Anchor, size: float) -> list[Shape]:
    """Threads' destinations, waypoints and places to avoid."""
    ink = Ink()
    for spot, timed in thread_pins(window.game).items():
        x, y = anchor(spot)
        at = x - size * 0.6, y - size * 1.1  # the ship's badge is on the other side
        thread_mark(ink, at, size * 0.8, timed)
        window.space.take(square(at, size * 0.7))
    for mark, spots in ((via_mark, window.overlay.via), (avoid_mark, window.overlay.avoid)):
        for spot in spots:
            mark(ink, anchor(spot), size)
            window.space.take(square(anchor(spot), size * 0.8))
    return ink.shapes()


def _run_mark_room(at: Point, size: float, words: str) -> View:
    (x, y), half = at, max(0, width_of(words, size) - size * 0.6) / 2
    return View(x - half, y, 2 * half, 0).grown(size * 0.7)


def run_mark(ink: Ink, at: Point, size: float, words: str) -> None:
    """A label with round ends."""
    (x, y), half = at, _run_mark_room(at, size, words).width / 2 - size * 0.7
    ink.draw(Pen("price-tag", size * 1.4), line((x - half, y), (x + half, y)))
    ink.write("price", (x, y + size * 0.35), words, size)


def _place_run_mark(window: Window, end: Point, clear: float, size: float, words: str) -> Point:
    """The nearest free room round the run's end, which it stands at least ``clear`` away from."""
    (x, y), half = end, _run_mark_room(end, size, words).width / 2
    points = [
        (x + across * (clear + half + step * size), y + down * (clear + (step + 0.7) * size))
        for step in range(4)
        for across, down in _ROUND_A_PLACE
    ]
    rooms = {_run_mark_room(point, size, words): point for point in points}
    room = next(filter(window.space.is_free, rooms), next(iter(rooms)))
    window.space.take(room)
    return rooms[room]


def runs(window: Window, anchor: Anchor, size: float) -> list[Shape]:
    """The way of each best run, with its profit a day at the end. Draw the places' names first."""
    if not window.overlay.shows("runs"):
        return []
    from farlane.planner.runs import best_runs  # few drawings have this layer

    ways, marks, unit = Ink(), Ink(), window.game.book.unit
    for run in best_runs(window.game):
        for a, b in pairwise(run.way.path):
            if dist(anchor(a), anchor(b)) > size:
                ways.draw(RUN.times(window.pixel), line(*trimmed(anchor(a), anchor(b), size / 2)))
        words, height = f"+{unit.figure(run.profit_a_day)}", 12 * window.pixel
        at = _place_run_mark(window, anchor(run.place.spot), size * 0.7, height, words)
        run_mark(marks, at, height, words)
    return [shape("g", "runs", [*ways.shapes(), *marks.shapes()])]


def ship(window: Window, at: Point, size: float) -> Shape:
    ink = Ink()
    ink.glow("light-ship", at, size * 2.6)
    ship_badge(ink, at, size, window.position.in_space)
    window.space.take(square(at, size))
    return shape("g", "ship", ink.shapes())
