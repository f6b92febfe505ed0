"""What play puts to the table, and what the table answers."""

import re
from collections import deque
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from farlane import limits
from farlane.dice.distribution import affordable, ways
from farlane.dice.notation import Dice, DieWanted, dice, evaluate
from farlane.dice.pools import FUDGE, Pool, die_name
from farlane.dice.source import Ask, Audience, Option
from farlane.errors import Refusal
from farlane.references import nameless
from farlane.wording import count

How = Literal["rolled", "thrown", "chosen"]


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    ask: Ask
    kind: Literal["roll", "pick", "choice"]
    dice: str = ""
    target: int | None = None
    # A choice's options, or the results that may be chosen in place of rolling.
    options: tuple[Option, ...] = ()
    default: str = ""

    @property
    def signature(self) -> str:
        """Its key, its dice or options, and its target."""
        shape = self.dice if self.kind == "roll" else ",".join(o.key for o in self.options)
        return f"{self.ask.key}|{shape}|{self.target}"

    def answered(self, value: int, how: How, faces: tuple[int, ...] = ()) -> "Draw":
        return Draw(self.signature, value, how, faces, nameless(self.ask.subject))


class Draw(Struct, frozen=True, omit_defaults=True):
    """One answer on the tape: a total, or the number of an option."""

    signature: str
    value: int
    how: How
    faces: tuple[int, ...] = ()
    subject: str = ""

    @property
    def key(self) -> str:
        return self.signature.partition("|")[0]

    @property
    def dice(self) -> str:
        """What was thrown, if this answers a roll."""
        return self.signature.rsplit("|", 2)[1]

    @property
    def target(self) -> int | None:
        """What it was thrown against."""
        target = self.signature.rpartition("|")[2]
        return None if target == "None" else int(target)

    def answer_to(self, question: Question) -> int | None:
        """A die that was shown stands, even if an edit has since changed its modifier or target.

        A decision stands for as long as its option is on offer.
        """
        if self.subject not in ("", nameless(question.ask.subject)):
            return None
        if self.signature == question.signature:
            return self.value
        key, shape, _ = self.signature.rsplit("|", 2)
        if key != question.ask.key or question.ask.audience is Audience.QUIET:
            return None
        if question.kind == "roll":
            return self.value
        taken, offered = shape.split(",")[self.value :][:1], [o.key for o in question.options]
        still_offered = question.kind == "choice" and taken and taken[0] in offered
        return offered.index(taken[0]) if still_offered else None


_SIGNS = {"+": 1, "-": -1, "0": 0}


def read_faces(text: str) -> list[int]:
    """``6,3 4`` as numbers. Percentile dice show 100 as ``00``, and Fudge dice show signs."""
    text = text.replace("−", "-").replace("–", "-")
    if re.fullmatch(r"[-+0\s,;]*", text) and re.search("[-+]", text):
        return [_SIGNS[sign] for sign in text if sign in _SIGNS]
    words = [word for word in re.split(r"(?<=[0-9])\s*\+\s*(?=[0-9])|[\s,;]+", text) if word]
    for word in words:
        if not re.fullmatch(r"[-+]|[-+]?[0-9]{1,13}", word):
            raise Refusal(f"“{word}” is not a die's face. Give numbers, such as 6,3,4.")
    return [100 if word == "00" else _SIGNS.get(word) or int(word) for word in words]


def _checked_face(face: int, sides: int, label: str) -> int:
    if sides == FUDGE and face not in _SIGNS.values():
        raise Refusal(f"A Fudge die has no face {face} ({label}). Give +, - or 0.")
    if sides == 10 and face == 0:
        return 10
    if sides != FUDGE and not 1 <= face <= sides:
        raise Refusal(f"A d{sides} has no face {face} ({label}). Give a number from 1 to {sides}.")
    return face


def take_faces(numbers: deque[int], pool: Pool, label: str) -> list[int]:
    """One die of the pool, or as much of it as there is. A d66 is 3 and 5, or 35."""
    if pool.digits > 1 and numbers and numbers[0] > 0 and len(str(numbers[0])) == pool.digits:
        number = numbers.popleft()
        if set(str(number)) - set("123456"):
            name = die_name(pool.sides, pool.digits)
            raise Refusal(f"A {name} cannot total {number} ({label}). Each digit is from 1 to 6.")
        return [int(digit) for digit in str(number)]
    taken = [numbers.popleft() for _ in range(min(pool.digits, len(numbers)))]
    return [_checked_face(face, pool.sides, label) for face in taken]


