import contextlib
import csv
import io

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from farlane.errors import Refusal
from farlane.formats.charts import read_chart, read_chart_file
from farlane.world.chart import Place
from farlane.world.hexes import Spot, within

ROWS = [
    ["Hex", "Name", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars"],
    ["0101", "Ambré", "A788899-C", "N", "Ri Cp", "", "703", "Lg", "G2 V M4 V"],
    ["0203", "", "X400000-0", "", "Ba Va", "R", "012", "Na", "M1 V"],
    ["1204", "Tess, Far", "???????-?", "", "", "A", "???", "Na", "K0 III D"],
]
TAB = "".join("\t".join(row) + "\n" for row in ROWS)
COLUMNS = """\
# Made for a test
Hex  Name      UWP       B Remarks Z PBG A  Stellar
---- --------- --------- - ------- - --- -- ---------
0101 Ambré     A788899-C N Ri Cp   - 703 Lg G2 V M4 V
0203           X400000-0 - Ba Va   R 012 Na M1 V
1204 Tess, Far ???????-? -         A ??? Na K0 III D
"""
LEGACY = """\
A sector for a test
@SUB-SECTOR: A
Ambré    0101 A788899-C  N Ri Cp           703 Lg G2 V M4 V
         0203 X400000-0    Ba Va        R  012 Na M1 V
Tess, Far1204 ???????-?                 A  ??? Na K0 III D
$0101 0203
"""


def read(text, metadata=None):
    xml = metadata and f"<Sector>\n{metadata}\n</Sector>".encode()
    return read_chart(text.encode(), "Test Reach.sec", xml)


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def test_a_world_keeps_its_columns_and_gains_their_meaning():
    draft = read(TAB)
    first, empty, unknown = draft.places
    assert (draft.chart.name, draft.chart.columns, draft.chart.rows) == ("Test Reach", 32, 40)
    assert first.imported == dict(zip(ROWS[0], ROWS[1], strict=True))
    assert (first.spot, first.stars, first.tech_level) == ((1, 1), ("G2 V", "M4 V"), 4)
    assert (empty.name, empty.civilised, empty.zone) == ("Unnamed 0203", False, "red")
    assert (unknown.civilised, unknown.tech_level, unknown.zone) == (True, None, "amber")
    assert draft.routes == draft.factions == []


@pytest.mark.parametrize(
    "data",
    [
        COLUMNS.encode(),
        LEGACY.encode("cp1252"),
        TAB.rstrip().encode(),
        COLUMNS.rstrip().encode(),
        TAB.replace("\n", "\r\n").encode("utf-16"),
        TAB.replace("\n", "\r").encode("utf-8-sig"),
        saved([row[::-1] for row in ROWS]).encode(),
        saved([["My sector", ""], [], *ROWS, [""] * 9], delimiter=";").encode("cp1252"),
        saved([[cell.upper() for cell in ROWS[0]], *ROWS[1:]], quoting=csv.QUOTE_ALL).encode(),
        saved([[cell.lstrip("0") for cell in row] for row in ROWS]).encode(),
    ],
    ids=range(10),
)
def test_every_form_of_a_sector_gives_the_same_worlds(data):
    assert read_chart(data, "x.txt").places == read(TAB).places


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Kiv.  0101 B564500-B N Ag Ni   R456Lg", {"Name": "Kiv", "Zone": "R", "Allegiance": "Lg"}),
        ("Kiv 0101 B564500-B            A 100 J- F2 V", {"Bases": "", "Zone": "A", "PBG": "100"}),
        ("Kiv 0101 B564500-B  A           100 -- ", {"Bases": "A", "Zone": "", "Stars": ""}),
        ("Kiv 0101 B564500-B  Ni  905 A5 M7 III", {"Allegiance": "A5", "Stars": "M7 III"}),
        ("Kiv 0101 B564500-B  Ni  905    M7 III", {"Allegiance": "", "Stars": "M7 III"}),
        ("Kiv 2001 0101 B564500-B NS O:0102  100 LgAb", {"Name": "Kiv 2001", "Bases": "NS"}),
        ("     0101 XXXXXXX-X              XX2 -- M4 V", {"Bases": "", "PBG": "XX2"}),
        ("Kiv 0101 B564500-B    Ni", {"Remarks": "Ni", "Allegiance": ""}),
        ("0101 B564500-B N Ag Ni          Lg A G", {"Remarks": "Ag Ni", "Allegiance": "Lg"}),
        (
            "0101 Kiv  B564500-B Ag Ni  { 2 } (A46+2) [1716] Bc N A 503 6 LgAb M0 V",
            {"Name": "Kiv", "{Ix}": "{ 2 }", "Bases": "N", "W": "6", "Stars": "M0 V"},
        ),
        (
            "Kiv 0101 B564500-B  S Ni {Camp 101 of old} A  100 Lg M0 V",
            {"Bases": "S", "Remarks": "Ni {Camp 101 of old}", "Zone": "A", "PBG": "100"},
        ),
        (
            "Kiv 0101 B564500-B  N Ni { -1 } {Old War}    100 Lg",
            {"Bases": "N", "Remarks": "Ni {Old War}", "{Ix}": "{ -1 }"},
        ),
        (
            "0101 Kiv  B564500-B Ni {Old War} { 2 } (A46+2) [1716] - N - 503 6 LgAb",
            {"Remarks": "Ni {Old War}", "{Ix}": "{ 2 }", "Bases": "N"},
        ),
        ("Kiv 0101 B564500-B  J Ni Tz A    703 Lg", {"Remarks": "Ni Tz A", "Zone": ""}),
        ("Kiv 0101 ???????-?    {Anomaly}     ??? --", {"Remarks": "{Anomaly}"}),
    ],
)
def test_old_and_untidy_lines_are_read(line, expected):
    assert read(line + "\n").places[0].imported.items() >= expected.items()


