"""Change a campaign's rules. A faulty change is refused whole."""

import re
from collections.abc import Mapping
from typing import Any

from farlane.campaign.actions import catalogues, skills, table_collections, vessels
from farlane.campaign.actions.table_collections import collection_called, stranded_steps
from farlane.campaign.agenda import Agenda
from farlane.campaign.file import Act
from farlane.campaign.stored_rules import keep_house_rules, keep_standard
from farlane.errors import Refusal
from farlane.rulebook.book import HouseRules, Rulebook, with_house_rules
from farlane.rulebook.catalogues import CatalogueEntry, entries_named
from farlane.rulebook.check import faults_in
from farlane.rulebook.packs import apply_pack
from farlane.rulebook.settings import setting_named, with_settings
from farlane.rulebook.skills import own_skill
from farlane.rulebook.standard_pack import standard
from farlane.rulebook.table_drafts import DraftTable, unused_key, with_table
from farlane.rulebook.updating import Difference, differences, with_standard
from farlane.rules.engine.game import Game
from farlane.rules.sea.vessels import listed_vessel
from farlane.rules.story.triggers import mode_of
from farlane.wording import folded, listing


def set_rules(act: Act, typed: Mapping[str, str]) -> None:
    _adopt(act, with_settings(act.game.book, typed), "House rule")


def import_pack(act: Act, pack: dict[str, Any]) -> None:
    _adopt(
        act,
        apply_pack(act.game.book, _keeping_skills(act.game.book, pack)),
        "House rules from a pack",
    )


def _keeping_skills(book: Rulebook, pack: dict[str, Any]) -> dict[str, Any]:
    """A pack's skills join those on the sheets, where another list would take their place."""
    section = pack.get("skills")
    if not (isinstance(section, dict) and isinstance(section.get("own"), list)):
        return pack
    more = [name for name in section["own"] if not own_skill(str(name), book)]
    return {**pack, "skills": {**section, "own": [*book.skills.own, *more]}}


def save_table(act: Act, draft: DraftTable) -> str:
    """Returns the table's name."""
    name = draft.name_in(act.game.book)
    _adopt(act, with_table(act.game.book, draft), "House table")
    return name


def save_trigger(act: Act, key: str, typed: Mapping[str, Any]) -> None:
    """With no ``key`` it is a new rule. ``typed`` has a trigger's keys, as a pack would."""
    game, keys = act.game, dict(typed)
    if keys.get("table") == "":
        raise Refusal("Choose the table that the rule rolls on.")
    if "table" in keys:
        keys["table"] = game.book.table(keys["table"]).name
        keys["title"] = keys.get("title", "").strip() or game.book.table(keys["table"]).title
    if not key:
        stem = "-".join(re.findall(r"\w+", folded(keys.get("title", "")))) or "rule"
        key = unused_key(stem, game.book.triggers)
    old = game.book.triggers.get(key)
    mode = keys.get("mode") or ""
    if old and mode == mode_of(game, key, old):
        del keys["mode"]
    book = apply_pack(game.book, {"triggers": {key: keys}})
    _adopt(act, book, "House rule")
    # The table may have switched this rule, or a deleted one of its name, and that comes first.
    rule = book.triggers[key]
    if (mode := mode or (rule.mode if not old else "")) and mode != mode_of(game, key, rule):
        game.change(game.habits, modes={**game.habits.modes, key: mode})
        if old == rule:
            act.source.tell(f"The rule “{rule.title}” is now set to {mode}.", secret=True)


def reset(act: Act, name: str) -> None:
    """Put a number, table, trigger or catalogue entry back. One of the user's own is deleted.

    So is a whole collection of tables, by its title.
    """
    book, key = act.game.book, folded(name)
    numbers, tables = book.house.numbers, book.house.tables
    if key in book.tables:
        book = with_house_rules(book, HouseRules(numbers, _without(tables, key)))
    elif key in book.triggers:
        triggers = _without(numbers.get("triggers", {}), key)
        numbers = {**numbers, "triggers": triggers} if triggers else _without(numbers, "triggers")
        book = with_house_rules(book, HouseRules(numbers, tables))
    elif entries := entries_named(book, name):
        catalogues.reset(act, _changed_one(entries))
        return
    elif collection_called(book, name):
        table_collections.remove(act, name)
        return
    elif listed_vessel(name, book.sea):
        vessels.reset(act, name)
        return
    else:
        setting = setting_named(book, name)
        if setting.usual is None and not setting.is_optional:
            raise Refusal(f"{setting.name} is your own, and has no standard value to go back to.")
        book = apply_pack(book, setting.pack(setting.usual))
    if faults := faults_in(book, book.house.tables) + stranded_steps(act.game, book):
        raise Refusal(f"{name} is still in use. Change this first: {faults[0]}")
    _adopt(act, book, "Drop a house rule")


def _changed_one(entries: list[CatalogueEntry]) -> CatalogueEntry:
    changed = [entry for entry in entries if entry.house] or entries[:1]
    if len(changed) > 1:
        names = listing((f"“{entry.full_name}”" for entry in changed), "or")
        raise Refusal(f"More than one entry has that name. Say which: {names}.")
    return changed[0]


def _without(group: Mapping[str, Any], key: str) -> dict[str, Any]:
    return {each: group[each] for each in group if each != key}


def reset_all(act: Act) -> None:
    if steps := stranded_steps(act.game, act.game.book.standard):
        raise Refusal(f"A table of your own is still in use. Change this first: {steps[0]}")
    _adopt(act, act.game.book.standard, "Back to the standard rules")


def _with_newest_standard(game: Game) -> Rulebook:
    return with_standard(game.book, standard(), named_in=(game.habits, game.the(Agenda)))


def newer_rules(game: Game) -> list[Difference]:
    """How this release's standard differs from the campaign's copy."""
    return differences(game.book.standard, _with_newest_standard(game).standard)


def update(act: Act) -> None:
    """Take this release's standard, and keep the house rules."""
    book = _with_newest_standard(act.game)
    if faults := faults_in(book, book.house.tables):
        raise Refusal(f"A house rule does not fit the new standard. Change this first: {faults[0]}")
    if book.release != act.game.book.release:
        act.source.tell(f"The standard rules are now those of Farlane {book.release}.")
    _adopt(act, book, "Take the newest standard rules")
    keep_standard(act.game.records, book.standard)


def _adopt(act: Act, book: Rulebook, title: str) -> None:
    """The numbers are for all to know. Tables and triggers may hold the referee's surprises."""
    act.set_title(title, "play")
    skills.note_removed(act, book)
    for difference in differences(act.game.book, book):
        act.source.tell(difference.text, secret=difference.kind != "number")
    keep_house_rules(act.game.records, book.house)
