"""The odds lab."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from farlane.campaign.actions.fights import read_hulls
from farlane.campaign.fields import read_choice, read_number
from farlane.errors import Refusal
from farlane.library.arguments import as_rulebook
from farlane.library.studies import STANDARD_RULES, STUDIES, StudyRequest, study_runs
from farlane.odds.side_by_side import aligned
from farlane.odds.studies import (
    StudyInput,
    StudyResult,
    Sweep,
    read_sweep,
)
from farlane.rulebook.settings import settings
from farlane.web import jobs
from farlane.web.endpoints import PageRequest, file_of, form_route, page_route
from farlane.web.foes import details_in
from farlane.web.forms import Form
from farlane.web.plots import worth_marks
from farlane.web.rendering import html
from farlane.web.worker import each_from_worker
from farlane.world.draft import Progress, no_progress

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
_AT_ONCE = 0.04  # of the work that an answer may take


def _lab(visit: PageRequest) -> Response:
    name = visit.query.text("study")
    name = name if name in STUDIES else "fight"
    rules = [s for s in settings(visit.game.book) if s.path[0] in _SECTIONS.get(name, ())]
    shown = {term.name: _first_value(visit, term) for term in STUDIES[name].terms}
    answer = _opening_answer(visit.path, name, shown) if name not in ("duel", "fortunes") else ""
    page = {"name": name, "study": STUDIES[name], "rules": rules, "shown": shown, "answer": answer}
    return visit.page("odds.html", studies=STUDIES, **page)


def _first_value(visit: PageRequest, term: StudyInput) -> str:
    usual = "" if term.shape == "switch" or term.default is None else str(term.default)
    usual = visit.game.chart.kind if term.name == "chart" else term.example or usual
    return visit.query.text(f"f.{term.name}") or usual


def _opening_answer(path: Path, name: str, shown: dict[str, str]) -> str:
    """Nothing, unless it is exact at once. The page then asks for it when it has opened."""
    try:
        values = {term.name: _value(term, shown[term.name]) for term in STUDIES[name].terms}
        question = StudyRequest(name, values, path, compare="latest change", budget=_AT_ONCE)
        found = list(study_runs(question, no_progress))
    except Refusal:
        return ""
    exact = all(odds.exact for run in found for odds in run.plots.values())
    return Markup(_plots(found, None)) if exact else ""


def _value(term: StudyInput, text: str) -> Any:
    if term.shape == "number":
        return read_number(text, term.title)
    if term.shape == "choice":
        return read_choice(text, term.title, term.choices)
    if term.shape == "numbers":
        return read_hulls(text)
    return text == "yes" if term.shape == "switch" else text


def _plots(found: list[StudyResult], sweep: Sweep | None) -> str:
    """The standard rules are left out where they make no difference."""
    by_rules = {rules: list(runs) for rules, runs in groupby(found, lambda run: run.rules)}
    plots = [[run.plots for run in runs] for runs in by_rules.values()]
    if STANDARD_RULES in by_rules and plots[1:] == plots[:1]:
        del by_rules[STANDARD_RULES]
    helpers = {"aligned": aligned, "worth_marks": worth_marks}
    return html("parts/plots.html", by_rules=by_rules, sweep=sweep, **helpers)


def _work_out(request: Request, form: Form) -> Response:
    name = read_choice(form.text("study"), "A study", tuple(STUDIES))
    values = {term.name: _value(term, form.text(f"f.{term.name}")) for term in STUDIES[name].terms}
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
    question = StudyRequest(name, values, file_of(request), tried, "latest change", sweep)

    def work(progress: Progress) -> Iterator[dict[str, Any]]:
        slow, found = STUDIES[name].slow, []
        for run in (
            each_from_worker(progress, study_runs, question)
            if slow
            else study_runs(question, progress)
        ):
            found.append(run)
            if sweep:
                yield {"preview": _plots(found, sweep)}
        yield {"preview": _plots(found, sweep)}

    return jobs.start(request, "Working out the odds", work, patience=10)


routes = [page_route("odds", _lab), form_route("/c/{campaign}/odds/work-out", _work_out)]
