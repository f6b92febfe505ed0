"""Divide a crew list into blocks: one for each member, the ship, the stash and so on."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from farlane.formats.crew.keys import SCORES
from farlane.formats.crew.lines import Line, Piece, parts_of, pieces_of
from farlane.formats.crew.values import meaning_of, number_in
from farlane.rulebook.book import Rulebook
from farlane.wording import folded

LISTS = ("stash", "rumours")

_TITLE = re.compile(r"\b(?:crew|roster|party|characters|campaign|(?:turn|part|session) \d)", re.I)
_LOOK_AHEAD = 12  # lines


class Block(NamedTuple):
    kind: str  # "member", "title", or the field of its heading
    lines: list[Line]


def blocks_of(lines: Sequence[Line], book: Rulebook) -> list[Block]:
    """Each runs from a name or a heading to the next, across any blank lines."""
    later = [line for line in lines if not _TITLE.search(line.text)][1:]
    only_names = len(later) > 1 and all(_is_bare_name(e, book) and not e.opens for e in later)
    blocks = [Block("title", [])]
    for n, line in enumerate(lines):
        below, block = lines[n + 1 : n + _LOOK_AHEAD], blocks[-1]
        if kind := _heading_kind(line, below, block):
            blocks.append(Block(kind, []))
        elif (only_names and _is_bare_name(line, book)) or _begins_member(line, below, block, book):
            blocks.append(Block("member", []))
        blocks[-1].lines.append(line)
    return [block for block in blocks if block.lines]


def _heading_kind(line: Line, below: Sequence[Line], block: Block) -> str:
    first = line.pieces[0]
    counted = first.field == "rumours" and number_in(first.value)[:1].isdigit()
    if first.field in ("ship", *LISTS) and not counted:
        return first.field
    if first.field in ("fallen", "others") and not first.value:
        return first.field
    if first.field in ("traits", "components") and (line.opens or "ship" in folded(first.key)):
        return "ship"
    if not line.opens:
        return ""
    if not first.key and _TITLE.search(first.value) and len(line.text.split()) < 8:
        return "title"
    has_hull = any("hull" in each.fields for each in (line, *below[:1]))
    return "ship" if has_hull and block.kind != "ship" else ""


def _begins_member(line: Line, below: Sequence[Line], block: Block, book: Rulebook) -> bool:
    if block.kind == "ship" and not line.opens:
        return False
    name = name_and_rest(line)[0]
    if name and line.pieces[0].field == "name":
        return True
    if not is_name(name):
        return False
    if len(line.fields & {*SCORES}) > 1:
        return True
    plain = not (line.keyed or meaning_of(name, book))
    scores, had = _scores_under(below), {field for each in block.lines for field in each.fields}
    if (plain or line.opens) and (scores & had if block.kind == "member" else scores):
        return True  # a second set of scores is someone else's
    return (plain or line.keyed) and _stands_like_a_name(line, block)


def _scores_under(below: Sequence[Line]) -> set[str]:
    """In the keyed lines that come next, or after one line for the species."""
    under = below if below and below[0].keyed else below[1:]
    keyed = takewhile(lambda each: each.keyed and "name" not in each.fields, under)
    return {field for each in keyed for field in each.fields if field in SCORES}


def _stands_like_a_name(line: Line, block: Block) -> bool:
    """It opens a paragraph, or is next in a list of names. After ``Name:``, nothing else does."""
    if block.kind in LISTS:
        return line.opens and not line.bulleted
    if block.kind != "member":
        return line.opens or bool(line.bulleted) or block.kind == "fallen"
    head = block.lines[0]
    return head.pieces[0].field != "name" and (line.opens or 0 < line.bulleted == head.bulleted)


def _is_bare_name(line: Line, book: Rulebook) -> bool:
    return not line.keyed and is_name(line.text) and not meaning_of(line.text, book)


def is_name(text: str) -> bool:
    """A few words that are no title and no sentence."""
    words = text.split()
    lower = sum(word.islower() and word not in ("the", "of", "de", "van") for word in words)
    short = 0 < len(words) <= 6 and (lower < 2 or (len(words) <= 3 and text.islower()))
    return short and any(map(str.isalpha, text)) and not (_TITLE.search(text) or text[-1] in "!?…")


def unbracketed(piece: Piece) -> list[str]:
    """``Kara (Human, Leader)`` is three parts."""
    return parts_of(re.sub(r"[][()]", "|", piece.value))


def name_and_rest(line: Line) -> tuple[str, list[Piece]]:
    """What would be the name if the line began a member, and the pieces after it."""
    first, *rest = line.pieces
    if first.field not in ("", "name", "leader") or folded(first.value) in ("yes", "no"):
        return "", rest
    parts = unbracketed(first)
    if first.key and first.field != "name":  # "Captain: Ida", or "Ida: Human"
        parts.insert(1 if first.field else 0, first.key)
    name, *others = parts or [""]
    return name, [*(each for other in others for each in pieces_of(other)), *rest]
