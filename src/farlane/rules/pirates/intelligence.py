"""Data on a system, bought from pirates: its real secrets, put on the chart."""

from msgspec.structs import replace

from farlane.dice.source import Source
from farlane.rules.game import Game
from farlane.world.records import Note
from farlane.world.systems import Body, Pirates, System


def system_here(game: Game) -> System | None:
    return game.records.get(System, game.here.id) if game.here else None


def reveal(game: Game, source: Source, system: System) -> bool:
    """Whether there was anything that the crew did not know."""
    orbits = tuple(
        replace(
            orbit,
            body=_laid_open(orbit.body, source),
            moons=tuple(_laid_open(moon, source) for moon in orbit.moons),
        )
        for orbit in system.orbits
    )
    return game.change(system, orbits=orbits, pirates=_given_away(system, source)) != system


def _laid_open(body: Body, source: Source) -> Body:
    """Its secret becomes a note that anyone may read."""
    if not body.secret:
        return body
    source.tell(f"{body.name}: {body.secret}")
    return replace(body, secret="", notes=(*body.notes, Note(f"From pirates: {body.secret}")))


def _given_away(system: System, source: Source) -> Pirates:
    pirates = system.pirates
    if not pirates.found:
        news = "Pirates work" if pirates.present else "They are only passing: no pirates hold"
        source.tell(f"{news} this system.")
    for base in pirates.bases:
        if not base.found:
            source.tell(f"There is a pirate base in orbit {base.orbit}: {base.name} ({base.site}).")
    return replace(pirates, found=True, bases=tuple(replace(b, found=True) for b in pirates.bases))
