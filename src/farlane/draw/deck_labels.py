"""Fit each compartment's whole name into it: on more lines, smaller, or else in a key below."""

from textwrap import wrap
from typing import NamedTuple

from farlane.draw.geometry import View

SIZE = 9.5
_SMALLEST = 7
_MOST_LINES = 3


class RoomLabel(NamedTuple):
    lines: list[str]
    size: float
    in_key: bool = False  # the room shows only its number

    @property
    def width(self) -> float:
        return max(map(ems, self.lines)) * self.size

    @property
    def height(self) -> float:
        return 5 + len(self.lines) * (self.size + 1.5)


def ems(text: str) -> float:
    """No less than the width of these capitals, with their spacing, in any usual typeface."""
    return sum(
        0.42 if c in " I'’.-" else 1.08 if c in "MWÆŒ" or c > "\u2e7f" else 0.78 for c in text
    )


def room_label(name: str, number: int, room: View) -> RoomLabel:
    """The largest that fits, on the fewest lines."""
    words = " ".join(name.upper().split())
    wrapped = (wrap(words, width, break_long_words=False) for width in range(len(words), 0, -1))
    labels = [
        RoomLabel(lines, min(SIZE, (room.width - 8) / max(map(ems, lines))))
        for lines in wrapped
        if len(lines) <= _MOST_LINES
    ]
    fitting = [each for each in labels if each.size >= _SMALLEST and each.height <= room.height]
    return max(fitting, key=lambda each: each.size, default=RoomLabel([str(number)], SIZE, True))


def key_lines(labels: dict[str, RoomLabel], width: float) -> list[str]:
    keyed = (f"{label.lines[0]}  {name}" for name, label in labels.items() if label.in_key)
    return [line for entry in keyed for line in wrap(entry, int(width / SIZE / 1.08))]
