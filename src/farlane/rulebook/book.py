"""The rulebook: every number, switch and table that play depends on."""

from collections.abc import Mapping

from msgspec import Struct, structs

from farlane.dice.tables import Table
from farlane.errors import Refusal
from farlane.rulebook.sections import campaign, fights, melee, setting, travel
from farlane.rulebook.sections.sea import SeaRules
from farlane.rulebook.sections.shipyard import Part, ShipyardRules
from farlane.wording import folded, listed_as, suggestion
from farlane.world.chart import ChartKind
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
    sea: SeaRules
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
        return self.wares.get(listed_as(name, self.wares))

    @property
    def local_gear(self) -> dict[str, campaign.Gear]:
        """The weapons and gear that belong to this kind of chart."""
        return self.gear.catalogue

    @property
    def market(self) -> dict[str, campaign.Gear]:
        """The weapons and gear that a port sells, the local ones first."""
        local, usual = self.local_gear, self.gear.catalogue.items()
        return local | {name: gear for name, gear in usual if name not in local}

    @property
    def wares(self) -> dict[str, Part]:
        """The components that a yard sells."""
        return self.shipyard.catalogue

    @property
    def port_age(self) -> str:
        """The technology age of a port that has none of its own."""
        return self.shipyard.common_age

    @property
    def pirate_parts(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """What every pirate ship has, and what some have besides."""
        return self.pirates.fittings, self.pirates.extras

    @property
    def ship_plan(self) -> melee.Plan:
        return self.deck.ship

    def for_players(self) -> "Rulebook":
        """The numbers, and of the tables only the weather, which their courses are plotted by."""
        weather = self.tables.get("aether.weather")
        return structs.replace(self, tables={weather.name: weather} if weather else {})

    def on(self, kind: ChartKind) -> "Rulebook":
        """The same rules, in the words of this kind of chart."""
        return _SeaBook(**structs.asdict(self)) if kind == "aether" else self


class _SeaBook(Rulebook, frozen=True):
    """The table ``aether.X`` stands in for ``X``, unless the user has changed ``X`` alone."""

    def table(self, name: str) -> Table:
        usual, ours = self.tables.get(name), self.tables.get(f"aether.{name}")
        if ours and usual and (usual.standing != "house" or ours.standing == "house"):
            return ours
        return super().table(name)

    def gear_named(self, name: str) -> campaign.Gear | None:
        return self.sea.gear.get(listed_as(name, self.sea.gear)) or super().gear_named(name)

    def part_named(self, name: str) -> Part | None:
        catalogue = self.shipyard.catalogue
        return super().part_named(name) or catalogue.get(listed_as(name, catalogue))

    @property
    def local_gear(self) -> dict[str, campaign.Gear]:
        return self.sea.gear

    @property
    def wares(self) -> dict[str, Part]:
        return self.sea.fittings

    @property
    def port_age(self) -> str:
        return "Sailing"

    @property
    def pirate_parts(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        usual = (self.sea.artillery, *self.sea.components)
        peaceful = {"upkeep", "cargo", "healing"}
        extras = (name for name, part in self.wares.items() if set(part.bonuses) & peaceful)
        return usual, tuple(name for name in extras if name not in usual)

    @property
    def ship_plan(self) -> melee.Plan:
        return self.sea.deck
