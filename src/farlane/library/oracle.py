"""Ask the oracle."""

from farlane.campaign.file import Act
from farlane.library import actions, arguments
from farlane.library.arguments import DiceFaces
from farlane.library.base import CampaignBase
from farlane.library.results import extended
from farlane.library.status import ActionResult


class OracleAnswer(ActionResult, frozen=True, kw_only=True):
    answer: str | None  # None while the oracle waits for real dice


@arguments.checked_methods
class OracleCommands(CampaignBase):
    def ask(
        self, question: str, *, odds: str = "even", secret: bool = False, dice: DiceFaces = None
    ) -> OracleAnswer:
        """Ask a yes-or-no question. ``odds`` is remote, unlikely, even, likely or sure."""
        with self._acting(dice=dice) as act:
            actions.oracle.ask(act, question, odds, secret=secret)
        return self._answer_in(act)

    def prompt(
        self, question: str = "", *, secret: bool = False, dice: DiceFaces = None
    ) -> OracleAnswer:
        """Roll two words, for a question that yes or no will not answer."""
        with self._acting(dice=dice) as act:
            actions.oracle.prompt(act, question, secret=secret)
        return self._answer_in(act)

    def _answer_in(self, act: Act) -> OracleAnswer:
        lines = act.entry.lines if act.entry else ()
        answer = next((line.facts["answer"] for line in lines if "answer" in line.facts), None)
        return extended(self._result_of(act), OracleAnswer, answer=answer)
