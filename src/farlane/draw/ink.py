"""One layer of a drawing. All that one pen draws becomes one path, so the browser has few nodes."""

from typing import NamedTuple

from farlane.draw.scene import Point
from farlane.draw.shapes import Shape, lettered, number, shape

_FALLOFF = ((0, 1), (0.3, 0.62), (0.6, 0.22), (0.82, 0.05), (1, 0))


class Pen(NamedTuple):
    """The stylesheet gives the colours. Widths follow the zoom, so they are attributes."""

    classes: str
    width: float = 0
    dashes: tuple[float, ...] = ()

    def times(self, scale: float) -> "Pen":
        return Pen(self.classes, self.width * scale, tuple(dash * scale for dash in self.dashes))

    def path(self, outline: str) -> Shape:
        dashes = {"stroke_dasharray": " ".join(map(number, self.dashes))} if self.dashes else {}
        return shape("path", self.classes, (), "", d=outline, stroke_width=self.width, **dashes)


class Ink:
    """Glows lie lowest, then each pen in the order of its first use, then shines and letters."""

    def __init__(self, name: str = "chart") -> None:
        """``name`` keeps this drawing's gradients apart from those of others on the page."""
        self._name = name
        self._glows: dict[str, list[Shape]] = {}
        self._strokes: dict[Pen, list[str]] = {}
        self._shines: list[Shape] = []
        self._letters: list[Shape] = []

    def draw(self, pen: Pen, *outlines: str) -> None:
        self._strokes.setdefault(pen, []).extend(outlines)

    def glow(self, tone: str, at: Point, radius: float) -> None:
        self._glows.setdefault(tone, []).append(shape("circle", cx=at[0], cy=at[1], r=radius))

    def shine(self, at: Point, radius: float) -> None:
        """A white heat, over what the pens draw."""
        self._shines.append(shape("circle", cx=at[0], cy=at[1], r=radius))

    def write(
        self, classes: str, at: Point, text: str, size: float, anchor: str = "middle"
    ) -> None:
        self._letters.append(lettered(classes, at, text, size, anchor))

    def shapes(self) -> list[Shape]:
        glows = [self._glowing(tone, discs) for tone, discs in self._glows.items()]
        paths = [pen.path("".join(parts)) for pen, parts in self._strokes.items() if parts]
        shines = [self._glowing("heat", self._shines)] if self._shines else []
        return [*glows, *paths, *shines, *self._letters]

    def _glowing(self, tone: str, discs: list[Shape]) -> Shape:
        key = f"{self._name}-{tone}"
        stops = [shape("stop", tone, offset=at, stop_opacity=share) for at, share in _FALLOFF]
        gradient = shape("radialGradient", children=stops, id=key)
        kind = "glow-" + tone.partition("-")[0]
        return shape("g", kind, [gradient, *discs], fill=f"url(#{key})")
