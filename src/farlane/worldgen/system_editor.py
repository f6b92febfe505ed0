"""Change a campaign's systems: set, lock, reroll, add, remove and reveal their parts."""

from collections.abc import Iterable
from functools import cache, partial

from msgspec import structs

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.references import keys_in
from farlane.world import systems
from farlane.world.chart import Faction, Place, PlaceKind
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Box, Spot, around, neighbours, within
from farlane.world.linking import linked
from farlane.world.records import Note
from farlane.world.ship import Position
from farlane.world.systems import Body, Orbit, OrbitKind, System
from farlane.worldgen import hooks, pirate_bases, system_parts, trait_forms
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.chance import happens
from farlane.worldgen.factions import is_core
from farlane.worldgen.hooks import FactionAt, HookWriter, PlaceSummary
from farlane.worldgen.names import Namer, designation
from farlane.worldgen.phenomena import PHENOMENA, PhenomenonWriter
from farlane.worldgen.sectors import SectorContext, by_neighbourhood
from farlane.worldgen.sites import Site
from farlane.worldgen.stars import fluxes, with_distances
from farlane.worldgen.system_parts import Where
from farlane.worldgen.systems import (
    OrbitRoller,
    begin_system,
    finish_system,
    is_designation,
    synced_place,
    with_bases,
    with_wormhole,
)
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.trait_edits import (
    checked_value,
    with_chosen_value,
    with_paragraph,
    with_rerolled,
    with_trait_lock,
)
from farlane.worldgen.traits import SIGHT, SOCIAL
from farlane.worldgen.worlds import WorldRoll

_TILE = 16


class _Editor(SectorContext):
    """A campaign's chart, read as it is needed, and the way to save a changed system."""

    def __init__(self, atlas: EditableAtlas, source: Source) -> None:
        roller = TableRoller(atlas.book, source)
        namer = Namer(roller, partial(atlas.records.named, Place))
        super().__init__(atlas.chart, roller, namer, _faction_finder(atlas))
        self.atlas = atlas

    def summary_at(self, spot: Spot) -> PlaceSummary | None:
        if spot not in self.summaries:
            self.summaries[spot] = None
            if place := self.atlas.place_at(spot):
                self.summarise(place, self.atlas.records.get(System, place.id))
        return self.summaries[spot]

    def site_of(self, place: Place, system: System | None = None) -> Site:
        society = system.society if system else None
        ids = (body.id for body in (system.bodies if system else ()))
        self.namer.last_world_id = max([self.namer.last_world_id, *ids])
        site = self.site(place, (society and society.culture) or self.roll_culture(place.spot))
        if society and self._in_plans(place):
            return structs.replace(site, tags=site.tags | {"storied"})
        return site

    def _in_plans(self, place: Place) -> bool:
        """Whether a faction's plans name it, in which case it must stay settled."""
        near = filter(None, map(self.faction_at, [place.spot, *within(place.spot, hooks.REACH)]))
        return any(place.key in keys_in(f.aim + f.quarrel + f.secret) for f in near)

    def avoid_repeats_near(self, spot: Spot) -> None:
        """Mark the rows that the systems nearby already have as used."""
        for system in self.atlas.records.inside(System, around(spot).grown(hooks.REACH + 2)):
            world = system.main_world
            used = {SIGHT.table: world.sight, hooks.SECRETS: world.secret}
            used[hooks.hook_table(world, main=True)] = world.hook
            if world.society:
                used |= {t.table: getattr(world.society, t.key) for t in SOCIAL if t.dealt}
            for table, text in used.items():
                self.roller.mark_text_used(table, text)

    def save(self, site: Site, before: System | None, after: System) -> System:
        """Save a changed system, and refresh any hooks nearby that the change made untrue."""
        was = hooks.summarise_place(site.place, before, self.roller)
        after = self.save_alone(site, before, after)
        if self.summary_at(after.spot) != was:
            self.refresh_around([after.spot])
        return after

    def save_alone(self, site: Site, before: System | None, after: System) -> System:
        records = self.atlas.records
        after = structs.replace(after, orbits=with_distances(after.orbits, after.stars))
        after = self.with_hooks_and_core(with_wormhole(after, site), site)
        records.put(after)
        records.put(synced_place(site.place, before, after, self.roller))
        self.summarise(site.place, after)
        position = records.get(Position)
        if position and position.spot == after.spot and (position.orbit or 0) > len(after.orbits):
            self.atlas.change(position, orbit=None)
        return after

    def refresh_around(self, spots: Iterable[Spot]) -> None:
        near = dict.fromkeys(each for spot in spots for each in (spot, *within(spot, hooks.REACH)))
        for place in filter(None, map(self.atlas.place_at, near)):
            self.refresh(place)
        for faction in self.atlas.records.crossing(Faction, around(*near)):
            self.refresh_faction(faction)

    def refresh_faction(self, faction: Faction) -> None:
        self.atlas.records.put(self.with_plans(faction, reroll=False))

    def refresh(self, place: Place) -> None:
        """Reroll its unlocked text that is no longer true."""
        records, near = self.atlas.records, self.near(place.spot)
        if place.kind in PHENOMENA:
            if place.description:
                records.put(PhenomenonWriter(self.site_of(place), near).described(reroll=False))
        elif system := records.get(System, place.id):
            records.put(HookWriter(system, self.site_of(place, system), near).refreshed())


