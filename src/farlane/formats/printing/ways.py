"""Every charted way between places."""

from collections.abc import Collection

from farlane.rules.drives import Transit, drive_of
from farlane.rules.game import Game
from farlane.world.chart import Route, WormholePair
from farlane.world.hexes import Spot, neighbours


def ways_of(game: Game, spots: Collection[Spot]) -> list[Route]:
    """The routes on record, and those between neighbours that the rules take as read."""
    marked = game.records.all(Route)
    ends = {frozenset((route.a, route.b)) for route in marked}
    drive = drive_of(game, Transit.name)
    # Only a sector has lanes: a sea is sailed hex by hex, and a network has just its jumps.
    laned = spots if game.chart.kind == "void" else ()
    beside = ((a, b) for a in laned for b in neighbours(a) if a < b and b in spots)
    implied = [
        Route(a=a, b=b)
        for a, b in beside
        if frozenset((a, b)) not in ends and (leg := drive.leg(a, b)) and not leg.blind
    ]
    return [*marked, *implied, *game.records.all(WormholePair)]
