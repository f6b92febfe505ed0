"""The crew's standing: rivals, rumours, story points and blacklists."""

from itertools import islice

from farlane.dice.source import Source
from farlane.rulebook.phrases import phrase
from farlane.rules.engine.casting import Cast, slots_for
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.wording import capitalised, count
from farlane.world.crew import Company, Rival, Rumour
from farlane.world.records import SHORT, clamped

_PARDON_RINGS = 12


def change_story_points(game: Game, source: Source, amount: int) -> None:
    points = clamped(Company, "story_points", game.company.story_points + amount)
    game.change(game.company, story_points=points)
    source.tell(f"The crew has {count(points, 'story point')}.")


def hear_rumour(game: Game, source: Source) -> None:
    text = phrase("rumour.text", game.book, source, slots_for(game, source, Cast()))
    game.records.add(Rumour(text=text))
    source.tell(f"A rumour: {text}", kind="gain")


def gain_rival(game: Game, source: Source, text: str) -> None:
    """``text`` is ``name: grudge``, or a name alone."""
    name, _, grudge = (part.strip() for part in text.partition(":"))
    rival = game.records.add(Rival(name=name[:SHORT] or "Someone", grudge=grudge))
    source.tell(f"A new rival: {rival.name}. {capitalised(grudge)}".strip(), kind="gain")


def make_peace(game: Game, source: Source, rival: Rival | None) -> None:
    if rival:
        game.records.delete(rival)
        source.tell(f"{rival.name} is no longer a rival.")


def blacklist(game: Game, source: Source) -> None:
    if game.here and game.here.civilised:
        game.change(game.here, blacklisted=True)
        source.tell(f"The crew is blacklisted on {game.here.name}, and gets no jobs there.")


def pardon(game: Game, source: Source) -> None:
    """Here if need be, or else at the nearest place that has a blacklist."""
    here = game.here
    near = ([here] if here else [], *islice(rings(game, game.position.spot), _PARDON_RINGS))
    if place := next((place for ring in near for place in ring if place.blacklisted), None):
        game.change(place, blacklisted=False)
        source.tell(f"The crew is off the blacklist on {place.name}.")


register_effects(
    {
        "story": lambda e: change_story_points(e.game, e.source, e.amount("Story points")),
        "rumour": lambda e: hear_rumour(e.game, e.source),
        "rival": lambda e: gain_rival(e.game, e.source, e.argument),
        "peace": lambda e: make_peace(e.game, e.source, e.game.records.get(Rival, e.context.rival)),
        "blacklist": lambda e: blacklist(e.game, e.source),
        "pardon": lambda e: pardon(e.game, e.source),
    }
)
