"""Cargo that is found: in a wreck, a prize or a derelict, or by a table's row."""

from farlane import references
from farlane.dice.notation import Dice
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.rulebook.effects import read_lots
from farlane.rulebook.phrases import WORDING
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.ship.cargo import is_holed, load, lots_of, room
from farlane.wording import count, listed_as
from farlane.world.cargo import Cargo
from farlane.world.records import SHORT, clamped


def _own_dice(game: Game, *what: object) -> Source:
    """Apart from the action's, so that the rest of play comes out as it would with no cargo."""
    return SeededSource(game.records.seed(), "salvage", game.clock.day, *what)


def cargo_in(game: Game, wreck: str, dice: Dice) -> list[str]:
    """The effect that gives what is in the ship of this name, unless nothing is."""
    lots = _own_dice(game, references.plain(wreck)).roll(WORDING, dice)
    return [f"cargo {lots}"] if lots > 0 else []


def _any_good(game: Game, lots: int) -> str:
    """The cheaper of two, as most ships carry cheap things."""
    goods, source = game.book.goods, _own_dice(game, game.position.spot, lots, room(game))
    two = [source.pick(WORDING, list(goods)) for _ in range(2) if goods]
    return min(two, key=lambda name: goods[name].price, default="Salvage")


def find_cargo(game: Game, source: Source, lots: int, name: str = "") -> None:
    """As much as there is room for is loaded."""
    name = listed_as(name, game.book.goods) or references.shortened(name, SHORT)
    name = name or _any_good(game, lots)
    kept = 0 if is_holed(game) else min(lots, room(game))
    if kept:
        cargo = load(game, Cargo(name=name, quantity=clamped(Cargo, "quantity", kept)))
        source.tell(f"Into the hold: {lots_of(cargo, kept)}.", kind="gain")
    if kept < lots:
        why = "The hold is holed" if is_holed(game) else "The hold is full"
        source.tell(f"{why}, so the crew must leave {count(lots - kept, 'lot')} of {name}.")


def _gain_cargo(e: Effect) -> None:
    dice, name = read_lots(e.argument)
    lots = int(dice) if dice.isdecimal() else e.amount("Lots found", dice)
    if lots > 0:
        find_cargo(e.game, e.source, lots, name)


register_effects({"cargo": _gain_cargo})
