"""References to things, inside stored text. ``world/reference_names.py`` puts them into words.

A reference holds a key, such as ``place.12``, and the name that the thing had when it was written.
That name is only read if the thing cannot be found. A guard marks words that depend on a thing, or
on one fact of it, without naming it. Both are set off by Unicode's noncharacters.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

_OPEN, THEN, _CLOSE, _GUARD, _UNGUARD = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"
MARKS = "\ufdd0-\ufdd4"  # as in a regex's [...]
# Short enough for a reference to fit wherever a name does.
_LONGEST_NAME = 90

# A reference starts with its style, so giving a text a capital gives the name one too.
#   n: the name.  s: the name inside a sentence, as in "the Maw".  t: with "the" before it.
#   c: as a common noun.  w: the words that the user wrote, whatever the thing is called now.
Style = Literal["n", "s", "t", "c", "w"]

_REFERENCE = re.compile(f"([a-zA-Z]){_OPEN}([^{MARKS}]*){THEN}([^{MARKS}]*){_CLOSE}")
_GUARDED = re.compile(f"{_GUARD}([^{MARKS}]*){THEN}([^{_GUARD}{_UNGUARD}]*){_UNGUARD}")
_KEY = re.compile(f"[{_OPEN}{_GUARD}]([^{MARKS}]*){THEN}")
_MARK = re.compile(f"[{MARKS}]")


class Reference(NamedTuple):
    style: str
    key: str
    name: str

    def __str__(self) -> str:
        return f"{self.style}{_OPEN}{self.key}{THEN}{self.name}{_CLOSE}"

    @property
    def as_written(self) -> bool:
        return self.style in "wW"

    def worded(self, name: str) -> str:
        """``name`` in this reference's style."""
        words = _styled(self.style.lower(), self.name if self.as_written else name)
        return words[:1].upper() + words[1:] if self.style.isupper() else words


def _styled(style: str, name: str) -> str:
    if style == "s" and name.startswith("The "):
        return f"t{name[1:]}"
    if style == "t":
        return f"the {name.removeprefix('The ').removeprefix('the ')}"
    if style == "c":
        noun = name.partition(" (")[0]
        return noun.lower() if noun[1:].islower() else noun
    return name


@lru_cache(maxsize=256)
def reference(key: str, name: str, style: Style = "n") -> str:
    words = without_marks(plain(name))
    return str(Reference(style, key, words if style == "w" else words[:_LONGEST_NAME]))


def only_reference(text: str) -> Reference | None:
    """If the text is one reference and nothing more."""
    found = _REFERENCE.fullmatch(text)
    return found and Reference(*found.groups())


def styled(name: str, style: Style) -> str:
    """A name, or a reference in place of one, in another style."""
    found = only_reference(name)
    return str(found._replace(style=style)) if found else _styled(style, name)


def mid_sentence(name: str) -> str:
    """A name such as "The stranger", or a reference to one, loses its article's capital."""
    return styled(name, "s") if plain(name).startswith("The ") else name


def guarded(key: str, words: str) -> str:
    return f"{_GUARD}{key}{THEN}{words}{_UNGUARD}" if words else ""


def has_references(text: str) -> bool:
    return THEN in text


def keys_in(text: str) -> list[str]:
    return _KEY.findall(text)


def ids_in(text: str, kind: str) -> list[int]:
    """Of the records of one kind that the text names or depends on, in order."""
    keys = (key.split(".") for key in keys_in(text) if key.startswith(f"{kind}."))
    return [int(id) for _, id, *_ in keys if id.isdecimal()]


def references_in(text: str) -> list[Reference]:
    return [Reference(*found) for found in _REFERENCE.findall(text)]


def with_references(text: str, words: Callable[[Reference], str]) -> str:
    """Each reference is replaced by what ``words`` gives for it."""
    return _REFERENCE.sub(lambda found: words(Reference(*found.groups())), text)


def between_references(text: str, change: Callable[[str], str]) -> str:
    """``change`` is given each stretch of ordinary text."""
    parts = re.split(f"([a-zA-Z]{_OPEN}[^{_CLOSE}]*{_CLOSE}|{_GUARD}[^{THEN}]*{THEN})", text)
    return "".join(part if number % 2 else change(part) for number, part in enumerate(parts))


def unguarded(text: str, shown: Callable[[str], bool] = lambda key: True) -> str:
    """Without its guards, and without the words of those that are not ``shown``."""
    changed = _GUARD in text
    while changed:
        text, number = _GUARDED.subn(lambda found: found[2] if shown(found[1]) else "", text)
        changed = number > 0
    return text


def plain(text: str) -> str:
    """With the names that things had when it was written."""
    if not has_references(text):
        return text
    return without_marks(with_references(unguarded(text), lambda each: each.worded(each.name)))


def shortened(text: str, most: int) -> str:
    """Never cut inside a reference, and with none turned into plain words, which could not hide."""
    if len(text) <= most:
        return text
    text = unguarded(text, lambda key: False)
    cut = next((m.start() for m in _REFERENCE.finditer(text) if m.start() < most < m.end()), most)
    return text[:cut].rstrip()


def nameless(text: str) -> str:
    """For comparing two texts, whatever their things were called when each was written."""
    return with_references(text, lambda each: str(Reference("n", each.key, "")))


def without_marks(text: str) -> str:
    return _MARK.sub("", text)
