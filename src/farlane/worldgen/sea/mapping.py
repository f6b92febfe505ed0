"""Roll the sea's terrain and features: a hex at a time, or all that is left."""

from collections.abc import Iterator
from typing import cast, get_args

from msgspec import structs

from farlane import limits
from farlane.dice.source import Ask, Source
from farlane.rulebook.book import Rulebook
from farlane.rulebook.check import follow_up, results_of
from farlane.rulebook.phrases import phrase, too_many_rolls
from farlane.rules.engine.game import Game
from farlane.rules.story.triggers import world_rolled
from farlane.wording import folded
from farlane.world.chart import Place
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Spot, within
from farlane.world.sea import Feature, Sea, SeaHex, Terrain
from farlane.worldgen.sea import currents, wormholes
from farlane.worldgen.sea.features import roll_feature
from farlane.worldgen.sea.sea_map import SeaMap, known_planets, reveal_chart

MAPPING = Ask("sea.mapping", "Mapping the sea")

TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
FEATURES: tuple[Feature, ...] = get_args(Feature)


def roll_terrain(beside: Terrain | None, book: Rulebook, source: Source) -> Terrain:
    table = book.table(f"aether.terrain.{beside or 'alone'}")
    return cast(Terrain, folded(source.consult(MAPPING, table).result))


def roll_features(terrain: Terrain, book: Rulebook, source: Source, open_seas: bool) -> list[str]:
    """With every follow-up roll."""
    found = list(_features(f"aether.features.{terrain}", book, source))
    rules = book.sea
    if open_seas and "planet" in found:
        kept = source.throw(MAPPING, rules.open_seas_dice, rules.open_seas_throw)
        found = [each for each in found if kept or each != "planet"]
    return [each for each in found if each not in ("nothing", "special")]


def _features(name: str, book: Rulebook, source: Source) -> Iterator[str]:
    for _ in range(limits.TABLE_DEPTH):
        row = source.consult(MAPPING, book.table(name))
        yield from results_of(row)
        if not (name := follow_up(row)):
            return
    raise too_many_rolls(name)


def with_terrain(waters: SeaMap, spot: Spot, source: Source, coming: Spot | None = None) -> SeaHex:
    """By the hex that the ship is ``coming`` from, or else by a known neighbour at random."""
    if found := waters.hex(spot):
        return found
    known = [each for at in waters.beside(spot) if (each := waters.hex(at))]
    known = [each for each in known if each.spot == coming] or known
    beside = source.pick(MAPPING, known).terrain if known else None
    return waters.change(spot, terrain=roll_terrain(beside, waters.game.book, source))


def _roll_hex(
    waters: SeaMap, spot: Spot, source: Source, open_seas: bool, coming: Spot | None = None
) -> None:
    """A hex that the referee has given a feature or a current rolls for no other."""
    game, found = waters.game, with_terrain(waters, spot, source, coming)
    by_hand = waters.place(spot) or found.current != "none"
    rolled = [] if by_hand else roll_features(found.terrain, game.book, source, open_seas)
    current = next((each for each in ("confluence", "current") if each in rolled), found.current)
    waters.change(spot, settled=True, current=current)
    if kind := next((each for each in FEATURES if each in rolled), None):
        place = roll_feature(game, spot, kind, source)
        _save_rolled(waters, structs.replace(place, wormhole="wormhole" in rolled), source)
    if "wormhole" in rolled:
        wormholes.pair_or_wait(waters, spot)
    currents.join_up(waters, spot)


def _save_rolled(waters: SeaMap, place: Place, source: Source) -> None:
    """House rules for new worlds write on it, but their effects are not played."""
    place = waters.keep(place)
    if any(trigger.when == "world" for trigger in waters.game.book.triggers.values()):
        world_rolled(waters.game, source, place)
        waters.keep(waters.game.place_at(place.spot) or place)


def _count_settled(waters: SeaMap, more: int, source: Source) -> None:
    sea = waters.game.the(Sea)
    sea = waters.game.change(sea, settled=sea.settled + more)
    if sea.settled >= waters.box.right * waters.box.bottom:
        wormholes.pair_the_rest(waters, source)


def roll_hex(waters: SeaMap, spot: Spot, source: Source, coming: Spot | None = None) -> None:
    """Roll whatever is not yet known of one hex."""
    if not waters.is_settled(spot):
        _roll_hex(waters, spot, source, waters.game.the(Sea).open_seas, coming)
        _count_settled(waters, 1, source)


def map_the_rest(waters: SeaMap, source: Source, progress: Progress = no_progress) -> int:
    """The map grows outwards from what is there. Gives the number of hexes that were rolled."""
    game, box = waters.game, waters.box
    open_seas, total, rolled = game.the(Sea).open_seas, box.right * box.bottom, 0
    edge = sorted(Spot(x, y) for x, y, *_ in game.records.corners(SeaHex, box))
    edge = edge or [waters.middle]
    reached = set(edge)
    while edge:
        at = source.pick(MAPPING, range(len(edge)))
        edge[at], edge[-1] = edge[-1], edge[at]
        spot = edge.pop()
        if not waters.is_settled(spot):
            _roll_hex(waters, spot, source, open_seas)
            rolled += 1
            if rolled % 200 == 0:
                progress(len(reached) - len(edge), total)
        fresh = [each for each in waters.beside(spot) if each not in reached]
        reached.update(fresh)
        edge += fresh
    _count_settled(waters, rolled, source)
    return rolled


def after_resize(waters: SeaMap, source: Source) -> None:
    """After the chart has changed its size, which may have walled in a current or finished it."""
    settled = [each for each in waters.game.records.all(SeaHex) if each.settled]
    for each in settled:
        currents.mend(waters, each.spot)
    _count_settled(waters, len(settled) - waters.game.the(Sea).settled, source)


def roll_sea(game: Game, source: Source, as_explored: bool, progress: Progress) -> None:
    game.change(game.chart, name=phrase("aether.sea-name", game.book, source))
    waters = SeaMap(game)
    if not as_explored:
        map_the_rest(waters, source, progress)
        reveal_chart(waters)
    if not known_planets(game, waters.box):
        empty = (at for at in (waters.middle, *within(waters.middle, 1)) if waters.box.holds(at))
        if home := next((at for at in empty if not waters.place(at)), None):
            planet = roll_feature(game, home, "planet", source)
            _save_rolled(waters, structs.replace(planet, unexplored=False), source)
            roll_hex(waters, home, source)
