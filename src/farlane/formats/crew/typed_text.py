"""A crew as people type it, block by block. What fits nowhere is listed as unused."""

import re
from collections.abc import Sequence

from farlane.formats.crew import values
from farlane.formats.crew.blocks import LISTS, blocks_of, is_name, name_and_rest, unbracketed
from farlane.formats.crew.keys import DETAILS, SCORES, TOTALS
from farlane.formats.crew.lines import LONGEST_CUT, Line, Piece, parts_of
from farlane.formats.crew.values import NOTHING, meaning_of, number_in, put
from farlane.rulebook.book import Rulebook
from farlane.rulebook.counts_as import suggested_trait
from farlane.wording import folded
from farlane.world.crew_list import Listed, UnusedLine

_OWN_LISTS = ("weapons", "gear", "notes", "background")
_ABOUT_A_MEMBER = {*SCORES, *DETAILS}
_MOST_WORDS = 6  # in the name of a thing


class TextReader:
    """Reads all the lines at once, into ``ship``, ``crew``, ``things`` and ``unused``."""

    def __init__(self, lines: Sequence[Line], book: Rulebook) -> None:
        self._book = book
        self.ship, self.crew = Listed("ship"), Listed("crew")
        self.things: list[Listed] = []
        self.unused: list[UnusedLine] = []
        self._no_details = not any(e.fields & _ABOUT_A_MEMBER or e.text[-1] == "." for e in lines)
        heading = ""
        for kind, block in blocks_of(lines, book):
            heading = heading if kind == "member" else kind
            scored = block[0].opens and any(line.fields & {*SCORES} for line in block)
            if kind == "member" and (heading != "others" or scored):
                self._read_member(block, heading)
            elif kind == "ship":
                self._read_ship(block)
            elif kind in LISTS:
                self._read_list(block, kind)
            else:
                self._read_totals(block[kind == "fallen" :])

    def _leave_out(self, line: Line) -> None:
        self.unused.append(UnusedLine(line.number, line.text))

    def _read_totals(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if self._without_totals(line):
                self._leave_out(line)

    def _without_totals(self, line: Line, debt: str = "debt") -> list[Piece]:
        """Money and the like are read wherever they stand. Returns the line's other pieces."""
        return [piece for piece in line.pieces if not self._enter_total(piece, line.number, debt)]

    def _enter_total(self, piece: Piece, number: int, debt: str) -> bool:
        if piece.field not in TOTALS or not re.match(r"\W{0,2}[0-9]", number_in(piece.value)):
            return False
        if piece.field == "hull":
            figures = zip(("hull", "base_hull"), re.split("/| of ", piece.value), strict=False)
            return all(put(self.ship, key, number_in(n), number) for key, n in figures)
        amount = re.sub(r"(?i) ?(?:\(.*|cr\b.*|credits?\b.*)", "", piece.value).strip("$¢₡ ")
        field = debt if piece.field == "debt" else piece.field
        return put(self.crew, field, number_in(amount), number)

    def _read_member(self, lines: list[Line], heading: str) -> None:
        """A name is taken if the first paragraph under it has details. If not, it is offered."""
        head, (name, rest) = lines[0], name_and_rest(lines[0])
        lines = [head._replace(pieces=rest, opens=False), *lines[1:]]
        gap = next((n for n, line in enumerate(lines) if n > 1 and line.opens), len(lines))
        gap = 1 if lines[1:] and lines[1].opens and not self._describes(lines[1]) else gap
        described = head.pieces[0].field == "name" or any(map(self._describes, lines[:gap]))
        above = next((e for e in reversed(self.things) if e.kind == "member" and e.use), None)
        if head.keyed and not described:  # a key that Farlane does not know
            self._read_details(above, [head, *lines[1:]])
            return
        listed = (self._no_details or bool(head.bulleted and above)) and not name.startswith("The ")
        use = described or listed or heading == "fallen"
        member = Listed("member", head.number, {"name": name}, use=use)
        if heading == "fallen":
            member.values["dead"] = "yes"
        if above and above.values == {"name": name, "leader": "yes"}:  # named above their block
            member.values |= self.things.pop(self.things.index(above)).values
        self.things.append(member)
        self._read_details(member, lines[:gap])
        self._read_details(member if use else above, lines[gap:])

    def _describes(self, line: Line) -> bool:
        """Whether it says something that only a member would have."""
        loose = (part for piece in line.pieces if not piece.key for part in unbracketed(piece))
        return bool(line.fields & _ABOUT_A_MEMBER) or any(meaning_of(p, self._book) for p in loose)

    def _read_details(self, member: Listed | None, lines: Sequence[Line]) -> None:
        listing = ""  # the key that the lines under a bare "Weapons:" belong to
        for line in lines:
            if line.opens and line.keyed and not line.fields & _ABOUT_A_MEMBER:
                member = None if member and member.values.keys() & SCORES else member
            pieces = self._without_totals(line)
            if not pieces:
                continue
            is_item = line.bulleted or not (line.opens or line.keyed)
            if listing and is_item and not pieces[0].field:
                pieces = [Piece("notes" if _is_prose(line.text) else listing, line.text)]
            else:
                last = pieces[-1]
                listing = last.field if last.field in _OWN_LISTS and not last.value else ""
            if not (member and self._enter_details(member, pieces, line)):
                self._leave_out(line)

    def _enter_details(self, member: Listed, pieces: list[Piece], line: Line) -> bool:
        keyed = [p for p in pieces if p.key and (p.value or p.field != "healing")]
        loose = [piece.text for piece in pieces if piece not in keyed]
        whole = line.text if not keyed and line.number != member.line else ""
        if line.opens and is_name(whole) and whole[-1] != "." and not self._describes(line):
            return False  # a heading
        values.enter_loose(member, loose, line.number, self._book, whole)
        entered = [values.enter(member, piece, line.number, self._book) for piece in keyed]
        return all(entered)

    def _read_list(self, lines: Sequence[Line], kind: str) -> None:
        """It ends at a blank line, unless its bullets go on, or at a line with another key."""
        for n, line in enumerate(lines):
            first = line.pieces[0]
            own_key = first.field == kind or (
                kind == "stash" and first.field in ("weapons", "gear")
            )
            if n and ((line.opens and not line.bulleted) or (first.field and not own_key)):
                self._read_totals(lines[n:])
                return
            text = first.value if own_key else line.text
            if own_key and self._without_totals(line)[1:]:
                self._leave_out(line)
            if folded(text) in NOTHING:
                continue
            if kind == "rumours":
                self.things.append(Listed("rumour", line.number, {"text": text}))
            elif _is_prose(text):
                self._leave_out(line)
            else:
                self.things += values.items_in(text, line.number)

    def _read_ship(self, lines: Sequence[Line]) -> None:
        """It ends at a blank line."""
        listing = ""  # "traits" or "components", under that bare key
        for n, line in enumerate(lines):
            if n and line.opens and "hull" not in line.fields:
                self._read_totals(lines[n:])
                return
            entered = []
            for piece in self._without_totals(line, debt="ship_debt"):
                if piece.field in ("traits", "components"):
                    listing = "" if piece.value else piece.field
                entered += self._enter_on_ship(piece, listing, line.number)
            if not all(entered):
                self._leave_out(line)

    def _enter_on_ship(self, piece: Piece, listing: str, number: int) -> list[bool]:
        if piece.field == "ship":
            return [self._enter_words(words, "", number) for words in unbracketed(piece)]
        if not piece.key or (piece.field == "healing" and not piece.value):  # as a sick bay is
            return [self._enter_words(piece.text, listing, number)]
        if folded(piece.value) in NOTHING:
            return []
        if piece.field in ("traits", "components"):
            return [put(self.ship, piece.field, piece.value, number, ", ")]
        typed = folded(piece.key) in ("type", "class", "model", "ship type")
        key = "type" if typed else "name" if piece.field == "name" else f"field.{piece.key}"
        return [piece.field != "others" and put(self.ship, key, piece.value, number)]

    def _enter_words(self, words: str, listing: str, number: int) -> bool:
        """Loose words are a trait or component that the rules know, or the name, or the type."""
        if _is_prose(words):
            return False
        known = (
            "traits" if suggested_trait(words) else self._book.part_named(words) and "components"
        )
        if field := listing or known:
            return put(self.ship, field, words, number, ", ")
        named = self.ship.name and self.ship.lines.get("hull", number) == number
        return put(self.ship, "type" if named else "name", words.strip('"“”'), number)


def _is_prose(text: str) -> bool:
    parts = [text] if text.endswith(".") or len(text) > LONGEST_CUT else parts_of(text)
    return any(len(part.partition("(")[0].split()) > _MOST_WORDS for part in parts)
