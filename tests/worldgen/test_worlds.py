import re
from collections import Counter
from math import log
from statistics import correlation

import pytest

from farlane.dice.seeded import SeededSource
from farlane.rulebook.standard_pack import standard
from farlane.world.hexes import distance
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.traits import KIND_TAGS, MOON, rows_of, tags_of, zone_at
from support.memory import house_rules

HEAT = [
    "Frozen",
    "Ice age",
    "Cold",
    "Cool",
    "Temperate",
    "Warm",
    "Hot",
    "Sweltering",
    "Scorching",
    "Molten",
]
SIZES = ["Tiny", "Small", "Medium", "Large", "Huge"]
GRAVITIES = ["Negligible", "Very low", "Low", "Standard", "High", "Punishing"]
MINERALS = ["Scant", "Poor", "Ordinary", "Rich", "Exceptional"]
OPEN_AIR = {"Thin", "Breathable", "Dense", "Tainted"}
OPEN_WATER = {"Lakes", "Seas", "Oceans", "World ocean"}
SURROUNDINGS = {"main", "lesser", "capital", "claimed", "unclaimed", "of-giant", "binary"}
SURROUNDINGS |= {"red-sun", "dim-sun", "fierce-sun", "old-sun"}
AGES = {
    0: "Early Primitive, Late Primitive",
    1: "Early Mechanical, Late Mechanical",
    2: "Early Atomic, Late Atomic",
    3: "Early Space, Late Space, Early Interstellar",
    4: "Middle Interstellar, Late Interstellar",
    5: "Early Galactic, Late Galactic, Early Cosmic, Late Cosmic",
}


@pytest.fixture(scope="module")
def worlds(large):
    found = [body for _, _, body in large.bodies() if body.size]
    assert len(found) > 5000
    return found


def test_climate_follows_distance_from_the_stars(large):
    light, heat = zip(
        *(
            (
                log(sum(s.luminosity for s in system.stars) / orbit.distance**2),
                HEAT.index(body.climate),
            )
            for system, orbit, body in large.bodies()
            if body.climate in HEAT
        ),
        strict=True,
    )
    assert 0.7 < correlation(light, heat) < 0.99


def test_orbits_are_numbered_outwards(large):
    for system in large.systems.values():
        distances = [orbit.distance for orbit in system.orbits]
        assert [orbit.number for orbit in system.orbits] == list(range(1, len(distances) + 1))
        assert distances == sorted(set(distances))


def test_gravity_follows_size_with_some_chance_left_in(worlds):
    sizes = [SIZES.index(world.size) for world in worlds]
    assert 0.85 < correlation(sizes, [GRAVITIES.index(world.gravity) for world in worlds]) < 0.99


def test_heavy_worlds_have_more_air_and_more_metal(worlds):
    gravity = [GRAVITIES.index(world.gravity) for world in worlds]
    assert correlation(gravity, [w.atmosphere not in ("None", "Trace") for w in worlds]) > 0.5
    assert correlation(gravity, [MINERALS.index(world.minerals) for world in worlds]) > 0.15


def test_no_world_is_absurd(worlds):
    for world in worlds:
        if world.water in OPEN_WATER:
            assert world.atmosphere not in ("None", "Trace")
            assert world.climate not in ("Molten", "Scorching", "Frozen")
        if world.atmosphere in OPEN_AIR:
            assert world.size != "Tiny" and world.life != "None" and world.climate != "Molten"
        if world.terrain in ("Jungle", "Forest", "Savannah"):
            assert world.atmosphere in OPEN_AIR and world.water in OPEN_WATER
        if world.terrain in ("Ice plains", "Glaciers", "Geysers"):
            assert world.climate in ("Cold", "Frozen", "Ice age")
        if world.terrain in ("Dunes", "Salt flats"):
            assert world.water not in ("Oceans", "World ocean") and world.atmosphere != "None"


def test_no_row_is_ever_forced_on_a_world_that_it_does_not_fit(large):
    roller = TableRoller(standard(), SeededSource())
    for system, orbit, body in large.bodies():
        kind = orbit.kind if body is orbit.body else MOON
        tags = tags_of(body, kind, roller) | zone_at(orbit.flux, roller).tags | KIND_TAGS[kind]
        for key, row in rows_of(body, kind, roller).items():
            unmet = [need for need in row.needs if need.isdisjoint(tags | SURROUNDINGS)]
            assert not unmet and row.never.isdisjoint(tags), (system.id, body.name, key, row.text)


def test_a_moon_is_smaller_than_its_planet(large):
    assert all(body.scale <= orbit.body.scale for _, orbit, body in large.bodies())


