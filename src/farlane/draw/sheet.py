"""A framed sheet: a title, a window on the chart, and the legend."""

from collections.abc import Sequence
from math import ceil

from farlane.draw.keys import SWATCH, Key
from farlane.draw.lettering import fitted, shortened
from farlane.draw.scene import Theme, View
from farlane.draw.shapes import (
    NAMESPACE,
    Shape,
    drawing,
    lettered,
    plain,
    rectangle,
    shape,
    written,
)
from farlane.draw.styles import stylesheet

_FRAME = 36
_MARGIN = 56
_HEADING = 150
_KEY_WIDTH = 238
_KEY_HEIGHT = 25


def trim_height(width: float, keys: int) -> float:
    """How much of a sheet's height is not chart."""
    return _HEADING + _MARGIN + (_key_rows(width, keys) * _KEY_HEIGHT + 22 if keys else 0)


def _key_rows(width: float, keys: int) -> int:
    return ceil(keys / ((width - 2 * _MARGIN) // _KEY_WIDTH))


def chart_width(width: float) -> float:
    return width - 2 * _MARGIN


class Sheet:
    def __init__(self, width: float, height: float, keys: Sequence[Key] = ()) -> None:
        self.page = View(0, 0, width, height)
        self.keys = keys
        room = height - trim_height(width, len(keys))
        self.area = View(_MARGIN, _HEADING, chart_width(width), room)

    def scale_for(self, view: View) -> float:
        return view.scale_to_fit(self.area.width, self.area.height)

    def written(
        self,
        title: str,
        subtitle: str,
        view: View,
        chart: list[Shape],
        theme: Theme,
        zoom: float = 1,
    ) -> str:
        scale = self.scale_for(view)
        width, height = view.width * scale, view.height * scale
        x = self.area.x + (self.area.width - width) / 2
        y = self.area.y + (self.area.height - height) / 2
        shapes = [
            shape("title", text=title),
            shape("style", text=stylesheet(theme)),
            rectangle("ground", self.page),
            rectangle("frame", self.page.grown(-_FRAME), stroke_width=2),
            rectangle("frame", self.page.grown(-_FRAME - 5), stroke_width=0.6),
            *self._heading(title, subtitle),
            drawing("", view, chart, x=x, y=y, width=width, height=height),
            *self._legend(),
        ]
        size = {"width": self.page.width * zoom, "height": self.page.height * zoom}
        return written(drawing("chart", self.page, shapes, xmlns=NAMESPACE, **size))

    def _heading(self, title: str, subtitle: str) -> list[Shape]:
        middle = self.page.width / 2
        (words,), size = fitted(plain(title), [self.area.width * 0.95], 44, 14)
        heading = lettered("title", (middle, 98), words, size)
        below = shortened(plain(subtitle), 15, self.area.width)
        return [heading, lettered("caption", (middle, 126), below, 15), self._rule(142)]

    def _rule(self, y: float) -> Shape:
        outline = f"M{self.area.x} {y:.1f}h{self.area.width:.1f}"
        return shape("path", "frame", d=outline, stroke_width=0.6)

    def _legend(self) -> list[Shape]:
        if not self.keys:
            return []
        rows = _key_rows(self.page.width, len(self.keys))
        step = self.area.width / ceil(len(self.keys) / rows)
        entries = [self._rule(self.area.bottom + 8)]
        for at, (label, swatch) in enumerate(self.keys):
            x = self.area.x + at // rows * step + SWATCH.width / 2
            y = self.area.bottom + 34 + at % rows * _KEY_HEIGHT
            (words,), size = fitted(label, [step - SWATCH.width - 12], 13.5, 9)
            text = lettered("", (SWATCH.right + 7, 4.5), words, size, "start")
            entries.append(shape("g", "", [*swatch, text], transform=f"translate({x:.1f} {y:.1f})"))
        return entries
