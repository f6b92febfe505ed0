"""A star system as a diagram: the stars at the top, and the orbits down the page."""

from math import cos, sin
from zlib import crc32

from farlane.draw import svg, symbols, travel
from farlane.draw.geometry import Point, View, midpoint, mirrored
from farlane.draw.labels import fitted, shortened, width_of
from farlane.draw.svg import Ink, Pen, Shape
from farlane.wording import capitalised, folded
from farlane.world.chart import Place
from farlane.world.systems import Body, Orbit, OrbitKind, PirateBase, System

# A terrain is free text, so a world is tinted by the first of these words that it holds.
_TINTS = {
    "lava": ("lava", "volcan", "molten", "magma", "scorch", "cinder", "ash"),
    "ice": ("ice", "icy", "glaci", "frozen", "snow", "tundra", "frost"),
    "ocean": ("ocean", "sea", "island", "archipel", "reef", "water"),
    "green": ("forest", "jungle", "swamp", "marsh", "grass", "wood", "wet", "farm", "savanna"),
    "desert": ("desert", "dune", "sand", "dust", "salt", "arid", "steppe", "badland", "canyon"),
    "toxic": ("acid", "toxic", "sulph", "tar", "fung", "corros"),
}
_GIANT_TINTS = {
    "ice": ("ice", "white"),
    "ocean": ("blue", "azure"),
    "lava": ("hot", "soot", "failed", "red", "glow"),
    "toxic": ("sulph", "yellow", "green"),
}

_WIDTH = 360
_AXIS = 62
_TEXT = 118
_ROOM = _WIDTH - _TEXT - 8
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
    shown_bases = [base for base in system.pirates.bases if secrets or base.found]
    for orbit in system.orbits:
        bases = [base for base in shown_bases if base.orbit == orbit.number]
        lines = len(orbit.notable_moons) + bool(orbit.minor_moons) + len(bases)
        area = View(0, top, _WIDTH, _ROW + _LINE * lines)
        chosen = " chosen" if orbit.number == selected_orbit else ""
        parts = [
            svg.rectangle(f"row{chosen}", area.grown(-1), rx=8),
            *_orbit(orbit, top, main=orbit.number == system.main_orbit),
            *_moons_and_bases(orbit, bases, top),
            *([_ship(top)] if orbit.number == ship_orbit else []),
        ]
        shapes.append(svg.shape("g", "orbit", parts, data_orbit=orbit.number))
        top += int(area.height)
    label = f"The {svg.one_line(place.name)} system"
    view = View(0, 0, _WIDTH, top + 4)
    return svg.to_svg(svg.svg_element("chart", view, shapes, role="img", aria_label=label))


def _write(ink: Ink, classes: str, x: float, y: float, text: str, size: float) -> None:
    words = shortened(svg.one_line(text), size, _TEXT + _ROOM - x)
    ink.write(classes, (x, y), words, size, "start")


def _stars(place: Place, system: System, height: float) -> list[Shape]:
    ink = Ink("system")
    at = _AXIS, height / 2 + 2
    symbols.stars(ink, at, 19, tuple(star.spectrum for star in system.stars), glow=False)
    for star in system.stars[:1]:
        ink.glow(f"light-{symbols.star_class(star.spectrum)}", at, height / 2 + 2)
        ink.highlight(at, 24 * symbols.star_size(star.spectrum))
    (name,), size = fitted(svg.one_line(place.name), [_ROOM], 21, 13)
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
    tag = "MAIN WORLD" if main else ""
    (name,), letters = fitted(svg.one_line(body.name), [_ROOM - width_of(tag, 9.5)], 15, 12)
    ink.write("notable" if main else "", (_TEXT, y - 2), name, letters, "start")
    if main:
        ink.draw(Pen("berth", 1.2), svg.circle((_AXIS, y), max(size, 11) + 4.5))
        ink.write("notable", (_WIDTH - 9, y - 3), tag, 8.5, "end")
    _write(ink, "caption", _TEXT, y + 14, _summary(orbit), 11.5)
    return [*ink.shapes(), *body_symbol(orbit.kind, body, (_AXIS, y), size).shapes()]


