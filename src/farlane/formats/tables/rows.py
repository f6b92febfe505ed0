"""What every table reader shares: rows, the rolls that open them, and the title above."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import lcm
from typing import NamedTuple

from msgspec import Struct

from farlane import limits
from farlane.dice.notation import dice, is_dice
from farlane.dice.pools import die_name
from farlane.errors import Refusal
from farlane.formats.spreadsheet import heading_key
from farlane.formats.tables.markup import plain_markdown
from farlane.formats.text import TextLine, line_numbers, tidy

_DASH = r"[-‐‑‒–—―−~]"
_NUMBER = r"[-−–]?[0-9]{1,6}"
ROLL = (
    rf"(?P<under>≤ ?|<= ?|up to )?(?P<over>≥ ?|>= ?)?(?P<low>{_NUMBER})"
    rf"(?:(?: ?{_DASH} ?|--|\.\.\.?|…| to | or )(?P<high>{_NUMBER})(?![0-9]|[dD][0-9])"
    r"|(?P<up> ?\+| or (?:more|higher|above|over)| and (?:up|above|over))"
    rf"|(?P<down> or (?:less|lower|fewer|below|under)| and (?:below|under)|{_DASH}(?=\s|$)))?"
)
_WHOLE = re.compile(rf"[(\['*_]{{0,3}}{ROLL}(?:[.,]0+)?[.:)\]*_%]{{0,4}}", re.IGNORECASE)
# A German d6 is a W6. A bare 3D is dice unless a word in lower case follows, as in "3D printer".
_DICE = (
    r"(?i:[0-9]{0,3}[dw](?:[0-9]{1,6}|%)(?:k[hl]?[0-9])?|[1-9]d(?! (?-i:[a-z])))"
    r"(?:[+-][0-9]{1,3})?"
)
NAMED_DICE = re.compile(rf"(?<![\w+-]){_DICE}(?!\w)")
_COMMON_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_PAIRS = {(2, 8): "2d4", (2, 12): "2d6", (2, 16): "2d8", (2, 20): "2d10", (2, 24): "2d12"}
_CURVES = {**_PAIRS, (3, 12): "3d4", (3, 18): "3d6", (3, 24): "3d8", (3, 30): "3d10"}
_SPELT_OUT = {"d6*10+d6": "d66", "d6*100+d6*10+d6": "d666"}

MOST_ROWS = limits.TABLE_ROWS
HIGHEST_START = 11  # the highest that a table's first roll can be, which is on a d66
BLANK = "—"  # a result with no words, which still has its chance
_LARGEST_DIE = 20_000  # past which a table has no exact odds

ROLL_HEADINGS = {
    "roll", "rolls", "dice", "die", "range", "no", "number", "score", "total", "dieroll", "diceroll"
}  # fmt: skip
TEXT_HEADINGS = {"result", "results", "text", "description", "entry", "outcome", "effect"}
WEIGHT_HEADINGS = {
    "weight", "weights", "weighting", "chance", "chances", "odds", "frequency", "probability",
    "percent", "percentage", "likelihood",
}  # fmt: skip

_DICE_ASIDE = re.compile(
    rf"[(\[](?:[Rr]oll )?{_DICE}[)\]]|^(?:[Rr]oll |dice: ?)?{_DICE}(?: |$)| (?:[Rr]oll )?{_DICE}:?$"
)
_OPENS_WITH_DICE = re.compile(rf"\s*(?:[Rr]oll )?{_DICE}\s+[A-Z]")
_NOTE_MARKUP = re.compile(r"\s*(?:(?:#[^\s#]+\s*)+$|`dice: ?[\[\w][^`]*`\s*$|!\[|\w+:: )")
_CALLOUT = re.compile(r"^> *(?:\[!\w+\][-+]?)?")
_SENTENCE = re.compile(r"[a-z]{3}\.(?: |$)")
_KEY = re.compile(r"(name|title|dice)\s*:\s*(.*)", re.IGNORECASE)
RULE = re.compile(r"[\s|:+>]*+[-=_─*]{3}[-=_─*\s|:+]*+|\s*+\|?(?::?-++:?\|)++(?::?-++:?)?\s*+")


class RollRange(NamedTuple):
    low: int
    high: int
    upwards: bool = False  # 12+
    downwards: bool = False  # 2 or less

    def __str__(self) -> str:
        if self.upwards:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"

    def follows(self, other: "RollRange") -> bool:
        """On a d66, 21 comes after 16."""
        tens_turn = 10 < other.high < 60 and other.high % 10 == 6 and self.low == other.high + 5
        return self.low == other.high + 1 or tens_turn

    def overlaps(self, other: "RollRange") -> bool:
        return self.low <= other.high and other.low <= self.high


def count_consecutive(rolls: Iterable[RollRange]) -> int:
    """How many, once sorted, follow straight on from the one before."""
    return sum(after.follows(before) for before, after in pairwise(sorted(set(rolls))))


def range_of_match(found: re.Match[str]) -> RollRange:
    low, high = (_value(end) for end in (found["low"], found["high"] or found["low"]))
    if found["low"] == "00" and high != low:  # percentile dice counted from 00 to 99
        low = 0
    elif found["high"] == "0" and low > 0:  # the 0 of a d10
        high = 10
    upwards, downwards = found["up"] or found["over"], found["down"] or found["under"]
    return RollRange(low, high, bool(upwards), bool(downwards))


def read_range(cell: str) -> RollRange | None:
    found = _WHOLE.fullmatch(" ".join(cell.split()))
    return range_of_match(found) if found else None


def read_weight(cell: str) -> Fraction | None:
    """``3``, ``12.5%``, ``0,25`` or ``2.5E-02``."""
    found = re.fullmatch(
        r"([0-9]{1,6}(?:\.[0-9]{1,20}|,[0-9]{1,2})?(?:[eE][-+][0-9]{1,2})?) ?%?", cell
    )
    return Fraction(found[1].replace(",", ".")) if found else None


def _value(number: str) -> int:
    return {"00": 100, "000": 1000}.get(number) or int(re.sub("[−–]", "-", number))


def dice_named(heading: str) -> str:
    """The dice in a title or a heading, such as ``Mishaps (2D6)``."""
    found = NAMED_DICE.search(heading)
    return plain_dice(found[0].lower().replace("w", "d")) if found else ""


def plain_dice(text: str) -> str:
    """``1D%`` is d100, and ``2D`` is 2d6. Nothing, if it is not dice."""
    if not is_dice(text) or not dice(text).pools:
        return ""
    plain = re.sub("d(?:%|00)", "d100", str(dice(text)).lower())
    if not re.search("d[0-9f]", plain):
        plain = re.sub("(?<=[0-9])d(?![a-z])", "d6", plain)
    plain = re.sub("^1d", "d", plain)
    return _SPELT_OUT.get(plain.replace("+1d", "+d"), plain)


def dice_for(rolls: Sequence[RollRange]) -> str:
    """The likeliest dice to give these numbers."""
    low, high = min(roll.low for roll in rolls), max(roll.high for roll in rolls)
    ends = "".join(f"{roll.low}{roll.high}" for roll in rolls)
    if set(ends) <= set("123456"):
        if low >= 11 and 60 < high <= 66:
            return "d66"
        if low >= 111 and 600 < high <= 666:
            return "d666"
    if curve := _CURVES.get((low, high)):
        return curve
    if any(roll.downwards or roll.upwards for roll in rolls):
        open_below = any(roll.downwards for roll in rolls)
        if (low == 2 or (open_below and 2 < low < 7)) and 7 < high < 18:
            return "2d6"
        if low == 1 and high not in _COMMON_SIDES and high < 100:
            return f"d{min(_COMMON_SIDES, key=lambda sides: (abs(sides - high), -sides))}"
    return even_dice(low, high)


def even_dice(low: int, high: int) -> str:
    """Dice that give each number from ``low`` to ``high`` equally often."""
    sides = high - low + 1
    if sides == 66:  # a d66 would be read as tens and units
        return f"2*d33-d2{low:+}"
    return die_name(sides) if low == 1 else f"{die_name(sides)}{low - 1:+}"


class ParsedRow(NamedTuple):
    where: str  # such as "line 4"
    roll: RollRange | None
    text: str
    cells: Sequence[tuple[str, str]] = ()  # each with its heading, before they become the text
    column: str = ""  # its heading, if each column is rolled by itself


class ParsedTable(Struct, kw_only=True):
    """A table as one form's reader found it, before it is checked."""

    rows: list[ParsedRow]
    title: str = ""
    heading: str = ""  # of its one column of words, which serves if it has no other name
    dice: str = ""  # as the text itself names them
    columns: str = ""  # how they were read, if there is more than one way
    renumbered: bool = False  # by weight, so that no other dice will do
    remarks: list[str] = []

    def leave_out(self, why: str, lines: Iterable[int]) -> None:
        """Say which lines were not used, if any."""
        if numbers := sorted(set(lines)):
            self.remarks.append(f"Left out, {why}: {line_numbers(numbers)}.")


