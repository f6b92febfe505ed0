from typing import get_args

import pytest

from farlane.draw.symbols import star_class
from farlane.draw.system import draw_system, tint_of
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.systems import Body, Orbit, OrbitKind, PirateBase, Pirates, Star, System

PLACE = Place(name="Ash & <Co>", kind="system", spot=Spot(1, 1))
SYSTEM = System(
    spot=PLACE.spot,
    stars=(Star(spectrum="G2 V"), Star(spectrum="M4 V")),
    orbits=tuple(
        Orbit(number=n, kind=kind, body=Body(name=f"Body {n}"), moons=(Body(name=f"Moon {n}"),))
        for n, kind in enumerate(get_args(OrbitKind), 1)
    ),
    pirates=Pirates(
        present=True,
        bases=(
            PirateBase(orbit=2, site="", name="Maw"),
            PirateBase(orbit=4, site="", name="Den", found=True),
        ),
    ),
)


def test_each_orbit_is_a_group_with_its_body_and_moons(read):
    picture = read(draw_system(PLACE, SYSTEM, ship_orbit=None, secrets=True))
    assert [orbit.get("data-orbit") for orbit in picture.of_class("orbit")] == list("1234567")
    assert {"Ash & <Co>", "M4 V", "Body 7", "Moon 3"} <= set(picture.words())
    assert not picture.of_class("ship")


def test_the_ship_is_drawn_in_its_orbit(read):
    orbits = read(draw_system(PLACE, SYSTEM, ship_orbit=3, secrets=False)).of_class("orbit")
    holding = [orbit for orbit in orbits if orbit.find("g[@class='ship']") is not None]
    assert [orbit.get("data-orbit") for orbit in holding] == ["3"]


def test_a_base_is_secret_until_it_is_found():
    referee, players = (draw_system(PLACE, SYSTEM, ship_orbit=1, secrets=s) for s in (True, False))
    assert "Maw" in referee and "Den" in referee
    assert "Maw" not in players and "Den" in players


@pytest.mark.parametrize(
    ("terrain", "tint"), [("Dune seas", "desert"), ("Pack ice", "ice"), ("Anything", "rock")]
)
def test_a_world_is_tinted_by_its_terrain(terrain, tint):
    assert tint_of(Body(name="A", terrain=terrain)) == tint


@pytest.mark.parametrize(
    ("spectrum", "found"),
    [
        *[("B3 V", "b"), ("BD", "l"), ("DA", "d"), ("M2 D", "d"), ("", "unknown")],
        *[("GV", "g"), ("KIII", "k"), ("M-type", "m"), ("T6", "l"), ("PSR", "d"), ("F5 VII", "d")],
        *[("MD", "m"), ("Be", "b"), ("DAZ", "d")],
        *[("Yellow dwarf", "g"), ("Orange", "k"), ("Red giant", "m"), ("White dwarf", "d")],
        *[("Black hole", "d"), ("Brown dwarf", "l"), ("Binary", "unknown"), ("Dim", "unknown")],
    ],
)
def test_a_stars_class_is_read_from_its_spectrum(spectrum, found):
    assert star_class(spectrum) == found
