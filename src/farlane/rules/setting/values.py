"""Give one trait a value, and change as little else as will agree with it."""

import re
from typing import Any

from msgspec import structs

from farlane import limits
from farlane.errors import Refusal
from farlane.rules.setting import havens
from farlane.rules.setting.orbits import kind_of
from farlane.rules.setting.parts import (
    Where,
    body_at,
    orbit_at,
    part_at,
    seat_at,
    swapped,
    with_lock,
    with_orbit,
    with_part,
)
from farlane.rules.setting.schedule import PHYSICAL, SIGHT, SOCIAL
from farlane.rules.setting.site import Site
from farlane.rules.setting.stars import roll_star, star_of
from farlane.rules.setting.stock import typed
from farlane.rules.setting.systems import roll_bases, with_bases
from farlane.rules.setting.traits import BASE_KEYS, NO_BASE, YES, Trait
from farlane.rules.setting.worlds import NUMBERS, WorldRoll, described, is_held
from farlane.wording import folded, listing
from farlane.world.systems import PLANETS, WHOLE, Body, Pirates, Society, System

_PHYSICAL = tuple({trait.key: None for run in PHYSICAL.values() for trait in run})
_EVERY = (*_PHYSICAL, SIGHT.key, *(trait.key for trait in SOCIAL))
# Setting either of these lets the other follow.
_TWINS = {"age": "tech_level", "tech_level": "age"}
_MAY_BE_BLANK = ("sight", "custom", "trouble", "aliens", "paragraph", "hook", "secret")


def checked(trait: Trait, text: str) -> str:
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
        return _relit(structs.replace(system, stars=swapped(system.stars, where.star, star)), site)
    if not where.orbit:
        return _with_system_value(system, key, value, site)
    if key in BASE_KEYS:
        return _with_base_value(system, where, key, value, site)
    if key == "kind":
        return _with_kind(system, where, value, site)
    body = body_at(system, where)
    if key == "settled":
        society = (body.society or Society()) if value == YES else None
        return agreed(with_part(system, where, structs.replace(body, society=society)), where, site)
    change: dict[str, Any] = {key: int(value) if key in NUMBERS and value.isdecimal() else value}
    if key == "hook":
        change["hook_place"] = 0
    part: Any = part_at(system, where)
    system = with_part(system, where, structs.replace(part, **change))
    if key in _TWINS:
        system = with_lock(system, where, _TWINS[key], locked=False)
    if key in _EVERY:
        return agreed(system, where, site, key)
    return retold(system, where, site) if key in ("name", "aliens") else system


def agreed(system: System, where: Where, site: Site, key: str = "") -> System:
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


def retold(system: System, where: Where, site: Site) -> System:
    body = body_at(system, where)
    if "paragraph" in body.locked:
        return system
    return with_part(system, where, described(body, seat_at(system, where, site)))


def _relit(system: System, site: Site) -> System:
    """Orbits keep their starlight, so only what the main world says of its sky must change."""
    return agreed(system, Where(system.id, orbit=system.main_orbit), site)


def _with_system_value(system: System, key: str, value: str, site: Site) -> System:
    if key == "stars":
        stars = system.stars[: int(value)]
        while len(stars) < int(value):
            stars += (roll_star(stars, len(stars), site.teller),)
        return _relit(structs.replace(system, stars=stars), site)
    if key == "main_orbit":
        moved = structs.replace(system, main_orbit=int(value))
        for number in (system.main_orbit, moved.main_orbit):
            moved = retold(moved, Where(system.id, orbit=number), site)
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
    base = havens.base_at(orbit, value, site)
    if old:
        rolled = site.teller.stock("haven.colour").row_for(old.description) and value != old.site
        base = structs.replace(old, site=value, description=(base if rolled else old).description)
    if not havens.pirates_prowl(system, site.teller.book):
        system = structs.replace(system, pirates=Pirates(present=True))
    return with_bases(system, (*others, base), site)


def _with_kind(system: System, where: Where, value: str, site: Site) -> System:
    orbit, kind = orbit_at(system, where), kind_of(typed(value))
    if kind == orbit.kind:
        return system
    # Traits that only the old kind had go with it, and so does a size that no longer fits.
    lost = [key for key in _PHYSICAL if PHYSICAL[kind] is not PHYSICAL[orbit.kind] or key == "size"]
    blanks: dict[str, Any] = dict.fromkeys(lost, "")
    locked = tuple(key for key in orbit.body.locked if key not in lost)
    body = structs.replace(orbit.body, locked=locked, **blanks)
    moons = tuple(moon for moon in orbit.moons if kind in PLANETS or is_held(moon))
    orbit = structs.replace(orbit, kind=kind, body=body, moons=moons)
    system = agreed(with_orbit(system, orbit), where, site)
    base = system.pirates.base_in(orbit.number)
    if base and havens.SITE_TABLES.get(kind) is None:
        return _with_base_value(system, where, "base", NO_BASE, site)
    if base and not site.teller.stock(havens.SITE_TABLES[kind]).named(base.site):
        return _with_base_value(system, where, "base", havens.roll_site(orbit, site.teller), site)
    return system
