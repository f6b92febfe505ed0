"""Set or reroll one trait, and change as little else as will agree with it."""

import re
from typing import Any

from msgspec import structs

from farlane import limits
from farlane.errors import Refusal
from farlane.wording import folded, listing
from farlane.world.systems import PLANETS, WHOLE, Body, Pirates, Society, System
from farlane.worldgen import pirate_bases
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.descriptions import describe_aliens
from farlane.worldgen.hooks import HookWriter, Vicinity
from farlane.worldgen.known_facts import Site
from farlane.worldgen.stars import roll_star, roll_stars, star_of
from farlane.worldgen.system_parts import (
    BASE_KEYS,
    NO,
    NO_BASE,
    YES,
    Trait,
    Where,
    body_at,
    is_main,
    kind_at,
    orbit_at,
    part_at,
    seat_at,
    swapped,
    with_lock,
    with_orbit,
    with_part,
)
from farlane.worldgen.systems import OrbitRoller, kind_of, roll_bases, with_bases
from farlane.worldgen.tagged_tables import WeightedRows, typed_row
from farlane.worldgen.traits import (
    CULTURE,
    PHYSICAL,
    SIGHT,
    SOCIAL,
    compatible_rows,
    kind_tags,
    rows_of,
    settlement_tags,
    tags_of,
)
from farlane.worldgen.worlds import NUMBERS, WorldRoll, has_user_edits, with_new_description

_PHYSICAL = tuple({trait.key: None for run in PHYSICAL.values() for trait in run})
_EVERY = (*_PHYSICAL, SIGHT.key, *(trait.key for trait in SOCIAL))
# Setting either of these lets the other follow.
_TWINS = {"age": "tech_level", "tech_level": "age"}
_MAY_BE_BLANK = ("sight", "custom", "trouble", "aliens", "paragraph", "hook", "secret")


def checked_value(trait: Trait, text: str) -> str:
    """An option, in any letter case, or the user's own words where those will do."""
    text = text.strip() if trait.long else " ".join(text.split())
    most = limits.TEXT_CHARACTERS if trait.long else limits.NAME_CHARACTERS
    if len(text) > most and text not in trait.options:
        raise Refusal(f"“{trait.title}” can be {most:,} characters at most. Shorten it.")
    if option := next((each for each in trait.options if folded(each) == folded(text)), None):
        return option
    if not trait.typable:
        raise Refusal(f"“{trait.title}” must be {listing(trait.options, 'or')}, not “{text}”.")
    if not text and trait.key not in (*_MAY_BE_BLANK, "base_description"):
        raise Refusal(f"“{trait.title}” cannot be blank. Pick a value, or type one.")
    if trait.key in NUMBERS and not re.fullmatch("[0-9]{1,4}", text):
        raise Refusal(f"“{trait.title}” must be a whole number from 0 to 9999, not “{text}”.")
    return text


def with_value(system: System, where: Where, key: str, value: str, site: Site) -> System:
    """Locks are left as they were."""
    if where.star:
        star = structs.replace(star_of(value, site.teller), locked=part_at(system, where).locked)
        return _after_star_change(
            structs.replace(system, stars=swapped(system.stars, where.star, star)), site
        )
    if not where.orbit:
        return _with_system_value(system, key, value, site)
    if key in BASE_KEYS:
        return _with_base_value(system, where, key, value, site)
    if key == "kind":
        return _with_kind(system, where, value, site)
    body = body_at(system, where)
    if key == "settled":
        society = (body.society or Society()) if value == YES else None
        return _made_consistent(
            with_part(system, where, structs.replace(body, society=society)), where, site
        )
    change: dict[str, Any] = {key: int(value) if key in NUMBERS and value.isdecimal() else value}
    if key == "hook":
        change["hook_place"] = 0
    part: Any = part_at(system, where)
    system = with_part(system, where, structs.replace(part, **change))
    if key in _TWINS:
        system = with_lock(system, where, _TWINS[key], locked=False)
    if key in _EVERY:
        return _made_consistent(system, where, site, key)
    return _redescribed(system, where, site) if key in ("name", "aliens") else system


