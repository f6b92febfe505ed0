"""One line of a crew list, cut into keys and values."""

import re
from collections.abc import Iterator
from itertools import pairwise

from farlane.formats.crew_sheet import KEYS, LISTS, field_of, is_score, is_trait
from farlane.formats.crew_words import spelt_out

LONGEST_SPLIT = 1_000

_PAIR = re.compile(r"([^\W\d][^:=\t,]{0,39}?) *[:=：\t](?!//)\s*(.*)")
# Without a colon, only a key that Farlane knows makes a pair.
_BARE_PAIR = re.compile(r"([A-Za-z]+(?: [A-Za-z]+)?)(?: +[-–—] +| *(?=\(?[-+−]?[0-9]))(.+)")
_NEXT_KEY = re.compile(
    r"(?<![A-Za-z])((?:[A-Za-z]+ (?i:skill)|[A-Za-z]+))(?: ?([:=])|\s?(?=\(?[-+−]?[0-9]))"
)
_PARTED_KEY = re.compile(r"(?<=[,;|/]) *([A-Za-z][A-Za-z ]{0,30})(:)")
_SCORE_KEYS = frozenset(key for key, field in KEYS.items() if is_score(field))
_SCORE_THEN_WORDS = re.compile(r"""([^,;/|]*[0-9]["”)]*) *(?:[,;/|]| [-–—] ) *([^\W\d].*)""")
_BRACKETED = re.compile(r" ?\(([^()]*)\)")
_OWN_SCORE = re.compile(r"^([A-Za-z]+) (?=[-+−]?[0-9]+ *(?:$|[,;/|]))")


def pair_of(text: str) -> tuple[str, str]:
    """A key and its value, or two blanks."""
    bare = _BARE_PAIR.fullmatch(text)
    if bare and (field := field_of(bare[1])):
        dashed = bool(text[bare.end(1) : bare.start(2)].strip())
        if is_score(field) or (dashed and not is_trait(bare[1])):
            return bare[1], bare[2]
    found = _PAIR.fullmatch(text)
    return (found[1], found[2]) if found and len(found[1].split()) <= 4 else ("", "")


def pieces_of(text: str) -> list[str]:
    """Each key with its value, and the loose words between them."""
    if len(text) > LONGEST_SPLIT:
        return [text]
    if field_of(pair_of(text)[0]) not in LISTS:
        spelt = _BRACKETED.sub(_scores_unbracketed, spelt_out(text, _SCORE_KEYS))
        # Prose stays as it was typed.
        text = spelt if _cut(spelt) != [spelt] or is_score(field_of(pair_of(spelt)[0])) else text
    return [each for piece in _cut(text) for each in _after_score(piece)]


def is_custom(text: str) -> bool:
    """An unknown key and its value, such as ``Armour: T4 Sv5``, with no known key after it."""
    key, value = pair_of(text)
    return bool(value) and not field_of(key) and (len(text) > LONGEST_SPLIT or _cut(text) == [text])


def _scores_unbracketed(found: re.Match[str]) -> str:
    """``Ida (Speed 4, Luck 1)``. One score in brackets is only an aside."""
    scores = sum(is_score(field_of(key[1])) for key in _NEXT_KEY.finditer(found[1]))
    return f", {found[1]}" if scores > 1 else found[0]


def _after_score(piece: str) -> Iterator[str]:
    """A score ends with its number. Words after a comma or a stroke are something else."""
    if is_score(field_of(pair_of(piece)[0])):
        while found := _SCORE_THEN_WORDS.fullmatch(piece):
            yield found[1]
            piece = _OWN_SCORE.sub(r"\1: ", found[2])
    yield piece


def _cut(text: str) -> list[str]:
    """``Speed: 4, Luck 1`` is cut before each key. Prose that mentions a score is left whole."""
    first = field_of(pair_of(text)[0])
    if first == "notes":
        return [text]
    keys = [
        found
        for found in _NEXT_KEY.finditer(text)
        if (field := field_of(found[1]))
        and text.count("(", 0, found.start()) <= text.count(")", 0, found.start())
        and (found[2] or (is_score(field) and first not in LISTS))
    ]
    parted = bool(keys) and text[: keys[0].start()].rstrip().endswith((",", ";", "|", "/"))
    if not first and len(keys) < 2 and not (parted and keys[0][2]):
        return [text]
    if is_score(first):
        keys += _PARTED_KEY.finditer(text)
    cuts = sorted({0, *(found.start(1) for found in keys), len(text)})
    pieces = (text[a:b].strip(" \t,;|/") for a, b in pairwise(cuts))
    return [piece.removesuffix(" -") for piece in pieces if piece] if keys else [text]
