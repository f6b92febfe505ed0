"""Every export must pass Traveller Map's own field rules, and say what is true."""

import lzma
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from farlane.formats.charts import read_chart
from farlane.formats.traveller.valid_values import valid_row
from farlane.formats.traveller.writer import traveller_sector
from farlane.world.systems import System
from farlane.worldgen.goods import trade_at
from farlane.worldgen.trade_codes import revised_remarks, trade_codes
from support.campaigns import game_in
from support.commands import document, farlane
from support.traveller_map import accepted_worlds, expected_codes

FIXTURES = Path(__file__).parents[1] / "fixtures"
CHARTS = FIXTURES / "charts"


@pytest.fixture
def imported(tmp_path):
    def make(chart):
        if isinstance(chart, str):
            (tmp_path / "chart.txt").write_text(chart, encoding="utf-8")
            chart = tmp_path / "chart.txt"
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.farlane"
        farlane("new", file, "--from", chart, "--seed", 1, "--no-crew")
        return file

    return make


@pytest.fixture
def tab(exported):
    return lambda file, **how: next(iter(exported(traveller_sector, file, **how).files.values()))


@pytest.fixture
def worlds(tab):
    return lambda file, **how: accepted_worlds(tab(file, **how))


def column(worlds, heading):
    return [world[heading] for world in worlds.values()]


def edit(file, name, *words):
    with game_in(file) as game:
        orbit = game.records.get(System, game.find_place(name).id).main_orbit
    farlane("system", file, name, "--orbit", orbit, *words)


def test_legacy_bases_and_zones_become_todays(imported, worlds):
    found = worlds(imported(CHARTS / "legacy-bases.sec"))
    assert column(found, "Bases") == ["NS", "NW", "KM", "", "S"]
    assert column(found, "Zone") == [""] * 5


def test_a_world_with_only_a_profile_gets_its_codes_and_an_unknown_pbg(imported, worlds):
    found = worlds(imported(CHARTS / "no-pbg.csv"))
    assert column(found, "PBG") == ["???", "???"]
    assert column(found, "Remarks") == ["Pa Ph Ri", "Ag Ni Pr"]


@pytest.mark.parametrize("release", ["this", "first"])
def test_braced_remarks_are_remarks(imported, worlds, tmp_path, release):
    if release == "first":
        file = tmp_path / "old.farlane"
        saved = lzma.decompress((CHARTS / "legacy-braces-format-1.json.xz").read_bytes())
        (tmp_path / "old.json").write_bytes(saved)
        farlane("new", file, "--from", tmp_path / "old.json")
    else:
        file = imported(CHARTS / "legacy-braces.sec")
    found = worlds(file)
    assert column(found, "Bases") == ["N", ""]
    assert column(found, "Nobility") == column(found, "{Ix}") == ["", ""]
    assert column(found, "Remarks") == ["Ri {Trade Post}", "Ag {Old War} {Fuel Dump}"]


def test_odd_legacy_values_are_made_valid_or_kept_as_remarks_and_then_stay(imported, tab):
    first = tab(
        imported(
            "One   0101 B564500-B  F Ag Ni        D  502 So K9V M0 D\n"
            "Two   0102 F56B5O0-B  K Ag Ni           5G2 So F7 IV [BD] *DA\n"
            "Three 0103 Y564500-B  H Ag Ni        U  XXX -- Un\n"
            "Four  0104 B564500-B  * Ag Ni          Lg A G\n"
        )
    )
    found = accepted_worlds(first)
    assert column(found, "UWP") == ["B564500-B", "?56?500-B", "X564500-B", "B564500-B"]
    assert column(found, "Bases") == ["K", "KM", "CK", ""]
    assert column(found, "Zone") == ["", "", "U", "A"]
    assert column(found, "PBG") == ["502", "5?2", "XXX", "???"]
    assert column(found, "Stars") == ["K9 V D", "F7 IV BD D", "", ""]
    assert [remarks.removeprefix("Ag Ni ") for remarks in column(found, "Remarks")] == [
        *("{Zone: D}", "{UWP: F56B5O0-B} {PBG: 5G2}", "{Stars: Un}", "{Bases: *}")
    ]
    assert accepted_worlds(tab(imported(first.decode()))) == found


