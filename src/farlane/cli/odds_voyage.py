"""``farlane odds voyage``."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from farlane.cli import options
from farlane.cli.acting import looking
from farlane.cli.bars import odds_document, say_odds
from farlane.cli.output import say, say_json
from farlane.cli.studying import lab_options, say_study, tried_rules
from farlane.errors import Refusal
from farlane.odds.sea import CURRENTS, Forecast, open_water_forecast
from farlane.odds.studies import STUDIES
from farlane.rules.sea.vessels import spaceworthy
from farlane.wording import count, percent
from farlane.world.sea import Hands, Rig, Terrain

Command = Callable[..., None]


def _choice(name: str, kind: tuple[str, ...], help: str) -> Callable[[Command], Command]:
    return click.option(name, type=click.Choice(kind, case_sensitive=False), help=help)


@click.command("voyage")
@click.argument("file", type=options.PATH, required=False)
@click.argument("goal", metavar="[TO]", required=False)
@click.option("--from", "start", metavar="PLACE", help="On a campaign's chart. [default: the ship]")
@click.option("--vessel", default="", metavar="NAME", help="[default: the crew's, or the usual]")
@click.option("--hexes", type=int, metavar="N", help="With no campaign: the length of the voyage.")
@_choice("--terrain", get_args(Terrain), "Of every hex. [default: space]")
@_choice("--space", ("planetary", "interplanetary"), "[default: interplanetary, unless oared]")
@_choice("--current", tuple(CURRENTS), "All the way. [default: none]")
@_choice("--hands", get_args(Hands), "The rowers. [default: trained]")
@_choice("--rig", get_args(Rig), "The drive in use. [default: best]")
@click.option("--through-storms", is_flag=True, help="Sail on after each storm. This is simulated.")
@lab_options
def voyage(
    file: Path | None,
    goal: str | None,
    start: str | None,
    vessel: str,
    through_storms: bool,
    pack: Path | None,
    tried: tuple[str, ...],
    compare: bool,
    sweep: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """The spread of arrival days on the Æther sea, and the chance of a storm.

    Day 1 is the day of setting out. A storm that drives the ship off its course is an outcome of
    its own, unless --through-storms. Encounters and lost Hull are not counted.

    \b
    farlane odds voyage --hexes 12 --vessel warship --terrain nebula
    farlane odds voyage sea.farlane "Raven Keep" --through-storms
    """
    if file is None:
        if flags["hexes"] is None:
            raise Refusal(
                "Say how long the voyage is, with --hexes, or give a campaign and a place."
            )
        usual = {term.name: term.default for term in STUDIES["voyage"].terms}
        given = {name: value for name, value in flags.items() if value is not None}
        values: dict[str, Any] = (
            usual | given | {"vessel": vessel, "through_storms": through_storms}
        )
        if compare or sweep:
            say_study("voyage", values, tried_rules(pack, tried), compare, sweep, as_json)
            return
        title = count(flags["hexes"], "hex", "hexes")
        found = open_water_forecast(tried_rules(pack, tried), **values)
    elif goal is None or pack or tried or compare or sweep or set(flags.values()) != {None}:
        raise Refusal("Give a campaign and where to sail to, or else --hexes and the other flags.")
    else:
        title, found = _on_the_chart(file, start, goal, vessel, through_storms)
    if as_json:
        say_json(odds_document(found.arrival) | {"storm": found.storm, "days": found.day_by(0.5)})
        return
    say_odds(f"{title}: the day of arrival", found.in_brief, as_json)
    unless = ", unless a storm blows it off course" * bool(found.blown)
    say(f"It takes {found.usually}{unless}. The chance of a storm is {percent(found.storm)}.")


def _on_the_chart(
    file: Path, start: str | None, goal: str, vessel: str, through_storms: bool
) -> tuple[str, Forecast]:
    from farlane.campaign.actions.sea import at_sea
    from farlane.planner.routes import RouteRequest
    from farlane.planner.sea import CoursePlanner

    with looking(file) as game:
        at_sea(game)
        here = game.find_spot(start) if start else game.position.spot
        request = RouteRequest(start=here, goal=game.find_spot(goal))
        navigator = CoursePlanner(game, request, vessel and spaceworthy(vessel, game.book.sea))
        found = navigator.forecast(navigator.best(safest=True), through_storms)
        return f"{game.name_at(here)} to {game.name_at(request.goal)}", found
