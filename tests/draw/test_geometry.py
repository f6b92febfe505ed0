from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farlane.draw.geometry import bounds, centre, hex_centre, hex_under, inset, loops_round
from farlane.draw.labels import fitted
from farlane.world.chart import Chart
from farlane.world.hexes import Spot, neighbours

SECTOR = Chart(name="A", kind="void", columns=10, rows=10)


def test_even_columns_sit_half_a_hex_lower():
    assert centre(SECTOR, Spot(1, 1)) == pytest.approx((75, 86.6025))
    assert centre(SECTOR, Spot(2, 1)) == pytest.approx((150, 129.9038))


def test_a_networks_point_is_drawn_at_its_spot():
    assert centre(Chart(name="A", kind="jump", columns=900, rows=600), Spot(31, 7)) == (31, 7)


def test_the_bounds_hold_every_corner():
    corners = loops_round([Spot(1, 1), Spot(10, 10)])
    assert all(bounds(SECTOR).holds(corner) for loop in corners for corner in loop)


@given(st.floats(-200, 900), st.floats(-200, 900))
def test_a_point_is_in_the_hex_whose_centre_is_nearest(x, y):
    found = hex_under((x, y))
    nearest = min(dist(hex_centre(other), (x, y)) for other in neighbours(found))
    assert dist(hex_centre(found), (x, y)) <= nearest + 1e-6


def test_a_ring_of_hexes_has_an_outline_and_a_hole():
    assert sorted(map(len, loops_round(neighbours(Spot(4, 4))))) == [6, 18]


def test_an_inset_outline_lies_inside():
    (loop,) = loops_round([Spot(3, 3)])
    radii = [dist(corner, hex_centre(Spot(3, 3))) for corner in inset(loop, 8.660254)]
    assert radii == pytest.approx([40] * 6)


def test_a_name_shrinks_then_wraps_then_is_shortened():
    def lines(name):
        return fitted(name, (76, 58), 14, 9.5)[0]

    assert lines("Pomarshimar") == ["Pomarshimar"]
    assert lines("Harbour Lights") == ["Harbour", "Lights"]
    assert lines("Llanfairpwllgwyngyllgogerych")[0].endswith("…")
