import contextlib

import pytest
from msgspec import structs

from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.world.chart import Faction, Place
from farlane.world.hexes import Spot, neighbours
from farlane.world.records import Note
from farlane.world.ship import Position
from farlane.world.systems import System
from farlane.worldgen import system_editor
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.system_parts import Where
from farlane.worldgen.trait_forms import traits
from support.memory import game_of


@pytest.fixture
def game(usual):
    return game_of(*usual[0].records)


@pytest.fixture
def home(game):
    """The main world of a faction's capital."""
    place = game.place_at(game.records.get(Faction, 1).territory[0])
    return Where(place.id, orbit=game.records.get(System, place.id).main_orbit)


def system_at(game, where):
    return game.records.get(System, where.place)


def people(where):
    return where._replace(society=True)


def empty_hex(game):
    hexes = (Spot(x, y) for x in range(1, 11) for y in range(1, 11))
    return next(spot for spot in hexes if not game.place_at(spot))


def test_a_trait_is_listed_with_its_options_and_secrets_are_marked(game, home):
    listed = {trait.key: trait for trait in traits(game, home)}
    assert listed["size"].options == ("Tiny", "Small", "Medium", "Large", "Huge")
    assert listed["size"].value == system_at(game, home).main_world.size
    assert {key for key, trait in listed.items() if trait.secret} >= {"hook", "secret", "base"}


def test_a_picked_trait_is_locked_and_the_rest_agree_through_rerolls(game, home):
    system_editor.set_trait(game, home, "terrain", "jungle", SeededSource())
    seen = set()
    for seed in range(8):
        world = system_at(game, home).main_world
        assert world.terrain == "Jungle" and world.life in ("Abundant", "Teeming")
        assert world.climate in ("Warm", "Hot", "Sweltering")
        seen.add(world.society.custom)
        system_editor.reroll_place(game, home.place, SeededSource(seed))
    assert len(seen) > 5


def test_setting_a_trait_changes_no_more_than_it_must(game, home):
    before = system_at(game, home).main_world
    after = system_editor.set_trait(
        game, people(home), "custom", "They hop.", SeededSource()
    ).main_world
    assert "They hop." in after.paragraph == game.records.get(Place, home.place).description
    assert structs.replace(after, paragraph=before.paragraph, society=before.society) == before
    assert (
        structs.replace(
            after.society, custom=before.society.custom, locked=(), rows=before.society.rows
        )
        == before.society
    )


def test_typed_words_upset_nothing_else(game, home):
    before = system_at(game, home).main_world
    after = system_editor.set_trait(
        game, home, "atmosphere", "Purple {1d6} fog", SeededSource()
    ).main_world
    assert after.atmosphere == "Purple {1d6} fog"
    assert (after.climate, after.water, after.society) == (
        before.climate,
        before.water,
        before.society,
    )


def test_an_age_and_its_level_move_together(game, home):
    system_editor.set_trait(game, people(home), "tech_level", "3", SeededSource())
    system = system_editor.set_trait(game, people(home), "age", "Late Cosmic", SeededSource())
    place = game.records.get(Place, home.place)
    assert system.tech_level == place.tech_level == 5 and place.wormhole
    assert (
        "Atomic"
        in system_editor.set_trait(game, people(home), "tech_level", "2", SeededSource()).age
    )


def test_rerolls_keep_what_the_user_wrote(game, home):
    outer = Where(
        home.place, orbit=len(system_editor.add_orbit(game, home.place, SeededSource()).orbits)
    )
    system_editor.annotate(game, outer, [Note("We crashed here.")], {"Owner": "Ana"})
    system_editor.set_trait(game, home, "hook", "My own hook", SeededSource())
    game.change(game.records.get(Place, home.place), description="My own words")
    for seed in range(4):
        system_editor.reroll(game, outer, SeededSource(seed))
        system_editor.reroll(game, Where(home.place), SeededSource(seed))
        system = system_at(game, home)
        body = system.orbit(outer.orbit).body
        assert (body.notes, body.fields) == ((Note("We crashed here."),), {"Owner": "Ana"})
        assert system.main_world.hook == "My own hook"
        assert game.records.get(Place, home.place).description == "My own words"


def test_a_locked_world_survives_its_system_s_reroll(game, home):
    before = system_editor.lock_whole(game, home)
    for seed in range(5):
        system_editor.reroll_place(game, home.place, SeededSource(seed))
        after = system_at(game, home)
        assert after.main_world == before.main_world and after.orbits != before.orbits
        assert after.orbit(home.orbit).moons == before.orbit(home.orbit).moons
    with pytest.raises(Refusal, match="Unlock"):
        system_editor.reroll(game, home, SeededSource())


