"""SVG elements as plain data, and the template that writes them out."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from farlane.draw.scene import Point, View

if TYPE_CHECKING:
    from jinja2 import Environment

NAMESPACE = "http://www.w3.org/2000/svg"
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Shape(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: Sequence["Shape"] = ()
    text: str = ""


def plain(text: str) -> str:
    """On one line, without the characters that XML forbids."""
    return " ".join(_NOT_TEXT.sub(" ", text).split())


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
    return Shape(tag, written, children, text and plain(text))


def lettered(classes: str, at: Point, text: str, size: float, anchor: str = "middle") -> Shape:
    """``at`` is on the baseline."""
    return shape("text", classes, text=text, x=at[0], y=at[1], font_size=size, text_anchor=anchor)


def rectangle(classes: str, view: View, **attributes: str | float) -> Shape:
    x, y, width, height = view
    return shape("rect", classes, (), "", x=x, y=y, width=width, height=height, **attributes)


def drawing(classes: str, view: View, shapes: Sequence[Shape], **attributes: str | float) -> Shape:
    return shape("svg", classes, shapes, "", viewBox=" ".join(map(number, view)), **attributes)


@cache
def templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

    return Environment(
        loader=PackageLoader("farlane.draw"),
        autoescape=select_autoescape(["svg"]),
        undefined=StrictUndefined,
    )


def written(root: Shape) -> str:
    return templates().get_template("drawing.svg").render(shapes=[root])


def standalone(view: View, shapes: Sequence[Shape], style: str, size: Point | None = None) -> str:
    """An SVG file with its own stylesheet. Without a ``size``, a unit is a pixel."""
    width, height = size or (view.width, view.height)
    parts = [shape("style", text=style), *shapes]
    return written(drawing("chart", view, parts, xmlns=NAMESPACE, width=width, height=height))


def data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def line(*points: Point) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def polygon(points: Iterable[Point]) -> str:
    return line(*points) + "z"


def rough(points: Iterable[Point]) -> str:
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