def thrown(question: Question, text: str) -> Draw:
    """Real dice: a face for each, or their total before any modifier.

    If the faces call for further dice, the draw has those so far, and play asks for the rest.
    """
    if question.kind != "roll":
        raise Refusal(f"“{question.ask.label}” takes one of its options, not dice.")
    rolled, numbers = dice(question.dice), read_faces(text)
    if len(numbers) == 1 and _is_a_total(rolled, numbers[0]):
        return question.answered(_from_total(rolled, numbers[0]), "thrown")
    faces = _faces(rolled, _with_percentiles_joined(rolled, numbers), question.ask.label)
    try:
        return question.answered(rolled.total(faces), "thrown", faces)
    except DieWanted:
        return question.answered(0, "thrown", faces)


def _is_a_total(rolled: Dice, number: int) -> bool:
    pool = rolled.pools[0]
    several = len(rolled.pools) > 1 or pool.count > 1
    return several or (pool.explodes and number > pool.sides)


def _faces(rolled: Dice, numbers: list[int], label: str) -> tuple[int, ...]:
    left = deque(numbers)
    faces: list[int] = []

    def given(pool: Pool) -> list[int]:
        if len(taken := take_faces(left, pool, label)) < pool.digits:
            raise DieWanted(pool)
        faces.extend(taken)
        return taken

    with suppress(DieWanted):
        rolled.throw(given)
    if left or len(faces) < len(rolled.sides):
        wanted = count(max(len(rolled.sides), len(faces)), "face")
        were = "was" if len(numbers) == 1 else "were"
        raise Refusal(f"{rolled} needs {wanted}, or one total, but {len(numbers)} {were} given.")
    return tuple(faces)


def _with_percentiles_joined(rolled: Dice, numbers: list[int]) -> list[int]:
    """If there are two numbers for each d100, they are its tens and its units."""
    if rolled.throws_again or len(numbers) != len(rolled.sides) + rolled.sides.count(100):
        return numbers
    left = iter(numbers)
    return [_percentile(next(left), next(left)) if n == 100 else next(left) for n in rolled.sides]


def _percentile(first: int, second: int) -> int:
    """The tens die is the one marked 00 to 90 or, of two plain d10, the first."""
    tens, units = (second, first) if second >= 10 > first else (first, second)
    if not (0 <= units <= 9 and (0 <= tens <= 9 or tens in range(10, 101, 10))):
        raise Refusal(
            f"Percentile dice cannot show {first} and {second}. Give the tens, from 00 to 90, "
            "and the units, from 0 to 9. Or give one number from 1 to 100."
        )
    return (tens * 10 if tens < 10 else tens) % 100 + units or 100


def chosen(question: Question, key: str) -> Draw:
    """An option's key or, for a roll that is only a number, any number that the table likes."""
    keys = [option.key for option in question.options]
    if key in keys:
        value = int(key) if question.kind == "roll" else keys.index(key)
        return question.answered(value, "chosen")
    if not keys and re.fullmatch(r"[+-]?[0-9]{1,9}", key.strip()):
        return question.answered(int(key), "chosen")
    wanted = "one of its options" if keys else "a whole number"
    raise Refusal(f"“{key}” does not answer “{question.ask.label}”. Give {wanted}.")


def bare(rolled: Dice) -> Dice:
    """What a typed total is the total of: the dice alone if they are all of a kind."""
    return dice(str(rolled.pools[0])) if len(rolled.pools) == 1 else rolled


def _from_total(rolled: Dice, total: int) -> int:
    alone = bare(rolled)
    gappy = len(alone.pools) > 1 or alone.pools[0].digits > 1 or alone.throws_again
    if alone.low <= total <= alone.high:
        possible = not (gappy and affordable(alone)) or total in ways(alone)
    else:
        possible = alone.open_above if total > alone.high else alone.open_below
    if not possible or abs(total) > limits.LARGEST_NUMBER:
        span = f"it runs from {alone.low} to {alone.high}"
        if alone.open_above or alone.open_below:
            span = "a die that shows its highest face is thrown again and added"
        raise Refusal(
            f"{alone} cannot total {total}: {span}. "
            "To give each die, put a space between the faces."
        )
    return total if len(rolled.pools) > 1 else int(evaluate(rolled.term, lambda _: total))


def how_to_type(rolled: Dice) -> str:
    """What is worth saying of real dice, beyond their faces or their total."""
    if FUDGE in rolled.sides:
        return "Type each Fudge die as +, - or 0."
    if any(pool.successes for pool in rolled.pools):
        return "Type each face, or the number of successes."
    if rolled.throws_again:
        return "Type each face, and you will be asked for any further die."
    return "Type one number, or both faces, as in 30 5." if rolled.sides == (100,) else ""
