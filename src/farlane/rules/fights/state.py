"""All that changes during a ship fight, small enough for the odds to explore."""

from typing import Literal

from msgspec import Struct

# Among those waiting to act, the enemies are 0, 1, 2…
CREW = -1
LAST_ATTACK = -2

Ending = Literal["won", "destroyed", "boarded", "fled", "surrendered", "boarding"]


class Foe(Struct, frozen=True, gc=False, cache_hash=True):
    hits: int
    aimed: bool = False
    engines: bool = True


class State(Struct, frozen=True, gc=False, cache_hash=True):
    """``working`` and ``aimed`` have a bit for each of the ship's components."""

    hull: int
    working: int
    foes: tuple[Foe, ...]
    aimed: int = 0
    primed: bool = True
    fleeing: bool = False
    waiting: tuple[int, ...] = ()
    breaking: int = 0  # components that the last hit has still to destroy
    prize: int | None = None  # the enemy that the crew is coupling with
    ending: Ending | None = None

    @property
    def between_rounds(self) -> bool:
        return not (self.waiting or self.breaking or self.ending) and self.prize is None


def living(foes: tuple[Foe, ...]) -> tuple[int, ...]:
    return tuple([number for number, foe in enumerate(foes) if foe.hits])


def bits(mask: int) -> list[int]:
    return [number for number in range(mask.bit_length()) if mask >> number & 1]


def with_foe(foes: tuple[Foe, ...], number: int, foe: Foe) -> tuple[Foe, ...]:
    return (*foes[:number], foe, *foes[number + 1 :])
