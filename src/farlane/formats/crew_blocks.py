"""A crew as people type it: a name, lines about them, and a blank line before the next."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from farlane.errors import Refusal
from farlane.formats.crew_sheet import LISTS, CrewSheet, field_of, is_score, is_trait
from farlane.formats.lines import Line, tidy, unbulleted

_RULE = re.compile(r"[-=_*~#\s]*")
_MARKUP = re.compile(r"^#+ *|^> |\*\*|__")
_PAIR = re.compile(r"([^\W\d][^:=\t,]{0,39}?) *[:=：\t](?!//)\s*(.*)")
# Without a colon, only a key that Farlane knows makes a pair.
_BARE_PAIR = re.compile(r"([A-Za-z]+(?: [A-Za-z]+)?)(?: +[-–—] +| *(?=\(?[-+−]?[0-9]))(.+)")
_NEXT_KEY = re.compile(
    r"(?<![A-Za-z])((?:[A-Za-z]+ (?i:skill)|[A-Za-z]+))(?: ?([:=])|\s?(?=\(?[-+−]?[0-9]))"
)
_AFTER_NAME = re.compile(r" ?[,(:|] ?| [-–—] ")
_TITLE = re.compile(r"\b(crew|roster|party|characters)\b", re.IGNORECASE)
_SHIP = re.compile(r"(the |our )?(star)?ship( name)? *(:|$)", re.IGNORECASE)
_PARTED_KEY = re.compile(r"(?<=[,;|/]) *([A-Za-z][A-Za-z ]{0,30})(:)")
_BARE_NAME = re.compile(r"[^\W\da-z][\w'’.-]*( [^\Wa-z][\w'’.-]*){0,3}")
_LONGEST_SPLIT = 1_000


class BlockReader:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.sheets: dict[int, CrewSheet] = {}  # by the line that begins each
        self.faults: dict[int, str] = {}
        self.passed: list[int] = []
        self._sheet: CrewSheet | None = None
        self._listing = ""  # the key that the lines below a bare "Weapons:" belong to
        for block in _blocks(lines):
            self._read_block(block)

    def _read_block(self, block: list[Line]) -> None:
        texts = [_plain(line.text) for line in block]
        if _SHIP.match(texts[0]):
            self.passed += [line.number for line in block]
            return
        roll_call = not self.sheets and _is_roll_call(block, texts)
        starts = not self._continues(texts[0])
        for index, (line, text) in enumerate(zip(block, texts, strict=True)):
            if starts and self._is_aside(texts[index:]):
                self.passed.append(line.number)
                continue
            try:
                if starts or roll_call or self._names_another(text):
                    self._begin(line.number, text)
                else:
                    self._enter(text, bulleted=unbulleted(line.text.strip()) != line.text.strip())
            except Refusal as refusal:
                self.faults[line.number] = str(refusal)
            starts = False

    def _names_another(self, text: str) -> bool:
        """``Name: Tom``, or ``Tom: Combat +1`` when the member above has a Combat."""
        first, *rest = (field_of(_pair(piece)[0]) for piece in _pieces(text) or [text])
        known = self._sheet.values if self._sheet else {}
        return first == "name" or (first is None and any(field in known for field in rest))

    def _continues(self, text: str) -> bool:
        """A blank line inside a member's block is followed by something that is no name."""
        key, _ = _pair(text)
        if self._sheet is None or field_of(key) in ("name", "leader"):
            return False
        scored = any(map(is_score, self._sheet.values))
        traits = all(map(is_trait, text.split(","))) and not scored
        return field_of(key) is not None or traits

    def _is_aside(self, rest: list[str]) -> bool:
        """A title, or a line about the whole crew such as ``Credits: 18``."""
        key, value = _pair(rest[0])
        if field_of(key):
            return False
        described = len(rest) > 1 and field_of(_pair(rest[1])[0]) not in (None, "name")
        if value and not any(map(is_trait, value.split(","))) and len(_pieces(rest[0])) == 1:
            return not described and not any(map(is_trait, ",".join(rest[1:2]).split(",")))
        return not self.sheets and not described and bool(_TITLE.search(rest[0]))

    def _begin(self, number: int, text: str) -> None:
        sheet = self._sheet = self.sheets[number] = CrewSheet()
        self._listing = ""
        first, *rest = _pieces(text)
        key, value = _pair(first)
        if field_of(key) == "leader":
            sheet.enter_loose(key)
        elif field_of(key) not in (None, "name"):
            raise Refusal("a member's name must come first")
        name, traits = _name_and_traits(value if field_of(key) else first.rstrip(":"))
        sheet.enter("name", name)
        for piece in filter(None, (traits, *rest)):
            self._enter(piece, bulleted=False)

    def _enter(self, text: str, *, bulleted: bool) -> None:
        assert self._sheet is not None
        for piece in _pieces(text):
            key, value = _pair(piece)
            if self._listing and (not key or (bulleted and not field_of(key))):
                self._sheet.enter(self._listing, piece)
            elif key and (value or field_of(key)):
                self._listing = key if field_of(key) in LISTS and not value else ""
                self._sheet.enter(key, value)
            else:
                self._listing = ""
                self._sheet.enter_loose(piece)


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    block: list[Line] = []
    for line in (*lines, Line(0, "")):
        blank = _RULE.fullmatch(line.text) or not _plain(line.text)
        if block and (blank or line.text.startswith("#")):
            yield block
            block = []
        if not blank:
            block.append(line)


def _plain(text: str) -> str:
    return _MARKUP.sub("", unbulleted(text.strip())).strip()


def _is_roll_call(block: list[Line], texts: list[str]) -> bool:
    """A member on each line: a bulleted list, or three or more bare names."""
    items = block[1:] if _TITLE.search(texts[0]) else block
    bulleted = all(unbulleted(line.text) != line.text for line in items)
    bare = len(items) > 2 and all(_BARE_NAME.fullmatch(line.text.strip()) for line in items)
    described = any(field_of(_pair(text)[0]) or is_trait(text) for text in texts)
    return (bulleted or bare) and not described


def _pair(text: str) -> tuple[str, str]:
    """A key and its value, or two blanks."""
    bare = _BARE_PAIR.fullmatch(text)
    if bare and (field := field_of(bare[1])):
        dashed = bool(text[bare.end(1) : bare.start(2)].strip())
        if is_score(field) or (dashed and not is_trait(bare[1])):
            return bare[1], bare[2]
    found = _PAIR.fullmatch(text)
    return (found[1], found[2]) if found and len(found[1].split()) <= 4 else ("", "")


def _pieces(text: str) -> list[str]:
    """``Speed: 4, Luck 1`` is cut before each key. Prose that mentions a score is left whole."""
    first = field_of(_pair(text)[0])
    if first == "notes" or len(text) > _LONGEST_SPLIT:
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


def _name_and_traits(text: str) -> tuple[str, str]:
    """``Kara (Human, Leader)`` has traits after the name. ``Voss, Kara`` is all name."""
    for mark in _AFTER_NAME.finditer(text[:_LONGEST_SPLIT]):
        rest = text[mark.end() :].replace(")", "") if "(" in mark[0] else text[mark.end() :]
        if mark.start() and is_trait(_AFTER_NAME.split(rest)[0]):
            return tidy(text[: mark.start()]), rest
    return text, ""
