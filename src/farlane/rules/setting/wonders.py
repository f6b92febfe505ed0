"""Nebulae and anomalies: what they look like, what there is to do, and what lies behind it."""

from msgspec import structs

from farlane.rules.setting.site import Site
from farlane.rules.setting.stock import Entry, Tags
from farlane.rules.setting.summary import in_sentence
from farlane.rules.setting.vicinity import Vicinity
from farlane.world.chart import Place
from farlane.world.records import Note

WONDERS = ("nebula", "anomaly")
_PARTS = ("look", "hazard", "lure")
_LONGEST_ROW = 1_000

Telling = tuple[Entry, str]


class Wonder:
    """A Place has no locks, so text that its tables could not have said is taken as the user's."""

    def __init__(self, site: Site, near: Vicinity) -> None:
        self._site, self._place, self._near = site, site.place, near
        self._names = {"name": in_sentence(site.place.name)}

    def told(self, *, afresh: bool) -> Place:
        """With whatever was rolled before told afresh, or else only where it is no longer true."""
        place = self._place
        tags: Tags = frozenset({"wormhole"} if place.wormhole else ())
        description = place.description
        before = self._parts(description, _PARTS)
        if before or not description:
            sentences = []
            for number, part in enumerate(_PARTS):
                text = self._tell(part, tags, before[number] if before else None, afresh)
                row = self._row(part, text)
                tags = tags.union(row.tags if row else ())
                sentences.append(text)
            description = " ".join(filter(None, sentences))
        return structs.replace(place, description=description, notes=self._notes(tags, afresh))

    def _notes(self, tags: Tags, afresh: bool) -> tuple[Note, ...]:
        notes = list(self._place.notes)
        for number, note in enumerate(notes):
            if row := self._row("secret", note.text):
                # One that the referee has shown to the players stays as they saw it.
                text = self._tell("secret", tags, (row, note.text), afresh) if note.secret else ""
                notes[number] = Note(text or note.text, note.secret)
                return tuple(notes)
        secret = self._tell("secret", tags, None, afresh) if afresh else ""
        return (Note(secret, secret=True), *notes) if secret else tuple(notes)

    def _tell(self, part: str, tags: Tags, before: Telling | None, afresh: bool) -> str:
        site, table = self._site, f"{self._place.kind}.{part}"
        if before:
            row, text = before
            if not afresh and self._near.still_true(text, row, tags, self._names):
                return text
            site.teller.spend(table, row)
        slots = {**site.namer.slots(site.culture), **self._names}
        return self._near.tell(table, tags, slots, site.teller)[0]

    def _row(self, part: str, text: str) -> Entry | None:
        return self._site.teller.stock(f"{self._place.kind}.{part}").row_for(text)

    def _parts(self, text: str, parts: tuple[str, ...]) -> list[Telling] | None:
        """The text as a row of each table in turn, if it is that and nothing more."""
        if not parts or not text:
            return None if parts or text else []
        ends = [at + 1 for at, letter in enumerate(text[:_LONGEST_ROW]) if letter in ".?!”"]
        for end in ends:
            row = self._row(parts[0], text[:end])
            if row and (rest := self._parts(text[end:].lstrip(), parts[1:])) is not None:
                return [(row, text[:end]), *rest]
        return None
