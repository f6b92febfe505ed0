"""Print odds, with bars."""

import sys
from typing import Any

from farlane.cli.output import say, say_json, say_table
from farlane.odds.result import Odds, aligned
from farlane.wording import percent

_BAR_WIDTH = 30
_LONGEST_NAME = 56


def odds_document(odds: Odds) -> dict[str, Any]:
    sampled = {} if odds.exact else {"margin": odds.margin, "trials": odds.trials}
    return {"outcomes": odds.outcomes, "exact": odds.exact, **sampled}


def say_odds(title: str, odds: Odds, as_json: bool) -> None:
    if as_json:
        say_json(odds_document(odds))
    else:
        say_beside(title, {"Chance": odds})


def bar(share: float, width: int = _BAR_WIDTH) -> str:
    return ("█" if "utf" in (sys.stdout.encoding or "").lower() else "#") * round(share * width)


def say_beside(title: str, columns: dict[str, Odds]) -> None:
    """The same outcomes under each heading."""
    lines = aligned(list(columns.values()))
    most, width = max(max(chances) for chances in lines.values()), _BAR_WIDTH // len(columns)
    rows = (
        [
            name[:_LONGEST_NAME],
            *(cell for c in chances for cell in (percent(c), bar(c / most, width))),
        ]
        for name, chances in lines.items()
    )
    say_table([title, *(cell for heading in columns for cell in (f">{heading}", ""))], rows)
    for accuracy in dict.fromkeys(odds.accuracy for odds in columns.values()):
        say(accuracy, dim=True)