def _made_consistent(system: System, where: Where, site: Site, key: str = "") -> System:
    """The body, mended around ``key`` and its locks. One locked whole only has its words mended."""
    body = body_at(system, where)
    locks = (*system.locked, *body.locked, *(body.society.locked if body.society else ()))
    held = _EVERY if WHOLE in locks else (key,)
    held = tuple(each for each in held if each != _TWINS.get(key))
    mended = WorldRoll(seat_at(system, where, site), _holding(body, held), gentle=True).body()
    society = mended.society
    if society and body.society:
        society = structs.replace(society, locked=body.society.locked)
    return with_part(system, where, structs.replace(mended, locked=body.locked, society=society))


def _holding(body: Body, keys: tuple[str, ...]) -> Body:
    society = body.society
    if society:
        society = structs.replace(society, locked=tuple(k for k in society.locked if k != WHOLE))
    locked = (*(key for key in body.locked if key != WHOLE), *keys)
    return structs.replace(body, locked=locked, society=society)


def _redescribed(system: System, where: Where, site: Site) -> System:
    body = body_at(system, where)
    if "paragraph" in body.locked:
        return system
    return with_part(system, where, with_new_description(body, seat_at(system, where, site)))


def _after_star_change(system: System, site: Site) -> System:
    """Orbits keep their starlight, so only what the main world says of its sky must change."""
    return _made_consistent(system, Where(system.id, orbit=system.main_orbit), site)


def _with_system_value(system: System, key: str, value: str, site: Site) -> System:
    if key == "stars":
        stars = system.stars[: int(value)]
        while len(stars) < int(value):
            stars += (roll_star(stars, len(stars), site.teller),)
        return _after_star_change(structs.replace(system, stars=stars), site)
    if key == "main_orbit":
        moved = structs.replace(system, main_orbit=int(value))
        for number in (system.main_orbit, moved.main_orbit):
            moved = _redescribed(moved, Where(system.id, orbit=number), site)
        return moved
    if key == "wormhole":
        return structs.replace(system, wormhole=value == YES)
    if system.pirates.present == (value == YES):
        return system
    system = structs.replace(system, pirates=Pirates(present=value == YES))
    return with_bases(system, roll_bases(system, site), site)


def _with_base_value(system: System, where: Where, key: str, value: str, site: Site) -> System:
    orbit, old = orbit_at(system, where), system.pirates.base_in(where.orbit)
    others = tuple(base for base in system.pirates.bases if base is not old)
    if key == "base" and value == NO_BASE:
        return with_bases(system, others, site)
    if old and key != "base":
        words: dict[str, Any] = {key.removeprefix("base_"): value}
        return with_bases(system, (*others, structs.replace(old, **words)), site)
    base = pirate_bases.base_at(orbit, value, site)
    if old:
        rolled = site.teller.stock("haven.colour").row_for(old.description) and value != old.site
        base = structs.replace(old, site=value, description=(base if rolled else old).description)
    if not pirate_bases.may_have_pirates(system, site.teller.book):
        system = structs.replace(system, pirates=Pirates(present=True))
    return with_bases(system, (*others, base), site)


def _with_kind(system: System, where: Where, value: str, site: Site) -> System:
    orbit, kind = orbit_at(system, where), kind_of(typed_row(value))
    if kind == orbit.kind:
        return system
    # Traits that only the old kind had go with it, and so does a size that no longer fits.
    lost = [key for key in _PHYSICAL if PHYSICAL[kind] is not PHYSICAL[orbit.kind] or key == "size"]
    blanks: dict[str, Any] = dict.fromkeys(lost, "")
    locked = tuple(key for key in orbit.body.locked if key not in lost)
    body = structs.replace(orbit.body, locked=locked, **blanks)
    moons = tuple(moon for moon in orbit.moons if kind in PLANETS or has_user_edits(moon))
    orbit = structs.replace(orbit, kind=kind, body=body, moons=moons)
    system = _made_consistent(with_orbit(system, orbit), where, site)
    base = system.pirates.base_in(orbit.number)
    if base and pirate_bases.SITE_TABLES.get(kind) is None:
        return _with_base_value(system, where, "base", NO_BASE, site)
    if base and not site.teller.stock(pirate_bases.SITE_TABLES[kind]).named(base.site):
        return _with_base_value(
            system, where, "base", pirate_bases.roll_site(orbit, site.teller), site
        )
    return system


