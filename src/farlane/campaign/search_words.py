"""Words as a search compares them: accents, letter case and punctuation don't count."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ł": "l", "ħ": "h", "ŋ": "n"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i", "ŧ": "t", "ə": "e"}
)
# Chinese and Japanese have no spaces, so each character is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(f"[{_UNSPACED}]|[^\\W_{_UNSPACED}]+")
_WRITTEN_WORD = re.compile(f"[{_UNSPACED}]|(?:[^\\W_{_UNSPACED}]|[\u0300-\u036f])+")
_NOT_ASCII = re.compile("[^\x00-\x7f]")
_MOST_WORDS = 12
_LONGEST_QUERY = 400
_BEFORE_A_MATCH = 40
_EXCERPT = 150


def words_in(text: str) -> list[str]:
    if text.isascii():
        return _WORD.findall(text.lower())
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    bare = _NOT_ASCII.sub(
        lambda found: "" if unicodedata.combining(found[0]) else found[0], letters
    )
    return _WORD.findall(bare)


class Query:
    """Text fits if each word of the query begins one of its words."""

    def __init__(self, typed: str) -> None:
        self.typed = typed[:_LONGEST_QUERY].strip()
        self.words = words_in(self.typed)[:_MOST_WORDS]
        self._starts = tuple(self.words)

    def fits(self, *texts: str) -> bool:
        return bool(self.words) and self.words_found(*texts) == len(self.words)

    def allows(self, *texts: str) -> bool:
        """For narrowing a list, which is whole until something is typed."""
        return not self.typed or self.fits(*texts)

    def words_found(self, *texts: str) -> int:
        written = " " + " ".join(words_in(" ".join(texts)))
        return sum(f" {word}" in written for word in self.words)

    def closeness(self, name: str) -> int:
        """0 for the whole name, 1 for its start, and 2 for anything else."""
        wanted = " ".join(self.words).removeprefix("the ")
        written = " ".join(words_in(name)).removeprefix("the ")
        return 0 if written == wanted else 1 if written.startswith(wanted) else 2

    def _matches(self, text: str) -> Iterator[re.Match[str]]:
        for found in _WRITTEN_WORD.finditer(text):
            if any(word.startswith(self._starts) for word in words_in(found[0])):
                yield found

    def pieces(self, text: str) -> Sequence[tuple[str, bool]]:
        """The text in pieces, each with whether it is a word that was looked for."""
        pieces, done = [], 0
        for found in self._matches(text):
            pieces += [(text[done : found.start()], False), (found[0], True)]
            done = found.end()
        return [*pieces, (text[done:], False)]

    def excerpt(self, text: str) -> str:
        """About a line of the text, from a little before the first match."""
        text = " ".join(text.split())
        if len(text) <= _EXCERPT:
            return text
        first = next((found.start() for found in self._matches(text)), 0)
        start = text.rfind(" ", 0, max(0, first - _BEFORE_A_MATCH)) + 1
        start = start if first - start < _EXCERPT / 2 else first
        if len(rest := text[start:]) > _EXCERPT:
            rest = rest[:_EXCERPT].rsplit(" ", 1)[0] + "…"
        return "…" + rest if start else rest
