"""Procedures are played a small step at a time, so that any of them can wait for an answer."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from farlane.dice.source import Source
from farlane.rules.game import Game

Steps = Sequence["Step"]


class Step(Struct, frozen=True, tag_field="step", omit_defaults=True):
    """Saved in the campaign under its ``tag`` while it waits.

    ``run`` starts again from the top after each answer, with its changes so far taken back. So a
    step asks its questions first and changes the game last.
    """

    # What the step belongs to, such as "trip". The table can call off a whole procedure.
    PROCEDURE: ClassVar[str] = ""
    # A fight waits at every open roll, unless told to play on to the next round or to the end.
    PACED: ClassVar[bool] = False
    # The table is expected to type in what happened.
    INVITES_SETTLING: ClassVar[bool] = False

    def run(self, game: Game, source: Source) -> Steps:
        """Play the step, and return the steps that come next, before any already waiting."""
        raise NotImplementedError

    def skip(self, game: Game, source: Source) -> Steps:
        """What happens instead when the table skips the step, or settles it for themselves."""
        return ()


class PacedStep(Step, frozen=True):
    """One move of a ship fight, a duel or a deck fight."""

    PACED: ClassVar[bool] = True
    opens_round: bool = False


class CallOff(Step, frozen=True, tag="call-off"):
    """Drops every waiting step of a procedure. Whoever plays the steps carries it out."""

    procedure: str
