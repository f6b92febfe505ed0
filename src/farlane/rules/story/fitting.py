"""Whether a row suits the place where it comes up, the campaign's tone, and what came before."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import structs

from farlane.dice.source import Ask, Source
from farlane.dice.tables import Row, Table
from farlane.rulebook.phrases import WORDING, roll_row
from farlane.rules.engine.game import Game
from farlane.world.chart import Place
from farlane.worldgen.place_tags import place_tags
from farlane.worldgen.tagged_tables import NO_TAGS, TaggedRow, Tags

# Tables that stand for variety and not for odds, so that a recent row is avoided.
_VARIED = (
    ".collectors",
    "travel.event",
    "town.event",
    "trade.market",
    "rival.move",
    "job.offer",
    "job.lead",
    "people.help",
    "people.harm",
    "border.customs",
    "border.patrol",
    "border.welcome",
    "aether.encounter",
)
_PLACE_FACTS = frozenset({"needs", "never", "likely"})
_FITTING_FACTS = _PLACE_FACTS | {"tone", "once"}


def suits_the_tone(game: Game, row: Row) -> bool:
    """A row's ``tone`` is wry, grim or missing. No tone jokes on the day of a death."""
    if game.is_mourning:
        return row.facts.get("tone") != "wry"
    tone = game.book.story.tone
    return tone == "mixed" or row.facts.get("tone", tone) == tone


def roll_avoiding_repeats(ask: Ask, table: Table, game: Game, source: Source) -> Row:
    """The computer takes a row that fits here and now. Real dice and a chosen row stand.

    Only our own tables of events are steered.
    """
    if not _is_steered(table):
        return roll_row(ask, table, game.book, source)
    row = source.roll_on(steered(ask, table, game, game.here, bool(game.port)), table)
    recent = game.recent
    lately, spent = recent.rows.get(table.name, ()), recent.spent.get(table.name, ())
    if remembered := _rows_remembered(game, table):
        recent = game.change(
            recent, rows={**recent.rows, table.name: (*lately, row.low)[-remembered:]}
        )
    if row.facts.get("once") and row.low not in spent:
        game.change(recent, spent={**recent.spent, table.name: (*spent, row.low)})
    return row


def with_next_text(row: Row, table: Table, game: Game) -> Row:
    """One of our rows that has more texts, under ``again``, takes each in turn. Its odds stand."""
    again = row.facts.get("again")
    if table.standing != "ours" or not isinstance(again, tuple):
        return row
    texts, key, told = (row.text, *again), f"{table.name} {row.low}", game.recent.told
    times = told.get(key, 0)
    game.change(game.recent, told={**told, key: times + 1})
    return structs.replace(row, text=texts[times % len(texts)])


def pick_afresh(game: Game, source: Source, table: str, rows: Sequence[Row]) -> Row:
    """One of these rows of the table that has not come up since most of the others did."""
    recent = game.recent
    lately = recent.rows.get(table, ())
    unused = [row for row in rows if row.low not in lately]
    # Once all have come up, it is one of the two that came up longest ago.
    row = source.pick(WORDING, unused or sorted(rows, key=lambda row: lately.index(row.low))[:2])
    lately = (*(low for low in lately if low != row.low), row.low)
    game.change(recent, rows={**recent.rows, table: lately})
    return row


def steered(ask: Ask, table: Table, game: Game, place: Place | None, in_port: bool) -> Ask:
    """With the totals that the computer would roll again at this place, and those it favours."""
    if not _is_steered(table):
        return ask
    recent = game.recent
    lately = recent.rows.get(table.name, ()) if _rows_remembered(game, table) else ()
    tags = NO_TAGS
    if _facts_of(table) & _PLACE_FACTS:
        tags = place_tags(game, place) | ({"port"} if in_port else set())
    rows = _not_lately(_fitting_rows(game, table, tags, recent.spent.get(table.name, ())), lately)
    wanted = {row.low for row in rows}
    stale = _totals(table, (row for row in table.rows if row.low not in wanted))
    likely = _totals(table, (row for row in rows if TaggedRow(row).likely & tags))
    return structs.replace(ask, stale=stale, likely=likely)


def _facts_of(table: Table) -> set[str]:
    return {fact for row in table.rows for fact in row.facts}


def _is_steered(table: Table) -> bool:
    if table.standing != "ours":
        return False
    fitted = table.eventful and _facts_of(table) & _FITTING_FACTS
    return table.name.endswith(_VARIED) or bool(fitted)


def _rows_remembered(game: Game, table: Table) -> int:
    varied = table.name.endswith(_VARIED)
    return min(game.book.turn.fresh_events, len(table.rows) // 2) if varied else 0


def _fitting_rows(game: Game, table: Table, tags: Tags, spent: Collection[int]) -> Sequence[Row]:
    """If no row meets every condition, the place's is given up first, and then the tone's."""
    unspent = [row for row in table.rows if row.low not in spent]
    in_tone = [row for row in unspent if suits_the_tone(game, row)]
    in_place = [row for row in in_tone if TaggedRow(row).fits(tags)]
    return in_place or in_tone or unspent or table.rows


def _not_lately(rows: Sequence[Row], lately: Sequence[int]) -> list[Row]:
    """Where few rows fit, the oldest are let back in, so that there is still a choice."""
    left = {row.low: row for row in rows}
    fewest = len(rows) // 4 + 1
    for low in reversed(lately):
        if len(left) > fewest:
            left.pop(low, None)
    return list(left.values())


def _totals(table: Table, rows: Iterable[Row]) -> tuple[int, ...]:
    return tuple(total for row in rows for total in table.totals_of(row))
