"""What must be true of any finished sea."""

from collections import Counter

from farlane.world.chart import Place, WormholePair
from farlane.world.hexes import neighbours
from farlane.world.sea import SeaHex


def assert_nothing_dangles(game, every_mouth=True):
    hexes = {each.spot: each for each in game.records.all(SeaHex)}
    assert len(hexes) == game.chart.columns * game.chart.rows
    assert all(each.settled for each in hexes.values())
    currents = {spot: each for spot, each in hexes.items() if each.current != "none"}
    onward = {spot: neighbours(spot)[each.flow] for spot, each in currents.items() if each.onward}
    fed = Counter(onward.values())
    assert set(fed) <= set(currents)
    for spot, each in currents.items():
        assert each.flow is not None and (spot in onward or fed[spot])
        assert (each.current == "confluence") == (fed[spot] > 1)
        for _ in range(len(currents)):
            spot = onward.get(spot, spot)
        assert spot not in onward, "a current runs in a ring"
    ends = Counter(end for pair in game.records.all(WormholePair) for end in (pair.a, pair.b))
    mouths = Counter(place.spot for place in game.records.flagged(Place, "wormhole"))
    assert ends == mouths if every_mouth else ends <= mouths
