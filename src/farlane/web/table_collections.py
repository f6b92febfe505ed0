"""Bring many tables at once, through a preview in which each is ticked, and remove them again."""

from collections import Counter
from typing import Any

from farlane import limits
from farlane.campaign.actions import table_collections
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.formats.table_collections import FoundTables, TableFile, find_tables
from farlane.rulebook.table_collections import FoundTable, checked
from farlane.rules.engine.game import Game
from farlane.web.forms import Form, Handler


def _found(form: Form) -> FoundTables:
    """In the files and the folder that were chosen, or else in what was pasted."""
    files = []
    for upload in form.uploads("file") + form.uploads("folder"):
        files.append(TableFile(str(upload.filename), upload.file.read(limits.FILE_BYTES + 1)))
        upload.file.seek(0)  # the preview of one table may read it next
    pasted = TableFile("Pasted tables", form.text("text").encode(errors="replace"))
    return find_tables(files or [pasted])


def preview(game: Game, form: Form) -> dict[str, Any] | None:
    """Or None, if there is only one table, which has a preview of its own."""
    if form.text("over"):
        return None
    found = _found(form)
    if not (found.are_many or form.uploads("folder") or form.uploads("file")[1:]):
        return None
    tables = checked(game.book, found.tables, form.flag("just_text"))
    if form.text("roll_with").strip():
        found.remarks.append("“Roll it with” is for one table at a time, and is not used here.")
    groups: dict[tuple[str, str], list[FoundTable]] = {}
    for each in tables:
        if each.state != "refused":
            groups.setdefault((each.collection, each.group.partition(" › ")[0]), []).append(each)
    return {
        "groups": groups,
        "refused": [each for each in tables if each.state == "refused"],
        "states": Counter(each.state for each in tables),
        "credits": list(dict.fromkeys(each.credit for each in tables if each.credit)),
        "remarks": found.remarks,
        "oracles_only": all(each.from_book for each in tables),
    }


def _bring(act: Act, form: Form) -> dict[str, str]:
    found = checked(act.game.book, _found(form).tables, form.flag("just_text"))
    ticked = form.typed("take-").values()
    if not ticked:
        raise Refusal("Tick the tables that you want.")
    if set(ticked) - {each.name for each in found}:
        raise Refusal("These are not the tables that were previewed. Press Preview again.")
    table_collections.bring(act, found, set(ticked))
    return {"part": "tables", "search": ""}


ACTIONS: dict[str, Handler] = {
    "bring-tables": _bring,
    "remove-tables": lambda act, form: table_collections.remove(act, form.text("collection")),
}
