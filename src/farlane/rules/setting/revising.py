"""Roll, pick, type or lock any part of a campaign's sector."""

from collections.abc import Iterable

from msgspec import structs

from farlane import limits
from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.game import Game
from farlane.rules.setting.chance import happens
from farlane.rules.setting.desk import Borders, Desk, opened, place_of, system_of
from farlane.rules.setting.factions import Council
from farlane.rules.setting.orbits import Orbits
from farlane.rules.setting.parts import (
    Where,
    body_at,
    is_main,
    orbit_at,
    part_at,
    seat_at,
    with_lock,
    with_orbit,
    with_part,
)
from farlane.rules.setting.rerolls import with_new
from farlane.rules.setting.site import Site
from farlane.rules.setting.summary import outline
from farlane.rules.setting.survey import by_neighbourhood
from farlane.rules.setting.systems import roll_heart, roll_rest, with_bases
from farlane.rules.setting.territories import culture_in, is_core
from farlane.rules.setting.traits import BASE_KEYS, trait_in
from farlane.rules.setting.values import checked, with_value
from farlane.rules.setting.wonders import WONDERS, Wonder
from farlane.rules.setting.worlds import WorldRoll
from farlane.world.chart import Faction, Place, PlaceKind
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Spot, around, neighbours
from farlane.world.records import Note
from farlane.world.systems import WHOLE, System


def set_trait(game: Game, where: Where, key: str, value: str, source: Source) -> System:
    """Pick or type a value, which locks it. Unlocked traits that clash with it are rolled again."""
    desk, site, system = opened(game, where.place, source)
    trait = trait_in(system, where, key, game.book)
    value = checked(trait, value)
    if value in trait.options:
        value = desk.teller.fill(value)
    changed = with_value(_with_lock(system, where, key, True), where, key, value, site)
    return desk.save(site, system, changed)


def lock_trait(game: Game, where: Where, key: str, locked: bool = True) -> System:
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


def lock_whole(game: Game, where: Where, locked: bool = True) -> System:
    """A system, a star, a world with its society and moons, a moon or a society."""
    changed = with_lock(system_of(game, where.place)[1], where, WHOLE, locked)
    game.records.put(changed)
    return changed


def annotate(game: Game, where: Where, notes: Iterable[Note], fields: dict[str, str]) -> System:
    """Replace the notes and custom fields of an orbit's body, or of a moon."""
    _, system = system_of(game, where.place)
    body = structs.replace(body_at(system, where), notes=tuple(notes), fields=dict(fields))
    changed = with_part(system, where, body)
    game.records.put(changed)
    return changed


def reroll_trait(game: Game, where: Where, key: str, source: Source) -> System:
    desk, site, system = opened(game, where.place, source)
    trait = trait_in(system, where, key, game.book)
    if trait.locked:
        raise Refusal(f"“{trait.title}” is locked. Unlock it to roll it again.")
    return desk.save(site, system, with_new(system, where, trait, site, desk.near(system.spot)))


def reroll(game: Game, where: Where, source: Source) -> None:
    """Any part of a system, or a whole place of any kind."""
    if where == Where(where.place):
        reroll_place(game, where.place, source)
    elif where.star:
        reroll_trait(game, where, "spectrum", source)
    else:
        reroll_world(game, where, source)


def reroll_world(game: Game, where: Where, source: Source) -> System:
    """An orbit's body with its moons, one moon, or only a society."""
    desk, site, system = opened(game, where.place, source)
    body, seat = body_at(system, where), seat_at(system, where, site)
    if any(WHOLE in part.locked for part in (system, body, part_at(system, where))):
        raise Refusal(f"{body.name} is locked. Unlock it to roll it again.")
    maker = Orbits(site, system.stars, system.society)
    if where.society:
        changed = with_part(system, where, WorldRoll.of_society(seat, body))
    else:
        fresh = WorldRoll(seat, body).body() if is_main(system, where) else maker.lesser(seat, body)
        changed = with_part(system, where, fresh)
    if not where.society and not where.moon:
        orbit = orbit_at(changed, where)
        changed = with_orbit(changed, maker.with_moons(orbit, orbit.moons))
    return desk.save(site, system, with_bases(changed, changed.pirates.bases, site))


