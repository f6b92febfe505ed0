"""Landing at a planet, starbase, lair or derelict in the ship's hex."""

from farlane.dice.source import Source
from farlane.rules.engine.arrivals import Arrival, arrive
from farlane.rules.engine.effects import ApplyEffect
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.sea import status
from farlane.rules.sea.days import Dawn, end_of_day
from farlane.rules.sea.lookout import learn, visit
from farlane.rules.story.events import RollOnTable
from farlane.rules.trade.salvage import cargo_in
from farlane.world.chart import Place, is_charted
from farlane.world.records import Note
from farlane.world.sea import Sailing
from farlane.worldgen.sea.features import PORTS, land_around
from farlane.worldgen.sea.sea_map import SeaMap

# What the crew does at each kind of feature. It is played by the table `aether.landing.KIND`.
_LANDINGS = {
    "planet": "Make planetfall",
    "starbase": "Seek an audience",
    "lair": "Explore the lair",
    "derelict": "Board the derelict",
}
_EXPLORED = "Explored"


def landing_at(place: Place | None) -> str:
    """What landing here is called, or nothing if there is nowhere to land."""
    if place is None or place.kind not in _LANDINGS:
        return ""
    return _LANDINGS[place.kind] + (" again" if _EXPLORED in place.fields else "")


def landings(game: Game) -> list[tuple[Place, str]]:
    """Each feature of the ship's hex that can be landed at, and what that is called."""
    places = [place for place in game.places_at(game.position.spot) if landing_at(place)]
    # One that was hidden there after the ship came is not offered beside those that are known.
    places = list(filter(is_charted, places)) or places[:1]
    return [(place, landing_at(place)) for place in places]


@register_step
class Land(Step, frozen=True, tag="sea.land"):
    """It takes the rest of the day."""

    place: int = 0  # with none, the principal feature

    def run(self, game: Game, source: Source) -> Steps:
        there = (each for each in game.places_at(game.position.spot) if each.id == self.place)
        place = next(there, None) if self.place else game.here
        if place is None or not landing_at(place):
            return ()
        if not status.todays_wind(game):
            return [Dawn(), self]
        game.change(game.the(Sailing), towards=None, progress="0")
        crosses = place != game.here
        visit(SeaMap(game), place, source)  # it may have been added since the ship came
        place = game.records.get(Place, place.id) or place
        game.change(game.position, in_space=False, feature=place.id)
        if place.civilised:
            game.change(game.position, bound_for=place.id)
        # The hex's border, news and threads were met on entering it.
        arrival = Arrival(place.spot, stopping=True)
        welcome = arrive(game, arrival, ("landing", "market", "waiting")) if crosses else ()
        found: list[str] = []
        if place.kind == "planet":
            _explore_planet(game, source, place)
        elif place.kind not in PORTS and _EXPLORED not in place.fields:
            place = learn(SeaMap(game), place, source)
            game.change(place, fields={**place.fields, _EXPLORED: f"On day {game.clock.day}"})
            if place.kind == "derelict":
                found = cargo_in(game, place.name, game.book.hold.derelict_lots)
        landing = RollOnTable(f"aether.landing.{place.kind}")
        return [*welcome, landing, *map(ApplyEffect, found), *end_of_day(game)]


def _explore_planet(game: Game, source: Source, planet: Place) -> None:
    lines = land_around(planet, game.book, source)
    for line in lines:
        source.tell(line)
    text = "\n- ".join([f"**The planetfall of day {game.clock.day}**\n", *lines])
    game.change(planet, notes=(*planet.notes, Note(text)))
