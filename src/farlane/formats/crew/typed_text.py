"""A crew as people type it: members, and then the ship, the money and the stash.

A line is about the member, ship or list that is open. What fits nowhere is listed as unused.
"""

import re
from collections.abc import Iterator, Sequence

from farlane.formats.crew import values
from farlane.formats.crew.lines import DETAILS, SCORES, TOTALS, Line, Piece, parts_of, pieces_of
from farlane.formats.crew.values import NOTHING, meaning_of, number_in, put
from farlane.rulebook.book import Rulebook
from farlane.rulebook.counts_as import suggested_trait
from farlane.wording import folded
from farlane.world.crew_list import Listed, UnusedLine

_TITLE = re.compile(r"\b(?:crew|roster|party|characters|campaign|(?:turn|part|session) \d)", re.I)
_OWN_LISTS = ("weapons", "gear", "notes", "background")
_ABOUT_A_MEMBER = {*SCORES, *DETAILS}
_LOOK_AHEAD = 12  # lines


class TextReader:
    """Reads all the lines at once, into ``ship``, ``crew``, ``things`` and ``unused``."""

    def __init__(self, lines: Sequence[Line], book: Rulebook) -> None:
        self._book = book
        self.ship, self.crew = Listed("ship"), Listed("crew")
        self.things: list[Listed] = []
        self.unused: list[UnusedLine] = []
        self._member: Listed | None = None
        self._name_line: Line | None = None  # the one that began the last member
        self._section = ""  # "ship", "fallen" or "others"
        self._list = ""  # the key that the lines under a bare "Weapons:" or "Stash" belong to
        self._bare = not any(e.fields & _ABOUT_A_MEMBER or e.text[-1] == "." for e in lines)
        rest = [line for line in lines if not _TITLE.search(line.text)][1:]
        names = all(_is_name(e.text) and not (e.opens or self._describes(e)) for e in rest)
        self._only_names = names and len(rest) > 1
        for n, line in enumerate(lines):
            if not self._read(line, lines[n + 1 : n + _LOOK_AHEAD]):
                self.unused.append(UnusedLine(line.number, line.text))

    def _read(self, line: Line, below: Sequence[Line]) -> bool:
        first = line.pieces[0]
        if line.opens and not (line.bulleted and self._list):
            self._list, self._section = "", self._section.replace("ship", "")
            if not first.key and _TITLE.search(first.value) and len(line.text.split()) < 8:
                self._section, self._member = "", None
        has_hull = any("hull" in each.fields for each in (line, *below[:1]))
        if has_hull and line.opens and not self.ship.name and first.field in ("", "name"):
            self._section, self._member = "ship", None
        elif self._begins_member(line, below):
            return self._enter(_name_and_rest(line)[1], line)
        if line.opens and line.fields and self._member and not self._member.use:
            taken = (thing for thing in self.things[::-1] if thing.use and thing.kind == "member")
            self._member = next(taken, None)  # the name above was only a subheading
        stashed = self._list == "stash" and first.field in ("weapons", "gear")
        own_key = self._member and first.key and not line.bulleted
        if self._list and not own_key and (stashed or not first.field or _is_sick_bay(first)):
            return self._enter_in_list(first.value if stashed else line.text, line)
        return self._enter(line.pieces, line)

    def _describes(self, line: Line) -> bool:
        """Whether it says something that only a member would have."""
        loose = (part for piece in line.pieces if not piece.key for part in _unbracketed(piece))
        return bool(line.fields & _ABOUT_A_MEMBER) or any(meaning_of(p, self._book) for p in loose)

    def _begins_member(self, line: Line, below: Sequence[Line]) -> bool:
        """``Name:`` does, and so does a name with details. One with none is only offered."""
        (name, rest), first = _name_and_rest(line), line.pieces[0]
        keyed = first.field == "name" and bool(name)
        if not (keyed or _is_name(name)) or (self._section == "ship" and not self.ship.name):
            return False
        told = [line._replace(pieces=rest), *self._lines_about(line, below)]
        scores = {field for each in told for field in each.fields if field in SCORES}
        if self._section in ("ship", "others") and not scores:
            return False
        bare = not (first.key or meaning_of(name, self._book))
        # In the middle of a block, only a second set of scores shows a second member.
        again = scores & set(self._member.values) if self._member else scores
        if keyed or len(told[0].fields & scores) > 1 or (again and (bare or line.opens)):
            return self._begin(line, name, use=line.opens or self._section != "others")
        if not self._stands_like_a_name(line):
            return False
        if any(map(self._describes, told if bare else told[: bool(first.key)])):
            return self._begin(line, name, use=True)
        if not bare or line.text.endswith(".") or any("name" in each.fields for each in below[:1]):
            return False
        heading = name.startswith("The ") or name.split()[-1].islower() != name.islower()
        listed = bool(line.bulleted and self._member and self._member.use)
        return self._begin(line, name, use=(self._bare or listed) and not heading)

    def _stands_like_a_name(self, line: Line) -> bool:
        """It opens a block, or is next in a list of names. After ``Name:``, nothing else does."""
        above = self._name_line if self._member else None
        if self._list or (above and above.pieces[0].field == "name"):
            return False
        listed = line.bulleted and (above is None or above.bulleted == line.bulleted)
        return bool(line.opens or listed or self._only_names or self._section == "fallen")

    def _begin(self, line: Line, name: str, use: bool) -> bool:
        dead = {"dead": "yes"} if self._section == "fallen" else {}
        self._member = Listed("member", line.number, {"name": name} | dead, use=use or bool(dead))
        for old in self.things[:_LOOK_AHEAD]:  # as in "Leader: Ida", above Ida's own block
            if old.kind == "member" and old.name == name and set(old.values) <= {"name", "leader"}:
                self._member.values |= old.values
                self.things.remove(old)
        self.things.append(self._member)
        self._name_line, self._list, self._section = line, "", "fallen" if dead else ""
        return True

    def _lines_about(self, line: Line, below: Sequence[Line]) -> Iterator[Line]:
        """Those under a name, up to whatever could be the next thing."""
        for n, each in enumerate(below):
            first, name = each.pieces[0], _name_and_rest(each)[0]
            bare = not first.key and _is_name(name) and not meaning_of(name, self._book)
            one_line = name and len(each.fields & {*SCORES}) > 1
            if one_line or (first.field and first.field not in _ABOUT_A_MEMBER - {"name"}):
                return
            if each.opens and (bare or not (line.opens and below[0].opens)):
                return
            species = any(meaning_of(under.text, self._book) for under in below[n + 1 : n + 2])
            if bare and (0 < each.bulleted <= line.bulleted or ((n or species) and not line.opens)):
                return
            yield each

    def _enter(self, pieces: list[Piece], line: Line) -> bool:
        keyed = [piece for piece in pieces if piece.key and not _is_sick_bay(piece)]
        loose = [piece.text for piece in pieces if piece not in keyed]
        whole = line.text if not keyed and pieces == line.pieces else ""
        heading = line.opens and _is_name(whole) and whole[-1] != "." and self._section != "ship"
        if heading and not self._describes(line):
            return False
        if self._member and loose:
            values.enter_loose(self._member, loose, line.number, self._book, whole)
            loose = []
        used = [self._enter_keyed(piece, line) for piece in keyed]
        return all([*used, *(self._enter_on_ship(words, line) for words in loose)])

    def _enter_keyed(self, piece: Piece, line: Line) -> bool:
        field, value = piece.field, piece.value
        self._list = field if field in _OWN_LISTS and not value and self._member else ""
        if field in TOTALS and re.match(r"\W{0,2}[0-9]", number_in(value)):
            return self._enter_total(field, value, line)
        if field == "ship" or (field in ("fallen", "others") and not value):
            self._section, self._member = field, None
            named = [self._enter_on_ship(words, line) for words in _unbracketed(piece)]
            return field != "others" and all(named)
        aboard = self._section == "ship" or "ship" in folded(piece.key) or line.opens
        if field in ("stash", "rumours") or (aboard and field in ("traits", "components")):
            self._member, self._list = None, field
            return self._enter_in_list(value, line)
        if self._section == "ship" and field != "others":
            typed = folded(piece.key) in ("type", "class", "model", "ship type")
            key = "type" if typed else field if field == "name" else f"field.{piece.key}"
            return folded(value) in NOTHING or put(self.ship, key, value, line.number)
        member = self._member
        if member and line.opens and field not in _ABOUT_A_MEMBER and member.values.keys() & SCORES:
            member = self._member = None
        return member is not None and values.enter(member, piece, line.number, self._book)

    def _enter_total(self, field: str, value: str, line: Line) -> bool:
        self._member = None if line.opens or field == "hull" else self._member
        if field == "hull":
            self._section = "ship"
            figures = zip(("hull", "base_hull"), re.split("/| of ", value), strict=False)
            return all(put(self.ship, key, number_in(n), line.number) for key, n in figures)
        field = "ship_debt" if field == "debt" and self._section == "ship" else field
        amount = re.sub(r" ?(?:\(.*|cr\b.*|credits?\b.*)", "", value, flags=re.I).strip("$¢₡ ")
        return put(self.crew, field, number_in(amount), line.number)

    def _enter_in_list(self, text: str, line: Line) -> bool:
        if folded(text) in NOTHING:
            return True
        if self._list == "rumours":
            self.things.append(Listed("rumour", line.number, {"text": text}))
            return True
        parts = [text] if text.endswith(".") or len(text) > 1_000 else parts_of(text)
        prose = any(len(part.partition("(")[0].split()) > 6 for part in parts)
        if self._member:
            piece = Piece("notes" if prose else self._list, text)
            return values.enter(self._member, piece, line.number, self._book)
        if self._list == "stash" and not prose:
            self.things += values.items_in(text, line.number)
            return True
        return not prose and put(self.ship, self._list, text, line.number, ", ")

    def _enter_on_ship(self, words: str, line: Line) -> bool:
        """Loose words are its name, a trait or component that the rules know, or its type."""
        if self._section != "ship" or len(words.split()) > 6:
            return False
        if suggested_trait(words) or self._book.part_named(words):
            field = "traits" if suggested_trait(words) else "components"
            return put(self.ship, field, words, line.number, ", ")
        named = self.ship.name and self.ship.lines.get("hull", line.number) == line.number
        return put(self.ship, "type" if named else "name", words.strip('"“”'), line.number)


