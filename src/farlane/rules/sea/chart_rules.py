"""The sea's side of the protocol in ``engine/chart_kinds.py``."""

from functools import partial
from itertools import chain, islice, pairwise
from math import ceil

from msgspec import structs

from farlane.dice.source import Source
from farlane.rulebook.phrases import WORDING, phrase
from farlane.rules.crew import recruiting
from farlane.rules.crew.ashore import why_out_of_reach
from farlane.rules.crew.items import sign_on
from farlane.rules.crew.size import is_full
from farlane.rules.engine.chart_kinds import SEA, ShipWords
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.rules.sea import vessels
from farlane.rules.sea.days import set_wind
from farlane.rules.sea.lookout import learn_route, look_out
from farlane.rules.sea.navigation import CoursePlotter, is_wormhole_step
from farlane.rules.sea.vessels import why_grounded
from farlane.rules.sea.voyages import set_out
from farlane.rules.sea.weather import Wind
from farlane.rules.ship import fleet
from farlane.rules.ship.repairs import Repair
from farlane.world.chart import is_charted
from farlane.world.crew import Member
from farlane.world.hexes import Spot, around, distance
from farlane.world.money import CREDIT
from farlane.world.paths import Path
from farlane.world.sea import Sailing, Sea, SeaHex, terrain_words
from farlane.world.ship import LaidUpShip, Position, Ship
from farlane.worldgen.sea.sea_map import SeaMap

__all__ = ["learn_route", "set_out", "why_grounded"]

_PORTS_WEIGHED = 6
_TRIES = 5
_HELM_AWAITED = 2  # turns
_FAR_OFF = 25  # hexes


def words(game: Game) -> ShipWords:
    vessel = game.book.sea.vessels.get(game.the(Sailing).vessel)
    return structs.replace(SEA, engines=vessels.drive_name(vessel).lower()) if vessel else SEA


def empty_name(game: Game, spot: Spot) -> str:
    found = next(iter(game.records.inside(SeaHex, around(spot))), None)
    terrain = found.terrain if found and found.fog != "unknown" else None
    return f"{terrain_words(terrain)} {game.chart.label(spot)}"


def look_around(game: Game, source: Source) -> None:
    game.change(game.the(Sailing), towards=None, progress="0")
    look_out(game, source)


def rolled_trips(game: Game) -> list[Path]:
    """To one of the nearest known ports or, with none in reach, to a neighbouring hex."""
    plotter, here = CoursePlotter(game), game.position.spot
    near = chain.from_iterable(rings(game, here))
    ports = islice((p for p in near if p.civilised and is_charted(p)), _PORTS_WEIGHED)
    paths = [path for port in ports if (path := plotter.plot(here, port.spot))]
    return paths or [(here, to) for to in plotter.sea_map.beside(here) if plotter.can_go(here, to)]


def way_to(game: Game, goal: Spot) -> Path | None:
    here = game.position.spot
    return CoursePlotter(game).plot(here, goal) if distance(here, goal) <= _FAR_OFF else None


def short_cut_to(game: Game, goal: Spot) -> tuple[Path, Path] | None:
    """The short cut is through a storm."""
    here, plotter = game.position.spot, CoursePlotter(game)
    quick = plotter.plot(here, goal, safest=False)
    safe = plotter.plot(here, goal) if quick and plotter.storms_on(quick) else None
    return (safe, quick) if safe and quick and safe != quick else None


def days_for(game: Game, path: Path) -> int:
    plotter = CoursePlotter(game)
    steps = (plotter.way(a, b) for a, b in pairwise(path) if not is_wormhole_step(a, b))
    return ceil(sum(1 / (plotter.usual_rate(step) or 1) for step in steps))


def other_repairs(game: Game) -> list[Repair]:
    """A helm, if there is none. A relief, if the only one has long to heal and there is a berth."""
    at_hand = (m for m in game.living if not why_out_of_reach(game, m.name, m.ashore))
    waits = [member.healing for member in at_hand if member.caster]
    relief = len(waits) == 1 and waits[0] > _HELM_AWAITED
    if is_full(game) or not game.has_crew_sheets or (waits and not (relief and _has_a_berth(game))):
        return []
    cost = game.book.sea.helm_price * CREDIT
    return [Repair("helm", "Hire a magic-user for the helm", cost, True, partial(_hire_helm, game))]


def _has_a_berth(game: Game) -> bool:
    return len(game.living) < game.book.crew.berths


def _hire_helm(game: Game, source: Source) -> None:
    member = sign_on(game, vessels.roll_helm(game.book, source, game.living))
    source.tell(f"{member.ref} signs on to take the helm.", joined=member.ref)


def roll_crew(game: Game, source: Source) -> list[Member]:
    """If the tables allow, no two of them answer to the same first name."""
    for _ in range(_TRIES):
        crew = vessels.with_a_helm(recruiting.roll_crew(game.book, source), game.book, source)
        if len({member.name.partition(" ")[0] for member in crew}) == len(crew):
            break
    return crew


def roll_ship(game: Game, source: Source) -> int:
    fleet.take_over(game, _unbuilt(game, source))
    vessels.refit(game, source.pick(WORDING, vessels.all_spaceworthy(game.book.sea)))
    return 0


def ship_for_sale(game: Game, source: Source) -> LaidUpShip:
    rules, ship = game.book.sea, fleet.as_laid_up(_unbuilt(game, source))
    return vessels.built(ship, source.pick(WORDING, vessels.all_spaceworthy(rules)), rules)


def plain_of_type(game: Game, ship: LaidUpShip) -> LaidUpShip:
    rules = game.book.sea
    name = vessels.spaceworthy(vessels.listed_vessel(ship.type, rules), rules)
    return vessels.built(ship, name, rules)


def fitted_out(game: Game, ship: LaidUpShip) -> LaidUpShip:
    return vessels.rigged(ship, game.book.sea)


def ship_changed(game: Game) -> None:
    """A type that names a vessel gives the ship that vessel's rates, and keeps its Hull."""
    if name := vessels.listed_vessel(game.ship.type, game.book.sea):
        game.change(game.the(Sailing), vessel=vessels.spaceworthy(name, game.book.sea))


def _unbuilt(game: Game, source: Source) -> Ship:
    return Ship(name=phrase("ship.name", game.book, source), base_hull=1, hull=1)


def launch(game: Game, source: Source, start: Spot | None, vessel: str) -> None:
    """The crew has waited for a fair day. A blank sea stays blank until the ship moves."""
    rules = game.book.sea
    fleet.take_over(game, _unbuilt(game, source))
    game.records.put(Sailing(vessel="", day=game.clock.day))
    vessels.refit(game, vessel)
    game.records.put(Position(spot=start or _home_port(game)))
    if game.the(Sea).settled:
        look_out(game, source)
    set_wind(game, source, Wind(rules.usual_weather, source.pick(WORDING, range(6))))


def _home_port(game: Game) -> Spot:
    """The planet nearest to the middle."""
    middle = SeaMap(game).middle
    near = chain([game.place_at(middle)], chain.from_iterable(rings(game, middle)))
    return next((place.spot for place in near if place and place.kind == "planet"), middle)
