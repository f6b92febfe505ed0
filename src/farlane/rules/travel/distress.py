"""Adrift: the distress signal and the tow."""

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.engine.arrivals import put_ship_at
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import nearest_planet
from farlane.rules.engine.steps import CallOff, Steps
from farlane.rules.engine.time import pass_days
from farlane.rules.money import ledger
from farlane.rules.ship.repairs import change_hull, mend_component


def send_signal(game: Game, source: Source) -> Steps:
    if not game.grounded:
        ship, fly = game.ship.name, game.words.fly
        raise Refusal(f"{ship} can {fly}, so it has no need of a distress signal.")
    if port := game.port:
        raise Refusal(
            f"{game.ship.name} is in port at {port.name}, and needs no tow. "
            "Repair it there, or play a turn."
        )
    game.change(game.position, signalling=True)
    source.tell(f"{game.ship.ref} sends a distress signal. Any answer will come next turn.")
    return [CallOff("trip"), CallOff("turn")]


def tow(game: Game, source: Source, fee: int) -> Steps:
    """A crew that cannot pay the whole fee keeps what it has, and owes more."""
    due: Steps = ()
    if game.port and not game.position.in_space:
        source.tell(f"{game.ship.ref} is in port already, and needs no tow.")
        return due
    if planet := nearest_planet(game):
        put_ship_at(game, planet.spot, planet.id)
        game.chart_rules.look_around(game, source)
        due = pass_days(game, game.book.distress.tow_days)
        source.tell(f"{game.ship.ref} is towed to {planet.ref}.")
    else:
        _patch_on_the_spot(game, source)
    if fee <= game.company.credits:
        ledger.post(game, source, "The tow", credits=-fee)
    else:
        ledger.post(game, source, "The tow, unpaid", debt=fee * game.book.distress.debt_factor)
    return due


def _patch_on_the_spot(game: Game, source: Source) -> None:
    source.tell("There is no civilised planet on the chart, so they patch you up where you are.")
    game.change(game.position, signalling=False)
    if not game.ship.working("engines"):
        mend_component(game, source)
    if game.ship.hull == 0:
        change_hull(game, source, 1)
    for repair in game.chart_rules.other_repairs(game):
        repair.make(source)


register_effects({"tow": lambda e: tow(e.game, e.source, max(0, e.money("The fee for the tow")))})
