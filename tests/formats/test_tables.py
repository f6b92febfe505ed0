import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from farlane.dice.notation import is_dice
from farlane.errors import Refusal
from farlane.formats.tables.reader import read_table_text

SITES = [("1-2", "Surface"), ("3-4", "Moon"), ("5", "Belt"), ("6", "Deep space")]


def rows_of(text, dice=""):
    return [(row.roll, row.result) for row in read_table_text(text, dice).rows]


@pytest.mark.parametrize(
    "text",
    [
        "1-2 Surface\n3-4 Moon\n5 Belt\n6 Deep space",
        "1–2: Surface\r\n3 — 4: Moon\r\n5: Belt\r\n6: Deep space\r\n",
        "- **1-2** Surface\n- **3-4** Moon\n- **5** Belt\n- **6** Deep space",
        "(1 to 2) Surface\n(3 or 4) Moon\n(5) Belt\n(6) Deep space",
        "1-2 - Surface\n3-4 - Moon\n5 - Belt\n6 - Deep\n    space\n\nSee page 12.",
        "1-2\nSurface\n3-4\nMoon\n5\nBelt\n6\nDeep space",
        "1-2 Surface, 3-4: Moon, 5 Belt; 6 Deep space",
        "Site (d6): 1-2 Surface, 3-4 Moon,\n5 Belt, 6 Deep space",
        "1-2 Surface 3-4 Moon 5 Belt 6 Deep space",
        "d6   Result     d6  Result\n1-2  Surface    5   Belt\n"
        "3-4  Moon       6   Deep\n" + " " * 20 + "space",
        "1-2 Surface 5 Belt\n3-4 Moon 6 Deep space",
        "1-2 Surface   3-4 Moon\n5 Belt   6 Deep space",
        "Roll,Result\n1-2,Surface\n3-4,Moon\n5,Belt\n6,Deep space",
        "Sites;\n;\nResult;d6\nSurface;1-2\nMoon;3-4\nBelt;5\nDeep space;6\n;",
        "2-Jan,Surface\n03-Apr,Moon\n5,Belt\n6,Deep space",
        "Min\tMax\tText\n1\t2\tSurface\n3\t4\tMoon\n5\t5\tBelt\n6\t6\tDeep space",
        "Result,Weight\nSurface,2\nMoon,2\nBelt,1\nDeep space,1",
        "1-2\tSurface\t5\tBelt\n3-4\tMoon\t6\tDeep space",
        "| dice: 1d6 | Site |\n|--|---|\n|1-2|[[a\\|Surface]]|\n"
        "|3-4|**Moon**|\n|5|Belt|\n|6|Deep space|\n\n^id",
        "6 Deep space\n5 Belt\n3-4 Moon\n1-2 Surface",
    ],
)
def test_a_table_reads_the_same_however_it_is_laid_out(text):
    assert rows_of(text) == SITES
    assert read_table_text(text).dice == "d6"


@pytest.mark.parametrize(
    ("rolls", "dice"),
    [
        ("2-6 7 8-12", "2d6"),
        ("2-6 7-11 12+", "2d6"),
        ("3-10 11-18", "3d6"),
        ("11-16 21-36 41-66", "d66"),
        ("01-50 51-95 96-00", "d100"),
        ("00-49 50-99", "d100-1"),
        ("1-10 11-20", "d20"),
        ("1-3 4-7", "d7"),
    ],
)
def test_the_dice_are_worked_out_from_the_numbers(rolls, dice):
    assert read_table_text("\n".join(f"{roll} Thing" for roll in rolls.split())).dice == dice


def test_a_heading_gives_the_title_and_dice_and_the_user_overrides_them():
    text = "Drive mishaps (2D6)\nRoll Result\n4 or less Fire\n5-11 Smoke\n12+ Calm"
    table = read_table_text(text)
    assert (table.title, table.dice) == ("Drive mishaps", "2d6")
    assert rows_of(text) == [("2-4", "Fire"), ("5-11", "Smoke"), ("12+", "Calm")]
    assert read_table_text(text, "3d6").dice == "3d6"


