"""Plan routes and fly them, move the ship, or be adrift."""

from collections.abc import Sequence
from typing import Any, get_args

import click

from farlane.cli import options
from farlane.cli.common import campaign_command, method_command
from farlane.cli.options import given
from farlane.cli.output import say, say_table
from farlane.library.campaign import Campaign
from farlane.library.status import Status
from farlane.library.travel import RoutePlan, SeaLeg, SpaceLeg
from farlane.planner.routes import Preference
from farlane.wording import percent
from farlane.world.ship import FittedDrive

_planning = options.together(
    click.option(
        "--prefer",
        type=click.Choice(get_args(Preference), case_sensitive=False),
        default="safest",
        show_default=True,
        help="A tie goes to the quicker or, among the quickest or the likeliest, to the safer.",
    ),
    click.option(
        "--within",
        type=int,
        metavar="DAYS",
        help="The days allowed. [default for on-time: to the nearest deadline there]",
    ),
    click.option("--option", type=int, metavar="N", help="Take route N of those worth weighing."),
    click.option("--via", multiple=True, metavar="PLACE", help="A waypoint. May be repeated."),
    click.option(
        "--avoid", multiple=True, metavar="PLACE", help="Keep out of it. May be repeated."
    ),
    click.option("--charted-only", is_flag=True, help="No blind legs, or unknown waters."),
    click.option("--drive", type=click.Choice(get_args(FittedDrive)), help="[default: the ship's]"),
)


def _say_route(plan: RoutePlan) -> None:
    say(f"{plan.from_} to {plan.to}: {plan.summary}", bold=True)
    if plan.legs:
        hex = "Hex" if plan.legs[0].to_hex else ""
        in_space = [hex, "To", "Leg", "Mishap throw", ">Clean"]
        rows = ((number, *_leg_cells(leg)) for number, leg in enumerate(plan.legs, 1))
        say_table([">", *(["", "Hex", "To", "Waters"] if plan.arrival else in_space)], rows)
    if len(others := plan.options or []) > 1:
        say(f"\n{'Courses' if plan.arrival else 'Routes'} worth weighing. Take one with --option.")
        (_say_courses if plan.arrival else _say_routes)(others)
    if plan.assumed:
        say(f"\n{plan.assumed}")


def _say_courses(courses: list[RoutePlan]) -> None:
    for number, course in enumerate(courses, 1):
        say(f"{number}  {course.title}: {course.summary}")


def _say_routes(routes: list[RoutePlan]) -> None:
    columns: dict[str, Sequence[object]] = {
        ">": range(1, len(routes) + 1),
        "Route": [route.title for route in routes],
        ">Legs": [len(route.legs) for route in routes],
        ">Days": [route.days for route in routes],
        ">Fuel": [f"{route.credits:,}" for route in routes],
        ">Upkeep": [f"{route.upkeep:,}" for route in routes],
        ">Clean": [percent(route.clean_chance) for route in routes],
    }
    if routes[0].within is not None:
        columns[">In time"] = [percent(route.on_time_chance or 0) for route in routes]
    say_table(list(columns), zip(*columns.values(), strict=True))


def _leg_cells(leg: SpaceLeg | SeaLeg) -> tuple[object, ...]:
    if isinstance(leg, SeaLeg):
        return leg.heading or "", leg.to_hex, leg.to, leg.waters
    throw = f"{leg.mishap_throw}+" if leg.mishap_throw else "none"
    return leg.to_hex or "", leg.to, leg.kind, throw, percent(leg.clean_chance)


@campaign_command(text=_say_route)
@click.argument("from_", metavar="FROM")
@click.argument("to", metavar="TO")
@_planning
@click.option("--technology", type=int, metavar="N", help="[default: the ship's engineer]")
@click.option("--compare", is_flag=True, help="With --json, list the other routes too.")
def route(campaign: Campaign, compare: bool, **flags: Any) -> RoutePlan:
    """Plan a route, with its days, cost and chance of a clean trip.

    Below it are the routes worth weighing, from the fastest to the safest. Days are for a ship that
    starts charged. On the Æther sea they are the likeliest, and a clean trip meets no storm.
    With --within, each route has its chance of arriving in time.

    \b
    farlane route reach.farlane Regina Mora --within 200 --prefer on-time
    """
    return campaign.route(compare=compare or not given("as_json"), **flags)


@campaign_command()
@click.argument("to", metavar="TO", required=False)
@_planning
@click.option("--roll", is_flag=True, help="Leave the destination to the dice.")
@options.auto_and_dice
def travel(campaign: Campaign, **flags: Any) -> Status:
    """Plan and set out, and stop when something needs a decision.

    \b
    farlane travel reach.farlane Mora --prefer fastest --dice 6,3,4,4
    """
    return campaign.travel(**flags)


@campaign_command()
def signal(campaign: Campaign, **flags: Any) -> Status:
    """Send a distress signal, which ends the turn.

    At the start of each later turn, the dice say who answers.
    """
    return campaign.signal(**flags)


move = method_command(Campaign.move, click.argument("place"))
adrift = method_command(Campaign.adrift)
