"""The question that is waiting: its card, the odds of each answer, and answering it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from farlane.campaign.actions import questions
from farlane.campaign.advice import advice_on, in_brief
from farlane.campaign.agenda import Agenda, throwers_on_offer
from farlane.campaign.fields import read_list, read_number
from farlane.campaign.file import Act
from farlane.dice.distribution import affordable
from farlane.dice.exploring import explore
from farlane.dice.notation import dice
from farlane.dice.questions import Question, bare, how_to_type
from farlane.odds.result import Odds
from farlane.rules.crew.throws import WHO, Thrower
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step
from farlane.web import jobs
from farlane.web.endpoints import file_of
from farlane.web.forms import Form, Handler
from farlane.web.worker import in_worker
from farlane.world.crew import Member


class QuestionCard(NamedTuple):
    question: Question
    step: Step
    within: tuple[str, ...]
    bare: str = ""  # the dice without their modifier
    how_to_type: str = ""
    chance: float | None = None  # that a throw comes up
    throwers: Sequence[Thrower] = ()


def question_card(game: Game) -> QuestionCard | None:
    agenda = game.the(Agenda)
    question = agenda.question
    if question is None:
        return None
    card = QuestionCard(question, agenda.frames[0].step, agenda.frames[0].within)
    if question.ask.key != WHO.key:
        card = card._replace(throwers=throwers_on_offer(game))
    if question.kind != "roll":
        return card
    rolled, target = dice(question.dice), question.target
    card = card._replace(bare=bare(rolled).text, how_to_type=how_to_type(rolled))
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


_AMOUNTS = {"days": "days", "hull": "hull", "experience": "crew-xp", "story_points": "story"}


def _throw(act: Act, form: Form) -> None:
    """Enter in an empty box leaves it to the computer."""
    if faces := form.text("faces").strip():
        questions.throw(act, faces)
    else:
        questions.roll(act)


def _settle(act: Act, form: Form) -> None:
    effects = [(f"{verb} {n}", 0) for name, verb in _AMOUNTS.items() if (n := form.number(name, 0))]
    effects += [(f"item {name}", 0) for name in read_list(form.text("items"))]
    if form.text("rival").strip():
        effects.append((f"rival {form.text('rival')}", 0))
    effects += [(effect, 0) for effect in form.texts("effect")]
    fates = form.typed("fate.").items()
    effects += [(fate, read_number(id, "A member")) for id, fate in fates if fate]
    settlement = questions.Settlement(
        text=form.text("text"),
        credits=act.game.book.unit.read(form.text("credits").strip() or "0"),
        effects=effects,
        procedure=form.text("procedure"),
    )
    questions.settle(act, settlement)


ACTIONS: dict[str, Handler] = {
    "roll": lambda act, form: questions.roll(act),
    "toss-up": lambda act, form: questions.toss_up(act),
    "throw": _throw,
    "choose": lambda act, form: questions.choose(act, form.text("option")),
    "thrower": lambda act, form: questions.hand_to(act, form.one(act.game, Member)),
    "play-round": lambda act, form: questions.play_on(act, "round"),
    "play-fight": lambda act, form: questions.play_on(act, "fight"),
    "skip": lambda act, form: questions.skip(act),
    "call-off": lambda act, form: questions.call_off(act, form.text("procedure")),
    "settle": _settle,
}
