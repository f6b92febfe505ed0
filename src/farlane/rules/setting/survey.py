"""Bring a chart's places to life, rolled or imported."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from farlane.rules.setting.hooks import Plotter
from farlane.rules.setting.names import Namer
from farlane.rules.setting.profiles import known_of
from farlane.rules.setting.site import Site
from farlane.rules.setting.summary import Outline, in_step, outline
from farlane.rules.setting.systems import roll_heart, roll_rest
from farlane.rules.setting.teller import Teller
from farlane.rules.setting.territories import is_core, standing_tags
from farlane.rules.setting.vicinity import Vicinity
from farlane.rules.setting.wonders import WONDERS, Wonder
from farlane.world.chart import Chart, Faction, Place
from farlane.world.draft import Progress
from farlane.world.hexes import Spot
from farlane.world.systems import System

# Places are rolled a square at a time, so that the rows dealt lately are the ones nearby.
NEIGHBOURHOOD = 10


def by_neighbourhood(spot: Spot) -> tuple[int, int, Spot]:
    return (spot.x - 1) // NEIGHBOURHOOD, (spot.y - 1) // NEIGHBOURHOOD, spot


class Survey:
    """Every place is begun before any is finished, so that hooks can speak of neighbours."""

    def __init__(
        self, chart: Chart, teller: Teller, namer: Namer, progress: Progress, places: int
    ) -> None:
        self._chart, self._teller, self._namer, self._progress = chart, teller, namer, progress
        self._done, self._total = 0, 2 * places
        self._begun: dict[int, tuple[Place, str, System | None]] = {}
        self.outlines: dict[Spot, Outline] = {}
        self.owners: dict[Spot, Faction] = {}

    def claim(self, factions: Iterable[Faction]) -> None:
        for faction in factions:
            for spot in faction.territory:
                self.owners.setdefault(spot, faction)

    def begin(self, place: Place, culture: str, given: System | None = None) -> None:
        """``given`` holds, under lock, whatever an imported system must have."""
        heart = None
        if place.kind == "system":
            heart = roll_heart(self._site(place, culture, drafted=given is not None), given)
            place = in_step(place, None, heart, self._teller)
        self._begun[place.id] = place, culture, heart
        self.outlines[place.spot] = outline(place, heart, self._teller)
        self._tick()

    def places(self) -> list[Place]:
        places = [
            Wonder(self._site(place, culture), self._near(place)).told(afresh=True)
            if place.kind in WONDERS
            else place
            for place, culture, _ in self._begun.values()
        ]
        return sorted(places, key=lambda place: place.id)

    def systems(self) -> Iterator[System]:
        for place, culture, heart in self._begun.values():
            if heart:
                site = self._site(place, culture)
                system = Plotter(roll_rest(heart, site), site, self._near(place)).system()
                core = is_core(system, self._chart, self.owners.get, self._teller.book)
                yield structs.replace(system, core=core)
            self._tick()

    def _site(self, place: Place, culture: str, *, drafted: bool = False) -> Site:
        return Site(
            place=place,
            culture=culture,
            teller=self._teller,
            namer=self._namer,
            tags=standing_tags(place, self.owners.get(place.spot)),
            known=known_of(place, self._teller, drafted=drafted),
        )

    def _near(self, place: Place) -> Vicinity:
        return Vicinity(place.spot, self.outlines.get, self.owners.get)

    def _tick(self) -> None:
        self._done += 1
        self._progress(self._done, self._total)