def _summary(orbit: Orbit) -> str:
    """The fullest summary that fits on a line."""
    body = orbit.body
    tech = f"tech {body.society.tech_level}" if body.society else ""
    dwarf = orbit.kind if orbit.kind == "dwarf" and body.terrain else ""
    brief = body.terrain or _KIND_NAMES.get(orbit.kind, orbit.kind)
    long, short = [
        capitalised(" · ".join(fact[:1].lower() + fact[1:] for fact in facts if fact))
        for facts in ((dwarf, body.form or brief, body.climate, tech), (dwarf, brief, tech))
    ]
    return long if width_of(long, 11.5) <= _ROOM else short


def _moons_and_bases(orbit: Orbit, bases: list[PirateBase], top: float) -> list[Shape]:
    """Moons, then pirate bases, each on a line of its own. Minor moons share one."""
    shapes = []
    y = top + _ROW + 2
    for moon in orbit.notable_moons:
        ink = Ink()
        world(ink, moon, (_TEXT + 6, y - 1), min(2.8 + 0.6 * moon.scale, 6))
        _write(ink, "", _TEXT + 18, y + 3, moon.name, 11.5)
        after = _TEXT + 24 + width_of(svg.one_line(moon.name), 11.5)
        if after < _WIDTH - 60:
            _write(ink, "caption", after, y + 3, moon.terrain.lower(), 11)
        shapes += ink.shapes()
        y += _LINE
    if minor := orbit.minor_moons:
        ink = Ink()
        world(ink, minor[0], (_TEXT + 6, y - 1), 2.8)
        _write(ink, "caption", _TEXT + 18, y + 3, _short_list(minor), 11)
        shapes += ink.shapes()
        y += _LINE
    for base in bases:
        ink = Ink()
        symbols.pirates(ink, (_TEXT + 6, y - 1), 5.5, base=True)
        words = f"{'Pirate' if base.found else 'Hidden'} base: {base.name}"
        _write(ink, "tag-perilous", _TEXT + 18, y + 3, words, 11.5)
        shapes += ink.shapes()
        y += _LINE
    return shapes


def _short_list(moons: list[Body]) -> str:
    """``Tavira IV a, c, d``: what the names share is written once."""
    first, *rest = (moon.name for moon in moons)
    stem = first.rpartition(" ")[0] + " "
    return ", ".join([first, *(name.removeprefix(stem) for name in rest)])


def _ship(top: float) -> Shape:
    ink = Ink()
    travel.ship_badge(ink, (_AXIS + 33, top + 14), 9.5, in_space=False)
    return svg.shape("g", "ship", ink.shapes())


def tint_of(body: Body) -> str:
    return _first_tint(body.terrain, _TINTS) or "rock"


def _words(text: str) -> list[str]:
    return folded(text).replace("-", " ").split()


def _first_tint(text: str, tints: dict[str, tuple[str, ...]]) -> str | None:
    found = (tint for word in _words(text) for tint in tints if word.startswith(tints[tint]))
    return next(found, None)


def body_symbol(kind: OrbitKind, body: Body, at: Point, size: float) -> Ink:
    ink = Ink("system")
    match kind:
        case "gas giant":
            _giant(ink, body, at, size)
        case "belt":
            _belt(ink, body, at)
        case "deep-space station":
            _station(ink, at, 11)
        case "artificial world":
            _artificial(ink, at, max(size, 11))
        case "anomaly":
            wormhole = "wormhole" in folded(body.form)
            (symbols.wormhole if wormhole else symbols.anomaly)(ink, at, 10)
        case _:
            world(ink, body, at, size, cratered=kind == "dwarf")
    return ink


def _bits(body: Body) -> int:
    """Random-looking bits that vary a body's markings, and are the same at each drawing."""
    return crc32(body.name.encode(errors="replace"))


