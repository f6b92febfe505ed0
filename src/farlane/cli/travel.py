"""Plan routes, and fly them."""

from pathlib import Path
from typing import Any, get_args

import click

from farlane.campaign.actions import travel as travel_actions
from farlane.cli import courses, flights, options
from farlane.cli.acting import acting, looking
from farlane.errors import Refusal
from farlane.planner.routes import Preference, RouteRequest
from farlane.rules.engine.game import Game
from farlane.rules.travel.trips import check_can_fly
from farlane.world.hexes import Spot
from farlane.world.ship import DriveName

# Each has ``report``, to print a plan, and ``go``, to set out on one.
_KINDS = {"void": flights, "jump": flights, "aether": courses}
_planning = options.together(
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
    click.option("--charted-only", is_flag=True, help="No blind legs, or unknown waters."),
    click.option("--drive", type=click.Choice(get_args(DriveName)), help="[default: the ship's]"),
)


def _request(
    game: Game, start: Spot, goal: str, via: tuple[str, ...], avoid: tuple[str, ...], **rest: Any
) -> RouteRequest:
    return RouteRequest(
        start=start,
        goal=game.find_spot(goal),
        via=tuple(map(game.find_spot, via)),
        avoid=tuple(map(game.find_spot, avoid)),
        **rest,
    )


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
    starts charged. On the Æther sea they are the likeliest, and a clean trip meets no storm.
    """
    with looking(file) as game:
        request = _request(game, game.find_spot(start), goal, **wishes)
        _KINDS[game.chart.kind].report(game, request, prefer, option, compare, as_json)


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
    """Plan and set out, and stop when something needs a decision.

    \b
    farlane travel reach.farlane Mora --prefer fastest --dice 6,3,4,4
    """
    if rolled == (goal is not None):
        raise Refusal("Say where to go, or leave it to the dice with --roll.")
    with acting(file, as_json, faces, auto) as act:
        if goal is None:
            travel_actions.roll_destination(act)
        else:
            check_can_fly(act.game)
            request = _request(act.game, act.game.position.spot, goal, **wishes)
            _KINDS[act.game.chart.kind].go(act, request, prefer, option)


@click.command()
@options.file
@options.as_json
def signal(file: Path, as_json: bool) -> None:
    """Send a distress signal, which ends the turn.

    At the start of each later turn, the dice say who answers.
    """
    with acting(file, as_json) as act:
        travel_actions.signal(act)
