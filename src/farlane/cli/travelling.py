"""Plan routes, and fly them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from farlane.campaign.actions import playing
from farlane.cli import options
from farlane.cli.acting import acting, looking
from farlane.cli.output import say, say_json, say_table
from farlane.errors import Refusal
from farlane.planner.plans import Plan, Planner, Preference, Request, titles
from farlane.rules.game import Game
from farlane.rules.trips import check_can_fly
from farlane.wording import count, percent
from farlane.world.hexes import Spot
from farlane.world.ship import DriveName

_PLANNING = (
    click.option(
        "--prefer",
        type=click.Choice(get_args(Preference), case_sensitive=False),
        default="safest",
        show_default=True,
        help="A tie goes to the quicker or, among the quickest, to the safer.",
    ),
    click.option("--option", type=int, metavar="N", help="Take route N of those worth weighing."),
    click.option("--via", multiple=True, metavar="PLACE", help="A waypoint. May be repeated."),
    click.option(
        "--avoid", multiple=True, metavar="PLACE", help="Keep out of it. May be repeated."
    ),
    click.option("--charted-only", is_flag=True, help="No blind legs."),
    click.option("--drive", type=click.Choice(get_args(DriveName)), help="[default: the ship's]"),
)


def _planning(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_PLANNING):
        command = option(command)
    return command


def _planner(
    game: Game, start: Spot, goal: str, via: tuple[str, ...], avoid: tuple[str, ...], **rest: Any
) -> Planner:
    request = Request(
        start=start,
        goal=game.find_spot(goal),
        via=tuple(map(game.find_spot, via)),
        avoid=tuple(map(game.find_spot, avoid)),
        **rest,
    )
    return Planner(game, request)


def _chosen(planner: Planner, prefer: Preference, option: int | None) -> Plan:
    if option is None:
        return planner.best(prefer)
    plans = planner.worthwhile()
    if not 1 <= option <= len(plans):
        raise Refusal(f"There is no route {option}. The routes run from 1 to {len(plans)}.")
    return plans[option - 1]


@click.command()
@options.file
@click.argument("start", metavar="FROM")
@click.argument("goal", metavar="TO")
@_planning
@click.option("--technology", type=int, metavar="N", help="[default: the ship's engineer]")
@click.option("--compare", is_flag=True, help="With --json, list the other routes too.")
@options.as_json
def route(
    file: Path,
    start: str,
    goal: str,
    prefer: Preference,
    option: int | None,
    compare: bool,
    as_json: bool,
    **wishes: Any,
) -> None:
    """Plan a route, with its days, cost and chance of a clean trip.

    Below it are the routes worth weighing, from the fastest to the safest. Days are for a ship that
    starts charged.
    """
    with looking(file) as game:
        planner = _planner(game, game.find_spot(start), goal, **wishes)
        plan = _chosen(planner, prefer, option)
        if as_json:
            others = (
                {"options": [_document(game, p) for p in planner.worthwhile()]} if compare else {}
            )
            say_json(_document(game, plan) | others)
        else:
            _say_plan(game, plan)
            _say_others(game, planner.worthwhile())


def _document(game: Game, plan: Plan) -> dict[str, Any]:
    legs = [
        {
            "from": game.name_at(leg.a),
            "to": game.name_at(leg.b),
            "from_hex": game.chart.label(leg.a),
            "to_hex": game.chart.label(leg.b),
            "hexes": leg.leg.hexes or None,
            "blind": leg.leg.blind,
            "mishap_throw": leg.leg.throw,
            "clean_chance": float(leg.clean),
        }
        for leg in plan.legs
    ]
    credits = game.book.unit.number(plan.fare)
    return {"legs": legs, "days": plan.days, "credits": credits, "clean_chance": float(plan.clean)}


def _say_plan(game: Game, plan: Plan) -> None:
    ends = f"{game.name_at(plan.path[0])} to {game.name_at(plan.path[-1])}"
    facts = [count(len(plan.legs), "leg"), count(plan.days, "day")]
    facts += [game.book.unit.text(plan.fare)] * bool(plan.fare)
    say(f"{ends}: {', '.join(facts)}, {percent(float(plan.clean))} clean", bold=True)
    rows = [
        (
            number,
            game.chart.label(leg.b) or "",
            game.name_at(leg.b),
            leg.leg.kind,
            f"{leg.leg.throw}+" if leg.leg.throw else "none",
            percent(float(leg.clean)),
        )
        for number, leg in enumerate(plan.legs, 1)
    ]
    if rows:
        say_table([">", "Hex" * game.chart.hexed, "To", "Leg", "Mishap throw", ">Clean"], rows)


def _say_others(game: Game, plans: list[Plan]) -> None:
    if len(plans) > 1:
        say("\nRoutes worth weighing. Take one with --option.")
        rows = (
            (
                number,
                title,
                len(p.legs),
                p.days,
                game.book.unit.figure(p.fare),
                percent(float(p.clean)),
            )
            for number, (title, p) in enumerate(zip(titles(plans), plans, strict=True), 1)
        )
        say_table([">", "Route", ">Legs", ">Days", ">Credits", ">Clean"], rows)


@click.command()
@options.file
@click.argument("goal", metavar="TO", required=False)
@_planning
@click.option("--roll", "rolled", is_flag=True, help="Leave the destination to the dice.")
@options.auto
@options.faces
@options.as_json
def travel(
    file: Path,
    goal: str | None,
    prefer: Preference,
    option: int | None,
    rolled: bool,
    auto: bool,
    faces: list[int] | None,
    as_json: bool,
    **wishes: Any,
) -> None:
    """Plan and fly, and stop when something needs a decision.

    \b
    farlane travel reach.farlane Mora --prefer fastest --dice 6,3,4,4
    """
    if rolled == (goal is not None):
        raise Refusal("Say where to go, or leave it to the dice with --roll.")
    with acting(file, as_json, faces, auto) as act:
        if goal is None:
            playing.roll_destination(act)
        else:
            check_can_fly(act.game)
            plan = _chosen(
                _planner(act.game, act.game.position.spot, goal, **wishes), prefer, option
            )
            playing.fly(act, plan.path, plan.drive)


@click.command()
@options.file
@options.as_json
def signal(file: Path, as_json: bool) -> None:
    """Send a distress signal, which ends the turn.

    At the start of each later turn, the dice say who answers.
    """
    with acting(file, as_json) as act:
        playing.signal(act)
