"""``route`` and ``travel`` on the Æther sea."""

from itertools import pairwise
from typing import Any

from farlane.campaign.actions import sea
from farlane.campaign.file import Act
from farlane.cli.bars import odds_document
from farlane.cli.output import say, say_json, say_table
from farlane.errors import Refusal
from farlane.odds.sea import Forecast
from farlane.planner.routes import Preference, RouteRequest
from farlane.planner.sea import Course, CoursePlanner
from farlane.rules.engine.game import Game
from farlane.wording import count, percent
from farlane.world.sea import POINTS


def _chosen(navigator: CoursePlanner, prefer: Preference, option: int | None) -> Course:
    if option is None:
        return navigator.best(safest=prefer == "safest")
    courses = navigator.worthwhile()
    if not 1 <= option <= len(courses):
        raise Refusal(f"There is no course {option}. The courses run from 1 to {len(courses)}.")
    return courses[option - 1]


def go(act: Act, request: RouteRequest, prefer: Preference, option: int | None) -> None:
    sea.set_course(act, _chosen(CoursePlanner(act.game, request), prefer, option).path)


def report(
    game: Game,
    request: RouteRequest,
    prefer: Preference,
    option: int | None,
    compare: bool,
    as_json: bool,
) -> None:
    navigator = CoursePlanner(game, request)
    course = _chosen(navigator, prefer, option)
    if as_json:
        others = [_document(game, navigator, each) for each in navigator.worthwhile() if compare]
        say_json(_document(game, navigator, course) | ({"options": others} if compare else {}))
        return
    ends = f"{game.name_at(course.path[0])} to {game.name_at(course.path[-1])}"
    say(f"{ends}: {_summary(course, navigator.outlook(course))}", bold=True)
    rows = [
        (n, leg["heading"] or "", leg["to_hex"], leg["to"], leg["waters"])
        for n, leg in enumerate(_legs(game, navigator, course), 1)
    ]
    if rows:
        say_table([">", "", "Hex", "To", "Waters"], rows)
    if len(courses := navigator.worthwhile()) > 1:
        say("\nCourses worth weighing. Take one with --option.")
        for number, each in enumerate(courses, 1):
            say(f"{number}  {each.title}: {_summary(each, navigator.outlook(each))}")


def _summary(course: Course, forecast: Forecast) -> str:
    hexes = count(course.hexes, "hex", "hexes") + f" ({course.unknown} unknown)" * bool(
        course.unknown
    )
    return f"{hexes}, {forecast.usually}, {percent(forecast.storm)} chance of a storm"


def _legs(game: Game, navigator: CoursePlanner, course: Course) -> list[dict[str, Any]]:
    return [
        {
            "from": game.name_at(a),
            "to": game.name_at(b),
            "from_hex": game.chart.label(a),
            "to_hex": game.chart.label(b),
            "heading": leg.way and POINTS[leg.way.heading],
            "waters": navigator.describe_leg(leg, b),
            "blind": not navigator.pilot.sea_map.is_known(b),
        }
        for (a, b), leg in zip(pairwise(course.path), course.legs, strict=True)
    ]


def _document(game: Game, navigator: CoursePlanner, course: Course) -> dict[str, Any]:
    forecast = navigator.outlook(course)
    return {
        "legs": _legs(game, navigator, course),
        "days": forecast.day_by(0.5),
        "credits": 0,
        "clean_chance": 1 - forecast.storm,
        "arrival": odds_document(forecast.arrival),
    }
