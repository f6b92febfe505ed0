"""Format 1 wrote names into its text. Each becomes a reference, and the text reads as it did."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from farlane import references
from farlane.campaign.migrations.format_1_items import LONGEST_NAME
from farlane.campaign.migrations.saved_data import Data, RecordChange, SavedData
from farlane.world.linking import Linker, linked_fields
from farlane.worldgen.names import is_named_after

# The kinds whose names are looked for in text, and the kinds whose text is looked through.
_PROPER = ("ship", "member", "person", "faction", "place")
_LINKED = (*_PROPER, "item", "rumour", "chart", "company", "route", "ledger", "agenda", "encounter")
# The fields in which a name follows a later rename. In notes and prose it stays as written.
_FOLLOWING = {"description", "paragraph", "hook", "secret", "aim", "quarrel", "grudge", "hail"}
_FOLLOWING |= {"background", "motivation", "calling", "reason", "heading", "result", "text"}
_SECRECY = ("hidden", "unexplored", "withheld")
_HEX_OF_A_PLACE = re.compile("(\ufdd0(place[.0-9]+)\ufdd1[^\ufdd2]*\ufdd2)( \\([0-9]{4,6}\\))")
_FOR_EVER = 2**62


def _key(kind: str, record: Data) -> str:
    return f"{kind}.{record.get('id', 0)}"


def _name(record: Data) -> str:
    return str(record.get("name") or record.get("text", ""))


def _always(key: str) -> bool:
    return True


class _Things:
    """Every thing that the campaign has ever had, under every name."""

    def __init__(self, saved: SavedData) -> None:
        kinds = (*_PROPER, "item", "rumour", "ledger")
        self.histories = {kind: saved.history(kind) for kind in kinds}
        self.standing = {_key(k, r): r for k in (*_PROPER, "item") for r in saved.records(k)}
        self.deleted: dict[str, Data] = {}
        self.changed_in: dict[int, list[tuple[str, Data, RecordChange]]] = defaultdict(list)
        self.names: dict[str, set[str]] = defaultdict(set)
        for kind, histories in self.histories.items():
            for change in (change for changes in histories.values() for change in changes):
                form = change.after or change.before
                if form:
                    self.changed_in[change.action].append((kind, form, change))
                    self.names[_key(kind, form)] |= {_name(form), _name(change.before or form)}
                if form and not change.after and kind != "ledger":
                    self.deleted[_key(kind, form)] = form
        for key, record in self.standing.items():
            self.names[key].add(_name(record))

    def linker(self, kinds: tuple[str, ...], for_the_journal: bool = False) -> Linker:
        """A name goes to whoever has it now and, of two, to the one that the players know."""
        wanted = {key for key in self.names if key.partition(".")[0] in kinds}
        ever = {
            name: key for key in self.names if key in wanted for name in sorted(self.names[key])
        }
        things = self.deleted | self.standing if for_the_journal else self.standing
        by_secrecy = sorted(things, key=lambda k: (k in self.standing, not things[k].get("hidden")))
        now = {_name(things[key]): key for key in by_secrecy if key in wanted}
        return Linker(ever | now, fixed=ever.keys() - now.keys(), typed=not for_the_journal)

    def last_name(self, key: str) -> str:
        return _name(self.standing.get(key) or self.deleted.get(key) or {})


def link_names(saved: SavedData) -> None:
    things = _Things(saved)
    linker, places = things.linker(_PROPER), things.linker(("place",))
    spots = _spots_over_time(things)
    capitals = _capitals(saved, spots)
    world_ids = _WorldIds()
    saved.edit("system", partial(_link_system, things, world_ids))
    saved.edit("ledger", partial(_link_items_in_ledger, things))
    for kind in (*_LINKED, "system"):
        saved.edit(kind, partial(_link_texts, linker))
    for kind in ("faction", "item"):
        saved.edit(kind, partial(_link_within_name, places, True))
    others = things.linker(("faction", "place"))
    for path in ("item", "person", "member", "ship", "ship/components/*"):
        saved.edit(path, partial(_link_within_name, others, False))
    saved.edit("item", partial(_link_within_name, things.linker(("person",)), False))
    for path in ("encounter/fleet/*", "fight/enemies/*", "step/deck.boarding"):
        saved.edit(f"{path}/boarders", _link_captain)
    saved.edit("faction", lambda faction: faction.update(capitals.get(faction["id"], {})))
    saved.edit("place", _hide_withheld_wormhole)
    saved.edit("prose", partial(_link_as_written, linker, ("text",)))
    saved.edit("entry/writing/*", partial(_link_passage, linker, world_ids))
    saved.edit(
        "entry", partial(_link_entry, things, things.linker(_PROPER, for_the_journal=True), spots)
    )
    for key, form in things.deleted.items():
        secrecy = {fact: form[fact] for fact in _SECRECY if fact in form}
        saved.add("stub", {"id": saved.new_id(), "name": key, "last_name": _name(form), **secrecy})


def _link_texts(linker: Linker, value: Any) -> None:
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        if key == "notes":
            for note in each:
                _link_as_written(linker, ("text",), note)
        elif key == "fields":
            value[key] = linked_fields(each, partial(linker.linked, follows=lambda key: False))
        elif isinstance(each, dict | list) and key not in ("imported", "territory", "tape"):
            _link_texts(linker, each)
        elif isinstance(each, str) and key in _FOLLOWING:
            value[key] = linker.linked(each, _always)


def _link_as_written(linker: Linker, keys: tuple[str, ...], holder: Data) -> None:
    for key in holder.keys() & keys:
        holder[key] = linker.linked(holder[key], lambda key: False)


def _link_within_name(linker: Linker, follow: bool, record: Data) -> None:
    name = linker.linked(record["name"], lambda key: follow)
    if not references.only_reference(name) and len(name) <= LONGEST_NAME:
        record["name"] = name


def _link_captain(boarders: Data) -> None:
    if rival := boarders.get("rival"):
        captain = boarders["captain"]
        captain["name"] = references.reference(f"person.{rival}", captain["name"])


def _hide_withheld_wormhole(place: Data) -> None:
    if place["kind"] == "wormhole" and "wormhole" in place.get("withheld", ()):
        place["withheld"].remove("wormhole")
        place["hidden"] = True


class _WorldIds:
    """A world keeps its starlight and its place among moons through every form of its system."""

    def __init__(self) -> None:
        self._ids: dict[tuple[int, float, int, int], int] = {}
        self.by_name: dict[tuple[int, str, float], int] = {}

    def give(self, system: Data) -> list[Data]:
        """Returns its worlds."""
        worlds, seen = [], defaultdict[float, int](int)
        for orbit in system["orbits"]:
            flux = orbit.get("flux", 1.0)
            seen[flux] += 1
            for moon, body in enumerate((orbit["body"], *orbit.get("moons", ()))):
                where = system["id"], flux, seen[flux], moon
                body["id"] = self._ids.setdefault(where, len(self._ids) + 1)
                self.by_name[system["id"], body["name"], flux] = body["id"]
                worlds.append(body)
        return worlds


def _link_system(things: _Things, world_ids: _WorldIds, system: Data) -> None:
    """Its worlds' names, and their names in each other's text."""
    place, worlds, keys = f"place.{system['id']}", world_ids.give(system), {}
    names = _likeliest_first(things.names[place], worlds)
    for body in worlds:
        name = body["name"]
        own = next((each for each in names if is_named_after(name, each)), None)
        if own:
            body["name"] = references.reference(place, own) + name.removeprefix(own)
        if own != name:
            keys[name] = f"world.{system['id']}.{body['id']}"
    linker = Linker(keys)
    for body in worlds:
        for key in body.keys() & {"paragraph", "hook", "secret"}:
            if not (key == "paragraph" and body is _main_world(system)):
                body[key] = linker.linked(body[key], _always)


def _likeliest_first(names: set[str], worlds: list[Data]) -> list[str]:
    """Of a system that has been both Vega and Vega II, the world Vega II could be after either."""

    def namesakes(name: str) -> int:
        return sum(is_named_after(world["name"], name) for world in worlds)

    return sorted(sorted(names), key=namesakes, reverse=True)


def _main_world(system: Data) -> Data:
    """Its paragraph must stay the same as its place's description."""
    body: Data = system["orbits"][system.get("main_orbit", 1) - 1]["body"]
    return body