def test_people_fit_their_worlds(large):
    for _, _, body in large.bodies():
        if society := body.society:
            native = society.people == "Native aliens"
            assert society.tech_level >= 3 or body.atmosphere in OPEN_AIR or native
            assert not native or body.life in ("Sparse", "Abundant", "Teeming")
            assert bool(society.aliens) == ("lien" in society.people)
            assert society.age in AGES[society.tech_level].split(", ")


def test_level_four_is_common_and_level_five_is_rare(large):
    levels = Counter(s.tech_level for s in large.systems.values() if s.society)
    assert set(levels) == set(range(6))
    assert levels[4] / levels.total() > 0.5 and levels[5] / levels.total() < 0.04


def test_every_breakthrough_occurs_and_only_at_level_four(large):
    found = {(s.tech_level, name) for s in large.systems.values() for name in s.breakthroughs}
    assert found == {(4, n) for n in ("automation", "gravitics", "plasma shields", "torpedoes")}


def test_text_is_finished_prose(large):
    texts = [text for _, _, b in large.bodies() for text in (b.paragraph, b.hook, b.secret) if text]
    texts += [place.description for place in large.places.values()]
    texts += [text for f in large.factions for text in (f.description, f.aim, f.quarrel, f.secret)]
    flaw = re.compile(r"[{}]|\(n\)|  | [,.]|,,|,\.|\b[Tt]he [Tt]he\b|\b[Aa] [aei]|\. [a-z]|^[a-z]")
    assert not [text for text in texts if flaw.search(text) or text[-1] not in ".”"]


def test_every_settled_world_has_a_paragraph_and_a_hook(large):
    assert all(body.paragraph and body.hook for _, _, body in large.bodies() if body.society)
    assert all(system.main_world.secret for system in large.systems.values())


def test_what_a_hook_says_of_a_neighbour_is_true(large):
    claims = {
        "no one lives": lambda there: not there.society,
        "irates at": lambda there: there.pirates.present,
        "almost no water": lambda there: there.main_world.water in ("None", "Traces"),
        "high-gravity": lambda there: there.main_world.gravity in ("High", "Punishing"),
        "aliens of": lambda there: there.society.aliens,
        "closed to outsiders": lambda there: there.society.port == "Closed",
        "has no space flight": lambda there: there.tech_level <= 2,
    }
    tested = Counter()
    for system, _, body in large.bodies():
        if there := large.places.get(body.hook_place):
            assert there.name.removeprefix("The ") in body.hook
            assert 1 <= distance(system.spot, there.spot) <= 3
            for words in (words for words in claims if words in body.hook):
                assert claims[words](large.systems[there.id]), body.hook
                tested[words] += 1
    assert set(tested) == set(claims)


def test_nothing_is_told_twice_in_a_usual_sector(usual):
    for sector in usual:
        worlds = [system.main_world for system in sector.systems.values()]
        told = [world.sight for world in worlds]
        told += [
            text for w in worlds if w.society for text in (w.society.custom, w.society.trouble)
        ]
        assert len(set(told)) == len(told)


def test_two_sectors_share_few_of_their_customs(usual):
    first, second = (
        {s.society.custom for s in each.systems.values() if s.society} for each in usual[:2]
    )
    assert len(first & second) < len(first) / 3


def test_a_quarter_of_systems_have_pirates_and_a_sixth_of_their_orbits_a_base(large):
    infested = [system for system in large.systems.values() if system.pirates.present]
    orbits = [orbit for system in infested for orbit in system.orbits if orbit.kind != "anomaly"]
    bases = [base for system in large.systems.values() for base in system.pirates.bases]
    assert len(infested) / len(large.systems) == pytest.approx(1 / 4, abs=0.04)
    assert len(bases) / len(orbits) == pytest.approx(1 / 6, abs=0.03)
    assert all(s.pirates.present for s in large.systems.values() if s.pirates.bases)
    assert not any(base.found for base in bases) and not any(s.pirates.found for s in infested)


def test_a_base_is_where_the_published_table_puts_it(rolled):
    planet = {"Surface", "Moon", "Space station"}
    published = {
        "terrestrial": planet,
        "dwarf": planet,
        "gas giant": {"Cloud city", "Moon", "Space station"},
        "belt": {"Hollow asteroid", "Space station", "Repurposed hulk"},
        "deep-space station": {"Inside the station"},
        "artificial world": {"Inside the construct", "Space station"},
    }
    sector = rolled(30, 30, book=house_rules("[havens]\nin_every_system = true\nbase_on = 6"))
    found = {}
    for system in sector.systems.values():
        assert len(system.pirates.bases) == sum(o.kind != "anomaly" for o in system.orbits)
        for base in system.pirates.bases:
            orbit = system.orbit(base.orbit)
            found.setdefault(orbit.kind, set()).add(base.site)
            assert base.site != "Moon" or orbit.moons
    assert found == published
