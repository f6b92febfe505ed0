"""Every study of the odds lab: those that are worked out, and the one that plays campaigns."""

from typing import get_args

from farlane import limits
from farlane.errors import Refusal
from farlane.odds import studies
from farlane.odds.studies import OUTCOMES, Effort, Plots, Study, StudyInput, Values
from farlane.rulebook.book import Rulebook
from farlane.world.chart import ChartKind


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
