"""Going ashore, or aboard, at one of the sea's features."""

from farlane.dice.source import Source
from farlane.rules.events import Consult
from farlane.rules.game import Game
from farlane.rules.sea.days import Dawn, end_of_day
from farlane.rules.sea.finds import PORTS, land_around
from farlane.rules.sea.lookout import learn
from farlane.rules.sea.reckoning import todays_wind
from farlane.rules.sea.waters import Waters
from farlane.rules.step import Step, Steps
from farlane.world.chart import Place
from farlane.world.records import Note
from farlane.world.sea import Sailing

# What the crew does at each kind of feature. It is played by the table `aether.landing.KIND`.
LANDINGS = {
    "planet": "Make planetfall",
    "starbase": "Seek an audience",
    "lair": "Explore the lair",
    "derelict": "Board the derelict",
}
_EXPLORED = "Explored"


def landing_at(place: Place | None) -> str:
    """Nothing where there is nowhere to land."""
    if place is None or place.kind not in LANDINGS:
        return ""
    return LANDINGS[place.kind] + " again" * (_EXPLORED in place.fields)


class Land(Step, frozen=True, tag="sea.land"):
    """It takes the rest of the day."""

    def run(self, game: Game, source: Source) -> Steps:
        place = game.here
        if place is None or not landing_at(place):
            return ()
        if not todays_wind(game):
            return [Dawn(), self]
        game.change(game.the(Sailing), towards=None, progress="0")
        game.change(game.position, in_space=False)
        if place.kind == "planet":
            _survey(game, source, place)
        elif place.kind not in PORTS and _EXPLORED not in place.fields:
            place = learn(Waters(game), place, source)
            game.change(place, fields={**place.fields, _EXPLORED: f"On day {game.clock.day}"})
        return [Consult(f"aether.landing.{place.kind}"), *end_of_day(game)]


def _survey(game: Game, source: Source, planet: Place) -> None:
    lines = land_around(planet, game.book, source)
    for line in lines:
        source.tell(line)
    text = "\n- ".join([f"**The planetfall of day {game.clock.day}**\n", *lines])
    game.change(planet, notes=(*planet.notes, Note(text)))
