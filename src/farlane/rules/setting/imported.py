"""Give an imported chart the systems that its file leaves out."""

from collections.abc import Iterator

from farlane.rulebook.book import Rulebook
from farlane.world.chart import Place
from farlane.world.draft import Draft, Progress, no_progress
from farlane.world.records import Record
from farlane.world.systems import Body, Orbit, Society, Star, System


def flesh_out(
    draft: Draft, book: Rulebook, seed: str, progress: Progress = no_progress
) -> Iterator[Record]:
    yield from (draft.chart, *draft.factions, *draft.places)
    yield from (first_system(place) for place in draft.places if place.kind == "system")
    yield from draft.routes
    progress(1, 1)


def first_system(place: Place) -> System:
    world = Body(name=place.name, society=Society(age="Middle Interstellar"))
    giant = Body(name=f"{place.name} II", scale=9)
    orbits = (
        Orbit(number=1, kind="terrestrial", body=world),
        Orbit(number=2, kind="gas giant", body=giant, moons=(Body(name=f"{giant.name} a"),)),
    )
    stars = tuple(Star(spectrum=spectrum) for spectrum in place.stars or ("G2 V",))
    return System(id=place.id, spot=place.spot, stars=stars, orbits=orbits)
