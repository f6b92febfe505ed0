"""Procedures are played a small step at a time, so that any of them can wait for an answer."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rulebook.plain_data import decode_dice
from farlane.rules.engine.game import Game
from farlane.rules.engine.registry import Registry
from farlane.world.paths import Path

Steps = Sequence["Step"]


class Trip(NamedTuple):
    path: Path  # from where the ship is
    drive: str | None = None


class Step(Struct, frozen=True, tag_field="step", omit_defaults=True):
    """Saved in the campaign under its ``tag`` while it waits.

    ``run`` starts again from the top after each answer, with its changes so far taken back. So a
    step ends as soon as a die has changed something, and leaves what follows to the next step.
    """

    # What the step belongs to, such as "trip". The table can call off a whole procedure.
    PROCEDURE: ClassVar[str] = ""
    # A fight waits at every open roll, unless told to play on to the next round or to the end.
    PACED: ClassVar[bool] = False
    # The table is expected to type in what happened.
    INVITES_SETTLING: ClassVar[bool] = False
    # The keys of rolls that it cannot apply until it has others. After one of these, a roll that
    # is skipped is left to the computer.
    STANDING: ClassVar[tuple[str, ...]] = ()
    # Calling off its procedure does not drop it.
    ALWAYS_PLAYED: ClassVar[bool] = False
    # Its questions are asked even when the whole crew is dead.
    NEEDS_NO_CREW: ClassVar[bool] = False
    # It waits until every effect and injury of the result that caused it has been played.
    AFTER_THE_RESULT: ClassVar[bool] = False

    @property
    def applies_a_result(self) -> bool:
        return False

    def trip_ahead(self, game: Game) -> Trip | None:
        """For a step of a trip: the way that the ship is still to go, if it goes on."""
        return None

    def run(self, game: Game, source: Source) -> Steps:
        """Play the step, and return the steps that come next, before any already waiting."""
        raise NotImplementedError

    def skip(self, game: Game, source: Source) -> Steps:
        """What happens instead when the table skips the step, or settles it for themselves."""
        return ()


S = TypeVar("S", bound=type[Step])
STEPS = Registry[str, type[Step]]()
_CLEAR_UPS = Registry[tuple[str, ...], Callable[[Game], None]]()


def register_step(kind: S) -> S:
    """Under its tag, so that it can be read back from a campaign."""
    STEPS.add(str(kind.__struct_config__.tag), kind)
    return kind


def read_step(saved: dict[str, Any]) -> Step:
    try:
        return msgspec.convert(saved, STEPS[str(saved.get("step"))], dec_hook=decode_dice)
    except KeyError:
        raise Refusal(
            "This campaign waits on an unknown step. Restore one of its backups."
        ) from None


def register_clear_up(procedures: tuple[str, ...], clear: Callable[[Game], None]) -> None:
    """``clear`` deletes what these procedures keep in the campaign while they are under way."""
    _CLEAR_UPS.add(procedures, clear)


def clear_up(game: Game, under_way: Collection[str]) -> None:
    """After steps were dropped, clear up after every procedure that has none left."""
    for procedures, clear in sorted(_CLEAR_UPS.items()):
        if not any(procedure in under_way for procedure in procedures):
            clear(game)


class PacedStep(Step, frozen=True):
    """One move of a ship fight, a duel or a deck fight."""

    PACED: ClassVar[bool] = True
    opens_round: bool = False


@register_step
class CallOff(Step, frozen=True, tag="call-off"):
    """Drops every waiting step of a procedure. Whoever plays the steps carries it out."""

    procedure: str
