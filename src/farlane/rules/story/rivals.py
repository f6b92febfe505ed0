"""Gain a rival, and make peace with one."""

from farlane import references
from farlane.dice.source import Source
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.people import person_named
from farlane.wording import capitalised
from farlane.world.people import Person
from farlane.world.records import LONG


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
    before = person_named(game, name)
    rival = add_rival(game, before.ref, grudge, pirate)
    why = rival.guard(grudge and f" {capitalised(grudge)}", "grudge")
    news = f"{rival.ref} has a fresh grudge." if before.rival else f"A new rival: {rival.ref}."
    source.tell(f"{news}{why}", kind="gain")


def _gain_rival(e: Effect) -> None:
    """Its argument is ``name: grudge``, or a name alone."""
    name, _, grudge = (part.strip() for part in e.argument.partition(":"))
    gain_rival(e.game, e.source, name, grudge)


def make_peace(game: Game, source: Source, rival: Person | None) -> None:
    if rival and rival.rival:
        game.change(rival, rival=False, pirate=False, attitude="wary")
        source.tell(f"{rival.ref} is no longer a rival.")


def _make_peace(e: Effect) -> None:
    make_peace(e.game, e.source, e.game.records.get(Person, e.context.rival))


register_effects({"rival": _gain_rival, "peace": _make_peace})
