"""A corner-to-corner route on 100 × 100, against building a networkx graph and running Dijkstra."""

import sys
from math import exp, isclose, log

import networkx as nx
from bench import rolled_sector, seconds_each

from farlane.campaign.file import open_campaign
from farlane.planner.routes import Planner, RouteRequest
from farlane.world.chart import Place, Route
from farlane.world.hexes import Spot, slant, span, steps_within

LEAST_RATIO = 3
RISK = {1: 0, 2: -log(1 - 7 / 432), 3: -log(1 - 35 / 216)}
BLIND_RISK = -log(1 - 91 / 216)
# What a leg and a unit of risk each weigh. The lesser only breaks ties.
WEIGHTS = {"safest": (1e-7, 1), "fastest": (1, 1e-4)}


def by_networkx(game, start, goal, prefer):
    """From the same file, by the same quick queries."""
    box, (per_leg, per_risk) = game.chart.box, WEIGHTS[prefer]
    places = {(x, slant(Spot(x, y))) for x, y, *_ in game.records.corners(Place, box)}
    ends = ((Spot(x, y), Spot(x2, y2)) for x, y, x2, y2 in game.records.corners(Route, box))
    marked = {tuple(sorted((spot.x, slant(spot)) for spot in pair)) for pair in ends}
    steps = [(step, span(*step)) for step in steps_within(3) if step > (0, 0)]
    graph = nx.Graph()
    for a in places:
        for (across, down), hexes in steps:
            if (b := (a[0] + across, a[1] + down)) in places:
                risk = RISK[hexes] if hexes == 1 or (a, b) in marked else BLIND_RISK
                graph.add_edge(a, b, weight=per_leg + per_risk * risk, risk=risk)
    path = nx.dijkstra_path(graph, (start.x, slant(start)), (goal.x, slant(goal)))
    return len(path) - 1, exp(-nx.path_weight(graph, path, "risk"))


def by_farlane(game, start, goal, prefer):
    plan = Planner(game, RouteRequest(start=start, goal=goal, technology=0)).best(prefer)
    return len(plan.legs), float(plan.clean)


def compare(*question) -> bool:
    (legs, clean), (their_legs, their_clean) = by_farlane(*question), by_networkx(*question)
    same = legs == their_legs and isclose(clean, their_clean)
    ours, theirs = seconds_each(
        lambda: by_farlane(*question), lambda: by_networkx(*question), runs=9
    )
    print(
        f"{question[-1]}: {legs} legs, {'the same' if same else 'ANOTHER'} answer; "
        f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms, "
        f"{theirs / ours:.1f} times quicker (target: {LEAST_RATIO})"
    )
    return same and theirs / ours >= LEAST_RATIO


def main() -> bool:
    with open_campaign(rolled_sector(100)) as campaign, campaign.reading() as game:
        spots = sorted((place.spot for place in game.records.all(Place)), key=sum)
        return min([compare(game, spots[0], spots[-1], prefer) for prefer in WEIGHTS])


if __name__ == "__main__":
    sys.exit(not main())
