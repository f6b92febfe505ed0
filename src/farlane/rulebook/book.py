"""The rulebook: every number, switch and table that play depends on."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, structs

from farlane.dice.tables import Standing, Table
from farlane.dice.typed_rolls import split_modifier
from farlane.errors import Refusal
from farlane.references import plain
from farlane.rulebook.plain_data import convert, to_plain
from farlane.rulebook.sections import campaign, melee, ship_fight, travel, worldgen
from farlane.rulebook.sections.factions import FactionRules
from farlane.rulebook.sections.freight import FreightRules
from farlane.rulebook.sections.sea import SeaRules
from farlane.rulebook.sections.shipyard import FleetRules, ListedComponent, ShipyardRules
from farlane.rulebook.sections.story import StoryRules
from farlane.rulebook.sections.trade import Good, HoldRules, MarketRules, RouteRules
from farlane.wording import folded, listed_as, suggestion
from farlane.world.chart import ChartKind
from farlane.world.money import Unit
from farlane.world.ship import Component


class Numbers(Struct, frozen=True, kw_only=True):
    """All of the rules but their tables. A rule pack has a section for each field."""

    skills: travel.SkillRules
    transit: travel.TransitRules
    fold: travel.FoldRules
    wormhole: travel.WormholeRules
    jump: travel.JumpRules
    fuel: travel.FuelRules
    money: campaign.MoneyRules
    debts: campaign.DebtRules
    savings: campaign.SavingsRules
    crew: campaign.CrewRules
    starting_ship: campaign.StartingShip
    turn: campaign.TurnRules
    repairs: campaign.RepairRules
    distress: campaign.DistressRules
    gear: campaign.GearRules
    sector: worldgen.SectorRules
    shipyard: ShipyardRules
    fleet: FleetRules
    hold: HoldRules
    market: MarketRules
    freight: FreightRules
    routes: RouteRules
    havens: worldgen.HavenRules
    pirates: ship_fight.PirateRules
    fight: ship_fight.FightRules
    duel: melee.DuelRules
    deck: melee.DeckRules
    sea: SeaRules
    story: StoryRules
    factions: FactionRules
    triggers: dict[str, campaign.Trigger]


SECTIONS = tuple(name for name in Numbers.__struct_fields__ if name != "triggers")
_SECTION_TYPES = {field.name: field.type for field in structs.fields(Numbers)}


class HouseRules(Struct, frozen=True):
    """What the user has changed or added."""

    numbers: dict[str, Any] = {}  # by section, as a pack writes them
    tables: Mapping[str, Table] = {}


class Rulebook(Numbers, frozen=True, kw_only=True):
    """The rules as they are played: a release's standard, with any house rules laid over it."""

    tables: Mapping[str, Table] = {}
    release: str = ""  # that the standard came from
    house: HouseRules = HouseRules()
    under: "Rulebook | None" = None

    @property
    def standard(self) -> "Rulebook":
        """These rules without the house rules. It may be an earlier release's."""
        return self.under or self

    @property
    def unit(self) -> Unit:
        return Unit(self.money.small_unit)

    def table(self, name: str) -> Table:
        if table := self.tables.get(name) or self.tables.get(folded(name)):
            return table
        raise Refusal(f"There is no table called “{name}”.{suggestion(name, self.tables)}")

    def split_modifier(self, text: str) -> tuple[str, int]:
        """``loot+1`` is a table and a modifier. ``loot-2`` is too, unless a table has that name."""
        name, modifier = split_modifier(text)
        if text in self.tables or folded(text) in self.tables or folded(name) not in self.tables:
            return text, 0
        return name, modifier

    def table_to_roll(self, text: str) -> Table:
        """A table's name, with or without a modifier."""
        name, modifier = self.split_modifier(text)
        return self.table(name).modified(modifier)

    def standing_of(self, table: Table) -> Standing:
        """A pack may give a table of the user's own another standing, to play as ours do."""
        return "house" if table.name in self.house.tables else table.standing

    def gear_named(self, name: str) -> campaign.Gear | None:
        return self.gear.catalogue.get(listed_as(name, self.gear.catalogue))

    def part_named(self, name: str) -> ListedComponent | None:
        return self.wares.get(listed_as(name, self.wares))

    def part_of(self, fitted: Component) -> ListedComponent | None:
        """What one of a ship's components counts as."""
        return self.part_named(fitted.counts_as or plain(fitted.name))

    @property
    def local_gear(self) -> dict[str, campaign.Gear]:
        """The weapons and gear that belong to this kind of chart."""
        return self.gear.catalogue

    @property
    def goods(self) -> dict[str, Good]:
        """What is bought and sold by the lot on this kind of chart."""
        return self.market.goods

    @property
    def gear_for_sale(self) -> dict[str, campaign.Gear]:
        """The local weapons and gear, and any that the user has added or changed."""
        own = self.house.numbers.get("gear", {}).get("catalogue", {})
        return {n: g for n, g in self.all_gear.items() if n in self.local_gear or n in own}

    @property
    def all_gear(self) -> dict[str, campaign.Gear]:
        """The weapons and gear that anyone may carry, the local ones first."""
        local, usual = self.local_gear, self.gear.catalogue.items()
        return local | {name: gear for name, gear in usual if name not in local}

    @property
    def wares(self) -> dict[str, ListedComponent]:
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
    def ship_plan(self) -> melee.DeckPlan:
        return self.deck.ship

    def for_players(self) -> "Rulebook":
        """The numbers, and of the tables only the weather, which their courses are plotted by."""
        weather = self.tables.get("aether.weather")
        tables = {weather.name: weather} if weather else {}
        return structs.replace(self, tables=tables, house=HouseRules(), under=None)

    def on(self, kind: ChartKind) -> "Rulebook":
        """The same rules, in the words of this kind of chart."""
        return _SeaBook(**structs.asdict(self)) if kind == "aether" else self


