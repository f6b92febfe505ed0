"""Like dice thrown together, and what their faces come to."""

from collections.abc import Sequence
from math import ceil, log

from msgspec import Struct

FUDGE = 0  # stands for the sides of a die that shows −1, 0 or +1
# The odds follow an exploding die until the chance that it goes on is below this.
NEGLIGIBLE = 1e-16


class FaceRange(Struct, frozen=True):
    low: int
    high: int

    def __contains__(self, face: int) -> bool:
        return self.low <= face <= self.high

    def __len__(self) -> int:
        return self.high - self.low + 1

    def __str__(self) -> str:
        if self.low == self.high:
            return f"={self.low}"
        return f"<={self.high}" if self.low == 1 else f">={self.low}"


class Pool(Struct, frozen=True):
    """Of its dice, the best or worst ``keep`` are added up."""

    count: int
    sides: int
    keep: int
    best: bool = True
    digits: int = 1  # a d66 is two d6, read as digits
    explodes: bool = False
    rerolled: FaceRange | None = None
    once: bool = False  # whether a die that is rolled again stands, whatever it shows
    successes: FaceRange | None = None  # the faces that are counted, in place of adding up

    @property
    def physical(self) -> tuple[int, ...]:
        """The sides of each die that is thrown at first."""
        return (self.sides,) * self.digits * self.count

    @property
    def throws_again(self) -> bool:
        return self.explodes or self.rerolled is not None

    @property
    def is_plain(self) -> bool:
        """Whether every tool writes it alike."""
        return not (self.throws_again or self.successes or self.sides == FUDGE)

    @property
    def standing_faces(self) -> int:
        """How many of a die's faces it can come to rest on."""
        return self.sides - (len(self.rerolled) if self.rerolled and not self.once else 0)

    @property
    def depth(self) -> int:
        """How many throws of one die the odds follow."""
        return ceil(log(1 / NEGLIGIBLE, self.standing_faces)) + 1 if self.explodes else 1

    def bounds(self, exploded: bool = True) -> tuple[int, int]:
        depth = self.depth if exploded else 1
        if self.successes:
            return 0, self.count * (depth if self.sides in self.successes else 1)
        low, high = (-1, 1) if self.sides == FUDGE else (1, self.sides)
        if self.rerolled and not self.once:
            low = self.rerolled.high + 1 if low in self.rerolled else low
            high = self.rerolled.low - 1 if high in self.rerolled else high
        ones = int("1" * self.digits)
        return low * ones * self.keep, high * ones * depth * self.keep

    def wants_another(self, faces: Sequence[int]) -> bool:
        """Whether a die that has shown these faces so far is thrown again."""
        last = faces[-1]
        if self.explodes and last == self.sides:
            return True
        return bool(self.rerolled and last in self.rerolled and not (self.once and faces[1:]))

    def value(self, faces: Sequence[int]) -> int:
        """What one die is worth, from all the faces that it showed."""
        if self.digits > 1:
            return int("".join(map(str, faces)))
        exploded = [face for face in faces[:-1] if self.explodes and face == self.sides]
        return sum(map(self.worth, (*exploded, faces[-1])))

    def worth(self, face: int) -> int:
        return int(face in self.successes) if self.successes else face

    def total(self, values: list[int]) -> int:
        if self.keep < self.count:
            values = sorted(values, reverse=self.best)[: self.keep]
        return sum(values)

    def __str__(self) -> str:
        parts = (
            f"{self.count}{die_name(self.sides, self.digits)}",
            f"{'ro' if self.once else 'r'}{self.rerolled}".replace("r=", "r")
            if self.rerolled
            else "",
            "!" if self.explodes else "",
            f"k{'h' if self.best else 'l'}{self.keep}" if self.keep < self.count else "",
            f"cs{self.successes}" if self.successes else "",
        )
        return "".join(parts)


def die_name(sides: int, digits: int = 1) -> str:
    """A die with 666 sides has a zero in front, which tells it from three digit dice."""
    return {FUDGE: "dF", 666: "d0666"}.get(sides) or f"d{str(sides) * digits}"