def _faction_finder(atlas: EditableAtlas) -> FactionAt:
    """As ``atlas.faction_at``, but it reads a tile of the chart at a time, and only once."""

    @cache
    def tile(x: int, y: int) -> dict[Spot, Faction]:
        box = Box(x, y, x + _TILE - 1, y + _TILE - 1)
        factions = reversed(atlas.records.crossing(Faction, box))
        return {spot: f for f in factions for spot in f.territory if box.holds(spot)}

    return lambda spot: tile(spot.x - spot.x % _TILE, spot.y - spot.y % _TILE).get(spot)


def _open_system(
    atlas: EditableAtlas, place_id: int, source: Source
) -> tuple[_Editor, Site, System]:
    place, system = system_parts.system_of(atlas, place_id)
    editor = _Editor(atlas, source)
    editor.avoid_repeats_near(place.spot)
    return editor, editor.site_of(place, system), system


def set_trait(atlas: EditableAtlas, where: Where, key: str, value: str, source: Source) -> System:
    """Pick or type a value, which locks it. Unlocked traits that clash with it are rolled again."""
    editor, site, system = _open_system(atlas, where.place, source)
    trait = trait_forms.trait_in(system, where, key, atlas.book)
    value = checked_value(trait, value)
    if value in trait.options:
        value = editor.roller.fill(value)
    if key == "paragraph":
        return editor.save(site, system, with_paragraph(system, where, value, site, atlas))
    if trait.long and value not in trait.options:
        value = linked(atlas.records, value, before=trait.value)
    return editor.save(site, system, with_chosen_value(system, where, key, value, site))


def lock_trait(atlas: EditableAtlas, where: Where, key: str, locked: bool = True) -> None:
    _, system = system_parts.system_of(atlas, where.place)
    trait_forms.trait_in(system, where, key, atlas.book)
    changed = with_trait_lock(system, where, key, locked)
    if trait_forms.trait_in(changed, where, key, atlas.book).locked != locked:
        raise Refusal("The whole of this world, or of its system, is locked. Unlock that first.")
    atlas.records.put(changed)


def lock_whole(atlas: EditableAtlas, where: Where, locked: bool = True) -> System:
    """A system, a star, a world with its society and moons, a moon or a society."""
    _, system = system_parts.system_of(atlas, where.place)
    changed = system_parts.with_lock(system, where, systems.WHOLE, locked)
    atlas.records.put(changed)
    return changed


def annotate(
    atlas: EditableAtlas, where: Where, notes: Iterable[Note], fields: dict[str, str]
) -> None:
    """Replace the notes and custom fields of an orbit's body, or of a moon."""
    _, system = system_parts.system_of(atlas, where.place)
    body = structs.replace(system_parts.body_at(system, where), notes=tuple(notes), fields=fields)
    atlas.records.put(system_parts.with_part(system, where, body))