def test_numbers_within_a_row_stay_in_it():
    text = "1 Pay 2 credits, or\n10 days pass\n2 Lose\n3 crates\n3 2d6 pirates\n4 Find 5 coins"
    assert rows_of(text) == [
        ("1", "Pay 2 credits, or 10 days pass"),
        ("2", "Lose 3 crates"),
        ("3", "2d6 pirates"),
        ("4", "Find 5 coins"),
    ]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("1-95 Gain 96 credits\n96-00 Win", ("96-100", "Win")),
        ("1 Ice\n2 Rock\n3 Moon: 1-3 dead, 4-6 alive", ("3", "Moon: 1-3 dead, 4-6 alive")),
        ("It takes\n3 days to fix.\n2 Boom\n3-12 **Fizz**", ("3-12", "Fizz")),
        ("1,2 Attack\n3,4 Flee", ("3-4", "Flee")),
    ],
)
def test_stray_numbers_make_no_rows(text, last):
    rows = rows_of(text)
    assert rows[-1] == last
    assert len({roll.split("-")[0] for roll, _ in rows}) == len(rows)


def test_a_title_may_open_with_a_number():
    assert read_table_text("100 Trinkets\n1 Key\n2 Cup").title == "100 Trinkets"


@pytest.mark.parametrize(
    "text",
    [
        "A key\n2 cups\n10 credits",
        "Loot\n\nA key\n2 cups\n10 credits",
        "Loot\n• A key\n• 2 cups\n• 10\n  credits",
        "1. A key\n1. 2 cups\n1. 10 credits",
        "Loot: A key, 2 cups, 10 credits",
    ],
)
def test_a_bare_list_has_no_dice(text):
    assert rows_of(text) == [("", "A key"), ("", "2 cups"), ("", "10 credits")]
    assert read_table_text(text).dice == ""


def test_gaps_and_overlaps_are_kept_for_the_preview():
    assert [roll for roll, _ in rows_of("1-3 Ice\n3-4 Rock\n6 Gas")] == ["1-3", "3-4", "6"]


@pytest.mark.parametrize("key", ["text", "description"])
def test_foundry_html_becomes_words_and_plain_dice(key):
    words = "<p>Lose [[/r 1d6 # hull]]{some} Hull</p><p>to @UUID[Actor.x]{Maw &amp; Co}</p>"
    results = [{"range": [1, 5], key: words}, {"range": [6, 6], "name": "Calm"}]
    text = json.dumps({"name": "Perils", "formula": "1d6", "results": results})
    assert rows_of(f"```json\n{text}\n```\n") == rows_of(text)
    assert rows_of(text) == [("1-5", "Lose 1d6 Hull to Maw & Co"), ("6", "Calm")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Just a sentence.", "not a table"),
        ("1 Ice\n2 Rock\n3 Gas\nNames\n1 Ada\n2 Bo", "2 tables here.* line 4"),
        ("1 Ice   1 Ada\n2 Rock   2 Bo\n3 Gas   3 Cy", "side by side"),
        ("1 pay 2 coins 2 nothing 3 flee", "more than one place"),
        ("1-2 Ice\n6-3 Rock", "backwards"),
        ("1,Ice\n2,Rock\n3/4/2026,Gas", "line 3"),
        ('{"name": "Perils", "results": [', "cut off"),
        ("%,Hazard\nn/a,Ice\n60,Rock\n30,Gas", "line 2, “n/a” is not a weight"),
        ("d4,Hazard\nI,Ice\n2,Rock\n3-4,Gas", "line 2, “I” is not a roll"),
        ('{"name": "Ada"}', "not a Foundry"),
        pytest.param("thing\n" * 10_001, "10,000 rows", id="long"),
    ],
)
def test_what_is_not_one_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_table_text(text)


def test_the_samples_load(samples):
    oracle = read_table_text((samples / "oracle.md").read_text("utf-8"))
    assert (oracle.title, oracle.dice) == ("Foo Oracles Campaign 1", "d36")
    assert [row.roll for row in oracle.rows] == ["1-12", "13-24", "25-36"]
    ships = read_table_text((samples / "foundry-starship-encounters.json").read_text("utf-8"))
    assert (ships.dice, len(ships.rows)) == ("2d6", 11)


PIECES = [
    *["1", "2", "3", "6", "0", "00", "12+", "1-2", "-1", "999999", "2d6", " or less", "2-Jan"],
    *["\n", "\n", " ", "  ", "\t", ",", ";", "|", "---", '"', ":", ".", "- ", "#", "\ud800"],
    *["Ice", "rock", "Roll", "Result", "Weight", "Max", "dice: ", "{", '{"results":[{}]}'],
]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_a_table_or_a_refusal(text):
    try:
        table = read_table_text(text)
    except Refusal:
        return
    assert table.rows
    assert all(row.result and bool(row.roll) == is_dice(table.dice) for row in table.rows)
