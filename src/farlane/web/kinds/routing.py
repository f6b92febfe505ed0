"""The routes on offer to the selected spot."""

from typing import NamedTuple

from farlane.errors import Refusal
from farlane.planner.plans import Plan, Planner, Request, titles
from farlane.rules.drives import drives_aboard
from farlane.rules.game import Game
from farlane.web.forms import Form
from farlane.world.hexes import Spot


class Offer(NamedTuple):
    request: Request
    drives: list[str]
    plans: list[tuple[str, Plan]]
    wait: int  # days until the drive is charged
    why_not: str = ""


def offer(game: Game, query: Form, goal: Spot) -> Offer:
    drives, box = drives_aboard(game), game.chart.box
    request = Request(
        start=game.position.spot,
        goal=goal,
        via=tuple(spot for spot in query.spots("via") if spot != goal and box.holds(spot)),
        avoid=query.spots("avoid"),
        charted_only=query.flag("charted"),
        drive=query.text("drive") if query.text("drive") in drives else drives[0],
    )
    wait = max(0, game.position.charged_on - game.clock.day)
    try:
        plans = Planner(game, request).worthwhile()
    except Refusal as refusal:
        return Offer(request, drives, [], wait, str(refusal))
    return Offer(request, drives, list(zip(titles(plans), plans, strict=True))[::-1], wait)