def _is_name(text: str) -> bool:
    """A few words that are no title and no sentence."""
    words = text.split()
    lower = sum(word.islower() and word not in ("the", "of", "de", "van") for word in words)
    short = 0 < len(words) <= 6 and (lower < 2 or (len(words) <= 3 and text.islower()))
    return short and any(map(str.isalpha, text)) and not (_TITLE.search(text) or text[-1] in "!?…")


def _is_sick_bay(piece: Piece) -> bool:
    """With no number it is no key, and may be a ship's component."""
    return piece.field == "healing" and not piece.value


def _unbracketed(piece: Piece) -> list[str]:
    """``Kara (Human, Leader)`` is three parts."""
    return parts_of(re.sub(r"[][()]", "|", piece.value))


def _name_and_rest(line: Line) -> tuple[str, list[Piece]]:
    """What would be the name if the line began a member, and the pieces after it."""
    first, *rest = line.pieces
    if first.field not in ("", "name", "leader") or folded(first.value) in ("yes", "no"):
        return "", rest
    parts = _unbracketed(first)
    if first.key and first.field != "name":  # "Captain: Ida", or "Ida: Human"
        parts.insert(1 if first.field else 0, first.key)
    name, *others = parts or [""]
    return name, [*(each for other in others for each in pieces_of(other)), *rest]
