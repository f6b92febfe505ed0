"""Change a campaign's systems: set, lock, reroll, add, remove and reveal their parts."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import structs

from farlane import limits
from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.wording import capitalised
from farlane.world.chart import Faction, Place, PlaceKind
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Box, Spot, around, neighbours, within
from farlane.world.records import Note
from farlane.world.ship import Position
from farlane.world.systems import (
    MOST_MOONS,
    MOST_ORBITS,
    PLANETS,
    WHOLE,
    Body,
    Orbit,
    OrbitKind,
    System,
)
from farlane.worldgen import pirate_bases
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.chance import happens
from farlane.worldgen.descriptions import PHENOMENA, PhenomenonWriter
from farlane.worldgen.factions import FactionPlanner, culture_in, is_core, ownership_tags
from farlane.worldgen.hooks import (
    REACH,
    SECRETS,
    HookWriter,
    PlaceSummary,
    Vicinity,
    hook_table,
    in_sentence,
    summarise_place,
)
from farlane.worldgen.known_facts import Site, imported_facts
from farlane.worldgen.names import Namer, designation
from farlane.worldgen.sectors import by_neighbourhood
from farlane.worldgen.stars import fluxes, spaced
from farlane.worldgen.system_parts import (
    BASE_KEYS,
    Where,
    body_at,
    is_main,
    orbit_at,
    part_at,
    place_of,
    seat_at,
    system_of,
    trait_in,
    with_lock,
    with_orbit,
    with_part,
)
from farlane.worldgen.systems import (
    OrbitRoller,
    begin_system,
    finish_system,
    is_designation,
    synced_place,
    with_bases,
    with_wormhole,
)
from farlane.worldgen.tagged_tables import TableRoller
from farlane.worldgen.trait_edits import checked_value, with_rerolled, with_value
from farlane.worldgen.traits import SIGHT, SOCIAL
from farlane.worldgen.worlds import WorldRoll

_TILE = 16


class _Borders:
    """Who holds each hex, read a tile of the chart at a time."""

    def __init__(self, game: EditableAtlas) -> None:
        self._records = game.records
        self._tiles: dict[tuple[int, int], dict[Spot, Faction]] = {}

    def at(self, spot: Spot) -> Faction | None:
        x, y = spot.x - spot.x % _TILE, spot.y - spot.y % _TILE
        if (x, y) not in self._tiles:
            box = Box(x, y, x + _TILE - 1, y + _TILE - 1)
            factions = reversed(self._records.crossing(Faction, box))
            self._tiles[x, y] = {s: f for f in factions for s in f.territory if box.holds(s)}
        return self._tiles[x, y].get(spot)


class SystemEditor:
    def __init__(self, game: EditableAtlas, source: Source) -> None:
        self.game, self.borders, self._chart = game, _Borders(game), game.chart
        self.teller = TableRoller(game.book, source)
        self.namer = Namer(self.teller, lambda name: game.records.named(Place, name))
        self.outlines: dict[Spot, PlaceSummary | None] = {}

    def outline_at(self, spot: Spot) -> PlaceSummary | None:
        if spot not in self.outlines:
            place = self.game.place_at(spot)
            system = self.game.records.get(System, place.id) if place else None
            self.outlines[spot] = summarise_place(place, system, self.teller) if place else None
        return self.outlines[spot]

    def near(self, spot: Spot) -> Vicinity:
        return Vicinity(spot, self.outline_at, self.borders.at)

    def site(self, place: Place, system: System | None = None) -> Site:
        owner = self.borders.at(place.spot)
        society = system.society if system else None
        tags = ownership_tags(place, owner)
        if society and self._in_plans(place):
            tags |= {"storied"}
        return Site(
            place=place,
            culture=(society and society.culture) or culture_in(owner, place.spot, self.teller),
            teller=self.teller,
            namer=self.namer,
            tags=tags,
            known=imported_facts(place, self.teller),
        )

    def _in_plans(self, place: Place) -> bool:
        """Whether a faction has designs on it, in which case it had better stay settled."""
        near = filter(None, map(self.borders.at, [place.spot, *within(place.spot, REACH)]))
        return any(place.name in text for f in near for text in (f.aim, f.quarrel, f.secret))

    def recall(self, spot: Spot) -> None:
        """Take the rows that the neighbourhood already has out of the decks."""
        for system in self.game.records.inside(System, around(spot).grown(REACH + 2)):
            world = system.main_world
            used = {SIGHT.table: world.sight, SECRETS: world.secret}
            used[hook_table(world, main=True)] = world.hook
            if world.society:
                used |= {t.table: getattr(world.society, t.key) for t in SOCIAL if t.dealt}
            for table, text in used.items():
                if row := self.teller.stock(table).row_for(text):
                    self.teller.spend(table, row)

    def save(self, site: Site, before: System | None, after: System) -> System:
        """Keep a changed system, with all that follows from it, here and nearby."""
        was = summarise_place(site.place, before, self.teller)
        after = self.keep(site, before, after)
        if self.outline_at(after.spot) != was:
            self.mend([after.spot])
        return after

    def keep(self, site: Site, before: System | None, after: System) -> System:
        game = self.game
        after = with_wormhole(
            structs.replace(after, orbits=spaced(after.orbits, after.stars)), site
        )
        after = HookWriter(after, site, self.near(after.spot)).system()
        after = structs.replace(after, core=is_core(after, self._chart, self.borders.at, game.book))
        game.records.put(after)
        game.records.put(synced_place(site.place, before, after, self.teller))
        self.outlines[after.spot] = summarise_place(site.place, after, self.teller)
        position = game.records.get(Position)
        if position and position.spot == after.spot and (position.orbit or 0) > len(after.orbits):
            game.change(position, orbit=None)
        return after

    def mend(self, spots: Iterable[Spot]) -> None:
        """Retell the unlocked stories around these hexes that are no longer true."""
        near = dict.fromkeys(each for spot in spots for each in (spot, *within(spot, REACH)))
        for place in filter(None, map(self.game.place_at, near)):
            self.mend_place(place)

    def mend_place(self, place: Place) -> None:
        records, near = self.game.records, self.near(place.spot)
        if place.kind in PHENOMENA:
            if place.description:
                records.put(PhenomenonWriter(self.site(place), near).told(afresh=False))
        elif system := records.get(System, place.id):
            records.put(HookWriter(system, self.site(place, system), near).system())


def _open_system(
    game: EditableAtlas, place_id: int, source: Source
) -> tuple[SystemEditor, Site, System]:
    place, system = system_of(game, place_id)
    desk = SystemEditor(game, source)
    desk.recall(place.spot)
    return desk, desk.site(place, system), system


def set_trait(game: EditableAtlas, where: Where, key: str, value: str, source: Source) -> System:
    """Pick or type a value, which locks it. Unlocked traits that clash with it are rolled again."""
    desk, site, system = _open_system(game, where.place, source)
    trait = trait_in(system, where, key, game.book)
    value = checked_value(trait, value)
    if value in trait.options:
        value = desk.teller.fill(value)
    changed = with_value(_with_lock(system, where, key, True), where, key, value, site)
    return desk.save(site, system, changed)


def lock_trait(game: EditableAtlas, where: Where, key: str, locked: bool = True) -> System:
    _, system = system_of(game, where.place)
    trait_in(system, where, key, game.book)
    changed = _with_lock(system, where, key, locked)
    if trait_in(changed, where, key, game.book).locked != locked:
        raise Refusal("The whole of this world, or of its system, is locked. Unlock that first.")
    game.records.put(changed)
    return changed


def _with_lock(system: System, where: Where, key: str, locked: bool) -> System:
    if key in BASE_KEYS:
        where, key = Where(where.place), "pirates"
    return with_lock(system, where, key, locked)


def lock_whole(game: EditableAtlas, where: Where, locked: bool = True) -> System:
    """A system, a star, a world with its society and moons, a moon or a society."""
    changed = with_lock(system_of(game, where.place)[1], where, WHOLE, locked)
    game.records.put(changed)
    return changed


def annotate(
    game: EditableAtlas, where: Where, notes: Iterable[Note], fields: dict[str, str]
) -> System:
    """Replace the notes and custom fields of an orbit's body, or of a moon."""
    _, system = system_of(game, where.place)
    body = structs.replace(body_at(system, where), notes=tuple(notes), fields=dict(fields))
    changed = with_part(system, where, body)
    game.records.put(changed)
    return changed


