"""A crew as people type it: a name, lines about them, and a blank line before the next."""

import re
from collections.abc import Iterator, Sequence

from farlane.errors import Refusal
from farlane.formats.crew_pieces import LONGEST_SPLIT, is_custom, pair_of, pieces_of
from farlane.formats.crew_sheet import LISTS, CrewSheet, field_of, is_score, is_trait, parts_of
from farlane.formats.crew_words import PlainWords
from farlane.formats.lines import Line, tidy, unbulleted

_RULE = re.compile(r"[-=_*~#\s]*")
_MARKUP = re.compile(r"^#+ *|^> |\*\*|__")
_AFTER_NAME = re.compile(r" ?[,(:|] ?| [-–—] ")
_TITLE = re.compile(r"\b(crew|roster|party|characters)\b", re.IGNORECASE)
_SHIP = re.compile(r"(the |our )?(star)?ship( name)? *(:|$)", re.IGNORECASE)
_SPECIES = re.compile(r"[^\W\da-z][\w'’-]{0,29}")
_BARE_NAME = re.compile(r"[^\W\da-z][\w'’.-]*( [^\Wa-z][\w'’.-]*){0,3}")


class BlockReader:
    def __init__(self, lines: Sequence[Line], words: PlainWords) -> None:
        self._words = words
        self.sheets: dict[int, CrewSheet] = {}  # by the line that begins each
        self.faults: dict[int, str] = {}
        self.passed: list[int] = []
        self._sheet: CrewSheet | None = None
        self._listing = ""  # the key that the lines below a bare "Weapons:" belong to
        self._on_one_line = False  # whether the last member had scores beside the name
        for block in _blocks(lines):
            self._read_block(block)

    def _read_block(self, block: list[Line]) -> None:
        texts = [_plain(line.text) for line in block]
        if _SHIP.match(texts[0]):
            self.passed += [line.number for line in block]
            return
        heads = self._listed_members(block, texts) or self._roll_call(block, texts)
        starts = not self._continues(texts[0], alone=len(texts) == 1)
        for index, (line, text) in enumerate(zip(block, texts, strict=True)):
            title = index == 0 and min(heads, default=0) == 1 and not _has_scores(text)
            if starts and (title or (index not in heads and self._is_aside(texts[index:]))):
                self.passed.append(line.number)
                continue
            try:
                if starts or index in heads or self._names_another(text):
                    self._begin(line.number, text)
                else:
                    self._enter(text, bulleted=_is_bulleted(line))
            except Refusal as refusal:
                self.faults[line.number] = str(refusal)
            starts = False

    def _listed_members(self, block: list[Line], texts: list[str]) -> set[int]:
        """Which lines of a bulleted or numbered list each begin a member."""
        depths = {
            n: len(line.text) - len(line.text.lstrip())
            for n, line in enumerate(block)
            if _is_bulleted(line)
        }
        outermost = min(depths.values(), default=0)
        items = [n for n, depth in depths.items() if depth == outermost]
        named = [n for n in items if self._opens_with_name(texts[n])]
        scored = [n for n in named if _has_scores(texts[n])]
        opens = items[:1] == [0] or (items[:1] == [1] and bool(_TITLE.search(texts[0])))
        whole = opens and (named == items or items[0] in scored)
        return set(named) if whole or len(scored) > 1 else set()

    def _roll_call(self, block: list[Line], texts: list[str]) -> set[int]:
        """Three or more bare names, at the top."""
        items = range(bool(_TITLE.search(texts[0])), len(block))
        bare = all(
            _BARE_NAME.fullmatch(block[n].text.strip()) and self._opens_with_name(texts[n])
            for n in items
        )
        return set(items) if bare and len(items) > 2 and not self.sheets else set()

    def _is_plain(self, words: str) -> bool:
        return is_trait(words) or self._words.pair(words) is not None

    def _opens_with_name(self, text: str) -> bool:
        first = next(iter(pieces_of(text)), text)
        key, value = pair_of(first)
        if field_of(key) or any(map(self._is_plain, parts_of(first)[:1])):
            return False
        return not value or _has_scores(text) or any(map(self._is_plain, parts_of(value)))

    def _is_custom(self, text: str) -> bool:
        short_score = field_of(pair_of(next(iter(pieces_of(text)), text))[0])
        return is_custom(text) and not short_score and not self._on_one_line

    def _names_another(self, text: str) -> bool:
        """``Name: Tom``, or ``Tom: Combat +1`` when the member above has a Combat."""
        if self._is_custom(text):
            return False
        first, *rest = (field_of(pair_of(piece)[0]) for piece in pieces_of(text) or [text])
        known = self._sheet.values if self._sheet else {}
        again = any(field in known for field in rest)
        return first == "name" or (again and not first)

    def _continues(self, text: str, *, alone: bool) -> bool:
        """A blank line inside a member's block is followed by something that is no name."""
        key, _ = pair_of(next(iter(pieces_of(text)), text))
        if self._sheet is None or field_of(key) in ("name", "leader"):
            return False
        parts = text.split(",")
        traits = all(map(is_trait, parts)) and not self._sheet.scored
        # At the head of a longer block, Blade is more likely someone's name.
        plain = all(map(self._is_plain, parts)) and any(map(self._words.pair, parts))
        return field_of(key) is not None or traits or (plain and (alone or len(parts) > 1))

    def _is_aside(self, rest: list[str]) -> bool:
        """A title, or a line about the whole crew such as ``Credits: 18``."""
        key, value = pair_of(rest[0])
        if field_of(key):
            return False
        described = len(rest) > 1 and field_of(pair_of(rest[1])[0]) not in (None, "name")
        if (
            value
            and not any(map(self._is_plain, value.split(",")))
            and len(pieces_of(rest[0])) == 1
        ):
            return not described and not any(map(is_trait, ",".join(rest[1:2]).split(",")))
        return not self.sheets and not described and bool(_TITLE.search(rest[0]))

    def _begin(self, number: int, text: str) -> None:
        sheet = self._sheet = self.sheets[number] = CrewSheet()
        self._listing, self._on_one_line = "", _has_scores(text)
        first, *rest = pieces_of(text)
        key, value = pair_of(first)
        if field_of(key) == "leader":
            sheet.enter_loose(key, self._words)
        elif field_of(key) not in (None, "name"):
            raise Refusal("a member's name must come first")
        head = value if field_of(key) else first.rstrip(":( ")
        name, traits = self._name_and_traits(head)
        if self._on_one_line:
            name, *others = parts_of(name) or [name]
            if others and _SPECIES.fullmatch(others[0]):
                sheet.guessed_species = others.pop(0)
            rest = [*others, *rest]
        sheet.enter("name", name)
        for piece in filter(None, (traits, *rest)):
            for part in [piece] if pair_of(piece)[0] or not rest else parts_of(piece):
                self._enter(part, bulleted=False)

    def _name_and_traits(self, text: str) -> tuple[str, str]:
        """``Kara (Human, Leader)`` has traits after the name. ``Voss, Kara`` is all name."""
        for mark in _AFTER_NAME.finditer(text[:LONGEST_SPLIT]):
            rest = text[mark.end() :].replace(")", "") if "(" in mark[0] else text[mark.end() :]
            if mark.start() and self._is_plain(_AFTER_NAME.split(rest)[0]):
                return tidy(text[: mark.start()]), rest
        return text, ""

    def _enter(self, text: str, *, bulleted: bool) -> None:
        assert self._sheet is not None
        for piece in [text] if self._is_custom(text) else pieces_of(text):
            key, value = pair_of(piece)
            if self._listing and (not key or (bulleted and not field_of(key))):
                self._sheet.enter(self._listing, piece)
            elif key and (value or field_of(key)):
                self._listing = key if field_of(key) in LISTS and not value else ""
                self._sheet.enter(key, value)
            else:
                self._listing = ""
                self._sheet.enter_loose(piece, self._words)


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


def _is_bulleted(line: Line) -> bool:
    return unbulleted(line.text.strip()) != line.text.strip()


def _has_scores(text: str) -> bool:
    """After whatever comes first on the line."""
    return any(is_score(field_of(pair_of(piece)[0])) for piece in pieces_of(text)[1:])