def reroll_trait(atlas: EditableAtlas, where: Where, key: str, source: Source) -> System:
    editor, site, system = _open_system(atlas, where.place, source)
    trait = trait_forms.trait_in(system, where, key, atlas.book)
    if trait.locked:
        raise Refusal(f"“{trait.title}” is locked. Unlock it to roll it again.")
    changed = with_rerolled(system, where, trait, site, editor.near(system.spot))
    return editor.save(site, system, changed)


def reroll(atlas: EditableAtlas, where: Where, source: Source) -> None:
    """Any part of a system, or a whole place of any kind."""
    if where == Where(where.place):
        reroll_place(atlas, where.place, source)
    elif where.star:
        reroll_trait(atlas, where, "spectrum", source)
    else:
        reroll_world(atlas, where, source)


def reroll_world(atlas: EditableAtlas, where: Where, source: Source) -> System:
    """An orbit's body with its moons, one moon, or only a society."""
    editor, site, system = _open_system(atlas, where.place, source)
    body, part = system_parts.body_at(system, where), system_parts.part_at(system, where)
    if any(systems.WHOLE in each.locked for each in (system, body, part)):
        raise Refusal(f"{body.name} is locked. Unlock it to roll it again.")
    orbits = OrbitRoller(site, system.stars, system.society)
    placement = system_parts.placement_at(system, where, site)
    if where.society:
        rolled = WorldRoll.of_society(placement, body)
    elif system_parts.is_main(system, where):
        rolled = WorldRoll(placement, body).body()
    else:
        rolled = orbits.lesser(placement, body)
    changed = system_parts.with_part(system, where, rolled)
    if not where.society and not where.moon:
        orbit = system_parts.orbit_at(changed, where)
        changed = system_parts.with_orbit(changed, orbits.with_moons(orbit, orbit.moons))
    return editor.save(site, system, with_bases(changed, changed.pirates.bases, site))


def reroll_place(atlas: EditableAtlas, place_id: int, source: Source) -> Place:
    """A system, nebula or anomaly. It keeps its name."""
    place, old = system_parts.place_of(atlas, place_id), atlas.records.get(System, place_id)
    if place.kind == "point":
        raise Refusal(f"{place.name} is a jump point, which has nothing to roll. Edit it instead.")
    if old and systems.WHOLE in old.locked:
        raise Refusal(f"{place.name} is locked. Unlock it to roll it again.")
    editor = _Editor(atlas, source)
    editor.avoid_repeats_near(place.spot)
    site = editor.site_of(place, old)
    if place.kind in PHENOMENA:
        atlas.records.put(PhenomenonWriter(site, editor.near(place.spot)).described(reroll=True))
    else:
        editor.save(site, old, finish_system(begin_system(site, old), site, old))
    return system_parts.place_of(atlas, place_id)


def reroll_sector(atlas: EditableAtlas, source: Source, progress: Progress = no_progress) -> int:
    """Every system that is not locked whole. Returns how many there were."""
    editor = _Editor(atlas, source)
    places = sorted(atlas.records.all(Place), key=lambda place: by_neighbourhood(place.spot))
    begun: dict[int, tuple[Site, System]] = {}
    for done, place in enumerate(places, 1):
        old = atlas.records.get(System, place.id)
        if old and place.kind == "system" and systems.WHOLE not in old.locked:
            site = editor.site_of(place, old)
            begun[place.id] = site, begin_system(site, old)
            editor.summarise(place, begun[place.id][1])
        progress(done, 2 * len(places))
    for done, place in enumerate(places, len(places) + 1):
        if place.id in begun:
            (site, system), old = begun[place.id], atlas.records.get(System, place.id)
            editor.save_alone(site, old, finish_system(system, site, old))
        else:
            editor.refresh(place)
        progress(done, 2 * len(places))
    for faction in atlas.records.all(Faction):
        editor.refresh_faction(faction)
    return len(begun)


