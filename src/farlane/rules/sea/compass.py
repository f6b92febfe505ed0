"""The six ways out of the ship's hex, with today's rate for each."""

from fractions import Fraction
from typing import NamedTuple

from farlane.rules.engine.game import Game
from farlane.rules.sea.hex_facts import hex_words
from farlane.rules.sea.navigation import CoursePlotter
from farlane.rules.sea.rates import Rate, barred, duration, fraction_words, rate
from farlane.rules.sea.status import progress_to, todays_wind, why_held
from farlane.wording import capitalised
from farlane.world.hexes import Spot, neighbours
from farlane.world.sea import HEADINGS, POINTS


class Bearing(NamedTuple):
    """One of the six ways out of the ship's hex."""

    heading: int
    spot: Spot
    ahead: str
    rate: Rate
    progress: Fraction

    @property
    def point(self) -> str:
        return POINTS[self.heading]

    @property
    def name(self) -> str:
        return HEADINGS[self.heading]

    @property
    def days(self) -> Fraction | None:
        """At today's rate. None if the way is barred."""
        return (1 - self.progress) / self.rate.hexes if self.rate.hexes else None

    @property
    def time(self) -> str:
        return duration(self.days) if self.days else "barred"

    @property
    def reason(self) -> str:
        made = (
            f"; {fraction_words(self.progress)} of the way is made"
            if self.progress and self.days
            else ""
        )
        return self.rate.reason + made


def compass(game: Game) -> list[Bearing]:
    """Clockwise from north."""
    here, wind = game.position.spot, todays_wind(game)
    held = why_held(game) or ("" if wind else "Today's weather has not been rolled")
    plotter = None if held else CoursePlotter(game)

    def bearing(heading: int, spot: Spot) -> Bearing:
        if not game.chart.box.holds(spot):
            return Bearing(heading, spot, "The edge", barred("The chart ends there"), Fraction(0))
        made = barred(held)
        if plotter and wind:
            made = rate(plotter.boat, plotter.way(here, spot), wind, plotter.rules)
            if made.hexes and not plotter.known(spot):
                made = made._replace(reason=f"{made.reason}, if it is open space")
        ahead = capitalised(hex_words(game, spot))
        return Bearing(heading, spot, ahead, made, progress_to(game, spot))

    return [bearing(heading, spot) for heading, spot in enumerate(neighbours(here))]
