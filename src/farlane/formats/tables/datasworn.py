"""Read the oracle tables of a Datasworn book, in the JSON of versions 0.0.10 and 0.1.0."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from msgspec import Struct, field

from farlane import limits
from farlane.control_characters import without_controls
from farlane.errors import Refusal
from farlane.formats.tables.markup import check_row_length, without_braces
from farlane.formats.tables.rows import BLANK, even_dice
from farlane.formats.text import is_json, quoted, read_json, tidy
from farlane.rulebook.phrases import TABLE_CALL
from farlane.rulebook.table_collections import FoundTable
from farlane.rulebook.table_drafts import OWN_FAMILY, DraftRow, DraftTable
from farlane.wording import count, listing

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_PLACEHOLDER = re.compile(r"\{\{(\w{1,30})[:>]([^{}]{1,300})\}\}")
_MARKUP = re.compile(r"[\[*_`\\&<]")
_MOST_ROLLS = 20
_DEEPEST = 20


class _Author(Struct):
    name: str = ""


class _Source(Struct):
    title: str = ""
    authors: list[_Author] = []
    url: str | None = None
    license: str | None = None


class _Roll(Struct, frozen=True):
    oracle: str | None = None  # or else the same table
    auto: bool = False
    duplicates: str = "reroll"
    dice: str | None = None
    number_of_rolls: int = 1


class _Range(Struct):
    min: int | None = None
    max: int | None = None


class _Row(_Range):
    roll: _Range | None = None  # from version 0.1.0
    text: str = ""
    text2: str | None = None
    text3: str | None = None
    oracle_rolls: list[_Roll] | None = None
    template: dict[str, Any] | None = None


class _Oracle(Struct):
    rows: list[_Row]
    dice: str = "1d100"
    column_labels: dict[str, str | None] = {}
    source: _Source | None = field(default=None, name="_source")
    match: Any = None


class _Collection(Struct):
    name: str = ""
    contents: dict[str, dict[str, Any]] | None = None
    collections: dict[str, "_Collection"] | None = None
    column_labels: dict[str, str | None] = {}
    source: _Source | None = field(default=None, name="_source")


class _Book(_Source):
    id: str = field(default="book", name="_id")
    oracles: dict[str, _Collection] = {}


class _Entry(NamedTuple):
    name: str
    path: tuple[str, ...]  # the names of its collections, and then its own
    written: dict[str, Any]
    source: _Source
    labels: dict[str, str | None]


def is_book(text: str) -> bool:
    return is_json(text) and '"datasworn_version"' in text


def read_datasworn(text: str, file: str) -> list[FoundTable]:
    try:
        book = msgspec.convert(read_json(text), _Book)
    except (msgspec.ValidationError, RecursionError):
        raise Refusal("It is a Datasworn book in a shape that Farlane does not know.") from None
    entries = [
        entry
        for key, collection in book.oracles.items()
        for entry in _entries(collection, f"{book.id}/{key}", (), book)
    ]
    if not entries:
        raise Refusal("It is a Datasworn book with no oracle tables. Only those are read.")
    titles = _titles(entries)
    collection = _line(book.title or book.id)
    return [_found(entry, titles, collection, file) for entry in entries]


def _entries(
    collection: _Collection, keys: str, above: tuple[str, ...], source: _Source
) -> Iterator[_Entry]:
    if len(above) > _DEEPEST:
        raise Refusal(f"Its collections are nested more than {_DEEPEST} deep.")
    path, source = (*above, _line(collection.name)), collection.source or source
    for key, written in (collection.contents or {}).items():
        name = _table_name(str(written.get("_id") or f"{keys}/{key}"))
        own = _line(str(written.get("name") or key))
        yield _Entry(name, (*path, own), written, source, collection.column_labels)
    for key, inner in (collection.collections or {}).items():
        yield from _entries(inner, f"{keys}/{key}", path, source)


def _table_name(id: str) -> str:
    """``book/oracles/core/action`` and ``oracle_rollable:book/core/action`` are one table."""
    path = id.partition(":")[2] or id.replace("/oracles/", "/", 1)
    return ".".join([OWN_FAMILY, *re.findall(r"[a-z0-9_]+", path.lower())])


def _titles(entries: list[_Entry]) -> dict[str, str]:
    """Dozens are called “Feature”, so each has as much of its path as tells it from the rest."""
    paths = {e.name: tuple(part.removesuffix(" Oracles") for part in e.path) for e in entries}
    endings = Counter(path[at:] for path in paths.values() for at in range(len(path)))

    def title(path: tuple[str, ...]) -> str:
        shortest = 1 if path[-1].startswith(path[-2]) else 2
        tails = (path[-length:] for length in range(shortest, len(path)))
        return ": ".join(next((tail for tail in tails if endings[tail] == 1), path))

    return {name: title(path)[: limits.NAME_CHARACTERS] for name, path in paths.items()}


def _found(entry: _Entry, titles: Mapping[str, str], collection: str, file: str) -> FoundTable:
    found = FoundTable(
        name=entry.name,
        title=titles[entry.name],
        file=file,
        collection=collection,
        group=" › ".join(entry.path[:-1])[: limits.NAME_CHARACTERS],
        from_book=True,
    )
    try:
        oracle = msgspec.convert(entry.written, _Oracle, strict=False)
        rows, remarks = _rows(oracle, entry, titles)
    except msgspec.ValidationError:
        return found.marked("refused", "Its rows are not in the shape that Datasworn gives them.")
    except Refusal as refusal:
        return found.marked("refused", str(refusal))
    return msgspec.structs.replace(
        found,
        draft=DraftTable(dice=_dice(oracle.dice), rows=tuple(rows)),
        credit=_credit(oracle.source or entry.source),
        remarks=tuple(remarks),
    )


def _dice(written: str) -> str:
    """Datasworn's d66 would have 66 sides."""
    return re.sub(r"^1d66\b", even_dice(1, 66), written)