def _night(ink: Ink, at: Point, size: float) -> None:
    """The side away from the stars, which are at the top of the page."""
    size += 0.2
    left, right = svg.placed(((-1, 0), (1, 0)), at, size)
    rim = f"A{size:.1f} {size:.1f} 0 0 0 {right[0]:.1f} {right[1]:.1f}"
    edge = f"A{size:.1f} {size * 0.5:.1f} 0 0 1 {left[0]:.1f} {left[1]:.1f}"
    ink.draw(Pen("night"), f"{svg.line(left)}{rim}{edge}z")


def world(ink: Ink, body: Body, at: Point, size: float, cratered: bool = False) -> None:
    tint, bits = tint_of(body), _bits(body)
    ink.draw(Pen(f"world world-{tint}", 0.6), svg.circle(at, size))
    patches = svg.placed(symbols.ring_of(3, 0.45, 0.5, 0.4, turn=bits % 7), at, size)
    for patch, spot in enumerate(patches if size > 5 else ()):
        radii = [0.2 + (bits >> 2 * (patch + corner) & 7) / 24 for corner in range(7)]
        coast = _rounded(svg.placed(symbols.ring_of(7, *radii, turn=patch), spot, size))
        crater = svg.circle(spot, size * radii[0] * 0.6)
        ink.draw(Pen(f"land-{tint}"), crater if cratered else coast)
    _night(ink, at, size)


def _rounded(corners: list[Point]) -> str:
    middles = list(map(midpoint, corners, corners[1:] + corners[:1]))
    curves = zip(corners, middles, strict=True)
    return svg.line(middles[-1]) + "".join("Q" + svg.line(*curve)[1:] for curve in curves) + "z"


def _giant(ink: Ink, body: Body, at: Point, size: float) -> None:
    tint = _first_tint(body.form, _GIANT_TINTS) or "giant"
    ink.draw(Pen(f"world world-{tint}", 0.6), svg.circle(at, size))
    for top, bottom in ((-0.68, -0.52), (-0.3, -0.04), (0.16, 0.28), (0.48, 0.66)):
        edge = [((1 - y * y) ** 0.5, y) for y in (top, (top + bottom) / 2, bottom)]
        ink.draw(Pen(f"land-{tint}"), svg.polygon(svg.placed(mirrored(edge), at, size)))
    _night(ink, at, size)
    if any(word.startswith("ring") for word in _words(body.form)):
        turns = [step / 10 for step in range(-9, 42)]
        ring = [(1.6 * cos(turn), 0.42 * sin(turn) - 0.3 * cos(turn)) for turn in turns]
        ink.draw(Pen("rings", size * 0.12), svg.line(*svg.placed(ring, at, size)))


def _belt(ink: Ink, body: Body, at: Point) -> None:
    for rock in range(26):
        bits = crc32(bytes([rock]), _bits(body))
        across = (rock - 12.5) * 3.1
        spot = at[0] + across, at[1] - across**2 / 260 + (bits % 15 - 7)
        outline = symbols.ring_of(5, 1, 0.75, 0.95, turn=bits % 6)
        size = 0.9 + (bits >> 8) % 8 / 3.2
        ink.draw(Pen("world world-rock", 0.4), svg.polygon(svg.placed(outline, spot, size)))


def _station(ink: Ink, at: Point, size: float) -> None:
    spokes = (svg.line(at, end) for end in svg.placed(symbols.ring_of(6, 1), at, size))
    ink.draw(Pen("habitat", 2.4), svg.circle(at, size))
    ink.draw(Pen("girder", 1), *spokes)
    ink.draw(Pen("habitat", 2), svg.circle(at, size * 0.22))


def _artificial(ink: Ink, at: Point, size: float) -> None:
    shell = svg.placed(symbols.ring_of(6, 1), at, size)
    core = svg.placed(symbols.ring_of(3, 0.58), at, size)
    ink.draw(Pen("habitat", 1.5), svg.polygon(shell))
    struts = (svg.line(core[n], shell[(2 * n + side) % 6]) for n in range(3) for side in (-1, 0, 1))
    ink.draw(Pen("girder", 0.8), svg.polygon(core), *struts)
