"""The crew's standing: rivals, rumours, story points and blacklists."""

from itertools import islice

from farlane import references
from farlane.dice.source import Source
from farlane.rules.engine.casting import Cast, slots_for
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.rules.engine.people import person_named
from farlane.rules.story.tone import phrase_in_tone
from farlane.wording import capitalised, count
from farlane.world.chart import Place
from farlane.world.crew import Company, Rumour
from farlane.world.people import Person
from farlane.world.records import LONG, clamped

_PARDON_RINGS = 12


def change_story_points(game: Game, source: Source, amount: int) -> None:
    points = clamped(Company, "story_points", game.company.story_points + amount)
    game.change(game.company, story_points=points)
    words = f"The crew has {count(points, 'story point')}."
    source.tell(words, aside=words)


def hear_rumour(game: Game, source: Source) -> None:
    text = phrase_in_tone("rumour.text", game, source, slots_for(game, source, Cast()))
    places = references.ids_in(text, Place.KIND)
    rumour = game.records.add(Rumour(text=text, place=places[0] if places else 0))
    source.tell(rumour.guard(f"A rumour: {text}"), kind="gain")


def add_rival(game: Game, name: str, grudge: str, pirate: bool = False) -> Person:
    """``name`` may be a reference to a ``newcomer``, or to someone who is known already."""
    person = person_named(game, name)
    return game.change(
        person,
        rival=True,
        attitude="hostile",
        grudge=(person.rival and person.grudge) or references.shortened(grudge, LONG),
        pirate=person.pirate or pirate,
        role=person.role or ("pirate captain" if pirate else ""),
    )


def gain_rival(game: Game, source: Source, name: str, grudge: str, pirate: bool = False) -> None:
    rival = add_rival(game, name, grudge, pirate)
    why = rival.guard(grudge and f" {capitalised(grudge)}", "grudge")
    source.tell(f"A new rival: {rival.ref}.{why}", kind="gain")


def _gain_rival(e: Effect) -> None:
    """Its argument is ``name: grudge``, or a name alone."""
    name, _, grudge = (part.strip() for part in e.argument.partition(":"))
    gain_rival(e.game, e.source, name, grudge)


def make_peace(game: Game, source: Source, rival: Person | None) -> None:
    if rival and rival.rival:
        game.change(rival, rival=False, pirate=False, attitude="wary")
        source.tell(f"{rival.ref} is no longer a rival.")


def blacklist(game: Game, source: Source) -> None:
    if game.here and game.here.civilised:
        game.change(game.here, blacklisted=True)
        source.tell(f"The crew is blacklisted on {game.here.ref}, and gets no jobs there.")


def pardon(game: Game, source: Source) -> None:
    """Here if need be, or else at the nearest place that has a blacklist."""
    here = game.here
    near = ([here] if here else [], *islice(rings(game, game.position.spot), _PARDON_RINGS))
    if place := next((place for ring in near for place in ring if place.blacklisted), None):
        game.change(place, blacklisted=False)
        source.tell(f"The crew is off the blacklist on {place.ref}.")


register_effects(
    {
        "story": lambda e: change_story_points(e.game, e.source, e.amount("Story points")),
        "rumour": lambda e: hear_rumour(e.game, e.source),
        "rival": _gain_rival,
        "peace": lambda e: make_peace(
            e.game, e.source, e.game.records.get(Person, e.context.rival)
        ),
        "blacklist": lambda e: blacklist(e.game, e.source),
        "pardon": lambda e: pardon(e.game, e.source),
    }
)
