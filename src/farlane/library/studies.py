"""Every study of the odds lab: those that are worked out, and the one that plays campaigns."""

from typing import get_args

from farlane.odds import studies
from farlane.odds.studies import OUTCOMES, Plots, Study, StudyInput, Values
from farlane.rulebook.book import Rulebook
from farlane.world.chart import ChartKind
from farlane.world.draft import Progress


def _fortunes(book: Rulebook, values: Values, progress: Progress) -> Plots:
    from farlane.campaign.fortunes import simulate_fortunes

    return {OUTCOMES: simulate_fortunes(book, **values, progress=progress)}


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
