"""What each option of the waiting question does to the crew's chances."""

from pathlib import Path

from msgspec import structs

from farlane.campaign.agenda import Agenda
from farlane.campaign.file import open_campaign
from farlane.odds.advice import Advisor, advise
from farlane.odds.result import Odds
from farlane.planner.deadlines import deadlines_at
from farlane.planner.routes import Planner, RouteRequest
from farlane.rules.engine.game import Game
from farlane.rules.travel.drives import days_to_charge
from farlane.rules.turns.turn import TRAVEL, ways_to_threads
from farlane.wording import percent
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Spot

_OUTCOMES_SHOWN = 3
_WORTH_SHOWING = 0.005


def advisor(game: Game, asked_for: bool = False) -> Advisor | None:
    """None where there is nothing to weigh, or the table has turned the odds off."""
    agenda = game.the(Agenda)
    if agenda.question is None or not (asked_for or game.habits.show_odds):
        return None
    frame = agenda.frames[0]
    return advise(game, frame.step, agenda.question, frame.tape)


def chances_in_time(game: Game) -> dict[str, str]:
    """For each option of the turn's travel that makes for a deadline, in words."""
    question = game.the(Agenda).question
    if not (question and question.ask.key == TRAVEL.key and game.habits.show_odds):
        return {}
    ways = ((key, way.path) for key, way in ways_to_threads(game).items())
    return {
        key: f"{percent(_chance_in_time(game, path, due[0].within))} in time"
        for key, path in ways
        if (due := deadlines_at(game, path[-1]))
    }


def _chance_in_time(game: Game, path: tuple[Spot, ...], within: int) -> float:
    request = RouteRequest(start=path[0], goal=path[-1])
    if game.chart.kind == "aether":
        from farlane.planner.sea import CoursePlanner, chance_in_time

        plotter = CoursePlanner(game, request)
        return chance_in_time(plotter.outlook(plotter.along(path)), within)
    planner = Planner(game, structs.replace(request, wait=days_to_charge(game)))
    return planner.on_time_chance(planner.along(path), within)


def advice_on(path: Path, exact: bool, progress: Progress = no_progress) -> dict[str, Odds]:
    """The file is let go before the long work starts."""
    with open_campaign(path) as campaign, campaign.reading() as game:
        found = advisor(game, asked_for=True)
    if found is None:
        return {}
    return found.exact() if exact else found.estimate()


def in_brief(odds: Odds) -> str:
    """The outcome that matters most, and the likeliest others."""
    first, *others = odds.outcomes.items()
    likely = sorted((o for o in others if o[1] >= _WORTH_SHOWING), key=lambda o: -o[1])
    shown = [first, *likely[: _OUTCOMES_SHOWN - 1]]
    if odds.exact:
        return " · ".join(f"{name} {percent(chance)}" for name, chance in shown)
    rough = " · ".join(f"{name} {chance:.0%}" for name, chance in shown)
    return f"{rough} (estimate, ±{max(1, round(100 * odds.margin))})"
