"""Set or reroll one trait, and change as little else as will agree with it."""

import re
from typing import Any

from msgspec import structs

from farlane import limits
from farlane.errors import Refusal
from farlane.wording import folded, listing
from farlane.world.chart import Atlas
from farlane.world.linking import linked
from farlane.world.systems import PLANETS, WHOLE, Body, Pirates, Society, System
from farlane.worldgen import pirate_bases, system_parts, trait_forms
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.descriptions import describe_aliens, describe_world
from farlane.worldgen.hooks import HookWriter, Vicinity
from farlane.worldgen.sites import Placement, Site
from farlane.worldgen.stars import roll_star, roll_stars, star_of
from farlane.worldgen.system_parts import Where
from farlane.worldgen.systems import OrbitRoller, kind_of, roll_bases, with_bases
from farlane.worldgen.tagged_tables import WeightedRows, typed_row
from farlane.worldgen.trait_forms import Trait
from farlane.worldgen.traits import (
    CULTURE,
    KIND_TAGS,
    PHYSICAL,
    SIGHT,
    SOCIAL,
    compatible_rows,
    rows_of,
    tags_from,
    tags_of,
    traits_of,
)
from farlane.worldgen.worlds import NUMBERS, WorldRoll, has_user_edits

_PHYSICAL_KEYS = tuple({trait.key: None for traits in PHYSICAL.values() for trait in traits})
_ALL_KEYS = (*_PHYSICAL_KEYS, SIGHT.key, *(trait.key for trait in SOCIAL))
# Setting either of these lets the other follow.
_LINKED = {"age": "tech_level", "tech_level": "age"}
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


def with_chosen_value(system: System, where: Where, key: str, value: str, site: Site) -> System:
    """As ``with_value``, for the user's own choice, which locks the trait."""
    system = with_trait_lock(system, where, key, True)
    if key in _LINKED:
        system = system_parts.with_lock(system, where, _LINKED[key], locked=False)
    return with_value(system, where, key, value, site)


def with_trait_lock(system: System, where: Where, key: str, locked: bool) -> System:
    if key in trait_forms.BASE_KEYS:
        where, key = Where(where.place), "pirates"
    return system_parts.with_lock(system, where, key, locked)


def with_value(system: System, where: Where, key: str, value: str, site: Site) -> System:
    """The system with one trait set. Locks are left as they were."""
    if where.star:
        locked = system_parts.part_at(system, where).locked
        star = structs.replace(star_of(value, site.roller), locked=locked)
        return _after_star_change(system_parts.with_part(system, where, star), site)
    if not where.orbit:
        return _with_system_value(system, key, value, site)
    if key in trait_forms.BASE_KEYS:
        return _with_base_value(system, where, key, value, site)
    if key == "kind":
        return _with_kind(system, where, value, site)
    body = system_parts.body_at(system, where)
    if key == "settled":
        society = (body.society or Society()) if value == trait_forms.YES else None
        system = system_parts.with_part(system, where, structs.replace(body, society=society))
        return _made_consistent(system, where, site)
    change: dict[str, Any] = {key: int(value) if key in NUMBERS and value.isdecimal() else value}
    if key == "hook":
        change["hook_place"] = 0
    part: Any = system_parts.part_at(system, where)
    tables = (t.table for t in traits_of(system_parts.kind_at(system, where)) if t.key == key)
    theirs = {row.key for table in tables for row in site.roller.table(table).rows}
    change["rows"] = tuple(each for each in part.rows if each not in theirs)
    system = system_parts.with_part(system, where, structs.replace(part, **change))
    if key in _ALL_KEYS:
        return _made_consistent(system, where, site, key)
    return _redescribed(system, where, site) if key in ("name", "aliens") else system


def with_paragraph(system: System, where: Where, typed: str, site: Site, atlas: Atlas) -> System:
    """A paragraph that was only added to still follows the traits. Any other is locked."""
    body = system_parts.body_at(system, where)
    rolled = body.paragraph.removesuffix(body.added).strip()
    if not typed:
        unlocked = tuple(key for key in body.locked if key != "paragraph")
        body = structs.replace(body, added="", locked=unlocked)
        return _redescribed(system_parts.with_part(system, where, body), where, site)
    more = typed.removeprefix(atlas.in_words(rolled))
    if more not in (typed, "") and not body.keeps("paragraph"):
        added = linked(atlas.records, more.strip(), before=body.added)
        body = structs.replace(body, paragraph=f"{rolled} {added}", added=added)
        return system_parts.with_part(system, where, body)
    paragraph = linked(atlas.records, typed, before=body.paragraph)
    body = structs.replace(body, paragraph=paragraph, added="", outdated=False)
    return system_parts.with_lock(system_parts.with_part(system, where, body), where, "paragraph")


