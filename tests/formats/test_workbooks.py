"""The fixtures were saved by LibreOffice 7.4, but for worlds.xlsx, stray.xlsx and
crew-sheets.xlsx (openpyxl), and password.xlsx (msoffcrypto-tool)."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import farlane
from farlane import Refusal, limits
from farlane.formats.charts import read_chart
from farlane.formats.workbooks.reader import read_workbook

FILES = Path(__file__).parents[1] / "fixtures" / "workbooks"
KINDS = ("xlsx", "xls", "ods")


def saved(name):
    return (FILES / name).read_bytes()


def rezipped(name, part, change):
    made = BytesIO()
    with ZipFile(FILES / name) as old, ZipFile(made, "w", ZIP_DEFLATED) as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == part else old.read(each))
    return made.getvalue()


def test_a_workbook_of_worlds_is_told_by_its_content():
    draft = read_chart(saved("worlds.xlsx"), "worlds.csv")
    assert [tuple(place.spot) for place in draft.places] == [(1, 1), (2, 3)]


def test_a_jump_list_keeps_a_name_that_is_a_number():
    draft = read_chart(saved("jumps.ods"), "jumps.ods")
    assert {place.name for place in draft.places} == {"Sol", "61", "Vega"}


@pytest.mark.parametrize("kind", KINDS)
def test_cells_come_in_as_they_were_typed(kind):
    sheets = {sheet.name: sheet for sheet in read_workbook(saved(f"campaign.{kind}")).sheets}
    assert list(sheets) == ["Read me", "Worlds", "Crew", "Hazards", "Signals"]
    worlds = [line.split("\t") for line in sheets["Worlds"].as_text().text.split("\n")]
    assert worlds[3][:5] == ["Ålborg", "101", "023", "7.5%", "2024-03-09"]
    assert worlds[4][:4] == ["Brine", "203", "100", "30%"]
    signals = sheets["Signals"].as_text(rolls=True).text.split("\n")[1:5]
    assert [line.split("\t")[0] for line in signals] == ["1-2", "3-4", "5", "6-20"]


def test_each_import_takes_its_own_sheet_and_the_players_learn_of_no_other(tmp_path):
    book = FILES / "campaign.xlsx"
    draft = read_chart(book.read_bytes(), book.name)
    assert draft.report[:2] == [
        "Read the sheet “Worlds”, and not “Read me”, “Crew”, “Hazards” or “Signals”.",
        "Left out 1 hidden sheet.",
    ]
    assert "line 6" in " ".join(draft.report).lower()  # its row, after a cell of two lines
    with farlane.new(tmp_path / "a.farlane", from_=book, seed=1) as campaign:
        assert {place.name for place in campaign.places()} == {"Ålborg", "Brine"}
        crew = campaign.add("crew", from_=book, preview=True)
        assert [member.name for member in crew.members] == ["Ida Voss", "Bram"]
        table = campaign.rules.table(book, as_="own.hazards", preview=True)
        assert {row.result for row in table.rows} == {"Meteor", "Dust, thick", "Flare"}
        campaign.export(tmp_path / "all.json", format="json")
        campaign.export(tmp_path / "players.json", format="json", players=True)
    everything, players = ((tmp_path / f"{n}.json").read_text("utf-8") for n in ("all", "players"))
    assert "Smugglers’ Rest" not in everything and "Traitors" not in everything
    assert "Read me" in everything and "Read me" not in players


@pytest.mark.parametrize("kind", KINDS)
def test_one_far_cell_is_refused_by_its_place(kind):
    with pytest.raises(Refusal, match=r"“Worlds” reaches row (1,048,576|65,536) and column"):
        read_workbook(saved(f"stray.{kind}"))


def test_repeated_rows_count_as_cells():
    row = b"<table:table-row "
    many = row + b'table:number-rows-repeated="999999999" '
    data = rezipped("jumps.ods", "content.xml", lambda xml: xml.replace(row, many, 1))
    with pytest.raises(Refusal, match="1,000,000 cells"):
        read_workbook(data)


@pytest.mark.parametrize(
    ("limit", "most", "message"),
    [("WORKBOOK_BYTES", 10_000, "unpacks to more"), ("WORKBOOK_SHEETS", 5, "more than 5 sheets")],
)
def test_the_other_limits_hold(monkeypatch, limit, most, message):
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(Refusal, match=message):
        read_workbook(saved("campaign.xlsx"))


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_is_cut_off_is_called_damaged(kind):
    with pytest.raises(Refusal, match="damaged or cut off"):
        read_workbook(saved(f"campaign.{kind}")[:3000])


def test_damage_that_only_loading_finds_is_refused_too():
    data = rezipped("campaign.xlsx", "xl/sharedStrings.xml", lambda xml: xml[:400])
    with pytest.raises(Refusal, match="damaged"):
        read_workbook(data)


def test_a_password_and_another_kind_of_archive_are_named():
    with pytest.raises(Refusal, match="password"):
        read_workbook(saved("password.xlsx"))
    letter = rezipped("jumps.ods", "mimetype", lambda kind: kind.replace(b"spreadsheet", b"text"))
    with pytest.raises(Refusal, match="archive or a document"):
        read_workbook(letter)


def test_a_crew_comes_with_its_ship_and_stash_sheets(tmp_path):
    with farlane.new(tmp_path / "c.farlane", size="3x3", seed=1) as campaign:
        crew = campaign.add("crew", from_=FILES / "crew-sheets.xlsx", preview=True)
    assert [member.name for member in crew.members] == ["Ana", "Bryn"]
    assert (crew.ship["name"], crew.ship["hull"]) == ("Heron", "30")
    assert crew.totals == {"ship_debt": "12", "credits": "9"}
    assert [item.label for item in crew.stash] == ["Stim pack ×2", "Jammer (broken)"]
    assert not crew.unused and "not “Foes”" in crew.report[0]
