import os
import subprocess
import sys
from itertools import combinations

import networkx
import pytest

from farlane.errors import Refusal
from farlane.references import keys_in
from farlane.rulebook.check import faults_in
from farlane.rulebook.standard_pack import standard
from farlane.world.hexes import distance, neighbours
from farlane.worldgen.sectors import roll_sector
from support.memory import house_rules

FAMILIES = "names star orbit world society alien faction hook anomaly nebula sector haven tech"
FAMILIES += " secret trouble"
OUR_TABLES = [name for name in standard().tables if name.split(".")[0] in FAMILIES.split()]


def centre(spot):
    return complex(spot.x * 3**0.5 / 2, spot.y + (0.5 if spot.x % 2 == 0 else 0))


def lane_graph(sector):
    spots = {place.spot for place in sector.places.values()}
    graph = networkx.Graph((a, b) for a in spots for b in neighbours(a) if b in spots)
    graph.add_nodes_from(spots)
    graph.add_edges_from((route.a, route.b) for route in sector.routes)
    return graph


def test_the_tables_have_no_faults():
    assert not [fault for fault in faults_in(standard(), OUR_TABLES) if fault.startswith("Table")]


def test_records_come_in_order_and_are_numbered_from_one(usual):
    sector = usual[0]
    kinds = list(dict.fromkeys(record.KIND for record in sector.records))
    assert kinds == ["chart", "faction", "place", "system", "route"]
    for records in (sector.factions, sector.places.values(), sector.routes):
        assert [record.id for record in records] == list(range(1, len(records) + 1))
    stars = {id: place.spot for id, place in sector.places.items() if place.kind == "system"}
    assert {id: system.spot for id, system in sector.systems.items()} == stars


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (2, 2), (1, 30), (30, 1), (3, 7)])
def test_any_size_has_a_civilised_system(rolled, size):
    for seed in "abc":
        sector = rolled(*size, seed)
        assert any(place.civilised for place in sector.places.values())
        assert all(sector.chart.box.holds(place.spot) for place in sector.places.values())


@pytest.mark.parametrize("size", [(0, 5), (301, 5)])
def test_a_size_past_the_limit_is_refused(size):
    with pytest.raises(Refusal, match="300 × 300"):
        next(roll_sector(*size, standard(), "seed"))


def test_a_seed_gives_the_same_sector_under_any_hash_seed():
    script = (
        "import msgspec, sys; from farlane.rulebook.standard_pack import standard;"
        "from farlane.worldgen.sectors import roll_sector;"
        "sys.stdout.buffer.write(msgspec.json.encode(list(roll_sector(14, 12, standard(), 'x'))))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in "12"
    )
    assert first == second


def test_progress_climbs_to_its_total():
    told = []
    list(roll_sector(6, 6, standard(), "seed", lambda done, total: told.append((done, total))))
    assert told == [(done, len(told)) for done in range(1, len(told) + 1)]


def test_a_usual_sector_has_two_wormholes_and_a_core_system(usual):
    for sector in usual:
        anomalies = [place for place in sector.places.values() if place.kind == "anomaly"]
        assert sum(place.wormhole for place in anomalies) >= 2
        assert any(system.core for system in sector.systems.values())


def test_long_routes_join_stars_two_or_three_hexes_apart(large):
    stars = {system.spot for system in large.systems.values()}
    assert {distance(route.a, route.b) for route in large.routes} == {2, 3}
    assert all(route.a in stars and route.b in stars for route in large.routes)


def test_no_route_runs_through_a_place_or_across_another(usual):
    def side(a, b, c):
        return round(((c - a) / (b - a)).imag, 6)

    for sector in usual:
        lines = [(centre(route.a), centre(route.b)) for route in sector.routes]
        for a, b in lines:
            for place in sector.places.values():
                along = (centre(place.spot) - a) / (b - a)
                assert not (0.01 < along.real < 0.99 and abs(along.imag * abs(b - a)) < 0.49)
        for (a, b), (c, d) in combinations(lines, 2):
            assert side(a, b, c) * side(a, b, d) >= 0 or side(c, d, a) * side(c, d, b) >= 0


def test_most_places_can_be_reached_by_charted_routes_but_not_all(large):
    largest = max(networkx.connected_components(lane_graph(large)), key=len)
    assert 0.85 < len(largest) / len(large.places) < 1


def test_adjacent_routes_are_marked_only_when_the_switch_is_on(rolled):
    sector = rolled(book=house_rules("[transit]\nonly_marked_routes = true"))
    spots = [place.spot for place in sector.places.values()]
    marked = [route for route in sector.routes if distance(route.a, route.b) == 1]
    assert len(marked) == sum(distance(a, b) == 1 for a, b in combinations(spots, 2))


def test_territories_are_connected_and_never_overlap(large):
    assert len(large.owners) == sum(len(faction.territory) for faction in large.factions)
    for faction in large.factions:
        land = set(faction.territory)
        graph = networkx.Graph((a, b) for a in land for b in neighbours(a) if b in land)
        assert len(graph) == len(land)
        assert networkx.is_connected(graph)


def test_factions_that_touch_differ_in_colour(large):
    for spot, faction in large.owners.items():
        others = (large.owners.get(near) for near in neighbours(spot))
        assert all(o.colour != faction.colour for o in others if o and o is not faction)


def test_a_quarrel_names_a_faction_nearby(usual):
    for sector in usual:
        for faction in sector.factions:
            named = [
                o for o in sector.factions if o is not faction and o.key in keys_in(faction.quarrel)
            ]
            assert faction.aim and faction.secret and len(named) == 1
            assert min(distance(a, b) for a in faction.territory for b in named[0].territory) <= 3


def test_core_systems_follow_the_ruling(large):
    for system in large.systems.values():
        hexes = [s for s in (system.spot, *neighbours(system.spot)) if large.chart.box.holds(s)]
        holders = {large.owners[spot].id if spot in large.owners else None for spot in hexes}
        old = bool(system.society and system.society.generations >= 3)
        assert system.core == (old and len(holders) == 1 and None not in holders)


def test_names_never_repeat(large):
    names = [record.name for record in (*large.places.values(), *large.factions)]
    names += [body.name for system, _, body in large.bodies() if body is not system.main_world]
    assert len({name.casefold() for name in names}) == len(names)


def test_names_do_not_repeat_even_when_the_tables_run_out(rolled):
    pack = '[tables."names.culture"]\nrows = ["Frontier"]\n' + "".join(
        f'[tables."names.frontier-{part}"]\nrows = ["{text}"]\n'
        for part, text in (("start", "Bo"), ("middle", "la"), ("end", "ton"))
    )
    names = [place.name for place in rolled(book=house_rules(pack)).places.values()]
    assert len(set(names)) == len(names)


def test_a_place_sums_up_its_system(usual):
    for id, system in usual[0].systems.items():
        place = usual[0].places[id]
        assert place.description == system.main_world.paragraph
        assert place.stars == tuple(star.spectrum for star in system.stars)
        assert place.tech_level == system.tech_level
        assert system.society or not place.civilised


@pytest.mark.parametrize("row", ["Something odd", "7", "{1d6} of them"])
def test_house_tables_without_facts_still_roll_a_sector(rolled, row):
    pack = "".join(f'[tables."{name}"]\nrows = ["{row}"]\n' for name in OUR_TABLES)
    assert rolled(7, 7, book=house_rules(pack)).systems
