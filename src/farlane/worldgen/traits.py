"""The traits of each kind of body, and rolling them so that they agree with each other."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from farlane.world.systems import Body, Orbit
from farlane.worldgen import tagged_tables
from farlane.worldgen.chance import happens
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import TaggedRow, TaggedTable, Tags, WeightedRows


class TableTrait(NamedTuple):
    """A trait that comes from a table."""

    key: str
    title: str
    table: str
    dealt: bool = False  # from a deck, so that neighbours seldom share a row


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
KIND_TAGS: dict[str, Tags] = {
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
OUTPOST = SOCIAL[:-2]  # it is too small to have a custom or a trouble

# The table of each trait that an inhabited planet has.
TRAIT_TABLES = {trait.key: trait.table for trait in (*_SOLID, *SOCIAL)}
# The trait for each character of a profile such as A788899-C. The blank stands for its hyphen.
PROFILE_TRAITS = (
    "port",
    "size",
    "atmosphere",
    "water",
    "population",
    "government",
    "law",
    "",
    "age",
)

_ATTEMPTS = 120


def zone_at(flux: float, roller: TableRoller) -> TaggedRow:
    """The zone with this much starlight. Each starts at its ``flux``, and runs inwards."""
    zones = _warmest_first(roller.table(ZONE.table))
    for least, zone in zones:
        if flux >= least:
            return zone
    return zones[-1][1]


@lru_cache(maxsize=4)
def _warmest_first(zones: TaggedTable) -> list[tuple[float, TaggedRow]]:
    return sorted(((least_flux(zone), zone) for zone in zones.rows), key=lambda each: -each[0])


def least_flux(zone: TaggedRow) -> float:
    return zone.number("flux", 1, 0.0001, 1000)


def rows_of(
    body: Body, kind: str, roller: TableRoller, without: Container[str] = ()
) -> dict[str, TaggedRow]:
    """The rows that a body's traits, and its society's, were rolled or picked from."""
    values = [(trait, getattr(body, trait.key)) for trait in (*PHYSICAL[kind], SIGHT)]
    if body.society:
        values += [(trait, str(getattr(body.society, trait.key))) for trait in SOCIAL]
    keys = body.rows + (body.society.rows if body.society else ())
    wanted = ((trait, text) for trait, text in values if text and trait.key not in without)
    return {trait.key: roller.table(trait.table).read(text, keys) for trait, text in wanted}


def traits_of(kind: str) -> tuple[TableTrait, ...]:
    """All that a body of this kind can have, in the order in which they are rolled."""
    return (*PHYSICAL[kind], *SOCIAL, SIGHT)


def tags_from(rows: Iterable[TaggedRow], body: Body, kind: str) -> Tags:
    """The tags of a body that has these rows."""
    presence = "settled" if body.society else "empty"
    return KIND_TAGS[kind].union(*(row.tags for row in rows), [presence])


def tags_of(body: Body, kind: str, roller: TableRoller, without: Container[str] = ()) -> Tags:
    """``without`` names traits that are not to be read."""
    return tags_from(rows_of(body, kind, roller, without).values(), body, kind)


def host_tags(orbit: Orbit) -> Tags:
    """The tags that a planet gives to its moons."""
    if orbit.kind == "gas giant":
        return frozenset({"of-giant"})
    return frozenset({"of-small"}) if orbit.body.scale < 5 else tagged_tables.NO_TAGS


class Constraints(NamedTuple):
    """What is decided before the dice are thrown."""

    # The rows that a trait must be one of: a single row where it is locked.
    allowed: Mapping[str, Sequence[TaggedRow]] = {}
    # Rows from elsewhere that must still fit afterwards.
    must_fit: Sequence[TaggedRow] = ()
    # Rows to keep if they fit.
    preferred: Mapping[str, TaggedRow] = {}
    # Tags that are added if nothing agrees without them.
    fallback_tags: Tags = tagged_tables.NO_TAGS


def roll_traits(
    traits: Sequence[TableTrait], tags: Tags, constraints: Constraints, roller: TableRoller
) -> dict[str, TaggedRow]:
    """Try many times, and keep the attempt that has the fewest rows that do not fit.

    A tie goes to one made without the fallback tags, then to one that keeps more preferred rows.
    """
    allowed, must_fit, preferred, fallback_tags = constraints
    if not (allowed or must_fit or preferred) and (rows := _roll_freely(traits, tags, roller)):
        return _marked_used(traits, rows, roller)
    must_fit = [*must_fit, *(rows[0] for rows in allowed.values() if len(rows) == 1)]
    tags = tags.union(*(row.tags for row in must_fit))
    attempts = []
    for attempt in range(_ATTEMPTS if must_fit or allowed or preferred else 3):
        late = attempt >= _ATTEMPTS // 2
        keep_percent = max(0, 100 - attempt % (_ATTEMPTS // 2) * 2)
        kept = {key: row for key, row in preferred.items() if happens(keep_percent, roller.source)}
        granted = tags | fallback_tags if late else tags
        misfits, rows = _attempt(traits, granted, Constraints(allowed, must_fit, kept), roller)
        changed = sum(rows.get(key, row) is not row for key, row in preferred.items())
        attempts.append(((misfits, late, changed), rows))
        if not misfits and not changed:
            break
    _, best = min(attempts, key=lambda scored: scored[0])
    return _marked_used(traits, best, roller)


def _marked_used(
    traits: Sequence[TableTrait], rows: dict[str, TaggedRow], roller: TableRoller
) -> dict[str, TaggedRow]:
    for trait in traits:
        if trait.dealt:
            roller.mark_used(trait.table, rows[trait.key])
    return rows


def _roll_freely(
    traits: Sequence[TableTrait], tags: Tags, roller: TableRoller
) -> dict[str, TaggedRow]:
    """The quick way, for when nothing is decided. It gives nothing if a trait has no row."""
    rows = {}
    for key, _, table, dealt in traits:
        pool = roller.table(table).fitting(tags)
        if not pool.rows:
            return {}
        row = rows[key] = roller.pick_unused(table, pool) if dealt else roller.pick(pool)
        if row.tags:
            tags |= row.tags
    return rows


def _attempt(
    traits: Sequence[TableTrait], tags: Tags, constraints: Constraints, roller: TableRoller
) -> tuple[int, dict[str, TaggedRow]]:
    """Roll each trait in turn. Returns how many had no row that fitted, and the rows."""
    misfits, rows, must_fit = 0, {}, constraints.must_fit
    for trait in traits:
        allowed = constraints.allowed.get(trait.key)
        if allowed and len(allowed) == 1:
            rows[trait.key] = allowed[0]
            continue
        table = roller.table(trait.table)
        if allowed:
            pool = WeightedRows((row for row in allowed if row.fits(tags)), tags)
        else:
            pool = table.fitting(tags)
        if must_fit:
            pool = compatible_rows(pool, must_fit, table, tags)
        if not pool.rows:
            misfits += 1
            pool = WeightedRows(allowed or table.rows, tags)
            rest = compatible_rows(pool, must_fit, table, tags).rows or pool.rows
            pool = tagged_tables.closest_fits(rest, tags)
        row = constraints.preferred.get(trait.key)
        if (
            row is None
            or row.frame not in pool.rows
            or (row is not row.frame and not row.fits(tags))
        ):
            row = roller.pick_unused(trait.table, pool) if trait.dealt else roller.pick(pool)
        rows[trait.key] = row
        tags |= row.tags
    return misfits, rows


def compatible_rows(
    pool: WeightedRows, others: Sequence[TaggedRow], table: TaggedTable, tags: Tags
) -> WeightedRows:
    """The rows that give the others the tags they need from this table, and none they forbid."""
    barred = table.gives & tagged_tables.NO_TAGS.union(*(row.never for row in others))
    wanted = [n for row in others for n in row.needs if n <= table.gives and n.isdisjoint(tags)]
    if not barred and not wanted:
        return pool
    safe = (row for row in pool.rows if barred.isdisjoint(row.tags))
    return WeightedRows((row for row in safe if not any(map(row.tags.isdisjoint, wanted))), tags)
