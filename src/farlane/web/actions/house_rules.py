"""Changing the rules from the rule browser."""

from typing import Any

from farlane.campaign.actions import house_rules
from farlane.campaign.file import Act
from farlane.formats.tables.reader import pasted_table
from farlane.rulebook.conditions import Clause
from farlane.rulebook.packs import read_pack
from farlane.rulebook.table_drafts import DraftRow, DraftTable, faults_of
from farlane.rules.engine.game import Game
from farlane.web.actions import Handler, Previewer
from farlane.web.forms import Form


def _row(form: Form, key: str) -> DraftRow:
    effects = (effect.strip() for effect in form.text(f"effects.{key}").split(";"))
    return DraftRow(
        roll=form.text(f"roll.{key}"),
        result=form.text(f"result.{key}"),
        text=form.text(f"text.{key}"),
        effects=tuple(filter(None, effects)),
        text_only=form.flag(f"only.{key}"),
        was=form.number(f"was.{key}") if f"was.{key}" in form else None,
    )


def _save_table(act: Act, form: Form) -> dict[str, str]:
    rows = tuple(_row(form, key) for key in form.typed("result."))
    draft = DraftTable(
        name=form.text("name"), title=form.text("title"), dice=form.text("dice"), rows=rows
    )
    return {"part": "tables", "table": house_rules.save_table(act, draft)}


def _table_preview(game: Game, form: Form) -> dict[str, Any]:
    draft, report = pasted_table(form.pasted(), form.text("roll_with"), form.text("over"))
    return {"game": game, "draft": draft, "report": report, "faults": faults_of(game.book, draft)}


def _save_trigger(act: Act, form: Form) -> None:
    subjects = form.typed("subject.").items()
    clauses = (
        Clause(subject, form.text(f"sign.{key}"), form.text(f"value.{key}").strip())
        for key, subject in subjects
        if subject
    )
    keys: dict[str, Any] = {name: form.text(name) for name in ("title", "when", "table", "mode")}
    keys["secret"] = form.flag("secret")
    house_rules.save_trigger(
        act, form.text("key"), keys | {"condition": " and ".join(map(str, clauses))}
    )


ACTIONS: dict[str, Handler] = {
    "rules": lambda act, form: house_rules.set_rules(act, form.typed()),
    "reset-rule": lambda act, form: house_rules.reset(act, form.text("name")),
    "reset-rules": lambda act, form: house_rules.reset_all(act),
    "update-rules": lambda act, form: house_rules.update(act),
    "import-pack": lambda act, form: house_rules.import_pack(act, read_pack(form.pasted())),
    "save-table": _save_table,
    "save-trigger": _save_trigger,
}
PREVIEWS: dict[str, Previewer] = {"table": _table_preview}
