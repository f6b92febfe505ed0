"""Play: answers come from the tape, from real dice, or from the computer, and are narrated."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct, structs

from farlane.dice.notation import Dice, DieWanted, dice
from farlane.dice.pools import Pool, die_name
from farlane.dice.questions import Draw, How, Question, take_faces
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Ask, Audience, Group, LineKind, Option, Source, T
from farlane.dice.tables import Row, Table
from farlane.wording import count

_MOST_TOTALS_OFFERED = 1000
# Enough to be sure of finding one total of a d100, and an end if the dice cannot give any.
_MOST_REROLLS = 5000
_LIKELY = 3  # times as often
_UNSEEN = (Audience.SECRET, Audience.QUIET)


def favour(total: int, ask: Ask) -> int:
    """How many times as often as its dice alone would, the computer settles on this total."""
    if total in ask.stale:
        return 0
    return _LIKELY if total in ask.likely else 1


class Roll(Struct, frozen=True, kw_only=True, omit_defaults=True):
    dice: str
    faces: tuple[int, ...]
    total: int
    how: How
    target: int | None = None
    meaning: str = ""


class Line(Struct, frozen=True, omit_defaults=True):
    """A line of the journal: narration, or a roll under its label."""

    text: str
    roll: Roll | None = None
    secret: bool = False
    kind: LineKind = "story"
    about: str = ""
    key: str = ""  # of the question that it answers
    facts: dict[str, str] = {}  # see ``Source.tell``


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Faces:
    """Real dice given ahead of time, as on the command line."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = deque(faces)
        self.ran_out = False


class Answerer:
    """Who answers the questions that are not on the tape yet."""

    def __init__(
        self,
        computer: SeededSource,
        *,
        by_hand: Collection[Audience] = (),
        faces: Iterable[int] | None = None,
        tactics: bool = False,
    ) -> None:
        self.computer = computer
        self.by_hand = by_hand
        self.faces = None if faces is None else Faces(faces)
        self.tactics = tactics
        self.seated: Collection[int] = ()  # the members whose players throw for themselves

    def varied(self, *, by_hand: Collection[Audience] = (), tactics: bool = False) -> "Answerer":
        """The same dice, with more of the rolls asked for, or with no questions at all."""
        answerer = Answerer(self.computer, by_hand=by_hand, tactics=tactics or self.tactics)
        answerer.faces, answerer.seated = self.faces, self.seated
        return answerer

    def answer(self, question: Question) -> Draw:
        ask = question.ask
        seated = ask.member in self.seated and ask.audience not in _UNSEEN
        asked = self.faces is None and (seated or ask.audience in self.by_hand)
        if (asked or question.kind == "choice") and not self.tactics:
            raise Unanswered(question)
        return self.decide(question)

    def decide(self, question: Question) -> Draw:
        """Answer without asking: by default tactics, the faces given, or the computer's dice."""
        keys = [option.key for option in question.options]
        if question.kind == "choice":
            return question.answered(keys.index(question.default), "rolled")
        if question.kind == "pick":
            return question.answered(self.computer.face(len(keys)) - 1, "rolled")
        rolled = dice(question.dice)
        given = None if question.ask.audience in _UNSEEN else self.faces
        real = bool(given and given.left)
        total, faces = rolled.throw(lambda pool: self._faces_of(pool, question.ask, given))
        how: How = "thrown" if real and given and not given.ran_out else "rolled"
        may_reroll = (question.ask.stale or question.ask.likely) and not real
        for _ in range(_MOST_REROLLS if may_reroll else 0):
            if self._takes(total, question.ask):
                break
            total, faces = rolled.throw(self.computer.faces_of)
        return question.answered(total, how, faces)

    def _takes(self, total: int, ask: Ask) -> bool:
        if total in ask.stale:
            return False
        return not ask.likely or total in ask.likely or self.computer.face(_LIKELY) == 1

    def _faces_of(self, pool: Pool, ask: Ask, given: Faces | None) -> list[int]:
        faces = take_faces(given.left, pool, ask.label) if given else []
        if given and len(faces) < pool.digits:
            given.ran_out = True
        return faces + [self.computer.face(pool.sides) for _ in range(pool.digits - len(faces))]