def with_rerolled(system: System, where: Where, trait: Trait, site: Site, near: Vicinity) -> System:
    key = trait.key
    if key == "paragraph":
        return _redescribed(system, where, site)
    if key in ("hook", "secret"):
        body, kind = body_at(system, where), kind_at(system, where)
        told = HookWriter(system, site, near).told(body, kind, is_main(system, where), key)
        return with_part(system, where, told)
    if where.star:
        value = roll_star(system.stars, where.star - 1, site.teller).spectrum
    elif not where.orbit:
        value = _roll_system_value(system, key, site)
    elif key in BASE_KEYS:
        value = _roll_base_value(system, where, key, site)
    else:
        value = _roll_body_value(system, where, trait, site)
    return with_value(system, where, key, value, site)


def _roll_system_value(system: System, key: str, site: Site) -> str:
    teller = site.teller
    if key == "stars":
        return str(len(roll_stars(system.stars, False, teller)))
    if key == "main_orbit":
        settled = [orbit for orbit in system.orbits if orbit.body.society]
        return str(teller.source.pick(ROLLING, settled or system.orbits).number)
    if key == "pirates":
        return YES if pirate_bases.roll_presence(teller) else NO
    raise Refusal("A system's wormhole follows from its tech level. Set it to Yes or No instead.")


def _roll_base_value(system: System, where: Where, key: str, site: Site) -> str:
    orbit, old = orbit_at(system, where), system.pirates.base_in(where.orbit)
    if old and key != "base":
        return str(getattr(pirate_bases.base_at(orbit, old.site, site), key.removeprefix("base_")))
    base = pirate_bases.may_have_pirates(system, site.teller.book) and pirate_bases.roll_base(
        orbit, site
    )
    return base.site if base else NO_BASE


def _roll_body_value(system: System, where: Where, trait: Trait, site: Site) -> str:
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
        return OrbitRoller(site, system.stars, None).kind_at(orbit_at(system, where).flux)
    if trait.key == "settled":
        fresh = WorldRoll(seat, structs.replace(body, society=None)).body()
        return YES if fresh.society else NO
    if trait.key == "aliens":
        return describe_aliens(
            seat.tags | tags_of(body, seat.kind, teller), seat.known.species, site
        )
    if trait.key == CULTURE.key:
        return teller.draw(CULTURE.table).text
    return _roll_other_row(system, where, trait, site)


def _roll_other_row(system: System, where: Where, trait: Trait, site: Site) -> str:
    """A row that agrees with the traits rolled before it, with the locks, and with the file."""
    teller, body, seat = site.teller, body_at(system, where), seat_at(system, where, site)
    rows, terms = rows_of(body, seat.kind, teller), WorldRoll(seat, body).terms
    run = (*PHYSICAL[seat.kind], *SOCIAL, SIGHT)
    at = [each.key for each in run].index(trait.key)
    bound = [*terms.bound, *(rows[k] for k in terms.allowed if k in rows and k != trait.key)]
    earlier = [rows[each.key] for each in run[:at] if each.key in rows]
    tags = seat.tags.union(
        kind_tags(seat.kind), settlement_tags(body), *(r.tags for r in earlier + bound)
    )
    stock, filed = teller.stock(run[at].table), seat.known.allowed.get(trait.key)
    others = (e for e in filed or stock.entries if e.fits(tags) and e is not rows.get(trait.key))
    lot = compatible_rows(WeightedRows(others, tags), bound, stock, tags)
    if not lot.entries:
        why = "the imported file" if filed else f"the rest of {body.name}"
        raise Refusal(f"No other “{trait.title}” agrees with {why}. Pick or type one instead.")
    return teller.fill(teller.fresh(stock.name, lot).text)
