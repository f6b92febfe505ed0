"""Roll one trait again."""

from msgspec import structs

from farlane.errors import Refusal
from farlane.rules.setting import havens
from farlane.rules.setting.agreeing import suiting
from farlane.rules.setting.chance import ROLLING
from farlane.rules.setting.hooks import Plotter
from farlane.rules.setting.orbits import Orbits, kind_of
from farlane.rules.setting.paragraphs import aliens_of
from farlane.rules.setting.parts import (
    Where,
    body_at,
    is_main,
    kind_at,
    orbit_at,
    seat_at,
    with_part,
)
from farlane.rules.setting.schedule import (
    CULTURE,
    PHYSICAL,
    SIGHT,
    SOCIAL,
    kind_tags,
    peopled,
    rows_of,
    tags_of,
)
from farlane.rules.setting.site import Site
from farlane.rules.setting.stars import roll_star, roll_stars
from farlane.rules.setting.stock import Lot
from farlane.rules.setting.traits import BASE_KEYS, NO, NO_BASE, YES, Trait
from farlane.rules.setting.values import retold, with_value
from farlane.rules.setting.vicinity import Vicinity
from farlane.rules.setting.worlds import WorldRoll
from farlane.world.systems import System


def with_new(system: System, where: Where, trait: Trait, site: Site, near: Vicinity) -> System:
    key = trait.key
    if key == "paragraph":
        return retold(system, where, site)
    if key in ("hook", "secret"):
        body, kind = body_at(system, where), kind_at(system, where)
        told = Plotter(system, site, near).told(body, kind, is_main(system, where), key)
        return with_part(system, where, told)
    if where.star:
        value = roll_star(system.stars, where.star - 1, site.teller).spectrum
    elif not where.orbit:
        value = _system_value(system, key, site)
    elif key in BASE_KEYS:
        value = _base_value(system, where, key, site)
    else:
        value = _body_value(system, where, trait, site)
    return with_value(system, where, key, value, site)


def _system_value(system: System, key: str, site: Site) -> str:
    teller = site.teller
    if key == "stars":
        return str(len(roll_stars(system.stars, False, teller)))
    if key == "main_orbit":
        settled = [orbit for orbit in system.orbits if orbit.body.society]
        return str(teller.source.pick(ROLLING, settled or system.orbits).number)
    if key == "pirates":
        return YES if havens.roll_presence(teller) else NO
    raise Refusal("A system's wormhole follows from its tech level. Set it to Yes or No instead.")


def _base_value(system: System, where: Where, key: str, site: Site) -> str:
    orbit, old = orbit_at(system, where), system.pirates.base_in(where.orbit)
    if old and key != "base":
        return str(getattr(havens.base_at(orbit, old.site, site), key.removeprefix("base_")))
    base = havens.pirates_prowl(system, site.teller.book) and havens.roll_base(orbit, site)
    return base.site if base else NO_BASE


def _body_value(system: System, where: Where, trait: Trait, site: Site) -> str:
    teller, body, seat = site.teller, body_at(system, where), seat_at(system, where, site)
    if trait.key == "name":
        table = "names.system" if seat.main else "names.outpost"
        culture = body.society.culture if body.society else site.culture
        return site.namer.name(table, culture, kind_tags(seat.kind))
    if trait.key == "kind":
        if seat.main:
            return seat.known.kind or kind_of(teller.draw("orbit.main", site.tags))
        if site.known.giants is not None:
            raise Refusal(
                "The imported file counts this system's worlds. Pick a kind to overrule it."
            )
        return Orbits(site, system.stars, None).kind_at(orbit_at(system, where).flux)
    if trait.key == "settled":
        fresh = WorldRoll(seat, structs.replace(body, society=None)).body()
        return YES if fresh.society else NO
    if trait.key == "aliens":
        return aliens_of(seat.tags | tags_of(body, seat.kind, teller), seat.known.species, site)
    if trait.key == CULTURE.key:
        return teller.draw(CULTURE.table).text
    return _other_row(system, where, trait, site)


def _other_row(system: System, where: Where, trait: Trait, site: Site) -> str:
    """A row that agrees with the traits rolled before it, with the locks, and with the file."""
    teller, body, seat = site.teller, body_at(system, where), seat_at(system, where, site)
    rows, terms = rows_of(body, seat.kind, teller), WorldRoll(seat, body).terms
    run = (*PHYSICAL[seat.kind], *SOCIAL, SIGHT)
    at = [each.key for each in run].index(trait.key)
    bound = [*terms.bound, *(rows[k] for k in terms.allowed if k in rows and k != trait.key)]
    earlier = [rows[each.key] for each in run[:at] if each.key in rows]
    tags = seat.tags.union(kind_tags(seat.kind), peopled(body), *(r.tags for r in earlier + bound))
    stock, filed = teller.stock(run[at].table), seat.known.allowed.get(trait.key)
    others = (e for e in filed or stock.entries if e.fits(tags) and e is not rows.get(trait.key))
    lot = suiting(Lot(others, tags), bound, stock, tags)
    if not lot.entries:
        why = "the imported file" if filed else f"the rest of {body.name}"
        raise Refusal(f"No other “{trait.title}” agrees with {why}. Pick or type one instead.")
    return teller.fill(teller.fresh(stock.name, lot).text)
