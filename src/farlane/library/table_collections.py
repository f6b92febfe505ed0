"""What ``campaign.rules.tables`` chooses among many tables, and what it answers."""

from collections.abc import Sequence

from farlane.errors import Refusal
from farlane.library.results import Result
from farlane.library.status import ActionResult
from farlane.rulebook.table_collections import FoundTable, State
from farlane.wording import folded

_MOST_REMARKS = 10


class TableFound(Result, frozen=True, kw_only=True):
    name: str
    title: str
    collection: str
    group: str
    credit: str
    file: str
    dice: str
    rows: int
    state: State
    taken: bool
    remarks: list[str]


class TablesPreview(Result, frozen=True):
    tables: list[TableFound]
    remarks: list[str]


class TablesBrought(ActionResult, frozen=True, kw_only=True):
    tables: list[TableFound]


def chosen(
    found: Sequence[FoundTable], only: Sequence[str], skip: Sequence[str], replace: bool
) -> list[TableFound]:
    """A doubtful table is taken if ``only`` asks for it."""
    wanted, unwanted = _fitting(found, only), _fitting(found, skip)
    states = {"new", "doubtful" if only else "", "differs" if replace else ""}
    taken = {t.name for t in found if t.state in states and (t.name in wanted or not only)}
    return [_listed(each, each.name in taken - unwanted) for each in found]


def left_out(tables: Sequence[TableFound]) -> list[str]:
    """What was not brought in and why, and the remarks on what was."""
    lines, remarked = [], []
    for each in tables:
        about, remarks = f"“{each.title}” ({each.file})", " ".join(each.remarks)
        if each.taken and each.state == "new" and remarks:
            remarked.append(f"{about}: {remarks}")
        elif not each.taken and each.state == "differs":
            lines.append(f"{about} differs from yours, which stays. To take it, add --replace.")
        elif not each.taken and each.state in ("refused", "doubtful"):
            ask = " To take it, name it with --only." if each.state == "doubtful" else ""
            lines.append(f"{about} was left out. {remarks}{ask}")
    if same := sum(each.state == "same" for each in tables):
        lines.append(f"You already have {same:,} of these tables.")
    if more := len(remarked[_MOST_REMARKS:]):
        remarked[_MOST_REMARKS:] = [f"--preview gives the remarks on {more:,} more."]
    return remarked + lines


def _fitting(found: Sequence[FoundTable], phrases: Sequence[str]) -> set[str]:
    names: set[str] = set()
    for phrase in phrases:
        fit = {
            each.name
            for each in found
            if folded(phrase) in folded(f"{each.name} {each.title} {each.group} {each.file}")
        }
        if not fit:
            raise Refusal(f"No table there has “{phrase}” in its name, title, group or file.")
        names |= fit
    return names


def _listed(found: FoundTable, taken: bool) -> TableFound:
    keys = ("name", "title", "collection", "group", "credit", "file", "state")
    return TableFound(
        **{key: getattr(found, key) for key in keys},
        dice=found.draft.dice,
        rows=len(found.draft.rows),
        taken=taken,
        remarks=list(found.remarks),
    )
