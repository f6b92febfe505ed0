"""What play puts to the table, and what the table answers."""

import re
from typing import Literal

from msgspec import Struct

from farlane.dice.distribution import affordable, ways
from farlane.dice.notation import D66, Dice, dice, evaluate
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


def read_faces(text: str) -> list[int]:
    """``6,3 4`` as numbers. Percentile dice show 100 as ``00``."""
    words = [word for word in re.split(r"[\s,;+]+", text) if word]
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,13}", word):
            raise Refusal(f"“{word}” is not a die's face. Give numbers, such as 6,3,4.")
    return [100 if word == "00" else int(word) for word in words]


def checked_face(face: int, sides: int, label: str) -> int:
    if not 1 <= face <= sides:
        raise Refusal(f"A d{sides} has no face {face} ({label}). Give a number from 1 to {sides}.")
    return face


def thrown(question: Question, text: str) -> Draw:
    """Real dice: a face for each, or their total before any modifier."""
    if question.kind != "roll":
        raise Refusal(f"“{question.ask.label}” takes one of its options, not dice.")
    rolled, numbers = dice(question.dice), read_faces(text)
    if len(numbers) == len(rolled.sides):
        faces = zip(numbers, rolled.sides, strict=True)
        checked = tuple(checked_face(face, sides, question.ask.label) for face, sides in faces)
        return question.answered(rolled.total(checked), "thrown", checked)
    if len(numbers) == 1:
        return question.answered(_from_total(rolled, numbers[0]), "thrown")
    wanted = count(len(rolled.sides), "face")
    raise Refusal(f"{rolled} needs {wanted}, or one total, but {len(numbers)} were given.")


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
    if len(rolled.pools) != 1:
        return rolled
    pool = rolled.pools[0]
    keep = f"k{'h' if pool.best else 'l'}{pool.keep}" if pool.keep < pool.count else ""
    return dice(f"{pool.count}d{pool.sides}{keep}")


def _from_total(rolled: Dice, total: int) -> int:
    alone = bare(rolled)
    gappy = len(alone.pools) > 1 or alone.pools[0].sides == D66
    in_range = alone.low <= total <= alone.high
    if not in_range or (gappy and affordable(alone) and total not in ways(alone)):
        raise Refusal(
            f"{alone} cannot total {total}: it runs from {alone.low} to {alone.high}. "
            "To give each die, put a space between the faces."
        )
    return total if len(rolled.pools) > 1 else int(evaluate(rolled.term, lambda _: total))
