"""The ground of a deck fight: the hull, the compartments and the doors between them."""

from farlane.draw.scene import Point, View
from farlane.draw.shapes import Shape, lettered, line, polygon, rectangle, shape
from farlane.rulebook.sections.melee import Compartment, Plan

LABEL_HEIGHT = 16

_DOOR = 11  # half its width
_MOST_COVER_MARKS = 3


def laid_out(plan: Plan, space: View) -> dict[str, View]:
    """Each compartment's place, with the whole plan stretched to fill ``space``."""
    boxes = [room.box for room in plan.compartments]
    left, top = (min(box[axis] for box in boxes) for axis in (0, 1))
    right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
    x, y, width, height = space
    across, down = width / (right - left), height / (bottom - top)
    return {
        room.name: View(x + (a - left) * across, y + (b - top) * down, c * across, d * down)
        for room, (a, b, c, d) in zip(plan.compartments, boxes, strict=True)
    }


def ground(plan: Plan, places: dict[str, View], space: View) -> list[Shape]:
    rooms = plan.compartments
    pairs = [(places[room.name], places[name]) for room in rooms for name in room.doors]
    post = [room for room in rooms if not room.spared][1]
    return [
        *(_hull(space, _middle(places[post.name])[1]) if plan.vessel else _town(space)),
        *(shape("path", "passage", d=line(_middle(a), _middle(b))) for a, b in pairs),
        *(rectangle("plating", places[room.name], rx=3) for room in rooms),
        *(part for room in rooms for part in _compartment(room, places[room.name])),
        *(part for a, b in pairs for part in _door(a, b)),
    ]


def truncated(text: str, letters: float) -> str:
    return text if len(text) <= letters else text[: max(1, int(letters) - 1)].rstrip() + "…"


def _middle(view: View) -> Point:
    x, y, width, height = view
    return x + width / 2, y + height / 2


def _hull(space: View, axis: float) -> list[Shape]:
    """The bow is to the right, and the ship is mirrored about the line ``axis``."""
    x, y, width, height = space
    half = max(min(axis - y, y + height - axis), height * 0.4) + 7

    def mirrored(*outline: Point) -> list[list[Point]]:
        return [[(x + a * width, axis + side * b * half) for a, b in outline] for side in (-1, 1)]

    port, starboard = mirrored(
        (-0.03, 0.66), (0.01, 0.8), (0.22, 0.84), (0.29, 1), (0.73, 1), (0.82, 0.74), (1, 0.62),
        (1.05, 0.34), (1.075, 0.1),
    )  # fmt: skip
    fins = mirrored((0.2, 0.8), (0.05, 1.04), (-0.04, 1.04), (0.01, 0.76))
    nozzles = mirrored((-0.02, 0.24), (-0.075, 0.16), (-0.075, 0.58), (-0.02, 0.5))
    panes = mirrored((1.022, 0.07), (1.052, 0.07), (1.034, 0.3), (1.022, 0.36))
    return [
        shape("path", "fin", d="".join(map(polygon, fins + nozzles))),
        shape("path", "hull", d=polygon(port + starboard[::-1])),
        shape("path", "pane", d="".join(map(polygon, panes))),
    ]


def _town(space: View) -> list[Shape]:
    x, y, width, height = space
    left, top, right, bottom = x - 18, y - 4, x + width + 18, y + height + 6
    across = (line((left, n), (right, n)) for n in range(int(top), int(bottom), 14))
    down = (line((n, top), (n, bottom)) for n in range(int(left), int(right), 14))
    return [shape("path", "paving", d="".join((*across, *down)))]


def _compartment(room: Compartment, place: View) -> list[Shape]:
    x, y, width, _ = place
    marks = max(0, min(room.cover, _MOST_COVER_MARKS))
    name = truncated(room.name.upper(), (width - 8 - 9 * marks) / 7)
    return [
        rectangle("floor spared" if room.spared else "floor", place, rx=2),
        lettered("compartment", (x + 5, y + 13), name, 9.5, "start"),
        *(cover_mark((x + width - 8 - 9 * n, y + 9.5)) for n in range(marks)),
    ]


def cover_mark(at: Point) -> Shape:
    x, y = at
    return shape("path", "cover", d=f"M{x - 3.5:.1f} {y - 4:.1f}h7v4.5l-3.5 3.5l-3.5 -3.5z")


def _door(a: View, b: View) -> list[Shape]:
    """In the middle of the wall that they share. Those that share none show only a passage."""
    (ax, ay, aw, ah), (bx, by, bw, bh) = a, b
    left, right, top, bottom = (
        max(ax, bx),
        min(ax + aw, bx + bw),
        max(ay, by),
        min(ay + ah, by + bh),
    )
    if min(right - left, bottom - top) < -0.1:
        return []
    x, y = (left + right) / 2, (top + bottom) / 2
    dx, dy = (_DOOR, 0) if right - left > bottom - top else (0, _DOOR)
    ends = (x - dx, y - dy), (x + dx, y + dy)
    jambs = (line((a - dy / 4, b - dx / 4), (a + dy / 4, b + dx / 4)) for a, b in ends)
    return [shape("path", "door", d=line(*ends)), shape("path", "jamb", d="".join(jambs))]
