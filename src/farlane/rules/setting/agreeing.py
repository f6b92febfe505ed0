"""Roll a run of traits so that each agrees with the rest, and with those already decided."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from farlane.rules.setting.chance import happens
from farlane.rules.setting.stock import NO_TAGS, Entry, Lot, Stock, Tags, nearest
from farlane.rules.setting.teller import Teller

ATTEMPTS = 120


class Rolled(NamedTuple):
    """A trait that comes from a table."""

    key: str
    title: str
    table: str
    dealt: bool = False


class Terms(NamedTuple):
    """What is decided before the dice are thrown."""

    # The rows that a trait must be one of: a single row where it is locked.
    allowed: Mapping[str, Sequence[Entry]] = {}
    # Rows from elsewhere that must still fit afterwards.
    bound: Sequence[Entry] = ()
    # Rows to keep if they fit.
    preferred: Mapping[str, Entry] = {}
    # Tags that are granted if nothing agrees without them.
    leeway: Tags = NO_TAGS


def agree(run: Sequence[Rolled], tags: Tags, terms: Terms, teller: Teller) -> dict[str, Entry]:
    """Each trait is rolled in turn. A run that paints itself into a corner starts again.

    The best run forces fewest rows, then does without leeway, then changes least.
    """
    bound = [*terms.bound, *(rows[0] for rows in terms.allowed.values() if len(rows) == 1)]
    tags = tags.union(*(entry.tags for entry in bound))
    best: tuple[tuple[int, bool, int], dict[str, Entry]] | None = None
    for attempt in range(ATTEMPTS if bound or terms.allowed or terms.preferred else 3):
        late = attempt >= ATTEMPTS // 2
        loyalty = max(0, 100 - attempt % (ATTEMPTS // 2) * 2)
        kept = {k: e for k, e in terms.preferred.items() if happens(loyalty, teller.source)}
        granted = tags | terms.leeway if late else tags
        forced, rows = _attempt(run, granted, terms, bound, kept, teller)
        changed = sum(rows.get(key, row) is not row for key, row in terms.preferred.items())
        if best is None or (forced, late, changed) < best[0]:
            best = (forced, late, changed), rows
        if not forced and not changed:
            break
    assert best is not None
    for trait in run:
        if trait.dealt:
            teller.spend(trait.table, best[1][trait.key])
    return best[1]


def _attempt(
    run: Sequence[Rolled],
    tags: Tags,
    terms: Terms,
    bound: list[Entry],
    kept: dict[str, Entry],
    teller: Teller,
) -> tuple[int, dict[str, Entry]]:
    """The rows, and how many of them had to be forced."""
    forced, rows = 0, {}
    for trait in run:
        allowed = terms.allowed.get(trait.key)
        if allowed and len(allowed) == 1:
            rows[trait.key] = allowed[0]
            continue
        stock = teller.stock(trait.table)
        lot = Lot((e for e in allowed if e.fits(tags)), tags) if allowed else stock.fitting(tags)
        if bound:
            lot = suiting(lot, bound, stock, tags)
        if not lot.entries:
            forced += 1
            whole = Lot(allowed or stock.entries, tags)
            lot = nearest(suiting(whole, bound, stock, tags).entries or whole.entries, tags)
        entry = kept.get(trait.key)
        if entry is None or entry not in lot.entries:
            entry = teller.fresh(trait.table, lot) if trait.dealt else teller.among(lot)
        rows[trait.key] = entry
        tags |= entry.tags
    return forced, rows


def suiting(lot: Lot, bound: Sequence[Entry], stock: Stock, tags: Tags) -> Lot:
    """The rows that give the bound rows what only this table can, and nothing they shun."""
    shunned = stock.gives & NO_TAGS.union(*(entry.never for entry in bound))
    wanted = [n for entry in bound for n in entry.needs if n <= stock.gives and n.isdisjoint(tags)]
    if not shunned and not wanted:
        return lot
    suited = (
        entry
        for entry in lot.entries
        if shunned.isdisjoint(entry.tags) and not any(map(entry.tags.isdisjoint, wanted))
    )
    return Lot(suited, tags)
