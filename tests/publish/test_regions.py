import re

import pytest

import farlane as library
from farlane.campaign.region import RegionChoice
from farlane.errors import Refusal
from farlane.publish.pdf.book import book
from farlane.publish.pdf.handout import handout
from support.campaigns import SECTOR
from support.commands import farlane

POINTS = ["Haven", "Brine", "Cinder", "Dusk", "Ember", "Gap"]


def svg_of(file, **region):
    library.open(file).map(out := file.with_suffix(".svg"), **region)
    return out.read_text(encoding="utf-8")


def mapped(file, names, **region):
    drawn = svg_of(file, **region)
    return " ".join(name for name in names if re.search(rf">\(?{name}\)?<", drawn))


@pytest.mark.parametrize(
    ("region", "names"),
    [
        ({"hexes": "0102-0205"}, "Birch Cedar Dogwood"),
        ({"hexes": " 205 to 102 "}, "Birch Cedar Dogwood"),
        ({"hexes": "0108–9999"}, "Elm Far"),
        ({"hexes": "0808"}, "Far"),
        ({"hexes": "0404-0505"}, ""),
        ({"subsector": "a"}, "Alder Birch Cedar Dogwood Elm Far"),
        ({"subsector": "B"}, ""),
        ({"near": "cedar", "within": 2}, "Alder Birch Cedar Dogwood"),
        ({"near": "0107", "within": 1}, "Elm"),
        ({"near": "Elm"}, "Dogwood Elm"),
        ({"within": 0}, "Alder"),
        ({"visited": True}, "Alder"),
        ({"near": "Cedar", "within": 2, "hexes": "0103-0808"}, "Cedar Dogwood"),
    ],
)
def test_a_map_of_a_region_has_only_its_places(sector, region, names):
    assert mapped(sector, SECTOR, **region) == names


def test_on_a_network_a_region_is_counted_in_jumps(network):
    assert mapped(network, POINTS, near="Cinder", within=1) == "Brine Cinder Dusk"
    assert mapped(network, POINTS, within=2) == "Haven Brine Cinder Gap"
    with pytest.raises(Refusal, match="has no hexes"):
        svg_of(network, hexes="0101-0202")


@pytest.mark.parametrize(
    ("region", "cause"),
    [
        ({"hexes": "top left"}, "not a range of hexes"),
        ({"hexes": "0101-0202-0303"}, "not a range of hexes"),
        ({"hexes": "5050-6060"}, "off the chart"),
        ({"subsector": "Q"}, "no subsector “Q”"),
        ({"faction": "Nobody"}, "no faction called “Nobody”"),
        ({"near": "Ceder"}, "Cedar"),
        ({"within": -1}, "0 or more"),
        ({"near": "Far", "within": 1, "hexes": "0101"}, "nothing to print"),
        ({"near": "Far", "within": 1, "visited": True}, "has visited no place"),
    ],
)
def test_a_region_that_cannot_be_printed_is_refused_with_its_cause(sector, region, cause):
    with pytest.raises(Refusal, match=cause):
        svg_of(sector, **region)


def test_only_what_is_printed_can_be_of_a_region(sector, tmp_path):
    with pytest.raises(Refusal, match="Only a book, a handout or a map"):
        library.open(sector).export(tmp_path / "all.json", format="json", visited=True)


def test_no_secret_shapes_the_players_region(network):
    farlane("add", network, "route", "Haven", "Ember", "hidden=yes")
    farlane("set", network, "place", "Gap", "hidden=yes")
    assert mapped(network, POINTS, within=2) == "Haven Brine Cinder Dusk Ember Gap"
    assert mapped(network, POINTS, within=2, players=True) == "Haven Brine Cinder"
    assert "3 places" in svg_of(network, within=2, players=True)
    with pytest.raises(Refusal, match=r"no place called “Gap”.*only what they know"):
        svg_of(network, near="Gap", players=True)


def test_a_hidden_places_hex_is_not_named_to_the_players(sector):
    farlane("set", sector, "place", "Elm", "hidden=yes")
    drawn = svg_of(sector, near="0108", players=True)
    assert "Within 3 hexes of 0108 · 1 place" in drawn
    assert "Elm" not in drawn


def test_a_factions_book_has_its_places_and_names_those_that_routes_lead_to(printed, tmp_path):
    (tmp_path / "in.tab").write_text("Hex\tName\n0202\tAlder\n0203\tBirch\n0707\tCedar\n")
    (tmp_path / "in.xml").write_text(
        '<Sector><Borders><Border Label="The Abbey">0202</Border>'
        '<Border Label="Zenith">0707</Border></Borders></Sector>'
    )
    farlane("new", file := tmp_path / "in.farlane", "--from", tmp_path / "in.tab", "--seed", 1)
    made = printed(book, file, region=RegionChoice(faction="abbey"))
    entries = [each.title for items in made.pdf.outline if type(items) is list for each in items]
    assert entries[:2] == ["The Abbey", "Alder"]
    assert not {"Birch", "Cedar", "Zenith"} & set(entries)
    assert "The territory of The Abbey · 1 place" in made
    assert "Birch (1 hex)" in made
    assert made.name.endswith("the territory of The Abbey book.pdf")


def test_a_region_of_a_chart_too_large_for_a_book_prints_only_its_sheets(printed, sector):
    farlane("set", sector, "chart", "size=300x300")
    farlane("add", sector, "place", "Yonder", "at=290290", "visited=yes")
    made = printed(book, sector, region=RegionChoice(visited=True))
    sheets = [page for page in made.pages if re.search(r"Sheet [A-Z]+\d", page)]
    assert ["Alder" in page for page in sheets] == [True, False]
    assert "Yonder" in sheets[1]


def test_a_handout_of_a_seas_visited_places_lists_just_the_port_of_departure(printed, tmp_path):
    farlane("new", file := tmp_path / "sea.farlane", "--chart", "aether", "--seed", 1)
    names = [place.name for place in library.open(file).places()]
    made = printed(handout, file, region=RegionChoice(visited=True), players=True)
    assert [name for name in names if name in made] == [library.open(file).status().place]


def test_the_command_takes_a_region(sector, tmp_path):
    farlane("map", sector, "-o", tmp_path / "m.svg", "--near", "Elm", "--within", 0)
    assert "Within 0 hexes of Elm · 1 place" in (tmp_path / "m.svg").read_text(encoding="utf-8")


def test_a_book_counts_and_lists_each_feature_of_a_shared_hex(printed, tmp_path):
    sea = library.new(tmp_path / "sea.farlane", chart="aether", size="3x3", blank=True, seed=1)
    for name, kind in (("Keep", "starbase"), ("Ostra", "planet")):
        sea.add("place", name, at="0101", kind=kind, visited=True)
    sea.add("faction", "Guild")
    sea.add("border", "Guild", "0101")
    made = printed(book, sea.path, region=RegionChoice(visited=True))
    assert "only · 2 places" in made and "2 places in this book" in made
