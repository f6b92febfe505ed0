"""A world's brief."""

from typing import TYPE_CHECKING

from farlane.errors import Refusal
from farlane.library import actions, arguments
from farlane.library.arguments import Value, Word, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.status import ActionResult

if TYPE_CHECKING:
    from farlane.publish.brief_sheets import BriefSheet


@checked_methods
class BriefCommands(CampaignBase):
    def brief(
        self, /, *words: Word, reroll: bool = False, take_on: bool = False, **values: Value
    ) -> "BriefSheet | ActionResult":
        """An inhabited world, ready to run. With lines to set, or a flag, it is changed."""
        from farlane.publish.brief_sheets import Briefs
        from farlane.rules.story.briefs import no_one_there

        names, typed = arguments.names_and_values(*words, values)
        if not names:
            raise Refusal("Say which place's brief, by its name or its hex.")
        if not (typed or reroll or take_on):
            with self._reading() as game:
                place = game.find_place(" ".join(names))
                if sheet := Briefs(game).of(place):
                    return sheet
                raise no_one_there(game, place)
        with self._acting() as act:
            place = act.game.find_place(" ".join(names))
            if reroll:
                actions.briefs.reroll(act, place)
            if typed:
                actions.briefs.edit(act, place, typed)
            if take_on:
                actions.briefs.take_on(act, place)
        return self._result_of(act)