def reroll_faction(atlas: EditableAtlas, faction_id: int, source: Source) -> Faction:
    """Its aim, quarrel and secret, but for any that the user wrote."""
    faction = atlas.records.get(Faction, faction_id)
    if faction is None:
        raise Refusal("That faction is no longer on the chart. Undo to bring it back.")
    faction = _Editor(atlas, source).with_plans(faction)
    atlas.records.put(faction)
    return faction


def roll_place(
    atlas: EditableAtlas, spot: Spot, kind: PlaceKind, source: Source, name: str = ""
) -> Place:
    """Add a place to an empty hex of a void sector, and roll all that it holds."""
    name = " ".join(name.split())
    if there := atlas.place_at(spot):
        raise Refusal(f"{atlas.address(spot)} already holds {there.name}. Pick an empty hex.")
    editor = _Editor(atlas, source)
    culture = editor.roll_culture(spot)
    name = name or editor.namer.name(f"names.{kind if kind in PHENOMENA else 'system'}", culture)
    wormhole = kind == "anomaly" and happens(atlas.book.sector.wormhole_percent, source)
    place = Place(name=name, kind=kind, spot=spot, civilised=False, wormhole=wormhole)
    return reroll_place(atlas, atlas.records.add(place).id, source)


def refresh_cores(atlas: EditableAtlas, spots: Iterable[Spot]) -> None:
    """After these hexes change hands, or a system moves to one."""
    chart, faction_at = atlas.chart, _faction_finder(atlas)
    for spot in dict.fromkeys(near for each in spots for near in (each, *neighbours(each))):
        for system in atlas.records.inside(System, around(spot)):
            atlas.change(system, core=is_core(system, chart, faction_at, atlas.book))


def refresh_hooks(atlas: EditableAtlas, spots: Iterable[Spot], source: Source) -> None:
    """After places move or go, or borders change: reroll hooks and plans that are now untrue."""
    editor = _Editor(atlas, source)
    editor.refresh_around(spots)
    for faction in atlas.records.all(Faction):
        if not faction.territory:  # so it is near nothing
            editor.refresh_faction(faction)


def add_orbit(
    atlas: EditableAtlas,
    place_id: int,
    source: Source,
    number: int = 0,
    kind: OrbitKind | None = None,
) -> System:
    """Roll a new orbit at ``number``, or outermost. A kind that is given is locked."""
    editor, site, system = _open_system(atlas, place_id, source)
    last = len(system.orbits) + 1
    number = number or last
    if last > systems.MOST_ORBITS:
        raise Refusal(f"A system can have {systems.MOST_ORBITS} orbits at most. Remove one first.")
    if not 1 <= number <= last:
        raise Refusal(f"A new orbit can be numbered from 1 to {last}, not {number}.")
    moved = {orbit.number: orbit.number + (orbit.number >= number) for orbit in system.orbits}
    flux = fluxes(last, {moved[o.number]: o.flux for o in system.orbits}, source)[number - 1]
    orbits = OrbitRoller(site, system.stars, system.society)
    new = orbits.roll(number, kind or orbits.kind_at(flux), flux)
    changed = _renumbered(editor, site, system, moved, new)
    if kind:
        changed = system_parts.with_lock(changed, Where(place_id, orbit=number), "kind")
    return editor.save(site, system, changed)


def remove_orbit(atlas: EditableAtlas, where: Where, source: Source) -> System:
    editor, site, system = _open_system(atlas, where.place, source)
    gone = system_parts.orbit_at(system, where)
    if gone.number == system.main_orbit:
        raise Refusal(f"{gone.body.name} is the main world. Make another orbit the main one first.")
    numbers = (orbit.number for orbit in system.orbits if orbit is not gone)
    moved = {number: number - (number > gone.number) for number in numbers}
    return editor.save(site, system, _renumbered(editor, site, system, moved))


