"""Adrift: the distress signal and the tow."""

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules import ledger
from farlane.rules.damage import change_hull, mend_component
from farlane.rules.game import Game
from farlane.rules.step import CallOff, Steps
from farlane.rules.surroundings import nearest_planet


def send_signal(game: Game, source: Source) -> Steps:
    if not game.grounded:
        raise Refusal(
            f"{game.ship.name} can {game.words.fly}, so it has no need of a distress signal."
        )
    game.change(game.position, signalling=True)
    game.pass_days(game.book.turn.days)
    source.tell(f"{game.ship.name} sends a distress signal, and the turn ends. Now you wait.")
    return [CallOff("trip"), CallOff("turn")]


def tow(game: Game, source: Source, fee: int) -> None:
    """A crew that cannot pay the whole fee keeps what it has, and owes more."""
    planet = nearest_planet(game)
    if planet:
        game.change(game.position, spot=planet.spot, orbit=None, in_space=False, signalling=False)
        game.kind.look_around(game, source)
        game.pass_days(game.book.distress.tow_days)
        source.tell(f"{game.ship.name} is towed to {planet.name}.")
    else:
        _patch_on_the_spot(game, source)
    if fee <= game.company.credits:
        ledger.post(game, source, "The tow", credits=-fee)
    else:
        ledger.post(game, source, "The tow, unpaid", debt=fee * game.book.distress.debt_factor)


def _patch_on_the_spot(game: Game, source: Source) -> None:
    source.tell("There is no civilised planet on the chart, so they patch you up where you are.")
    game.change(game.position, signalling=False)
    if not game.ship.working("engines"):
        mend_component(game, source)
    if game.ship.hull == 0:
        change_hull(game, source, 1)
    for repair in game.kind.other_repairs(game):
        repair.make(source)
