"""The referee starts an encounter or a fight."""

from collections.abc import Sequence
from typing import ClassVar, cast, get_args

from msgspec.structs import replace

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.fights.checks import check_enemies
from farlane.rules.fights.playing import begin
from farlane.rules.game import Game
from farlane.rules.pirates.encounters import Hail
from farlane.rules.pirates.fleets import describe, vessel_with_hull
from farlane.rules.step import Step, Steps
from farlane.wording import listed_as, listing
from farlane.world.pirates import Attitude, Encounter, Fight, Intent, Vessel


def start_encounter(game: Game, attitude: str = "") -> Steps:
    """With no attitude, it is rolled."""
    _check_free(game)
    known = listed_as(attitude, get_args(Attitude))
    if attitude and not known:
        raise Refusal(f"“{attitude}” is not an attitude. Use {listing(get_args(Attitude), 'or')}.")
    return [Hail(cast(Attitude, known) or None)]


def start_fight(
    game: Game,
    hulls: Sequence[int],
    *,
    damage: int | None = None,
    intent: str = "destroy",
    aimed: bool = False,
    surprised: bool = False,
) -> Steps:
    """``hulls`` has the Hull of each enemy. They have standard guns unless ``damage`` is given."""
    _check_free(game)
    damage = game.book.pirates.gun_damage if damage is None else damage
    check_enemies(hulls, damage, intent)
    return [StageFight(tuple(hulls), damage, cast(Intent, intent), aimed, surprised)]


def _check_free(game: Game) -> None:
    if game.records.get(Fight) or game.records.get(Encounter):
        raise Refusal("The crew is already facing pirates. Finish that, or call it off, first.")


class StageFight(Step, frozen=True, tag="fight.stage"):
    PROCEDURE: ClassVar[str] = "fight"
    hulls: tuple[int, ...]
    damage: int
    intent: Intent
    aimed: bool = False
    surprised: bool = False

    def run(self, game: Game, source: Source) -> Steps:
        fleet: list[Vessel] = []
        for hull in self.hulls:
            vessel = vessel_with_hull(hull, fleet, game.book, source)
            fleet.append(replace(vessel, damage=self.damage, aimed=self.aimed))
            source.tell(describe(fleet[-1]))
        fight = Fight(enemies=tuple(fleet), intent=self.intent, primed=not self.surprised)
        return begin(game, source, fight)
