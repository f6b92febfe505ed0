"""The day's wind, and what a storm does."""

from fractions import Fraction
from typing import NamedTuple

from farlane.dice.exploring import explore
from farlane.dice.source import Ask, Audience, Source
from farlane.rulebook.book import Rulebook
from farlane.rulebook.sections.sea import SeaRules, Weather
from farlane.wording import listed_as
from farlane.world.hexes import Box, Spot, neighbours
from farlane.world.sea import HEADINGS, opposite

_DIRECTION = Ask("sea.wind", "The wind's direction", Audience.WORLD)
STRENGTH = Ask("sea.weather", "The wind's strength", Audience.WORLD)
_DRIFT = Ask("sea.drift", "Hexes driven downwind", Audience.SHIP)
_HULL = Ask("sea.hull", "The hull", Audience.SHIP, "It holds", "It is harmed")
_HARM = Ask("sea.harm", "Hull lost", Audience.SHIP)

_TABLE = "aether.weather"


class Wind(NamedTuple):
    weather: str
    downwind: int

    def effects(self, rules: SeaRules) -> Weather:
        """Weather of the user's own naming is fair until the rules say more of it."""
        return rules.weathers.get(listed_as(self.weather, rules.weathers), Weather())

    @property
    def words(self) -> str:
        return f"{self.weather}, from the {HEADINGS[opposite(self.downwind)]}"


def roll_downwind(book: Rulebook, source: Source) -> int:
    quarter = source.roll_grouped(
        _DIRECTION,
        book.sea.wind_dice,
        lambda total: (total - 1) % 6,
        lambda n: f"From the {HEADINGS[n]}",
    )
    return opposite(quarter)


def roll_strength(book: Rulebook, source: Source) -> str:
    # The players' copy of the rules has no tables.
    if book.sea.steady_wind or _TABLE not in book.tables:
        return book.sea.usual_weather
    return source.roll_on(STRENGTH, book.table(_TABLE)).heading


def roll_wind(book: Rulebook, source: Source) -> Wind:
    downwind = roll_downwind(book, source)
    return Wind(roll_strength(book, source), downwind)


def wind_chances(book: Rulebook) -> dict[Wind, Fraction]:
    return explore(lambda source: roll_wind(book, source))


def drift(start: Spot, downwind: int, box: Box, rules: SeaRules, source: Source) -> list[Spot]:
    """The hexes that a storm drives the ship through. It stops at the chart's edge."""
    passed = [start]
    for _ in range(source.roll(_DRIFT, rules.drift)):
        if not box.holds(ahead := neighbours(passed[-1])[downwind]):
            break
        passed.append(ahead)
    return passed[1:]


def hull_holds(rules: SeaRules, source: Source) -> bool:
    return source.throw(_HULL, rules.hull_dice, rules.hull_holds_on)


def storm_harm(rules: SeaRules, source: Source) -> int:
    return max(0, source.roll(_HARM, rules.storm_harm))
