"""Roll what a file leaves unsaid about the worlds that it describes.

In a draft's System, a locked trait may offer choices, as in ``Frozen|Ice age``. Each is a row's
name, a row's tag or a profile's digit. Words that match no row stay as the file has them.
A System whose main orbit is locked lists all its orbits and moons. Any other has just a main world.
"""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import structs

from farlane.dice.seeded import Seeded
from farlane.rulebook.book import Rulebook
from farlane.wording import folded
from farlane.world.chart import Chart, Place
from farlane.world.draft import Draft, Progress, no_progress
from farlane.world.records import Record
from farlane.world.systems import WHOLE, Body, Orbit, Pirates, Society, System
from farlane.worldgen import pirate_bases
from farlane.worldgen.factions import culture_in, is_core
from farlane.worldgen.hooks import HookWriter, Vicinity, summarise_place
from farlane.worldgen.known_facts import Site, imported_facts
from farlane.worldgen.names import Namer
from farlane.worldgen.sectors import SectorBuilder, by_neighbourhood
from farlane.worldgen.stars import flux_in, fluxes, roll_stars, spaced, star_of
from farlane.worldgen.systems import (
    OrbitRoller,
    roll_bases,
    synced_place,
    with_bases,
    with_wormhole,
)
from farlane.worldgen.tagged_tables import TableRoller, TaggedRow
from farlane.worldgen.traits import (
    PHYSICAL,
    SOCIAL,
    ZONE,
    Constraints,
    TableTrait,
    kind_tags,
    roll_traits,
)
from farlane.worldgen.worlds import WorldRoll

P = TypeVar("P", Body, Society)


def _with_choices_made(body: Body, kind: str, teller: TableRoller) -> tuple[Body, TaggedRow]:
    """The body with one row for each locked trait, and a zone in which they all fit."""
    physical, social = PHYSICAL[kind], SOCIAL if body.society else ()
    allowed = _allowed(body, physical, teller)
    if body.society:
        allowed |= _allowed(body.society, social, teller)
    # The people are rolled only if there is a choice to make among them.
    undecided = any(len(allowed.get(trait.key, ())) > 1 for trait in social)
    run = [trait._replace(dealt=False) for trait in (ZONE, *physical, *social * undecided)]
    tags = kind_tags(kind) | {"main", "settled" if body.society else "empty"}
    rows = roll_traits(
        run, tags, Constraints({t.key: allowed[t.key] for t in run if t.key in allowed}), teller
    )
    texts = {key: teller.fill(rows.get(key, choices[0]).text) for key, choices in allowed.items()}
    society = body.society and _with(body.society, texts)
    return structs.replace(_with(body, texts), society=society), rows[ZONE.key]


def _allowed(
    part: P, traits: tuple[TableTrait, ...], teller: TableRoller
) -> dict[str, list[TaggedRow]]:
    allowed = {}
    for trait in traits:
        if trait.key in part.locked and isinstance(offer := getattr(part, trait.key), str):
            entries, choices = teller.stock(trait.table).entries, offer.split("|")
            named = [entry for entry in entries if folded(entry.text) in map(folded, choices)]
            if rows := named or [entry for entry in entries if _answers_to(entry, choices)]:
                allowed[trait.key] = rows
    return allowed


def _answers_to(entry: TaggedRow, choices: list[str]) -> bool:
    digits = set(str(entry.facts.get("profile", "")))
    return not (entry.tags | digits).isdisjoint(choices)


def _with(part: P, texts: dict[str, str]) -> P:
    return structs.replace(part, **{key: texts[key] for key in part.locked if key in texts})


def _with_main_world(blank: System, given: System, teller: TableRoller) -> System:
    (orbit,) = given.orbits
    body, _ = _with_choices_made(orbit.body, orbit.kind, teller)
    return structs.replace(blank, orbits=(structs.replace(orbit, body=body),))


class _DescribedPlaces:
    """The places that a file describes whole, which a Survey knows only as neighbours."""

    def __init__(self, chart: Chart, survey: SectorBuilder) -> None:
        self._chart, self._survey = chart, survey
        self._rolled: list[tuple[System, Site]] = []
        self.places: list[Place] = []

    def add(self, site: Site, given: System | None) -> None:
        place, system = site.place, given and _filled_in(given, site)
        if system:
            place = structs.replace(synced_place(place, None, system, site.teller), zone=place.zone)
            self._rolled.append((system, site))
        self.places.append(place)
        self._survey.outlines[place.spot] = summarise_place(place, system, site.teller)

    def systems(self) -> Iterator[System]:
        outlines, owners = self._survey.outlines.get, self._survey.owners.get
        for system, site in self._rolled:
            told = HookWriter(system, site, Vicinity(system.spot, outlines, owners)).system()
            yield structs.replace(told, core=is_core(told, self._chart, owners, site.teller.book))


