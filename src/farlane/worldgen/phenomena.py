"""Write the description and the secret of a nebula or an anomaly."""

from msgspec import structs

from farlane.references import styled
from farlane.world.chart import Place
from farlane.world.records import Note
from farlane.worldgen.hooks import Vicinity
from farlane.worldgen.sites import Site
from farlane.worldgen.tagged_tables import TaggedRow, Tags

PHENOMENA = ("nebula", "anomaly")
_PHENOMENON_PARTS = ("look", "hazard", "lure")
_LONGEST_ROW = 1_000

_RolledText = tuple[TaggedRow, str]


class PhenomenonWriter:
    """A Place has no locks, so text that its tables could not have given is the user's."""

    def __init__(self, site: Site, near: Vicinity) -> None:
        self._site, self._place, self._near = site, site.place, near
        self._names = {"name": styled(site.place.ref, "s")}

    def described(self, *, reroll: bool) -> Place:
        """With all rolled text replaced or, without ``reroll``, only what is no longer true."""
        place = self._place
        tags: Tags = frozenset({"wormhole"} if place.wormhole else ())
        description = place.description
        before = self._split(description, _PHENOMENON_PARTS)
        if before or not description:
            sentences = []
            for number, part in enumerate(_PHENOMENON_PARTS):
                text = self._text(part, tags, before[number] if before else None, reroll)
                row = self._row(part, text)
                tags = tags.union(row.tags if row else ())
                sentences.append(text)
            description = " ".join(filter(None, sentences))
        return structs.replace(place, description=description, notes=self._notes(tags, reroll))

    def _notes(self, tags: Tags, reroll: bool) -> tuple[Note, ...]:
        notes = list(self._place.notes)
        for number, note in enumerate(notes):
            if row := self._row("secret", note.text):
                # One that the referee has shown to the players stays as they saw it.
                text = self._text("secret", tags, (row, note.text), reroll) if note.secret else ""
                notes[number] = Note(text or note.text, note.secret)
                return tuple(notes)
        secret = self._text("secret", tags, None, reroll) if reroll else ""
        return (Note(secret, secret=True), *notes) if secret else tuple(notes)

    def _text(self, part: str, tags: Tags, before: _RolledText | None, reroll: bool) -> str:
        site, table = self._site, f"{self._place.kind}.{part}"
        if before:
            row, text = before
            if not reroll and self._near.still_true(text, row, tags, self._names):
                return text
            site.roller.mark_used(table, row)
        slots = {**site.namer.slots(site.culture), **self._names}
        return self._near.roll_text(table, tags, slots, site.roller)[0]

    def _row(self, part: str, text: str) -> TaggedRow | None:
        return self._site.roller.table(f"{self._place.kind}.{part}").row_for(text)

    def _split(self, text: str, parts: tuple[str, ...]) -> list[_RolledText] | None:
        """The text as a row of each table in turn, if it is that and nothing more."""
        if not parts or not text:
            return None if parts or text else []
        ends = [at + 1 for at, letter in enumerate(text[:_LONGEST_ROW]) if letter in ".?!”"]
        for end in ends:
            row = self._row(parts[0], text[:end])
            if row and (rest := self._split(text[end:].lstrip(), parts[1:])) is not None:
                return [(row, text[:end]), *rest]
        return None
