"""A deck fight as a picture: the plan with a token for each fighter, and a roster beneath it."""

import re
from collections.abc import Iterator
from math import ceil

from farlane.draw import deck_outlines, svg
from farlane.draw.deck_labels import SIZE, RoomLabel, key_lines, room_label
from farlane.draw.geometry import Point, View
from farlane.draw.svg import Shape
from farlane.rulebook.sections.melee import Compartment, DeckPlan
from farlane.rules.melee.records import WINS, DeckFight, Fighter
from farlane.wording import count

_LABEL_HEIGHT = 16
_LEAST_SCALE = 0.6  # of a long name

_DOOR = 11  # half its width
_MOST_COVER_MARKS = 3

_WIDTH = 360
_PLAN = View(31, 34, 298, 240)
_UNDER_SAIL = View(22, 80, 284, 196)  # with room for the masts and the bowsprit
_ROSTER_TOP = 306
_ROW = 29
_CELL = (34, 38)  # a token at full size, with its bar
_DIAMOND = ((0, -1), (1, 0), (0, 1), (-1, 0))
_MOST_PIPS = 7


def draw_deck(fight: DeckFight, sailing: bool = False) -> str:
    """An ``<svg class="deck">``, styled by deck.css. Tokens carry ``data-fighter``."""
    sailing = sailing and fight.plan.vessel
    areas = _compartment_areas(fight.plan, _UNDER_SAIL if sailing else _PLAN)
    labels = {name: room_label(name, n, areas[name]) for n, name in enumerate(areas, 1)}
    key = key_lines(labels, _WIDTH - 16)
    marks = _initials(fight)
    spots = dict(_token_spots(fight, areas, labels))
    rows = max(sum(f.crew is side for f in fight.fighters) for side in (True, False))
    foot = _ROSTER_TOP + 8 + rows * _ROW
    shapes = [
        _fitted("heading", (8, 18), fight.stakes.title, 32, 13, "start"),
        svg.text_shape("stage", (_WIDTH - 8, 18), _stage(fight), 13, "end"),
        *_outline(fight.plan, areas, sailing),
        *_plan_shapes(fight.plan, areas, labels),
        *_patients(fight, areas),
        *_line_of_attack(fight, spots),
        *(_token_on_plan(fight, who, marks[who], *spot) for who, spot in spots.items()),
        *_roster(fight, marks, crew=True),
        *_roster(fight, marks, crew=False),
        *_legend(foot + 12),
        *(
            svg.text_shape("compartment", (8, foot + 30 + 13 * n), line, SIZE, "start")
            for n, line in enumerate(key)
        ),
    ]
    crew, enemy = len(fight.standing(True)), len(fight.standing(False))
    standing = f"{crew} of the crew and {enemy} of the enemy"
    label = svg.one_line(f"Deck plan. {_stage(fight)}: {standing} are standing.")
    view = View(0, 0, _WIDTH, foot + 22 + 14 * len(key))
    return svg.to_svg(
        svg.svg_element(
            "deck sailing" if sailing else "deck", view, shapes, role="img", aria_label=label
        )
    )


def _stage(fight: DeckFight) -> str:
    if fight.ending:
        return "Won" if fight.ending in WINS else "Lost"
    upcoming = fight.round + 1 if fight.queue[0].kind == "orders" else fight.round
    return f"Round {upcoming}" if upcoming else "Ambush"


def _initials(fight: DeckFight) -> list[str]:
    """Two letters each, or a letter and a number where they would be the same."""
    marks: list[str] = []
    for fighter in fight.fighters:
        first, *rest = re.findall(r"\w+", fighter.name) or ["?"]
        mark = (first[0] + rest[-1][0]).upper() if rest else first[:2].capitalize()
        spares = (f"{mark[0]}{n}" for n in range(2, len(marks) + 3))
        marks.append(next(each for each in (mark, *spares) if each not in marks))
    return marks


