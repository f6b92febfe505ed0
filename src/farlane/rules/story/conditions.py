"""Whether a trigger's condition holds. ``rulebook/conditions.py`` lists the facts."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from farlane.dice.notation import dice
from farlane.dice.source import Ask, Audience, Source
from farlane.rulebook.conditions import FACTS, Clause, read_condition
from farlane.rules.engine.game import Game
from farlane.wording import folded
from farlane.world.chart import Place
from farlane.world.crew import Rumour
from farlane.world.people import Person
from farlane.world.systems import System
from farlane.world.threads import Thread
from farlane.worldgen.people import office_holder

_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_OF_THE_GAME: dict[str, Callable[[Game], object]] = {
    "credits": lambda game: game.book.unit.number(game.company.credits),
    "debt": lambda game: game.book.unit.number(game.company.debt),
    "hull": lambda game: game.ship.hull,
    "day": lambda game: game.clock.day,
    "turn": lambda game: game.clock.turn,
    "crew": lambda game: len(game.fit),
    "healing": lambda game: len(game.aboard) - len(game.fit),
    "rivals": lambda game: len(game.records.flagged(Person, "rival")),
    "rumours": lambda game: len(game.records.all(Rumour)),
    "threads": lambda game: len(game.open_threads),
    "friends": lambda game: sum(p.goodwill > 0 and not p.dead for p in game.records.all(Person)),
    "story": lambda game: game.company.story_points,
}
_OF_THE_PLACE: dict[str, Callable[[Game, Place], object]] = {
    "attitude": lambda game, place: office_holder(game, place, "portmaster").goodwill,
    "tech": lambda game, place: place.tech_level,
    "civilised": lambda game, place: place.civilised,
    "blacklisted": lambda game, place: place.blacklisted,
    "core": lambda game, place: getattr(game.records.get(System, place.id), "core", False),
    "wormhole": lambda game, place: place.wormhole,
    "place": lambda game, place: place.name,
    "kind": lambda game, place: place.kind,
    "standing": lambda game, place: getattr(game.faction_at(place.spot), "standing", None),
    "zone": lambda game, place: place.zone,
    "faction": lambda game, place: game.in_words(getattr(game.faction_at(place.spot), "name", "")),
}
_OF_THE_THREAD = {"outcome": "state", "thread": "kind"}


def holds(
    condition: str,
    game: Game,
    place: Place | None,
    source: Source,
    audience: Audience,
    thread: int = 0,
) -> bool:
    """``thread`` is the moment's, by id."""
    return holds_given(condition, partial(fact_of, game, place, thread), source, audience)


def holds_given(
    condition: str, facts: Callable[[str], object], source: Source, audience: Audience
) -> bool:
    """Dice are rolled last, and only if the facts hold."""
    clauses = read_condition(condition)
    so = all(_is_so(clause, facts(clause.subject)) for clause in clauses if clause.subject in FACTS)
    return so and all(_comes_up(c, source, audience) for c in clauses if c.subject not in FACTS)


def fact_of(game: Game, place: Place | None, thread: int, name: str) -> object:
    """None where there is no such thing, as in an empty hex."""
    if name in _OF_THE_GAME:
        return _OF_THE_GAME[name](game)
    if name in _OF_THE_THREAD:
        return getattr(game.records.get(Thread, thread), _OF_THE_THREAD[name], None)
    return _OF_THE_PLACE[name](game, place) if place else None


def _is_so(clause: Clause, fact: object) -> bool:
    compare, shape = _SIGNS[clause.sign], FACTS[clause.subject].shape
    if shape == "number":
        return fact is not None and compare(fact, int(clause.value))
    if shape == "switch":
        return compare(bool(fact), True)
    return compare(folded(str(fact or "")), folded(clause.value))


def _comes_up(clause: Clause, source: Source, audience: Audience) -> bool:
    return source.roll_grouped(
        Ask("trigger.chance", f"House rule, on {clause}", audience),
        dice(clause.subject),
        lambda total: _SIGNS[clause.sign](total, int(clause.value)),
        lambda happens: "It happens" if happens else "Not this time",
    )
