"""Pirate presence and bases."""

from farlane.rulebook.book import Rulebook
from farlane.rules.setting.chance import ROLLING
from farlane.rules.setting.site import Site
from farlane.rules.setting.teller import Teller
from farlane.world.systems import Base, Orbit, OrbitKind, System

# An anomaly's orbit has no base.
SITE_TABLES: dict[OrbitKind, str] = {
    "terrestrial": "haven.planet",
    "dwarf": "haven.planet",
    "gas giant": "haven.giant",
    "belt": "haven.belt",
    "deep-space station": "haven.station",
    "artificial world": "haven.artificial",
}


def roll_presence(teller: Teller) -> bool:
    rules = teller.book.havens
    return teller.source.roll(ROLLING, rules.presence_dice) <= rules.presence_on


def pirates_prowl(system: System, book: Rulebook) -> bool:
    """Whether this system has rolls for bases, and checks for encounters."""
    return system.pirates.present or book.havens.in_every_system


def roll_base(orbit: Orbit, site: Site) -> Base | None:
    book, source = site.teller.book, site.teller.source
    if orbit.kind not in SITE_TABLES:
        return None
    if source.roll(ROLLING, book.havens.base_dice) > book.havens.base_on:
        return None
    return base_at(orbit, roll_site(orbit, site.teller), site)


def roll_site(orbit: Orbit, teller: Teller) -> str:
    table = teller.book.table(SITE_TABLES[orbit.kind])
    return (teller.source.consult(ROLLING, table) if table.rows[1:] else table.rows[0]).result


def base_at(orbit: Orbit, where: str, site: Site) -> Base:
    teller = site.teller
    tags = teller.stock(SITE_TABLES[orbit.kind]).read(where).tags
    slots = site.namer.slots(site.culture)
    return Base(
        orbit=orbit.number,
        site=where,
        name=teller.say("haven.name", tags, slots),
        description=teller.say("haven.colour", tags, slots),
    )


def lacks_its_moon(base: Base, orbit: Orbit, teller: Teller) -> bool:
    if orbit.moons or orbit.kind not in SITE_TABLES:
        return False
    return "on-moon" in teller.stock(SITE_TABLES[orbit.kind]).read(base.site).tags