def _token_spots(
    fight: DeckFight, areas: dict[str, View], labels: dict[str, RoomLabel]
) -> Iterator[tuple[int, tuple[Point, float]]]:
    """Where each token goes, and its scale. The intruders are on the side that they came from."""
    intruders_first = sorted(
        enumerate(fight.fighters), key=lambda pair: pair[1].crew != fight.stakes.attacking
    )
    for name, (x, y, width, height) in areas.items():
        inside = [who for who, fighter in intruders_first if fighter.compartment == name]
        if not inside:
            continue
        y, height = y + labels[name].height, max(8, height - labels[name].height - 2)
        scale, columns = _packing(len(inside), max(8, width - 4), height)
        rows = [inside[n : n + columns] for n in range(0, len(inside), columns)]
        for down, row in enumerate(rows):
            for across, who in enumerate(row):
                dx = (across - (len(row) - 1) / 2) * _CELL[0] * scale
                dy = ((down - (len(rows) - 1) / 2) * _CELL[1] - 3) * scale
                yield who, ((x + width / 2 + dx, y + height / 2 + dy), scale)


def _packing(tokens: int, width: float, height: float) -> tuple[float, int]:
    """The largest scale at which they fit, and the fewest columns that allow it."""

    def scale(columns: int) -> float:
        return min(1, width / columns / _CELL[0], height / ceil(tokens / columns) / _CELL[1])

    columns = max(range(1, tokens + 1), key=scale)
    return scale(columns), columns


def _classes(fight: DeckFight, who: int) -> str:
    fighter = fight.fighters[who]
    states = {"fallen": not fighter.stamina, "acting": fighter.stamina and who == fight.acting}
    return " ".join(["crew" if fighter.crew else "foe", *(name for name in states if states[name])])


def _token(fighter: Fighter, mark: str) -> list[Shape]:
    """Round the origin: a disc for the crew and a diamond for a foe, struck through if fallen."""
    body = (
        svg.shape("circle", "body", r=12.5)
        if fighter.crew
        else svg.shape("path", "body", d=svg.polygon(svg.placed(_DIAMOND, (0, 0), 15)))
    )
    struck = [] if fighter.stamina else [svg.shape("path", "struck", d="M-11 11L11 -11")]
    return [body, svg.text_shape("mark", (0, 3.8), mark, 10.5), *struck]


def _transform(at: Point, scale: float) -> str:
    return f"translate({svg.number(at[0])} {svg.number(at[1])}) scale({svg.number(scale)})"


def _stamina_bar(fighter: Fighter, view: View) -> list[Shape]:
    x, y, width, height = view
    left = View(x, y, width * min(1, fighter.stamina / fighter.sheet.stamina), height)
    return [svg.rectangle("track", view, rx=1.5), svg.rectangle("stamina", left, rx=1.5)]


def _token_on_plan(fight: DeckFight, who: int, mark: str, at: Point, scale: float) -> Shape:
    fighter, classes = fight.fighters[who], _classes(fight, who)
    state = f"Stamina {fighter.stamina} of {fighter.sheet.stamina}" if fighter.stamina else "fallen"
    parts = [svg.shape("title", text=f"{fighter.name}: {state}")]
    parts += [svg.shape("circle", "halo", r=17.5)] if "acting" in classes else []
    parts += _token(fighter, mark)
    parts += _stamina_bar(fighter, View(-12, 16.5, 24, 3.5)) if fighter.stamina else []
    transform = _transform(at, scale)
    return svg.shape("g", f"token {classes}", parts, transform=transform, data_fighter=str(who))


def _line_of_attack(fight: DeckFight, spots: dict[int, tuple[Point, float]]) -> list[Shape]:
    act = fight.queue[0] if fight.queue else None
    if act is None or act.actor not in spots or act.target not in spots:
        return []
    (start, _), ((x, y), scale) = spots[act.actor], spots[act.target]
    sights = svg.shape("circle", "sights", cx=x, cy=y, r=17.5 * scale)
    return [svg.shape("path", "attack", d=svg.line(start, (x, y))), sights]


