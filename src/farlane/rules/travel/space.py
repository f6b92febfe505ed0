"""Ships in space, on a void sector or a jump network. See ``engine/chart_kinds.py``."""

from collections.abc import Mapping
from functools import cache
from itertools import chain, islice, pairwise

from farlane.dice.distribution import ways
from farlane.dice.source import Source
from farlane.rules.crew import recruiting
from farlane.rules.engine.chart_kinds import SPACE, ShipWords
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.rules.ship import fleet
from farlane.rules.ship.repairs import Repair
from farlane.rules.travel.drives import days_by, drive_of
from farlane.rules.travel.trips import flight as set_out
from farlane.rules.travel.trips import learn_route, not_hidden, rolled_trips
from farlane.world.chart import Place
from farlane.world.crew import Member
from farlane.world.hexes import Spot, around, distance
from farlane.world.paths import Path, cheapest_path
from farlane.world.ship import LaidUpShip, Position

__all__ = ["learn_route", "rolled_trips", "set_out"]


_STARTS_WEIGHED = 25
_FAR_OFF = 15  # hexes
_DETOUR = 3
_RISK = 60
_SAFE_DETOUR = 5
_SAFETY_FIRST = 10_000
_REAL_RISK = 0.25  # the chance that a leg's mishap throw comes up


def words(game: Game) -> ShipWords:
    return SPACE


def empty_name(game: Game, spot: Spot) -> str:
    return ""


def why_grounded(game: Game) -> str:
    ship = game.ship
    if not ship.working("engines"):
        return "its engines are destroyed"
    if ship.hull == 0:
        return "its Hull is at 0"
    # A table that keeps no crew sheets can still fly.
    if not game.fit and game.has_crew_sheets:
        return "no one is fit to take the helm"
    return ""


def look_around(game: Game, source: Source) -> None:
    """Where the ship is, is visited. Places a leg away go on the players' chart, unless hidden."""
    if game.here:
        game.change(game.here, hidden=False, unexplored=False, visited=True)
    for spot in drive_of(game, "transit").onward(game.position.spot):
        if (place := game.place_at(spot)) and place.unexplored:
            game.change(place, unexplored=False)


def way_to(game: Game, goal: Spot) -> Path | None:
    drive, start = drive_of(game), game.position.spot
    if game.chart.hexed and distance(start, goal) > _FAR_OFF:
        return None
    near = around(start, goal).grown(_DETOUR)

    def steps(spot: Spot, outwards: bool) -> list[tuple[Spot, float]]:
        onward = [to for to in drive.onward(spot) if not game.chart.hexed or near.holds(to)]
        legs = ((to, drive.leg(spot, to)) for to in not_hidden(game, onward))
        # A lower throw is a likelier mishap. A safe way round is worth several legs.
        return [(to, 1 + (_RISK / leg.throw if leg.throw else 0)) for to, leg in legs if leg]

    return cheapest_path(start, goal, steps)


def short_cut_to(game: Game, goal: Spot) -> tuple[Path, Path] | None:
    drive, start = drive_of(game), game.position.spot
    if not game.chart.hexed:
        return None
    near, throws = around(start, goal).grown(_SAFE_DETOUR), ways(drive.rules.dice)

    def risks_from(spot: Spot) -> dict[Spot, float]:
        legs = ((to, drive.leg(spot, to)) for to in not_hidden(game, drive.onward(spot)))
        return {to: _chance_of(leg.throw, throws) for to, leg in legs if leg}

    risks = game.memo(("risks", start, game.clock.day), lambda: cache(risks_from))

    def best(weight: float) -> Path | None:
        def steps(spot: Spot, outwards: bool) -> list[tuple[Spot, float]]:
            return [(to, 1 + weight * risk) for to, risk in risks(spot).items() if near.holds(to)]

        return cheapest_path(start, goal, steps)

    # Risk only breaks ties for the quickest way, and outweighs any number of legs for the safest.
    quick = best(1 / _SAFETY_FIRST)
    if not (quick and any(risks(a).get(b, 0) >= _REAL_RISK for a, b in pairwise(quick))):
        return None
    safe = best(_SAFETY_FIRST)
    return (safe, quick) if safe else None


def _chance_of(throw: int | None, throws: Mapping[int, int]) -> float:
    reached = sum(n for total, n in throws.items() if throw and total >= throw)
    return reached / sum(throws.values())


def days_for(game: Game, path: Path) -> int:
    recharging = max(0, game.position.charged_on - game.clock.day) if path[1:] else 0
    return recharging + days_by(drive_of(game).modes_along(path))


def other_repairs(game: Game) -> list[Repair]:
    return []


def roll_crew(game: Game, source: Source) -> list[Member]:
    return recruiting.roll_crew(game.book, source)


def roll_ship(game: Game, source: Source) -> int:
    ship, debt = recruiting.roll_ship(game.book, source)
    fleet.take_over(game, ship)
    return debt


def ship_for_sale(game: Game, source: Source) -> LaidUpShip:
    return fleet.as_laid_up(recruiting.roll_ship(game.book, source)[0])


def plain_of_type(game: Game, ship: LaidUpShip) -> LaidUpShip:
    return ship


def fitted_out(game: Game, ship: LaidUpShip) -> LaidUpShip:
    return ship


def ship_changed(game: Game) -> None:
    """Nothing follows from the sheet."""


def launch(game: Game, source: Source, start: Spot | None, vessel: str) -> None:
    fleet.take_over(game, recruiting.starting_ship(game.book, source))
    game.records.put(Position(spot=start or _good_start(game)))
    look_around(game, source)


def _good_start(game: Game) -> Spot:
    """A port near the middle, with as many charted ways out as can be had."""
    chart, drive = game.chart, drive_of(game)
    middle = Spot((chart.columns + 1) // 2, (chart.rows + 1) // 2)
    central = filter(None, chain([game.place_at(middle)], chain.from_iterable(rings(game, middle))))

    def appeal(place: Place) -> tuple[bool, bool, int]:
        legs = (drive.leg(place.spot, to) for to in drive.onward(place.spot))
        return place.civilised, place.zone == "none", sum(not leg.blind for leg in legs if leg)

    best = max(islice(central, _STARTS_WEIGHED), key=appeal, default=None)
    return best.spot if best else middle
