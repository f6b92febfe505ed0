"""What every change to a campaign's systems needs: their surroundings, and a way to be saved."""

from collections.abc import Iterable

from msgspec import structs

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.game import Game
from farlane.rules.setting.hooks import SECRETS, Plotter, hook_table
from farlane.rules.setting.names import Namer
from farlane.rules.setting.profiles import known_of
from farlane.rules.setting.schedule import SIGHT, SOCIAL
from farlane.rules.setting.site import Site
from farlane.rules.setting.spacing import spaced
from farlane.rules.setting.summary import Outline, in_step, outline
from farlane.rules.setting.systems import with_gate
from farlane.rules.setting.teller import Teller
from farlane.rules.setting.territories import culture_in, is_core, standing_tags
from farlane.rules.setting.vicinity import REACH, Vicinity
from farlane.rules.setting.wonders import WONDERS, Wonder
from farlane.world.chart import Faction, Place
from farlane.world.hexes import Box, Spot, around, within
from farlane.world.ship import Position
from farlane.world.systems import System

_TILE = 16


class Borders:
    """Who holds each hex, read a tile of the chart at a time."""

    def __init__(self, game: Game) -> None:
        self._records = game.records
        self._tiles: dict[tuple[int, int], dict[Spot, Faction]] = {}

    def at(self, spot: Spot) -> Faction | None:
        x, y = spot.x - spot.x % _TILE, spot.y - spot.y % _TILE
        if (x, y) not in self._tiles:
            box = Box(x, y, x + _TILE - 1, y + _TILE - 1)
            factions = reversed(self._records.crossing(Faction, box))
            self._tiles[x, y] = {s: f for f in factions for s in f.territory if box.holds(s)}
        return self._tiles[x, y].get(spot)


def system_of(game: Game, place_id: int) -> tuple[Place, System]:
    place, system = place_of(game, place_id), game.records.get(System, place_id)
    if system is None or place.kind != "system":
        raise Refusal(f"{place.name} has no stars or orbits. Make it a system, and roll it.")
    return place, system


def place_of(game: Game, place_id: int) -> Place:
    if place := game.records.get(Place, place_id):
        return place
    raise Refusal("That place is no longer on the chart. Undo to bring it back, or pick another.")


class Desk:
    def __init__(self, game: Game, source: Source) -> None:
        self.game, self.borders, self._chart = game, Borders(game), game.chart
        self.teller = Teller(game.book, source)
        self.namer = Namer(self.teller, lambda name: game.records.named(Place, name))
        self.outlines: dict[Spot, Outline | None] = {}

    def outline_at(self, spot: Spot) -> Outline | None:
        if spot not in self.outlines:
            place = self.game.place_at(spot)
            system = self.game.records.get(System, place.id) if place else None
            self.outlines[spot] = outline(place, system, self.teller) if place else None
        return self.outlines[spot]

    def near(self, spot: Spot) -> Vicinity:
        return Vicinity(spot, self.outline_at, self.borders.at)

    def site(self, place: Place, system: System | None = None) -> Site:
        owner = self.borders.at(place.spot)
        society = system.society if system else None
        tags = standing_tags(place, owner)
        if society and self._in_plans(place):
            tags |= {"storied"}
        return Site(
            place=place,
            culture=(society and society.culture) or culture_in(owner, place.spot, self.teller),
            teller=self.teller,
            namer=self.namer,
            tags=tags,
            known=known_of(place, self.teller),
        )

    def _in_plans(self, place: Place) -> bool:
        """Whether a faction has designs on it, in which case it had better stay settled."""
        near = filter(None, map(self.borders.at, [place.spot, *within(place.spot, REACH)]))
        return any(place.name in text for f in near for text in (f.aim, f.quarrel, f.secret))

    def recall(self, spot: Spot) -> None:
        """Take the rows that the neighbourhood already has out of the decks."""
        for system in self.game.records.inside(System, around(spot).grown(REACH + 2)):
            world = system.main_world
            used = {SIGHT.table: world.sight, SECRETS: world.secret}
            used[hook_table(world, main=True)] = world.hook
            if world.society:
                used |= {t.table: getattr(world.society, t.key) for t in SOCIAL if t.dealt}
            for table, text in used.items():
                if row := self.teller.stock(table).row_for(text):
                    self.teller.spend(table, row)

    def save(self, site: Site, before: System | None, after: System) -> System:
        """Keep a changed system, with all that follows from it, here and nearby."""
        was = outline(site.place, before, self.teller)
        after = self.keep(site, before, after)
        if self.outline_at(after.spot) != was:
            self.mend([after.spot])
        return after

    def keep(self, site: Site, before: System | None, after: System) -> System:
        game = self.game
        after = with_gate(structs.replace(after, orbits=spaced(after.orbits, after.stars)), site)
        after = Plotter(after, site, self.near(after.spot)).system()
        after = structs.replace(after, core=is_core(after, self._chart, self.borders.at, game.book))
        game.records.put(after)
        game.records.put(in_step(site.place, before, after, self.teller))
        self.outlines[after.spot] = outline(site.place, after, self.teller)
        position = game.records.get(Position)
        if position and position.spot == after.spot and (position.orbit or 0) > len(after.orbits):
            game.change(position, orbit=None)
        return after

    def mend(self, spots: Iterable[Spot]) -> None:
        """Retell the unlocked stories around these hexes that are no longer true."""
        near = dict.fromkeys(each for spot in spots for each in (spot, *within(spot, REACH)))
        for place in filter(None, map(self.game.place_at, near)):
            self.mend_place(place)

    def mend_place(self, place: Place) -> None:
        records, near = self.game.records, self.near(place.spot)
        if place.kind in WONDERS:
            if place.description:
                records.put(Wonder(self.site(place), near).told(afresh=False))
        elif system := records.get(System, place.id):
            records.put(Plotter(system, self.site(place, system), near).system())


def opened(game: Game, place_id: int, source: Source) -> tuple[Desk, Site, System]:
    place, system = system_of(game, place_id)
    desk = Desk(game, source)
    desk.recall(place.spot)
    return desk, desk.site(place, system), system