def _patients(fight: DeckFight, areas: dict[str, View]) -> list[Shape]:
    bay = next((room for room in fight.plan.compartments if room.spared), None)
    if bay is None or not fight.patients:
        return []
    x, y, width, height = areas[bay.name]
    lines = fight.patients if len(fight.patients) <= 2 else (f"{len(fight.patients)} healing",)
    top = y + (height + _LABEL_HEIGHT) / 2 - 6.5 * len(lines) + 8
    return [
        _fitted("patient", (x + width / 2, top + 13 * n), name, width / 6, 10.5)
        for n, name in enumerate(lines)
    ]


def _roster(fight: DeckFight, marks: list[str], crew: bool) -> Iterator[Shape]:
    x = 8 if crew else 186
    yield svg.text_shape("compartment", (x, _ROSTER_TOP), "CREW" if crew else "ENEMY", 9.5, "start")
    rule = svg.line((x + 42, _ROSTER_TOP - 3.5), (x + (166 if crew else 112), _ROSTER_TOP - 3.5))
    yield svg.shape("path", "rule", d=rule)
    if not crew:
        yield svg.text_shape("figure", (x + 166, _ROSTER_TOP), "★ Leader", 10, "end")
    side = [who for who, fighter in enumerate(fight.fighters) if fighter.crew is crew]
    for row, who in enumerate(side):
        at = _transform((x, _ROSTER_TOP + 7 + row * _ROW), 1)
        parts = _roster_row(fight.fighters[who], marks[who], who == fight.leader)
        classes = f"entry {_classes(fight, who)}"
        yield svg.shape("g", classes, parts, transform=at, data_fighter=str(who))


def _roster_row(fighter: Fighter, mark: str, leads: bool) -> list[Shape]:
    name = f"★ {fighter.name}" if leads else fighter.name
    dice = count(fighter.parry_dice, "parry die", "parry dice")
    parts = [
        svg.shape("title", text=f"{fighter.name}: {dice}"),
        svg.rectangle("row", View(-3, 0, 172, _ROW - 1), rx=5),
        svg.shape("g", "", _token(fighter, mark), transform=_transform((12, 14), 0.8)),
        _fitted("name", (29, 12.5), name, 21, 11.5, "start"),
    ]
    if not fighter.stamina:
        return [*parts, svg.text_shape("figure", (29, 24), "Down", 10, "start")]
    pips = (_pip((121 + 7 * n, 20.5)) for n in range(min(fighter.parry_dice, _MOST_PIPS)))
    stamina = f"{fighter.stamina}/{fighter.sheet.stamina}"
    figure = svg.text_shape("figure", (84, 24), stamina, 10, "start")
    return [*parts, *_stamina_bar(fighter, View(29, 18.5, 50, 4)), figure, *pips]


def _pip(at: Point) -> Shape:
    return svg.rectangle("pip", View(at[0] - 2.5, at[1] - 2.5, 5, 5), rx=1)


def _legend(y: float) -> Iterator[Shape]:
    keys = (
        (svg.rectangle("stamina", View(8, y - 5.5, 14, 4), rx=1.5), 27, "Stamina"),
        (_pip((92, y - 3.5)), 100, "Parry die"),
        (_cover_mark((170, y - 3.5)), 179, "Cover"),
        (svg.shape("circle", "halo", cx=236, cy=y - 3.5, r=5), 246, "Acting"),
        (svg.shape("circle", "sights", cx=304, cy=y - 3.5, r=5), 314, "Target"),
    )
    for symbol, x, text in keys:
        yield symbol
        yield svg.text_shape("figure", (x, y), text, 10, "start")


