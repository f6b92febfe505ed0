"""A ship fight with no hail: one that the referee starts, or a faction's patrol."""

from collections.abc import Sequence
from typing import ClassVar, cast

from msgspec.structs import replace

from farlane.dice.source import Source
from farlane.rules.engine.casting import faction_of
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.factions.standing import shots_fired
from farlane.rules.pirates.encounter import (
    already_fighting,
    check_none_in_play,
)
from farlane.rules.pirates.fleets import (
    in_uniform,
    tell_of_vessel,
    vessel_with_hull,
)
from farlane.rules.ship_fight.state import check_enemies
from farlane.rules.ship_fight.steps import (
    begin_fight,
)
from farlane.world.chart import Faction
from farlane.world.pirates import Fight, Intent, Vessel


def start_fight(
    game: Game,
    hulls: Sequence[int],
    *,
    damage: int | None = None,
    intent: str = "destroy",
    aimed: bool = False,
    surprised: bool = False,
    faction: int = 0,
) -> Steps:
    """``hulls`` has the Hull of each enemy. They have standard guns unless ``damage`` is given."""
    check_none_in_play(game)
    damage = game.book.pirates.gun_damage if damage is None else damage
    check_enemies(hulls, damage, intent)
    return [StageFight(tuple(hulls), damage, cast(Intent, intent), aimed, surprised, faction)]


@register_step
class StageFight(Step, frozen=True, tag="fight.stage"):
    """A ship fight that the referee starts, with no hail."""

    PROCEDURE: ClassVar[str] = "fight"
    hulls: tuple[int, ...]
    damage: int
    intent: Intent
    aimed: bool = False
    surprised: bool = False
    faction: int = 0

    def run(self, game: Game, source: Source) -> Steps:
        fleet: list[Vessel] = []
        faction = game.records.get(Faction, self.faction)
        for hull in self.hulls:
            vessel = vessel_with_hull(hull, fleet, game, source)
            vessel = in_uniform(vessel, fleet, game, source) if faction else vessel
            fleet.append(replace(vessel, damage=self.damage, aimed=self.aimed))
            tell_of_vessel(source, fleet[-1])
        fight = Fight(enemies=tuple(fleet), intent=self.intent, primed=not self.surprised)
        if faction:
            fight = replace(fight, faction=faction.id)
            shots_fired(game, source, faction)
        return begin_fight(game, source, fight)


def _patrol_attacks(e: Effect) -> Steps:
    faction, book = faction_of(e.game, e.context), e.game.book
    if faction is None or already_fighting(e.game, e.source):
        return ()
    hulls = (book.factions.patrol_hull,)
    return [StageFight(hulls, book.pirates.gun_damage, "board", faction=faction.id)]


register_effects({"patrol": _patrol_attacks})
