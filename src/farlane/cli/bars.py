"""Print odds, with bars."""

import sys
from typing import Any

from farlane.cli.output import say, say_json, say_table
from farlane.odds.result import Odds
from farlane.wording import percent

_BAR_WIDTH = 30
_LONGEST_NAME = 56


def odds_document(odds: Odds) -> dict[str, Any]:
    sampled = {} if odds.exact else {"margin": odds.margin, "trials": odds.trials}
    return {"outcomes": odds.outcomes, "exact": odds.exact, **sampled}


def say_odds(title: str, odds: Odds, as_json: bool) -> None:
    if as_json:
        say_json(odds_document(odds))
        return
    say(title, bold=True)
    shown = odds.in_bands().outcomes
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    scale = _BAR_WIDTH / max(shown.values())
    rows = (
        (name[:_LONGEST_NAME], percent(chance), block * round(chance * scale))
        for name, chance in shown.items()
    )
    say_table(["Outcome", ">Chance", ""], rows)
    say(odds.pedigree, dim=True)