def test_a_spreadsheets_words_become_codes(imported, exported):
    file = imported(
        "Hex;Name;UWP;Bases;Zone;Allegiance;Ix;Nobility;Stars\n"
        "101;One;a788899-c;Scout, Naval base;Amber;Free Worlds;-1;Duke;G2\n"
        "102;Two;;None;Green;Free Worlds;+2;Bc;yellow\n"
        "103;Three;B56450-B;SN;red;Im;;;\n"
    )
    farlane("set", file, "place", "One", "field.N=north", "field.B=big", "field.Stellar=very")
    sector, metadata = exported(traveller_sector, file).files.values()
    found = accepted_worlds(sector)
    assert column(found, "Bases") == ["NS", "", "NS"]
    assert column(found, "Zone") == ["A", "", "R"]
    assert column(found, "{Ix}") == ["{ -1 }", "{ +2 }", ""]
    assert column(found, "Allegiance") == ["Fr", "Fr", "Im"]
    assert b'<Allegiance Code="Fr">Free Worlds<' in metadata
    assert found["0101"]["N (own)"] == "north"


_CELL = st.text("ABGKSXY0159?-{} ,/Iéß", max_size=10) | st.builds(
    "{}-{}".format, st.text("AFYOIX09?", min_size=7, max_size=7), st.sampled_from("0IZ")
)
_CHECKED = ("UWP", "Bases", "Zone", "PBG", "Stars", "{Ix}", "Nobility")


@settings(max_examples=40)
@given(st.fixed_dictionaries(dict.fromkeys(_CHECKED, _CELL)), st.booleans())
def test_any_cells_are_made_valid(cells, legacy):
    row = valid_row({"Hex": "0101", "Name": "", "Allegiance": "So"} | cells, legacy).cells
    assert accepted_worlds("\n".join(map("\t".join, (row, row.values()))).encode())


@pytest.mark.parametrize(
    "name", ["Datsatl.txt", "legend.sec", "nomad-sector.csv", "argus-psi.json"]
)
def test_the_site_takes_every_world_of_a_real_file(samples, imported, worlds, name):
    file = imported(samples / name)
    assert len(worlds(file)) == len(worlds(file, players=True)) == len(document("places", file))


def test_a_hidden_tag_stays_out_of_the_players_export(imported, tab):
    file = imported(CHARTS / "swn-hidden-tag.json")
    assert list(accepted_worlds(tab(file))) == ["0101", "0201"]
    assert b"Puppet" not in tab(file, players=True)


def test_rolled_worlds_have_their_codes_and_the_players_get_only_what_they_know(worlds, tmp_path):
    farlane("new", file := tmp_path / "a.farlane", "--seed", 3, "--size", "12x12")
    systems = [world for world in worlds(file).values() if "Anomaly" not in world["Remarks"]]
    assert len(systems) > 20
    for world in systems:
        assert set(world["Remarks"].split()) == expected_codes(world["UWP"])
    seen = worlds(file, players=True)
    known = [w["Hex"] for w in systems if seen.get(w["Hex"], {}).get("Remarks")]
    assert known == [here := document("status", file)["hex"]]
    assert seen[here] == worlds(file)[here]