@pytest.mark.parametrize(
    ("written", "stars"),
    [("K9V M0D", ("K9 V", "M0 D")), ("F7 IV [BD] *DA", ("F7 IV", "BD", "DA")), ("Un", ())],
)
def test_stars_are_found_however_they_are_written(written, stars):
    assert read(f"Kiv 0101 B564500-B  Ni   100 Na {written}\n").places[0].stars == stars


def test_lines_that_cannot_be_used_are_reported_by_number():
    draft = read(TAB + "0101\tTwin\tB111111-1\nxx\tLost\tB111111-1\n3550\tOdd\tB11\t\n")
    assert [place.name for place in draft.places][3:] == ["Odd"]
    assert [fault[:6] for fault in draft.report[1:]] == ["Line 5", "Line 6", "Line 7"]
    assert "Twin" in draft.places[0].notes[0].text
    assert (draft.chart.columns, draft.chart.rows) == (35, 50)


def test_a_stray_quotation_mark_in_a_tab_file_is_part_of_the_name():
    assert read(TAB.replace("Ambré", '"Old Kiv')).places[0].name == '"Old Kiv'


def test_routes_take_offsets_and_are_merged():
    draft = read(
        TAB,
        """<Name>Elsewhere</Name><Credits>Someone</Credits><Routes>
        <Route Start="0101" End="0203"/><Route Start="0203" End="0101" Type="Trade"/>
        <Route Start="0101" End="3240" EndOffsetX="-1" EndOffsetY="-1"/>
        <Route Start="0101" End="here"/></Routes>""",
    )
    assert [(r.a, r.b, r.imported) for r in draft.routes] == [
        ((1, 1), (2, 3), {"Type": "Trade"}),
        ((1, 1), (0, 0), {}),
    ]
    assert draft.report[-1].startswith("Metadata line 5")
    assert draft.chart.name == "Elsewhere"
    assert "<Credits>Someone</Credits>" in draft.chart.imported["Metadata"]


def test_a_border_holds_the_hexes_on_and_inside_it():
    league, other = read(
        TAB,
        """<Allegiances><Allegiance Code="Lg">League</Allegiance></Allegiances><Borders>
        <Border Allegiance="Lg">0304 0403 0503 0603 0704 0705 0706 0606 0507 0406 0306 0305</Border>
        <Border Allegiance="Lg">0000 0100 0101 0001 0000</Border>
        <Border Label="Free">0805</Border></Borders>""",
    ).factions[::-1]
    assert set(league.territory) == {(1, 1), (5, 5), *within(Spot(5, 5), 2)}
    assert (league.name, other.name, other.territory) == ("League", "Free", ((8, 5),))
    assert league.colour != other.colour


