"""The question that is waiting, as its card shows it."""

from typing import NamedTuple

from farlane.campaign.agenda import Agenda
from farlane.dice.distribution import affordable
from farlane.dice.exploring import explore
from farlane.dice.notation import dice
from farlane.dice.questions import Question, bare
from farlane.rules.game import Game
from farlane.rules.step import Step


class Asking(NamedTuple):
    question: Question
    step: Step
    within: tuple[str, ...]
    faces: int = 0  # how many dice to throw
    bare: str = ""  # the dice without their modifier
    chance: float | None = None  # that a throw comes up


def asking(game: Game) -> Asking | None:
    agenda = game.the(Agenda)
    question = agenda.question
    if question is None:
        return None
    card = Asking(question, agenda.frames[0].step, agenda.frames[0].within)
    if question.kind != "roll":
        return card
    rolled, target = dice(question.dice), question.target
    card = card._replace(faces=len(rolled.sides), bare=bare(rolled).text)
    if target is None or not (game.habits.show_odds and affordable(rolled)):
        return card
    chances = explore(lambda source: source.throw(question.ask, rolled, target))
    return card._replace(chance=float(chances.get(True, 0)))
