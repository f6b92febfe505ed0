"""Which kinds of record are searched, and which of their texts."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from farlane.campaign.fields import fields_of
from farlane.campaign.journal import JournalEntry, Prose
from farlane.campaign.record_lookup import EDITABLE
from farlane.world.briefs import Brief
from farlane.world.money import LedgerEntry
from farlane.world.records import CLASSINGS, Record
from farlane.world.systems import Body, System

_KINDS: tuple[type[Record], ...] = (*EDITABLE.values(), System, Brief)
# Each entry of the ledger is in the journal too.
SEARCHED = {
    kind.KIND: kind
    for kind in _KINDS
    if kind.DECLARED.count != "in play" and kind is not LedgerEntry
}
# Texts that have no box in a form.
_UNTITLED = ("paragraph", "hook", "secret", "memories")
_NOT_PROSE = ("name", "counts_as")


class Text(NamedTuple):
    words: str
    secret: bool = False
    is_note: bool = False


@cache
def _text_fields(kind: type[Struct]) -> list[str]:
    titled = [f.name for f in fields_of(kind).values() if f.shape in ("text", "line", "list")]
    names = [*titled, *(name for name in _UNTITLED if name in kind.__struct_fields__)]
    return [name for name in dict.fromkeys(names) if name not in _NOT_PROSE]


def texts_of(thing: Record | Body) -> Iterator[Text]:
    """All but its name. A system's are those of its worlds."""
    if isinstance(thing, System):
        for body in thing.bodies:
            yield from texts_of(body)
        return
    classing, withheld = CLASSINGS.get(type(thing)), getattr(thing, "withheld", ())
    for field in _text_fields(type(thing)):
        value = getattr(thing, field)
        secret = classing is None or field in classing.secret or field in withheld
        secret = secret or (isinstance(thing, Prose) and thing.secret)
        for words in value if isinstance(value, tuple) else (value,):
            if words and isinstance(words, str):
                yield Text(words, secret)
    for name, value in getattr(thing, "fields", {}).items():
        yield Text(f"{name}: {value}", f"field.{name}" in withheld)
    for note in getattr(thing, "notes", ()):
        yield Text(note.text, note.secret, is_note=True)


def texts_of_an_entry(entry: JournalEntry) -> Iterator[Text]:
    """Its lines. Its title and the prose that follows it are apart."""
    for line in entry.lines:
        meaning = line.roll.meaning if line.roll else ""
        yield Text(f"{line.text}: {meaning}" if meaning else line.text, line.secret)
