"""The odds of dice and of tables."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import structs

from farlane.dice.distribution import affordable, ways
from farlane.dice.exploring import explore
from farlane.dice.notation import Dice
from farlane.dice.source import Ask
from farlane.dice.tables import Table, as_shown
from farlane.dice.typed_rolls import TypedRoll
from farlane.odds.result import Odds, exactly, simulate

_ANY = Ask("odds", "Odds")
_SIMULATED_FACES = 3_000_000
_SIMULATED_FURTHER_FACES = 500_000  # dice that are thrown again take longer
_MOST_TRIALS = 100_000
# A total has its own line until all those from it outwards are rarer than one in this many.
_TAIL = 10**9
_THROW = {True: "success", False: "failure"}


def roll_odds(roll: TypedRoll) -> Odds:
    """Each total or, against a target, success and failure."""
    if roll.target is None:
        return dice_odds(roll.dice)

    def outcome(total: int) -> str:
        return _THROW[bool(roll.succeeds(total))]

    if affordable(roll.dice):
        odds = exactly(explore(lambda source: source.roll_grouped(_ANY, roll.dice, outcome)))
    else:
        odds = simulate(lambda source: outcome(source.roll(_ANY, roll.dice)), _trials(roll.dice))
    note = roll.reading or f"{roll.dice} needs {roll.needs}."
    return structs.replace(odds.including(_THROW.values()), note=note)


def dice_odds(dice: Dice) -> Odds:
    """Each total, lowest first. Where they have no end, the farthest are gathered in one line."""
    if not affordable(dice):
        return simulate(lambda source: str(source.roll(_ANY, dice)), _trials(dice)).in_order()
    totals = ways(dice)
    out_of = sum(totals.values())
    gathered: dict[int, str] = {}
    if dice.open_below:
        gathered |= _tail(totals, totals, "less")
    if dice.open_above:
        gathered |= _tail(reversed(list(totals)), totals, "more")
    lines: Counter[str] = Counter()
    for total, count in totals.items():
        lines[gathered.get(total, str(total))] += count
    tails = tuple(dict.fromkeys(gathered.values()))
    note = "Exploding dice have no limit, so the farthest totals share a line." if tails else ""
    return Odds({name: count / out_of for name, count in lines.items()}, note=note, tails=tails)


def _tail(inwards: Iterable[int], totals: Mapping[int, int], beyond: str) -> dict[int, str]:
    """The farthest totals at one end, each with the name of the line that they share."""
    tail, gathered, out_of = [], 0, sum(totals.values())
    for total in inwards:
        tail.append(total)
        gathered += totals[total]
        if gathered * _TAIL >= out_of:
            break
    return dict.fromkeys(tail, f"{tail[-1]} or {beyond}")


def _trials(dice: Dice) -> int:
    if not dice.throws_again:
        return min(_MOST_TRIALS, _SIMULATED_FACES // len(dice.sides))
    throws = sum(
        pool.count * max(1, pool.sides // (pool.standing_faces or 1)) for pool in dice.pools
    )
    return min(_MOST_TRIALS, _SIMULATED_FURTHER_FACES // throws)


def table_odds(table: Table) -> Odds:
    """Each result, before any follow-up roll. Rows with the same result count as one."""
    chances = explore(lambda source: as_shown(source.roll_on(_ANY, table).result))
    return exactly(chances).including(as_shown(row.result) for row in table.rows)
