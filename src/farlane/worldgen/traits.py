"""The traits of each kind of body, and rolling them so that they agree with each other."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from farlane.world.systems import Body, Orbit
from farlane.worldgen.chance import happens
from farlane.worldgen.tagged_tables import (
    NO_TAGS,
    TableRoller,
    TaggedRow,
    TaggedTable,
    Tags,
    WeightedRows,
    closest_fits,
)

ATTEMPTS = 120


class TableTrait(NamedTuple):
    """A trait that comes from a table."""

    key: str
    title: str
    table: str
    dealt: bool = False


class Constraints(NamedTuple):
    """What is decided before the dice are thrown."""

    # The rows that a trait must be one of: a single row where it is locked.
    allowed: Mapping[str, Sequence[TaggedRow]] = {}
    # Rows from elsewhere that must still fit afterwards.
    bound: Sequence[TaggedRow] = ()
    # Rows to keep if they fit.
    preferred: Mapping[str, TaggedRow] = {}
    # Tags that are granted if nothing agrees without them.
    leeway: Tags = NO_TAGS


def roll_traits(
    run: Sequence[TableTrait], tags: Tags, terms: Constraints, teller: TableRoller
) -> dict[str, TaggedRow]:
    """Each trait is rolled in turn. A run that paints itself into a corner starts again.

    The best run forces fewest rows, then does without leeway, then changes least.
    """
    bound = [*terms.bound, *(rows[0] for rows in terms.allowed.values() if len(rows) == 1)]
    tags = tags.union(*(entry.tags for entry in bound))
    best: tuple[tuple[int, bool, int], dict[str, TaggedRow]] | None = None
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
    run: Sequence[TableTrait],
    tags: Tags,
    terms: Constraints,
    bound: list[TaggedRow],
    kept: dict[str, TaggedRow],
    teller: TableRoller,
) -> tuple[int, dict[str, TaggedRow]]:
    """The rows, and how many of them had to be forced."""
    forced, rows = 0, {}
    for trait in run:
        allowed = terms.allowed.get(trait.key)
        if allowed and len(allowed) == 1:
            rows[trait.key] = allowed[0]
            continue
        stock = teller.stock(trait.table)
        lot = (
            WeightedRows((e for e in allowed if e.fits(tags)), tags)
            if allowed
            else stock.fitting(tags)
        )
        if bound:
            lot = compatible_rows(lot, bound, stock, tags)
        if not lot.entries:
            forced += 1
            whole = WeightedRows(allowed or stock.entries, tags)
            lot = closest_fits(
                compatible_rows(whole, bound, stock, tags).entries or whole.entries, tags
            )
        entry = kept.get(trait.key)
        if entry is None or entry not in lot.entries:
            entry = teller.fresh(trait.table, lot) if trait.dealt else teller.among(lot)
        rows[trait.key] = entry
        tags |= entry.tags
    return forced, rows


def compatible_rows(
    lot: WeightedRows, bound: Sequence[TaggedRow], stock: TaggedTable, tags: Tags
) -> WeightedRows:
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
    return WeightedRows(suited, tags)


MOON = "moon"

ZONE = TableTrait("zone", "Distance", "orbit.zone")
SIGHT = TableTrait("sight", "Sight", "world.sight", dealt=True)
_MINERALS = TableTrait("minerals", "Minerals", "world.minerals")
_SOLID = (
    TableTrait("size", "Size", "world.size"),
    TableTrait("gravity", "Gravity", "world.gravity"),
    TableTrait("atmosphere", "Atmosphere", "world.atmosphere"),
    TableTrait("climate", "Climate", "world.climate"),
    TableTrait("water", "Water", "world.water"),
    TableTrait("life", "Life", "world.life"),
    TableTrait("terrain", "Terrain", "world.terrain"),
    _MINERALS,
)
PHYSICAL: dict[str, tuple[TableTrait, ...]] = {
    "terrestrial": _SOLID,
    "dwarf": _SOLID,
    MOON: _SOLID,
    "gas giant": (TableTrait("form", "Form", "orbit.giant"),),
    "belt": (TableTrait("form", "Form", "orbit.belt"), _MINERALS),
    "deep-space station": (TableTrait("form", "Form", "orbit.station", dealt=True),),
    "artificial world": (TableTrait("form", "Form", "orbit.artificial", dealt=True),),
    "anomaly": (TableTrait("form", "Form", "orbit.anomaly", dealt=True),),
}
_KIND_TAGS: dict[str, Tags] = {
    "terrestrial": frozenset({"terrestrial", "solid"}),
    "dwarf": frozenset({"dwarf", "solid"}),
    MOON: frozenset({"moon", "solid"}),
    "gas giant": frozenset({"giant", "sealed"}),
    "belt": frozenset({"belt", "sealed"}),
    "deep-space station": frozenset({"station", "built", "sealed"}),
    "artificial world": frozenset({"artificial", "built", "sealed"}),
    "anomaly": frozenset({"anomaly", "sealed"}),
}

CULTURE = TableTrait("culture", "Style of names", "names.culture")
# An outpost is too small a place for the last two.
SOCIAL = (
    TableTrait("people", "People", "society.people"),
    TableTrait("tech_level", "Tech level", "tech.level"),
    TableTrait("age", "Age", "tech.age"),
    TableTrait("breakthrough", "Breakthrough", "tech.breakthrough"),
    TableTrait("generations", "Generations settled", "society.generations"),
    TableTrait("population", "Population", "society.population"),
    TableTrait("port", "Port", "society.port"),
    TableTrait("government", "Government", "society.government", dealt=True),
    TableTrait("law", "Law", "society.law"),
    TableTrait("dwelling", "They live in", "society.dwelling", dealt=True),
    TableTrait("trade", "Ships come for", "society.trade", dealt=True),
    TableTrait("custom", "Custom", "society.custom", dealt=True),
    TableTrait("trouble", "Trouble", "society.trouble", dealt=True),
)
OUTPOST = SOCIAL[:-2]


def kind_tags(kind: str) -> Tags:
    return _KIND_TAGS[kind]


def zone_at(flux: float, teller: TableRoller) -> TaggedRow:
    """Each zone starts at its ``flux``, and runs inwards to the next."""
    zones = sorted(teller.stock(ZONE.table).entries, key=lambda zone: -least_flux(zone))
    return next((zone for zone in zones if flux >= least_flux(zone)), zones[-1])


def least_flux(zone: TaggedRow) -> float:
    return zone.number("flux", 1, 0.0001, 1000)


def rows_of(body: Body, kind: str, teller: TableRoller) -> dict[str, TaggedRow]:
    """The rows that a body's traits, and its society's, were rolled or picked from."""
    return {
        trait.key: teller.stock(trait.table).read(value)
        for trait, value in _values(body, kind)
        if value
    }


def _values(body: Body, kind: str) -> Iterator[tuple[TableTrait, str]]:
    for trait in (*PHYSICAL[kind], SIGHT):
        yield trait, getattr(body, trait.key)
    if body.society:
        for trait in SOCIAL:
            yield trait, str(getattr(body.society, trait.key))


def tags_of(body: Body, kind: str, teller: TableRoller) -> Tags:
    rows = rows_of(body, kind, teller).values()
    return kind_tags(kind).union(*(row.tags for row in rows), settlement_tags(body))


def settlement_tags(body: Body) -> Tags:
    return frozenset({"settled" if body.society else "empty"})


def host_tags(orbit: Orbit) -> Tags:
    """What a moon knows of its planet."""
    if orbit.kind == "gas giant":
        return frozenset({"of-giant"})
    return frozenset({"of-small"}) if orbit.body.scale < 5 else NO_TAGS
