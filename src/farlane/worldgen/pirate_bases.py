"""Whether a system has pirates, and where their bases are."""

from farlane.rulebook.book import Rulebook
from farlane.world.systems import Orbit, OrbitKind, PirateBase, System
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.sites import Site
from farlane.worldgen.table_roller import TableRoller

# An anomaly's orbit has no base.
SITE_TABLES: dict[OrbitKind, str] = {
    "terrestrial": "haven.planet",
    "dwarf": "haven.planet",
    "gas giant": "haven.giant",
    "belt": "haven.belt",
    "deep-space station": "haven.station",
    "artificial world": "haven.artificial",
}


def roll_presence(roller: TableRoller) -> bool:
    rules = roller.book.havens
    return roller.source.roll(ROLLING, rules.presence_dice) <= rules.presence_on


def may_have_pirates(system: System, book: Rulebook) -> bool:
    """Whether this system has rolls for bases, and checks for encounters."""
    return system.pirates.present or book.havens.in_every_system


def roll_base(orbit: Orbit, site: Site) -> PirateBase | None:
    book, source = site.roller.book, site.roller.source
    if orbit.kind not in SITE_TABLES:
        return None
    if source.roll(ROLLING, book.havens.base_dice) > book.havens.base_on:
        return None
    return base_at(orbit, roll_site(orbit, site.roller), site)


def roll_site(orbit: Orbit, roller: TableRoller) -> str:
    table = roller.book.table(SITE_TABLES[orbit.kind])
    return (roller.source.roll_on(ROLLING, table) if table.rows[1:] else table.rows[0]).result


def base_at(orbit: Orbit, where: str, site: Site) -> PirateBase:
    roller = site.roller
    tags = roller.table(SITE_TABLES[orbit.kind]).read(where).tags
    slots = site.namer.slots(site.culture)
    return PirateBase(
        orbit=orbit.number,
        site=where,
        name=roller.deal_text("haven.name", tags, slots),
        description=roller.deal_text("haven.colour", tags, slots),
    )


def lacks_its_moon(base: PirateBase, orbit: Orbit, roller: TableRoller) -> bool:
    if orbit.moons or orbit.kind not in SITE_TABLES:
        return False
    return "on-moon" in roller.table(SITE_TABLES[orbit.kind]).read(base.site).tags
