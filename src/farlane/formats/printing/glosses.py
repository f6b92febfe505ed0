"""A place in a few words."""

from farlane.rules.game import Game
from farlane.wording import capitalised
from farlane.world.chart import Place
from farlane.world.systems import Orbit, System

_ORBIT_KINDS = {"belt": "asteroid belt", "dwarf": "dwarf planet", "terrestrial": "planet"}


def places_of(game: Game) -> list[tuple[Place, System | None]]:
    systems = {system.id: system for system in game.records.all(System)}
    return [(place, systems.get(place.id)) for place in game.records.all(Place)]


def orbit_kind(orbit: Orbit) -> str:
    return _ORBIT_KINDS.get(orbit.kind, orbit.kind)


def standing(place: Place) -> list[str]:
    """What a captain wants to know before calling there."""
    facts = {
        f"tech level {place.tech_level}": place.tech_level is not None,
        "port": place.civilised,
        "wormhole": place.wormhole,
        f"{place.zone} zone": place.zone != "none",
        "crew blacklisted": place.blacklisted,
    }
    return [fact for fact, holds in facts.items() if holds]


def concealment(place: Place) -> str:
    if place.hidden:
        return "hidden from the players"
    return "unexplored" if place.unexplored else ""


def glosses(place: Place, system: System | None) -> list[str]:
    """Ever shorter accounts, of which the template sets the first that fits."""
    sentences = [part.rstrip(".") + "." for part in " ".join(place.description.split()).split(". ")]
    told = [" ".join(sentences[:count]) for count in (4, 3, 2, 1)] if place.description else []
    facts = _brief(place, system)
    listed = [capitalised(", ".join(facts[:count])) + "." for count in range(len(facts), 0, -1)]
    return list(dict.fromkeys([*told, *listed]))


def _brief(place: Place, system: System | None) -> list[str]:
    if system is None:
        stars = [f"{'star' if len(place.stars) == 1 else 'stars'} {' + '.join(place.stars)}"]
        port = ["with a port"] * place.civilised
        return [place.kind.replace("_", " "), *port, *stars * bool(place.stars)]
    body, society = system.main_world, system.society
    facts = [body.terrain or orbit_kind(system.orbit(system.main_orbit))]
    facts += [society.population, society.port, society.trade] if society else ["unsettled"]
    return [fact[:1].lower() + fact[1:] for fact in facts if fact]
