from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import networkx as nx
import pytest

from farlane.errors import Refusal
from farlane.planner import search
from farlane.planner.routes import Planner, RouteRequest
from farlane.planner.search import risks
from farlane.world.chart import Chart, Place, Route
from farlane.world.hexes import Spot, distance, neighbours
from farlane.world.ship import Component, Ship
from support.commands import document, farlane, refusal
from support.memory import game_of

# The chance of a clean leg at Technology +0, from the rules: (hexes, charted).
CLEAN = {(1, True): Fraction(1), (2, True): 1 - Fraction(7, 432), (3, True): 1 - Fraction(35, 216)}
BLIND = 1 - Fraction(91, 216)


def random_sector(seed, side=12, rules="", clean=CLEAN):
    random = Random(seed)
    spots = [
        Spot(x, y) for x in range(1, side + 1) for y in range(1, side + 1) if random.random() < 0.4
    ]
    pairs = [(a, b) for a, b in combinations(spots, 2) if distance(a, b) <= 3]
    marked = {pair for pair in pairs if distance(*pair) > 1 and random.random() < 0.12}
    graph = nx.Graph()
    for a, b in pairs:
        charted = distance(a, b) == 1 or (a, b) in marked
        graph.add_edge(a, b, clean=clean.get((distance(a, b), charted), BLIND))
    game = game_of(
        Chart(name="Test", kind="void", columns=side, rows=side),
        Ship(name="Ours", base_hull=20, hull=20, components=(Component(name="Engines"),)),
        *(Place(id=n, name=f"P{n}", kind="system", spot=spot) for n, spot in enumerate(spots, 1)),
        *(Route(id=n, a=a, b=b) for n, (a, b) in enumerate(sorted(marked), 1)),
        rules=rules,
    )
    return game, graph, spots[0], spots[-1]


def best_by_length(graph, start, goal):
    """By brute force in fractions: each number of legs at which the best chance improves."""
    best, found = {start: Fraction(1)}, []
    for legs in range(1, len(graph)):
        longer = dict(best)
        for a, chance in best.items():
            for b, edge in graph[a].items():
                longer[b] = max(longer.get(b, 0), chance * edge["clean"])
        if longer.get(goal, 0) > best.get(goal, 0):
            found.append((legs, longer[goal]))
        if longer == best:
            break
        best = longer
    return found


def test_0202_touches_the_hexes_that_the_rules_name():
    assert sorted(neighbours(Spot(2, 2))) == [(1, 2), (1, 3), (2, 1), (2, 3), (3, 2), (3, 3)]


@pytest.mark.parametrize("seed", range(12))
def test_routes_are_those_that_brute_force_finds(seed):
    game, graph, start, goal = random_sector(seed)
    frontier = best_by_length(graph, start, goal)
    planner = Planner(game, RouteRequest(start=start, goal=goal))
    fastest, safest = planner.best("fastest"), planner.best("safest")
    assert (len(fastest.legs), fastest.clean) == frontier[0]
    assert (len(safest.legs), safest.clean) == frontier[-1]
    assert safest.days == 14 * len(safest.legs) - 7
    offered = [(len(plan.legs), plan.clean) for plan in planner.worthwhile()]
    assert offered == frontier if len(frontier) <= 6 else set(offered) < set(frontier)


@pytest.mark.parametrize("seed", range(4))
def test_a_route_that_a_house_rule_makes_worse_than_a_blind_leg_is_weighed_as_such(seed):
    worse = CLEAN | {(2, True): Fraction(5, 12)}
    game, graph, start, goal = random_sector(seed, 12, "transit.route_throws = [0, 2, 9]", worse)
    planner, frontier = (
        Planner(game, RouteRequest(start=start, goal=goal)),
        best_by_length(graph, start, goal),
    )
    assert [planner.best(prefer).clean for prefer in ("fastest", "safest")] == [
        frontier[0][1],
        frontier[-1][1],
    ]


def test_past_its_budget_the_planner_still_offers_only_unbeaten_routes(monkeypatch):
    monkeypatch.setattr(search, "_LINK_BUDGET", 0)
    game, graph, start, goal = random_sector(3, side=24)
    plans = Planner(game, RouteRequest(start=start, goal=goal)).worthwhile()
    assert len(plans) > 2
    assert {(len(p.legs), p.clean) for p in plans} <= set(best_by_length(graph, start, goal))
    assert all(a.clean < b.clean for a, b in pairwise(plans))


def test_equal_chances_tie_exactly_whatever_legs_they_come_from():
    half, third, sixth, quarter = (Fraction(1, n) for n in (2, 3, 6, 4))
    risk = risks([half, third, sixth, quarter])
    assert risk[half] + risk[third] == risk[sixth]
    assert 2 * risk[half] == risk[quarter]


def test_a_route_goes_by_its_waypoints_and_round_what_is_avoided(sector):
    via = document("route", sector, "Birch", "Cedar", "--via", "Alder")
    assert [leg["to"] for leg in via["legs"]] == ["Alder", "Birch", "Cedar"]
    around = document("route", sector, "Alder", "Cedar", "--avoid", "birch")
    assert [(leg["to"], leg["blind"]) for leg in around["legs"]] == [("Cedar", True)]


def test_an_empty_hex_is_a_stop_only_when_asked_for(sector):
    assert "7 hexes short" in refusal("route", sector, "Alder", "Far")
    crossing = document("route", sector, "Elm", "Far", "--via", "0408", "--via", "0608")
    assert [leg["to_hex"] for leg in crossing["legs"]] == ["0408", "0608", "0808"]
    assert crossing["clean_chance"] == pytest.approx(float(BLIND**3))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--charted-only", "--avoid", "Birch"], "Allow blind legs"),
        (["--avoid", "Dogwood"], "a place that you are avoiding"),
        (["--avoid", "Elm"], "both a stop and a place to avoid"),
        (["--drive", "wormhole"], "Alder has no wormhole"),
    ],
)
def test_when_there_is_no_route_it_says_why(sector, flags, cause):
    assert cause in refusal("route", sector, "Alder", "Elm", *flags)


def test_with_only_marked_routes_neighbours_are_a_blind_leg_apart(sector):
    farlane("rules", sector, "set", "transit.only_marked_routes=yes")
    assert document("route", sector, "Alder", "Birch")["clean_chance"] == pytest.approx(
        float(BLIND)
    )


def test_technology_past_its_range_is_refused():
    game, _, start, goal = random_sector(0)
    with pytest.raises(Refusal, match="Technology runs from"):
        Planner(game, RouteRequest(start=start, goal=goal, technology=40))


def test_the_reference_routes_across_the_spinward_marches(samples, tmp_path):
    file = tmp_path / "marches.farlane"
    farlane("new", file, "--from", samples / "Spinward Marches.tab")
    assert len(document("places", file)) == 439
    for goal, flags, legs, days, clean in [
        ("Mora", [], 31, 427, 1),
        ("Mora", ["--prefer", "fastest"], 7, 91, 0.021736711),
        ("Efate", ["--prefer", "fastest"], 2, 21, 0.334897977),
        ("Efate", ["--prefer", "fastest", "--drive", "fold"], 1, 1, 0.578703704),
    ]:
        route = document("route", file, "Regina", goal, *flags)
        assert (len(route["legs"]), route["days"]) == (legs, days)
        assert route["clean_chance"] == pytest.approx(clean, abs=1e-8)
