"""What lies near a spot: by hexes on a hex chart, and by jumps on a network."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from farlane.rules.engine.game import Game
from farlane.world.chart import Place, is_charted
from farlane.world.hexes import Spot, around, distance, gap
from farlane.world.paths import Path, paths_by_length


def linked_to(game: Game, spot: Spot) -> list[Spot]:
    return sorted(route.other_end(spot) for route in game.routes_at(spot))


def rings(game: Game, spot: Spot) -> Iterator[list[Place]]:
    """Every other place, in groups at the same distance, nearest first."""
    return _by_hexes(game, spot) if game.chart.hexed else _by_jumps(game, spot)


def _by_hexes(game: Game, spot: Spot) -> Iterator[list[Place]]:
    def away(place: Place) -> int:
        return distance(spot, place.spot)

    inner, outer = 0, 3
    while inner < game.chart.columns + game.chart.rows:
        near = game.records.inside(Place, around(spot).grown(outer))
        band = sorted((place for place in near if inner < away(place) <= outer), key=away)
        yield from (list(ring) for _, ring in groupby(band, away))
        inner, outer = outer, outer * 2


def _by_jumps(game: Game, spot: Spot) -> Iterator[list[Place]]:
    linked = {spot}
    for paths in paths_by_length(spot, partial(linked_to, game)):
        linked.update(path[-1] for path in paths)
        yield [place for path in paths if (place := game.place_at(path[-1]))]
    apart = [place for place in game.records.all(Place) if place.spot not in linked]
    apart.sort(key=lambda place: gap(place.spot, spot))
    yield from ([place] for place in apart)


def ports_reached(game: Game, paths: Iterable[Path]) -> list[tuple[Place, Path]]:
    """Each port that one of these ways ends at, with the way. A hex of the sea may have several."""
    ports = []
    for path in dict.fromkeys(paths):
        places = game.places_at(path[-1])
        # One that the crew has yet to find is not offered beside those that it knows.
        for place in list(filter(is_charted, places)) or places:
            if place.civilised and not place.hidden:
                ports.append((place, path))
    return ports


def nearest_planet(game: Game) -> Place | None:
    """The closest civilised place that is not hidden, and the port of departure on a tie."""
    if game.here and game.here.civilised:
        return game.here
    for ring in rings(game, game.position.spot):
        if planets := [place for place in ring if place.civilised and not place.hidden]:
            return next((p for p in planets if p.spot == game.position.departed), planets[0])
    return None
