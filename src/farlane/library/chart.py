"""The places on the chart."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from farlane.library.arguments import checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result, extended
from farlane.rules.engine.game import Game
from farlane.wording import folded, listing
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.sea import Sailing
from farlane.world.systems import Orbit, Pirates, Star, System
from farlane.worldgen.profiles import imported_today

# The keys of ``PlaceDetail.waters`` that are not just their titles in lower case.
WATERS_KEYS = {"Waters": "terrain", "The crew": "crew"}


class PlaceListing(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("zone",)
    hex: str | None
    name: str
    kind: str
    civilised: bool
    blacklisted: bool
    wormhole: bool
    tech_level: int | None
    zone: str


class NamedOrbit(Orbit, frozen=True, kw_only=True):
    name: str


class ChartedRoute(Result, frozen=True):
    to: str
    kind: str


class PlaceDetail(Place, Result, frozen=True, kw_only=True):
    """A place with all that is known of it or, with no ``kind``, an empty hex of the sea."""

    IN_JSON_IF_SET = ("waters",)
    hex: str | None
    faction: str | None = None
    routes: tuple[ChartedRoute, ...] = ()
    waters: dict[str, str] | None = None
    # For a star system:
    suns: tuple[Star, ...] = ()
    orbits: tuple[NamedOrbit, ...] = ()
    main_orbit: int = 0
    core: bool = False
    age: str | None = None
    pirates: Pirates = Pirates()

    def _left_out(self) -> Iterable[str]:
        if not self.kind:
            return set(self.__struct_fields__) - {"name", "hex", "waters"}
        unused = () if self.orbits else ("suns", "orbits", "main_orbit", "core", "age", "pirates")
        return *super()._left_out(), *unused


@checked_methods
class ChartCommands(CampaignBase):
    def places(self, *, search: str = "") -> list[PlaceListing]:
        """The places on the chart, or those with ``search`` in their name."""
        with self._reading() as game:
            chart = game.chart
            found = [p for p in game.records.all(Place) if folded(search) in folded(p.name)]
        found.sort(key=lambda place: place.spot if chart.hexed else (folded(place.name),))
        keys = PlaceListing.__struct_fields__[1:]
        return [
            PlaceListing(hex=chart.label(p.spot), **{k: getattr(p, k) for k in keys}) for p in found
        ]

    def show(self, place: str) -> PlaceDetail:
        """One place in full, secrets and all. Give its name in any letter case, or its hex."""
        with self._reading() as game:
            spot = game.find_spot(place)
            waters = _waters(game, spot)
            facts: dict[str, Any] = {"hex": game.chart.label(spot), "waters": waters}
            if waters and not game.place_at(spot):
                facts |= {"name": game.name_at(spot), "kind": "", "spot": spot}
                return PlaceDetail(**facts)
            found = game.find_place(place)
            if faction := game.faction_at(spot):
                facts["faction"] = faction.name
            if others := [each.name for each in game.places_at(spot) if each.id != found.id]:
                facts["waters"] = (waters or {}) | {"also": listing(others)}
            if not waters:
                facts["routes"] = _charted_routes(game, spot)
            if system := game.records.get(System, found.id):
                facts |= _system_facts(system)
                found = structs.replace(found, imported=imported_today(game, found))
            return extended(found, PlaceDetail, **facts)


def _waters(game: Game, spot: Spot) -> dict[str, str] | None:
    if game.records.get(Sailing) is None:
        return None
    from farlane.rules.sea.hex_facts import hex_facts

    facts = hex_facts(game, spot).items()
    return {WATERS_KEYS.get(title, title.lower()): words for title, words in facts} or None


def _charted_routes(game: Game, spot: Spot) -> tuple[ChartedRoute, ...]:
    from farlane.rules.travel.drives import drive_of

    drive = drive_of(game, "transit")
    legs = ((to, drive.leg(spot, to)) for to in drive.onward(spot))
    return tuple(
        ChartedRoute(game.name_at(to), leg.kind) for to, leg in legs if leg and not leg.blind
    )


def _system_facts(system: System) -> dict[str, Any]:
    return {
        "suns": system.stars,
        "orbits": tuple(extended(each, NamedOrbit, name=each.body.name) for each in system.orbits),
        "main_orbit": system.main_orbit,
        "core": system.core,
        "age": system.age or None,
        "pirates": system.pirates,
    }