# At each spot: from which action until which a place was there, and a reference to it.
_Spots = dict[tuple[int, ...], list[tuple[int, int, str]]]


def _spots_over_time(things: _Things) -> _Spots:
    spots: _Spots = defaultdict(list)
    histories = {f"place.{id}": changes for id, changes in things.histories["place"].items()}
    for key in (key for key in things.names if key.startswith("place.")):
        changes = histories.get(key, [])
        forms = [
            changes[0].before if changes else things.standing[key],
            *(c.after for c in changes),
        ]
        times = [0, *(change.action for change in changes), _FOR_EVER]
        for form, since, until in zip(forms, times, times[1:], strict=False):
            if form:
                spots[tuple(form["spot"])].append(
                    (since, until, references.reference(key, form["name"]))
                )
    return spots


def _place_at(spots: _Spots, spot: list[int], action: int) -> str:
    return next((ref for a, b, ref in spots.get(tuple(spot), ()) if a <= action < b), "")


def _capitals(saved: SavedData, spots: _Spots) -> dict[int, Data]:
    """A rolled faction's was the first hex of its territory, until its border was painted."""
    first = saved.first_forms("faction")
    rolled = ((id, f) for id, f in first.items() if f.get("culture") and f.get("territory"))
    keys = ((id, references.keys_in(_place_at(spots, f["territory"][0], 0))) for id, f in rolled)
    return {id: {"capital": int(key[0].removeprefix("place."))} for id, key in keys if key}


