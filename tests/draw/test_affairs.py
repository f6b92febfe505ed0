"""Closures, blockades, laid-up ships and members ashore on the chart, and names at its edge."""

import pytest

from farlane.campaign.players_view import players_game
from farlane.draw.chart import legend_keys
from farlane.draw.geometry import View
from farlane.draw.window import Overlay
from farlane.world.chart import Route
from farlane.world.crew import Member
from farlane.world.factions import Disruption
from farlane.world.hexes import Spot
from farlane.world.ship import LaidUpShip

MARKS = {
    "closed": "The port is closed",
    "blockade": "Blockade",
    "laid-up": "A ship is laid up here",
    "ashore": "Crew ashore",
}
SPOTS = {"void": [(2, 2), (2, 4)], "jump": [(100, 100), (300, 100)]}


def shown(game, drawn, **overlay):
    picture, keys = drawn(game, **overlay), legend_keys(game, Overlay(**overlay))
    marks = {mark for mark in MARKS if picture.of_class(mark)}
    assert {key.label for key in keys} & set(MARKS.values()) == {MARKS[mark] for mark in marks}
    return marks


@pytest.mark.parametrize("kind", SPOTS)
@pytest.mark.parametrize("secret", ["", "place", "disruption"])
def test_each_has_a_mark_and_a_key_unless_it_is_a_secret(chart_of, drawn, kind, secret):
    (a, b), hidden = SPOTS[kind], secret == "disruption"
    game = chart_of(
        {a: "Home", b: {"name": "Away", "hidden": secret == "place"}},
        Route(id=3, a=Spot(*a), b=Spot(*b)),
        Disruption(id=4, name="Plague", kind="close", place=2, hidden=hidden),
        Disruption(id=5, name="Pickets", kind="blockade", place=1, other=2, hidden=hidden),
        LaidUpShip(id=6, name="Tern", place=2),
        Member(id=7, name="Ada", ashore=2),
        kind=kind,
        size=(400, 300) if kind == "jump" else (5, 5),
    )
    everything = {"laid-up", "ashore"} if hidden else set(MARKS)
    assert shown(game, drawn) == everything
    known = set() if secret == "place" else everything
    assert shown(players_game(game), drawn, players=True) == known


def test_a_name_at_the_edge_is_written_inwards(chart_of, drawn):
    places = {(10, 300): "Quiet Clarion Orchard", (990, 300): "Whitlock's Last Bargain"}
    game = chart_of(places, kind="jump", size=(1000, 600))
    # A phone shows the whole chart, and asks for a margin round it.
    picture = drawn(game, scale=0.36, view=View(-500, -400, 2000, 1400))
    names = {node.text: node.get("text-anchor", "start") for node in picture.of_class("name")}
    assert (names["Quiet Clarion"], names["Whitlock's"]) == ("start", "end")
