"""Format 1 did not list what the user wrote in each action. It is read from the undo history."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from farlane.campaign.migrations.saved_data import Data, RecordChange, SavedData

_OF_THE_CHART = ("chart", "place", "route", "faction")
_OF_THE_CREW = ("member", "company", "ship", "item", "person", "rumour")
_TEXTS = ("description", "aim", "quarrel", "secret", "grudge", "text")
_WORLD_TEXTS = ("paragraph", "hook", "sight")
_SETTLED = "Settled at the table: "
_NOTE_TITLE = re.compile(r"(?:Note|Edit a note|Delete a note) on (.*)", re.DOTALL)


def list_each_actions_writing(saved: SavedData) -> None:
    """So that what is on the redo list, or is undone later, can be kept."""
    changes: dict[int, list[tuple[str, int, RecordChange]]] = {}
    for kind in ("prose", "system", *_OF_THE_CHART, *_OF_THE_CREW):
        for id, history in saved.history(kind).items():
            for change in history:
                changes.setdefault(change.action, []).append((kind, id, change))

    def list_writing(entry: Data) -> None:
        changed = changes.get(entry["id"], ())
        entry["writing"] = [each for one in changed for each in _passages(entry["title"], *one)]
        entry["writing"] += (
            {"form": "text", "title": _SETTLED[:-2], "text": line["text"].removeprefix(_SETTLED)}
            for line in entry["lines"]
            if line["text"].startswith(_SETTLED)
        )

    saved.edit("entry", list_writing)


def _passages(title: str, kind: str, id: int, change: RecordChange) -> Iterator[Data]:
    before, after, home = change.before or {}, change.after or {}, {"kind": kind, "id": id}
    if kind == "prose" and (after.get("secret") or after | {"secret": True} != before):
        secret = before.get("secret", False) or after.get("secret", False)
        said: Data = {key: after[key] for key in ("after", "text", "picture") if key in after}
        yield {"form": "prose", "title": "In the journal", "home": home, "secret": secret, **said}
    if kind == "chart" and after.get("backdrop", "") not in ("", before.get("backdrop")):
        behind = "The picture behind the chart"
        yield {"form": "backdrop", "title": behind, "home": home, "picture": after["backdrop"]}
    noted = _NOTE_TITLE.fullmatch(title)
    for (where, old), (_, new) in zip(_holders(before, home), _holders(after, home), strict=False):
        if noted and (passage := _changed_note(old.get("notes", []), new.get("notes", []))):
            yield {"form": "note", "title": f"A note on {noted[1]}", "home": where, **passage}
        name = new.get("name") or new.get("text")
        if kind != "prose" and title in (f"Edit {name}", f"Add {name}"):
            yield from ({"home": where, **passage} for passage in _typed_texts(old, new))


def _typed_texts(before: Data, after: Data) -> Iterator[Data]:
    """What was rolled cannot be told from what was typed, except that a world locks the latter."""
    old, name = _texts(before), after.get("name", "a rumour")
    for key, text in _texts(after).items():
        if text != old.get(key) and (key not in _WORLD_TEXTS or key in after.get("locked", ())):
            title = f"{key.removeprefix('field.').capitalize()}, of {name}"
            secret = after.get("hidden", False) or key in after.get("withheld", ())
            yield {"form": "text", "title": title, "text": text, "field": key, "secret": secret}


def _texts(holder: Data) -> dict[str, str]:
    long = {key: holder[key] for key in (*_TEXTS, *_WORLD_TEXTS) if key in holder}
    return long | {f"field.{name}": text for name, text in holder.get("fields", {}).items()}


def _holders(record: Data, home: Data) -> Iterator[tuple[Data, Data]]:
    """The record and any worlds in it, each after its home."""
    yield home, record
    for orbit in record.get("orbits", ()):
        for body in (orbit["body"], *orbit.get("moons", ())):
            world = {"kind": "place", "world": body["name"], "flux": orbit.get("flux", 1.0)}
            yield home | world, body


def _changed_note(before: list[Data], after: list[Data]) -> Data | None:
    for old, new in zip_longest(before, after, fillvalue={"text": ""}):
        if old != new:
            new = {"text": ""} if len(after) < len(before) else new
            secret = old.get("secret", False) or new.get("secret", False)
            return {"text": new["text"], "replaces": old["text"], "secret": secret}
    return None
