"""Give an imported chart the systems that its file leaves out."""

from collections.abc import Iterator

from msgspec import structs

from farlane.dice.seeded import Seeded
from farlane.rulebook.book import Rulebook
from farlane.rules.setting.given import Described, with_main_world
from farlane.rules.setting.names import Namer
from farlane.rules.setting.profiles import known_of
from farlane.rules.setting.site import Site
from farlane.rules.setting.stars import star_of
from farlane.rules.setting.survey import Survey, by_neighbourhood
from farlane.rules.setting.teller import Teller
from farlane.rules.setting.territories import culture_in
from farlane.world.chart import Place
from farlane.world.draft import Draft, Progress, no_progress
from farlane.world.records import Record
from farlane.world.systems import Body, Orbit, Society, System


def flesh_out(
    draft: Draft, book: Rulebook, seed: str, progress: Progress = no_progress
) -> Iterator[Record]:
    """The Chart, then Factions, Places, Systems and Routes. Nothing is added, moved or renamed."""
    yield from (draft.chart, *draft.factions)
    if not draft.chart.hexed:
        yield from (*draft.places, *draft.routes)
        return
    teller = Teller(book, Seeded(seed, "imported"))
    namer = Namer(teller)
    for place in draft.places:
        namer.reserve(place.name)
    given = {system.id: system for system in draft.systems}
    whole = {id for id, system in given.items() if system.keeps("main_orbit")}
    whole |= {place.id for place in draft.places if place.kind != "system" and place.description}
    survey = Survey(draft.chart, teller, namer, progress, len(draft.places) - len(whole))
    survey.claim(draft.factions)
    described = Described(draft.chart, survey)
    for place in sorted(draft.places, key=lambda place: by_neighbourhood(place.spot)):
        culture = culture_in(survey.owners.get(place.spot), place.spot, teller)
        system = given.get(place.id)
        if place.id in whole:
            described.add(Site(place=place, culture=culture, teller=teller, namer=namer), system)
        else:
            blank = given_by(place, teller)
            survey.begin(
                place, culture, with_main_world(blank, system, teller) if system else blank
            )
    yield from sorted([*survey.places(), *described.places], key=lambda place: place.id)
    yield from survey.systems()
    yield from described.systems()
    yield from draft.routes


def given_by(place: Place, teller: Teller) -> System:
    """A blank system with the place's stars and tech level locked into it."""
    stars = (structs.replace(star_of(each, teller), locked=("spectrum",)) for each in place.stars)
    known, society = known_of(place, teller, drafted=True), None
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
