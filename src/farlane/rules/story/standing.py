"""The crew's standing: rivals, rumours, story points and blacklists."""

from itertools import islice

from msgspec import structs

from farlane import references
from farlane.dice.source import Source
from farlane.rulebook.phrases import phrase
from farlane.rules.engine.casting import Cast, slots_for
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.wording import capitalised, count
from farlane.world.crew import Company, Rival, Rumour
from farlane.world.linking import linked_name, linker_for
from farlane.world.records import SHORT, clamped

_PARDON_RINGS = 12


def change_story_points(game: Game, source: Source, amount: int) -> None:
    points = clamped(Company, "story_points", game.company.story_points + amount)
    game.change(game.company, story_points=points)
    source.tell(f"The crew has {count(points, 'story point')}.")


def hear_rumour(game: Game, source: Source) -> None:
    text = phrase("rumour.text", game.book, source, slots_for(game, source, Cast()))
    rumour = game.records.add(Rumour(text=text))
    source.tell(rumour.guard(f"A rumour: {text}"), kind="gain")


def add_rival(game: Game, name: str, grudge: str, pirate: bool = False) -> Rival:
    """``name`` may be a reference to a ``newcomer``, or to someone who is a rival already."""
    named = references.only_reference(name)
    kind, _, id = named.key.partition(".") if named else ("", "", "")
    if kind == Rival.KIND and (old := game.records.get(Rival, int(id))):
        return game.change(old, grudge=old.grudge or grudge, pirate=old.pirate or pirate)
    name = game.in_words(name)[:SHORT] or "Someone"
    rival = Rival(name=name, grudge=grudge, pirate=pirate)
    rival = structs.replace(rival, name=linked_name(linker_for(game.records, name), name, rival))
    return game.change(rival, id=int(id)) if kind == Rival.KIND else game.records.add(rival)


def gain_rival(game: Game, source: Source, name: str, grudge: str, pirate: bool = False) -> None:
    rival = add_rival(game, name, grudge, pirate)
    why = rival.guard(grudge and f" {capitalised(grudge)}", "grudge")
    source.tell(f"A new rival: {rival.ref}.{why}", kind="gain")


def _gain_rival(e: Effect) -> None:
    """Its argument is ``name: grudge``, or a name alone."""
    name, _, grudge = (part.strip() for part in e.argument.partition(":"))
    gain_rival(e.game, e.source, name, grudge)


def make_peace(game: Game, source: Source, rival: Rival | None) -> None:
    if rival:
        game.records.delete(rival)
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
        "peace": lambda e: make_peace(e.game, e.source, e.game.records.get(Rival, e.context.rival)),
        "blacklist": lambda e: blacklist(e.game, e.source),
        "pardon": lambda e: pardon(e.game, e.source),
    }
)
