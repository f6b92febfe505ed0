"""The odds lab."""

from itertools import groupby
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from farlane.campaign.actions.fights import read_hulls
from farlane.campaign.fields import read_choice, read_number
from farlane.errors import Refusal
from farlane.library.arguments import as_rulebook
from farlane.library.odds import study_runs
from farlane.library.studies import STUDIES
from farlane.odds.result import aligned
from farlane.odds.studies import StudyInput, StudyResult, Values, read_sweep, run_study
from farlane.rulebook.settings import settings
from farlane.web import jobs
from farlane.web.endpoints import PageRequest, file_of, form_route, page_route
from farlane.web.foes import details_in
from farlane.web.forms import Form
from farlane.web.plots import worth_marks
from farlane.web.rendering import html
from farlane.web.worker import in_worker
from farlane.world.draft import Progress

# The sections whose numbers bear on each study, and can be tried or swept in it.
_SECTIONS = {
    "transit": ("skills", "transit", "fold", "wormhole"),
    "voyage": ("sea",),
    "pirates": ("pirates",),
    "fight": ("fight",),
    "parry": ("skills", "duel"),
    "duel": ("skills", "duel"),
    "fortunes": ("money", "turn", "debts", "crew", "repairs", "fuel", "hold", "market"),
}
_LABELS = {"Standard": "Standard rules", "Yours": "Your rules"}


def _lab(visit: PageRequest) -> Response:
    name = visit.query.text("study")
    name = name if name in STUDIES else "fight"
    rules = [s for s in settings(visit.game.book) if s.path[0] in _SECTIONS.get(name, ())]
    return visit.page("lab.html", studies=STUDIES, name=name, study=STUDIES[name], rules=rules)


def _value(term: StudyInput, form: Form) -> Any:
    text = form.text(f"f.{term.name}")
    if term.shape == "number":
        return read_number(text, term.title)
    if term.shape == "choice":
        return read_choice(text, term.title, term.choices)
    if term.shape == "numbers":
        return read_hulls(text)
    return text == "yes" if term.shape == "switch" else text


def _run_study(
    path: Path, name: str, values: Values, tried: dict[str, str], sweep: str, progress: Progress
) -> list[StudyResult]:
    """A tried rule is set beside the present rules. Otherwise they are beside the standard."""
    book = as_rulebook(path, tried)
    if tried:
        books = {"Your rules now": as_rulebook(path), "With the change": book}
        swept = read_sweep(sweep) if sweep else None
        return run_study(STUDIES[name], values, books, swept, progress)
    house, standard = book.house, book.standard
    comparable = name != "table" or book.split_modifier(values["table"])[0] in standard.tables
    beside = comparable and bool(house.numbers or house.tables)
    found = study_runs(name, values, book, beside, sweep, progress)
    ours = found[len(found) // 2 :]
    alike = beside and all(a.plots == b.plots for a, b in zip(found, ours, strict=False))
    return [run._replace(rules="Chance") for run in ours] if alike else found


def _work_out(request: Request, form: Form) -> Response:
    name = read_choice(form.text("study"), "A study", tuple(STUDIES))
    values = {term.name: _value(term, form) for term in STUDIES[name].terms}
    if name == "duel":
        book = as_rulebook(file_of(request))
        values |= {side: details_in(form, side, book) for side in ("first", "second")}
    tried = {form.text("rule"): form.text("value")} if form.text("rule") else {}
    if form.text("value").strip() and not tried:
        raise Refusal("Choose the rule to try, or clear “As if it were”.")
    swept = f"{form.text('sweep')}={form.text('first')}..{form.text('last')}"
    sweep = read_sweep(swept) if form.text("sweep") else None
    if sweep and "rounds" in values:
        values["rounds"] = False
    question = file_of(request), name, values, tried, swept if sweep else ""

    def work(progress: Progress) -> dict[str, Any]:
        if STUDIES[name].slow:
            found = in_worker(progress, _run_study, *question)
        else:
            found = _run_study(*question, progress)
        groups = groupby(found, lambda run: run.rules)
        by_rules = {_LABELS.get(rules, rules): list(runs) for rules, runs in groups}
        helpers = {"aligned": aligned, "worth_marks": worth_marks}
        return {"preview": html("parts/plots.html", by_rules=by_rules, sweep=sweep, **helpers)}

    return jobs.start(request, "Working out the odds", work, patience=10)


routes = [page_route("odds", _lab), form_route("/c/{campaign}/odds/work-out", _work_out)]
