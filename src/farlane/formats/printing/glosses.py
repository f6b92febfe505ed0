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
        "wormhole": place.wormhole and place.kind != "wormhole",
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
    sentences = [part.rstrip(".") for part in " ".join(place.description.split()).split(". ")]
    opening = sentences[0].removeprefix(f"{place.name} is ")
    told = [". ".join([opening, *sentences[1:count]]) for count in (4, 3, 2, 1)]
    if system:
        # One sentence of a world's paragraph says less than its facts do.
        accounts = [*told[:-1], *_shortening(_main_facts(system))]
    else:
        accounts = [*told, *_shortening(_chart_facts(place))]
    return [f"{capitalised(account)}." for account in dict.fromkeys(accounts) if account]


def _shortening(facts: list[str]) -> list[str]:
    facts = [fact[:1].lower() + fact[1:] for fact in facts if fact]
    return ["; ".join(facts[:count]) for count in range(len(facts), 0, -1)]


def _chart_facts(place: Place) -> list[str]:
    warnings = [fact for fact in standing(place) if not fact.startswith("tech")]
    if not place.stars:
        return [place.kind, *warnings]
    stars = f"{'star' if len(place.stars) == 1 else 'stars'} {' + '.join(place.stars)}"
    return [*["no port"] * (not place.civilised), *warnings, stars]


def _main_facts(system: System) -> list[str]:
    ground = system.main_world.terrain or orbit_kind(system.orbit(system.main_orbit))
    if society := system.society:
        people = society.population and f"pop. {society.population.lower()}"
        return [ground, society.port, people, society.trade]
    return [ground, "unsettled"]
