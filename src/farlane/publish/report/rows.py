"""A table's row as it turned out: with its gaps filled, and with totals in place of its dice."""

import re
from collections.abc import Sequence

from msgspec import structs

from farlane.dice.notation import dice, is_dice
from farlane.dice.play import Line, Roll

_DICE = re.compile(
    r"\b(?P<dice>\d*d\d+(?: ?[+x×*-] ?\d+)?)\b(?:(?P<unit> credit| day| point)s\b)?", re.IGNORECASE
)


def with_rows_as_they_fell(scene: Sequence[Line]) -> list[Line]:
    """If the crew could not pay all that a row says, the line that tells so joins the story."""
    told: list[Line] = []
    says_a_total = False
    for line in scene:
        if "result" in line.facts and (rows := [n for n, e in enumerate(told) if e.kind == "row"]):
            told[rows[-1]] = _titled(told[rows[-1]], line.text)
            continue
        if line.roll and line.key.startswith("effect."):
            filled = [_with_total(each, line.roll) for each in told]
            told, says_a_total = filled, filled != told
        if "short" in line.facts and says_a_total:
            line = structs.replace(line, kind="story")
        told.append(line)
    return told


def row_title(row: Line) -> str:
    """Its roll keeps the table's own words, for the list of dice."""
    return row.facts.get("title") or (row.roll.meaning if row.roll else "")


def _titled(row: Line, title: str) -> Line:
    return (
        row if title == row_title(row) else structs.replace(row, facts=row.facts | {"title": title})
    )


def _with_total(line: Line, roll: Roll) -> Line:
    if line.kind == "row":
        return _titled(line, _filled(row_title(line), roll))
    if line.roll:
        return line
    return structs.replace(line, text=_filled(line.text, roll), about=_filled(line.about, roll))


def _filled(text: str, roll: Roll) -> str:
    """With the total for the first dice in ``text`` that are the roll's, whatever their sign."""
    total = abs(roll.total)
    for found in _DICE.finditer(text):
        if _span(found["dice"]) == _span(roll.dice):
            unit = found["unit"] + ("" if total == 1 else "s") if found["unit"] else ""
            return f"{text[: found.start()]}{total:,}{unit}{text[found.end() :]}"
    return text


def _span(notation: str) -> set[int]:
    return {abs(dice(notation).low), abs(dice(notation).high)} if is_dice(notation) else set()