def _further_die(ask: Ask, rolled: str, faces: Sequence[int], sides: int) -> Question:
    detail = f"{rolled} has shown {', '.join(map(str, faces))} so far, which calls for another die."
    label = f"{ask.label}: one more d{sides}"
    again = structs.replace(ask, label=label, detail=detail, stale=(), likely=())
    return Question(ask=again, kind="roll", dice=die_name(sides))


@lru_cache(maxsize=256)
def _unlabelled_options(number: int) -> tuple[Option, ...]:
    """Rolling one world makes thousands of quiet picks, from lists of a few lengths."""
    return tuple(Option(str(n), "") for n in range(number))


class PlaySource(Source):
    """Runs a rule over a tape, and raises ``Unanswered`` at the first question it lacks.

    A rule that has waited is ``resumed``. What it said before is in the journal already, so
    ``lines`` leaves that out. ``answer`` is the table's, to the question that it waited at.
    """

    def __init__(
        self,
        answerer: Answerer,
        tape: Sequence[Draw] = (),
        *,
        resumed: bool = False,
        answer: Draw | None = None,
    ) -> None:
        self._answerer, self._resumed, self.answer = answerer, resumed, answer
        self.unused = list(tape)
        self.tape: list[Draw] = []
        self.lines: list[Line] = []
        self._new_lines = 0

    def _draw(self, question: Question) -> tuple[Draw, bool]:
        """The answer, and whether it belongs in the journal."""
        shown = question.ask.audience is not Audience.QUIET
        for number, draw in enumerate(self.unused):
            if (value := draw.answer_to(question)) is not None:
                self.tape.append(self.unused.pop(number))
                if shown:
                    del self.lines[self._new_lines :]
                return structs.replace(draw, value=value), False
        if shown and self._resumed:
            del self.lines[self._new_lines :]
            self._resumed = False
        if self.answer and self.answer.signature == question.signature:
            draw = question.answered(self.answer.value, self.answer.how, self.answer.faces)
            self.answer = None
        else:
            draw = self._answerer.answer(question)
        self.tape.append(draw)
        return draw, shown

    def _roll(
        self,
        ask: Ask,
        rolled: Dice,
        meaning: Callable[[int], str],
        options: Sequence[Option] = (),
        target: int | None = None,
        kind: LineKind = "story",
    ) -> Draw:
        offered = tuple(options)
        question = Question(ask=ask, kind="roll", dice=rolled.text, target=target, options=offered)
        if not rolled.sides:
            return question.answered(rolled.low, "chosen")
        draw, new = self._with_further_dice(ask, *self._draw(question))
        if new:
            roll = Roll(
                dice=rolled.text,
                faces=draw.faces,
                total=draw.value,
                how=draw.how,
                target=target,
                meaning=meaning(draw.value),
            )
            self._record(ask, Line(ask.label, roll, kind=kind))
        return draw

    def _with_further_dice(self, ask: Ask, draw: Draw, new: bool) -> tuple[Draw, bool]:
        """Real dice that explode or are rerolled: each further die is a question of its own."""
        if not (draw.how == "thrown" and draw.faces and dice(draw.dice).throws_again):
            return draw, new
        faces = draw.faces
        while True:
            try:
                return structs.replace(draw, value=dice(draw.dice).total(faces), faces=faces), new
            except DieWanted as wanted:
                sides = wanted.pool.sides
            further, new = self._draw(_further_die(ask, draw.dice, faces, sides))
            faces += (min(max(further.value, 1), sides),)  # a chosen result can be any number

    def _record(self, ask: Ask, line: Line) -> None:
        secret = ask.audience is Audience.SECRET
        facts = {"subject": ask.subject, **line.facts} if ask.subject else line.facts
        self.lines.append(structs.replace(line, secret=secret, key=ask.key, facts=facts))
        self._new_lines = len(self.lines)

    def throw(self, ask: Ask, dice: Dice, target: int) -> bool:
        def meaning(total: int) -> str:
            return ask.passed if total >= target else ask.failed

        options = [Option(str(total), meaning(total)) for total in (target, target - 1)]
        draw = self._roll(ask, dice, meaning, options, target)
        return draw.value >= (target if draw.target is None else draw.target)

    def roll_grouped(
        self,
        ask: Ask,
        dice: Dice,
        classify: Callable[[int], Group],
        describe: Callable[[Group], str] = str,
    ) -> Group:
        lowest: dict[Group, int] = {}
        if ask.audience is not Audience.QUIET and dice.high - dice.low < _MOST_TOTALS_OFFERED:
            for total in range(dice.low, dice.high + 1):
                lowest.setdefault(classify(total), total)
        options = [Option(str(total), describe(found)) for found, total in lowest.items()]
        draw = self._roll(ask, dice, lambda total: describe(classify(total)), options)
        return classify(draw.value)

    def roll(self, ask: Ask, dice: Dice) -> int:
        return self._roll(ask, dice, lambda _: "").value

    def pick(self, ask: Ask, items: Sequence[T], describe: Callable[[T], str] = str) -> T:
        if len(items) == 1:
            return items[0]
        if ask.audience is Audience.QUIET:
            options = _unlabelled_options(len(items))
        else:
            options = tuple(Option(str(n), describe(item)) for n, item in enumerate(items))
        draw, new = self._draw(Question(ask=ask, kind="pick", options=options))
        if new:
            picked = options[draw.value].label
            self._record(ask, Line(f"{ask.label}: {picked}", kind="pick", facts={"picked": picked}))
        return items[draw.value]

    def choose(self, ask: Ask, options: Sequence[Option], default: str = "") -> str:
        default = default or options[0].key
        question = Question(ask=ask, kind="choice", options=tuple(options), default=default)
        draw, new = self._draw(question)
        option = options[draw.value]
        asked = ask.label if ask.label.endswith("?") else f"{ask.label}:"
        if new and len(options) > 1:
            said, facts = f"{asked} {option.label}", {"option": option.key}
            self._record(ask, Line(said, kind="choice", about=option.label, facts=facts))
        return option.key

    def roll_on(self, ask: Ask, table: Table, modifier: int = 0) -> Row:
        def row_at(total: int) -> Row:
            return table.rows[table.index_at(total)]

        rows = () if ask.audience is Audience.QUIET else table.rows
        options = [Option(str(r.low), r.heading, "; ".join((r.span, *r.effects))) for r in rows]
        rolled = table.dice + modifier
        draw = self._roll(ask, rolled, lambda n: row_at(n).meaning, options, kind="row")
        return row_at(draw.value)

    def tell(
        self,
        text: str,
        *,
        secret: bool = False,
        kind: LineKind = "story",
        about: str = "",
        **facts: str,
    ) -> None:
        if text:
            self.lines.append(Line(text, None, secret, kind, about, facts=facts))


