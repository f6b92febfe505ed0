"""Keep a world's brief, and tell its landing when the ship first stops there."""

from functools import partial

from msgspec import structs

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.engine.arrivals import Arrival, when_ship_arrives
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.story.events import ask_yes_or_no
from farlane.world.briefs import PARTS, Brief
from farlane.world.chart import Place
from farlane.world.factions import turns_of
from farlane.world.people import Person
from farlane.world.systems import System
from farlane.worldgen.briefs import BriefWriter
from farlane.worldgen.local_worlds import LocalWorld, LocalWorlds

LANDINGS = "landings"


def people_of(game: Game, brief: Brief) -> list[Person | None]:
    """The ally, the opponent and the wild card, or None for one who has been deleted."""
    return [game.records.get(Person, getattr(brief, part)) for part in PARTS]


def no_one_there(game: Game, place: Place) -> Refusal:
    has_system = game.records.get(System, place.id)
    remedy = "Settle one of its worlds" if has_system else "Make it civilised"
    return Refusal(f"No one lives at {place.name}, so it has no brief. {remedy} to give it one.")


def _world_at(game: Game, place: Place, writer: BriefWriter) -> LocalWorld:
    if world := writer.worlds.at(place):
        return world
    raise no_one_there(game, place)


def keep_brief(game: Game, place: Place, old: Brief | None = None) -> Brief:
    """The place's brief as a record, with its people. With ``old``, a new one in place of that."""
    writer = BriefWriter(game)
    world = _world_at(game, place, writer)
    if old is None and (kept := game.records.get(Brief, place.id)):
        return kept
    brief = writer.write(place, world, partial(_keep_person, game), old).brief
    if old and place.id in (turns := turns_of(game.records)).troubles:
        game.change(turns, troubles={k: v for k, v in turns.troubles.items() if k != place.id})
    return game.change(brief, landed=bool(old and old.landed))


def _keep_person(game: Game, person: Person) -> Person:
    return game.change(person) if person.id else game.records.add(person)


@when_ship_arrives("landing")
def first_landing(game: Game, arrival: Arrival) -> Steps:
    place = game.here
    if not (arrival.stopping and place):
        return ()
    kept = game.records.get(Brief, place.id)
    if (kept and kept.landed) or LocalWorlds(game).at(place) is None:
        return ()
    return [FirstLanding(place.id, told=arrival.flown)]


@register_step
class FirstLanding(Step, frozen=True, tag="brief.landing"):
    place: int
    told: bool = True

    def run(self, game: Game, source: Source) -> Steps:
        place = game.records.get(Place, self.place)
        if place is None or LocalWorlds(game).at(place) is None:
            return ()
        brief = keep_brief(game, place)
        game.records.put(structs.replace(brief, landed=True))
        mode = game.mode_of(LANDINGS)
        is_kept_back = place.hidden or {"system", "description"} & set(place.withheld)
        if mode == "off" or is_kept_back or not self.told:
            return ()
        if mode == "auto" or ask_yes_or_no(source, "brief.landing", "Tell the landing?", "Tell it"):
            source.tell(brief.landing, landing="yes")
            source.tell(brief.welcome, landing="welcome")
        return ()
