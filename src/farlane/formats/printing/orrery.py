"""A system as a strip one column wide: the stars at the left, and the orbits going outwards."""

from math import ceil

from farlane.draw import marks, symbols, voyage
from farlane.draw.bodies import portrait, world
from farlane.draw.ink import Ink, Pen
from farlane.draw.scene import View
from farlane.draw.shapes import Shape, circle, shape
from farlane.world.systems import Orbit, System

_WIDTH = 400
_STARS = 72
_WIDEST_STEP = 62
_MOST_IN_A_ROW = 12
_AXIS = 42
_MOONS_BELOW = 30
_MOON_STEP = 9
_MOONS_ABREAST = 3


def orrery(system: System, ship_orbit: int | None) -> tuple[View, list[Shape]]:
    shapes, top = _stars(system), 0.0
    total = len(system.orbits)
    in_a_row = ceil(total / ceil(total / _MOST_IN_A_ROW))
    step = min(_WIDEST_STEP, (_WIDTH - _STARS) / in_a_row)
    for first in range(0, total, in_a_row):
        row = system.orbits[first : first + in_a_row]
        for at, orbit in enumerate(row):
            x, y = _STARS + (at + 0.5) * step, top + _AXIS
            shapes += _orbit(system, orbit, x, y, step)
            if orbit.number == ship_orbit:
                ink = Ink()
                voyage.ship_badge(ink, (x + 15, y - 19), 7, in_space=False)
                shapes += ink.shapes()
        moons = max(len(orbit.moons) for orbit in row)
        top += _AXIS + _MOONS_BELOW + _MOON_STEP * ceil(moons / _MOONS_ABREAST)
    return View(0, 0, _WIDTH, top), shapes


def _stars(system: System) -> list[Shape]:
    ink = Ink("system")
    spectra = tuple(star.spectrum for star in system.stars)
    symbols.stars(ink, (30, _AXIS), 17, spectra, glow=False)
    return ink.shapes()


def _orbit(system: System, orbit: Orbit, x: float, y: float, step: float) -> list[Shape]:
    under, over = Ink(), Ink()
    main = orbit.number == system.main_orbit
    bow = 150 / (orbit.number + 9)
    under.draw(Pen("orbit-line", 0.8), f"M{x - bow / 2:.1f} {y - 26}q{bow:.1f} 26 0 52")
    size = min(3.5 + 1.5 * min(max(orbit.body.scale, 1), 10), step * 0.31)
    if main:
        under.draw(Pen("berth", 1.2), circle((x, y), max(size, 10) + 4))
    label = x - bow / 2 - 1, y - 30
    over.write("notable" if main else "caption", label, str(orbit.number), 12.5)
    for at, moon in enumerate(orbit.moons):
        row, column = divmod(at, _MOONS_ABREAST)
        abreast = min(_MOONS_ABREAST, len(orbit.moons) - row * _MOONS_ABREAST)
        spot = x + (column - (abreast - 1) / 2) * _MOON_STEP, y + _MOONS_BELOW + row * _MOON_STEP
        world(over, moon, spot, min(2.2 + 0.45 * moon.scale, 4.2))
    if system.pirates.base_in(orbit.number):
        marks.pirates(over, (x + 15, y + 17), 6, base=True)
    body = portrait(orbit.kind, orbit.body, (x, y), size).shapes()
    if orbit.kind == "belt":
        # It is drawn for an orbit that runs across the page.
        turned = f"translate({x:.1f} {y:.1f}) rotate(-90) scale(.66) translate({-x:.1f} {-y:.1f})"
        body = [shape("g", children=body, transform=turned)]
    return [*under.shapes(), *body, *over.shapes()]
