"""Format 1 showed the players parts of an imported chart that are secret, and misread some lines.

The journal's first entry has the import's report, which tells what kind of file it was.
"""

import re
from collections.abc import Iterator
from functools import partial

from farlane.campaign.migrations.saved_data import Data, RecordChange, SavedData
from farlane.wording import folded

_SITUATION = re.compile(
    r"(?:Occupation|Situation): .*?(?= Situation: | Occupation: |$)", re.MULTILINE
)
# How the reader began a note on a base or a station, and a station's paragraph.
_IMPORTED = re.compile(r"\*\*(.*?)\*\*, [a-z -]+(?: at .*)?\.|A [a-z -]+ (?:station|base)\.")
_QUOTED = re.compile(r"“(.*?)”(?=,| and | is | are )")
# The columns that described a world, less their spaces and punctuation.
_KNOWN_COLUMN = re.compile(
    "size|gravity|terrain|government|atmosphere|atmos|atm|air|climate|temperature|temp|water"
    "|hydrographics|hydrosphere|hydro|life|biosphere|population|pop|inhabitants|law|lawlevel|port"
    "|starport|spaceport|age|techage|technologyage|tech|techlevel|tl|technology|sort|chara"
    "|characteristics?|worldtype|type|economy|tradeclass|trade"
)
_BRACED_WORDS = re.compile(r"\{.*[^\W\d].*\}")
_LEADING_BASE = re.compile(r"([A-Z1-9*-])(?: +|$)")


def mend_braced_remarks(saved: SavedData) -> None:
    """A legacy line's remark in braces was taken for its importance, and shifted other fields."""

    def mend(place: Data) -> None:
        columns = place.get("imported", {})
        if not _BRACED_WORDS.fullmatch(columns.get("{Ix}", "")):
            return
        shifted = [columns.pop(key, "") for key in ("{Ix}", "(Ex)", "[Cx]", "Nobility")]
        remarks = " ".join(filter(None, [columns["Remarks"], *shifted, columns["Bases"]]))
        base = _LEADING_BASE.match(remarks)
        columns["Bases"] = base[1].strip("-") if base else ""
        remarks = remarks[base.end() if base else 0 :]
        # Only two words after the first braces were kept.
        columns["Remarks"] = remarks + "}" * (remarks.count("{") > remarks.count("}"))

    if any(line["text"].endswith("from the legacy form.") for line in saved.entry(0)["lines"]):
        saved.edit("place", mend)


def hide_imported_secrets(saved: SavedData) -> None:
    report = [line["text"] for line in saved.entry(0)["lines"]]
    if any(line.endswith("from Sectors Without Number.") for line in report):
        _hide_tags_and_situations(saved)
    elif any(re.fullmatch(r"Read .* worlds? from (a table|columns)\.", line) for line in report):
        _hide_own_columns(saved, report)


def _bodies(system: Data) -> Iterator[Data]:
    for orbit in system["orbits"]:
        yield from (orbit["body"], *orbit.get("moons", ()))


def _hide_tags_and_situations(saved: SavedData) -> None:
    kinds = ("system", "place", "chart")
    first = [each for kind in kinds for each in saved.first_forms(kind).values()]
    holders = first + [body for system in first if "orbits" in system for body in _bodies(system)]
    texts = [text for holder in holders for _, text in _open_texts(holder) if _IMPORTED.match(text)]
    # The sentences that give a secret away. More are found as the worlds are mended.
    sentences = {sentence for text in texts for sentence in _SITUATION.findall(text)}
    stations = (each for each in holders if _SITUATION.search(each.get("paragraph", "")))
    traits = {each["society"].get(key) for each in stations for key in ("people", "trouble")}

    def mend_system(system: Data) -> None:
        for body in _bodies(system):
            _mend_body(body, traits - {None, ""}, sentences)

    def mend_line(line: Data) -> None:
        if any(sentence in line["text"] for sentence in sentences):
            line["secret"] = True

    saved.edit("system", mend_system)
    for kind in ("place", "chart"):
        saved.edit(kind, partial(_move_to_secret_notes, sentences=sentences))
    saved.edit("entry/lines/*", mend_line)


def _mend_body(body: Data, traits: set[str], sentences: set[str]) -> None:
    fields, society = body.get("fields", {}), body.get("society") or {}
    facts = {key: fields.pop(key) for key in ("Occupation", "Situation", "Tags") if key in fields}
    for key, title in (("people", "Occupation"), ("trouble", "Situation")):
        if society.get(key) in traits:
            facts[title] = society.pop(key)
            # A paragraph that was written afresh has it in a sentence of its own making.
            said, written = facts[title].rstrip(".").lower(), body.get("paragraph", "")
            sentences |= {s for s in re.split(r"(?<=[.!?]) ", written) if said in s.lower()}
            body["locked"] = list(dict.fromkeys([*body.get("locked", ()), "paragraph"]))
    _move_to_secret_notes(body, sentences)
    noted = " ".join(note["text"] for note in body.get("notes", ()) if note.get("secret"))
    for title, text in facts.items():
        if not all(part in noted for part in text.rstrip(".").split(", ")):
            _add_secret(body, body["name"], f"{title}: {text.rstrip('.')}.")


def _open_texts(holder: Data) -> list[tuple[Data, str]]:
    """Each text, after the note or the holder that it is in."""
    notes = [(note, note["text"]) for note in holder.get("notes", ()) if not note.get("secret")]
    return notes + [(holder, holder[key]) for key in ("paragraph", "description") if key in holder]


def _move_to_secret_notes(holder: Data, sentences: set[str]) -> None:
    for part, text in _open_texts(holder):
        imported = _IMPORTED.match(text)
        told = sorted((each for each in sentences if each in text), key=text.index)
        # The user may have reworded a situation where it stood.
        left = _without(text, told)
        told += _SITUATION.findall(left) if imported else ()
        if told:
            _add_secret(holder, (imported and imported[1]) or holder["name"], " ".join(told))
            part[next(key for key in part if part[key] == text)] = _without(text, told)
    if "notes" in holder:
        holder["notes"] = [note for note in holder["notes"] if note["text"]]


def _without(text: str, sentences: list[str]) -> str:
    for sentence in sorted(sentences, key=len, reverse=True):
        text = text.replace(f" {sentence}", "").replace(sentence, "")
    return text.strip()


def _add_secret(holder: Data, name: str, text: str) -> None:
    note = {"text": f"**{name}**, in secret. {text}", "secret": True}
    holder.setdefault("notes", []).append(note)


def _hide_own_columns(saved: SavedData, report: list[str]) -> None:
    def headings(ending: str) -> list[str]:
        return [h for line in report if line.endswith(ending) for h in _QUOTED.findall(line)]

    first, histories = saved.first_forms("place"), saved.history("place")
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


def _wordings(first: Data, changes: list[RecordChange]) -> set[str]:
    """Of the open notes that a place was imported with, through every later edit."""
    texts = {note["text"] for note in first.get("notes", ()) if not note.get("secret")}
    for _, before, after in changes:
        old, new = ((form or {}).get("notes", ()) for form in (before, after))
        if len(old) == len(new):
            texts |= {b["text"] for a, b in zip(old, new, strict=True) if a["text"] in texts}
    return texts
