"""Answer, skip or overrule the question that is waiting."""

from collections.abc import Sequence

from msgspec import Struct, structs

from farlane import references
from farlane.campaign.agenda import Pace
from farlane.campaign.file import Act
from farlane.campaign.writing import WrittenPassage
from farlane.dice import questions
from farlane.dice.questions import Question
from farlane.dice.source import Audience
from farlane.errors import Refusal
from farlane.rulebook.check import check_effect
from farlane.rulebook.effects import read_effect
from farlane.rulebook.phrases import WORDING
from farlane.rules.crew.throws import ThrowStep
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.effects import ApplyEffect
from farlane.rules.engine.people import person_named
from farlane.rules.engine.steps import Steps
from farlane.rules.money import ledger
from farlane.rules.turns.jobs import job_title
from farlane.typed_text import check_characters
from farlane.wording import listing
from farlane.world.crew import Member
from farlane.world.linking import Linker

_LONGEST_REASON = 40


class Settlement(Struct, frozen=True, kw_only=True):
    """What the table says happened, in place of the step that was waiting."""

    text: str = ""
    credits: int = 0  # in the small unit
    # Each effect, with the id of the member that it is about, or 0.
    effects: Sequence[tuple[str, int]] = ()
    procedure: str = ""  # if this settles a whole procedure, and not one step of it


def waiting(act: Act) -> Question:
    if act.steps.question is None:
        raise Refusal("Nothing is waiting for an answer.")
    return act.steps.question


def refuse_if_waiting(act: Act) -> None:
    if question := act.steps.question:
        raise Refusal(f"“{question.ask.label}” is waiting. Answer it, or skip it, first.")


def under_way(act: Act) -> set[str]:
    """The procedures that have yet to finish, such as a turn, a trip or a fight."""
    return {procedure for frame in act.steps.frames for procedure in frame.within}


def begin(act: Act, title: str, steps: Steps) -> None:
    """Start something that cannot run beside what is waiting."""
    refuse_if_waiting(act)
    act.set_title(title, "play")
    act.steps.push(steps)


def _answered(act: Act, draw: questions.Draw) -> None:
    act.set_title(waiting(act).ask.label, "more")
    act.steps.answer(draw)


def roll(act: Act) -> None:
    """Leave this one question to the computer."""
    _answered(act, act.steps.answerer.decide(waiting(act)))


def toss_up(act: Act) -> None:
    """Leave a decision to chance."""
    options = waiting(act).options
    if not options:
        raise Refusal("This question has no options to pick from. Roll it instead.")
    choose(act, act.source.pick(WORDING, options).key)


def throw(act: Act, faces: str) -> None:
    _answered(act, questions.thrown(waiting(act), faces))


def choose(act: Act, key: str) -> None:
    _answered(act, questions.chosen(waiting(act), key))


def hand_to(act: Act, member: Member) -> None:
    """Have this member make the throw that is waiting, or that the waiting choice may lead to."""
    question, step = waiting(act), act.steps.frames[0].step
    if not (isinstance(step, ThrowStep) and step.attempts(act.game, question.ask.key)):
        raise Refusal(
            f"“{question.ask.label}” has no throw that someone else could make. "
            "A die that has been thrown stands, unless you undo it."
        )
    if not member.fit:
        raise Refusal(f"{member.ref} is not fit and aboard. Choose someone who is.")
    act.set_title(f"{member.ref} is to throw", "more")
    if member.id != step.thrower:
        act.source.tell(f"{member.ref} is to make the throw.", kind="books")
        act.steps.ask_again(structs.replace(step, thrower=member.id))


def play_on(act: Act, pace: Pace = "roll") -> None:
    """Carry on, with whatever dice and tactics the action was given."""
    act.set_title(waiting(act).ask.label, "more")
    act.steps.set_pace(pace)


def skip(act: Act) -> None:
    question, frame = waiting(act), act.steps.frames[0]
    ask = question.ask
    if question.kind == "roll" and any(draw.key in frame.step.STANDING for draw in frame.tape):
        act.source.tell(f"Left to the computer: {ask.label}", kind="books")
        roll(act)
        return
    act.set_title(f"Skip “{ask.label}”", "more")
    act.source.tell(f"Skipped: {ask.label}", secret=ask.audience is Audience.SECRET)
    _pass_over(act)


def _pass_over(act: Act) -> None:
    frame = act.steps.frames.pop(0)
    act.steps.push(frame.step.skip(act.game, act.source), frame)


def procedure_name(procedure: str) -> str:
    return "deck fight" if procedure == "deck" else procedure


def call_off(act: Act, procedure: str = "") -> None:
    """End the named procedure, or else the innermost one, where it stands."""
    waiting(act)
    within = act.steps.frames[0].within
    if not within or procedure not in ("", *within):
        raise Refusal(f"No {procedure or 'procedure'} is under way. Skip the question instead.")
    procedure = procedure or within[-1]
    act.set_title(f"Call off the {procedure_name(procedure)}", "more")
    inner = [f"the {procedure_name(each)}" for each in within[within.index(procedure) + 1 :]]
    too = f", and with it {listing(inner)}" if inner else ""
    act.source.tell(f"The {procedure_name(procedure)} ends here{too}.")
    act.steps.call_off(procedure)


def _reason_for_the_ledger(act: Act) -> str:
    """What the waiting step is about."""
    step = act.steps.frames[0].step if act.steps.frames else None
    known = getattr(getattr(step, "context", None), "reason", "") or getattr(step, "result", "")
    return job_title(known) or "Settled at the table"


def _linked_settlement(
    act: Act, text: str, effects: Sequence[tuple[str, int]]
) -> tuple[str, list[tuple[str, int]]]:
    """With references for what they name, and that includes a rival whom they bring in."""
    newcomers, linked_effects = {}, []
    for effect, member in effects:
        verb, argument = read_effect(effect)
        name, colon, grudge = argument.partition(":")
        if verb == "rival" and name.strip():
            rival = person_named(act.game, name.strip()).ref
            newcomers[name.strip()] = references.keys_in(rival)[0]
            effect = f"rival {rival}{colon}{act.linked(grudge)}"
        linked_effects.append((effect, member))
    text = Linker(newcomers).linked(act.linked(text, follow=False), lambda key: False)
    return text, linked_effects


def settle(act: Act, settlement: Settlement) -> None:
    """Record a result from the table. With nothing waiting, it is an entry of its own."""
    game, runner = act.game, act.steps
    for effect, _ in settlement.effects:
        check_characters(effect, "An effect")
        check_effect(effect, game.book)
    typed = settlement.text.strip()
    text, linked_effects = _linked_settlement(act, typed, settlement.effects)
    short = 0 < len(typed) <= _LONGEST_REASON and "\n" not in typed
    reason = text.rstrip(".") if short else _reason_for_the_ledger(act)
    act.source.tell(f"Settled at the table{': ' + text if text else '.'}")
    if text:
        act.writing.append(WrittenPassage(form="text", title="Settled at the table", text=text))
    if settlement.procedure:
        call_off(act, settlement.procedure)
    elif runner.question:
        _pass_over(act)
    act.set_title("Settled at the table", "more" if runner.question else "play")
    if settlement.credits < 0:
        ledger.bill(game, act.source, reason, -settlement.credits)
    else:
        ledger.post(game, act.source, reason, credits=settlement.credits)
    anyone = act.source.pick(WORDING, game.fit).id if game.fit else 0
    effects = [
        ApplyEffect(effect, EventContext(member=who or anyone, reason=reason))
        for effect, who in linked_effects
    ]
    runner.push(effects)
