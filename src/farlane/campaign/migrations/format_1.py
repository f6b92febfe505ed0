"""From format 1 to format 2."""

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path

from msgspec.json import decode, encode

from farlane.campaign.migrations.format_1_imports import hide_imported_secrets
from farlane.campaign.saved import Change, Data, Saved

# The parts of the stored shape that cannot be read as they were written.
REWRITES = ("table",)

NEW_COLUMNS = (
    "ALTER TABLE campaign ADD stamp TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE campaign ADD edition INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE actions ADD writing BLOB NOT NULL DEFAULT x'5b5d'",  # []
)

_NOTED = (
    "chart",
    "place",
    "route",
    "faction",
    "member",
    "company",
    "ship",
    "item",
    "rival",
    "rumour",
)
_NOTE_TITLE = re.compile(r"(?:Note|Edit a note|Delete a note) on (.*)", re.DOTALL)


def migrate(saved: Saved) -> None:
    _set_house_rules_apart(saved)
    hide_imported_secrets(saved)
    _list_each_actions_writing(saved)


def _set_house_rules_apart(saved: Saved) -> None:
    """Format 1 kept one merged rulebook. Whatever differs from its standard is a house rule."""
    standard = decode(Path(__file__).with_name("format_1_standard.json").read_bytes())
    digests = set(standard.pop("table_digests"))
    saved.add("standard_numbers", standard)
    saved.replace(
        "rules",
        lambda kept: {"numbers": _unlike(kept["book"], standard["numbers"] | {"tables": {}})},
        into="house_numbers",
    )
    standard_tables: dict[str, Data] = {}

    def house_table(kept: Data) -> Data | None:
        if sha256(encode(kept["table"], order="sorted")).hexdigest()[:10] not in digests:
            return kept
        standard_tables.setdefault(kept["name"], kept)
        return None

    saved.replace("table", house_table, into="house_table")
    for kept in standard_tables.values():
        saved.add("standard_table", kept)


def _unlike(ours: Data, usual: Data) -> Data:
    return {
        key: _unlike(value, usual[key]) if isinstance(value, dict) and key in usual else value
        for key, value in ours.items()
        if key not in usual or value != usual[key]
    }


def _list_each_actions_writing(saved: Saved) -> None:
    """So that what is on the redo list, or is undone later, can be kept."""
    changes: dict[int, list[tuple[str, int, Change]]] = {}
    for kind in ("prose", "system", *_NOTED):
        for id, history in saved.history(kind).items():
            for change in history:
                changes.setdefault(change.action, []).append((kind, id, change))

    def list_writing(entry: Data) -> None:
        changed = changes.get(entry["id"], ())
        entry["writing"] = [each for one in changed for each in _passages(entry["title"], *one)]

    saved.edit("entry", list_writing)


def _passages(title: str, kind: str, id: int, change: Change) -> Iterator[Data]:
    before, after, home = change.before or {}, change.after or {}, {"kind": kind, "id": id}
    if kind == "prose" and (after.get("secret") or after | {"secret": True} != before):
        secret = before.get("secret", False) or after.get("secret", False)
        said: Data = {key: after[key] for key in ("after", "text", "picture") if key in after}
        yield {"form": "prose", "title": "In the journal", "home": home, "secret": secret, **said}
    if kind == "chart" and after.get("backdrop", "") not in ("", before.get("backdrop")):
        behind = "The picture behind the chart"
        yield {"form": "backdrop", "title": behind, "home": home, "picture": after["backdrop"]}
    if noted := _NOTE_TITLE.fullmatch(title):
        pairs = zip(_notes(before, home), _notes(after, home), strict=False)
        for (where, old), (_, new) in pairs:
            if passage := _changed_note(old, new):
                yield {"form": "note", "title": f"A note on {noted[1]}", "home": where, **passage}


def _notes(record: Data, home: Data) -> Iterator[tuple[Data, list[Data]]]:
    yield home, record.get("notes", [])
    for orbit in record.get("orbits", ()):
        for moon, body in enumerate([orbit["body"], *orbit.get("moons", ())]):
            where = {"kind": "place", "orbit": orbit["number"], "moon": moon}
            yield home | where, body.get("notes", [])


def _changed_note(before: list[Data], after: list[Data]) -> Data | None:
    for old, new in zip_longest(before, after, fillvalue={"text": ""}):
        if old != new:
            new = {"text": ""} if len(after) < len(before) else new
            secret = old.get("secret", False) or new.get("secret", False)
            return {"text": new["text"], "replaces": old["text"], "secret": secret}
    return None
