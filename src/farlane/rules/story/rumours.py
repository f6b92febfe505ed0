"""Hear a rumour about a place, and follow it."""

from farlane import references
from farlane.dice.source import Source
from farlane.dice.tables import Row
from farlane.rulebook.phrases import fill_braces
from farlane.rules.engine.casting import Cast, slots_for
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.story.threads import begin_thread
from farlane.rules.story.tone import row_in_tone
from farlane.world.chart import Place
from farlane.world.crew import Rumour
from farlane.world.threads import Thread
from farlane.worldgen.place_tags import place_tags
from farlane.worldgen.tagged_tables import TaggedRow

_TRIES = 40


def hear_rumour(game: Game, source: Source) -> None:
    """A row that could not be true of the place that it names is rolled again."""
    slots = slots_for(game, source, Cast())
    for _ in range(_TRIES):
        row = row_in_tone("rumour.text", game, source)
        text = fill_braces(row.result, game.book, source, slots)
        place = place_of_rumour(game, Rumour(text=text))
        if place is None or _could_be_true(game, row, place):
            break
    rumour = game.records.add(Rumour(text=text, place=place.id if place else 0))
    source.tell(rumour.guard(f"A rumour: {text}"), kind="gain")


def _could_be_true(game: Game, row: Row, place: Place) -> bool:
    return not row.facts or TaggedRow(row).fits(place_tags(game, place) | {place.kind})


def place_of_rumour(game: Game, rumour: Rumour) -> Place | None:
    """The one that it is marked with, or else the first that it names."""
    ids = rumour.place, *references.ids_in(rumour.text, Place.KIND)
    return next(filter(None, (game.records.get(Place, id) for id in ids)), None)


def follow_rumour(game: Game, source: Source, rumour: Rumour) -> Thread:
    """The thread takes the rumour's place."""
    place = place_of_rumour(game, rumour)
    seed = Thread(name="", kind="lead", target=place.id if place else 0, hidden=rumour.hidden)
    game.records.delete(rumour)
    return begin_thread(game, source, "thread.rumour", seed, rumour.text)


register_effects({"rumour": lambda e: hear_rumour(e.game, e.source)})