def add_moon(atlas: EditableAtlas, where: Where, source: Source) -> System:
    editor, site, system = _open_system(atlas, where.place, source)
    orbit = system_parts.orbit_at(system, where)
    if orbit.kind not in systems.PLANETS:
        raise Refusal(f"{orbit.body.name} is not a planet, so it cannot have a moon. Add an orbit.")
    if len(orbit.moons) >= systems.MOST_MOONS:
        raise Refusal(f"A planet can have {systems.MOST_MOONS} moons at most. Remove one first.")
    moon = OrbitRoller(site, system.stars, system.society).moon(orbit, len(orbit.moons) + 1)
    orbit = structs.replace(orbit, moons=(*orbit.moons, moon))
    return editor.save(site, system, system_parts.with_orbit(system, orbit))


def remove_moon(atlas: EditableAtlas, where: Where, source: Source) -> System:
    """A pirate base on a planet's last moon goes with it."""
    editor, site, system = _open_system(atlas, where.place, source)
    orbit, gone = system_parts.orbit_at(system, where), system_parts.body_at(system, where)
    if not where.moon:
        raise Refusal(f"{gone.name} is not a moon. Say which of its moons to remove.")
    orbit = structs.replace(orbit, moons=orbit.moons[: where.moon - 1] + orbit.moons[where.moon :])
    base = system.pirates.base_in(orbit.number)
    changed = system_parts.with_orbit(system, _with_number(orbit, orbit.number, site))
    if base and pirate_bases.lacks_its_moon(base, orbit, site.roller):
        bases = tuple(each for each in system.pirates.bases if each is not base)
        changed = structs.replace(changed, pirates=structs.replace(system.pirates, bases=bases))
    return editor.save(site, system, changed)


def _renumbered(
    editor: _Editor, site: Site, system: System, moved: dict[int, int], *new: Orbit
) -> System:
    """Bases and the ship follow an orbit to its new number."""
    stayed = [orbit for orbit in system.orbits if orbit.number in moved]
    orbits = [_with_number(orbit, moved[orbit.number], site) for orbit in stayed]
    kept_bases = (base for base in system.pirates.bases if base.orbit in moved)
    bases = (structs.replace(base, orbit=moved[base.orbit]) for base in kept_bases)
    position = editor.atlas.records.get(Position)
    if position and position.spot == system.spot and position.orbit:
        editor.atlas.change(position, orbit=moved.get(position.orbit))
    return structs.replace(
        system,
        orbits=tuple(sorted([*orbits, *new], key=lambda orbit: orbit.number)),
        main_orbit=moved[system.main_orbit],
        pirates=structs.replace(system.pirates, bases=tuple(bases)),
    )


def _with_number(orbit: Orbit, number: int, site: Site) -> Orbit:
    def named(body: Body, moon: int) -> Body:
        if "name" in body.locked or not is_designation(body.name, site):
            return body
        return structs.replace(body, name=designation(site.place.ref, number, moon))

    moons = tuple(named(moon, count) for count, moon in enumerate(orbit.moons, 1))
    return structs.replace(orbit, number=number, body=named(orbit.body, 0), moons=moons)


def reveal_presence(atlas: EditableAtlas, place_id: int, found: bool = True) -> System:
    """Whether there are pirates. Hiding that again hides their bases too."""
    _, system = system_parts.system_of(atlas, place_id)
    bases = tuple(structs.replace(b, found=b.found and found) for b in system.pirates.bases)
    return atlas.change(system, pirates=structs.replace(system.pirates, found=found, bases=bases))


def reveal_base(atlas: EditableAtlas, place_id: int, orbit: int, found: bool = True) -> System:
    """A base that is found gives away the presence too."""
    place, system = system_parts.system_of(atlas, place_id)
    pirates = system.pirates
    if pirates.base_in(orbit) is None:
        raise Refusal(f"There is no pirate base in orbit {orbit} of {place.name}. Add one first.")
    bases = tuple(structs.replace(b, found=found) if b.orbit == orbit else b for b in pirates.bases)
    pirates = structs.replace(pirates, found=pirates.found or found, bases=bases)
    return atlas.change(system, pirates=pirates)