def reroll_trait(game: EditableAtlas, where: Where, key: str, source: Source) -> System:
    desk, site, system = _open_system(game, where.place, source)
    trait = trait_in(system, where, key, game.book)
    if trait.locked:
        raise Refusal(f"“{trait.title}” is locked. Unlock it to roll it again.")
    return desk.save(
        site, system, with_rerolled(system, where, trait, site, desk.near(system.spot))
    )


def reroll(game: EditableAtlas, where: Where, source: Source) -> None:
    """Any part of a system, or a whole place of any kind."""
    if where == Where(where.place):
        reroll_place(game, where.place, source)
    elif where.star:
        reroll_trait(game, where, "spectrum", source)
    else:
        reroll_world(game, where, source)


def reroll_world(game: EditableAtlas, where: Where, source: Source) -> System:
    """An orbit's body with its moons, one moon, or only a society."""
    desk, site, system = _open_system(game, where.place, source)
    body, seat = body_at(system, where), seat_at(system, where, site)
    if any(WHOLE in part.locked for part in (system, body, part_at(system, where))):
        raise Refusal(f"{body.name} is locked. Unlock it to roll it again.")
    maker = OrbitRoller(site, system.stars, system.society)
    if where.society:
        changed = with_part(system, where, WorldRoll.of_society(seat, body))
    else:
        fresh = WorldRoll(seat, body).body() if is_main(system, where) else maker.lesser(seat, body)
        changed = with_part(system, where, fresh)
    if not where.society and not where.moon:
        orbit = orbit_at(changed, where)
        changed = with_orbit(changed, maker.with_moons(orbit, orbit.moons))
    return desk.save(site, system, with_bases(changed, changed.pirates.bases, site))


