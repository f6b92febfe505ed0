"""Format 1 showed the players parts of an imported chart that are the referee's.

The journal's first entry has the import's report, which tells what kind of file it was.
"""

import re
from collections.abc import Iterator
from functools import partial

from farlane.campaign.saved import Change, Data, Saved
from farlane.wording import folded

_SITUATION = re.compile(r" ?\b(?:Occupation|Situation): .*")
_BOLD_NAME = re.compile(r"\*\*.*?\*\*")
_QUOTED = re.compile(r"“(.*?)”(?=,| and | is | are )")
# The columns that described a world, less their spaces and punctuation.
_KNOWN_COLUMN = re.compile(
    "size|gravity|terrain|government|atmosphere|atmos|atm|air|climate|temperature|temp|water"
    "|hydrographics|hydrosphere|hydro|life|biosphere|population|pop|inhabitants|law|lawlevel|port"
    "|starport|spaceport|age|techage|technologyage|tech|techlevel|tl|technology|sort|chara"
    "|characteristics?|worldtype|type|economy|tradeclass|trade"
)


def hide_imported_secrets(saved: Saved) -> None:
    report = [line["text"] for line in saved.entry(0)["lines"]]
    if any(line.endswith("from Sectors Without Number.") for line in report):
        _hide_tags_and_situations(saved)
    elif any(re.fullmatch(r"Read .* worlds? from (a table|columns)\.", line) for line in report):
        _hide_own_columns(saved, report)


def _first_forms(saved: Saved, kind: str) -> dict[int, Data]:
    """The records as they were imported."""
    forms = {record["id"]: record for record in saved.records(kind)}
    first = forms | {id: changes[0].before for id, changes in saved.history(kind).items()}
    return {id: record for id, record in first.items() if record}


def _bodies(system: Data) -> Iterator[Data]:
    for orbit in system["orbits"]:
        yield from (orbit["body"], *orbit.get("moons", ()))


def _hide_tags_and_situations(saved: Saved) -> None:
    stations = [
        body
        for system in _first_forms(saved, "system").values()
        for body in _bodies(system)
        if _SITUATION.search(body.get("paragraph", ""))
    ]
    secrets = {body["society"].get(key) for body in stations for key in ("people", "trouble")}

    def mend_system(system: Data) -> None:
        for body in _bodies(system):
            _mend_body(body, {text for text in secrets if text})

    def mend_line(line: Data) -> None:
        if _SITUATION.search(line["text"]):
            line["secret"] = True

    saved.edit("system", mend_system)
    saved.edit("place", partial(_move_situations, key="description"))
    saved.edit("chart", _move_situations)
    saved.edit("entry/lines/*", mend_line)


def _mend_body(body: Data, secrets: set[str]) -> None:
    fields, society = body.get("fields", {}), body.get("society") or {}
    facts = {key: fields.pop(key) for key in ("Occupation", "Situation", "Tags") if key in fields}
    for key, title in (("people", "Occupation"), ("trouble", "Situation")):
        if society.get(key) in secrets:
            facts[title] = society.pop(key)
    _move_situations(body, "paragraph")
    noted = " ".join(note["text"] for note in body.get("notes", ()) if note.get("secret"))
    for title, text in facts.items():
        if not all(part in noted for part in text.rstrip(".").split(", ")):
            _add_secret(body, body["name"], f"{title}: {text.rstrip('.')}.")
    # A paragraph that was written afresh has them in its own sentences.
    said = [text.rstrip(".").lower() for title, text in facts.items() if title != "Tags"]
    sentences = re.split(r"(?<=[.!?] )", body.get("paragraph", ""))
    if said and (told := [s for s in sentences if any(text in s.lower() for text in said)]):
        body["paragraph"] = "".join(s for s in sentences if s not in told).strip()
        _add_secret(body, body["name"], "".join(told))


def _move_situations(holder: Data, key: str = "") -> None:
    """Out of its open notes, and the text under ``key``, into secret notes."""
    texts = [(note, "text") for note in holder.get("notes", ()) if not note.get("secret")]
    for part, name in [*texts, (holder, key)]:
        if told := _SITUATION.findall(part.get(name, "")):
            named = _BOLD_NAME.match(part[name])
            _add_secret(holder, named[0].strip("*") if named else holder["name"], "".join(told))
            part[name] = _SITUATION.sub("", part[name]).strip()
    if "notes" in holder:
        holder["notes"] = [note for note in holder["notes"] if note["text"]]


def _add_secret(holder: Data, name: str, text: str) -> None:
    note = {"text": f"**{name}**, in secret. {text.strip()}", "secret": True}
    holder.setdefault("notes", []).append(note)


def _hide_own_columns(saved: Saved, report: list[str]) -> None:
    def headings(ending: str) -> list[str]:
        return [h for line in report if line.endswith(ending) for h in _QUOTED.findall(line)]

    first, histories = _first_forms(saved, "place"), saved.history("place")
    # The report cuts a long heading short.
    reported = {heading[:49] for heading in headings("kept as custom fields.")}
    fields = [
        name
        for name in dict.fromkeys(name for p in first.values() for name in p.get("fields", ()))
        if name[:49] in reported and not _KNOWN_COLUMN.fullmatch(re.sub(r"[\W_]", "", folded(name)))
    ]
    notes = headings("a note on each place, which the players can see.")[:1]
    filed = {heading for place in first.values() for heading in place.get("imported", ())}
    loose = sorted(filed & {"Under no heading", "" if "UWP" in filed else "Remarks"})
    if not (columns := [*fields, *notes, *loose]):
        return

    def mend(place: Data) -> None:
        facts = [f"field.{name}" for name in fields if name in place.get("fields", ())]
        if any(place.get("imported", {}).get(heading) for heading in loose):
            facts.append("imported")
        if facts:
            place["withheld"] = list(dict.fromkeys([*place.get("withheld", ()), *facts]))
        id = place["id"]
        imported = _wordings(first.get(id, {}), histories.get(id, []))
        for note in place.get("notes", ()):
            if note["text"] in imported and note["text"].startswith("Also listed in this hex"):
                note["secret"] = True
            elif note["text"] in imported and notes:
                note |= {"secret": True, "column": notes[0]}

    saved.edit("place", mend)
    saved.edit("chart", lambda chart: chart.update(own_columns=dict.fromkeys(columns, False)))


def _wordings(first: Data, changes: list[Change]) -> set[str]:
    """Of the open notes that a place was imported with, through every later edit."""
    texts = {note["text"] for note in first.get("notes", ()) if not note.get("secret")}
    for _, before, after in changes:
        old, new = ((form or {}).get("notes", ()) for form in (before, after))
        if len(old) == len(new):
            texts |= {b["text"] for a, b in zip(old, new, strict=True) if a["text"] in texts}
    return texts
