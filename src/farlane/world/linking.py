"""Turn the names in typed or imported text into references, once, as the text is saved.

In a description or a rumour, a name then follows its thing. In a note or in prose it stays as it
was written, unless it is in [[brackets]]. Either way, the players don't read it while it is hidden.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import chain, pairwise
from typing import Any, NamedTuple, Self, TypeVar, get_type_hints

from msgspec import Struct, structs

from farlane import references
from farlane.references import Style
from farlane.wording import folded
from farlane.world.chart import Faction
from farlane.world.crew import Item
from farlane.world.draft import Draft
from farlane.world.records import DECLARED_KINDS, SHORT, LinkedName, Record, Records
from farlane.world.reference_names import ReferenceNames
from farlane.world.threads import Thread

T = TypeVar("T")

_OPEN_TEXTS = {"description", "paragraph", "text", "grudge", "reason", "background", "motivation"}
_OPEN_TEXTS |= {"title", "about", "want", "aim"}
_WORD = re.compile(r"[^\W_]+")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n])[\W_]*$")
_BRACKETS = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
# A shorter name is too often a word.
_SHORTEST_NAME = 3
_NOT_PEOPLE = ("place.", "faction.", "world.", "item.", "thread.")


class _Spelling(NamedTuple):
    words: str
    lead: int  # characters before its first word
    key: str
    style: Style


class Linker:
    """``keys`` has the key of each thing, by its name. Names in ``fixed`` stay as written."""

    def __init__(
        self, keys: Mapping[str, str], fixed: Container[str] = (), typed: bool = True
    ) -> None:
        self._typed = typed  # by a user, and not written by Farlane
        self._only = ""
        # By their first two words, since very many begin with "the". The longest come first.
        self._spellings: dict[tuple[str, ...], list[_Spelling]] = defaultdict(list)
        for name, key in keys.items():
            for words, style in _spellings(name):
                if first := _WORD.search(words):
                    spelling = _Spelling(words, first.start(), key, "w" if name in fixed else style)
                    self._spellings[tuple(_WORD.findall(words)[:2])].append(spelling)
        for spellings in self._spellings.values():
            spellings.sort(key=lambda each: (-len(each.words), each.style != "n"))

    def only(self, key: str) -> Self:
        """From now on it links only this thing, and passes over the longer names of others."""
        self._only = key
        return self

    def linked(self, text: str, follows: Callable[[str], bool]) -> str:
        """The longest name wins, so "New Lanmen" is never taken for Lanmen."""
        words = _WORD.findall(text)
        if self._spellings.keys().isdisjoint(chain(zip(words), pairwise(words))):
            return text
        return references.between_references(text, lambda part: self._linked(part, follows))

    def _linked(self, text: str, follows: Callable[[str], bool]) -> str:
        parts: list[str] = []
        done = 0
        for start, (words, _, key, style) in self._found(text):
            if start >= done:
                follow = follows(key) and not (
                    self._typed and _may_be_a_word(text, start, words, key)
                )
                link = references.reference(key, words, style if follow else "w")
                parts += text[done:start], link if self._only in ("", key) else words
                done = start + len(words)
        return "".join([*parts, text[done:]])

    def _found(self, text: str) -> Iterator[tuple[int, _Spelling]]:
        """Each name and where it starts, from the left. They may overlap."""
        for word, after in pairwise(chain(_WORD.finditer(text), [None])):
            assert word
            longer = self._spellings.get((word[0], after[0]), ()) if after else ()
            for spelling in (*longer, *self._spellings.get((word[0],), ())):
                words, start = spelling.words, word.start() - spelling.lead
                whole = text.startswith(words, start) and _ends_a_word(text, start + len(words))
                if whole and not (words in ("A", "I") and _opens_a_sentence(text, start)):
                    yield start, spelling


def _spellings(name: str) -> Iterator[tuple[str, Style]]:
    yield name, "n"
    if name.startswith("The "):
        yield f"t{name[1:]}", "s"
        yield name.removeprefix("The "), "w"


def _opens_a_sentence(text: str, start: int) -> bool:
    return bool(_SENTENCE_START.search(text[max(0, start - 9) : start]))


def _may_be_a_word(text: str, start: int, spelling: str, key: str) -> bool:
    """As Will is in "Will you come?"."""
    personal = " " not in spelling and not key.startswith(_NOT_PEOPLE)
    return len(spelling) < _SHORTEST_NAME or (personal and _opens_a_sentence(text, start))


def _ends_a_word(text: str, end: int) -> bool:
    return not (_WORD.match(text, end) and _WORD.match(text, end - 1))


def keys_by_name(things: Iterable[Record], words: Callable[[str], str]) -> dict[str, str]:
    """Of two with one name, the one that the players know."""
    ordered = sorted(things, key=lambda thing: not getattr(thing, "hidden", False))
    return {words(thing.display_name): thing.key for thing in ordered}


def linker_for(records: Records, text: str, before: str = "") -> Linker:
    """It knows the things that this text may name, and all that ``before`` referred to."""
    names = ReferenceNames(records)
    earlier = references.references_in(before)
    known = {names.name(each._replace(style="n")): each.key for each in earlier}
    things = filter(has_a_proper_name, _things_in(records, text))
    return Linker(known | keys_by_name(things, names.words))


def has_a_proper_name(thing: Record) -> bool:
    """One that text can only mean it by. A hidden item's is, unless it is the catalogue's."""
    if isinstance(thing, Item):
        return thing.hidden and folded(thing.counts_as) != folded(thing.name)
    return hasattr(thing, "name") and not thing.DECLARED.common_name


def _things_in(records: Records, text: str) -> Iterator[Record]:
    """Those that the text may name."""
    for kind in DECLARED_KINDS.values():
        if kind.DECLARED.editable and "name" in kind.__struct_fields__:
            yield from records.named_in(kind, text)
            yield from records.called_after_others(kind) if _has_a_linked_name(kind) else ()


def linked(records: Records, text: str, *, follow: bool = True, before: str = "") -> str:
    """``before`` is the text that it replaces. What followed a thing there goes on doing so."""
    if not text:
        return text
    if "[[" in text:
        keys = keys_by_name(_things_in(records, text), ReferenceNames(records).words)
        links = {folded(name): references.reference(key, name) for name, key in keys.items()}
        text = _BRACKETS.sub(lambda found: links.get(folded(found[1]), found[0]), text)
    followed = {each.key for each in references.references_in(before) if not each.as_written}
    return linker_for(records, text, before).linked(text, lambda key: follow or key in followed)


def linked_name(linker: Linker, name: str, owner: Struct) -> str:
    """A faction, item or thread that is called after a place follows it. A namesake does not."""
    follows = isinstance(owner, Faction | Item | Thread)
    result = linker.linked(name, lambda key: follows and key.startswith(_NOT_PEOPLE))
    its_own = isinstance(owner, Record) and owner.key in references.keys_in(result)
    return name if its_own or references.only_reference(result) or len(result) > SHORT else result


def linked_fields(
    fields: dict[str, str], link: Callable[[str], str], before: Mapping[str, str] = {}
) -> dict[str, str]:
    """A custom field whose name speaks of a thing is as secret as that thing."""

    def value(name: str, text: str) -> str:
        text = link(text)
        for key in references.keys_in(link(name)):
            if references.unguarded(text, key.__ne__):  # it has no such guard yet
                text = references.guarded(key, text)
        return text

    return {k: text if text == before.get(k) else value(k, text) for k, text in fields.items()}


def with_names_linked(value: T, linker: Linker, follow: bool) -> T:
    """A record, a journal entry or a chart. With ``follow``, names in descriptions follow."""
    as_written = partial(linker.linked, follows=lambda key: False)

    def link(value: Any, field: str = "") -> Any:
        if field == "fields":
            return linked_fields(value, as_written)
        if type(value) is str and field in _OPEN_TEXTS:
            return linker.linked(value, lambda key: follow and field != "text")
        if type(value) in (list, tuple):
            return type(value)(map(link, value))
        if not isinstance(value, Struct):
            return value
        changes = {name: link(getattr(value, name), name) for name in value.__struct_fields__}
        if _has_a_linked_name(value.__class__):
            changes["name"] = linked_name(linker, changes["name"], value)
        return structs.replace(value, **changes)

    result: T = link(value)
    return result


@cache
def _has_a_linked_name(kind: type) -> bool:
    return get_type_hints(kind, include_extras=True).get("name") == LinkedName or kind is Thread


def linked_chart(draft: Draft) -> Draft:
    """One that was read from a file."""
    linker = Linker(keys_by_name([*draft.factions, *draft.places], str))
    return with_names_linked(draft, linker, follow=True)
