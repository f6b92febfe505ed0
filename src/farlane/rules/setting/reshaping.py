"""Add and remove orbits and moons, and follow a place's change of name."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import structs

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.game import Game
from farlane.rules.setting import havens
from farlane.rules.setting.desk import Desk, opened
from farlane.rules.setting.names import designation
from farlane.rules.setting.orbits import Orbits, is_designation
from farlane.rules.setting.parts import Where, body_at, orbit_at, with_lock, with_orbit
from farlane.rules.setting.site import Site
from farlane.rules.setting.spacing import fluxes
from farlane.rules.setting.summary import in_sentence
from farlane.rules.setting.vicinity import REACH
from farlane.wording import capitalised
from farlane.world.chart import Faction, Place
from farlane.world.hexes import around
from farlane.world.ship import Position
from farlane.world.systems import MOST_MOONS, MOST_ORBITS, PLANETS, Body, Orbit, OrbitKind, System


def add_orbit(
    game: Game, place_id: int, source: Source, number: int = 0, kind: OrbitKind | None = None
) -> System:
    """Roll a new orbit at ``number``, or outermost. A kind that is given is locked."""
    desk, site, system = opened(game, place_id, source)
    last = len(system.orbits) + 1
    number = number or last
    if last > MOST_ORBITS:
        raise Refusal(f"A system can have {MOST_ORBITS} orbits at most. Remove one first.")
    if not 1 <= number <= last:
        raise Refusal(f"A new orbit can be numbered from 1 to {last}, not {number}.")
    moved = {orbit.number: orbit.number + (orbit.number >= number) for orbit in system.orbits}
    flux = fluxes(last, {moved[o.number]: o.flux for o in system.orbits}, source)[number - 1]
    maker = Orbits(site, system.stars, system.society)
    new = maker.roll(number, kind or maker.kind_at(flux), flux)
    changed = _renumbered(desk, site, system, moved, new)
    if kind:
        changed = with_lock(changed, Where(place_id, orbit=number), "kind")
    return desk.save(site, system, changed)


def remove_orbit(game: Game, where: Where, source: Source) -> System:
    desk, site, system = opened(game, where.place, source)
    gone = orbit_at(system, where)
    if gone.number == system.main_orbit:
        raise Refusal(f"{gone.body.name} is the main world. Make another orbit the main one first.")
    numbers = (orbit.number for orbit in system.orbits if orbit is not gone)
    moved = {number: number - (number > gone.number) for number in numbers}
    return desk.save(site, system, _renumbered(desk, site, system, moved))


def add_moon(game: Game, where: Where, source: Source) -> System:
    desk, site, system = opened(game, where.place, source)
    orbit = orbit_at(system, where)
    if orbit.kind not in PLANETS:
        raise Refusal(f"{orbit.body.name} is not a planet, so it cannot have a moon. Add an orbit.")
    if len(orbit.moons) >= MOST_MOONS:
        raise Refusal(f"A planet can have {MOST_MOONS} moons at most. Remove one first.")
    moon = Orbits(site, system.stars, system.society).moon(orbit, len(orbit.moons) + 1)
    orbit = structs.replace(orbit, moons=(*orbit.moons, moon))
    return desk.save(site, system, with_orbit(system, orbit))


def remove_moon(game: Game, where: Where, source: Source) -> System:
    """A pirate base on a planet's last moon goes with it."""
    desk, site, system = opened(game, where.place, source)
    orbit, gone = orbit_at(system, where), body_at(system, where)
    if not where.moon:
        raise Refusal(f"{gone.name} is not a moon. Say which of its moons to remove.")
    orbit = structs.replace(orbit, moons=orbit.moons[: where.moon - 1] + orbit.moons[where.moon :])
    lost = system.pirates.base_in(orbit.number)
    if lost and not havens.lacks_its_moon(lost, orbit, site.teller):
        lost = None
    bases = tuple(base for base in system.pirates.bases if base is not lost)
    changed = structs.replace(system, pirates=structs.replace(system.pirates, bases=bases))
    return desk.save(site, system, with_orbit(changed, _designated(orbit, orbit.number, site)))


def _renumbered(
    desk: Desk, site: Site, system: System, moved: dict[int, int], *new: Orbit
) -> System:
    """Bases, the ship and the stories that name an orbit all follow it to its new number."""
    stayed = [orbit for orbit in system.orbits if orbit.number in moved]
    orbits = [_designated(orbit, moved[orbit.number], site) for orbit in stayed]
    names = {old.body.name: now.body.name for old, now in zip(stayed, orbits, strict=True)}
    bases = (
        structs.replace(b, orbit=moved[b.orbit]) for b in system.pirates.bases if b.orbit in moved
    )
    position = desk.game.records.get(Position)
    if position and position.spot == system.spot and position.orbit:
        desk.game.change(position, orbit=moved.get(position.orbit))
    changed = structs.replace(
        system,
        orbits=tuple(sorted([*orbits, *new], key=lambda orbit: orbit.number)),
        main_orbit=moved[system.main_orbit],
        pirates=structs.replace(system.pirates, bases=tuple(bases)),
    )
    return _reworded(changed, _replacing(names), ("hook", "secret"))


def _designated(orbit: Orbit, number: int, site: Site) -> Orbit:
    def named(body: Body, moon: int) -> Body:
        if "name" in body.locked or not is_designation(body.name, site):
            return body
        return structs.replace(body, name=designation(site.place.name, number, moon))

    moons = tuple(named(moon, count) for count, moon in enumerate(orbit.moons, 1))
    return structs.replace(orbit, number=number, body=named(orbit.body, 0), moons=moons)


def follow_rename(game: Game, renamed: Place | Faction, old_name: str) -> None:
    """Call after saving the new name. Worlds, hooks and factions' plans nearby take it up."""
    corners = renamed.extent()
    if corners is None or renamed.name == old_name or not game.chart.hexed:
        return
    old, new = in_sentence(old_name), in_sentence(renamed.name)
    swap = _replacing(
        {old: new, capitalised(old): capitalised(new)} if old != old_name else {old: new}
    )
    box = around(*corners).grown(REACH)
    for system in game.records.inside(System, box):
        game.records.put(_reworded(system, swap, ("name", "paragraph", "hook", "secret")))
    for place in game.records.inside(Place, box):
        notes = tuple(structs.replace(note, text=swap(note.text)) for note in place.notes)
        game.change(place, description=swap(place.description), notes=notes)
    for faction in game.records.crossing(Faction, box):
        texts = ("description", "aim", "quarrel", "secret")
        game.change(faction, **{key: swap(getattr(faction, key)) for key in texts})


def _replacing(names: dict[str, str]) -> Callable[[str], str]:
    longest_first = sorted(names, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    return lambda text: pattern.sub(lambda found: names[found[0]], text)


def _reworded(system: System, swap: Callable[[str], str], keys: tuple[str, ...]) -> System:
    def reworded(body: Body) -> Body:
        texts: dict[str, Any] = {key: swap(getattr(body, key)) for key in keys}
        return structs.replace(body, **texts)

    orbits = (
        structs.replace(orbit, body=reworded(orbit.body), moons=tuple(map(reworded, orbit.moons)))
        for orbit in system.orbits
    )
    return structs.replace(system, orbits=tuple(orbits))