def test_an_edit_keeps_the_codes_true_on_the_page_in_the_market_and_in_exports(imported, worlds):
    file = imported("Kiv 0101 B564500-B  N Ag Ni Cp {Hi Tech In Ruins} (Vessa)2   A 502 Im K1 V\n")
    with game_in(file) as game:
        before = trade_at(game, game.find_place("Kiv"))
    edit(file, "Kiv", "atmosphere=None", "water=None")
    (world,) = worlds(file).values()
    assert (world["UWP"], world["Remarks"]) == ("B500500-B", "Ni Va Cp {Hi Tech In Ruins} (Vessa)2")
    assert worlds(file, players=True)["0101"] == world
    assert document("show", file, "Kiv")["imported"]["Remarks"] == world["Remarks"]
    with game_in(file) as game:
        after, goods = trade_at(game, game.find_place("Kiv")), game.book.goods
    farmed = {name for name, good in goods.items() if "Ag" in good.made_on}
    assert farmed <= {*before.made, *before.specialities}
    assert not {"Grain", "Meat"} & set(after.made)
    farlane("undo", file)
    assert worlds(file)["0101"]["Remarks"].startswith("Ag Ni Cp")


def test_a_trait_in_the_users_own_words_gives_no_code(imported, worlds):
    file = imported("Kiv 0101 B564500-B  N Ag Ni Da   A 502 Im K1 V\n")
    edit(file, "Kiv", "atmosphere=Singing fog")
    farlane("set", file, "place", "Kiv", "zone=none")
    (world,) = worlds(file).values()
    assert (world["UWP"], world["Remarks"]) == ("B5?4500-B", "Ni")


@given(st.from_regex(r"\AA[0-9A-F]{2}[0-9A][0-9A-F]00-[0-9A-F]\Z"), st.sets(st.integers(1, 4)))
def test_codes_follow_the_profile_and_an_unknown_digit_adds_none(profile, unknown):
    assert set(trade_codes(profile)) == expected_codes(profile)
    partly = "".join("?" if place in unknown else digit for place, digit in enumerate(profile))
    assert set(trade_codes(partly)) <= expected_codes(profile)


@pytest.mark.parametrize(
    ("remarks", "was", "now", "expected"),
    [
        ("Lo Ni S8", "C534336-9", "A534330-A", "Lo Ni S8"),
        ("Ni Ht", "C534436-C", "C534436-8", "Ni"),
        ("Ba Di(Old Ones) Va", "X400000-0", "X400200-5", "Lo Va Di(Old Ones)"),
        ("Ag Ni", "C5??536-9", "C5??636-9", "Ni Ag"),
        ("Ag Ni", "C5??536-9", "C5??936-9", "Hi"),
    ],
)
def test_only_the_remarks_that_an_edit_bears_on_change(remarks, was, now, expected):
    assert sorted(revised_remarks(remarks, was, now).split()) == sorted(expected.split())


def test_a_hidden_factions_code_is_kept_from_the_players(imported, worlds, tmp_path):
    shutil.copy(CHARTS / "routes.msec", tmp_path / "chart.msec")
    file = imported((CHARTS / "legacy-bases.sec").read_text())
    farlane("set", file, "place", "Quillon", "visited=yes")
    assert worlds(file, players=True)["0101"]["Allegiance"] == "Im"
    farlane("hide", file, "faction", "Im")
    assert "Im" not in column(worlds(file, players=True), "Allegiance")


def test_no_cell_is_a_formula_and_each_reads_back_the_same(imported, tab):
    texts = ["=1+1", "+Plus", "-Minus", "@Home", "'=Quoted", "'Tis", "-", "-5"]
    rows = "".join(f"010{n},W{n},B564500-B,=A{n},-120\n" for n in range(1, 9))
    file = imported("Hex,Name,UWP,Remarks,RU\n" + rows)
    for number, text in enumerate(texts, 1):
        farlane("set", file, "place", f"010{number}", f"name={text}", f"field.@Own={text}")
    data = tab(file)
    cells = [cell for line in data.decode().splitlines() for cell in line.split("\t")]
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"-120"}
    assert len(accepted_worlds(data)) == 8
    places = read_chart(data, "again.tab").places
    assert [place.name for place in places] == [p.fields["@Own"] for p in places] == texts
    assert places[0].imported["Remarks"] == "=A1"