def test_metadata_beside_the_file_is_found_in_any_letter_case(tmp_path):
    (tmp_path / "Reach [2].tab").write_bytes(TAB.encode())
    (tmp_path / "REACH [2].XML").write_text("<Sector><Name>Found</Name></Sector>")
    assert read_chart_file(tmp_path / "Reach [2].tab").chart.name == "Found"


@pytest.mark.parametrize(
    ("data", "metadata", "cause"),
    [
        (b"", None, "empty"),
        (b"a\n" * 200_001, None, "200,000 lines"),
        (b"Dear diary,\nnothing happened.\n", None, "not a sector"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "binary"),
        (b"<?xml version='1.0'?><Sector/>", None, "no worlds"),
        (b"Hex\tName\tUWP\n", None, "no worlds"),
        (b"Hex,Name\n301001,Far\n", None, "300 × 300"),
        (TAB.encode(), b"<Sector><Routes><Route Sta", "cut off"),
        (TAB.encode(), b"border 0101\n" * 501, "500 borders"),
        (b"sector Reach\nroute 0101 0102\n", None, "MSEC"),
        (TAB.encode(), b'<!DOCTYPE a [<!ENTITY b "c">]><Sector>&b;</Sector>', "entities"),
    ],
    ids=range(11),
)
def test_what_is_no_sector_is_refused_with_the_cause(data, metadata, cause):
    with pytest.raises(Refusal, match=cause):
        read_chart(data, "x.tab", metadata)


@pytest.mark.parametrize("text", [TAB, COLUMNS, LEGACY], ids=["tab", "columns", "legacy"])
def test_a_file_cut_anywhere_before_its_last_allegiance_is_refused(text):
    start = text.rindex("\n", 0, text.index("1204")) + 1
    for end in range(start + 1, text.rindex("Na") + 2):
        with pytest.raises(Refusal, match="cut off"):
            read(text[:end])


@pytest.mark.parametrize("text", [TAB, COLUMNS, LEGACY], ids=["tab", "columns", "legacy"])
def test_a_last_world_with_no_stars_and_no_line_break_is_whole(text):
    assert len(read(text[: text.rindex("Na") + 2]).places) == 3


@pytest.mark.parametrize(
    ("name", "worlds"),
    [
        ("Spinward Marches.tab", 439),
        ("Aerenfors.sec", 465),
        ("Datsatl.txt", 318),
        ("legend.sec", 33),
        ("legend.t5col", 33),
    ],
)
def test_real_sectors_lose_no_world(samples, name, worlds):
    assert len(read_chart_file(samples / name).places) == worlds


def test_real_borders_hold_just_the_worlds_of_their_allegiance(samples):
    draft = read_chart_file(samples / "Spinward Marches.tab")
    assert len(draft.routes) == 127
    for faction in draft.factions:
        code = faction.imported["Allegiance"]
        loyal = {place.spot for place in draft.places if place.imported["Allegiance"] == code}
        assert loyal == {place.spot for place in draft.places} & set(faction.territory)


@st.composite
def mangled(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        scrap = draw(st.text('\t\n,;"-#0 A(){}<>é²', max_size=4) | st.text(max_size=4))
        text = text[:at] + scrap + text[at + draw(st.integers(0, 20)) :]
    return text.encode()


XML = '<Sector><Route Start="0101" End="0203"/><Border>0101 0501 0505</Border></Sector>'
JUMPS = ["From,To\nA,B\nB,(C)\nC,A\n", "A - B\nB -> (C)\n"]


@given(st.binary() | mangled([TAB, COLUMNS, LEGACY, *JUMPS]), st.none() | mangled([XML]))
def test_any_file_gives_a_sound_chart_or_a_refusal(data, metadata):
    with contextlib.suppress(Refusal):
        draft = read_chart(data, "x", metadata)
        assert all(draft.chart.box.holds(place.spot) for place in draft.places)
        assert msgspec.json.decode(msgspec.json.encode(draft.places), type=list[Place])
