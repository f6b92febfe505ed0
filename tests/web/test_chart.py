"""What the chart's windows draw in mid-trip, and the tools that edit the chart."""

import re
from html import unescape
from urllib.parse import parse_qsl

import pytest
from defusedxml.ElementTree import fromstring
from PIL import Image

from farlane.world.chart import Place
from support.campaigns import game_in, records_in
from support.commands import document, farlane, refusal
from support.pages import Pages


def arrows(pages, address="window", **query):
    """The row of each arrowhead of the route, on a hex chart's first column."""
    svg = fromstring(pages.get(address, view="0 0 900 2000 1", **query).text)
    outlines = "".join(node.get("d") for node in svg.iter() if node.get("class") == "arrow")
    return [round(float(y) / 86.6 + 0.3) for y in re.findall(r"M\S+ (\S+)", outlines)]


def set_out_for_elm(sector):
    """It waits at Cedar for the throw of the leg to Dogwood."""
    farlane("set", sector, "dice", "by-hand=ship")
    Pages(sector).do("fly", path="1,1 1,2 1,3 1,5 1,8")
    assert document("status", sector)["place"] == "Cedar"


def test_in_mid_trip_the_chart_draws_what_is_left_of_it_whatever_is_selected(sector):
    pages = Pages(sector)
    assert arrows(pages, path="1,1 1,2") == [2]
    set_out_for_elm(sector)
    assert arrows(pages) == arrows(pages, at="1,1", path="1,3 1,2 1,1") == [5, 8]
    assert "Leg to fly" in pages.get().text
    farlane("undo", sector)
    assert arrows(pages) == []


def test_the_players_see_the_trip_as_far_as_they_know_its_places(sector):
    set_out_for_elm(sector)
    assert arrows(Pages(sector), "as-players/window") == [5, 8]
    farlane("hide", sector, "place", "Elm")
    assert arrows(Pages(sector), "as-players/window") == [5]


def test_a_waypoint_counts_until_it_is_reached_and_undo_brings_it_back(sector):
    pages, query = Pages(sector), {}
    for spot in ("1,2", "1,5"):
        page = pages.get(**query | {"at": spot}).text
        query = dict(parse_qsl(unescape(re.search(r'href="\?([^"]*)"[^>]*>\+ Waypoint', page)[1])))

    def waypoints():
        return re.findall(r">Via (\w+)", pages.get(**query | {"at": "1,8"}).text)

    assert waypoints() == ["Birch", "Dogwood"]
    set_out_for_elm(sector)
    assert waypoints() == ["Dogwood"]
    farlane("undo", sector)
    assert waypoints() == ["Birch", "Dogwood"]
    assert "via" not in pages.do("fly", path="1,1 1,2").json()["query"]


def test_a_brush_that_holds_a_deleted_faction_makes_no_new_one(sector):
    pages = Pages(sector)
    pages.do("paint", id="new", name="Grove", spots="1,1")
    (grove,) = document("factions", sector)
    farlane("remove", sector, "faction", "Grove")
    for form in ({"id": grove["id"], "name": "Grove"}, {"name": "Grove"}, {"id": "new"}):
        assert not pages.do("paint", spots="1,2", **form).is_success
    assert document("factions", sector) == []


def test_a_route_needs_a_place_at_one_end(sector):
    assert "0303 and 0404 are both empty" in refusal("add", sector, "route", "0303", "0404")
    assert "both empty" in Pages(sector).do("link", spots="3,3 4,4").text
    farlane("add", sector, "route", "Cedar", "0303")


def put_picture(network, size):
    Image.new("RGB", size).save(picture := network.with_name("sky.png"))
    farlane("set", network, "chart", f"backdrop={picture}")
    with game_in(network) as game:
        spots = [place.spot for place in game.records.all(Place)]
        return [(x / game.chart.columns, y / game.chart.rows) for x, y in spots]


@pytest.mark.parametrize("size", [(80, 60), (30, 90), (200, 20)])
def test_points_spread_over_a_picture_that_is_added_later(network, size):
    farlane("add", network, "faction", "Guild")
    farlane("add", network, "border", "Guild", "Brine")
    xs, ys = zip(*put_picture(network, size), strict=True)
    for shares in (xs, ys):
        assert min(shares) > 0.05
        assert min(shares) + max(shares) == pytest.approx(1, abs=0.01)
    assert max(max(xs) - min(xs), max(ys) - min(ys)) > 0.8
    assert document("show", network, "Brine")["faction"] == "Guild"
    assert document("travel", network, "Ember")["place"] == "Ember"
    assert document("check", network)["ok"]


def test_a_picture_of_the_same_shape_moves_no_point_and_undo_puts_them_back(network):
    before = [row for row in records_in(network) if row[0] in ("place", "route", "position")]
    assert put_picture(network, (80, 60)) == put_picture(network, (400, 300))
    farlane("undo", network)
    farlane("undo", network)
    assert set(before) <= set(records_in(network))


def test_a_waiting_trip_follows_its_points(network):
    farlane("set", network, "step", "travel-event", "mode=ask")
    assert document("travel", network, "Ember")["waiting"]
    put_picture(network, (80, 60))
    with game_in(network) as game:
        x, y = game.find_place("Cinder").spot
    assert Pages(network).do("move-place", spots=f"{x},{y} {x},{y + 60}").is_success
    assert document("play", network, "--skip")["place"] == "Ember"