def rulebook_of(numbers: dict[str, Any], tables: Mapping[str, Table], release: str) -> Rulebook:
    return Rulebook(**structs.asdict(convert(numbers, Numbers)), tables=tables, release=release)


def plain_numbers(book: Rulebook) -> dict[str, Any]:
    return {name: to_plain(getattr(book, name)) for name in Numbers.__struct_fields__}


def with_house_rules(book: Rulebook, house: HouseRules) -> Rulebook:
    """In place of any that it has."""
    standard = book.standard
    sections = {name: getattr(standard, name) for name in _SECTION_TYPES}
    for name, written in house.numbers.items():
        if name not in sections:
            raise Refusal(f"There is no section “{name}”.")
        sections[name] = convert(merged(to_plain(sections[name]), written), _SECTION_TYPES[name])
    tables = ChainMap[str, Table](house.tables, standard.tables)  # type: ignore[arg-type]
    return structs.replace(book, **sections, tables=tables, house=house, under=standard)


def merged(under: Any, over: Any) -> Any:
    """Groups of keys are merged key by key. Anything else, a list too, is replaced whole."""
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return {**under, **{key: merged(under.get(key), value) for key, value in over.items()}}


class _SeaBook(Rulebook, frozen=True):
    """The table ``aether.X`` stands in for ``X``, unless the user has changed ``X`` alone."""

    def table(self, name: str) -> Table:
        usual, ours = self.tables.get(name), self.tables.get(f"aether.{name}")
        if ours and usual and (usual.standing != "house" or ours.standing == "house"):
            return ours
        return super().table(name)

    def gear_named(self, name: str) -> campaign.Gear | None:
        return self.sea.gear.get(listed_as(name, self.sea.gear)) or super().gear_named(name)

    def part_named(self, name: str) -> ListedComponent | None:
        catalogue = self.shipyard.catalogue
        return super().part_named(name) or catalogue.get(listed_as(name, catalogue))

    @property
    def local_gear(self) -> dict[str, campaign.Gear]:
        return self.sea.gear

    @property
    def goods(self) -> dict[str, Good]:
        return self.market.sea_goods

    @property
    def wares(self) -> dict[str, ListedComponent]:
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
    def ship_plan(self) -> melee.DeckPlan:
        return self.sea.deck
