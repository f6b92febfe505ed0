"""Place a connected network so that distance on the page follows distance in jumps.

This is stress minimisation by stochastic gradient descent (Zheng, Pawar and Goodman). In a large
network each point heeds only its nearest points and a few far-flung landmarks.
"""

from collections.abc import Callable
from math import sqrt

from farlane.rules.networks.geometry import Graph, Point

# A point, another point, the jumps between them, a weight, and the share that the other moves.
Term = tuple[int, int, int, float, float]

_HALVINGS = 4  # there are 2 ** this passes, so that the cooling rate is a few square roots
_LAST_STEP = 0.05


def jumps_from(graph: Graph, start: int, most: int) -> dict[int, int]:
    """The jumps to each of the ``most`` nearest points, nearest first."""
    found, queue = {start: 0}, [start]
    for point in queue:
        for neighbour in graph[point]:
            if neighbour not in found:
                if len(found) >= most:
                    return found
                found[neighbour] = found[point] + 1
                queue.append(neighbour)
    return found


def terms_of(graph: Graph, heeded: int) -> list[Term]:
    """What each point must keep its distance from: about ``heeded`` others."""
    whole = len(graph) <= 2 * heeded
    pairs = {
        (min(a, b), max(a, b)): jumps
        for a in range(len(graph))
        for b, jumps in jumps_from(graph, a, len(graph) if whole else heeded // 2).items()
        if jumps
    }
    terms = [(a, b, jumps, 1 / (jumps * jumps), 0.5) for (a, b), jumps in pairs.items()]
    return terms if whole else terms + _landmark_terms(graph, heeded // 2)


def _landmark_terms(graph: Graph, landmarks: int) -> list[Term]:
    """Each landmark is the furthest point from those before, and stands for its share of all."""
    terms: list[Term] = []
    share = len(graph) / landmarks / 4
    nearest, landmark = [len(graph)] * len(graph), 0
    for _ in range(landmarks):
        for point, jumps in jumps_from(graph, landmark, len(graph)).items():
            nearest[point] = min(nearest[point], jumps)
            if jumps:
                terms.append((point, landmark, jumps, min(share, jumps) / (jumps * jumps), 0))
        landmark = nearest.index(max(nearest))
    return terms


def settle(points: int, terms: list[Term], random: Callable[[], float]) -> list[Point]:
    xs, ys = [random() for _ in range(points)], [random() for _ in range(points)]
    order = sorted(terms, key=lambda _: random())
    step = 1 / min(term[3] for term in terms)
    cooling = _LAST_STEP / step
    for _ in range(_HALVINGS):
        cooling = sqrt(cooling)
    for _ in range(2**_HALVINGS + 1):
        for a, b, jumps, weight, share in order:
            across, down = xs[a] - xs[b], ys[a] - ys[b]
            length = sqrt(across * across + down * down) or 1
            pull = weight * step
            pull = (length - jumps) / length * (pull if pull < 1 else 1)
            if share:
                pull *= share
                xs[b] += pull * across
                ys[b] += pull * down
            xs[a] -= pull * across
            ys[a] -= pull * down
        step *= cooling
        order.reverse()
    return list(zip(xs, ys, strict=True))
