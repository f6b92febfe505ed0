"""The Æther sea: vessels, weather, rest and provisions."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule
from farlane.rulebook.sections.campaign import Gear
from farlane.rulebook.sections.melee import DeckPlan
from farlane.rulebook.sections.shipyard import ListedComponent
from farlane.world.records import SHORT
from farlane.world.sea import Feature, Rig, Terrain

Carried = Literal["full", "reserve", "none"]
# Worked like oars, bound by wind and weather like sails, or bound by neither.
DriveKind = Literal["labour", "wind", "free"]
Inches = Annotated[int, Meta(ge=0, le=600)]
Hexes = Annotated[int, Meta(ge=0, le=99)]
Percent = Annotated[int, Meta(ge=0, le=1000)]


class VesselRates(Section, frozen=True, kw_only=True):
    """What a new one leaves out of ``sails``, ``oars`` and ``keeps_to_planets`` is filled in."""

    oared_inches: Inches = 0
    sailing_inches: Inches = 0
    sails: Carried | None = None
    oars: Carried | None = None
    drive: Annotated[str, Meta(max_length=SHORT)] = ""  # the name of another drive
    drive_inches: Inches = 0
    drive_kind: DriveKind = "labour"
    # Hexes a day by sails or oars, in place of what the inches give.
    planetary: Hexes | None = None
    interplanetary: Hexes | None = None
    keeps_to_planets: bool | None = None
    spaceworthy: bool = True

    def __post_init__(self) -> None:
        oared = bool(self.oared_inches or (self.drive_inches and self.drive_kind == "labour"))
        usual = {
            "sails": "full" if self.sailing_inches else "reserve" if oared else "none",
            "oars": "full" if self.oared_inches else "reserve" if self.sailing_inches else "none",
            "keeps_to_planets": oared,
        }
        for key, value in usual.items():
            if getattr(self, key) is None:
                force_setattr(self, key, value)

    @property
    def drives(self) -> dict[Rig, Carried]:
        """Those that it carries. The first is its main one, which a fight can destroy."""
        other: Carried = "full" if self.drive_inches else "none"
        carried: dict[Rig, Carried | None] = {
            "sails": self.sails,
            "other": other,
            "oars": self.oars,
        }
        grades: tuple[Carried, ...] = ("full", "reserve")
        return {rig: grade for grade in grades for rig in carried if carried[rig] == grade}

    def name_of(self, rig: Rig) -> str:
        return (self.drive or "Exotic drive") if rig == "other" else rig.capitalize()

    def kind_of(self, rig: Rig) -> DriveKind:
        return self.drive_kind if rig == "other" else "wind" if rig == "sails" else "labour"

    def inches_of(self, rig: Rig) -> int:
        if rig == "other":
            return self.drive_inches
        own = self.sailing_inches if rig == "sails" else self.oared_inches
        return own or self.sailing_inches or self.oared_inches


class VesselBuild(Section, frozen=True, kw_only=True):
    hull: Annotated[int, Meta(ge=1, le=999)] = 20
    artillery: Annotated[int, Meta(ge=0, le=9)] = 1
    provisions: Annotated[int, Meta(ge=0, le=9999)] = 30


class Weather(Section, frozen=True, kw_only=True):
    sail_percent: Percent = 100
    sail_bonus: Hexes = 0
    calm: bool = False
    storm: bool = False


class SeaRules(Section, frozen=True):
    star_miles: Annotated[int, rule("Star miles across a hex", "published", 1, 10**6)]
    miles_per_inch: Annotated[
        int, rule("Star miles a day for each inch of movement", "published", 1, 10**6)
    ]
    interplanetary_factor: Annotated[
        int,
        rule("A sailing ship makes this many times its rate beyond planets", "published", 1, 99),
    ]
    listed_star_miles: Annotated[
        int, rule("Hexes a day given in place of inches are for hexes this wide", "ours", 1, 10**6)
    ]
    planetary_reach: Annotated[int, rule("Hexes that planetary space reaches", "published", 0, 12)]
    open_seas_dice: Annotated[Dice, rule("On open seas, dice to keep a rolled planet", "ruling")]
    open_seas_throw: Annotated[int, rule("On open seas, a rolled planet is kept on", "ruling")]
    large_features: Annotated[tuple[Feature, ...], rule("Features that a lookout sees", "ruling")]
    vessels: Annotated[dict[str, VesselRates], rule("Vessels", "published")]
    builds: Annotated[dict[str, VesselBuild], rule("Hull, artillery and stores", "ours")]
    usual_vessel: Annotated[str, rule("A new crew's vessel", "ours")]
    rafts_sail: Annotated[bool, rule("A raft can be fitted for space", "ruling")]
    poor_crew_percent: Annotated[
        int, rule("Percent of the rate that poor or short rowers make", "published", 1, 100)
    ]
    across_wind_percent: Annotated[
        int, rule("Percent of the rate when not running before the wind", "published", 0, 100)
    ]
    reserve_percent: Annotated[
        int, rule("Percent of the planetary rate that reserves give", "ruling", 0, 100)
    ]
    reserves_use_local_rate: Annotated[
        bool,
        rule("Reserves give their share of the local rate, not of the planetary one", "ruling"),
    ]
    goes_on_crippled: Annotated[
        bool, rule("A ship that has lost its main drive goes on by another", "ruling")
    ]
    terrain_percent: Annotated[dict[Terrain, Percent], rule("Percent of the rate in", "published")]
    current_bonus: Annotated[int, rule("Hexes a day that a current is worth", "published", 0, 99)]
    days_before_rest: Annotated[int, rule("Days out of port before a rest", "published", 1, 999)]
    wind_dice: Annotated[Dice, rule("Dice for the wind: 1 is north, and so clockwise", "ruling")]
    steady_wind: Annotated[bool, rule("Roll only the wind's direction, not its strength", "ruling")]
    usual_weather: Annotated[str, rule("The weather when it is not rolled", "ruling")]
    weathers: Annotated[dict[str, Weather], rule("Weather", "ruling")]
    drift: Annotated[Dice, rule("Hexes that a storm drives the ship", "ruling")]
    hull_dice: Annotated[Dice, rule("Dice for the hull in a storm", "ruling")]
    hull_holds_on: Annotated[int, rule("The hull is unharmed on", "ruling")]
    storm_harm: Annotated[Dice, rule("Hull that a storm takes", "ours")]
    encounter_dice: Annotated[Dice, rule("Dice for each day's encounter", "ruling")]
    encounter_on: Annotated[int, rule("There is an encounter on", "ruling")]
    days_per_credit: Annotated[int, rule("Days of provisions that a credit buys", "ours", 1, 999)]
    helm_price: Annotated[int, rule("Credits to hire a magic-user for the helm", "ours", 0, 9999)]
    components: Annotated[tuple[str, ...], rule("Every vessel's other components", "ours")]
    fittings: Annotated[dict[str, ListedComponent], rule("What a shipwright sells", "ours")]
    gear: Annotated[dict[str, Gear], rule("Weapons and gear of the sea", "ours")]
    deck: Annotated[DeckPlan, rule("The deck of a sailing ship", "ours")]

    def full_rate(self, vessel: VesselRates, planetary: bool, rig: Rig = "best") -> Fraction:
        """Hexes a day by one of its full drives, or by the best of them."""
        if rig == "best":
            full = [each for each, carried in vessel.drives.items() if carried == "full"]
            return max(self.full_rate(vessel, planetary, each) for each in full or ["oars"])
        listed = vessel.planetary if planetary else vessel.interplanetary
        if listed is not None and rig != "other":
            return Fraction(listed * self.listed_star_miles, self.star_miles)
        miles = vessel.inches_of(rig) * self.miles_per_inch
        # A vessel that is built to be rowed is no sailing ship, whatever sails it has.
        if rig != "other" and not (vessel.oared_inches or planetary):
            miles *= self.interplanetary_factor
        return Fraction(miles, self.star_miles)

    @property
    def artillery(self) -> str:
        """What a new vessel's pieces are called."""
        return next((name for name, p in self.fittings.items() if p.role == "turret"), "Artillery")