def reroll_place(game: Game, place_id: int, source: Source) -> Place:
    """A system, nebula or anomaly. It keeps its name."""
    place, old = place_of(game, place_id), game.records.get(System, place_id)
    if place.kind == "point":
        raise Refusal(f"{place.name} is a jump point, which has nothing to roll. Edit it instead.")
    if old and WHOLE in old.locked:
        raise Refusal(f"{place.name} is locked. Unlock it to roll it again.")
    desk = Desk(game, source)
    desk.recall(place.spot)
    site = desk.site(place, old)
    if place.kind in WONDERS:
        game.records.put(Wonder(site, desk.near(place.spot)).told(afresh=True))
    else:
        desk.save(site, old, roll_rest(roll_heart(site, old), site, old))
    return place_of(game, place_id)


def reroll_sector(game: Game, source: Source, progress: Progress = no_progress) -> int:
    """Every system that is not locked whole. Returns how many there were."""
    desk = Desk(game, source)
    places = sorted(game.records.all(Place), key=lambda place: by_neighbourhood(place.spot))
    begun: dict[int, tuple[Site, System]] = {}
    for done, place in enumerate(places, 1):
        old = game.records.get(System, place.id)
        if old and place.kind == "system" and WHOLE not in old.locked:
            site = desk.site(place, old)
            begun[place.id] = site, roll_heart(site, old)
            desk.outlines[place.spot] = outline(place, begun[place.id][1], desk.teller)
        progress(done, 2 * len(places))
    for done, place in enumerate(places, len(places) + 1):
        if place.id in begun:
            (site, heart), old = begun[place.id], game.records.get(System, place.id)
            desk.keep(site, old, roll_rest(heart, site, old))
        else:
            desk.mend_place(place)
        progress(done, 2 * len(places))
    return len(begun)


def reroll_faction(game: Game, faction_id: int, source: Source) -> Faction:
    """Its aim, quarrel and secret, but for any that the user wrote."""
    faction = game.records.get(Faction, faction_id)
    if faction is None:
        raise Refusal("That faction is no longer on the chart. Undo to bring it back.")
    desk = Desk(game, source)
    faction = Council(faction, desk.outline_at, desk.borders.at).planned(desk.teller, desk.namer)
    game.records.put(faction)
    return faction


def roll_place(game: Game, spot: Spot, kind: PlaceKind, source: Source, name: str = "") -> Place:
    """Add a place to an empty hex, and roll all that it holds."""
    chart, name = game.chart, " ".join(name.split())
    if chart.hexed and not chart.box.holds(spot):
        raise Refusal(f"{game.address(spot)} is off the chart. Pick a hex on it.")
    if there := game.place_at(spot):
        raise Refusal(f"{game.address(spot)} already holds {there.name}. Pick an empty hex.")
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal(f"A name can be {limits.NAME_CHARACTERS} characters at most. Shorten it.")
    desk = Desk(game, source)
    culture = culture_in(desk.borders.at(spot), spot, desk.teller)
    name = name or desk.namer.name(f"names.{kind if kind in WONDERS else 'system'}", culture)
    wormhole = kind == "anomaly" and happens(game.book.sector.wormhole_percent, source)
    place = Place(name=name, kind=kind, spot=spot, civilised=kind == "point", wormhole=wormhole)
    place = game.records.add(place)
    return place if kind == "point" or not chart.hexed else reroll_place(game, place.id, source)


def refresh_cores(game: Game, spots: Iterable[Spot]) -> None:
    """After these hexes change hands, or a system moves to one."""
    chart, borders = game.chart, Borders(game)
    for spot in dict.fromkeys(near for each in spots for near in (each, *neighbours(each))):
        for system in game.records.inside(System, around(spot)):
            game.change(system, core=is_core(system, chart, borders.at, game.book))


def mend_stories(game: Game, spots: Iterable[Spot], source: Source) -> None:
    """After places move or go, or borders change: retell unlocked hooks that are now untrue."""
    if game.chart.hexed:
        Desk(game, source).mend(spots)
