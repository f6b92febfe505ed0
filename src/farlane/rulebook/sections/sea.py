"""The Æther sea: vessels, weather, rest and provisions."""

from typing import Annotated, Literal

from msgspec import Meta

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule
from farlane.rulebook.sections.campaign import Gear
from farlane.rulebook.sections.melee import DeckPlan
from farlane.rulebook.sections.shipyard import ListedComponent
from farlane.world.sea import Feature, Terrain

Carried = Literal["full", "reserve", "none"]
Hexes = Annotated[int, Meta(ge=0, le=99)]
Percent = Annotated[int, Meta(ge=0, le=1000)]


class VesselRates(Section, frozen=True, kw_only=True):
    planetary: Hexes
    interplanetary: Hexes
    sails: Carried = "none"
    oars: Carried = "none"
    keeps_to_planets: bool = False
    spaceworthy: bool = True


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
    planetary_reach: Annotated[int, rule("Hexes that planetary space reaches", "published", 0, 12)]
    open_seas_dice: Annotated[Dice, rule("On open seas, dice to keep a rolled planet", "ruling")]
    open_seas_throw: Annotated[int, rule("The planet is kept on", "ruling")]
    large_features: Annotated[tuple[Feature, ...], rule("Features that a lookout sees", "ruling")]
    vessels: Annotated[dict[str, VesselRates], rule("Hexes a day, and drives", "published")]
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
        int, rule("Percent of the planetary rate that reserves give", "published", 0, 100)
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

    @property
    def artillery(self) -> str:
        """What a new vessel's pieces are called."""
        return next((name for name, p in self.fittings.items() if p.role == "turret"), "Artillery")
