"""Turn the names in typed or imported text into references, once, as the text is saved.

In a description or a rumour, a name then follows its thing. In a note or in prose it stays as it
was written, unless it is in [[brackets]]. Either way, the players don't read it while it is hidden.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from farlane import references
from farlane.references import Style
from farlane.wording import folded
from farlane.world.chart import Place
from farlane.world.names import Names
from farlane.world.records import DECLARED_KINDS, Record, Records

_WORD = re.compile(r"\w+")
_BRACKETS = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
# A shorter name is too often a word.
_SHORTEST_FOLLOWED = 3


class Linker:
    """``keys`` has the key of each thing, by its name."""

    def __init__(self, keys: dict[str, str]) -> None:
        self._spellings: dict[str, list[tuple[str, int, str, Style]]] = defaultdict(list)
        for name, key in keys.items():
            for spelling, style in _spellings(name):
                if word := _WORD.search(spelling):
                    self._spellings[word[0]].append((spelling, word.start(), key, style))
        for spellings in self._spellings.values():
            spellings.sort(key=lambda each: (-len(each[0]), each[3] != "n"))

    def linked(self, text: str, follows: Callable[[str], bool]) -> str:
        """The longest name wins, so "New Lanmen" is never taken for Lanmen."""
        if self._spellings.keys().isdisjoint(_WORD.findall(text)):
            return text
        return references.between_references(text, lambda part: self._linked(part, follows))

    def _linked(self, text: str, follows: Callable[[str], bool]) -> str:
        parts, done = [], 0
        for word in _WORD.finditer(text):
            for spelling, lead, key, style in self._spellings.get(word[0], ()):
                start = word.start() - lead
                end = start + len(spelling)
                if start >= done and text.startswith(spelling, start) and _ends_a_word(text, end):
                    follow = follows(key) and len(spelling) >= _SHORTEST_FOLLOWED
                    link = references.reference(key, spelling, style if follow else "w")
                    parts, done = [*parts, text[done:start], link], end
                    break
        return "".join([*parts, text[done:]])


def _spellings(name: str) -> Iterator[tuple[str, Style]]:
    yield name, "n"
    if name.startswith("The "):
        yield f"t{name[1:]}", "s"
        yield name.removeprefix("The "), "w"


def _ends_a_word(text: str, end: int) -> bool:
    return not (_WORD.match(text, end) and _WORD.match(text, end - 1))


def keys_by_name(things: Iterable[Record], words: Callable[[str], str]) -> dict[str, str]:
    """Of two with one name, the one that the players know."""
    ordered = sorted(things, key=lambda thing: not getattr(thing, "hidden", False))
    return {words(thing.display_name): thing.key for thing in ordered}


def linker_for(records: Records, text: str, before: str = "") -> Linker:
    """It knows the things that this text may name, and all that ``before`` referred to."""
    names = Names(records)
    earlier = references.references_in(before)
    known = {names.name(each._replace(style="n")): each.key for each in earlier}
    things = (thing for thing in _things_in(records, text) if not thing.DECLARED.common_name)
    return Linker(known | keys_by_name(things, names.words))


def _things_in(records: Records, text: str) -> Iterator[Record]:
    """There may be very many places, so only the likely ones are read."""
    for kind in DECLARED_KINDS.values():
        if kind.DECLARED.editable and "name" in kind.__struct_fields__:
            yield from records.named_in(kind, text) if kind is Place else records.all(kind)


def linked(records: Records, text: str, *, follow: bool = True, before: str = "") -> str:
    """``before`` is the text that it replaces. What followed a thing there goes on doing so."""
    if "[[" in text:
        keys = keys_by_name(_things_in(records, text), Names(records).words)
        links = {folded(name): references.reference(key, name) for name, key in keys.items()}
        text = _BRACKETS.sub(lambda found: links.get(folded(found[1]), found[0]), text)
    followed = {each.key for each in references.references_in(before) if each.style not in "wW"}
    return linker_for(records, text, before).linked(text, lambda key: follow or key in followed)
