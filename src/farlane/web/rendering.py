"""Templates, and the filters that they use."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from farlane import wording
from farlane.campaign.actions.questions import procedure_name
from farlane.campaign.actions.records import secrecy_of
from farlane.campaign.fields import in_form_order
from farlane.campaign.proposals import name_of_goal, proposal_lines
from farlane.campaign.taken_on import thread_taken_on
from farlane.dice.play import Line
from farlane.dice.tables import Table
from farlane.publish.markdown_html import to_html
from farlane.publish.sheets import notebook_of, waiting_at
from farlane.rulebook.effects import VERBS
from farlane.rulebook.settings import shown
from farlane.rulebook.skills import THROWN, own_scores
from farlane.rulebook.stated_effects import guesses
from farlane.rules.crew.ashore import berth
from farlane.rules.crew.members import is_lost
from farlane.rules.crew.throws import Attempt
from farlane.web import faults, foes
from farlane.web.forms import spots_text
from farlane.web.terms import TERMS
from farlane.world.chart import ChartKind
from farlane.world.name_links import marked_name, unmarked
from farlane.world.pirates import MOST_ENEMIES


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("farlane.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        markdown=to_html,
        percent=lambda chance: wording.percent(float(chance)),
        counted=wording.count,
        listing=wording.listing,
        capitalised=wording.capitalised,
        signed=lambda number: f"{number:+,}".replace("-", "−"),
        spot=lambda spot: spots_text([spot]),
        spots=spots_text,
        zip=zip,
        in_runs=_in_runs,
        shown=shown,
        unmarked=unmarked,
        procedure=procedure_name,
    )
    templates.globals.update(waiting_at=waiting_at, berth=berth, is_lost=is_lost)
    templates.globals.update(secrecy_of=secrecy_of, grouped=_grouped)
    templates.globals.update(effect_verbs=VERBS, guessed_effects=guesses)
    templates.globals.update(own_scores=own_scores, thrown_scores=THROWN, attempt=Attempt)
    templates.globals.update(foe_form=foes, most_enemies=MOST_ENEMIES)
    templates.globals.update(terms=TERMS, recent_faults=faults.recent)
    templates.globals.update(proposal_lines=proposal_lines, name_of_goal=name_of_goal)
    templates.globals.update(notebook_of=notebook_of)
    templates.globals.update(thread_taken_on=thread_taken_on, marked_name=marked_name)
    templates.globals["form_fields"] = lambda record: in_form_order(record.__class__)
    return templates


def _in_runs(lines: Iterable[Line]) -> list[tuple[str, list[Line]]]:
    """Secrets that come together share a fold, and so do open dice."""
    runs = groupby(lines, lambda line: "secret" if line.secret else "dice" if line.roll else "")
    return [(sort, list(run)) for sort, run in runs]


def _grouped(tables: Iterable[Table], chart: ChartKind) -> dict[str, list[Table]]:
    """The user's own first, then those that make things happen, then the rest by family."""

    def order(table: Table) -> tuple[bool, str]:
        for_another_chart = table.name.startswith("aether.") and chart != "aether"
        return for_another_chart, table.name

    groups: dict[str, list[Table]] = {"Your own": [], "Events": []}
    for table in sorted(tables, key=order):
        family = "Events" if table.eventful else table.name.partition(".")[0].capitalize()
        family = "Your own" if table.standing == "house" else family
        groups.setdefault(table.collection or family, []).append(table)
    return {name: group for name, group in groups.items() if group}


def html(template: str, /, **context: Any) -> str:
    return _templates().get_template(template).render(context)


def page(template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    return HTMLResponse(html(template, **context), status)
