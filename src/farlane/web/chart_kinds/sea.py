"""The Æther sea on the play screen."""

from itertools import chain
from typing import Any, NamedTuple

from farlane.campaign.actions.sea import waiting_order
from farlane.draw.sea.frame import draw_rose
from farlane.errors import Refusal
from farlane.odds.sea import Forecast
from farlane.planner.deadlines import Deadline
from farlane.planner.routes import RouteRequest
from farlane.planner.sea import PAGE_BUDGET, Course, CoursePlanner, chance_in_time, likeliest_of
from farlane.rules.engine.game import Game
from farlane.rules.money.upkeep import cost_of_days
from farlane.rules.sea import provisions, status, vessels
from farlane.rules.sea.compass import compass
from farlane.rules.sea.hex_facts import hex_facts
from farlane.rules.sea.landings import landings
from farlane.rules.sea.rates import DRIVE_KINDS, rates_in_words
from farlane.web.chart_kinds import jump
from farlane.web.forms import Form
from farlane.web.travel import Timing, deadlines_for
from farlane.wording import count
from farlane.world import chart
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.sea import HEADINGS, POINTS, Sailing, Sea, opposite
from farlane.worldgen.sea.sea_map import SeaMap

TEMPLATES = "sea"
LAYERS = {"factions": "Factions", "runs": "Best runs"}
PLACE_KINDS: list[str] = list(chart.PLACE_KINDS["aether"])
TOOLS = [("terrain", "Terrain"), ("current", "Current"), ("secret", "Hidden"), ("fog", "Fog")]
ROUTES = False
LINKING = "Click two wormholes to pair them."


class CourseOffer(NamedTuple):
    course: Course
    forecast: Forecast
    legs: list[tuple[str, Spot, str]]  # heading, hex and waters
    cautions: list[str]
    timings: list[Timing]
    upkeep: int  # of a middling voyage


def about(game: Game, query: Form, spot: Spot, place: Place | None) -> dict[str, Any]:
    facts = {"waters": hex_facts(game, spot), "charted_only": query.flag("charted")}
    deadlines, remark = deadlines_for(game, query, spot)
    facts |= {"remark": remark, "within": query.text("within"), "goal": place.id if place else 0}
    try:
        plotted = _plotted(game, query, spot, deadlines) if spot != game.position.spot else []
    except Refusal as refusal:
        return facts | {"plotted": [], "why_not": str(refusal)}
    return facts | {"plotted": plotted, "why_not": ""}


def _plotted(game: Game, query: Form, goal: Spot, deadlines: list[Deadline]) -> list[CourseOffer]:
    request = RouteRequest(
        start=game.position.spot,
        goal=goal,
        via=tuple(at for at in query.spots("via") if at != goal and game.chart.box.holds(at)),
        avoid=query.spots("avoid"),
        charted_only=query.flag("charted"),
    )
    planner = CoursePlanner(game, request)
    courses, plotted = planner.worthwhile(), []
    forecasts = [planner.outlook(course, PAGE_BUDGET) for course in courses]
    for number, (course, forecast) in enumerate(zip(courses, forecasts, strict=True)):
        legs = [
            (POINTS[leg.way.heading] if leg.way else "", to, planner.describe_leg(leg, to))
            for leg, to in zip(course.legs, course.path[1:], strict=True)
        ]
        cautions = _cautions(game, course, forecast)
        timings = [_timing(forecasts, number, deadline) for deadline in deadlines]
        upkeep = cost_of_days(game, forecast.day_by(0.5) or 0)
        plotted.append(CourseOffer(course, forecast, legs, cautions, timings, upkeep))
    return plotted


def _timing(forecasts: list[Forecast], number: int, deadline: Deadline) -> Timing:
    forecast, within = forecasts[number], deadline.within
    chance, days = chance_in_time(forecast, within), forecast.day_by(0.5)
    best = len(forecasts) > 1 and chance > 0 and likeliest_of(forecasts, within) == number
    return Timing(deadline, chance, None if days is None else within - days, best)


def _cautions(game: Game, course: Course, forecast: Forecast) -> list[str]:
    """The players' copy of the game holds no hidden places, so they are warned of none."""
    places = chain.from_iterable(map(SeaMap(game).places, course.path[1:]))
    cautions = [f"Reveals {each.name} to the players." for each in places if each.hidden]
    left = game.the(Sailing).provisions
    if provisions.are_counted(game) and (forecast.day_by(0.9) or 0) > left:
        cautions.append(f"The provisions may not last: there are enough for {count(left, 'day')}.")
    return cautions


def ship(game: Game) -> dict[str, Any]:
    sailing, rules = game.the(Sailing), game.book.sea
    return jump.ship(game) | {
        "sailing": sailing,
        "rates": rules.vessels.get(sailing.vessel),
        "hexes_a_day": {name: rates_in_words(each, rules) for name, each in rules.vessels.items()},
        "drive_kinds": DRIVE_KINDS,
        "helm": vessels.helm(game),
        "room": provisions.room(game),
        "provisions_price": provisions.price(game, provisions.room(game)),
    }


def today(game: Game) -> dict[str, Any]:
    """What the sailing controls show, on every tab."""
    wind, sailing = status.todays_wind(game), game.the(Sailing)
    return {
        "wind": wind,
        "rose": draw_rose(wind.downwind if wind else None),
        "quarter": HEADINGS[opposite(sailing.downwind)],
        "quarters": HEADINGS,
        "compass": compass(game),
        "held": status.why_held(game),
        "state": status.state_of_ship(game),
        "wormhole": SeaMap(game).mouth(game.position.spot),
        "warning": status.warning(game),
        "waiting": waiting_order(game),
        "landings": landings(game),
    }


def unmapped(game: Game) -> int:
    return game.chart.columns * game.chart.rows - game.the(Sea).settled
