"""Answer the question that is waiting, once or at a prompt."""

from typing import Literal

from farlane.campaign.file import Act
from farlane.campaign.record_lookup import by_name
from farlane.dice.play import remarks_on
from farlane.dice.questions import Question
from farlane.errors import Refusal
from farlane.library import actions
from farlane.library.arguments import DiceFaces, Names, as_faces, as_list, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import extended
from farlane.library.status import ActionResult, LogEntry, log_entry
from farlane.wording import folded
from farlane.world.crew import Member

Answer = Literal["roll", "throw", "choose", "skip", "stop", "settle", "round", "play on", "by"]
# In any other effect, what comes before a colon is the member that it is about.
_MAY_HAVE_A_COLON = ("rival ", "item ", "equip ", "attitude ", "news ")


@checked_methods
class QuestionCommands(CampaignBase):
    def play(
        self,
        *,
        auto: bool = False,
        round: bool = False,
        choose: str | int | None = None,
        by: str = "",
        skip: bool = False,
        stop: bool = False,
        settle: str | None = None,
        effect: Names = (),
        dice: DiceFaces = None,
    ) -> ActionResult:
        """Answer what is waiting. With no answer, the computer rolls or takes the usual course.

        ``by`` says who makes the throw. Given alone, it answers nothing.
        """
        settling = settle is not None or bool(effect)
        answers = sum((choose is not None, round, skip, stop or settling))
        if answers > 1:
            raise Refusal("Give one answer: --choose, --round, --skip, or --settle and --stop.")
        if not (answers or by) and not (status := self.status()).waiting:
            return extended(status, ActionResult, entries=[], remarks=["Nothing is waiting."])
        with self._acting(auto, dice) as act:
            if by:
                _answer(act, "by", by)
            if choose is not None:
                _answer(act, "choose", str(choose))
            elif settling:
                _settle(act, settle or "", as_list(effect), stop)
            elif answers:
                _answer(act, "round" if round else "skip" if skip else "stop")
            elif not by:
                _answer(act, "play on" if auto or dice is not None else "roll")
        return self._result_of(act)


class AnswerSeries:
    """Answers given one after another, as at a prompt. Together they are one step of undo."""

    def __init__(self, campaign: CampaignBase, dice: DiceFaces = None) -> None:
        self._campaign, self._faces = campaign, as_faces(dice)
        self._entries: list[LogEntry] = []
        self._remarks: list[str] = []

    def give(
        self, answer: Answer, text: str = "", seen: str | None = None, auto: bool = False
    ) -> LogEntry | None:
        """``seen`` is the stamp of the status that asked the question."""
        with self._campaign._open() as file:
            unbroken = self._entries and self._entries[-1].id == file.revision
            step = self._entries[0].id if unbroken else None
            with file.acting(seen, faces=self._faces, tactics=auto, step=step) as act:
                _answer(act, answer, text)
        if given := act.steps.answerer.faces:
            self._faces = None if given.ran_out else list(given.left)
            self._remarks = remarks_on(given)
        if act.entry is None:
            return None
        self._entries = [*(self._entries if step else ()), log_entry(act.entry)]
        return self._entries[-1]

    def result(self) -> ActionResult:
        return self._campaign._status_after(self._entries, self._remarks)


def _answer(act: Act, answer: Answer, text: str = "") -> None:
    questions = actions.questions
    if answer == "choose":
        questions.choose(act, _option_key(act, questions.waiting(act), text))
    elif answer == "by":
        questions.hand_to(act, by_name(act.game, Member, text))
    elif answer == "throw":
        questions.throw(act, text)
    elif answer == "settle":
        _settle(act, text, [], False)
    elif answer in ("round", "play on"):
        questions.play_on(act, "round" if answer == "round" else "roll")
    elif answer == "skip":
        questions.skip(act)
    elif answer == "stop":
        questions.call_off(act)
    else:
        questions.roll(act)


def _option_key(act: Act, question: Question, text: str) -> str:
    """An option by its number in the list, its key or the start of its words."""
    options, wanted = question.options, folded(text)
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(options):
        return options[int(wanted) - 1].key
    found = [o for o in options if wanted and not wanted.isdecimal() and o.key == wanted]
    worded = ((o, folded(act.game.in_words(o.label))) for o in options)
    found = found or [o for o, label in worded if wanted and label.startswith(wanted)]
    if options and len(found) != 1:
        raise Refusal(f"“{text}” is not one option. Give a number from 1 to {len(options)}.")
    return found[0].key if found else text


def _settle(act: Act, text: str, effects: list[str], whole_procedure: bool) -> None:
    def with_member(effect: str) -> tuple[str, int]:
        name, colon, rest = effect.partition(":")
        if not colon or name.lower().startswith(_MAY_HAVE_A_COLON):
            return effect, 0
        return rest.strip(), by_name(act.game, Member, name).id

    within = act.steps.frames[0].within if whole_procedure and act.steps.frames else ()
    settlement = actions.questions.Settlement(
        text=text, effects=list(map(with_member, effects)), procedure=within[-1] if within else ""
    )
    actions.questions.settle(act, settlement)
