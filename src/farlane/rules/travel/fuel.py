"""What a trip's fuel costs, and charging it to the crew."""

from farlane.dice.source import Source
from farlane.rules.engine.game import Game
from farlane.rules.money import ledger
from farlane.world.money import CREDIT
from farlane.world.ship import FUEL_EFFICIENT


def fuel_cost(game: Game, legs: int) -> int:
    """For the whole trip, in the small unit."""
    fuel = game.book.fuel
    if not legs or (game.chart.hexed and not fuel.on_hex_charts):
        return 0
    discount = game.bonus("fuel")
    if FUEL_EFFICIENT in map(game.ship.counted_as, game.ship.traits):
        discount += fuel.efficient_discount
    return max(0, (fuel.flat_fare if fuel.flat else fuel.per_jump * legs) - discount) * CREDIT


def charge_fuel(game: Game, source: Source, legs: int, goal: str) -> None:
    """What the crew cannot pay becomes debt."""
    ledger.bill(game, source, f"Fuel to {goal}", fuel_cost(game, legs))
