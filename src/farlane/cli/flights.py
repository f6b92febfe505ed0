"""``route`` and ``travel`` in space."""

from typing import Any

from farlane.campaign.actions import travel
from farlane.campaign.file import Act
from farlane.cli.output import say, say_json, say_table
from farlane.errors import Refusal
from farlane.planner.routes import PlannedRoute, Planner, Preference, RouteRequest, route_titles
from farlane.rules.engine.game import Game
from farlane.wording import count, percent


def _chosen(planner: Planner, prefer: Preference, option: int | None) -> PlannedRoute:
    if option is None:
        return planner.best(prefer)
    plans = planner.worthwhile()
    if not 1 <= option <= len(plans):
        raise Refusal(f"There is no route {option}. The routes run from 1 to {len(plans)}.")
    return plans[option - 1]


def go(act: Act, request: RouteRequest, prefer: Preference, option: int | None) -> None:
    plan = _chosen(Planner(act.game, request), prefer, option)
    travel.fly(act, plan.path, plan.drive)


def report(
    game: Game,
    request: RouteRequest,
    prefer: Preference,
    option: int | None,
    compare: bool,
    as_json: bool,
) -> None:
    planner = Planner(game, request)
    plan = _chosen(planner, prefer, option)
    if as_json:
        others = {"options": [_document(game, p) for p in planner.worthwhile()]} if compare else {}
        say_json(_document(game, plan) | others)
    else:
        _say_plan(game, plan)
        _say_others(game, planner.worthwhile())


def _document(game: Game, plan: PlannedRoute) -> dict[str, Any]:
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


def _say_plan(game: Game, plan: PlannedRoute) -> None:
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


def _say_others(game: Game, plans: list[PlannedRoute]) -> None:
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
            for number, (title, p) in enumerate(zip(route_titles(plans), plans, strict=True), 1)
        )
        say_table([">", "Route", ">Legs", ">Days", ">Credits", ">Clean"], rows)
