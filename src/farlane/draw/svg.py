"""SVG elements as plain data, the pens that draw them, and writing them out."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from farlane.control_characters import NOT_IN_XML, without_controls
from farlane.draw.geometry import Point, View

if TYPE_CHECKING:
    from jinja2 import Environment


NAMESPACE = "http://www.w3.org/2000/svg"

_FALLOFF = ((0, 1), (0.3, 0.62), (0.6, 0.22), (0.82, 0.05), (1, 0))


class Shape(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: Sequence["Shape"] = ()
    text: str = ""


def one_line(text: str) -> str:
    """With single spaces, and without the characters that XML forbids."""
    return " ".join(without_controls(text, also=NOT_IN_XML, put=" ").split())


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def shape(
    tag: str,
    classes: str = "",
    children: Sequence[Shape] = (),
    text: str = "",
    **attributes: str | float,
) -> Shape:
    """``stroke_width=2`` becomes ``stroke-width="2"``."""
    written = {"class": classes} if classes else {}
    for name, value in attributes.items():
        written[name.replace("_", "-")] = value if isinstance(value, str) else number(value)
    return Shape(tag, written, children, text and one_line(text))


def text_shape(classes: str, at: Point, text: str, size: float, anchor: str = "middle") -> Shape:
    """``at`` is on the baseline."""
    return shape("text", classes, text=text, x=at[0], y=at[1], font_size=size, text_anchor=anchor)


def rectangle(classes: str, view: View, **attributes: str | float) -> Shape:
    x, y, width, height = view
    return shape("rect", classes, (), "", x=x, y=y, width=width, height=height, **attributes)


def svg_element(
    classes: str, view: View, shapes: Sequence[Shape], **attributes: str | float
) -> Shape:
    return shape("svg", classes, shapes, "", viewBox=" ".join(map(number, view)), **attributes)


@cache
def templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

    return Environment(
        loader=PackageLoader("farlane.draw"),
        autoescape=select_autoescape(["svg"]),
        undefined=StrictUndefined,
    )


def to_svg(root: Shape) -> str:
    return templates().get_template("drawing.svg").render(shapes=[root])


def svg_file(view: View, shapes: Sequence[Shape], style: str, size: Point | None = None) -> str:
    """An SVG file with its own stylesheet. Without a ``size``, a unit is a pixel."""
    width, height = size or (view.width, view.height)
    parts = [shape("style", text=style), *shapes]
    return to_svg(svg_element("chart", view, parts, xmlns=NAMESPACE, width=width, height=height))


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def line(*points: Point) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def polygon(points: Iterable[Point]) -> str:
    return line(*points) + "z"


def rough_polygon(points: Iterable[Point]) -> str:
    """A polygon to the nearest unit, for when a unit is far less than a pixel."""
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points) + "z"


def circle(at: Point, radius: float) -> str:
    radius = round(radius, 2)
    half = f"a{radius} {radius} 0 1 0 "
    return f"M{at[0] - radius:.2f} {at[1]:.2f}{half}{2 * radius} 0{half}{-2 * radius} 0z"


def dot(at: Point) -> str:
    """The shortest way to write a disc: a line of no length, as wide as its pen."""
    return f"M{at[0]:.0f} {at[1]:.0f}h.1"


def placed(outline: Iterable[Point], at: Point, size: float) -> list[Point]:
    """An outline drawn round the origin with a radius of 1, moved and enlarged."""
    return [(at[0] + x * size, at[1] + y * size) for x, y in outline]


class Pen(NamedTuple):
    """The stylesheet gives the colours. Widths follow the zoom, so they are attributes."""

    classes: str
    width: float = 0
    dashes: tuple[float, ...] = ()

    def times(self, scale: float) -> "Pen":
        return Pen(self.classes, self.width * scale, tuple(dash * scale for dash in self.dashes))

    def draw(self, outlines: Iterable[str]) -> list[Shape]:
        """A layer of one path, which is empty if there are no outlines."""
        joined = "".join(outlines)
        return [self.path(joined)] if joined else []

    def path(self, outline: str) -> Shape:
        dashes = {"stroke_dasharray": " ".join(map(number, self.dashes))} if self.dashes else {}
        return shape("path", self.classes, (), "", d=outline, stroke_width=self.width, **dashes)


class Ink:
    """One layer of a drawing. All that one pen draws is one path, so the browser has few nodes.

    Glows lie lowest, then each pen in the order of its first use, then highlights and text.
    """

    def __init__(self, name: str = "chart") -> None:
        """``name`` keeps this drawing's gradients apart from those of others on the page."""
        self._name = name
        self._glows: dict[str, list[Shape]] = {}
        self._strokes: dict[Pen, list[str]] = {}
        self._highlights: list[Shape] = []
        self._texts: list[Shape] = []

    def draw(self, pen: Pen, *outlines: str) -> None:
        self._strokes.setdefault(pen, []).extend(outlines)

    def glow(self, tone: str, at: Point, radius: float) -> None:
        self._glows.setdefault(tone, []).append(shape("circle", cx=at[0], cy=at[1], r=radius))

    def highlight(self, at: Point, radius: float) -> None:
        """A white glow, over what the pens draw."""
        self._highlights.append(shape("circle", cx=at[0], cy=at[1], r=radius))

    def write(
        self, classes: str, at: Point, text: str, size: float, anchor: str = "middle"
    ) -> None:
        self._texts.append(text_shape(classes, at, text, size, anchor))

    def shapes(self) -> list[Shape]:
        glows = [self._glowing(tone, discs) for tone, discs in self._glows.items()]
        paths = [path for pen, parts in self._strokes.items() for path in pen.draw(parts)]
        highlights = [self._glowing("heat", self._highlights)] if self._highlights else []
        return [*glows, *paths, *highlights, *self._texts]

    def _glowing(self, tone: str, discs: list[Shape]) -> Shape:
        key = f"{self._name}-{tone}"
        stops = [shape("stop", tone, offset=at, stop_opacity=share) for at, share in _FALLOFF]
        gradient = shape("radialGradient", children=stops, id=key)
        kind = "glow-" + tone.partition("-")[0]
        return shape("g", kind, [gradient, *discs], fill=f"url(#{key})")