def reroll_place(game: EditableAtlas, place_id: int, source: Source) -> Place:
    """A system, nebula or anomaly. It keeps its name."""
    place, old = place_of(game, place_id), game.records.get(System, place_id)
    if place.kind == "point":
        raise Refusal(f"{place.name} is a jump point, which has nothing to roll. Edit it instead.")
    if old and WHOLE in old.locked:
        raise Refusal(f"{place.name} is locked. Unlock it to roll it again.")
    desk = SystemEditor(game, source)
    desk.recall(place.spot)
    site = desk.site(place, old)
    if place.kind in PHENOMENA:
        game.records.put(PhenomenonWriter(site, desk.near(place.spot)).told(afresh=True))
    else:
        desk.save(site, old, finish_system(begin_system(site, old), site, old))
    return place_of(game, place_id)


def reroll_sector(game: EditableAtlas, source: Source, progress: Progress = no_progress) -> int:
    """Every system that is not locked whole. Returns how many there were."""
    desk = SystemEditor(game, source)
    places = sorted(game.records.all(Place), key=lambda place: by_neighbourhood(place.spot))
    begun: dict[int, tuple[Site, System]] = {}
    for done, place in enumerate(places, 1):
        old = game.records.get(System, place.id)
        if old and place.kind == "system" and WHOLE not in old.locked:
            site = desk.site(place, old)
            begun[place.id] = site, begin_system(site, old)
            desk.outlines[place.spot] = summarise_place(place, begun[place.id][1], desk.teller)
        progress(done, 2 * len(places))
    for done, place in enumerate(places, len(places) + 1):
        if place.id in begun:
            (site, heart), old = begun[place.id], game.records.get(System, place.id)
            desk.keep(site, old, finish_system(heart, site, old))
        else:
            desk.mend_place(place)
        progress(done, 2 * len(places))
    return len(begun)


def reroll_faction(game: EditableAtlas, faction_id: int, source: Source) -> Faction:
    """Its aim, quarrel and secret, but for any that the user wrote."""
    faction = game.records.get(Faction, faction_id)
    if faction is None:
        raise Refusal("That faction is no longer on the chart. Undo to bring it back.")
    desk = SystemEditor(game, source)
    faction = FactionPlanner(faction, desk.outline_at, desk.borders.at).planned(
        desk.teller, desk.namer
    )
    game.records.put(faction)
    return faction


