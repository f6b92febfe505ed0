"""The clock of a brief's trouble, which its thread moves, or else the factions' turns."""

from farlane.rules.engine.game import Game
from farlane.world.briefs import Brief
from farlane.world.factions import turns_of


def turns_passed(game: Game, brief: Brief) -> int:
    """Or ``TROUBLE_OVER``."""
    return turns_of(game.records).troubles.get(brief.id, 0)


def set_clock(game: Game, brief: Brief, turns: int) -> None:
    record = turns_of(game.records)
    game.change(record, troubles={**record.troubles, brief.id: turns})
