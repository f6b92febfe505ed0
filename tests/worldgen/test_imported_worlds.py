import pytest
from msgspec import structs

from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.formats.charts import read_chart_file
from farlane.rulebook.standard_pack import standard
from farlane.world.chart import Chart, Place, Route
from farlane.world.draft import Draft
from farlane.world.hexes import Spot
from farlane.world.systems import System
from farlane.worldgen.imported_worlds import complete_chart
from farlane.worldgen.system_editor import reroll_place, reroll_trait, set_trait
from farlane.worldgen.system_parts import Where
from support.memory import game_of

GARDEN = {"UWP": "A867945-C", "PBG": "123", "W": "9", "Remarks": "Ga Cp (Vessk)", "Bases": "N"}


def draft_of(*worlds):
    places = [
        Place(id=id, name=f"World {id}", kind="system", spot=Spot(id, 1), **world)
        for id, world in enumerate(worlds, 1)
    ]
    chart = Chart(name="Imported", kind="void", columns=40, rows=2)
    return Draft(chart=chart, places=places, routes=[Route(id=1, a=Spot(1, 1), b=Spot(3, 1))])


def garden():
    return draft_of({"imported": GARDEN, "stars": ("K3 V", "D"), "tech_level": 4})


def assert_is_the_garden(system):
    world, kinds = system.main_world, [orbit.kind for orbit in system.orbits]
    assert (world.size, world.atmosphere, world.water) == ("Medium", "Breathable", "Oceans")
    assert world.climate in ("Warm", "Temperate", "Cool")
    assert (world.society.population, world.society.port) == ("Billions", "Great shipyards")
    assert system.tech_level == 4 and "Vessk" in world.paragraph and "navy" in world.paragraph
    assert (kinds.count("belt"), kinds.count("gas giant"), len(kinds)) == (2, 3, 9)
    assert [star.spectrum for star in system.stars] == ["K3 V", "D"]


def test_a_system_agrees_with_its_file(sorted_out):
    for seed in range(10):
        assert_is_the_garden(sorted_out(complete_chart(garden(), standard(), str(seed))).systems[1])


def test_a_reroll_still_agrees_with_the_file():
    game = game_of(*complete_chart(garden(), standard(), "seed"))
    for seed in range(10):
        reroll_place(game, 1, SeededSource(seed))
        assert_is_the_garden(game.records.get(System, 1))
    with pytest.raises(Refusal, match="imported file"):
        main = Where(1, orbit=game.records.get(System, 1).main_orbit)
        reroll_trait(game, main, "atmosphere", SeededSource())


def test_the_tech_digit_decides_the_age_until_the_user_overrules_it():
    game = game_of(
        *complete_chart(
            draft_of({"imported": {"UWP": "A867945-F"}, "tech_level": 4}), standard(), "a"
        )
    )
    system = game.records.get(System, 1)
    assert system.age == "Late Interstellar"
    people = Where(1, orbit=system.main_orbit, society=True)
    assert "Atomic" in set_trait(game, people, "tech_level", "2", SeededSource()).age


def test_a_spreadsheet_s_age_and_head_count_are_heeded(sorted_out):
    draft = draft_of({"imported": {"Tech. Age": "early space", "Population": "2,000,000"}})
    society = sorted_out(complete_chart(draft, standard(), "seed")).systems[1].society
    assert (society.tech_level, society.age, society.population) == (3, "Early Space", "Millions")


def test_unknown_digits_are_rolled(sorted_out):
    draft = draft_of(*[{"imported": {"UWP": "???????-?"}}] * 30)
    sector = sorted_out(complete_chart(draft, standard(), "seed"))
    assert len({system.main_world.atmosphere for system in sector.systems.values()}) > 3
    assert all(sector.places[id].tech_level == s.tech_level for id, s in sector.systems.items())
    assert all(sector.systems[id].society for id, p in sector.places.items() if p.civilised)


def test_a_world_of_size_nought_is_a_belt_and_one_of_no_people_is_empty(sorted_out):
    draft = draft_of({"imported": {"UWP": "X000000-0"}, "civilised": False})
    system = sorted_out(complete_chart(draft, standard(), "seed")).systems[1]
    assert system.orbit(system.main_orbit).kind == "belt" and system.society is None


def test_a_file_s_own_description_and_port_are_kept(sorted_out):
    draft = draft_of(*[{"description": "As the file has it."}] * 20)
    places = sorted_out(complete_chart(draft, standard(), "seed")).places.values()
    assert all(p.description == "As the file has it." and p.civilised for p in places)


@pytest.mark.parametrize("junk", ["", "Z", "ZZZZZZZ-Z", "{name}", "٣٣٣", "A1FA0ZZ-0", "999"])
def test_odd_fields_do_no_harm(sorted_out, junk):
    fields = dict.fromkeys(("UWP", "PBG", "W", "Remarks", "Bases"), junk)
    draft = draft_of({"imported": fields, "stars": (junk,), "tech_level": 9})
    assert sorted_out(complete_chart(draft, standard(), "seed")).systems[1].main_world.paragraph


def test_a_real_sector_keeps_every_world_and_agrees_with_it(samples, sorted_out):
    draft = read_chart_file(samples / "Spinward Marches.tab")
    sector = sorted_out(complete_chart(draft, standard(), "seed"))
    assert (sector.routes, sector.factions) == (draft.routes, draft.factions)
    assert len(sector.systems) == 439
    for before in draft.places:
        system, profile = sector.systems[before.id], before.imported["UWP"]
        assert structs.replace(sector.places[before.id], description="") == before
        giants = sum(orbit.kind == "gas giant" for orbit in system.orbits)
        assert giants == int(before.imported["PBG"][2])
        assert system.tech_level == before.tech_level
        assert (system.main_world.atmosphere in ("", "None")) == (profile[2] == "0")
