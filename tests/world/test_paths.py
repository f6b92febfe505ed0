from farlane.world.hexes import Spot, distance, neighbours
from farlane.world.paths import cheapest_paths, connected_parts, paths_by_length, reachable

LINKS = {"a": "cb", "b": "ad", "c": "ad", "d": "bc", "e": "f", "f": "e"}


def test_nodes_come_nearest_first_and_then_in_the_order_of_their_links():
    assert reachable("a", LINKS.get) == list("acbd")
    assert reachable("aea", LINKS.get, most_steps=1) == list("aecbf")
    assert list(connected_parts(LINKS, LINKS.get)) == [list("acbd"), list("ef")]


def test_paths_come_in_rings_of_one_length():
    start = Spot(5, 5)
    rings = list(paths_by_length(start, neighbours, most_steps=3))
    assert [len(ring) for ring in rings] == [6, 12, 18]
    for steps, ring in enumerate(rings, 1):
        assert all(len(path) - 1 == distance(path[0], path[-1]) == steps for path in ring)
    assert list(paths_by_length(start, neighbours, most_steps=0)) == []


def test_of_two_paths_that_cost_the_same_the_first_found_is_kept():
    assert cheapest_paths("a", LINKS.get, lambda node: 1)["d"] == ("c", "d")
    assert cheapest_paths("a", LINKS.get, lambda node: 2 if node == "c" else 1)["d"] == ("b", "d")