def by_weight(
    found: ParsedTable, weighted: Sequence[tuple[ParsedRow, Fraction | int]]
) -> ParsedTable:
    """Give the table these rows, numbered on one die so that each has its share of the sides."""
    never = (row.where for row, weight in weighted if not weight)
    found.remarks += [f"Left out, as its weight is 0: {where}." for where in never]
    total = sum(weight for _, weight in weighted)
    scale = Fraction(lcm(*(weight.denominator for _, weight in weighted)))
    if total * scale > _LARGEST_DIE:
        scale = Fraction(_LARGEST_DIE - MOST_ROWS, total)
        found.remarks.append("Its weights are too large for one die, so they were rounded.")
    found.rows, reached = [], 0
    for row, weight in weighted:
        if weight:
            low, reached = reached + 1, reached + max(round(weight * scale), 1)
            found.rows.append(row._replace(roll=RollRange(low, reached), text=row.text or BLANK))
    found.dice, found.renumbered = even_dice(1, max(reached, 1)), True
    return found


def too_many_rows() -> Refusal:
    return Refusal(f"A table may have {MOST_ROWS:,} rows at most. Split it into smaller ones.")


def is_heading(text: str) -> bool:
    """Such as ``2d6 Result``, which a table repeats at the top of each column."""
    words = text.split()
    headings = ROLL_HEADINGS | TEXT_HEADINGS
    known = (heading_key(word) in headings or dice_named(word) for word in words)
    return bool(RULE.fullmatch(text)) or (1 < len(words) < 9 and all(known))


