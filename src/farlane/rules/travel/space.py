"""Ships in space, on a void sector or a jump network. See ``engine/chart_kinds.py``."""

from collections.abc import Mapping
from functools import cache
from itertools import chain, islice, pairwise

from farlane.dice.distribution import ways
from farlane.dice.source import Ask, Audience, Source
from farlane.errors import Refusal
from farlane.rules.crew import recruiting
from farlane.rules.engine.chart_kinds import SPACE, ShipWords
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.rules.engine.steps import Steps
from farlane.rules.ship import fleet
from farlane.rules.ship.repairs import Repair
from farlane.rules.travel.drives import (
    JumpDrive,
    TransitDrive,
    days_by,
    drive_of,
    is_aboard,
    trip_drive,
)
from farlane.rules.travel.trips import SetOut
from farlane.world.chart import Place, Route
from farlane.world.crew import Member
from farlane.world.hexes import Spot, around, distance
from farlane.world.paths import Path, cheapest_path, paths_by_length
from farlane.world.ship import LaidUpShip, Position

NEW_ROUTE = Ask("trip.new-route", "A new route", Audience.WORLD)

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


def set_out(game: Game, path: Path, drive: str | None) -> Steps:
    flown = drive_of(game, drive)
    modes = flown.modes_along(path)
    for mode, (a, b) in zip(modes, pairwise(path), strict=True):
        if not is_aboard(game, mode.name):
            lacks = f"{game.ship.name} has no {mode.name} drive"
            raise Refusal(f"{lacks}. Fit one on the ship's sheet.")
        if not game.chart.box.holds(b) or mode.leg(a, b) is None:
            raise Refusal(f"No {mode.name} goes from {game.name_at(a)} to {game.name_at(b)}.")
    return [SetOut(path, trip_drive(modes))]


def rolled_trips(game: Game) -> list[Path]:
    """Where a rolled destination can be: ports a few safe legs off or, failing that, one leg."""
    drive, start = drive_of(game), game.position.spot

    def safely(spot: Spot) -> list[Spot]:
        onward = _not_hidden(game, drive.onward(spot))
        return [to for to in onward if (leg := drive.leg(spot, to)) and not leg.throw]

    by_length = paths_by_length(start, safely, game.book.turn.rolled_trip)
    safe = [path for paths in by_length for path in paths]
    paths = safe or [(start, spot) for spot in _not_hidden(game, drive.onward(start))]
    ends = ((path, game.place_at(path[-1])) for path in paths)
    return [path for path, place in ends if place and place.civilised] or paths


def _not_hidden(game: Game, spots: list[Spot]) -> list[Spot]:
    """The dice do not lead the crew to a place that the referee has hidden."""
    return [spot for spot in spots if not ((place := game.place_at(spot)) and place.hidden)]


def learn_route(game: Game, source: Source) -> None:
    here = game.position.spot
    if unknown := _not_hidden(game, _unlinked(game, here)):
        spot = source.pick(NEW_ROUTE, unknown, game.name_at)
        game.records.add(Route(a=here, b=spot, recorded=True, traded=True))
        source.tell(f"A route from {game.name_at(here)} to {game.name_at(spot)} goes on the chart.")


def _unlinked(game: Game, here: Spot) -> list[Spot]:
    if game.chart.hexed:
        drive = TransitDrive(game)
        return [spot for spot in drive.onward(here) if (leg := drive.leg(here, spot)) and leg.blind]
    linked = JumpDrive(game).onward(here)
    unlinked = ([p.spot for p in ring if p.spot not in linked] for ring in rings(game, here))
    return next(filter(None, unlinked), [])


def way_to(game: Game, goal: Spot) -> Path | None:
    drive, start = drive_of(game), game.position.spot
    if game.chart.hexed and distance(start, goal) > _FAR_OFF:
        return None
    near = around(start, goal).grown(_DETOUR)

    def steps(spot: Spot, outwards: bool) -> list[tuple[Spot, float]]:
        onward = [to for to in drive.onward(spot) if not game.chart.hexed or near.holds(to)]
        legs = ((to, drive.leg(spot, to)) for to in _not_hidden(game, onward))
        # A lower throw is a likelier mishap. A safe way round is worth several legs.
        return [(to, 1 + (_RISK / leg.throw if leg.throw else 0)) for to, leg in legs if leg]

    return cheapest_path(start, goal, steps)


def short_cut_to(game: Game, goal: Spot) -> tuple[Path, Path] | None:
    drive, start = drive_of(game), game.position.spot
    if not game.chart.hexed:
        return None
    near, throws = around(start, goal).grown(_SAFE_DETOUR), ways(drive.rules.dice)

    def risks_from(spot: Spot) -> dict[Spot, float]:
        legs = ((to, drive.leg(spot, to)) for to in _not_hidden(game, drive.onward(spot)))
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
