"""Look at places, the crew, the ledger and the journal. Nothing here changes the campaign."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import structs

from farlane.campaign import journal
from farlane.library.arguments import checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result, extended
from farlane.library.status import LogEntry, log_entry
from farlane.publish.sheets import (
    CompanyList,
    MemberSheet,
    ShipSheet,
    company_lists,
    laid_up_sheets,
    member_sheets,
)
from farlane.rules.engine.game import Game
from farlane.wording import folded, listing
from farlane.world.cargo import Cargo
from farlane.world.chart import Place
from farlane.world.crew import Item, Member
from farlane.world.hexes import Spot
from farlane.world.money import SUMS, LedgerEntry
from farlane.world.sea import Sailing
from farlane.world.ship import LaidUpShip, Ship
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


class CrewDetail(Result, frozen=True, kw_only=True):
    """It also has each declared list of records, such as ``stash``, ``rivals`` and ``rumours``."""

    members: list[Member]
    carried: list[Item]  # each by its ``holder``
    ship: Ship
    laid_up: list[LaidUpShip]
    cargo: list[Cargo]  # each by its ``ship``, which is 0 for the one under way
    story_points: int
    member_sheets: list[MemberSheet]
    ship_sheet: ShipSheet
    laid_up_sheets: list[ShipSheet]
    lists: dict[str, CompanyList]

    def __getattr__(self, name: str) -> list[Any]:
        if name == "lists" or name not in self.lists:
            raise AttributeError(name)
        return [row.record for row in self.lists[name].rows]

    def _json_keys(self) -> list[str]:
        return ["members", "carried", *self.lists, "ship", "laid_up", "cargo", "story_points"]


class LedgerLine(Result, frozen=True, kw_only=True):
    id: int
    reason: str
    day: int
    since: int | None  # a running cost covers the days after this one
    turn: int
    credits: float
    debt: float
    ship_debt: float


class Ledger(Result, frozen=True, kw_only=True):
    credits: float
    debt: float
    ship_debt: float
    entries: list[LedgerLine]


@checked_methods
class LookCommands(CampaignBase):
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

    def crew(self) -> CrewDetail:
        """The crew, the ship, the stash, rivals and rumours."""
        with self._reading() as game:
            return CrewDetail(
                members=game.sheets_of(game.records.all(Member)),
                carried=[item for item in game.records.all(Item) if item.holder],
                ship=game.ship,
                story_points=game.company.story_points,
                member_sheets=member_sheets(game),
                ship_sheet=ShipSheet(game),
                laid_up=game.records.all(LaidUpShip),
                laid_up_sheets=laid_up_sheets(game),
                cargo=game.records.all(Cargo),
                lists={each.listing.heading.lower(): each for each in company_lists(game)},
            )

    def ledger(self) -> Ledger:
        """Every change of credits and debt, with its reason."""
        with self._reading() as game:
            entries, company, unit = game.records.all(LedgerEntry), game.company, game.book.unit

        def sums(record: object) -> dict[str, Any]:
            return {key: unit.number(getattr(record, key)) for key in SUMS}

        lines = [
            LedgerLine(id=e.id, reason=e.reason, day=e.day, since=e.since, turn=e.turn, **sums(e))
            for e in entries
        ]
        return Ledger(**sums(company), entries=lines)

    def log(
        self,
        *,
        last: Annotated[int, range(1, 10**9 + 1)] | None = None,
        search: str = "",
        story: bool = False,
    ) -> list[LogEntry]:
        """The journal, oldest first. ``story`` leaves out edits and other bookkeeping."""
        with self._open() as file, file.reading():
            return list(map(log_entry, journal.read(file.db, last, search=search, edits=not story)))


def _waters(game: Game, spot: Spot) -> dict[str, str] | None:
    if game.records.get(Sailing) is None:
        return None
    from farlane.rules.sea.status import hex_facts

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
