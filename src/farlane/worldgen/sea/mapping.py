"""Roll the sea's terrain and features: a hex at a time, or all that is left."""

from collections.abc import Callable, Iterator
from typing import get_args

from farlane import limits
from farlane.dice.source import Ask, Source
from farlane.rulebook.book import Rulebook
from farlane.rulebook.check import follow_up, results_of
from farlane.rulebook.phrases import phrase, too_many_rolls
from farlane.wording import folded
from farlane.world.chart import Place
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Spot, within
from farlane.world.sea import Feature, Sea, SeaHex, Terrain
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.sea import currents, wormholes
from farlane.worldgen.sea.features import roll_feature
from farlane.worldgen.sea.sea_map import SeaMap, known_planets, reveal_chart

MAPPING = Ask("sea.mapping", "Mapping the sea")

TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
FEATURES: tuple[Feature, ...] = get_args(Feature)
OnNewPlace = Callable[[Place], object]


class SeaMapper:
    """``on_new_place`` may change each feature's record, straight after it is rolled and saved."""

    def __init__(
        self, atlas: EditableAtlas, source: Source, on_new_place: OnNewPlace | None = None
    ) -> None:
        self._atlas, self._source, self._on_new_place = atlas, source, on_new_place
        self.sea_map, self._open_seas = SeaMap(atlas), atlas.the(Sea).open_seas

    def roll_sea(self, as_explored: bool, progress: Progress) -> None:
        """A new sea: mapped ahead, or only a home port, with the rest rolled as it is explored."""
        atlas, sea_map = self._atlas, self.sea_map
        atlas.change(atlas.chart, name=phrase("aether.sea-name", atlas.book, self._source))
        if not as_explored:
            self.map_the_rest(progress)
            reveal_chart(sea_map)
        if not known_planets(atlas, sea_map.box):
            middle = filter(sea_map.box.holds, (sea_map.middle, *within(sea_map.middle, 1)))
            if home := next((spot for spot in middle if not sea_map.place(spot)), None):
                self._add_feature(home, "planet", unexplored=False)
                self.roll_hex(home)

    def map_the_rest(self, progress: Progress = no_progress) -> int:
        """The map grows outwards from what is there. Returns the number of hexes rolled."""
        sea_map, box, rolled = self.sea_map, self.sea_map.box, 0
        edge = sorted(Spot(x, y) for x, y, *_ in self._atlas.records.corners(SeaHex, box))
        edge = edge or [sea_map.middle]
        reached = set(edge)
        while edge:
            at = self._source.pick(MAPPING, range(len(edge)))
            edge[at], edge[-1] = edge[-1], edge[at]
            spot = edge.pop()
            if not sea_map.is_settled(spot):
                self._settle(spot)
                rolled += 1
                if rolled % 200 == 0:
                    progress(len(reached) - len(edge), box.right * box.bottom)
            fresh = [each for each in sea_map.beside(spot) if each not in reached]
            reached.update(fresh)
            edge += fresh
        self._count_settled(rolled)
        return rolled

    def roll_hex(self, spot: Spot, coming: Spot | None = None) -> None:
        """Roll whatever is not yet known of one hex."""
        if not self.sea_map.is_settled(spot):
            self._settle(spot, coming)
            self._count_settled(1)

    def roll_terrain(self, spot: Spot, coming: Spot | None = None) -> SeaHex:
        """If the hex has none. It goes by the hex the ship is ``coming`` from, or any neighbour."""
        sea_map = self.sea_map
        if found := sea_map.hex(spot):
            return found
        known = [each for at in sea_map.beside(spot) if (each := sea_map.hex(at))]
        known = [each for each in known if each.spot == coming] or known
        beside = self._source.pick(MAPPING, known).terrain if known else "alone"
        row = self._source.roll_on(MAPPING, self._atlas.book.table(f"aether.terrain.{beside}"))
        return sea_map.change(spot, terrain=folded(row.result))

    def after_resize(self) -> None:
        """A change of size may have walled in a current, or left no hex to roll."""
        settled = [each for each in self._atlas.records.all(SeaHex) if each.settled]
        for each in settled:
            currents.mend(self.sea_map, each.spot)
        self._count_settled(len(settled) - self._atlas.the(Sea).settled)

    def _settle(self, spot: Spot, coming: Spot | None = None) -> None:
        """A hex that the referee has given a feature or a current rolls for no other."""
        sea_map, found = self.sea_map, self.roll_terrain(spot, coming)
        by_hand = sea_map.place(spot) or found.current != "none"
        book, source = self._atlas.book, self._source
        rolled = [] if by_hand else roll_features(found.terrain, book, source, self._open_seas)
        current = next((c for c in ("confluence", "current") if c in rolled), found.current)
        sea_map.change(spot, settled=True, current=current)
        # A hex has one wormhole at most, and it is part of the first of any other features.
        kinds: list[Feature] = [
            kind for kind in FEATURES if kind != "wormhole" for _ in range(rolled.count(kind))
        ]
        if "wormhole" in rolled and not kinds:
            kinds = ["wormhole"]
        for number, kind in enumerate(kinds):
            self._add_feature(spot, kind, wormhole="wormhole" in rolled and not number)
        if "wormhole" in rolled:
            wormholes.pair_or_wait(sea_map, spot)
        currents.join_up(sea_map, spot)

    def _add_feature(self, spot: Spot, kind: Feature, **changes: bool) -> None:
        place = self.sea_map.save(roll_feature(self._atlas, spot, kind, self._source), **changes)
        if self._on_new_place:
            self._on_new_place(place)
            self.sea_map.save(self._atlas.records.get(Place, place.id) or place)

    def _count_settled(self, more: int) -> None:
        sea, box = self._atlas.the(Sea), self.sea_map.box
        if self._atlas.change(sea, settled=sea.settled + more).settled >= box.right * box.bottom:
            wormholes.pair_the_rest(self.sea_map, self._source)


def roll_features(terrain: Terrain, book: Rulebook, source: Source, open_seas: bool) -> list[str]:
    found = list(_results(f"aether.features.{terrain}", book, source))
    if open_seas and "planet" in found:
        kept = source.throw(MAPPING, book.sea.open_seas_dice, book.sea.open_seas_throw)
        found = [each for each in found if kept or each != "planet"]
    return [each for each in found if each not in ("nothing", "special")]


def _results(table: str, book: Rulebook, source: Source) -> Iterator[str]:
    """What a roll on the table gives, with every follow-up roll."""
    for _ in range(limits.TABLE_DEPTH):
        row = source.roll_on(MAPPING, book.table(table))
        yield from results_of(row)
        if not (table := follow_up(row)):
            return
    raise too_many_rolls(table)
