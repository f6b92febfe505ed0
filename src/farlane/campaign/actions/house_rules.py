"""Change a campaign's rules. A faulty change is refused whole."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import structs

from farlane.campaign.file import Act
from farlane.campaign.rules_kept import keep_book
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.checking import faults_in
from farlane.rulebook.drafting import DraftTable, with_table
from farlane.rulebook.packs import lay_over
from farlane.rulebook.settings import setting_named, settings, shown, with_settings
from farlane.rulebook.standard_pack import standard
from farlane.rules.game import Game
from farlane.wording import folded


def set_rules(act: Act, typed: Mapping[str, str]) -> None:
    _adopt(act, with_settings(act.game.book, typed), "House rule")


def import_pack(act: Act, pack: dict[str, Any]) -> None:
    _adopt(act, lay_over(act.game.book, pack), "House rules from a pack")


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
        key = next(
            k for n in range(1, 10**6) if (k := stem + f"-{n}" * (n > 1)) not in game.book.triggers
        )
    _adopt(act, lay_over(game.book, {"triggers": {key: keys}}), "House rule")


def reset(act: Act, name: str) -> None:
    """Put a number, table or trigger back to the standard. One of the user's own is deleted."""
    book, usual, key = act.game.book, standard(), folded(name)
    if key in book.tables:
        book = structs.replace(book, tables=_restored(book.tables, usual.tables, key))
    elif key in book.triggers:
        book = structs.replace(book, triggers=_restored(book.triggers, usual.triggers, key))
    else:
        setting = setting_named(book, name)
        if setting.usual is None:
            raise Refusal(f"{setting.name} is your own, and has no standard value to go back to.")
        book = lay_over(book, setting.pack(setting.usual))
    own = [table.name for table in book.tables.values() if table.standing == "house"]
    if faults := faults_in(book, own) + _stranded_steps(act.game, book):
        raise Refusal(f"{name} is still in use. Change this first: {faults[0]}")
    _adopt(act, book, "Back to the standard")


def _stranded_steps(game: Game, book: Rulebook) -> list[str]:
    """The steps of the turn that roll a table which ``book`` would take away."""
    return [
        f"the step “{chore.name}” rolls {table}."
        for chore in game.habits.checklist
        if (table := folded(chore.table)) in game.book.tables and table not in book.tables
    ]


def _restored(ours: Mapping[str, Any], usual: Mapping[str, Any], key: str) -> dict[str, Any]:
    return {k: usual[k] if k == key else v for k, v in ours.items() if k != key or k in usual}


def reset_all(act: Act) -> None:
    if steps := _stranded_steps(act.game, standard()):
        raise Refusal(f"A table of your own is still in use. Change this first: {steps[0]}")
    _adopt(act, standard(), "Back to the standard rules")


def _adopt(act: Act, book: Rulebook, title: str) -> None:
    """The numbers are for all to know. Tables and triggers may hold the referee's surprises."""
    act.call(title, "play")
    old = act.game.book
    before = {setting.path: setting.value for setting in settings(old)}
    for setting in settings(book):
        if (was := before.get(setting.path)) != setting.value:
            earlier = "" if was is None else f" (it was {shown(was)})"
            act.source.tell(f"{setting.title}: {shown(setting.value)}{earlier}.")
    for noun, ours, theirs in (
        ("table", old.tables, book.tables),
        ("rule", old.triggers, book.triggers),
    ):
        _tell_changes(act, noun, ours, theirs)
    keep_book(act.game.records, book)


def _tell_changes(act: Act, noun: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    for key in dict.fromkeys([*old, *new]):
        if old.get(key) != new.get(key):
            verb = "is gone" if key not in new else "has changed" if key in old else "is new"
            title = (new.get(key) or old[key]).title
            act.source.tell(f"The {noun} “{title}” ({key}) {verb}.", secret=True)
