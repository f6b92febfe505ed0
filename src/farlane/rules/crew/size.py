"""The limit on the living members of a crew. A crew that is past it already plays on."""

from farlane import limits
from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.engine.game import Game

_MOST = f"A crew may have {limits.CREW_MEMBERS} members at most"


def is_full(game: Game) -> bool:
    return len(game.living) >= limits.CREW_MEMBERS


def check_room(game: Game) -> None:
    if is_full(game):
        raise Refusal(f"{_MOST}. Remove someone first.")


def turn_away_if_full(game: Game, source: Source, who: str) -> bool:
    """For rules, which say so and go on."""
    if full := is_full(game):
        source.tell(f"{_MOST}, so {who} cannot join.")
    return full
