"""Give an imported chart the systems that its file leaves out."""

from collections.abc import Iterator

from msgspec import structs

from farlane.dice.seeded import Seeded
from farlane.rulebook.book import Rulebook
from farlane.rules.setting.names import Namer
from farlane.rules.setting.profiles import known_of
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
    survey = Survey(draft.chart, teller, namer, progress, len(draft.places))
    survey.claim(draft.factions)
    for place in sorted(draft.places, key=lambda place: by_neighbourhood(place.spot)):
        culture = culture_in(survey.owners.get(place.spot), place.spot, teller)
        survey.begin(place, culture, given_by(place, teller))
    yield from survey.places()
    yield from survey.systems()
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