def is_note(text: str) -> bool:
    """Such as ``* Illegal`` or ``DMs: +1 if armed``, which under a table is no part of a row."""
    return bool(re.match(r"[*†‡]|DMs?\b|[A-Z]\w*(?: \w+)?: ", text))


def heads_columns(text: str) -> bool:
    """Such as ``D20 Event``, which is a title only if there is no other."""
    return is_heading(text) or bool(_OPENS_WITH_DICE.match(text))


def heading_level(text: str) -> int:
    """1 to 6 for a Markdown heading, and otherwise 0."""
    found = re.match(r"(#{1,6}) +\S", text)
    return len(found[1]) if found else 0


def without_front_matter(lines: list[TextLine]) -> tuple[dict[str, str], list[TextLine]]:
    filled = [line for line in lines if line.text.strip()]
    fences = [line.number for line in filled if line.text.strip() == "---"]
    if len(fences) < 2 or fences[0] != filled[0].number or ":" not in filled[1].text:
        return {}, lines
    keys = (_KEY.fullmatch(line.text.strip()) for line in lines[: fences[1]])
    return {key[1].lower(): key[2].strip("\"' ") for key in keys if key}, lines[fences[1] :]


def with_title(found: ParsedTable, above: Sequence[TextLine]) -> ParsedTable:
    """Take the title, and the dice if the rows' own heading lacks them, from the lines above."""
    unruled = (line for line in above if not RULE.fullmatch(line.text))
    filled = [line for line in unruled if line.text.strip(' \t,;|"')]
    named = (dice_named(line.text) for line in reversed(filled))
    found.dice = found.dice or next(filter(None, named), "")
    worded = [line for line in filled if not is_heading(line.text) and _title(line.text)]
    marked = [line for line in worded if heading_level(line.text)]
    top = min((heading_level(line.text) for line in marked), default=0)
    marked = [line for line in marked if heading_level(line.text) == top]
    short = [line for line in worded if _could_be_title(line.text)]
    short.sort(key=lambda line: heads_columns(line.text))
    chosen = marked[-1:] or short[:1]
    found.title = "".join(_title(line.text) for line in chosen)
    others = (line for line in worded if line not in chosen)
    found.leave_out(
        "above the table", (number for number, text in others if not heads_columns(text))
    )
    return found


def _could_be_title(text: str) -> bool:
    """Not a sentence, nor a note's tags or properties."""
    return len(text) <= 80 and not _SENTENCE.search(text) and not _NOTE_MARKUP.match(text)


def _title(text: str) -> str:
    words = tidy(plain_markdown(_CALLOUT.sub("", text[:500]))).strip('#*_,;|" ')
    twice = re.fullmatch(r"(.+?)(?: \1)+", words)  # over each column of the page
    return tidy(_DICE_ASIDE.sub("", twice[1] if twice else words)).strip(":—–- ")
