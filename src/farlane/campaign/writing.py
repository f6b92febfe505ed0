"""Keep the user's writing through undo.

Each action lists the passages that were written in it. When undo goes back past something else,
the prose and notes that it took back on the way are written again, in a step of their own that
floats on top of the history. A passage that drops off the redo list is set aside.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import msgspec
from msgspec import Struct, structs

from farlane.campaign import journal
from farlane.campaign.fields import SKILL, field_named
from farlane.campaign.journal import Prose
from farlane.campaign.record_lookup import EDITABLE
from farlane.campaign.stored_records import StoredRecords, decoder
from farlane.errors import Refusal
from farlane.world.chart import Chart
from farlane.world.people import Person
from farlane.world.records import Note, Noted, Record, Records, declare
from farlane.world.ship import Ship, ship_with_identity
from farlane.world.systems import Body, System


class Home(Struct, frozen=True, omit_defaults=True):
    """The record that a passage belongs to or, with ``world``, a world in that place's system."""

    kind: str = ""
    id: int = 0
    world: int = 0


@declare("set_aside", referee_only=True)
class WrittenPassage(Record, frozen=True, kw_only=True):
    """Something that the user wrote or brought. It is a record only while it is set aside."""

    # "text" is anything else that was typed at length, such as a description.
    form: Literal["prose", "note", "backdrop", "text"]
    title: str  # where it was, in words
    home: Home = Home()
    text: str = ""  # prose or a note with no text and no picture was deleted
    picture: str = ""
    secret: bool = False
    after: int = 0  # prose: the entry that it follows
    replaces: str = ""  # a note: what it said before
    field: str = ""  # text: the field that it was typed in, if any

    @property
    def stays_through_undo(self) -> bool:
        return self.form in ("prose", "note")

    @property
    def empty(self) -> bool:
        return not (self.text or self.picture)


_PASSAGES = msgspec.json.Decoder(tuple[WrittenPassage, ...])


def home_of(record: Record) -> Home:
    if isinstance(record, Ship):  # it may be laid up, or under way again, by the time of an undo
        return Home(Ship.KIND, record.identity)
    return Home(record.KIND, record.id)


def prose_passage(prose: Prose) -> WrittenPassage:
    return WrittenPassage(
        form="prose",
        title="In the journal",
        home=home_of(prose),
        text=prose.text,
        picture=prose.picture,
        secret=prose.secret,
        after=prose.after,
    )


def note_passages(
    home: Home, name: str, old: Note | None, new: Note | None
) -> Iterator[WrittenPassage]:
    """None, if the note is only revealed."""
    if old and new and new.text == old.text and not new.secret:
        return
    yield WrittenPassage(
        form="note",
        title=f"A note on {name}",
        home=home,
        text=new.text if new else "",
        secret=any(note.secret for note in (old, new) if note),
        replaces=old.text if old else "",
    )


def text_passages(record: Record, name: str, typed: Mapping[str, str]) -> Iterator[WrittenPassage]:
    """Of what was typed into a record, its long texts and its custom fields."""
    for key, text in typed.items():
        if key.startswith(SKILL):
            continue
        field = None if key.startswith("field.") else field_named(type(record), key)
        if text.strip() and (field is None or field.shape == "text"):
            title = f"{field.title if field else key.removeprefix('field.')}, of {name}"
            fact, home = field.name if field else key, home_of(record)
            secret = bool(_hidden_in(record) & {"hidden", fact})
            yield WrittenPassage(
                form="text", title=title, home=home, text=text, field=fact, secret=secret
            )


def written_in(db: sqlite3.Connection, condition: str, *values: int) -> list[WrittenPassage]:
    """What the actions that meet an SQL condition wrote, the earliest first."""
    sql = f"SELECT writing FROM actions WHERE {condition} AND length(writing) > 2 ORDER BY +id"
    return [passage for (row,) in db.execute(sql, values) for passage in _PASSAGES.decode(row)]


def holder(records: Records, home: Home) -> Record | Body | None:
    """None if it is no longer in the campaign."""
    if home.world:
        return next((body for _, _, body in worlds_at(records, home)), None)
    if home.kind == Ship.KIND:
        return ship_with_identity(records, home.id)
    return records.get(EDITABLE[home.kind], home.id) if home.kind in EDITABLE else None


def worlds_at(records: Records, home: Home) -> Iterator[tuple[int, int, Body]]:
    """Each that fits, after the numbers of its orbit and its moon."""
    system = records.get(System, home.id)
    for orbit in system.orbits if system else ():
        for moon, body in enumerate((orbit.body, *orbit.moons)):
            if body.id == home.world:
                yield orbit.number, moon, body


def undone_writing(db: sqlite3.Connection, first_step: int = 0) -> list[WrittenPassage]:
    """It is all secret if the redo list hides something, as it may have been written about that."""
    passages = written_in(db, "undone = 1 AND step >= ?", first_step)
    if passages and _redo_hides_something(db):
        return [structs.replace(passage, secret=True) for passage in passages]
    return passages