def _made_consistent(system: System, where: Where, site: Site, key: str = "") -> System:
    """Reroll what clashes with ``key`` or a lock. If all is locked, only the text changes."""
    body = system_parts.body_at(system, where)
    locks = (*system.locked, *body.locked, *(body.society.locked if body.society else ()))
    held = _ALL_KEYS if WHOLE in locks else (key,)
    held = tuple(each for each in held if each != _LINKED.get(key))
    placement = system_parts.placement_at(system, where, site)
    mended = WorldRoll(placement, _with_locks(body, held), mending=True).body()
    society = mended.society
    if society and body.society:
        society = structs.replace(society, locked=body.society.locked)
    outdated = mended.keeps("paragraph") and bool(mended.paragraph)
    mended = structs.replace(mended, locked=body.locked, society=society, outdated=outdated)
    return system_parts.with_part(system, where, mended)


def _with_locks(body: Body, keys: tuple[str, ...]) -> Body:
    society = body.society
    if society:
        society = structs.replace(society, locked=tuple(k for k in society.locked if k != WHOLE))
    locked = (*(key for key in body.locked if key != WHOLE), *keys)
    return structs.replace(body, locked=locked, society=society)


def _redescribed(system: System, where: Where, site: Site) -> System:
    body = system_parts.body_at(system, where)
    if "paragraph" in body.locked:
        return system
    placement = system_parts.placement_at(system, where, site)
    return system_parts.with_part(system, where, describe_world(body, placement))


def _after_star_change(system: System, site: Site) -> System:
    """Orbits keep their starlight, so only what the main world says of its sky must change."""
    return _made_consistent(system, Where(system.id, orbit=system.main_orbit), site)


def _with_system_value(system: System, key: str, value: str, site: Site) -> System:
    if key == "stars":
        stars = system.stars[: int(value)]
        while len(stars) < int(value):
            stars += (roll_star(stars, len(stars), site.roller),)
        return _after_star_change(structs.replace(system, stars=stars), site)
    if key == "main_orbit":
        moved = structs.replace(system, main_orbit=int(value))
        for number in (system.main_orbit, moved.main_orbit):
            moved = _redescribed(moved, Where(system.id, orbit=number), site)
        return moved
    if key == "wormhole":
        return structs.replace(system, wormhole=value == trait_forms.YES)
    if system.pirates.present == (value == trait_forms.YES):
        return system
    system = structs.replace(system, pirates=Pirates(present=value == trait_forms.YES))
    return with_bases(system, roll_bases(system, site), site)


def _with_base_value(system: System, where: Where, key: str, value: str, site: Site) -> System:
    orbit, old = system_parts.orbit_at(system, where), system.pirates.base_in(where.orbit)
    others = tuple(base for base in system.pirates.bases if base is not old)
    if key == "base" and value == trait_forms.NO_BASE:
        return with_bases(system, others, site)
    if old and key != "base":
        words: dict[str, Any] = {key.removeprefix("base_"): value}
        return with_bases(system, (*others, structs.replace(old, **words)), site)
    base = pirate_bases.base_at(orbit, value, site)
    if old:
        rolled = site.roller.table("haven.colour").row_for(old.description) and value != old.site
        base = structs.replace(old, site=value, description=(base if rolled else old).description)
    if not pirate_bases.may_have_pirates(system, site.roller.book):
        system = structs.replace(system, pirates=Pirates(present=True))
    return with_bases(system, (*others, base), site)


def _with_kind(system: System, where: Where, value: str, site: Site) -> System:
    orbit, kind = system_parts.orbit_at(system, where), kind_of(typed_row(value))
    if kind == orbit.kind:
        return system
    # Traits that only the old kind had go with it, and so does a size that no longer fits.
    lost = ("size",) if PHYSICAL[kind] is PHYSICAL[orbit.kind] else _PHYSICAL_KEYS
    blanks: dict[str, Any] = dict.fromkeys(lost, "")
    locked = tuple(key for key in orbit.body.locked if key not in lost)
    body = structs.replace(orbit.body, locked=locked, **blanks)
    moons = tuple(moon for moon in orbit.moons if kind in PLANETS or has_user_edits(moon))
    orbit = structs.replace(orbit, kind=kind, body=body, moons=moons)
    system = _made_consistent(system_parts.with_orbit(system, orbit), where, site)
    base = system.pirates.base_in(orbit.number)
    if base and kind not in pirate_bases.SITE_TABLES:
        return _with_base_value(system, where, "base", trait_forms.NO_BASE, site)
    if base and not site.roller.table(pirate_bases.SITE_TABLES[kind]).named(base.site):
        new_site = pirate_bases.roll_site(orbit, site.roller)
        return _with_base_value(system, where, "base", new_site, site)
    return system


