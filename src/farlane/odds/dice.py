"""The odds of dice and of tables."""

from farlane.dice.distribution import affordable, ways
from farlane.dice.exploring import explore
from farlane.dice.notation import Dice
from farlane.dice.source import Ask
from farlane.dice.tables import Table
from farlane.odds.result import Odds, exactly, simulate

_ANY = Ask("odds", "Odds")
_SIMULATED_FACES = 3_000_000
_MOST_TRIALS = 100_000


def dice_odds(dice: Dice) -> Odds:
    """Each total, lowest first."""
    if affordable(dice):
        out_of = sum(ways(dice).values())
        return Odds({str(total): count / out_of for total, count in ways(dice).items()})
    trials = min(_MOST_TRIALS, _SIMULATED_FACES // len(dice.sides))
    return simulate(lambda source: str(source.roll(_ANY, dice)), trials).in_order()


def table_odds(table: Table) -> Odds:
    """Each result, before any follow-up roll. Rows with the same result count as one."""
    chances = explore(lambda source: source.roll_on(_ANY, table).result)
    return exactly(chances).including(row.result for row in table.rows)