def test_one_trait_rerolls_to_something_else_unless_locked(game, home):
    before = system_at(game, home).society.trade
    assert (
        system_editor.reroll_trait(game, people(home), "trade", SeededSource()).society.trade
        != before
    )
    system_editor.lock_trait(game, people(home), "trade")
    with pytest.raises(Refusal, match="Unlock"):
        system_editor.reroll_trait(game, people(home), "trade", SeededSource())


def test_a_society_rerolls_on_the_same_world(game, home):
    before = system_at(game, home).main_world
    after = system_editor.reroll_world(game, people(home), SeededSource()).main_world
    assert (after.terrain, after.sight, after.locked) == (before.terrain, before.sight, ())
    assert after.society != before.society


def test_a_sector_s_reroll_passes_over_locked_systems(game, home):
    locked, before = system_editor.lock_whole(game, Where(home.place)), game.records.all(System)
    names = game.records.names(Place)
    assert system_editor.reroll_sector(game, SeededSource()) == len(before) - 1
    assert [system for system in game.records.all(System) if system in before] == [locked]
    assert game.records.names(Place) == names


def test_a_hook_is_retold_when_its_neighbour_goes(game):
    system = next(s for s in game.records.all(System) if s.main_world.hook_place)
    gone = game.records.get(Place, system.main_world.hook_place)
    game.records.delete(gone)
    system_editor.refresh_hooks(game, [gone.spot], SeededSource())
    hook = game.records.get(System, system.id).main_world.hook
    assert hook and gone.name.removeprefix("The ") not in hook


def test_stories_that_are_true_are_left_alone(usual):
    for sector in usual[:3]:
        game = game_of(*sector.records)
        system_editor.refresh_hooks(
            game, [place.spot for place in sector.places.values()], SeededSource()
        )
        assert {system.id: system for system in game.records.all(System)} == sector.systems
        assert game.records.all(Place) == list(sector.places.values())


def test_an_anomaly_rerolls_but_keeps_typed_words(game):
    before = next(place for place in game.records.all(Place) if place.kind == "anomaly")
    after = system_editor.reroll_place(game, before.id, SeededSource())
    assert after.description != before.description and after.notes != before.notes
    game.change(after, description=after.description + " Mine.", notes=(*after.notes, Note("Mine")))
    again = system_editor.reroll_place(game, before.id, SeededSource(2))
    assert again.description.endswith(" Mine.") and again.notes[1:] == (Note("Mine"),)


def test_a_faction_rerolls_but_keeps_typed_words(game):
    before = game.change(game.records.get(Faction, 1), aim="To be left alone.")
    after = system_editor.reroll_faction(game, 1, SeededSource())
    assert after.aim == before.aim and after.quarrel != before.quarrel


def test_bases_and_the_ship_follow_their_orbit_when_another_is_added(game, home):
    system_editor.set_trait(game, home, "base", "Space station", SeededSource())
    game.records.put(Position(spot=system_at(game, home).spot, orbit=home.orbit))
    before = system_at(game, home)
    after = system_editor.add_orbit(game, home.place, SeededSource(), 1, "belt")
    assert after.main_orbit == game.position.orbit == home.orbit + 1
    assert after.pirates.present and after.pirates.base_in(home.orbit + 1)
    assert after.orbit(1).distance < after.orbit(2).distance
    back = system_editor.remove_orbit(game, Where(home.place, orbit=1), SeededSource())
    assert [o.body.name for o in back.orbits] == [o.body.name for o in before.orbits]


def test_moons_come_and_go(game, home):
    moons = len(system_at(game, home).orbit(home.orbit).moons)
    assert (
        len(system_editor.add_moon(game, home, SeededSource()).orbit(home.orbit).moons) == moons + 1
    )
    after = system_editor.remove_moon(game, home._replace(moon=1), SeededSource())
    assert len(after.orbit(home.orbit).moons) == moons


def test_an_added_place_is_rolled_in_full(game):
    names = game.records.names(Place)
    place = system_editor.roll_place(game, empty_hex(game), "system", SeededSource())
    assert place.name not in names and place.stars
    assert game.records.get(System, place.id).main_world.paragraph == place.description
    nebula = system_editor.roll_place(game, empty_hex(game), "nebula", SeededSource(), "Old Smoky")
    assert "Old Smoky" in nebula.description and not nebula.civilised
    with pytest.raises(Refusal, match="already holds Old Smoky"):
        system_editor.roll_place(game, nebula.spot, "system", SeededSource())


def test_cores_follow_painted_borders(game, home):
    faction, spot = game.records.get(Faction, 1), system_at(game, home).spot
    lost = neighbours(spot)[0]
    for land, core in ((set(faction.territory) - {lost}, False), (faction.territory, True)):
        game.change(faction, territory=tuple(land))
        system_editor.refresh_cores(game, [lost])
        assert system_at(game, home).core is core


