from itertools import combinations
from math import dist

import networkx as nx
import pytest
from msgspec import structs

from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.rulebook.check import faults_in
from farlane.rulebook.standard_pack import standard
from farlane.rulebook.table_reading import read_table
from farlane.world.chart import POINT_SPACING
from farlane.worldgen.network_layout import lay_out
from farlane.worldgen.networks import roll_network


def side(a, b, c):
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)


def crossings(lines):
    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(lines, 2)
    )


def grazes(spots, lines):
    return sum(
        abs(side(a, b, spot)) / dist(a, b) < 20 and max(dist(a, spot), dist(b, spot)) < dist(a, b)
        for a, b in lines
        for spot in spots
    )


def assert_roomy(spots, columns, rows):
    assert columns > rows
    assert all(50 < x < columns - 50 and 50 < y < rows - 50 for x, y in spots)
    assert min(dist(a, b) for a, b in combinations(spots, 2)) >= 0.75 * POINT_SPACING


def drawn(graph):
    graph = nx.convert_node_labels_to_integers(graph)
    drawing = lay_out(len(graph), list(graph.edges))
    return drawing, [(drawing.spots[a], drawing.spots[b]) for a, b in graph.edges]


def house_ruled(name, rows):
    table = read_table(name, {"rows": rows}, [])
    return structs.replace(standard(), tables={**standard().tables, name: table})


@pytest.mark.parametrize(
    "graph",
    [
        nx.path_graph(40),
        nx.cycle_graph(8),
        nx.star_graph(14),
        nx.balanced_tree(3, 3),
        nx.grid_2d_graph(10, 20),
        nx.disjoint_union_all([nx.wheel_graph(7), nx.complete_graph(4), nx.empty_graph(3)]),
    ],
    ids=["chain", "ring", "hub", "tree", "grid", "parts"],
)
def test_a_network_that_can_be_drawn_cleanly_is(graph):
    drawing, lines = drawn(graph)
    assert_roomy(*drawing)
    assert crossings(lines) == grazes(drawing.spots, lines) == 0


@pytest.mark.parametrize("graph", [nx.complete_graph(20), nx.star_graph(1_050)], ids=["all", "hub"])
@pytest.mark.long
def test_even_a_tangle_leaves_room_for_labels(graph):
    assert_roomy(*drawn(graph)[0])


def test_the_order_of_the_jumps_does_not_change_the_drawing():
    links = list(nx.frucht_graph().edges)
    assert lay_out(12, links) == lay_out(12, [(b, a) for a, b in reversed(links)])


@pytest.mark.parametrize("points", [8, 12, 30, 120])
@pytest.mark.parametrize("seed", range(4))
def test_a_rolled_network_has_loops_chokepoints_and_dead_ends(points, seed):
    draft = roll_network(points, standard(), SeededSource(seed))
    spots, lines = [place.spot for place in draft.places], [(r.a, r.b) for r in draft.routes]
    graph = nx.Graph(lines)
    assert len(graph) == points and nx.is_connected(graph)
    assert nx.cycle_basis(graph) and list(nx.articulation_points(graph))
    assert 1 in dict(graph.degree).values()
    assert crossings(lines) == grazes(spots, lines) == 0
    assert_roomy(spots, draft.chart.columns, draft.chart.rows)
    assert 0.12 <= sum(not place.civilised for place in draft.places) / points <= 0.26


def test_names_never_repeat_and_every_point_is_described():
    places = roll_network(600, standard(), SeededSource(1)).places
    assert len({place.name.lower() for place in places}) == 600
    assert all(place.description.endswith(".") and "{" not in place.description for place in places)


def test_a_seed_gives_the_same_network_again():
    first, again, other = (roll_network(20, standard(), SeededSource(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_house_table_with_one_name_is_numbered():
    places = roll_network(3, house_ruled("network.name", ["Kiv"]), SeededSource(1)).places
    assert [place.name for place in places if place.civilised] == ["Kiv", "Kiv 2"]


def test_a_house_shape_may_leave_out_facts_but_not_garble_them():
    assert roll_network(9, house_ruled("network.shape", ["Plain"]), SeededSource(1)).routes
    garbled = house_ruled("network.shape", [{"result": "Odd", "facts": {"loops": "many"}}])
    with pytest.raises(Refusal, match="loops"):
        roll_network(9, garbled, SeededSource(1))


@pytest.mark.parametrize("points", [1, 20_001])
def test_a_size_past_the_limits_is_refused(points):
    with pytest.raises(Refusal, match="20,000"):
        roll_network(points, standard(), SeededSource(1))


def test_the_tables_have_no_faults():
    assert [fault for fault in faults_in(standard()) if "network." in fault] == []