def roll_place(
    game: EditableAtlas, spot: Spot, kind: PlaceKind, source: Source, name: str = ""
) -> Place:
    """Add a place to an empty hex, and roll all that it holds."""
    chart, name = game.chart, " ".join(name.split())
    if chart.hexed and not chart.box.holds(spot):
        raise Refusal(f"{game.address(spot)} is off the chart. Pick a hex on it.")
    if there := game.place_at(spot):
        raise Refusal(f"{game.address(spot)} already holds {there.name}. Pick an empty hex.")
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal(f"A name can be {limits.NAME_CHARACTERS} characters at most. Shorten it.")
    desk = SystemEditor(game, source)
    culture = culture_in(desk.borders.at(spot), spot, desk.teller)
    name = name or desk.namer.name(f"names.{kind if kind in PHENOMENA else 'system'}", culture)
    wormhole = kind == "anomaly" and happens(game.book.sector.wormhole_percent, source)
    place = Place(name=name, kind=kind, spot=spot, civilised=kind == "point", wormhole=wormhole)
    place = game.records.add(place)
    return place if kind == "point" or not chart.hexed else reroll_place(game, place.id, source)


def refresh_cores(game: EditableAtlas, spots: Iterable[Spot]) -> None:
    """After these hexes change hands, or a system moves to one."""
    chart, borders = game.chart, _Borders(game)
    for spot in dict.fromkeys(near for each in spots for near in (each, *neighbours(each))):
        for system in game.records.inside(System, around(spot)):
            game.change(system, core=is_core(system, chart, borders.at, game.book))


def refresh_hooks(game: EditableAtlas, spots: Iterable[Spot], source: Source) -> None:
    """After places move or go, or borders change: retell unlocked hooks that are now untrue."""
    if game.chart.hexed:
        SystemEditor(game, source).mend(spots)


def add_orbit(
    game: EditableAtlas,
    place_id: int,
    source: Source,
    number: int = 0,
    kind: OrbitKind | None = None,
) -> System:
    """Roll a new orbit at ``number``, or outermost. A kind that is given is locked."""
    desk, site, system = _open_system(game, place_id, source)
    last = len(system.orbits) + 1
    number = number or last
    if last > MOST_ORBITS:
        raise Refusal(f"A system can have {MOST_ORBITS} orbits at most. Remove one first.")
    if not 1 <= number <= last:
        raise Refusal(f"A new orbit can be numbered from 1 to {last}, not {number}.")
    moved = {orbit.number: orbit.number + (orbit.number >= number) for orbit in system.orbits}
    flux = fluxes(last, {moved[o.number]: o.flux for o in system.orbits}, source)[number - 1]
    maker = OrbitRoller(site, system.stars, system.society)
    new = maker.roll(number, kind or maker.kind_at(flux), flux)
    changed = _renumbered(desk, site, system, moved, new)
    if kind:
        changed = with_lock(changed, Where(place_id, orbit=number), "kind")
    return desk.save(site, system, changed)


def remove_orbit(game: EditableAtlas, where: Where, source: Source) -> System:
    desk, site, system = _open_system(game, where.place, source)
    gone = orbit_at(system, where)
    if gone.number == system.main_orbit:
        raise Refusal(f"{gone.body.name} is the main world. Make another orbit the main one first.")
    numbers = (orbit.number for orbit in system.orbits if orbit is not gone)
    moved = {number: number - (number > gone.number) for number in numbers}
    return desk.save(site, system, _renumbered(desk, site, system, moved))


def add_moon(game: EditableAtlas, where: Where, source: Source) -> System:
    desk, site, system = _open_system(game, where.place, source)
    orbit = orbit_at(system, where)
    if orbit.kind not in PLANETS:
        raise Refusal(f"{orbit.body.name} is not a planet, so it cannot have a moon. Add an orbit.")
    if len(orbit.moons) >= MOST_MOONS:
        raise Refusal(f"A planet can have {MOST_MOONS} moons at most. Remove one first.")
    moon = OrbitRoller(site, system.stars, system.society).moon(orbit, len(orbit.moons) + 1)
    orbit = structs.replace(orbit, moons=(*orbit.moons, moon))
    return desk.save(site, system, with_orbit(system, orbit))


def remove_moon(game: EditableAtlas, where: Where, source: Source) -> System:
    """A pirate base on a planet's last moon goes with it."""
    desk, site, system = _open_system(game, where.place, source)
    orbit, gone = orbit_at(system, where), body_at(system, where)
    if not where.moon:
        raise Refusal(f"{gone.name} is not a moon. Say which of its moons to remove.")
    orbit = structs.replace(orbit, moons=orbit.moons[: where.moon - 1] + orbit.moons[where.moon :])
    lost = system.pirates.base_in(orbit.number)
    if lost and not pirate_bases.lacks_its_moon(lost, orbit, site.teller):
        lost = None
    bases = tuple(base for base in system.pirates.bases if base is not lost)
    changed = structs.replace(system, pirates=structs.replace(system.pirates, bases=bases))
    return desk.save(site, system, with_orbit(changed, _designated(orbit, orbit.number, site)))