_HOW = {"rolled": "", "thrown": ", by hand", "chosen": ", chosen"}
_MOST_FACES_SHOWN = 40


def roll_text(roll: Roll) -> str:
    """``2d6 [6 3] = 9 against 9+``."""
    shown = " ".join(map(str, roll.faces[:_MOST_FACES_SHOWN]))
    if len(roll.faces) > _MOST_FACES_SHOWN:
        shown += " …"
    faces = f" [{shown}]" if shown else ""
    against = "" if roll.target is None else f" against {roll.target}+"
    if roll.how == "chosen" and roll.meaning:
        return f"chosen: {roll.meaning}"
    meaning = f": {roll.meaning}" if roll.meaning else ""
    return f"{roll.dice}{faces} = {roll.total:,}{against}{_HOW[roll.how]}{meaning}"


def line_text(line: Line) -> str:
    text = f"{line.text} — {roll_text(line.roll)}" if line.roll else line.text
    return f"(secret) {text}" if line.secret else text


def remarks_on(faces: Faces | None) -> list[str]:
    """What the user should know of the real dice that they gave."""
    if faces and faces.ran_out:
        return ["Your dice ran out, so the computer rolled the rest."]
    if faces and faces.left:
        unused = ", ".join(map(str, faces.left))
        return [f"{count(len(faces.left), 'die', 'dice')} went unused: {unused}."]
    return []
