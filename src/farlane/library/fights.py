"""Start an encounter or a fight by hand."""

from collections.abc import Sequence

from farlane.library import actions
from farlane.library.arguments import DiceFaces, Names, as_list, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.status import ActionResult
from farlane.world.pirates import Attitude, Intent


@checked_methods
class FightCommands(CampaignBase):
    def encounter(
        self, *, attitude: Attitude | None = None, auto: bool = False, dice: DiceFaces = None
    ) -> ActionResult:
        """Have a rolled pirate fleet hail the ship."""
        return self._do(lambda act: actions.fights.encounter(act, attitude or ""), auto, dice)

    def fight(
        self,
        enemy: int | Sequence[int] = (),
        *,
        intent: Intent = "destroy",
        enemy_damage: int | None = None,
        aimed: bool = False,
        surprised: bool = False,
        faction: str = "",
        auto: bool = False,
        dice: DiceFaces = None,
    ) -> ActionResult:
        """Start a ship fight. ``enemy`` is the Hull of each."""
        terms = {"intent": intent, "damage": enemy_damage, "aimed": aimed, "surprised": surprised}
        with self._acting(auto, dice) as act:
            actions.fights.ship_fight(act, as_list(enemy), faction, **terms)
        return self._result_of(act)

    def duel(
        self,
        first: str,
        second: str = "",
        *,
        earnest: bool = False,
        auto: bool = False,
        dice: DiceFaces = None,
    ) -> ActionResult:
        """Start a duel. Each side is one of the crew, or a foe like "Jo: combat +2, cutlass"."""
        return self._do(lambda act: actions.fights.duel(act, first, second, earnest), auto, dice)

    def deck(
        self,
        foes: Names,
        *,
        title: str = "",
        ashore: bool = False,
        attacking: bool = False,
        pirates: bool = False,
        brawl: bool = False,
        outdoors: bool = False,
        auto: bool = False,
        dice: DiceFaces = None,
    ) -> ActionResult:
        """Start a deck fight. Each foe is described as for a duel, or is like "4 boarders".

        A ``brawl`` is fought with fists only, and no one is killed. It can be ``outdoors``.
        """
        terms = {"ashore": ashore, "attacking": attacking, "pirates": pirates, "brawl": brawl}
        with self._acting(auto, dice) as act:
            actions.fights.deck_fight(act, as_list(foes), title, outdoors=outdoors, **terms)
        return self._result_of(act)