def _compartment_areas(plan: DeckPlan, whole: View) -> dict[str, View]:
    """Each compartment's area, with the whole plan stretched to fill ``whole``."""
    boxes = [room.box for room in plan.compartments]
    left, top = (min(box[axis] for box in boxes) for axis in (0, 1))
    right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
    x, y, width, height = whole
    across, down = width / (right - left), height / (bottom - top)
    return {
        room.name: View(x + (a - left) * across, y + (b - top) * down, c * across, d * down)
        for room, (a, b, c, d) in zip(plan.compartments, boxes, strict=True)
    }


def _outline(plan: DeckPlan, areas: dict[str, View], sailing: bool) -> list[Shape]:
    if sailing:
        return deck_outlines.sailing_vessel(_UNDER_SAIL)
    if not plan.vessel:
        return deck_outlines.town(_PLAN)
    midships = [room for room in plan.compartments if not room.spared][1]
    return deck_outlines.spaceship(_PLAN, areas[midships.name].middle[1])


def _plan_shapes(
    plan: DeckPlan, areas: dict[str, View], labels: dict[str, RoomLabel]
) -> list[Shape]:
    rooms = plan.compartments
    pairs = [(areas[room.name], areas[name]) for room in rooms for name in room.doors]
    return [
        *(svg.shape("path", "passage", d=svg.line(a.middle, b.middle)) for a, b in pairs),
        *(svg.rectangle("plating", areas[room.name], rx=3) for room in rooms),
        *(
            part
            for room in rooms
            for part in _compartment(room, areas[room.name], labels[room.name])
        ),
        *(part for a, b in pairs for part in _door(a, b)),
    ]


def _fitted(
    classes: str, at: Point, text: str, letters: float, size: float, anchor: str = "middle"
) -> Shape:
    """There is room for so many ``letters`` at full size. More are set smaller, up to a point."""
    most = max(2, int(letters / _LEAST_SCALE))
    text = text if len(text) <= most else text[: most - 1].rstrip() + "…"
    return svg.text_shape(classes, at, text, size * min(1, letters / max(1, len(text))), anchor)


def _compartment(room: Compartment, area: View, label: RoomLabel) -> list[Shape]:
    """The marks of cover are beside the name or, where it leaves no room, in the corner below."""
    x, y, width, height = area
    marks = max(0, min(room.cover, _MOST_COVER_MARKS))
    down = 9.5 if label.width + 9 * marks <= width - 8 else height - 8
    return [
        svg.rectangle("floor spared" if room.spared else "floor", area, rx=2),
        *(
            svg.text_shape(
                "compartment", (x + 4, y + 13 + n * (label.size + 1.5)), line, label.size, "start"
            )
            for n, line in enumerate(label.lines)
        ),
        *(_cover_mark((x + width - 8 - 9 * n, y + down)) for n in range(marks)),
    ]


def _cover_mark(at: Point) -> Shape:
    x, y = at
    return svg.shape("path", "cover", d=f"M{x - 3.5:.1f} {y - 4:.1f}h7v4.5l-3.5 3.5l-3.5 -3.5z")


def _door(a: View, b: View) -> list[Shape]:
    """In the middle of the wall that they share. Those that share none show only a passage."""
    left, right = max(a.x, b.x), min(a.right, b.right)
    top, bottom = max(a.y, b.y), min(a.bottom, b.bottom)
    if min(right - left, bottom - top) < -0.1:
        return []
    x, y = (left + right) / 2, (top + bottom) / 2
    dx, dy = (_DOOR, 0) if right - left > bottom - top else (0, _DOOR)
    ends = (x - dx, y - dy), (x + dx, y + dy)
    jambs = (svg.line((a - dy / 4, b - dx / 4), (a + dy / 4, b + dx / 4)) for a, b in ends)
    door = svg.shape("path", "door", d=svg.line(*ends))
    return [door, svg.shape("path", "jamb", d="".join(jambs))]
