"""Play a turn, or let days pass."""

from farlane.library import actions
from farlane.library.arguments import DiceFaces, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.status import ActionResult


@checked_methods
class TurnCommands(CampaignBase):
    def turn(self, *, auto: bool = False, dice: DiceFaces = None) -> ActionResult:
        """Play the next turn, as far as its first decision. ``auto`` makes every decision."""
        return self._do(actions.turns.next_turn, auto, dice)

    def wait(self, days: int, reason: str = "", *, dice: DiceFaces = None) -> ActionResult:
        """Let days pass."""
        return self._do(lambda act: actions.turns.pass_time(act, days, reason), dice=dice)
