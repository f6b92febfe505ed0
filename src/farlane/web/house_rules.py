"""Change the rules from the rule browser, and preview a table that is being brought."""

from typing import Any, get_args

from farlane.campaign.actions import catalogues, house_rules, vessels
from farlane.campaign.file import Act
from farlane.campaign.journal import JournalEntry
from farlane.errors import Refusal
from farlane.formats.tables.files import table_from, table_text
from farlane.rulebook.catalogues import Catalogue
from farlane.rulebook.conditions import FACTS, Clause, read_condition
from farlane.rulebook.packs import read_pack
from farlane.rulebook.table_drafts import DraftRow, DraftTable, faults_of
from farlane.rules.engine.game import Game
from farlane.web.forms import Form, Handler

_CHANGES_TOLD = 6
_CATALOGUE_FORM_CLOSED = {"add": "", "name": "", "edit": ""}


def _row(form: Form, key: str) -> DraftRow:
    effects = (effect.strip() for effect in form.text(f"effects.{key}").split(";"))
    row = DraftRow(
        roll=form.text(f"roll.{key}"),
        result=form.text(f"result.{key}"),
        text=form.text(f"text.{key}"),
        effects=tuple(filter(None, effects)),
        text_only=form.flag(f"only.{key}"),
        was=form.number(f"was.{key}") if f"was.{key}" in form else None,
        column=form.text(f"column.{key}"),
    )
    # An empty result deletes a row, but one that was just added is only unfinished.
    if key.startswith("new") and (row.roll.strip() or row.effects) and not row.result.strip():
        raise Refusal("A new row has no result yet. Give it one, or clear its roll and effects.")
    return row


def _save_table(act: Act, form: Form) -> dict[str, str]:
    rows = tuple(_row(form, key) for key in form.typed("result."))
    draft = DraftTable(
        name=form.text("name"),
        title=form.text("title"),
        dice=form.text("dice"),
        rows=rows,
        columns=form.text("columns"),
    )
    return {"part": "tables", "table": house_rules.save_table(act, draft)}


def _clauses(form: Form, key: str) -> list[Clause]:
    """One line of the form, which may be blank."""
    typed = Clause(*(form.text(f"{part}.{key}").strip() for part in ("subject", "sign", "value")))
    if not typed.subject and typed.value:
        raise Refusal(f"Choose what is to be compared with “{typed.value}”, or clear that box.")
    if not typed.subject:
        return []
    if not (typed.value or typed.is_switch):
        title = FACTS[typed.subject].title if typed.subject in FACTS else typed.subject
        raise Refusal(f"Give “{title}” a value to be compared with.")
    return read_condition(str(typed._replace(value=typed.value or "yes")))


def _save_trigger(act: Act, form: Form) -> None:
    clauses = [clause for key in form.typed("subject.") for clause in _clauses(form, key)]
    keys: dict[str, Any] = {name: form.text(name) for name in ("title", "when", "table", "mode")}
    keys["secret"] = form.flag("secret")
    keys["condition"] = " and ".join(map(str, clauses))
    house_rules.save_trigger(act, form.text("key"), keys)


def _catalogue(form: Form) -> Catalogue:
    kinds: tuple[Catalogue, ...] = get_args(Catalogue)
    return next((kind for kind in kinds if kind == form.text("catalogue")), "gear")


def _add_entry(act: Act, form: Form) -> dict[str, str]:
    catalogues.add(act, _catalogue(form), form.typed())
    return _CATALOGUE_FORM_CLOSED | {"search": ""}  # a search might hide the new entry


def _change_entry(act: Act, form: Form) -> dict[str, str]:
    catalogues.change(act, _catalogue(form), form.text("name"), form.typed())
    return _CATALOGUE_FORM_CLOSED


def _reset_entry(act: Act, form: Form) -> dict[str, str]:
    catalogues.reset(act, catalogues.existing(act.game, _catalogue(form), form.text("name")))
    return _CATALOGUE_FORM_CLOSED


def _add_vessel(act: Act, form: Form) -> dict[str, str]:
    vessels.add(act, form.text("name"), form.typed())
    return _CATALOGUE_FORM_CLOSED | {"search": ""}


def _change_vessel(act: Act, form: Form) -> dict[str, str]:
    vessels.save(act, form.text("name"), form.typed())
    return _CATALOGUE_FORM_CLOSED


def _reset_vessel(act: Act, form: Form) -> dict[str, str]:
    vessels.reset(act, form.text("name"))
    return _CATALOGUE_FORM_CLOSED


def _import_pack(act: Act, form: Form) -> None:
    if not (text := form.pasted()).strip():
        raise Refusal("Choose a pack’s file, or paste its text.")
    house_rules.import_pack(act, read_pack(text))


def what_changed(entry: JournalEntry) -> str:
    """The rules page has no journal beside it."""
    lines = [line.text for line in entry.lines]
    if len(lines) > _CHANGES_TOLD + 1:
        lines[_CHANGES_TOLD:] = [f"And {len(lines) - _CHANGES_TOLD:,} more, listed in the journal."]
    return "\n".join(lines) or entry.title


def preview(game: Game, form: Form) -> dict[str, Any]:
    draft = table_from(
        form.pasted_sheet(table_text),
        game.book,
        dice=form.text("roll_with"),
        name=form.text("over"),
        columns=form.text("columns"),
        file=next((str(upload.filename) for upload in form.uploads("file")), ""),
    )
    return {"game": game, "draft": draft, "faults": faults_of(game.book, draft)}


ACTIONS: dict[str, Handler] = {
    "rules": lambda act, form: house_rules.set_rules(act, form.typed()),
    "reset-rule": lambda act, form: house_rules.reset(act, form.text("name")),
    "reset-rules": lambda act, form: house_rules.reset_all(act),
    "import-pack": _import_pack,
    "save-table": _save_table,
    "save-trigger": _save_trigger,
    "add-vessel": _add_vessel,
    "change-vessel": _change_vessel,
    "reset-vessel": _reset_vessel,
    "add-catalogue-entry": _add_entry,
    "change-catalogue-entry": _change_entry,
    "reset-catalogue-entry": _reset_entry,
}
