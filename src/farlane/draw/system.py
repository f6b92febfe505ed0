"""A star system as a diagram: the stars at the top, and the orbits down the page."""

from farlane.draw import marks, symbols, voyage
from farlane.draw.bodies import portrait, world
from farlane.draw.ink import Ink, Pen
from farlane.draw.lettering import fitted, shortened, width_of
from farlane.draw.scene import View
from farlane.draw.shapes import Shape, circle, drawing, plain, rectangle, shape, written
from farlane.wording import capitalised
from farlane.world.chart import Place
from farlane.world.systems import Base, Orbit, System

WIDTH = 360
_AXIS = 62
_TEXT = 118
_ROOM = WIDTH - _TEXT - 8
_ROW = 54
_LINE = 17
_KIND_NAMES = {"belt": "asteroid belt", "anomaly": "spatial anomaly", "dwarf": "dwarf planet"}


def draw_system(
    place: Place,
    system: System,
    *,
    ship_orbit: int | None,
    selected_orbit: int | None = None,
    secrets: bool,
) -> str:
    """``ship_orbit`` is None when the ship is elsewhere."""
    top = max(84, 30 + _LINE * (len(system.stars) + 1))
    shapes = _stars(place, system, top)
    for orbit in system.orbits:
        bases = [
            base
            for base in system.pirates.bases
            if base.orbit == orbit.number and (secrets or base.found)
        ]
        area = View(0, top, WIDTH, _ROW + _LINE * (len(orbit.moons) + len(bases)))
        chosen = " chosen" if orbit.number == selected_orbit else ""
        parts = [
            rectangle(f"row{chosen}", area.grown(-1), rx=8),
            *_orbit(orbit, top, main=orbit.number == system.main_orbit),
            *_companions(orbit, bases, top),
            *([_ship(top)] if orbit.number == ship_orbit else []),
        ]
        shapes.append(shape("g", "orbit", parts, data_orbit=orbit.number))
        top += int(area.height)
    label = f"The {plain(place.name)} system"
    return written(
        drawing("chart", View(0, 0, WIDTH, top + 4), shapes, role="img", aria_label=label)
    )


def _write(ink: Ink, classes: str, x: float, y: float, text: str, size: float) -> None:
    ink.write(classes, (x, y), shortened(plain(text), size, _TEXT + _ROOM - x), size, "start")


def _stars(place: Place, system: System, height: float) -> list[Shape]:
    ink = Ink("system")
    at = _AXIS, height / 2 + 2
    symbols.stars(ink, at, 19, tuple(star.spectrum for star in system.stars), glow=False)
    for star in system.stars[:1]:
        ink.glow(f"light-{symbols.star_class(star.spectrum)}", at, height / 2 + 2)
        ink.shine(at, 24 * symbols.star_size(star.spectrum))
    (name,), size = fitted(plain(place.name), [_ROOM], 21, 13)
    y = height / 2 + 4 - _LINE * len(system.stars) / 2
    ink.write("title", (_TEXT, y), name, size, "start")
    for row, star in enumerate(system.stars, 1):
        words = " · ".join(filter(None, (star.spectrum, star.description)))
        _write(ink, "caption", _TEXT, y + 2 + row * _LINE, words, 12)
    return ink.shapes()


def _orbit(orbit: Orbit, top: float, main: bool) -> list[Shape]:
    ink, body = Ink(), orbit.body
    y = top + _ROW / 2
    sag = 200 / (orbit.number + 9)
    arc = f"M{_AXIS - 48} {y - sag / 2:.1f}q48 {sag:.1f} 96 0"
    ink.draw(Pen("orbit-line", 1), arc)
    ink.write("spectrum", (13, y + 12), str(orbit.number), 10.5)
    size = 3.5 + 1.65 * min(max(body.scale, 1), 10)
    if main:
        ink.draw(Pen("berth", 1.2), circle((_AXIS, y), max(size, 11) + 4.5))
    tag = "MAIN WORLD" if main else ""
    (name,), letters = fitted(plain(body.name), [_ROOM - width_of(tag, 9.5)], 15, 12)
    ink.write("notable" if main else "", (_TEXT, y - 2), name, letters, "start")
    if main:
        ink.write("notable", (WIDTH - 9, y - 3), tag, 8.5, "end")
    _write(ink, "caption", _TEXT, y + 14, _summary(orbit), 11.5)
    return [*ink.shapes(), *portrait(orbit.kind, body, (_AXIS, y), size).shapes()]


def _summary(orbit: Orbit) -> str:
    """The fullest account that fits on a line."""
    body = orbit.body
    tech = f"tech {body.society.tech_level}" if body.society else ""
    dwarf = orbit.kind if orbit.kind == "dwarf" and body.terrain else ""
    brief = body.terrain or _KIND_NAMES.get(orbit.kind, orbit.kind)
    accounts = [
        capitalised(" · ".join(fact[:1].lower() + fact[1:] for fact in facts if fact))
        for facts in ((dwarf, body.form or brief, body.climate, tech), (dwarf, brief, tech))
    ]
    return accounts[width_of(accounts[0], 11.5) > _ROOM]


def _companions(orbit: Orbit, bases: list[Base], top: float) -> list[Shape]:
    """Moons, then pirate bases, each on a line of its own."""
    shapes = []
    y = top + _ROW + 2
    for moon in orbit.moons:
        ink = Ink()
        world(ink, moon, (_TEXT + 6, y - 1), min(2.8 + 0.6 * moon.scale, 6))
        _write(ink, "", _TEXT + 18, y + 3, moon.name, 11.5)
        after = _TEXT + 24 + width_of(plain(moon.name), 11.5)
        if after < WIDTH - 60:
            _write(ink, "caption", after, y + 3, moon.terrain.lower(), 11)
        shapes += ink.shapes()
        y += _LINE
    for base in bases:
        ink = Ink()
        marks.pirates(ink, (_TEXT + 6, y - 1), 5.5, base=True)
        words = f"{'Pirate' if base.found else 'Hidden'} base: {base.name}"
        _write(ink, "tag-perilous", _TEXT + 18, y + 3, words, 11.5)
        shapes += ink.shapes()
        y += _LINE
    return shapes


def _ship(top: float) -> Shape:
    ink = Ink()
    voyage.ship_badge(ink, (_AXIS + 33, top + 14), 9.5, in_space=False)
    return shape("g", "ship", ink.shapes())
