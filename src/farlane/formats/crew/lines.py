"""The lines of a crew list, cut into pieces: keys with their values, and loose words."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from farlane.formats.crew.keys import FLAGS, SCORES, TOTALS, field_of, score_of
from farlane.formats.text import TextLine, tidy, unbulleted, without_bbcode

LONGEST_CUT = 1_000  # characters; a longer line is not searched for keys

_MARKUP = re.compile(
    r"^[#>]+ *|\*\*|[-=~_]{2,}(?= |$)|^[-=~_]{2,}|__|`|^\[[ x]\] "
    r"|^[*_](?=\S.*[*_]$)|(?<=\S)[*_]$|\[\[|\]\]"
    r"|</?(?:[biup]|br|h[1-6]|li|ul|font|center|strong|em) ?/?>"
    r"|[\u2600-\u2712\ufe0f\U0001f300-\U0001faff]\u200d?",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_NUMBER = r"""(?:\([^()]{1,9}\) ?)?[-+−–]?[0-9]{1,9}(?:["”“″]|'')?(?: ?\([^()]{1,30}\))?"""
_WORD = r"[A-Za-z]{1,12}(?: (?i:skill))?"
# What follows the number tells a score from a sentence that mentions one.
_SCORE = re.compile(
    rf"(?<![\w'’-])({_WORD})\.? ?[:=]? *({_NUMBER})"
    rf"(?= *(?:\.?$|[,;|/)\t·•]|[-–—] |{_WORD} ?(?:[:=]|[-+−]?[0-9])))"
)
_PART = re.compile(r"(?:\([^()]*\)|[0-9],[0-9]{3}|[0-9] ?/ ?[0-9]|(?! [-–—/] )[^,;|\t·•])+")
_PAIR = re.compile(r"([^\W\d][^:=()]{0,39}?) *(?:::|[:=：])(?!//) *(.*)")
_COUNTED = re.compile(r"([A-Za-z' ]{2,20}?) ?[x×(]?([-+−]?[0-9][^A-Za-z()]*)\)?(?: ?cr\w*)?")
_COUNT_FIRST = re.compile(r"([0-9][0-9,.]*) ?x? ?([A-Za-z ]{2,20})\.?")
_NUMBERED = re.compile(r"(?i)^(?:crew|crew member|member|character) #?[0-9]+ *[-–:.] +")
_STAT_LINE = re.compile(r"""\b(\d) ?/ ?(\d)["”″] ?/ ?([-+]?\d) ?/ ?(\d) ?/ ?([-+]?\d)\b""")
_WEAPON_HEADINGS = re.compile(r"(?i)^weapons?\W+range\W+shots\b.*")
_WEAPON_PROFILE = re.compile(r"""(?<=[a-z])\t((?:\d\d?["”″]|Brawl)\s[\d-]\s\d\s[^()]*)$""")
_CELL = re.compile(r"(?!Skill\b)\b\w+|[-+−]\d+")
_LATER_KEY = re.compile(r" (?=((?:Story |Ship )?[A-Z][a-z]+):)")


class Piece(NamedTuple):
    key: str  # as it was typed. Loose words have none
    value: str

    @property
    def field(self) -> str:
        return field_of(self.key)

    @property
    def text(self) -> str:
        return ": ".join(filter(None, self))


class Line(NamedTuple):
    number: int
    text: str
    pieces: list[Piece]
    opens: bool  # it is a heading, or follows a blank line that is not under a bare key
    bulleted: int  # how far in its bullet is, from 1, or 0 if it has none

    @property
    def fields(self) -> set[str]:
        return {piece.field for piece in self.pieces if piece.value} - {""}

    @property
    def keyed(self) -> bool:
        return bool(self.pieces and self.pieces[0].key)


def cut_lines(typed: Sequence[TextLine]) -> Iterator[Line]:
    texts = {n: _spelt_out(without_markup(line.text)) for n, line in enumerate(typed)}
    texts = {n: text for n, text in texts.items() if any(map(str.isalnum, text))}
    # Text that was copied from a web page may have a blank line after every line.
    step = 2 if len(texts) > 5 and all(b - a > 1 for a, b in pairwise(texts)) else 1
    _join_keys_to_values_below(texts)
    headed = False
    for above, n in pairwise([-3, *texts]):
        raw = typed[n].text.strip()
        if pieces := pieces_of(texts[n]):
            depth = typed[n].text.index(raw) + 1 if unbulleted(raw) != raw else 0
            opens = (n - above > step and not headed) or raw.startswith("#")
            yield Line(typed[n].number, texts[n], pieces, opens, depth)
            headed = not pieces[-1].value and pieces[-1].field not in ("", "name", "healing")


def _join_keys_to_values_below(texts: dict[int, str]) -> None:
    """A row of scores may stand over its numbers, or each key over its value."""
    key_a_line = any(field_of(text) in SCORES for text in texts.values())
    for upper, lower in pairwise(list(texts)):
        heads, cells = _CELL.findall(texts[upper]), _CELL.findall(texts[lower])
        sure = len(heads) > 2 or (cells and cells[0][-1].isdigit())
        if sure and len(heads) == len(cells) and all(map(score_of, heads)):
            pairs = list(zip(heads, cells, strict=True))
        elif key_a_line and field_of(texts[upper]) in ("name", "species"):
            pairs = [(texts[upper].rstrip(":"), texts[lower])]
        else:
            continue
        texts[upper], texts[lower] = ", ".join(map(": ".join, pairs)), ""


def _spelt_out(text: str) -> str:
    """The shorthand of printed crew sheets, as keys."""
    text = _WEAPON_HEADINGS.sub("Weapons:", _NUMBERED.sub("Name: ", text))
    text = _WEAPON_PROFILE.sub(lambda profile: f" ({tidy(profile[1])})", text)
    return _STAT_LINE.sub(r"R\1 S\2 C\3 T\4 Sv\5", text)


def without_markup(text: str) -> str:
    """Without BBCode, Markdown, HTML, emoji or a bullet, which may be inside or outside those."""
    text = _MARKUP.sub("", unbulleted(without_bbcode(text).strip()))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return unbulleted(text.strip()).strip()


def parts_of(text: str) -> list[str]:
    """What stands between commas, bars and dashes."""
    trimmed = (re.sub(r"^ *[-–—/] | [-–—/] *$|/ *$", "", part) for part in _PART.findall(text))
    return [part for each in trimmed if (part := tidy(each).removesuffix("."))]


def pieces_of(text: str) -> list[Piece]:
    """A key's value runs on to the next known key, unless it is a number or a name."""
    if len(text) > LONGEST_CUT:
        return [_piece(text)]
    text = text.replace("\t", ": ") if text.count("\t") == 1 and ":" not in text else text
    if (first := _piece(text)).field == "notes":
        return [first]
    if first.key:
        text = _LATER_KEY.sub(lambda at: _bar_before(at[1], text[: at.start()]), text)
    cut = text if first.field in ("weapons", "gear", "stash") else _with_scores_apart(text)
    pieces: list[Piece] = []
    for part in parts_of(cut):
        last = pieces[-1] if pieces else Piece("", "")
        piece = _piece(part, scored=last.field in SCORES)
        if not (piece.key and piece.value) and _runs_on(last):
            pieces[-1] = Piece(last.key, f"{last.value}, {part}" if last.value else part)
        else:
            pieces.append(piece)
    # A value that has the line to itself keeps its own punctuation.
    return [first] if len(pieces) == 1 and first.value and _runs_on(first) else pieces


def _bar_before(key: str, before: str) -> str:
    return "|" if field_of(key) and re.search(r": *\S", before) and key != "Points" else " "


def _runs_on(piece: Piece) -> bool:
    if not piece.value:
        return bool(piece.field) and piece.field not in (*FLAGS, "status")
    if piece.field in ("", "rumours"):
        return bool(piece.key) and not re.match(r"[-+]?[0-9]", piece.value)
    return piece.field not in (*SCORES, *FLAGS, *TOTALS, "name", "species", "ship", "status")


def _with_scores_apart(text: str) -> str:
    """``Ida (R1 S4)`` becomes ``Ida |reactions: 1| |speed: 4|``."""
    scores = [found for found in _SCORE.finditer(text) if score_of(found[1])]
    alone = len(scores) == 1 and scores[0][0] == text and not text.isalnum()
    if len(scores) < 2 and not alone:
        return text
    text = _SCORE.sub(lambda s: f"|{score_of(s[1])}: {s[2]}|" if score_of(s[1]) else s[0], text)
    return re.sub(r"\((?=[^()]*\|)|(?<=\|) ?\)|[:/] *(?=\|)", "|", text)


def _piece(part: str, scored: bool = False) -> Piece:
    if (pair := _PAIR.fullmatch(part)) and len(pair[1].split()) <= 4:
        return Piece(pair[1], pair[2])
    if field_of(part) and field_of(part) not in FLAGS:
        return Piece(part, "")
    if found := _COUNTED.fullmatch(part):
        own_score = (scored or found[2][0] == "+") and " " not in found[1] and " " in part
        if own_score or field_of(found[1]) in (*SCORES, *TOTALS, "healing", "others"):
            return Piece(found[1], found[2])
    if (found := _COUNT_FIRST.fullmatch(part)) and field_of(found[2]) in (*TOTALS, "experience"):
        return Piece(found[2], found[1])
    return Piece("", part)
