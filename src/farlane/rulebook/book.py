"""The rulebook: every number, switch and table that play depends on."""

from collections.abc import Mapping

from msgspec import Struct

from farlane.dice.tables import Table
from farlane.errors import Refusal
from farlane.rulebook.sections import campaign, fights, melee, setting, travel
from farlane.rulebook.sections.shipyard import Part, ShipyardRules
from farlane.wording import folded, listed_as, suggestion
from farlane.world.money import Unit


class Rulebook(Struct, frozen=True, kw_only=True):
    skills: travel.SkillRules
    transit: travel.TransitRules
    fold: travel.FoldRules
    wormhole: travel.WormholeRules
    jump: travel.JumpRules
    fuel: travel.FuelRules
    money: campaign.MoneyRules
    crew: campaign.CrewRules
    starting_ship: campaign.StartingShip
    turn: campaign.TurnRules
    repairs: campaign.RepairRules
    distress: campaign.DistressRules
    gear: campaign.GearRules
    sector: setting.SectorRules
    shipyard: ShipyardRules
    havens: setting.HavenRules
    pirates: fights.PirateRules
    fight: fights.FightRules
    duel: melee.DuelRules
    deck: melee.DeckRules
    triggers: dict[str, campaign.Trigger]
    tables: Mapping[str, Table] = {}

    @property
    def unit(self) -> Unit:
        return Unit(self.money.small_unit)

    def table(self, name: str) -> Table:
        if table := self.tables.get(name) or self.tables.get(folded(name)):
            return table
        raise Refusal(f"There is no table called “{name}”.{suggestion(name, self.tables)}")

    def gear_named(self, name: str) -> campaign.Gear | None:
        return self.gear.catalogue.get(listed_as(name, self.gear.catalogue))

    def part_named(self, name: str) -> Part | None:
        return self.shipyard.catalogue.get(listed_as(name, self.shipyard.catalogue))
