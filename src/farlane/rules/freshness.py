"""Keep the computer from dealing the same event twice in a few turns."""

from msgspec import structs

from farlane.dice.source import Ask, Source
from farlane.dice.tables import Row, Table
from farlane.rules.game import Game
from farlane.world.calendar import Recent

# Tables that stand for variety and not for odds. Others are always rolled straight.
_VARIED = ("travel.event", "town.event", "trade.market", "rival.move", "job.offer")


def consult_afresh(ask: Ask, table: Table, game: Game, source: Source) -> Row:
    remembered = min(game.book.turn.fresh_events, len(table.rows) // 2)
    if not (remembered and table.name.endswith(_VARIED) and table.standing == "ours"):
        return source.consult(ask, table)
    recent = game.records.get(Recent) or Recent()
    lately = recent.rows.get(table.name, ())
    stale = tuple(n for r in table.rows if r.low in lately for n in range(r.low, r.high + 1))
    row = source.consult(structs.replace(ask, stale=stale), table)
    game.change(recent, rows={**recent.rows, table.name: (*lately, row.low)[-remembered:]})
    return row