def _credit(source: _Source) -> str:
    authors = listing(filter(None, (author.name for author in source.authors)))
    work = source.title + (f", by {authors}" if authors else "")
    work += f" ({source.url})" if source.url else ""
    licence = f"Licence: {source.license}" if source.license else "It states no licence."
    return tidy(without_controls(f"Adapted from {work}. {licence}"))[: limits.CREDIT_CHARACTERS]


def _rows(
    oracle: _Oracle, entry: _Entry, titles: Mapping[str, str]
) -> tuple[list[DraftRow], list[str]]:
    rows, unrolled = [], []
    for row in oracle.rows:
        span = row.roll or row
        if span.min is None or span.max is None:
            unrolled.append(quoted(_plain(row.text)))
        else:
            result, text = _words(row, entry.name, entry.labels | oracle.column_labels, titles)
            rows.append(DraftRow(roll=f"{span.min}-{span.max}", result=result, text=text))
    remarks = [f"Left out, with no range to be rolled on: {listing(unrolled)}."] if unrolled else []
    remarks += _mend_calls(rows, titles)
    if oracle.match:
        remarks.append("Its rule for dice that match is left to you.")
    return rows, remarks


def _mend_calls(rows: list[DraftRow], titles: Mapping[str, str]) -> list[str]:
    """Starforged's own templates call for tables that have since moved down into a collection."""
    moved: dict[str, None] = {}

    def mended(call: re.Match[str]) -> str:
        name = call["table"]
        if name in titles:
            return call[0]
        parent, _, key = name.rpartition(".")
        below = [n for n in titles if n.startswith(f"{parent}.") and n.endswith(f".{key}")]
        if len(below) != 1:
            return call[0]
        moved[f"“{titles[below[0]]}”"] = None
        return call[0].replace(name, below[0])

    for at, row in enumerate(rows):
        result, text = TABLE_CALL.sub(mended, row.result), TABLE_CALL.sub(mended, row.text)
        rows[at] = msgspec.structs.replace(row, result=result, text=text)
    return [f"Its links are out of date, and are taken to mean {listing(moved)}."] if moved else []


def _words(
    row: _Row, own: str, labels: Mapping[str, str | None], titles: Mapping[str, str]
) -> tuple[str, str]:
    """The result and the text. Rolls that are not ``auto`` are only suggested."""
    result, *columns = (_column(row, key) for key in ("text", "text2", "text3"))
    texts = [
        f"{_plain(label)}: {words}" if (label := labels.get(key)) else words
        for key, words in zip(("text2", "text3"), columns, strict=True)
        if words
    ]
    templated, calls = " ".join([result, *columns]), []
    for roll in row.oracle_rolls or ():
        name = _table_name(roll.oracle) if roll.oracle else own
        if not 1 <= roll.number_of_rolls <= _MOST_ROLLS:
            raise Refusal(f"A row may call for 1 to {_MOST_ROLLS} rolls on a table.")
        if f"{{{name}}}" in templated:
            continue
        if roll.auto:
            calls.append(_call(roll, name, own))
        else:
            title = titles.get(name) or name.rpartition(".")[2].replace("_", " ").title()
            texts.append(_suggestion(roll, title))
    result = ": ".join(filter(None, [result.rstrip(".:") if calls else result, " + ".join(calls)]))
    ended = [text if text[-1] in ".!?" else f"{text}." for text in texts]
    text = " ".join(ended)
    check_row_length(len(result) + len(text))
    return result or BLANK, text


def _call(roll: _Roll, name: str, own: str) -> str:
    table = f"{name} on {_dice(roll.dice)}" if roll.dice else name
    if roll.duplicates == "reroll" and (roll.number_of_rolls > 1 or name == own):
        return f"{{{roll.number_of_rolls} different {table}}}"
    calls = "; ".join([f"{{{table}}}"] * roll.number_of_rolls)
    worse = roll.duplicates == "make_it_worse"
    return f"{calls} (the same result twice makes it worse)" if worse else calls


def _suggestion(roll: _Roll, title: str) -> str:
    times = f" {count(roll.number_of_rolls, 'time')}" if roll.number_of_rolls > 1 else ""
    dice = f" {_plain(roll.dice)}" if roll.dice else ""
    return f"For more, roll{dice}{times} on “{title}”."


def _column(row: _Row, key: str) -> str:
    """Its template, if it has one that asks only for other tables' results."""
    template = str((row.template or {}).get(key) or "")
    asked = _PLACEHOLDER.findall(template)
    if not asked or any(column not in ("text", "result") for column, _ in asked):
        return _plain(getattr(row, key) or "")
    # Markdown may span a placeholder, so the whole is made plain first.
    pieces = _plain(_PLACEHOLDER.sub("\ufffc", template.replace("\ufffc", ""))).split("\ufffc")
    calls = [f"{{{_table_name(id)}}}" for _, id in asked]
    return "".join(piece + call for piece, call in zip(pieces, [*calls, ""], strict=False))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt()


def _plain(text: str) -> str:
    text = _PLACEHOLDER.sub("", text[: limits.TEXT_CHARACTERS + 1])
    if _MARKUP.search(text):
        tokens = _markdown().parseInline(text)[0].children or []
        text = "".join(" " if t.type.endswith("break") else t.content for t in tokens)
    return without_braces(tidy(without_controls(text)))


def _line(text: str) -> str:
    return _plain(text)[: limits.NAME_CHARACTERS]
