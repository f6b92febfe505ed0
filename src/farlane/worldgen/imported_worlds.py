"""Roll what a file leaves unsaid about the worlds that it describes.

In a draft's System, a locked trait may offer choices, as in ``Frozen|Ice age``. Each is a row's
name, a row's tag or a profile's digit. Words that match no row stay as the file has them.
A System whose main orbit is locked lists all its orbits and moons. Any other has just a main world.
"""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import structs

from farlane.dice.seeded import SeededSource
from farlane.rulebook.book import Rulebook
from farlane.wording import folded
from farlane.world.chart import Place
from farlane.world.draft import Draft, Progress, no_progress
from farlane.world.records import Record
from farlane.world.systems import WHOLE, Body, Orbit, Pirates, Society, System
from farlane.worldgen import pirate_bases, systems
from farlane.worldgen.imported_facts import imported_facts
from farlane.worldgen.names import Namer, is_named_after
from farlane.worldgen.sectors import SectorBuilder, by_neighbourhood
from farlane.worldgen.sites import Site
from farlane.worldgen.stars import flux_in, fluxes, roll_stars, star_of, with_distances
from farlane.worldgen.systems import OrbitRoller
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import TaggedRow
from farlane.worldgen.traits import (
    PHYSICAL,
    SOCIAL,
    ZONE,
    Constraints,
    TableTrait,
    roll_traits,
    tags_from,
)
from farlane.worldgen.worlds import WorldRoll

_Part = TypeVar("_Part", Body, Society)


def complete_chart(
    draft: Draft, book: Rulebook, seed: str, progress: Progress = no_progress
) -> Iterator[Record]:
    """The Chart, then Factions, Places, Systems and Routes. Nothing is added, moved or renamed."""
    yield from (draft.chart, *draft.factions)
    if not draft.chart.hexed:
        yield from (*draft.places, *draft.routes)
        return
    roller = TableRoller(book, SeededSource(seed, "imported"))
    namer = Namer(roller)
    for place in draft.places:
        namer.reserve(place.name)
    named = {place.id: place for place in draft.places}
    given = {each.id: _with_ids(each, named[each.id], namer) for each in draft.systems}
    # The places that the file describes whole. They are only filled in.
    whole = {id for id, system in given.items() if system.keeps("main_orbit")}
    whole |= {place.id for place in draft.places if place.kind != "system" and place.description}
    builder = SectorBuilder(draft.chart, roller, namer, progress, len(draft.places) - len(whole))
    builder.claim(*draft.factions)
    described: list[tuple[Place, System | None, Site]] = []
    for place in sorted(draft.places, key=lambda place: by_neighbourhood(place.spot)):
        culture, system = builder.roll_culture(place.spot), given.get(place.id)
        if place.id not in whole:
            builder.begin(place, culture, _blank_system(place, system, roller, namer))
            continue
        site, synced = Site(place, culture, roller, namer), place
        if system:
            system = _filled_in(system, site)
            synced = systems.synced_place(place, None, system, roller)
            synced = structs.replace(synced, zone=place.zone)
        builder.summarise(synced, system)
        described.append((synced, system, site))
    places = [*builder.places(), *(place for place, _, _ in described)]
    yield from sorted(places, key=lambda place: place.id)
    yield from builder.systems()
    yield from (builder.with_hooks_and_core(each, site) for _, each, site in described if each)
    yield from draft.routes


def _with_ids(system: System, place: Place, namer: Namer) -> System:
    """A world that is named after its system refers to it."""
    for orbit in system.orbits:
        for moon, body in enumerate((orbit.body, *orbit.moons)):
            name = body.name
            if is_named_after(name, place.name):
                name = place.ref + name.removeprefix(place.name)
            blank = namer.world(name)
            body = structs.replace(body, id=blank.id, name=blank.name)
            system = system.with_body(orbit.number, moon, body)
    return system


def _blank_system(place: Place, given: System | None, roller: TableRoller, namer: Namer) -> System:
    """A blank system with the place's stars and tech level, or the given main world, locked in."""
    stars = (structs.replace(star_of(each, roller), locked=("spectrum",)) for each in place.stars)
    known, society = imported_facts(place, roller, drafted=True), None
    if place.tech_level is not None and known.settled is not False:
        society = Society(tech_level=place.tech_level, locked=("tech_level",))
    body = structs.replace(namer.world(place.ref), society=society)
    orbit = Orbit(number=1, kind=known.kind or "terrestrial", body=body)
    if given:
        (orbit,) = given.orbits
        orbit = structs.replace(orbit, body=_with_choices_made(orbit.body, orbit.kind, roller)[0])
    return System(
        id=place.id,
        spot=place.spot,
        stars=tuple(stars),
        orbits=(orbit,),
        wormhole=place.wormhole,
        locked=("wormhole", *(["stars"] if place.stars else [])),
    )


