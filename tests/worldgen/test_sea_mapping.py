from collections import Counter

import pytest

from farlane.dice.seeded import SeededSource
from farlane.world.chart import Chart, Place
from farlane.world.hexes import Spot, neighbours
from farlane.world.sea import Sea
from farlane.worldgen.sea.mapping import SeaMapper
from support.memory import game_of
from support.seas import assert_nothing_dangles

ALL_CURRENTS = "".join(
    f'[tables."aether.features.{terrain}"]\nrows = ["Current", "Confluence", "Wormhole"]\n'
    for terrain in ("space", "nebula", "asteroids", "dust", "storm")
)


def blank(columns, rows, rules="", **sea):
    return game_of(
        Chart(name="Sea", kind="aether", columns=columns, rows=rows), Sea(**sea), rules=rules
    )


@pytest.mark.parametrize("rules", ["", ALL_CURRENTS], ids=["published", "crowded"])
@pytest.mark.parametrize("size", [(1, 2), (2, 2), (1, 9), (5, 4), (12, 9)])
def test_nothing_dangles_on_a_sea_that_is_mapped_ahead(size, rules):
    for seed in range(4):
        game = blank(*size, rules)
        SeaMapper(game, SeededSource(seed)).map_the_rest()
        assert_nothing_dangles(game, every_mouth=not rules)


def test_nothing_dangles_when_the_last_hex_is_explored():
    for seed in range(6):
        game, source = blank(8, 7), SeededSource(seed)
        for spot in (Spot(x, y) for x in range(1, 9) for y in range(1, 8)):
            SeaMapper(game, source).roll_hex(spot)
        assert_nothing_dangles(game)


def test_a_large_sea_has_about_23_planets_in_100_hexes_and_no_name_twice():
    game = blank(40, 40)
    SeaMapper(game, SeededSource(1)).map_the_rest()
    places = game.records.all(Place)
    assert Counter(place.kind for place in places)["planet"] / 1600 == pytest.approx(0.23, abs=0.03)
    assert len({place.name for place in places}) == len(places)
    assert not any(character.isdigit() for place in places for character in place.name)


def test_a_hex_is_rolled_on_the_column_of_the_hex_that_the_ship_comes_from():
    game = blank(3, 3, '[tables."aether.terrain.dust"]\nrows = ["Storm"]')
    mapper, middle = SeaMapper(game, SeededSource(1)), Spot(2, 2)
    for spot in neighbours(middle):
        mapper.sea_map.change(spot, terrain="dust" if spot == Spot(2, 1) else "nebula")
    mapper.roll_hex(middle, coming=Spot(2, 1))
    assert mapper.sea_map.hex(middle).terrain == "storm"
