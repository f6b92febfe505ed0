"""The question that is waiting: its card, and the odds of each answer."""

from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from farlane.campaign.advice import advice_on, in_brief
from farlane.campaign.agenda import Agenda
from farlane.dice.distribution import affordable
from farlane.dice.exploring import explore
from farlane.dice.notation import dice
from farlane.dice.questions import Question, bare
from farlane.odds.result import Odds
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step
from farlane.web import jobs
from farlane.web.endpoints import file_of
from farlane.web.worker import in_worker


class QuestionCard(NamedTuple):
    question: Question
    step: Step
    within: tuple[str, ...]
    faces: int = 0  # how many dice to throw
    bare: str = ""  # the dice without their modifier
    chance: float | None = None  # that a throw comes up


def question_card(game: Game) -> QuestionCard | None:
    agenda = game.the(Agenda)
    question = agenda.question
    if question is None:
        return None
    card = QuestionCard(question, agenda.frames[0].step, agenda.frames[0].within)
    if question.kind != "roll":
        return card
    rolled, target = dice(question.dice), question.target
    card = card._replace(faces=len(rolled.sides), bare=bare(rolled).text)
    if target is None or not (game.habits.show_odds and affordable(rolled)):
        return card
    chances = explore(lambda source: source.throw(question.ask, rolled, target))
    return card._replace(chance=float(chances.get(True, 0)))


def _worded(advice: dict[str, Odds]) -> dict[str, Any]:
    settled = all(odds.exact for odds in advice.values())
    return {"advice": {key: in_brief(odds) for key, odds in advice.items()}, "settled": settled}


def _advise(request: Request) -> Response:
    path = file_of(request)
    if request.method != "POST":
        return JSONResponse(_worded(advice_on(path, exact=False)))
    return jobs.start(
        request,
        "Odds",
        lambda progress: _worded(in_worker(progress, advice_on, path, True)),
        patience=1,
    )


routes = [Route("/c/{campaign}/advice", _advise, methods=["GET", "POST"])]