def _filled_in(given: System, site: Site) -> System:
    """No orbit is added, and no moon but one that a pirate base needs."""
    teller = site.teller
    stars = roll_stars((), False, teller)
    orbits, seat = _in_order(given, teller)
    main = orbits[seat - 1]
    world = WorldRoll(OrbitRoller(site, stars, None).main_seat(main.kind, main.flux), main.body)
    body = main.body if WHOLE in main.body.locked else world.body()
    maker = OrbitRoller(site, stars, body.society)
    filled = (
        _with_moons(structs.replace(o, body=body if o is main else _lesser(o, maker)), maker)
        for o in orbits
    )
    system = structs.replace(
        given,
        stars=stars,
        orbits=spaced(tuple(filled), stars),
        main_orbit=seat,
        pirates=Pirates(present=pirate_bases.roll_presence(teller)),
    )
    return with_bases(with_wormhole(system, site), roll_bases(system, site), site)


def _in_order(given: System, teller: TableRoller) -> tuple[list[Orbit], int]:
    """Warmest first, then belts and stations; and the main world's number among them."""
    placed = []
    for orbit in given.orbits:
        body, zone = _with_choices_made(orbit.body, orbit.kind, teller)
        flux = flux_in(zone, teller.source) if "climate" in body.locked else 0
        placed.append(structs.replace(orbit, body=body, flux=flux))
    placed.sort(key=lambda orbit: -orbit.flux)
    known: dict[int, float] = {}
    for number, orbit in enumerate(placed, 1):
        if orbit.flux:  # two worlds of one zone must not share an orbit
            known[number] = round(min(orbit.flux, known.get(number - 1, 2 * orbit.flux) * 0.85), 6)
    light = fluxes(len(placed), known or {1: 1.0}, teller.source)
    seat = next(n for n, orbit in enumerate(placed, 1) if orbit.number == given.main_orbit)
    return [structs.replace(o, number=n, flux=light[n - 1]) for n, o in enumerate(placed, 1)], seat


def _lesser(orbit: Orbit, maker: OrbitRoller) -> Body:
    if WHOLE in orbit.body.locked:
        return orbit.body
    seat = maker.seat(orbit.kind, orbit.flux)
    # A second world with a people of its own is no mere outpost of the first.
    if orbit.body.society:
        seat = maker.main_seat(orbit.kind, orbit.flux)
    return WorldRoll(seat, orbit.body).body()


def _with_moons(orbit: Orbit, maker: OrbitRoller) -> Orbit:
    moons = (WorldRoll(maker.moon_seat(orbit), moon).body() for moon in orbit.moons)
    return structs.replace(orbit, moons=tuple(moons))


def complete_chart(
    draft: Draft, book: Rulebook, seed: str, progress: Progress = no_progress
) -> Iterator[Record]:
    """The Chart, then Factions, Places, Systems and Routes. Nothing is added, moved or renamed."""
    yield from (draft.chart, *draft.factions)
    if not draft.chart.hexed:
        yield from (*draft.places, *draft.routes)
        return
    teller = TableRoller(book, Seeded(seed, "imported"))
    namer = Namer(teller)
    for place in draft.places:
        namer.reserve(place.name)
    given = {system.id: system for system in draft.systems}
    whole = {id for id, system in given.items() if system.keeps("main_orbit")}
    whole |= {place.id for place in draft.places if place.kind != "system" and place.description}
    survey = SectorBuilder(draft.chart, teller, namer, progress, len(draft.places) - len(whole))
    survey.claim(draft.factions)
    described = _DescribedPlaces(draft.chart, survey)
    for place in sorted(draft.places, key=lambda place: by_neighbourhood(place.spot)):
        culture = culture_in(survey.owners.get(place.spot), place.spot, teller)
        system = given.get(place.id)
        if place.id in whole:
            described.add(Site(place=place, culture=culture, teller=teller, namer=namer), system)
        else:
            blank = _blank_system(place, teller)
            survey.begin(
                place, culture, _with_main_world(blank, system, teller) if system else blank
            )
    yield from sorted([*survey.places(), *described.places], key=lambda place: place.id)
    yield from survey.systems()
    yield from described.systems()
    yield from draft.routes


def _blank_system(place: Place, teller: TableRoller) -> System:
    """A blank system with the place's stars and tech level locked into it."""
    stars = (structs.replace(star_of(each, teller), locked=("spectrum",)) for each in place.stars)
    known, society = imported_facts(place, teller, drafted=True), None
    if place.tech_level is not None and known.settled is not False:
        society = Society(tech_level=place.tech_level, locked=("tech_level",))
    body = Body(name=place.name, society=society)
    return System(
        id=place.id,
        spot=place.spot,
        stars=tuple(stars),
        orbits=(Orbit(number=1, kind=known.kind or "terrestrial", body=body),),
        wormhole=place.wormhole,
        locked=("wormhole", *(["stars"] if place.stars else [])),
    )