def _filled_in(given: System, site: Site) -> System:
    """No orbit is added, and no moon but one that a pirate base needs."""
    roller = site.roller
    stars = roll_stars((), False, roller)
    orbits, main_at = _in_order(given, roller)
    main = orbits[main_at - 1]
    world = main.body
    if WHOLE not in world.locked:
        placement = OrbitRoller(site, stars, None).main_placement(main.kind, main.flux)
        world = WorldRoll(placement, world).body()
    others = OrbitRoller(site, stars, world.society)
    filled = (_filled_orbit(orbit, world if orbit is main else None, others) for orbit in orbits)
    system = structs.replace(
        given,
        stars=stars,
        orbits=with_distances(filled, stars),
        main_orbit=main_at,
        pirates=Pirates(present=pirate_bases.roll_presence(roller)),
    )
    system = systems.with_wormhole(system, site)
    return systems.with_bases(system, systems.roll_bases(system, site), site)


def _in_order(given: System, roller: TableRoller) -> tuple[list[Orbit], int]:
    """Warmest first, then belts and stations; and the main world's number among them."""
    placed = []
    for orbit in given.orbits:
        body, zone = _with_choices_made(orbit.body, orbit.kind, roller)
        flux = flux_in(zone, roller.source) if "climate" in body.locked else 0
        placed.append(structs.replace(orbit, body=body, flux=flux))
    placed.sort(key=lambda orbit: -orbit.flux)
    known: dict[int, float] = {}
    for number, orbit in enumerate(placed, 1):
        if orbit.flux:  # two worlds of one zone must not share an orbit
            known[number] = round(min(orbit.flux, known.get(number - 1, 2 * orbit.flux) * 0.85), 6)
    light = fluxes(len(placed), known or {1: 1.0}, roller.source)
    main_at = next(n for n, orbit in enumerate(placed, 1) if orbit.number == given.main_orbit)
    orbits = [structs.replace(o, number=n, flux=light[n - 1]) for n, o in enumerate(placed, 1)]
    return orbits, main_at


def _filled_orbit(orbit: Orbit, main_world: Body | None, others: OrbitRoller) -> Orbit:
    body = main_world or orbit.body
    if main_world is None and WHOLE not in body.locked:
        # A second world with a people of its own is not rolled as an outpost of the first.
        place = others.main_placement if body.society else others.placement
        body = WorldRoll(place(orbit.kind, orbit.flux), body).body()
    orbit = structs.replace(orbit, body=body)
    moons = (WorldRoll(others.moon_placement(orbit), moon).body() for moon in orbit.moons)
    return structs.replace(orbit, moons=tuple(moons))


def _with_choices_made(body: Body, kind: str, roller: TableRoller) -> tuple[Body, TaggedRow]:
    """The body with one row for each locked trait, and a zone in which they all fit."""
    traits = [ZONE, *PHYSICAL[kind]]
    allowed = _allowed(body, PHYSICAL[kind], roller)
    social = _allowed(body.society, SOCIAL, roller) if body.society else {}
    # The people are rolled only if there is a choice to make among them.
    if any(len(rows) > 1 for rows in social.values()):
        traits += SOCIAL
        allowed |= social
    undealt = [trait._replace(dealt=False) for trait in traits]
    rows = roll_traits(undealt, tags_from((), body, kind) | {"main"}, Constraints(allowed), roller)
    offered = allowed | social
    texts = {key: roller.fill(rows.get(key, choices[0]).text) for key, choices in offered.items()}
    society = body.society and _with_texts(body.society, texts)
    return structs.replace(_with_texts(body, texts), society=society), rows[ZONE.key]


def _allowed(
    part: _Part, traits: tuple[TableTrait, ...], roller: TableRoller
) -> dict[str, list[TaggedRow]]:
    allowed = {}
    for trait in traits:
        if trait.key in part.locked and isinstance(offer := getattr(part, trait.key), str):
            rows, choices = roller.table(trait.table).rows, offer.split("|")
            named = [row for row in rows if folded(row.text) in map(folded, choices)]
            tagged = [r for r in rows if not r.tags.union(r.profile_digits).isdisjoint(choices)]
            if named or tagged:
                allowed[trait.key] = named or tagged
    return allowed


def _with_texts(part: _Part, texts: dict[str, str]) -> _Part:
    return structs.replace(part, **{key: texts[key] for key in part.locked if key in texts})
