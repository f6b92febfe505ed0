"""A crew as people type it: a name, lines about them, and a blank line before the next."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from farlane.errors import Refusal
from farlane.formats.crew import member
from farlane.formats.crew.member import KnownWords, MemberDraft
from farlane.formats.text import TextLine, tidy, unbulleted

_RULE = re.compile(r"[-=_*~#\s]*")
_MARKUP = re.compile(r"^#+ *|^> |\*\*|__")
_AFTER_NAME = re.compile(r" ?[,(:|] ?| [-–—] ")
_TITLE = re.compile(r"\b(crew|roster|party|characters)\b", re.IGNORECASE)
_SHIP_HEADING = re.compile(r"(the |our )?(star)?ship( name)? *(:|$)", re.IGNORECASE)
_SPECIES = re.compile(r"[^\W\da-z][\w'’-]{0,29}")
_BARE_NAME = re.compile(r"[^\W\da-z][\w'’.-]*( [^\Wa-z][\w'’.-]*){0,3}")


class BlockReader:
    """Reads all the lines at once, into ``drafts``, ``faults`` and ``skipped``."""

    def __init__(self, lines: Sequence[TextLine], words: KnownWords) -> None:
        self._words = words
        self.drafts: dict[int, MemberDraft] = {}  # by the line that begins each
        self.faults: dict[int, str] = {}
        self.skipped: list[int] = []
        self._draft: MemberDraft | None = None
        self._list_key = ""  # the key that the lines below a bare "Weapons:" belong to
        self._on_one_line = False  # whether the last member had scores beside the name
        for block in _blocks(lines):
            self._read_block(block)

    def _read_block(self, block: list[TextLine]) -> None:
        texts = [_without_markup(line.text) for line in block]
        if _SHIP_HEADING.match(texts[0]):
            self.skipped += [line.number for line in block]
            return
        heads = self._listed_members(block, texts) or self._bare_names(block, texts)
        starts = not self._continues(texts[0], alone=len(texts) == 1)
        for index, (line, text) in enumerate(zip(block, texts, strict=True)):
            title = index == 0 and min(heads, default=0) == 1 and not _has_scores(text)
            if starts and (title or (index not in heads and self._names_no_member(texts[index:]))):
                self.skipped.append(line.number)
                continue
            try:
                if starts or index in heads or self._names_another(text):
                    self._begin(line.number, text)
                else:
                    self._enter(text, bulleted=_is_bulleted(line))
            except Refusal as refusal:
                self.faults[line.number] = str(refusal)
            starts = False

    def _listed_members(self, block: list[TextLine], texts: list[str]) -> set[int]:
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

    def _bare_names(self, block: list[TextLine], texts: list[str]) -> set[int]:
        """Which lines are names alone, if the list opens with three or more."""
        items = range(1 if _TITLE.search(texts[0]) else 0, len(block))
        bare = all(
            _BARE_NAME.fullmatch(block[n].text.strip()) and self._opens_with_name(texts[n])
            for n in items
        )
        return set(items) if bare and len(items) > 2 and not self.drafts else set()

    def _is_known(self, words: str) -> bool:
        return member.is_trait(words) or self._words.pair(words) is not None

    def _opens_with_name(self, text: str) -> bool:
        first = _first_piece(text)
        key, value = _pair_of(first)
        if member.field_of(key) or any(map(self._is_known, member.parts_of(first)[:1])):
            return False
        return not value or _has_scores(text) or any(map(self._is_known, member.parts_of(value)))

    def _is_custom(self, text: str) -> bool:
        """An unknown key and its value, such as ``Armour: T4 Sv5``, with no known key after it."""
        key, value = _pair_of(text)
        if not value or self._on_one_line or member.field_of(key) or _field_in(_first_piece(text)):
            return False
        return len(text) > _LONGEST_SPLIT or _split_at_keys(text) == [text]

    def _names_another(self, text: str) -> bool:
        """``Name: Tom``, or ``Tom: Combat +1`` when the member above has a Combat."""
        if self._is_custom(text):
            return False
        first, *rest = map(_field_in, _pieces_of(text) or [text])
        known = self._draft.values if self._draft else {}
        again = any(field in known for field in rest)
        return first == "name" or (again and not first)

    def _continues(self, text: str, *, alone: bool) -> bool:
        """Whether the text after a blank line is more about the same member."""
        field = _field_in(_first_piece(text))
        if self._draft is None or field in ("name", "leader"):
            return False
        parts = text.split(",")
        traits = all(map(member.is_trait, parts)) and not self._draft.scored
        # At the head of a longer block, Blade is more likely someone's name.
        plain = all(map(self._is_known, parts)) and any(map(self._words.pair, parts))
        return field is not None or traits or (plain and (alone or len(parts) > 1))

    def _names_no_member(self, rest: list[str]) -> bool:
        """A title, or a line about the whole crew such as ``Credits: 18``."""
        key, value = _pair_of(rest[0])
        if member.field_of(key):
            return False
        described = len(rest) > 1 and _field_in(rest[1]) not in (None, "name")
        unknown = value and not any(map(self._is_known, value.split(",")))
        if unknown and len(_pieces_of(rest[0])) == 1:
            return not described and not any(map(member.is_trait, ",".join(rest[1:2]).split(",")))
        return not self.drafts and not described and bool(_TITLE.search(rest[0]))

    def _begin(self, number: int, text: str) -> None:
        draft = self._draft = self.drafts[number] = MemberDraft()
        self._list_key, self._on_one_line = "", _has_scores(text)
        first, *rest = _pieces_of(text)
        key, value = _pair_of(first)
        if member.field_of(key) == "leader":
            draft.enter_loose(key, self._words)
        elif member.field_of(key) not in (None, "name"):
            raise Refusal("a member's name must come first")
        head = value if member.field_of(key) else first.rstrip(":( ")
        name, traits = self._name_and_traits(head)
        if self._on_one_line:
            name, *others = member.parts_of(name) or [name]
            if others and _SPECIES.fullmatch(others[0]):
                draft.guessed_species = others.pop(0)
            rest = [*others, *rest]
        draft.enter("name", name)
        for piece in filter(None, (traits, *rest)):
            for part in [piece] if _pair_of(piece)[0] or not rest else member.parts_of(piece):
                self._enter(part, bulleted=False)

    def _name_and_traits(self, text: str) -> tuple[str, str]:
        """``Kara (Human, Leader)`` has traits after the name. ``Voss, Kara`` is all name."""
        for mark in _AFTER_NAME.finditer(text[:_LONGEST_SPLIT]):
            rest = text[mark.end() :].replace(")", "") if "(" in mark[0] else text[mark.end() :]
            if mark.start() and self._is_known(_AFTER_NAME.split(rest)[0]):
                return tidy(text[: mark.start()]), rest
        return text, ""

    def _enter(self, text: str, *, bulleted: bool) -> None:
        assert self._draft is not None
        for piece in [text] if self._is_custom(text) else _pieces_of(text):
            key, value = _pair_of(piece)
            if self._list_key and (not key or (bulleted and not member.field_of(key))):
                self._draft.enter(self._list_key, piece)
            elif key and (value or member.field_of(key)):
                self._list_key = key if member.field_of(key) in member.LISTS and not value else ""
                self._draft.enter(key, value)
            else:
                self._list_key = ""
                self._draft.enter_loose(piece, self._words)


def _blocks(lines: Sequence[TextLine]) -> Iterator[list[TextLine]]:
    block: list[TextLine] = []
    for line in (*lines, TextLine(0, "")):
        blank = _RULE.fullmatch(line.text) or not _without_markup(line.text)
        if block and (blank or line.text.startswith("#")):
            yield block
            block = []
        if not blank:
            block.append(line)


def _without_markup(text: str) -> str:
    return _MARKUP.sub("", unbulleted(text.strip())).strip()


def _is_bulleted(line: TextLine) -> bool:
    return unbulleted(line.text.strip()) != line.text.strip()


def _has_scores(text: str) -> bool:
    """After whatever comes first on the line."""
    return any(member.is_score(_field_in(piece)) for piece in _pieces_of(text)[1:])


_LONGEST_SPLIT = 1_000  # characters; a longer line is not searched for keys

_PAIR = re.compile(r"([^\W\d][^:=\t,]{0,39}?) *[:=：\t](?!//)\s*(.*)")
# Without a colon, only a key that Farlane knows makes a pair.
_BARE_PAIR = re.compile(r"([A-Za-z]+(?: [A-Za-z]+)?)(?: +[-–—] +| *(?=\(?[-+−]?[0-9]))(.+)")
_NEXT_KEY = re.compile(
    r"(?<![A-Za-z])((?:[A-Za-z]+ (?i:skill)|[A-Za-z]+))(?: ?([:=])|\s?(?=\(?[-+−]?[0-9]))"
)
_PARTED_KEY = re.compile(r"(?<=[,;|/]) *([A-Za-z][A-Za-z ]{0,30})(:)")
_SCORE_THEN_WORDS = re.compile(r"""([^,;/|]*[0-9]["”)]*) *(?:[,;/|]| [-–—] ) *([^\W\d].*)""")
_BRACKETED = re.compile(r" ?\(([^()]*)\)")
_OWN_SCORE = re.compile(r"^([A-Za-z]+) (?=[-+−]?[0-9]+ *(?:$|[,;/|]))")


def _pair_of(text: str) -> tuple[str, str]:
    """A key and its value, or two blanks."""
    bare = _BARE_PAIR.fullmatch(text)
    if bare and (field := member.field_of(bare[1])):
        dashed = bool(text[bare.end(1) : bare.start(2)].strip())
        if member.is_score(field) or (dashed and not member.is_trait(bare[1])):
            return bare[1], bare[2]
    found = _PAIR.fullmatch(text)
    return (found[1], found[2]) if found and len(found[1].split()) <= 4 else ("", "")


def _field_in(text: str) -> str | None:
    """The member's field that the text gives a value for."""
    return member.field_of(_pair_of(text)[0])


def _pieces_of(text: str) -> list[str]:
    """Each key with its value, and the loose words between them."""
    if len(text) > _LONGEST_SPLIT:
        return [text]
    if _field_in(text) not in member.LISTS:
        spelt = _BRACKETED.sub(_scores_unbracketed, _expand_shorthand(text))
        # Prose stays as it was typed.
        if _split_at_keys(spelt) != [spelt] or member.is_score(_field_in(spelt)):
            text = spelt
    return [each for piece in _split_at_keys(text) for each in _after_score(piece)]


def _first_piece(text: str) -> str:
    return next(iter(_pieces_of(text)), text)


def _scores_unbracketed(found: re.Match[str]) -> str:
    """``Ida (Speed 4, Luck 1)``. One score in brackets is only an aside."""
    scores = sum(member.names_score(key[1]) for key in _NEXT_KEY.finditer(found[1]))
    return f", {found[1]}" if scores > 1 else found[0]


def _after_score(piece: str) -> Iterator[str]:
    """A score ends with its number. Words after a comma or a stroke are something else."""
    if member.is_score(_field_in(piece)):
        while found := _SCORE_THEN_WORDS.fullmatch(piece):
            yield found[1]
            piece = _OWN_SCORE.sub(r"\1: ", found[2])
    yield piece


def _split_at_keys(text: str) -> list[str]:
    """``Speed: 4, Luck 1`` is cut before each key. Prose that mentions a score is left whole."""
    first = _field_in(text)
    if first == "notes":
        return [text]
    keys = [
        found
        for found in _NEXT_KEY.finditer(text)
        if (field := member.field_of(found[1]))
        and text.count("(", 0, found.start()) <= text.count(")", 0, found.start())
        and (found[2] or (member.is_score(field) and first not in member.LISTS))
    ]
    parted = bool(keys) and text[: keys[0].start()].rstrip().endswith((",", ";", "|", "/"))
    if not first and len(keys) < 2 and not (parted and keys[0][2]):
        return [text]
    if member.is_score(first):
        keys += _PARTED_KEY.finditer(text)
    cuts = sorted({0, *(found.start(1) for found in keys), len(text)})
    pieces = (text[a:b].strip(" \t,;|/") for a, b in pairwise(cuts))
    return [piece.removesuffix(" -") for piece in pieces if piece] if keys else [text]


# Too short to be keys wherever they stand: C4 may be in someone's bag.
_SHORTHAND = {
    "r": "Reactions",
    "s": "Speed",
    "sp": "Speed",
    "m": "Speed",
    "c": "Combat",
    "t": "Toughness",
    "sv": "Savvy",
    "sa": "Savvy",
    "l": "Luck",
    "lk": "Luck",
}
_SCORE = re.compile(
    r"""(?<![\w'’-])([A-Za-z]{1,10})( ?[:=]? ?)([-+−]?[0-9]{1,9}["”]?)(?![\w-]|\.[0-9])"""
)
_RUN = re.compile(rf"{_SCORE.pattern}(?:[ \t,;/|]+{_SCORE.pattern})*")
_STATS_LABEL = re.compile(r"^(?:stats|scores|profile) ?: ?(?=[A-Za-z]+\W{0,3}[0-9])", re.IGNORECASE)


def _expand_shorthand(text: str) -> str:
    """``R1 S4`` becomes ``Reactions: 1, Speed: 4``."""
    text = _STATS_LABEL.sub("", text)

    def spelt(run: re.Match[str]) -> str:
        scores = [(key, number) for key, _, number in _SCORE.findall(run[0])]
        known = sum(key.lower() in _SHORTHAND or member.names_score(key) for key, _ in scores)
        alone = len(scores) == 1 and run[0] == text and not run[0].isalnum()
        if known < (1 if alone else 2):
            return run[0]
        return ", ".join(f"{_SHORTHAND.get(key.lower(), key)}: {number}" for key, number in scores)

    return _RUN.sub(spelt, text)