def _item_linker(things: _Things, action: int) -> Callable[[str], str]:
    """An item's name is a common word, so it is only linked where that item was changed."""
    items = [form for kind, form, _ in things.changed_in[action] if kind == "item"]
    keys = {spelt: _key("item", i) for i in items for spelt in (i["name"].lower(), i["name"])}
    fixed = {name for name, key in keys.items() if name != things.last_name(key)}
    return partial(Linker(keys, fixed).linked, follows=_always)


def _link_items_in_ledger(things: _Things, entry: Data) -> None:
    for change in things.histories["ledger"].get(entry["id"], [])[:1]:
        entry["reason"] = _item_linker(things, change.action)(entry["reason"])


def _link_passage(linker: Linker, world_ids: _WorldIds, passage: Data) -> None:
    if passage["form"] in ("note", "prose"):
        _link_as_written(linker, ("text", "replaces"), passage)
    if "world" in (home := passage.get("home", {})):
        home["world"] = world_ids.by_name.get((home["id"], home["world"], home.pop("flux")), -1)


def _link_entry(things: _Things, linker: Linker, spots: _Spots, entry: Data) -> None:
    action, facts = entry["id"], entry["facts"]
    items = _item_linker(things, action)

    def link(text: str) -> str:
        return _HEX_OF_A_PLACE.sub(_guarded_hex, linker.linked(text, _always))

    entry["title"] = link(entry["title"])
    facts |= {key: link(facts[key]) for key in facts.keys() & {"resumes"}}
    facts["stops"] = [_place_at(spots, spot, action) for spot in entry["path"]]
    for line in entry["lines"]:
        line["text"] = items(link(_with_guards(things, action, line["text"])))
        line["facts"] = {key: items(link(text)) for key, text in line.get("facts", {}).items()}
        for holder, key in ((line, "about"), (line.get("roll") or {}, "meaning")):
            if key in holder:
                holder[key] = items(link(holder[key]))


def _guarded_hex(found: re.Match[str]) -> str:
    return found[1] + references.guarded(found[2], found[3])


def _with_guards(things: _Things, action: int, text: str) -> str:
    """A rumour or a grudge is told in the action that makes it."""
    for kind, form, change in things.changed_in[action]:
        if kind == "rumour" and not change.before and text == f"A rumour: {form['text']}":
            return references.guarded(_key(kind, form), text)
        opening = f"A new rival: {form.get('name')}."
        if kind == "person" and not change.before and text.startswith(opening):
            grudge = references.guarded(f"{_key(kind, form)}.grudge", text.removeprefix(opening))
            return opening + grudge
    return text
