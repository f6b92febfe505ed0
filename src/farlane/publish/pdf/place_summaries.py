"""What the handout and the book both say of places: summaries, routes and their order."""

import unicodedata
from collections.abc import Collection

from farlane.publish.sheets import that_hold
from farlane.rules.engine.game import Game
from farlane.rules.travel.drives import TransitDrive, drive_of
from farlane.wording import capitalised, folded
from farlane.world.chart import Place, Route, WormholePair
from farlane.world.hexes import Spot, neighbours
from farlane.world.systems import Orbit, System

_ORBIT_KINDS = {"belt": "asteroid belt", "dwarf": "dwarf planet", "terrestrial": "planet"}

PlaceAndSystem = tuple[Place, System | None]

# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def places_of(game: Game) -> list[PlaceAndSystem]:
    return [(place, game.records.get(System, place.id)) for place in game.records.all(Place)]


def orbit_kind(orbit: Orbit) -> str:
    return _ORBIT_KINDS.get(orbit.kind, orbit.kind)


def port_facts(place: Place) -> list[str]:
    """Its tech level, port, wormhole and warnings."""
    facts = {
        f"tech level {place.tech_level}": place.tech_level is not None,
        "port": place.civilised,
        "wormhole": place.wormhole and place.kind != "wormhole",
        f"{place.zone} zone": place.zone != "none",
        "crew blacklisted": place.blacklisted,
    }
    return that_hold(facts)


def concealment(place: Place) -> str:
    if place.hidden:
        return "hidden from the players"
    return "unexplored" if place.unexplored else ""


def summaries(place: Place, system: System | None) -> list[str]:
    """From the longest to the shortest. The template uses the first that fits."""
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
    warnings = [fact for fact in port_facts(place) if not fact.startswith("tech")]
    if not place.stars:
        return [place.kind, *warnings]
    stars = f"{'star' if len(place.stars) == 1 else 'stars'} {' + '.join(place.stars)}"
    return [*warnings, stars] if place.civilised else ["no port", *warnings, stars]


def _main_facts(system: System) -> list[str]:
    ground = system.main_world.terrain or orbit_kind(system.orbit(system.main_orbit))
    if society := system.society:
        people = society.population and f"pop. {society.population.lower()}"
        return [ground, society.port, people, society.trade]
    return [ground, "unsettled"]


def all_routes(game: Game, spots: Collection[Spot]) -> list[Route]:
    """The routes from these places: those on record, and those that the rules imply."""
    marked = _routes_from(game, spots, Route)
    ends = {frozenset((route.a, route.b)) for route in marked}
    drive = drive_of(game, TransitDrive.name)
    # Only a sector has lanes: a sea is sailed hex by hex, and a network has just its jumps.
    laned = spots if game.chart.kind == "void" else ()
    beside = (
        (a, b) for a in laned for b in neighbours(a) if (a < b if b in spots else game.place_at(b))
    )
    implied = [
        Route(a=a, b=b)
        for a, b in beside
        if frozenset((a, b)) not in ends and (leg := drive.leg(a, b)) and not leg.blind
    ]
    return [*marked, *implied, *_routes_from(game, spots, WormholePair)]


def _routes_from(game: Game, spots: Collection[Spot], kind: type[Route]) -> list[Route]:
    return list({r.id: r for spot in spots for r in game.routes_at(spot, kind)}.values())


def sort_key(name: str) -> str:
    """For an index: without accents or a leading “The”."""
    parts = unicodedata.normalize("NFD", folded(name).removeprefix("the "))
    return "".join(part for part in parts if not unicodedata.combining(part)).translate(_PLAIN)
