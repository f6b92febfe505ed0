"""Format 1's journal had no facts. Those that a report needs are read from its wording."""

import re

from farlane.campaign.migrations.saved_data import Data

_STAMINA_LEFT = re.compile(r"\([^()]*: Stamina \d+ of \d+\)$")
_LEDGER_LINE = re.compile(r"(?P<reason>.+): (?P<sum>[+−][^:()]+) \([^()]+ in hand\)\.")
# Each named group is a fact of the line.
_NARRATION = (
    re.compile(r"Into the stash: (?P<stowed>.+)\."),
    re.compile(r"Lost from the stash: (?P<lost>.+)\."),
    re.compile(r"(?P<laid_up>.+) is in (?P<where>the [a-z' ]+) (?P<aside>for \d+ turns?\.)"),
    re.compile(r"(?P<died>[^.]+) is dead\."),
    re.compile(r"(?P<joined>[^.]+) joins the crew: .+"),
    re.compile(r".*(?P<aside>Hull (?:falls|is back up) to \d+ of \d+[^.]*\.)"),
    re.compile(r"(?P<aside>The crew has \d+ story points?\.|[^.]+ is fit again\.)"),
    re.compile(r"(?P<aside>Following the lead uses up .+|There are provisions for \d+ days?\.)"),
)
_HINDRANCES = {
    "travel": re.compile(r".+ cannot (?:fly|sail): .+"),
    "trade": re.compile(r"The crew cannot trade until the hold is repaired\."),
    "work": re.compile(
        r"There is no work to be had here\.|No one is fit to work\.|.+ no one will hire them\."
    ),
}


def add_facts(entry: Data) -> None:
    title = entry["title"]
    heading = title.removesuffix(" (continued)")
    entry["facts"] = {
        "opens_turn": title == f"Turn {entry['turn']}",
        "resumes": heading if heading != title and entry["kind"] == "play" else "",
        "secret": heading == "A secret roll",
    }
    key_before = ""
    for line in entry["lines"]:
        line["facts"] = _line_facts(line, after_damage=key_before == "duel.damage")
        key_before = line.get("key", "")


def _line_facts(line: Data, after_damage: bool) -> dict[str, str]:
    text, kind, key = line["text"], line.get("kind"), line.get("key")
    if aside := _STAMINA_LEFT.search(text):
        return {"aside": aside[0]}
    if after_damage and not key:
        return {"fell": ""}
    if kind == "round" or key == "deck.orders":
        return {"subject": text.partition(":")[0].rstrip(".")}
    if key == "deck.how":
        return {"subject": text.rpartition(": how")[0]}
    if key == "job.which":
        job = line.get("about", "").partition(" (")[0].removeprefix("Lead: ")
        return {"option": "none"} if job == "No job this turn" else {"job": job}
    if ": " in text and (kind in ("row", "pick") or key == "pirates.class"):
        return {"picked" if kind == "pick" else "subject": text.partition(": ")[2]}
    return {} if key else _facts_of_narration(text, kind)


def _facts_of_narration(text: str, kind: str | None) -> dict[str, str]:
    if kind == "books":
        found = _LEDGER_LINE.fullmatch(text)
        return found.groupdict() if found else {}
    for hindered, wording in _HINDRANCES.items():
        if wording.fullmatch(text):
            return {"hindered": hindered}
    return next((found.groupdict() for each in _NARRATION if (found := each.fullmatch(text))), {})
