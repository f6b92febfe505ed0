"""Every study of the odds lab, and running one for a command or a page."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, get_args

from farlane import limits
from farlane.errors import Refusal
from farlane.library.arguments import RulesSource, Value, as_path, as_rulebook
from farlane.odds import studies
from farlane.odds.studies import (
    BUDGET,
    OUTCOMES,
    Effort,
    Plots,
    Study,
    StudyInput,
    StudyResult,
    Sweep,
    Values,
    run_study,
)
from farlane.rulebook.book import Rulebook
from farlane.world.chart import ChartKind
from farlane.world.draft import Progress

STANDARD_RULES = "Standard rules"
ONLY_RULES = "Chance"  # the label when nothing is compared


def _fortunes(book: Rulebook, values: Values, effort: Effort) -> Plots:
    from farlane.campaign.fortunes import simulate_fortunes

    most = int(limits.SIMULATED_CREWS * limits.SIMULATED_TURNS * effort.share)
    if effort.share < 1 and values["crews"] * values["turns"] > most:
        raise Refusal(
            f"A sweep this long can play {most:,} turns for each value. "
            "Give it fewer crews, turns or values."
        )
    return {OUTCOMES: simulate_fortunes(book, **values, progress=effort.progress)}


STUDIES = studies.STUDIES | {
    "fortunes": Study(
        "Fortunes",
        "How new crews fare, turn by turn, by default tactics. This is simulated.",
        (
            StudyInput("chart", "Kind of chart", "choice", "void", choices=get_args(ChartKind)),
            StudyInput("crews", "Crews", "number", 10),
            StudyInput("turns", "Turns", "number", 40),
            StudyInput("trader", "They follow the best runs", "switch", False),
        ),
        _fortunes,
        slow=True,
    )
}


class StudyRequest(NamedTuple):
    study: str
    values: Values
    rules: RulesSource
    tried: Mapping[str, Value] = {}  # numbers that are laid over the rules
    # What the answer is set beside. The latest change is what is tried, or else the house rules.
    compare: Literal["nothing", "standard", "latest change"] = "nothing"
    sweep: Sweep | None = None
    budget: float = BUDGET


def study_runs(request: StudyRequest, progress: Progress) -> Iterator[StudyResult]:
    """Under any rules that are compared, and then under the caller's: each value of the sweep."""
    study, books = STUDIES[request.study], _rulebooks(request)
    values = request.values | _campaign_values(study, request.rules)
    return run_study(study, values, books, request.sweep, progress, request.budget)


def _rulebooks(request: StudyRequest) -> dict[str, Rulebook]:
    book, latest = as_rulebook(request.rules, request.tried), request.compare == "latest change"
    if latest and request.tried:
        return {"Your rules now": as_rulebook(request.rules), "With the change": book}
    if request.compare == "standard" or (latest and _may_differ_from_standard(request, book)):
        return {STANDARD_RULES: book.standard, "Your rules": book}
    return {ONLY_RULES: book}


def _may_differ_from_standard(request: StudyRequest, book: Rulebook) -> bool:
    """One of the user's own tables has no standard to differ from."""
    table = request.values.get("table")
    if table is not None and book.split_modifier(table)[0] not in book.standard.tables:
        return False
    return bool(book.house.numbers or book.house.tables)


def _campaign_values(study: Study, rules: RulesSource) -> Values:
    if study.from_campaign is None or rules is None or isinstance(rules, Mapping):
        return {}
    from farlane.campaign.database import is_database
    from farlane.campaign.file import open_campaign

    if not is_database(path := as_path(rules)):
        return {}
    with open_campaign(path) as campaign, campaign.reading() as game:
        return study.from_campaign(game)
