"""Provisions: a day's worth is eaten for each day out of port."""

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.money import ledger
from farlane.rules.sea.vessels import build_of
from farlane.wording import count
from farlane.world.money import CREDIT
from farlane.world.records import clamped
from farlane.world.sea import Sailing

_LOW = 3


def are_counted(game: Game) -> bool:
    return game.mode_of("provisions") != "off"


def are_gone(game: Game) -> bool:
    return are_counted(game) and not game.the(Sailing).provisions


def are_low(game: Game) -> bool:
    return are_counted(game) and game.the(Sailing).provisions <= _LOW


def room(game: Game) -> int:
    """For more days of provisions."""
    sailing = game.the(Sailing)
    return max(0, build_of(sailing.vessel, game.book.sea).provisions - sailing.provisions)


def price(game: Game, days: int) -> int:
    return -(-days // game.book.sea.days_per_credit) * CREDIT


def buy(game: Game, source: Source, days: int) -> None:
    """What the crew cannot pay goes on debt, so that it can always put to sea."""
    sailing = game.the(Sailing)
    game.change(sailing, provisions=sailing.provisions + days)
    ledger.bill(game, source, f"Provisions for {count(days, 'day')}", price(game, days))


def change(game: Game, source: Source, days: int) -> None:
    """For a table's effect. Only a ship on the sea counts its provisions."""
    if sailing := game.records.get(Sailing):
        left = clamped(Sailing, "provisions", sailing.provisions + days)
        game.change(sailing, provisions=left)
        words = f"There are provisions for {count(left, 'day')}."
        source.tell(words, aside=words)


def fill(game: Game, source: Source) -> None:
    if not game.port:
        raise Refusal("Provisions are bought in port. Sail to a planet or a starbase.")
    if not room(game):
        raise Refusal("The ship has all the provisions that it can carry.")
    buy(game, source, room(game))


register_effects({"provisions": lambda e: change(e.game, e.source, e.amount("Days of provisions"))})