def test_found_pirates_stay_found(game):
    system = next(system for system in game.records.all(System) if system.pirates.bases)
    found = system_editor.reveal_base(game, system.id, system.pirates.bases[0].orbit).pirates
    assert found.found and found.bases[0].found
    system_editor.reroll_place(game, system.id, SeededSource())
    assert game.records.get(System, system.id).pirates == found
    assert system_editor.reveal_presence(game, system.id, found=False).pirates == system.pirates


@pytest.mark.parametrize(
    ("change", "key", "value", "words"),
    [
        ({}, "colour", "Red", "no trait"),
        ({}, "name", " ", "blank"),
        ({}, "terrain", "x" * 500, "at most"),
        ({}, "kind", "Teapot", "must be"),
        ({"orbit": 99}, "name", "X", "no orbit 99"),
        ({"moon": -1}, "name", "X", "no moon"),
        ({"place": 9999}, "name", "X", "no longer"),
        ({"society": True}, "tech_level", "6", "must be"),
        ({"society": True}, "generations", "many", "whole number"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(game, home, change, key, value, words):
    before = game.records.all(System)
    with pytest.raises(Refusal, match=words):
        system_editor.set_trait(game, home._replace(**change), key, value, SeededSource())
    assert game.records.all(System) == before


def meddle(game, system, source):
    def pick(items):
        return source.pick(ROLLING, items)

    orbit = pick([*system.orbits, *[system.orbit(system.main_orbit)] * 4])
    here = Where(system.id, orbit=orbit.number)
    where = pick(
        [here, here, people(here), here._replace(moon=1), Where(system.id), Where(system.id, 1)]
    )
    trait = pick(traits(game, where))
    value = pick([*trait.options[:40], "Typed"])
    pick(
        [
            *[lambda: system_editor.set_trait(game, where, trait.key, value, source)] * 4,
            *[lambda: system_editor.reroll_trait(game, where, trait.key, source)] * 3,
            *[lambda: system_editor.reroll(game, where, source)] * 2,
            lambda: system_editor.lock_trait(game, where, trait.key, pick([True, False])),
            lambda: system_editor.lock_whole(game, where, pick([True, False, False])),
            lambda: system_editor.add_orbit(game, system.id, source, orbit.number),
            lambda: system_editor.remove_orbit(game, where, source),
            lambda: system_editor.add_moon(game, where, source),
            lambda: system_editor.remove_moon(game, where, source),
        ]
    )()


@pytest.mark.long
def test_any_run_of_changes_leaves_a_sound_system(game, steps=150, seed="meddling"):
    source = SeededSource(seed)
    ids = [system.id for system in game.records.all(System)][:5]
    for step in range(steps):
        id = ids[step % len(ids)]
        with contextlib.suppress(Refusal):
            meddle(game, game.records.get(System, id), source)
        system, place = game.records.get(System, id), game.records.get(Place, id)
        assert [orbit.number for orbit in system.orbits] == list(range(1, len(system.orbits) + 1))
        assert sorted(system.orbits, key=lambda orbit: orbit.distance) == list(system.orbits)
        assert (place.description, place.tech_level) == (
            system.main_world.paragraph,
            system.tech_level,
        )
        assert all(system.orbit(base.orbit).kind != "anomaly" for base in system.pirates.bases)


@pytest.mark.parametrize(
    ("society", "locked", "key"), [(False, "climate", "kind"), (True, "law", "settled")]
)
def test_a_roll_that_could_take_a_locked_trait_away_is_refused(game, home, society, locked, key):
    system_editor.set_trait(game, home, "kind", "Terrestrial", SeededSource())
    system_editor.lock_trait(game, home, "kind", locked=False)
    system_editor.lock_trait(game, home._replace(society=society), locked)
    with pytest.raises(Refusal, match=f"“{locked.capitalize()}” is locked"):
        system_editor.reroll_trait(game, home, key, SeededSource())


def test_the_kind_of_a_world_with_a_locked_base_is_not_rolled(game, home):
    system_editor.set_trait(game, home, "base", "A cave", SeededSource())
    with pytest.raises(Refusal, match="“Pirate base” is locked"):
        system_editor.reroll_trait(game, home, "kind", SeededSource())


def test_rolling_the_age_leaves_the_tech_level_locked_but_picking_one_frees_it(game, home):
    system_editor.set_trait(game, people(home), "tech_level", "1", SeededSource())
    system_editor.reroll_trait(game, people(home), "age", SeededSource())
    society = system_at(game, home).society
    assert (society.tech_level, society.locked) == (1, ("tech_level",))
    system_editor.set_trait(game, people(home), "age", society.age, SeededSource())
    assert system_at(game, home).society.locked == ("age",)