def with_rerolled(system: System, where: Where, trait: Trait, site: Site, near: Vicinity) -> System:
    key = trait.key
    if locked := _locked_dependant(system, where, key, site):
        raise Refusal(
            f"“{locked.title}” is locked, and could be lost if “{trait.title}” were rolled again. "
            f"Unlock it, or pick a value for “{trait.title}”."
        )
    if key == "paragraph":
        return _redescribed(system, where, site)
    if key in ("hook", "secret"):
        body, kind = system_parts.body_at(system, where), system_parts.kind_at(system, where)
        main = system_parts.is_main(system, where)
        written = HookWriter(system, site, near).rewritten(body, kind, main, key)
        return system_parts.with_part(system, where, written)
    if where.star:
        value = roll_star(system.stars, where.star - 1, site.roller).spectrum
    elif not where.orbit:
        value = _roll_system_value(system, key, site)
    elif key in trait_forms.BASE_KEYS:
        value = _roll_base_value(system, where, key, site)
    else:
        value = _roll_body_value(system, where, trait, site)
    return with_value(system, where, key, value, site)


def _locked_dependant(system: System, where: Where, key: str, site: Site) -> Trait | None:
    """A locked trait that the world may no longer have, once ``key`` has another value."""
    book = site.roller.book
    if key == "kind":
        base = ("base",) if system.pirates.base_in(where.orbit) else ()
        listed = trait_forms.traits_in(system, where, book)
        return next((t for t in listed if t.locked and t.key in (*_PHYSICAL_KEYS, *base)), None)
    if key == "settled" and system_parts.body_at(system, where).society:
        listed = trait_forms.traits_in(system, where._replace(society=True), book)
        return next((trait for trait in listed if trait.locked), None)
    return None


def _roll_system_value(system: System, key: str, site: Site) -> str:
    roller = site.roller
    if key == "stars":
        return str(len(roll_stars(system.stars, False, roller)))
    if key == "main_orbit":
        settled = [orbit for orbit in system.orbits if orbit.body.society]
        return str(roller.source.pick(ROLLING, settled or system.orbits).number)
    if key == "pirates":
        return trait_forms.YES if pirate_bases.roll_presence(roller) else trait_forms.NO
    raise Refusal("A system's wormhole follows from its tech level. Set it to Yes or No instead.")


def _roll_base_value(system: System, where: Where, key: str, site: Site) -> str:
    orbit, old = system_parts.orbit_at(system, where), system.pirates.base_in(where.orbit)
    if old and key != "base":
        return str(getattr(pirate_bases.base_at(orbit, old.site, site), key.removeprefix("base_")))
    possible = pirate_bases.may_have_pirates(system, site.roller.book)
    base = pirate_bases.roll_base(orbit, site) if possible else None
    return base.site if base else trait_forms.NO_BASE


def _roll_body_value(system: System, where: Where, trait: Trait, site: Site) -> str:
    roller, body = site.roller, system_parts.body_at(system, where)
    placement = system_parts.placement_at(system, where, site)
    if trait.key == "name":
        table = "names.system" if placement.main else "names.outpost"
        culture = body.society.culture if body.society else site.culture
        return site.namer.name(table, culture, KIND_TAGS[placement.kind])
    if trait.key == "kind":
        if placement.main:
            return placement.known.kind or kind_of(roller.draw("orbit.main", site.tags))
        if site.known.giants is not None:
            raise Refusal(
                "The imported file counts this system's worlds. Pick a kind to overrule it."
            )
        flux = system_parts.orbit_at(system, where).flux
        return OrbitRoller(site, system.stars, None).kind_at(flux)
    if trait.key == "settled":
        fresh = WorldRoll(placement, structs.replace(body, society=None)).body()
        return trait_forms.YES if fresh.society else trait_forms.NO
    if trait.key == "aliens":
        return describe_aliens(placement.tags | tags_of(body, placement.kind, roller), placement)
    if trait.key == CULTURE.key:
        return roller.draw(CULTURE.table).text
    return _roll_other_row(body, placement, trait)


def _roll_other_row(body: Body, placement: Placement, trait: Trait) -> str:
    """A row that agrees with the traits rolled before it, with the locks, and with the file."""
    roller, kind, key = placement.site.roller, placement.kind, trait.key
    rows, traits = rows_of(body, kind, roller), traits_of(kind)
    allowed, must_fit, *_ = WorldRoll(placement, body).constraints
    must_fit = [*must_fit, *(rows[each] for each in allowed if each in rows and each != key)]
    at = [each.key for each in traits].index(key)
    earlier = [rows[each.key] for each in traits[:at] if each.key in rows]
    tags = placement.tags | tags_from(earlier + must_fit, body, kind)
    table, from_file = roller.table(traits[at].table), placement.known.allowed.get(key)
    others = (row for row in from_file or table.rows if row.fits(tags) and row is not rows.get(key))
    pool = compatible_rows(WeightedRows(others, tags), must_fit, table, tags)
    if not pool.rows:
        why = "the imported file" if from_file else f"the rest of {body.name}"
        raise Refusal(f"No other “{trait.title}” agrees with {why}. Pick or type one instead.")
    return roller.filled(table.name, roller.compose(roller.pick_unused(table.name, pool), tags))
