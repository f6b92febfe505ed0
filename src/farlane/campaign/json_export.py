"""A whole campaign as JSON, with its history and pictures, and back again."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import astuple

from farlane.campaign.check import faults
from farlane.campaign.create import new_file
from farlane.campaign.database import FORMAT_VERSION, SCHEMA, connect, transaction
from farlane.campaign.editions import start_campaign
from farlane.campaign.file import CampaignFile
from farlane.campaign.journal import EntryKind
from farlane.campaign.upgrading import upgrade_contents
from farlane.errors import Refusal
from farlane.user_files import decode
from farlane.validation import in_plain_words

WHOLE = "Farlane campaign"
PLAYERS = "Farlane players' view"

_NULL = Raw(b"null")
_ACTION_COLUMNS = "id, step, undone, title, day, turn, kind, lines, path, writing, facts"
_MARK = re.compile(r'"format"\s*:\s*"Farlane ')
# A tool that sorts keys may put any of these first, and push the mark out of sight.
_OWN_KEY = re.compile(r'\{\s*"(?:format_version|last_id|journal|records|pictures|revision|seed)"')

Count = Annotated[int, Meta(ge=0, le=2**62)]


class _Header(Struct):
    format: str = ""
    format_version: int = 0


class _Record(Struct):
    kind: str
    id: Count
    record: Raw  # null where it did not exist


class _Action(Struct):
    id: Count
    step: Count
    undone: bool
    title: str
    day: Count
    turn: Count
    kind: EntryKind
    lines: Raw
    path: Raw
    other_side: list[_Record]  # its records before it or, while it is undone, after it
    writing: Raw = Raw(b"[]")
    facts: Raw = Raw(b"{}")


class ExportedPicture(Struct):
    key: str
    media_type: Literal["image/png", "image/jpeg", "image/gif", "image/webp"]
    data: bytes


class _Export(Struct):
    format_version: int
    seed: str
    revision: Count
    last_id: Count
    records: list[_Record]
    journal: list[_Action]
    pictures: list[ExportedPicture]


def to_json(campaign: CampaignFile) -> bytes:
    db = campaign.db
    db.execute("SAVEPOINT export")  # one moment, whether or not the caller is already reading
    try:
        sql = "SELECT seed, revision, last_id FROM campaign"
        seed, revision, last_id = db.execute(sql).fetchone()
        records = db.execute("SELECT kind, id, body FROM records ORDER BY kind, id")
        pictures = db.execute("SELECT key, media_type, data FROM pictures ORDER BY key")
        return json_document(
            WHOLE,
            {"seed": seed, "revision": revision, "last_id": last_id},
            records=(_Record(kind, id, Raw(body)) for kind, id, body in records),
            journal=_actions(db),
            pictures=(ExportedPicture(*row) for row in pictures),
        )
    finally:
        db.execute("RELEASE export")


def json_document(format: str, values: dict[str, object], **lists: Iterable[object]) -> bytes:
    """A line for each value and for each item of a list, so that two exports can be compared."""
    encode = msgspec.json.encode
    head = {"format": format, "format_version": FORMAT_VERSION, **values}
    parts = [b"%b: %b" % (encode(key), encode(value)) for key, value in head.items()]
    for key, items in lists.items():
        lines = b",".join(b"\n    " + encode(item) for item in items)
        parts.append(b"%b: [%b\n  ]" % (encode(key), lines))
    return b"{\n  %b\n}\n" % b",\n  ".join(parts)


def _actions(db: sqlite3.Connection) -> Iterator[_Action]:
    changes: dict[int, list[_Record]] = defaultdict(list)
    sql = "SELECT action, kind, id, body FROM changes ORDER BY action, kind, id"
    for action, kind, id, body in db.execute(sql):
        changes[action].append(_Record(kind, id, Raw(body) if body else _NULL))
    sql = f"SELECT {_ACTION_COLUMNS} FROM actions ORDER BY id"
    for id, step, undone, title, day, turn, kind, *lists in db.execute(sql):
        lines, path, writing, facts = map(Raw, lists)
        yield _Action(
            id, step, bool(undone), title, day, turn, kind, lines, path, changes[id], writing, facts
        )


def is_json_export(head: bytes) -> bool:
    """From a file's first 4 KB. A players' copy counts, so that ``restore`` can say why not."""
    text = decode(head[:4096]).lstrip()
    return text.startswith("{") and bool(_MARK.search(text) or _OWN_KEY.match(text))


def restore(data: bytes, path: Path) -> None:
    export = _read(data)
    with new_file(path) as unfinished, closing(connect(unfinished, "rwc")) as db:
        db.executescript(SCHEMA)
        try:
            with transaction(db):
                if not (found := _text_faults(export)):
                    _fill(db, export)
                    upgrade_contents(db, export.format_version, imported=True)
            found = found or faults(CampaignFile(db))
        except Refusal as refusal:
            found = [str(refusal)]
        except sqlite3.IntegrityError:
            found = ["Something is in it twice, or is missing."]
        except (msgspec.DecodeError, OverflowError) as error:
            found = [in_plain_words(error)]
        if found:
            raise _damaged(found[0])


def _damaged(cause: str) -> Refusal:
    return Refusal(f"This export is damaged. {cause.rstrip('.')}. Export the campaign again.")


def _read(data: bytes) -> _Export:
    text = decode(data)
    try:
        _check_header(msgspec.json.decode(text, type=_Header))
        return msgspec.json.decode(text, type=_Export)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if "truncated" in str(error):
            raise Refusal("This export is cut off. Copy or download the whole file.") from None
        raise _damaged(in_plain_words(error)) from None


def _check_header(header: _Header) -> None:
    if header.format == PLAYERS:
        raise Refusal(
            "This is the players' copy, which has no secrets, rules or history to make a "
            "campaign from. Ask the referee for the whole export."
        )
    if header.format != WHOLE:
        raise Refusal("This JSON is not a Farlane campaign. Give a campaign's own JSON export.")
    if header.format_version < 1:
        raise _damaged("It does not say which format it is in")
    if header.format_version > FORMAT_VERSION:
        raise Refusal("This export was made by a newer Farlane. Upgrade to load it.")


def _fill(db: sqlite3.Connection, export: _Export) -> None:
    """Records go in as they are written, as they may be in an earlier format."""
    start_campaign(db, export.seed, export.revision, export.last_id)
    db.executemany(
        "INSERT INTO records (kind, id, body) VALUES (?, ?, ?)",
        ((each.kind, each.id, bytes(each.record)) for each in export.records),
    )
    for each in export.journal:
        written = (each.lines, each.path, each.writing, each.facts)
        lists = (msgspec.json.format(raw, indent=-1) for raw in written)
        db.execute(
            f"INSERT INTO actions ({_ACTION_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (each.id, each.step, each.undone, each.title, each.day, each.turn, each.kind, *lists),
        )
        db.executemany(
            "INSERT INTO changes (action, kind, id, body) VALUES (?, ?, ?, nullif(?, ?))",
            ((each.id, k.kind, k.id, bytes(k.record), bytes(_NULL)) for k in each.other_side),
        )
    db.executemany("INSERT INTO pictures VALUES (?, ?, ?)", map(astuple, export.pictures))


def _text_faults(export: _Export) -> list[str]:
    """What editing the JSON can break, beyond what is checked in any campaign."""
    keys = {(record.kind, record.id) for record in export.records}
    actions = {action.id for action in export.journal}
    intact = (sha256(each.data).hexdigest().startswith(each.key) for each in export.pictures)
    checks = {
        "A record is listed twice": len(keys) < len(export.records),
        "Its last id is too low": any(id > export.last_id for _, id in keys),
        "The journal lacks its first entry": 0 not in actions,
        "The journal runs past its revision": any(id > export.revision for id in actions),
        "A picture has been altered": not all(intact),
    }
    return [cause for cause, failed in checks.items() if failed]
