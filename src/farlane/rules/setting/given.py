"""Roll what a file leaves unsaid about the worlds that it describes.

In a draft's System, a locked trait may offer choices, as in ``Frozen|Ice age``. Each is a row's
name, a row's tag or a profile's digit. Words that match no row stay as the file has them.
A System whose main orbit is locked lists all its orbits and moons. Any other has just a main world.
"""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import structs

from farlane.rules.setting import havens
from farlane.rules.setting.agreeing import Rolled, Terms, agree
from farlane.rules.setting.hooks import Plotter
from farlane.rules.setting.orbits import Orbits
from farlane.rules.setting.schedule import PHYSICAL, SOCIAL, ZONE, kind_tags
from farlane.rules.setting.site import Site
from farlane.rules.setting.spacing import flux_in, fluxes, spaced
from farlane.rules.setting.stars import roll_stars
from farlane.rules.setting.stock import Entry
from farlane.rules.setting.summary import in_step, outline
from farlane.rules.setting.survey import Survey
from farlane.rules.setting.systems import roll_bases, with_bases, with_gate
from farlane.rules.setting.teller import Teller
from farlane.rules.setting.territories import is_core
from farlane.rules.setting.vicinity import Vicinity
from farlane.rules.setting.worlds import WorldRoll
from farlane.wording import folded
from farlane.world.chart import Chart, Place
from farlane.world.systems import WHOLE, Body, Orbit, Pirates, Society, System

P = TypeVar("P", Body, Society)


def decided(body: Body, kind: str, teller: Teller) -> tuple[Body, Entry]:
    """The body with one row for each locked trait, and a zone in which they all fit."""
    physical, social = PHYSICAL[kind], SOCIAL if body.society else ()
    allowed = _allowed(body, physical, teller)
    if body.society:
        allowed |= _allowed(body.society, social, teller)
    # The people are rolled only if there is a choice to make among them.
    undecided = any(len(allowed.get(trait.key, ())) > 1 for trait in social)
    run = [trait._replace(dealt=False) for trait in (ZONE, *physical, *social * undecided)]
    tags = kind_tags(kind) | {"main", "settled" if body.society else "empty"}
    rows = agree(run, tags, Terms({t.key: allowed[t.key] for t in run if t.key in allowed}), teller)
    texts = {key: teller.fill(rows.get(key, choices[0]).text) for key, choices in allowed.items()}
    society = body.society and _with(body.society, texts)
    return structs.replace(_with(body, texts), society=society), rows[ZONE.key]


def _allowed(part: P, traits: tuple[Rolled, ...], teller: Teller) -> dict[str, list[Entry]]:
    allowed = {}
    for trait in traits:
        if trait.key in part.locked and isinstance(offer := getattr(part, trait.key), str):
            entries, choices = teller.stock(trait.table).entries, offer.split("|")
            named = [entry for entry in entries if folded(entry.text) in map(folded, choices)]
            if rows := named or [entry for entry in entries if _answers_to(entry, choices)]:
                allowed[trait.key] = rows
    return allowed


def _answers_to(entry: Entry, choices: list[str]) -> bool:
    digits = set(str(entry.facts.get("profile", "")))
    return not (entry.tags | digits).isdisjoint(choices)


def _with(part: P, texts: dict[str, str]) -> P:
    return structs.replace(part, **{key: texts[key] for key in part.locked if key in texts})


def with_main_world(blank: System, given: System, teller: Teller) -> System:
    (orbit,) = given.orbits
    body, _ = decided(orbit.body, orbit.kind, teller)
    return structs.replace(blank, orbits=(structs.replace(orbit, body=body),))


class Described:
    """The places that a file describes whole, which a Survey knows only as neighbours."""

    def __init__(self, chart: Chart, survey: Survey) -> None:
        self._chart, self._survey = chart, survey
        self._rolled: list[tuple[System, Site]] = []
        self.places: list[Place] = []

    def add(self, site: Site, given: System | None) -> None:
        place, system = site.place, given and _filled_in(given, site)
        if system:
            place = structs.replace(in_step(place, None, system, site.teller), zone=place.zone)
            self._rolled.append((system, site))
        self.places.append(place)
        self._survey.outlines[place.spot] = outline(place, system, site.teller)

    def systems(self) -> Iterator[System]:
        outlines, owners = self._survey.outlines.get, self._survey.owners.get
        for system, site in self._rolled:
            told = Plotter(system, site, Vicinity(system.spot, outlines, owners)).system()
            yield structs.replace(told, core=is_core(told, self._chart, owners, site.teller.book))


def _filled_in(given: System, site: Site) -> System:
    """No orbit is added, and no moon but one that a pirate base needs."""
    teller = site.teller
    stars = roll_stars((), False, teller)
    orbits, seat = _in_order(given, teller)
    main = orbits[seat - 1]
    world = WorldRoll(Orbits(site, stars, None).main_seat(main.kind, main.flux), main.body)
    body = main.body if WHOLE in main.body.locked else world.body()
    maker = Orbits(site, stars, body.society)
    filled = (
        _with_moons(structs.replace(o, body=body if o is main else _lesser(o, maker)), maker)
        for o in orbits
    )
    system = structs.replace(
        given,
        stars=stars,
        orbits=spaced(tuple(filled), stars),
        main_orbit=seat,
        pirates=Pirates(present=havens.roll_presence(teller)),
    )
    return with_bases(with_gate(system, site), roll_bases(system, site), site)


def _in_order(given: System, teller: Teller) -> tuple[list[Orbit], int]:
    """Warmest first, then belts and stations; and the main world's number among them."""
    placed = []
    for orbit in given.orbits:
        body, zone = decided(orbit.body, orbit.kind, teller)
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


def _lesser(orbit: Orbit, maker: Orbits) -> Body:
    if WHOLE in orbit.body.locked:
        return orbit.body
    seat = maker.seat(orbit.kind, orbit.flux)
    # A second world with a people of its own is no mere outpost of the first.
    if orbit.body.society:
        seat = maker.main_seat(orbit.kind, orbit.flux)
    return WorldRoll(seat, orbit.body).body()


def _with_moons(orbit: Orbit, maker: Orbits) -> Orbit:
    moons = (WorldRoll(maker.moon_seat(orbit), moon).body() for moon in orbit.moons)
    return structs.replace(orbit, moons=tuple(moons))
