from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farlane.errors import Refusal
from farlane.formats.charts import read_chart, read_chart_file
from farlane.formats.traveller.borders import enclosed, perimeters
from farlane.formats.traveller.writer import traveller_sector
from farlane.world.chart import Faction, Place, Route
from farlane.world.hexes import Box, Spot, distance
from farlane.world.systems import System
from support.campaigns import game_in
from support.commands import farlane


def read_back(export):
    (name, worlds), (_, metadata) = export.files.items()
    return read_chart(worlds, name, metadata)


def facts(draft):
    places = {
        place.spot: (place.name, place.fields, {k: v for k, v in place.imported.items() if v})
        for place in draft.places
    }
    return draft.chart.name, places, draft.routes, draft.factions


@pytest.mark.parametrize("name", ["Spinward Marches.tab", "legend.t5col"])
def test_a_sample_comes_back_unchanged(samples, exported, tmp_path, name):
    farlane("new", tmp_path / "a.farlane", "--from", samples / name, "--seed", 1)
    again = read_back(exported(traveller_sector, tmp_path / "a.farlane"))
    assert facts(again) == facts(read_chart_file(samples / name))


def test_edits_come_back(sector, exported):
    farlane("set", sector, "place", "Alder", "name=#x", "zone=red", "at=0201", "field.Ruler=Ida")
    farlane("add", sector, "place", "Veil", "at=0505", "kind=nebula")
    farlane("add", sector, "route", "Birch", "Dogwood")
    farlane("add", sector, "faction", '"Maw" & <Co>', "colour=5")
    farlane("add", sector, "border", '"Maw" & <Co>', "0102", "0103", "0909")
    export = exported(traveller_sector, sector)
    draft = read_back(export)
    places = {place.name: place for place in draft.places}
    moved = places["#x"]
    assert (moved.spot, moved.zone, moved.fields) == ((2, 1), "red", {"Ruler": "Ida"})
    assert (moved.imported["UWP"], places["Veil"].kind) == ("A867977-C", "nebula")
    assert len(draft.routes) == 3
    assert [(f.name, f.colour, f.territory) for f in draft.factions] == [
        ('"Maw" & <Co>', 5, ((1, 2), (1, 3), (9, 9)))
    ]
    assert all(line.count(b"\t") >= 9 for line in export.files["wood.tab"].splitlines())


def test_a_changed_trait_changes_its_digit_alone(sector, exported):
    farlane("system", sector, "Alder", "--orbit", main_orbit(sector), "--people", "law=None")
    assert read_back(exported(traveller_sector, sector)).places[0].imported["UWP"] == "A867970-C"


def main_orbit(file):
    with game_in(file) as game:
        return game.records.get(System, game.find_place("Alder").id).main_orbit


def test_awkward_names_come_back(played, exported, odd_names):
    draft = read_back(exported(traveller_sector, played))
    assert set(odd_names) <= {place.name for place in draft.places}
    assert draft.chart.name == "../<Odd> & ends"


def test_a_rolled_sector_has_true_profiles_routes_and_borders(exported, tmp_path):
    farlane("new", tmp_path / "a.farlane", "--seed", 3, "--size", "12x12")
    draft = read_back(exported(traveller_sector, tmp_path / "a.farlane"))
    read = {place.spot: place for place in draft.places}
    with game_in(tmp_path / "a.farlane") as game:
        for place in game.records.all(Place):
            for fact in ("name", "kind", "stars", "tech_level", "zone"):
                assert getattr(read[place.spot], fact) == getattr(place, fact)
        for system in game.records.all(System):
            profile = read[system.spot].imported["UWP"]
            assert "?" not in profile
            assert (profile[2] == "6") == (system.main_world.atmosphere == "Breathable")
        assert [(r.a, r.b) for r in draft.routes] == [(r.a, r.b) for r in game.records.all(Route)]
        lands = {f.name: set(f.territory) for f in game.records.all(Faction)}
        assert {f.name: set(f.territory) for f in draft.factions} == lands


def test_what_the_site_cannot_hold_is_said(network, exported, tmp_path):
    with pytest.raises(Refusal, match="only sectors"):
        exported(traveller_sector, network)
    farlane("new", tmp_path / "wide.farlane", "--seed", 3, "--size", "40x2")
    assert "3240" in " ".join(exported(traveller_sector, tmp_path / "wide.farlane").left_out)


def test_a_border_runs_clockwise_from_the_top_left():
    land = [Spot(1, 1), Spot(2, 1), Spot(1, 2)]
    assert list(perimeters(land)) == [[(1, 1), (2, 1), (1, 2), (1, 1)]]


@given(st.sets(st.builds(Spot, st.integers(1, 6), st.integers(1, 6)), min_size=20))
def test_any_territory_is_held_exactly_by_its_borders(land):
    paths = list(perimeters(land))
    assert set().union(*(enclosed(path, Box(1, 1, 9, 9)) for path in paths)) == land
    assert all(distance(a, b) == 1 for path in paths for a, b in pairwise(path))