def _redo_hides_something(db: sqlite3.Connection) -> bool:
    rows = db.execute(
        "SELECT kind, id, body FROM changes "
        "WHERE action IN (SELECT id FROM actions WHERE undone = 1) "
        """AND (instr(body, '"hidden":true') OR instr(body, '"withheld":'))"""
    )
    records = StoredRecords(db)
    return any(
        _hidden_in(decoder(EDITABLE[kind]).decode(body))
        - _hidden_in(records.get(EDITABLE[kind], id))
        for kind, id, body in rows
        if kind in EDITABLE
    )


def _hidden_in(record: Record | None) -> set[str]:
    facts = set(getattr(record, "withheld", ()))
    return facts | {"hidden"} if getattr(record, "hidden", False) else facts


def place_prose(db: sqlite3.Connection, passage: WrittenPassage) -> Prose:
    """After its entry or, if that has been undone, after the last one before it."""
    (entry,) = journal.read(db, 1, before=passage.after + 1, edits=False)
    return Prose(after=entry.id, text=passage.text, picture=passage.picture, secret=passage.secret)


def write_again(
    db: sqlite3.Connection, records: Records, passages: Iterable[WrittenPassage]
) -> list[WrittenPassage]:
    """Returns those that were written. It never deletes or reveals what is standing."""
    done: list[WrittenPassage] = []
    for passage in passages:
        ours = [each for each in done if each.home == passage.home]
        if passage.form == "prose":
            written = _prose_again(db, records, passage, ours)
        else:
            written = _note_again(records, passage, ours)
        if written:
            done.append(written)
    return done


def _prose_again(
    db: sqlite3.Connection, records: Records, passage: WrittenPassage, ours: list[WrittenPassage]
) -> WrittenPassage | None:
    old = records.get(Prose, passage.home.id)
    if not passage.empty:
        passage = structs.replace(passage, secret=passage.secret or bool(old and old.secret))
        records.put(structs.replace(place_prose(db, passage), id=passage.home.id))
    elif old and ours and not ours[0].replaces:
        records.delete(old)
    else:
        return None
    return structs.replace(passage, replaces=old.text or old.picture if old else "")


def _note_again(
    records: Records, passage: WrittenPassage, ours: list[WrittenPassage]
) -> WrittenPassage | None:
    found = holder(records, passage.home)
    if not isinstance(found, Noted | Body):
        return None
    notes = list(found.notes)
    at = next((n for n, note in enumerate(notes) if note.text == passage.replaces), len(notes))
    if not passage.empty:
        secret = passage.secret or any(note.secret for note in notes[at : at + 1])
        column = notes[at].column if at < len(notes) else ""
        notes[at : at + 1] = [Note(passage.text, secret, column)]
    elif any(each.text == passage.replaces and not each.replaces for each in ours):
        del notes[at : at + 1]
    else:
        return None
    set_notes(records, passage.home, tuple(notes))
    return passage


def set_notes(records: Records, home: Home, notes: tuple[Note, ...]) -> None:
    found = holder(records, home)
    if isinstance(found, Noted):
        records.put(structs.replace(found, notes=notes))
    elif isinstance(found, Body) and (system := records.get(System, home.id)):
        orbit, moon, _ = next(worlds_at(records, home))
        records.put(system.with_body(orbit, moon, structs.replace(found, notes=notes)))


def set_aside(records: Records, id: int) -> WrittenPassage:
    if passage := records.get(WrittenPassage, id):
        return passage
    raise Refusal(f"Nothing numbered {id} is set aside. It may have been put back or thrown away.")


def set_aside_undone(db: sqlite3.Connection, kept: Iterable[WrittenPassage]) -> None:
    """Before the redo list is dropped. Undo does not reach what is set aside here."""
    records = StoredRecords(db)
    written_anew = {(each.text, each.picture) for each in kept}
    for passage in reversed(undone_writing(db)):
        safe = passage.empty or (passage.text, passage.picture) in written_anew
        if not (safe or _is_standing(records, passage)):
            put_aside(records, passage)


def put_aside(records: Records, passage: WrittenPassage) -> None:
    already = {(each.text, each.picture, each.title) for each in records.all(WrittenPassage)}
    if (passage.text, passage.picture, passage.title) not in already:
        records.add(passage)


def _is_standing(records: Records, passage: WrittenPassage) -> bool:
    found = holder(records, passage.home)
    if isinstance(found, Prose):
        return found.text == passage.text and passage.picture in ("", found.picture)
    if isinstance(found, Chart) and passage.form == "backdrop":
        return found.backdrop == passage.picture
    return isinstance(found, Noted | Body) and any(n.text == passage.text for n in found.notes)


def throw_away(db: sqlite3.Connection, passages: Iterable[WrittenPassage]) -> None:
    """For good, so that their pictures can leave the file."""
    for passage in passages:
        StoredRecords(db).delete(passage)
    drop_unheld_pictures(db)


def drop_unheld_pictures(db: sqlite3.Connection) -> None:
    """A picture stays for as long as undo or redo could bring back something that shows it."""
    db.execute(
        "WITH holders AS (SELECT body FROM "
        "(SELECT kind, body FROM records UNION ALL SELECT kind, body FROM changes) "
        "WHERE kind IN (?, ?, ?, ?)) "
        "DELETE FROM pictures WHERE NOT EXISTS "
        "(SELECT 1 FROM holders WHERE instr(body, CAST(key AS BLOB)))",
        (Prose.KIND, Chart.KIND, WrittenPassage.KIND, Person.KIND),
    )
