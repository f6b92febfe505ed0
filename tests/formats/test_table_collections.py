"""Many tables at once: a Datasworn book, a folder and a workbook."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

import farlane
from farlane import Refusal
from farlane.dice.seeded import SeededSource
from farlane.formats.rule_files import read_rules
from farlane.formats.table_collections import TableFile, files_at, find_tables
from farlane.formats.tables.foundry import roll_table
from farlane.rulebook.phrases import fill_braces
from farlane.rulebook.standard_pack import standard
from farlane.rulebook.table_collections import checked, with_tables

FIXTURES = Path(__file__).parents[1] / "fixtures"
BOOK = FIXTURES / "datasworn.json"
CARGO, KIND, PLACE = (f"own.driftwood.wrecks.{key}" for key in ("cargo", "kind", "name.place"))
CREDIT = (
    "Adapted from Driftwood Oracles, by The Farlane project (https://example.org/driftwood). "
    "Licence: https://creativecommons.org/licenses/by/4.0"
)


def rules_with(files):
    found = checked(standard(), find_tables(files).tables)
    return with_tables(standard(), found, {each.name for each in found if each.state == "new"})


@pytest.fixture(scope="module")
def book():
    return rules_with(files_at([BOOK]))


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    return farlane.new(tmp_path_factory.mktemp("tables") / "a.farlane", size="3x3", seed=1).path


@pytest.fixture
def campaign(blank, tmp_path):
    return farlane.open(shutil.copy(blank, tmp_path / "a.farlane"))


def results(book, name, roll):
    table = book.table(name)
    result = table.rows[table.index_at(roll)].result
    return {fill_braces(result, book, SeededSource(str(seed))) for seed in range(150)}


def own(campaign):
    return {rule.name for rule in campaign.rules.list(house=True)}


def test_a_book_is_grouped_and_credited_table_by_table(book):
    cargo, place = book.table(CARGO), book.table(PLACE)
    assert (cargo.title, cargo.collection) == ("Wreck: Cargo", "Driftwood Oracles")
    assert (cargo.credit, place.group) == (CREDIT, "Wreck Oracles › Wreck Name")
    assert place.credit.endswith("by-nc-sa/4.0")
    assert roll_table(cargo, book.tables)["description"] == CREDIT


def test_rows_are_plain_words_with_their_other_columns(book):
    rows = book.table(CARGO).rows
    assert len(rows) == 5 and rows[2].result == "Lose 1d6 credits"
    assert all(row.text_only and not row.effects for row in rows)
    barge = book.table(KIND).rows[0]
    assert barge.result == "Old (barge)"
    assert barge.text == "Look: Slow, and laden. For more, roll 2 times on “Wreck: Cargo”."


def test_rows_roll_the_tables_that_they_call(book):
    pairs = {f"Verb + Noun: {v} + {n}" for v in ("Mend", "Hide") for n in ("Lantern", "Anchor")}
    assert results(book, CARGO, 7) == pairs
    assert results(book, KIND, 3) == {"Twins: Lantern; Lantern"}  # on 1d2, and duplicates are kept
    assert results(book, KIND, 5) == {"The Lantern of Brine", "The Anchor of Brine"}


def test_roll_twice_gives_two_other_rows_that_differ(book):
    rolled = results(book, CARGO, 10)
    pairs = {tuple(re.sub(r": \w+ \+ \w+", "", each[12:]).split("; ")) for each in rolled}
    rows = ("Salt", "Rope", "Lose 1d6 credits", "Verb + Noun")
    assert pairs == {(first, second) for first in rows for second in rows if first != second}


def test_the_newer_version_reads_the_same(book):
    text = BOOK.read_text("utf-8").replace("driftwood/oracles/", "oracle_rollable:driftwood/")
    text = text.replace("{{text:", "{{text>").replace("(id:", "(datasworn:")
    text = re.sub(r'"min": (\d+),\s+"max": (\d+)', r'"roll": {"min": \1, "max": \2}', text)
    text = re.sub(r'"min": null,\s+"max": null', '"roll": null', text)
    assert rules_with([TableFile("new.json", text.encode())]).house.tables == book.house.tables


def test_one_faulty_table_of_a_book_does_not_stop_the_rest():
    document = json.loads(BOOK.read_text("utf-8"))
    document["oracles"]["core"]["contents"]["verb"]["rows"] = "none"
    book = rules_with([TableFile("a.json", json.dumps(document).encode())])
    assert len(book.house.tables) == 4
    assert "Verb + Noun: (roll on Core: Verb) + Anchor" in results(book, CARGO, 7)


def test_a_book_comes_in_as_one_step_and_never_twice(campaign):
    assert len(campaign.rules.table(BOOK, preview=True).tables) == 5 and not own(campaign)
    campaign.rules.tables(BOOK)
    campaign.rules.effects(CARGO, 1, "credits 2")
    again = campaign.rules.tables(BOOK)
    assert again.nothing_changed and len(own(campaign)) == 5
    assert [each.name for each in again.tables if each.state == "differs"] == [CARGO]
    edited = campaign.rules.show(CARGO)
    assert (edited.rows[0].effects, edited.remarks) == (("credits 2",), [CREDIT])
    campaign.rules.tables(BOOK, replace=True)
    assert not campaign.rules.show(CARGO).rows[0].effects
    for _ in range(3):
        campaign.undo()
    assert not own(campaign)


def test_a_pack_and_a_vault_keep_the_credit(campaign, book, tmp_path):
    campaign.rules.tables(BOOK)
    campaign.rules.export(tmp_path / "pack.toml")
    assert read_rules(tmp_path / "pack.toml").house.tables == book.house.tables
    campaign.export(tmp_path / "vault", format="markdown")
    (page,) = (tmp_path / "vault").rglob("Wreck*Cargo.md")
    assert "by The Farlane project" in page.read_text("utf-8")


def test_a_book_is_removed_whole_once_nothing_rolls_it(campaign):
    campaign.rules.tables(BOOK)
    campaign.rules.when("arrival", CARGO, title="Salvage")
    with pytest.raises(Refusal, match="still in use"):
        campaign.rules.reset("driftwood oracles")
    campaign.rules.reset("salvage")
    campaign.rules.reset("driftwood oracles")
    assert not own(campaign)


def test_a_folder_gives_what_it_can_and_says_why_not_the_rest(campaign, tmp_path):
    files = {
        "weather.txt": "1-3 Rain\n4-6 Lose 2 credits",
        "ports/weather.csv": "d4,Result\n1-2,Fog\n3-4,Sun",
        "two.md": "# Birds\n1 Gull\n2 Tern\n\n# Fish\n1 Cod\n2 Eel",
        "gap.txt": "Gap (d6)\n1-2 One\n5-6 Two",
        "README.md": "Our tables\nPlease ask first\nThanks",
        "scan.pdf": "%PDF-1.4",
        ".git/HEAD": "ref: main",
    }
    for name, text in files.items():
        (tmp_path / "Sea" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "Sea" / name).write_text(text)
    brought = campaign.rules.tables(tmp_path / "Sea", skip=["fish"])
    assert own(campaign) == {"own.sea.weather", "own.sea.ports.weather", "own.sea.two.birds"}
    left = {each.file: each.state for each in brought.tables if each.state != "new"}
    assert left == {
        "Sea/gap.txt": "refused",
        "Sea/README.md": "doubtful",
        "Sea/scan.pdf": "refused",
    }
    assert "covers 3–4" in " ".join(brought.remarks)
    assert campaign.rules.show("own.sea.weather").rows[1].effects == ("credits -2",)
    # The same table, from a file that was chosen by itself.
    assert campaign.rules.tables(tmp_path / "Sea" / "weather.txt").nothing_changed


def test_a_workbook_gives_a_table_for_each_sheet_that_has_rolls():
    book = rules_with(files_at([FIXTURES / "workbooks" / "campaign.xls"]))
    hazards, signals = book.house.tables.values()
    assert [row.high - row.low + 1 for row in hazards.rows] == [10, 60, 30]
    assert [row.span for row in signals.rows] == ["1–2", "3–4", "5", "6–20"]
    assert (hazards.title, signals.title) == ("Hazards", "Signals")  # and not their columns'
    assert signals.rows[1].result == "A voice in the dark"


def test_all_of_starforged_comes_in_and_rolls():
    path = Path(os.environ.get("FARLANE_SAMPLES", "")) / "starforged.json"
    if not path.is_file():
        pytest.skip("FARLANE_SAMPLES has no starforged.json")
    book = rules_with(files_at([path]))
    assert len({table.title for table in book.house.tables.values()}) == 262
    rows = (row for table in book.house.tables.values() for row in table.rows)
    words = (fill_braces(f"{row.result} {row.text}", book, SeededSource("1")) for row in rows)
    assert not [each for each in words if re.search(r"[{}]|\]\(|\(roll on ", each)]