def _renumbered(
    desk: SystemEditor, site: Site, system: System, moved: dict[int, int], *new: Orbit
) -> System:
    """Bases, the ship and the stories that name an orbit all follow it to its new number."""
    stayed = [orbit for orbit in system.orbits if orbit.number in moved]
    orbits = [_designated(orbit, moved[orbit.number], site) for orbit in stayed]
    names = {old.body.name: now.body.name for old, now in zip(stayed, orbits, strict=True)}
    bases = (
        structs.replace(b, orbit=moved[b.orbit]) for b in system.pirates.bases if b.orbit in moved
    )
    position = desk.game.records.get(Position)
    if position and position.spot == system.spot and position.orbit:
        desk.game.change(position, orbit=moved.get(position.orbit))
    changed = structs.replace(
        system,
        orbits=tuple(sorted([*orbits, *new], key=lambda orbit: orbit.number)),
        main_orbit=moved[system.main_orbit],
        pirates=structs.replace(system.pirates, bases=tuple(bases)),
    )
    return _reworded(changed, _replacing(names), ("hook", "secret"))


def _designated(orbit: Orbit, number: int, site: Site) -> Orbit:
    def named(body: Body, moon: int) -> Body:
        if "name" in body.locked or not is_designation(body.name, site):
            return body
        return structs.replace(body, name=designation(site.place.name, number, moon))

    moons = tuple(named(moon, count) for count, moon in enumerate(orbit.moons, 1))
    return structs.replace(orbit, number=number, body=named(orbit.body, 0), moons=moons)


def follow_rename(game: EditableAtlas, renamed: Place | Faction, old_name: str) -> None:
    """Call after saving the new name. Worlds, hooks and factions' plans nearby take it up."""
    corners = renamed.extent()
    if corners is None or renamed.name == old_name or not game.chart.hexed:
        return
    old, new = in_sentence(old_name), in_sentence(renamed.name)
    swap = _replacing(
        {old: new, capitalised(old): capitalised(new)} if old != old_name else {old: new}
    )
    box = around(*corners).grown(REACH)
    for system in game.records.inside(System, box):
        game.records.put(_reworded(system, swap, ("name", "paragraph", "hook", "secret")))
    for place in game.records.inside(Place, box):
        notes = tuple(structs.replace(note, text=swap(note.text)) for note in place.notes)
        game.change(place, description=swap(place.description), notes=notes)
    for faction in game.records.crossing(Faction, box):
        texts = ("description", "aim", "quarrel", "secret")
        game.change(faction, **{key: swap(getattr(faction, key)) for key in texts})


def _replacing(names: dict[str, str]) -> Callable[[str], str]:
    longest_first = sorted(names, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    return lambda text: pattern.sub(lambda found: names[found[0]], text)


def _reworded(system: System, swap: Callable[[str], str], keys: tuple[str, ...]) -> System:
    def reworded(body: Body) -> Body:
        texts: dict[str, Any] = {key: swap(getattr(body, key)) for key in keys}
        return structs.replace(body, **texts)

    orbits = (
        structs.replace(orbit, body=reworded(orbit.body), moons=tuple(map(reworded, orbit.moons)))
        for orbit in system.orbits
    )
    return structs.replace(system, orbits=tuple(orbits))


def reveal_presence(game: EditableAtlas, place_id: int, found: bool = True) -> System:
    """Whether there are pirates. Hiding that again hides their bases too."""
    _, system = system_of(game, place_id)
    bases = tuple(structs.replace(b, found=b.found and found) for b in system.pirates.bases)
    return game.change(system, pirates=structs.replace(system.pirates, found=found, bases=bases))


def reveal_base(game: EditableAtlas, place_id: int, orbit: int, found: bool = True) -> System:
    """A base that is found gives away the presence too."""
    place, system = system_of(game, place_id)
    pirates = system.pirates
    if pirates.base_in(orbit) is None:
        raise Refusal(f"There is no pirate base in orbit {orbit} of {place.name}. Add one first.")
    bases = tuple(structs.replace(b, found=found) if b.orbit == orbit else b for b in pirates.bases)
    pirates = structs.replace(pirates, found=pirates.found or found, bases=bases)
    return game.change(system, pirates=pirates)
