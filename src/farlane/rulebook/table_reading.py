"""Build a table from the way a rule pack writes it."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from farlane import limits
from farlane.dice.distribution import affordable, ways
from farlane.dice.notation import Dice, compact, dice
from farlane.dice.pools import die_name
from farlane.dice.tables import NO_END, Row, Standing, Table
from farlane.errors import Refusal
from farlane.rulebook.plain_data import convert
from farlane.wording import capitalised

_Heading = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]
_SPAN = re.compile(r"(-?[0-9]{1,12})(?:[-–](-?[0-9]{1,12})|(\+)|([-–]))?")


class _Written(Struct, forbid_unknown_fields=True):
    rows: list[str | dict[str, Any]]
    title: str = ""
    dice: Any = None
    standing: Standing = "house"
    collection: _Heading = ""
    group: _Heading = ""
    credit: Annotated[str, Meta(max_length=limits.CREDIT_CHARACTERS)] = ""


def read_table(name: str, written: Any, faults: list[str]) -> Table | None:
    """Rows give their ``roll``. Without dice they are a list, in which each has its ``weight``."""
    try:
        head = convert(written, _Written)
        if not head.rows:
            raise Refusal("It has no rows.")
        rolled = None if head.dice is None else convert(head.dice, Dice)
    except Refusal as refusal:
        faults.append(f"Table {name}: {refusal}")
        return None
    if rolled and _has_666_sides(rolled, head.rows):
        rolled = _die_of(666)
    rows: list[Row] = []
    for number, row in enumerate(head.rows, 1):
        try:
            rows.append(_read_row(row, rolled, rows[-1].high if rows else None))
        except Refusal as refusal:
            faults.append(f"Table {name}, row {number}: {refusal}")
    if len(rows) < len(head.rows):
        return None
    return Table(
        name=name,
        title=head.title or capitalised(re.sub(r"[._-]", " ", name)),
        dice=rolled or _die_of(rows[-1].high),
        rows=tuple(sorted(rows, key=lambda row: row.low)),
        standing=head.standing,
        collection=head.collection,
        group=head.group,
        credit=head.credit,
    )


def _has_666_sides(rolled: Dice, rows: list[str | dict[str, Any]]) -> bool:
    """Rows that are numbered from 1, or that weigh 666 in all, are not for three digit dice."""
    if compact(rolled.text) not in ("d666", "1d666"):
        return False
    keys = [row if isinstance(row, dict) else {} for row in rows]
    if spans := [_SPAN.fullmatch("".join(str(k["roll"]).split())) for k in keys if "roll" in k]:
        return any(span and span[1] != "00" and int(span[1]) <= 1 for span in spans)
    weights = (each.get("weight", 1) for each in keys)
    return sum(weight for weight in weights if isinstance(weight, int)) >= 666


def _die_of(sides: int) -> Dice:
    # A d66 would be read as tens and units.
    return dice("2*d33-d2+1" if sides == 66 else die_name(sides))


def _read_row(written: str | dict[str, Any], rolled: Dice | None, last: int | None) -> Row:
    keys = {"result": written} if isinstance(written, str) else dict(written)
    if "roll" in keys:
        if rolled is None:
            raise Refusal('It has a roll, so the table needs its dice, such as dice = "2d6".')
        low, high = _read_span(str(keys.pop("roll")), rolled)
    else:
        weight = convert(keys.pop("weight", 1), int)
        if not 1 <= weight <= 1000:
            raise Refusal("Its weight must be from 1 to 1,000.")
        low = _next_total(rolled, last)
        high = low + weight - 1
    return convert({**keys, "low": low, "high": high}, Row)


def _next_total(rolled: Dice | None, last: int | None) -> int:
    if last is None:
        return (rolled.usual_low if rolled.open_below else rolled.low) if rolled else 1
    if rolled and (len(rolled.sides) > 1 or rolled.throws_again) and affordable(rolled):
        return next((total for total in ways(rolled) if total > last), last + 1)
    return last + 1


def _read_span(text: str, rolled: Dice) -> tuple[int, int]:
    found = _SPAN.fullmatch("".join(text.split()))
    if not found:
        raise Refusal(f"“{text}” is not a roll. Write it like 7, 2-4, 2- or 12+.")
    low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
    if high < low:
        raise Refusal(f"The roll “{text}” runs backwards.")
    if found[3] and (rolled.open_above or low > rolled.high):
        return low, NO_END
    if found[4]:
        return rolled.low if high >= rolled.low else -NO_END, high
    return low, max(high, rolled.high) if found[3] else high
