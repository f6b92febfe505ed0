"""Fill in the braces in a table's text: ``{place}``, ``{1d6}`` or ``{names.ship}``."""

import re
from collections.abc import Callable, Mapping

from farlane import limits
from farlane.dice.source import Ask, Source
from farlane.dice.tables import LITERAL
from farlane.dice.typed_rolls import is_roll, read_roll
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.wording import capitalised

WORDING = Ask("wording", "Wording")

# A slot's words, or a function for words that take a roll or a search to find.
Slots = Mapping[str, str | Callable[[], str]]

_BRACES = re.compile(r"\{([^{}]+)\}")
_VERDICTS = {None: "", True: " (success)", False: " (failure)"}


def too_many_rolls(name: str) -> Refusal:
    return Refusal(
        f"The table {name} keeps calling for more rolls. Tables may call tables "
        f"{limits.TABLE_DEPTH} deep, and {limits.TABLE_ROLLS:,} times in all."
    )


def fill_braces(text: str, book: Rulebook, source: Source, slots: Slots | None = None) -> str:
    """Braces that name nothing stay as they are. A capital, as in ``{Place}``, gives a capital."""
    rolls = 0

    def expand(text: str, depth: int) -> str:
        return _BRACES.sub(lambda found: fill(found, depth), text)

    def fill(found: re.Match[str], depth: int) -> str:
        nonlocal rolls
        name = found[1].lower()
        if slots and name in slots:
            slot = slots[name]
            words = slot if isinstance(slot, str) else slot()
        elif name.startswith(LITERAL):
            return f"{{{found[1][1:]}}}"
        elif "." in name and book.split_modifier(name)[0] in book.tables:
            rolls += 1
            if depth >= limits.TABLE_DEPTH or rolls > limits.TABLE_ROLLS:
                raise too_many_rolls(name)
            words = expand(source.roll_on(WORDING, book.table_to_roll(name)).result, depth + 1)
        elif is_roll(name):
            roll = read_roll(name)
            total = source.roll(WORDING, roll.dice)
            words = f"{total:,}{_VERDICTS[roll.succeeds(total)]}"
        else:
            return found[0]
        return capitalised(words) if found[1][0].isupper() else words

    return expand(text, 0)


def phrase(table: str, book: Rulebook, source: Source, slots: Slots | None = None) -> str:
    """A quiet roll on a table of words."""
    return fill_braces(source.roll_on(WORDING, book.table(table)).result, book, source, slots)
