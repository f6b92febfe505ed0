"""The oracle's fold: its chances, and asking it."""

from typing import NamedTuple

from farlane.campaign.actions import oracle as actions
from farlane.odds.dice import table_odds
from farlane.rulebook.book import Rulebook
from farlane.rules.story.oracle import LIKELIHOODS, table_at
from farlane.web.forms import Handler


class OracleChances(NamedTuple):
    odds: str
    answers: dict[str, float]

    @property
    def yes(self) -> float:
        return sum(p for answer, p in self.answers.items() if answer.lower().startswith("yes"))


def oracle_chances(book: Rulebook) -> list[OracleChances]:
    return [OracleChances(odds, table_odds(table_at(book, odds)).outcomes) for odds in LIKELIHOODS]


ACTIONS: dict[str, Handler] = {
    "ask": lambda act, form: actions.ask(
        act, form.text("question"), form.text("odds") or "even", secret=form.flag("secret")
    ),
    "prompt": lambda act, form: actions.prompt(
        act, form.text("question"), secret=form.flag("secret")
    ),
}
