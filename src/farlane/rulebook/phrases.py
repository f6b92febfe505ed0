"""Fill in the braces in a table's text: ``{place}``, ``{1d6}`` or ``{names.ship}``."""

import re
from collections.abc import Callable, Mapping

from msgspec import structs

from farlane import limits
from farlane.dice.notation import dice, is_dice
from farlane.dice.source import Ask, Audience, Source
from farlane.dice.tables import LITERAL, Row, Table
from farlane.dice.typed_rolls import is_roll, read_roll
from farlane.errors import Refusal
from farlane.references import mid_sentence
from farlane.rulebook.book import Rulebook
from farlane.wording import capitalised

WORDING = Ask("wording", "Wording")

# A slot's words, or a function for words that take a roll or a search to find.
Slot = str | Callable[[], str]
Slots = Mapping[str, Slot]

BRACES = re.compile(r"\{([^{}]+)\}")
_VERDICTS = {None: "", True: " (success)", False: " (failure)"}
# {loot.item}, or with more to it: {2 different loot.item}, {loot.item on 1d6}.
TABLE_CALL = re.compile(
    r"\{(?:(?P<different>[1-9][0-9]?) different )?(?P<table>[a-z][\w-]*(?:\.[\w-]+)+)"
    r"(?: on (?P<dice>[^{}]+))?\}"
)
_TRIES_FOR_EACH = 100
_SENTENCE_GOES_ON = re.compile(r"[\w,;] $")


class TooManyRolls(Refusal):
    """Play says so and goes on. Anything else is refused."""


def too_many_rolls(name: str) -> Refusal:
    return TooManyRolls(
        f"The table {name} keeps calling for more rolls. Tables may call tables "
        f"{limits.TABLE_DEPTH} deep, and {limits.TABLE_ROLLS:,} times in all."
    )


def fill_braces(text: str, book: Rulebook, source: Source, slots: Slots | None = None) -> str:
    """Braces that name nothing stay as they are. A capital, as in ``{Place}``, gives a capital."""
    rolls = 0

    def expand(text: str, depth: int) -> str:
        return BRACES.sub(lambda found: fill(found, depth), text)

    def fill(found: re.Match[str], depth: int) -> str:
        nonlocal rolls
        name = found[1].lower()
        if slots and name in slots:
            slot = slots[name]
            words = slot if isinstance(slot, str) else slot()
            if _SENTENCE_GOES_ON.search(found.string, 0, found.start()):
                words = mid_sentence(words)
        elif name.startswith(LITERAL):
            return f"{{{found[1][1:]}}}"
        elif table := _table_called(name, book):
            rows = _rows_called(name, table, source)
            rolls += len(rows)
            if depth >= limits.TABLE_DEPTH or rolls > limits.TABLE_ROLLS:
                raise too_many_rolls(table.name)
            words = "; ".join(expand(row.result, depth + 1) for row in rows)
        elif is_roll(name):
            roll = read_roll(name)
            total = source.roll(WORDING, roll.dice)
            words = f"{total:,}{_VERDICTS[roll.succeeds(total)]}"
        else:
            return found[0]
        return capitalised(words) if found[1][0].isupper() else words

    return expand(text, 0)


def _table_called(words: str, book: Rulebook) -> Table | None:
    if "." not in words:
        return None
    if book.split_modifier(words)[0] in book.tables:
        return book.table_to_roll(words)
    call = TABLE_CALL.fullmatch(f"{{{words}}}")
    if not (call and call["table"] in book.tables and is_dice(call["dice"] or "d6")):
        return None
    table = book.table(call["table"])
    return structs.replace(table, dice=dice(call["dice"])) if call["dice"] else table


def _rows_called(words: str, table: Table, source: Source) -> list[Row]:
    """Different rows are never the row that called for them. A small table may run out."""
    call = TABLE_CALL.fullmatch(f"{{{words}}}") if " different " in words else None
    if not (call and call["different"]):
        return [source.roll_on(WORDING, table)]
    wanted, rows = int(call["different"]), dict[str, Row]()
    for _ in range(wanted * _TRIES_FOR_EACH):
        row = source.roll_on(WORDING, table)
        if call[0] not in row.result.lower():
            rows.setdefault(row.result, row)
        if len(rows) == wanted:
            break
    return list(rows.values())


def roll_row(ask: Ask, table: Table, book: Rulebook, source: Source) -> Row:
    """A table that only rolls its columns has no die itself, and theirs can be real dice."""

    def rolled(call: re.Match[str]) -> str:
        if call["different"] or not (column := _table_called(call[0][1:-1], book)):
            return call[0]
        return source.roll_on(
            structs.replace(ask, key=column.name, label=column.title), column
        ).result

    row = table.rows[0]
    # A column's table is named for the whole, as own.inn-colour is.
    if table.rows[1:] or f"{table.name}-" not in " ".join((row.result, *row.effects)):
        return source.roll_on(ask, table)
    row = structs.replace(row, result=TABLE_CALL.sub(rolled, row.result))
    if row.result == row.meaning:  # otherwise it is told once its braces are filled
        source.tell(row.result, secret=ask.audience is Audience.SECRET)
    return row


def phrase(table: str, book: Rulebook, source: Source, slots: Slots | None = None) -> str:
    """A quiet roll on a table of words."""
    return fill_braces(source.roll_on(WORDING, book.table(table)).result, book, source, slots)
