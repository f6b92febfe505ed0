"""The crew's standing: its story points, and the ports that have blacklisted it."""

from itertools import islice

from farlane.dice.source import Source
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.wording import count
from farlane.world.crew import Company
from farlane.world.records import clamped

_PARDON_RINGS = 12


def change_story_points(game: Game, source: Source, amount: int) -> None:
    points = clamped(Company, "story_points", game.company.story_points + amount)
    game.change(game.company, story_points=points)
    words = f"The crew has {count(points, 'story point')}."
    source.tell(words, aside=words)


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
        "blacklist": lambda e: blacklist(e.game, e.source),
        "pardon": lambda e: pardon(e.game, e.source),
    }
)
