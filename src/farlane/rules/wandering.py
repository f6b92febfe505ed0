"""Going off course, and finding new ways."""

from itertools import islice

from farlane.dice.source import Ask, Audience, Source
from farlane.rules.drives import Jump, Transit
from farlane.rules.game import Game
from farlane.rules.surroundings import rings, spread
from farlane.world.chart import Route
from farlane.world.hexes import Spot, distance, within

ASTRAY = Ask("trip.astray", "Where the ship comes out", Audience.SHIP)
NEW_ROUTE = Ask("trip.new-route", "A new route", Audience.WORLD)

_FARTHEST_STRAY = 30


def stray(game: Game, source: Source, far: int) -> None:
    """A chart too small for the full distance takes the ship as far as it can."""
    position = game.position
    spots = _spots_away(game, position.spot, min(far, _FARTHEST_STRAY))
    if not spots:
        return
    spot = source.pick(ASTRAY, spots, game.name_at)
    game.change(position, spot=spot, orbit=None, track=(*position.track[:-1], spot))
    game.kind.look_around(game, source)
    source.tell(f"{game.ship.name} is at {game.name_at(spot)}, not {game.name_at(position.spot)}.")


def _spots_away(game: Game, start: Spot, far: int) -> list[Spot]:
    if game.chart.hexed:
        box = game.chart.box
        spots = [spot for spot in within(start, far) if box.holds(spot)]
        farthest = max((distance(start, spot) for spot in spots), default=0)
        return [spot for spot in spots if distance(start, spot) == farthest]
    layers = list(islice(spread(start, Jump(game).onward), max(far, 0)))
    return [path[-1] for path in layers[-1]] if layers else []


def learn_route(game: Game, source: Source) -> None:
    here = game.position.spot
    if unknown := _unlinked(game, here):
        spot = source.pick(NEW_ROUTE, unknown, game.name_at)
        game.records.add(Route(a=here, b=spot, recorded=True))
        source.tell(f"A route from {game.name_at(here)} to {game.name_at(spot)} goes on the chart.")


def _unlinked(game: Game, here: Spot) -> list[Spot]:
    if game.chart.hexed:
        drive = Transit(game)
        return [spot for spot in drive.onward(here) if (leg := drive.leg(here, spot)) and leg.blind]
    linked = Jump(game).onward(here)
    unlinked = ([p.spot for p in ring if p.spot not in linked] for ring in rings(game, here))
    return next(filter(None, unlinked), [])
