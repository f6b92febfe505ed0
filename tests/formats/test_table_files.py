"""Tables as other tools save them and as books print them."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import farlane
from farlane.errors import Refusal
from farlane.formats.tables.files import table_from
from farlane.formats.tables.reader import read_table_text, read_tables
from farlane.formats.workbooks.reader import WorksheetText
from farlane.rulebook.standard_pack import standard
from farlane.rulebook.table_drafts import with_table
from support.commands import document, refusal
from support.commands import farlane as command

FILES = Path(__file__).parents[1] / "fixtures" / "tables"
SQUARE = (FILES / "grid-d66.txt").read_text("utf-8")
COLUMNS = (FILES / "three-columns.txt").read_text("utf-8")


def rows_of(text, **options):
    return [(row.roll, row.result) for row in read_table_text(text, **options).rows]


def pasted(text, **options):
    return table_from(WorksheetText(text), standard(), name="own.it", **options)


def odds_of(text):
    """Of the saved table, which is rolled on one die."""
    draft = pasted(text)
    table = with_table(standard(), draft).table("own.it")
    totals = range(table.dice.low, table.dice.high + 1)
    results = [table.rows[table.index_at(total)].result for total in totals]
    return {result: Fraction(results.count(result), len(results)) for result in results}


def foundry(formula, *ranges, name="Loot", weights=(), **more):
    results = [
        {"type": 0, "text": chr(65 + at), "range": span, "weight": weights[at] if weights else 1}
        for at, span in enumerate(ranges)
    ]
    return json.dumps({"name": name, "formula": formula, "results": results, **more})


@pytest.mark.parametrize(
    ("file", "title", "remark", "odds"),
    [
        ("foundry-formula-past-rows.json", "Dock trouble", "No row holds 4", [1 / 3] * 3),
        ("foundry-overlap.json", "Loot", "overlap", [1 / 2] * 2),
        ("roll20-export.txt", "Dock Trouble", "2 rows", [3 / 4, 1 / 4]),
        ("percent-weights.csv", "Hazard", "weights", [0.1, 0.6, 0.3]),
        ("two-headings.md", "Dock trouble", "line 2", [1 / 2] * 2),
        ("grid-d66.txt", "grid-d66", "36 rows, rolled on d66", [1 / 36] * 36),
        ("page-headers.txt", "Quayside events", "lines 1, 7–9 and 12", [1 / 4] * 4),
    ],
)
def test_a_file_is_saved_with_its_odds_and_says_how_it_was_read(sector, file, title, remark, odds):
    with farlane.open(sector) as campaign:
        saved = campaign.rules.table(FILES / file)
        [table] = campaign.rules.list(house=True)
        chances = campaign.odds("table", table=table.name).outcomes
    assert table.title == title
    assert remark in " ".join(saved.remarks)
    assert list(chances.values()) == pytest.approx(odds)


def test_datasworn_yaml_is_refused_with_a_pointer_to_the_json(sector):
    assert "JSON" in refusal("rules", sector, "table", FILES / "datasworn.yaml")


def test_each_column_can_be_rolled_by_itself_and_brought_again(sector):
    bring = ("rules", sector, "table", FILES / "three-columns.txt", "--as", "own.inn")
    assert "--columns each" in command(*bring, "--preview")
    command(*bring, "--columns", "each")
    command(*bring, "--columns", "each")
    names = {rule["name"] for rule in document("rules", sector, "list", "--house")}
    assert names == {"own.inn", "own.inn-first", "own.inn-second", "own.inn-third"}
    with farlane.open(sector) as campaign:
        second = [row.result for row in campaign.rules.show("own.inn-second").rows]
        [whole] = campaign.rules.show("own.inn").rows
    assert second == ["Dog", "Cat", "Fox", "Owl", "Elk", "Eel"]
    assert whole.result.count("{own.inn-") == 3


def test_the_effects_of_a_column_are_played():
    text = "d2,Toll,Sight\n1,Lose 2 credits,Fog\n2,Lose 3 credits,Rain"
    book = with_table(standard(), pasted(text, columns="each"))
    assert book.table("own.it").rows[0].effects == ("roll own.it-toll", "roll own.it-sight")


@pytest.mark.parametrize("gap", ["\t", ",", " | ", "   ", " "])
def test_squares_and_columns_are_read_whatever_is_between_their_cells(gap):
    def typed(text):
        lines = text.replace("\t", gap).splitlines()
        if "|" in gap:
            lines = [f"| {line} |" for line in lines]
            lines.insert(1, "|-|-|-|")
        return "\n".join(lines)

    down = dict(rows_of(typed(SQUARE)))
    along = dict(rows_of(typed(SQUARE), columns="tens"))
    assert (len(down), down["12"], down["61"], along["12"], along["61"]) == (
        36,
        "b",
        "ee",
        "g",
        "f",
    )
    rows = read_table_text(typed(COLUMNS), columns="each").rows
    assert [(row.column, row.result) for row in rows if row.roll == "2"] == [
        ("First", "Blue"),
        ("Second", "Cat"),
        ("Third", "Bar"),
    ]


@pytest.mark.parametrize("top", ["\tFirst die\n\t1\t2\t3\t4\t5\t6", "\t10\t20\t30\t40\t50\t60"])
def test_a_square_may_say_that_its_first_die_is_along_the_top(top):
    assert dict(rows_of(top + SQUARE[SQUARE.index("\n") :]))["12"] == "g"


@pytest.mark.parametrize(
    "text",
    [
        "Hazard;Chance\nMeteor;12,5%\nDust;87,5%\nTotal;100%",
        "| Hazard | % |\n|--|--|\n|Meteor|12.5|\n|Dust|87.5|",
        "Hazards\n12.5% Meteor\n87.5% Dust",
        "- Meteor (12.5%)\n- Dust (87.5%)",
        "Hazard,Probability\nMeteor,0.125\nFlare,0\nDust,0.875",
        "#,Result,Weight\n1,Meteor,1\n2,Dust,7",
        "Hazard,Probability\nMeteor,1.25E-01\nDust,8.75E-01",
        "Hazard,Probability\nMeteor,0.0000001\nDust,0.0000007",
        "hazard\n  Meteor\n  Dust^7",
        "Meteor ^0.5\nDust ^3.5",
        "Meteor^1/7\nFlare^0\nDust",
        "%,Hazard\n1,Meteor\n2-8,Dust",
        "!import-table-item --H --Meteor --x --\n!import-table-item --H --Dust --7 --https://a.b/c",
    ],
)
def test_weights_give_their_odds(text):
    assert odds_of(text) == {"Meteor": Fraction(1, 8), "Dust": Fraction(7, 8)}


@settings(max_examples=40)
@given(st.integers(1, 12), st.lists(st.tuples(st.integers(0, 9), st.integers(0, 4)), max_size=5))
def test_a_foundry_table_keeps_the_odds_that_foundry_gives_it(sides, spans):
    ranges = [[1, 1], *([low, low + more] for low, more in spans)]
    draws = [
        "; ".join(chr(65 + at) for at, (low, high) in enumerate(ranges) if low <= roll <= high)
        for roll in range(1, sides + 1)
    ]
    hits = list(filter(None, draws))
    expected = {draw: Fraction(hits.count(draw), len(hits)) for draw in hits}
    assert odds_of(foundry(f"1d{sides}", *ranges)) == expected


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (foundry("2d6", [2, 3], [8, 12]), Fraction(3, 18)),
        (foundry("1d66", [1, 33], [34, 66]), Fraction(1, 2)),
        (foundry("", [1, 1], [2, 2], weights=[3, 1]), Fraction(3, 4)),
        (foundry("", [1, 1], [1, 1]), Fraction(1, 2)),
        (foundry("1d20 + @luck", [1, 5], [6, 20]), Fraction(1, 4)),
        (foundry("1d4", [1, 1], [], [2, 4]), Fraction(1, 4)),
    ],
)
def test_a_foundry_formula_is_read_as_foundry_reads_it(text, first):
    assert odds_of(text)["A"] == first


def test_roll20s_escapes_and_rolls_become_words():
    item = "<%%91%%><%%91%%>1d4<%%93%%><%%93%%> rats[TABLEEXPORT:ESCAPE] see [[1t[Lairs]]]"
    assert rows_of(f"!import-table-item --A --{item} --2 --") == [
        ("1-2", "1d4 rats -- see (Lairs)")
    ]


@pytest.mark.parametrize(
    ("text", "dice", "rolls"),
    [
        ("2D Reaction\n4- Attack\n5-9 Wary\n10+ Kind", "2d6", ["2-4", "5-9", "10+"]),
        ("1D Mishap\n1- Hurt\n2- Lost\n3-6- Fine", "d6", ["1", "2", "3-6"]),
        ("2D+2\tSize\n4-8\tSmall\n9-14\tBig", "2d6+2", ["4-8", "9-14"]),
        ("D666 Sight\n111-366 Fog\n411-666 Rain", "d666", ["111-366", "411-666"]),
        ("3D printer faults\n1 Jam\n2 Fire", "d2", ["1", "2"]),
    ],
)
def test_dice_are_headed_as_traveller_writes_them(text, dice, rolls):
    table = read_table_text(text)
    assert (table.dice, [row.roll for row in table.rows]) == (dice, rolls)


def test_rows_past_the_dice_are_kept_for_a_modifier(sector, tmp_path):
    (tmp_path / "t.txt").write_text("1D Event\n-1- Doom\n0 Bad\n1-6 Fine\n7 Good\n8+ Grand")
    command("rules", sector, "table", tmp_path / "t.txt")
    command("rules", sector, "effects", "own.event", 0, "hull -1")
    command("rules", sector, "export", "-o", tmp_path / "pack.toml")

    def odds(table):
        found = document("odds", "table", table, "--rules", tmp_path / "pack.toml")["outcomes"]
        return {result: round(6 * chance) for result, chance in found.items() if chance}

    assert odds("own.event") == {"Fine": 6}
    assert odds("own.event+3") == {"Fine": 3, "Good": 1, "Grand": 2}
    assert odds("own.event-3") == {"Doom": 2, "Bad": 1, "Fine": 3}


@pytest.mark.parametrize(
    "page_headers",
    [
        "23",
        "\n23\n\nSTAR PORTS\n",
        "Page 24 of 90",
        "2 Chapter 1: Ports",
        "3 Chapter 1: Ports",
        "41 Harbours of the Rim",
        "Harbours of the Rim | 41",
        "Jo Smith (Order #1234)\nEvents (continued)\nD4 Event",
    ],
)
def test_a_pages_furniture_is_left_out_and_listed(page_headers):
    table = read_table_text(f"Events\nD4 Event\n1 Fire.\n2 Flood.\n{page_headers}\n3 Riot.\n4 Fog.")
    assert [row.result for row in table.rows] == ["Fire.", "Flood.", "Riot.", "Fog."]
    assert table.title == "Events"
    assert "header or number: line" in table.remarks[-1]


@pytest.mark.parametrize("rest", ["Roll again", "Damage 2", "Part of it is torn", "2d6 Hull"])
def test_a_line_that_ends_several_rows_is_not_furniture(rest):
    text = "".join(f"{roll} Axe\n{rest}\n" for roll in range(1, 5))
    assert {words for _, words in rows_of(text)} == {f"Axe {rest}"}


@pytest.mark.parametrize(
    "text",
    [
        "# Ports\n## Dock\n| d2 | A |\n|-|-|\n|1|A|\n|2|B|\n\n^a\n"
        "## Bar\n### Category: Inns\n| d2 | B |\n|-|-|\n|1|A|\n|2|B|",
        "# Ports\n## Dock\n- A\n- B\n\n---\n## Bar\n- A\n- B\n^bar",
        "Dock (d2)\n1 A\n2 B\nBar (d2)\n1 A\n2 B",
        "d2,Dock\n1,A\n2,B\n,\nd2,Bar\n1,A\n2,B",
        "\n".join(f"!import-table-item --{n} --{t} --1 --" for t in "AB" for n in ("Dock", "Bar")),
        f"[{foundry('1d2', [1, 1], [2, 2], name='Dock')}, {foundry('', [], [], name='Bar')}]",
        "\n".join(
            [
                foundry("1d1", [1, 1], name="Old", _id="a"),
                foundry("1d1", [1, 1], name="Gone", _id="b"),
                foundry("1d2", [1, 1], [2, 2], name="Dock", _id="a"),
                '{"$$deleted":true,"_id":"b"}',
                foundry("1d2", [1, 1], [2, 2], name="Bar", _id="c"),
            ]
        ),
    ],
)
def test_several_tables_are_read_each_under_its_title(text):
    tables = [(table.title, [row.result for row in table.rows]) for table in read_tables(text)]
    assert tables == [("Dock", ["A", "B"]), ("Bar", ["A", "B"])]
    with pytest.raises(Refusal, match="2 tables"):
        read_table_text(text)


def test_one_bad_table_among_several_says_why_and_the_rest_come_in():
    bad, good = read_tables(f"[{foundry('1d4', [9, 9])}, {foundry('1d1', [1, 1])}]")
    assert (bad.title, bad.rows, len(good.rows)) == ("Loot", (), 1)
    assert "No row of it can come up" in bad.remarks[0]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("d6\tResult\n1,2\tQuiet\n3,4,5\tPatrol\n6\tRaid", "1-2 Quiet|3-5 Patrol|6 Raid"),
        ("4dF\tResult\n-4 to -1\tBad\n0\tFair\n+1 to +4\tGood", "-4--1 Bad|0 Fair|1-4 Good"),
        ("Roll 2d6\n10+ Clean\n7-9 Seen\n6- Caught", "2-6 Caught|7-9 Seen|10+ Clean"),
        ("1 -2 credits\n2 Calm\n3 -1 Hull", "1 -2 credits|2 Calm|3 -1 Hull"),
        ("1 -2 Fight\n3 -4 Flee\n5 -6 Talk", "1-2 Fight|3-4 Flee|5-6 Talk"),
        ("1-3 ........ Leaks\n4-6 . . . . Hums", "1-3 Leaks|4-6 Hums"),
        ("[b]d2 Talk[/b]\n[list=1]\n[*]Ghosts\n[*]War\n[/list]", " Ghosts| War"),
        ("[spoiler]\n1 [url=a.html]Fog[/url]\n2 Plan [b](b.md)\n[/spoiler]", "1 Fog|2 Plan b"),
    ],
)
def test_rolls_as_books_and_forums_write_them(text, rows):
    assert "|".join(f"{row.roll} {row.result}" for row in read_table_text(text).rows) == rows


@pytest.mark.parametrize("gap", [" ", "\t"])
@pytest.mark.parametrize("note", ["* Illegal on most worlds.", "DMs: +1 if armed"])
def test_a_footnote_is_left_out_and_named(gap, note):
    table = read_table_text(f"d3{gap}Cargo\n1{gap}Ore\n2{gap}Arms*\n3{gap}Mail\n{note}")
    assert [row.result for row in table.rows] == ["Ore", "Arms*", "Mail"]
    assert "line 5" in table.remarks[-1]


def test_a_bare_d_is_rolled_where_it_counts_things_and_named_where_it_may_be_a_word():
    text = "1 2D thugs\n2 A 3D printer\n3 Ore worth Cr1D x 100"
    draft = pasted(text)
    results = [row.result for row in with_table(standard(), draft).table("own.it").rows]
    assert results == ["{2D} thugs", "A 3D printer", "Ore worth Cr{1D x 100}"]
    assert draft.remarks[-1].endswith("See 2.")


@pytest.mark.parametrize("gap", ["\t", ","])
def test_a_column_for_each_die_is_a_d66(gap):
    text = "1D|1D|Good\n1-2|1-3|Ore\n|4-6|Ice\n3-6|1-6|Arms".replace("|", gap)
    assert "|".join(map(" ".join, rows_of(text))) == (
        "11-13 Ore|14-16 Ice|21-23 Ore|24-26 Ice|31-36 Arms|41-46 Arms|51-56 Arms|61-66 Arms"
    )


def test_the_second_of_two_dice_starts_again_and_starts_no_table():
    rows = (f"{tens}\t{units}\tGood {tens}{units}" for tens in "123456" for units in "123456")
    table = read_table_text("\n".join(["d6\td6\tResult", *rows]))
    assert (table.dice, len(table.rows)) == ("d66", 36)
    assert all(row.result == f"Good {row.roll}" for row in table.rows)


@pytest.mark.parametrize(
    "text",
    [
        "d4,Sky,2d6,Wind\n1-2,Rain,2-5,Calm\n3-4,Fog,6-8,Breeze\n,,9-12,Gale",
        "Sky\t\t\tWind\nd4\tResult\t\t2d6\tResult\n"
        "1-2\tRain\t\t2-5\tCalm\n3-4\tFog\t\t6-8\tBreeze\n\t\t\t9-12\tGale",
        "|d4|Sky|2d6|Wind|\n|-|-|-|-|\n|1-2|Rain|2-5|Calm|\n|3-4|Fog|6-8|Breeze|\n|||9-12|Gale|",
        "d4 Sky      2d6 Wind\n1-2 Rain    2-5 Calm\n3-4 Fog     6-8 Breeze\n            9-12 Gale",
    ],
)
def test_tables_side_by_side_each_keep_their_own_dice(text):
    tables = [
        (table.title, table.dice, [f"{row.roll} {row.result}" for row in table.rows])
        for table in read_tables(text)
    ]
    assert tables == [
        ("Sky", "d4", ["1-2 Rain", "3-4 Fog"]),
        ("Wind", "2d6", ["2-5 Calm", "6-8 Breeze", "9-12 Gale"]),
    ]


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("d3,Item,Qty,Note\n1,Rope,2,Old\n2,Lamp,5,Lit\n3,Axe,1,Dull", "Lamp; Qty: 5; Note: Lit"),
        ("1 Gain 1 Credit\n2 Gain 2 Credits\n3 Gain 3 Credits", "Gain 2 Credits"),
        ("1 A cabin\n2 A hold of 10 m^2\n3 A bay", "A hold of 10 m^2"),
    ],
)
def test_other_numbers_in_the_rows_are_neither_rolls_nor_weights(text, second):
    assert rows_of(text)[1] == ("2", second)


def test_perchances_lists_are_each_a_table_and_its_code_is_pointed_out():
    text = (
        "// Mine\noutput\n  A [hazard]\n  {Two|Three} moons\n\nhazard\n\tmeteor^2 // often\n\tdust"
    )
    output, hazard = read_tables(text)
    assert [row.result for row in output.rows] == ["A [hazard]", "(Two|Three) moons"]
    assert "lines 3–4" in output.remarks[-1]
    assert (hazard.title, [row.roll for row in hazard.rows]) == ("hazard", ["1-2", "3"])
    assert "weight" in hazard.remarks[-1]


def test_weights_are_found_between_columns_of_words():
    text = "Hazard,Weight,Note\nMeteor,1,Fast\nDust,7,Slow"
    assert rows_of(text) == [("1", "Meteor; Note: Fast"), ("2-8", "Dust; Note: Slow")]


def test_a_price_keeps_its_heading_wherever_it_stands():
    text = "Price,Result,Roll\n120,Lamp,1\n15,Rope,2"
    assert rows_of(text) == [("1", "Lamp; Price: 120"), ("2", "Rope; Price: 15")]


@pytest.mark.parametrize(
    "text",
    [
        "Cargo (d4), worth 2d6 credits\n1 Grain, 1 ton\n2 Ore, 2 tons\n3 Silk\n4 Tea",
        "Roll 1d4, then 1d3 for how many\n1 Lose 1 credit\n2 Lose 2 credits\n3 Storm\n4 Calm",
        "1 Raiders   2 Ships\n2 Traders   3 Ships\n3 Navy   4 Ships\n4 Pilgrims   5 Ships",
        "1 Raiders   1 Ship\n2 Traders   2 Ships\n3 Navy   3 Ships\n4 Pilgrims   1 Ship",
        "d4,Foe,1d4 damage,Notes\n1,Rat,1,Shy\n2,Bat,2,Loud\n3,Cat,2,Sly\n4,Dog,3,Old",
    ],
)
def test_counts_that_happen_to_rise_are_not_a_second_table(text):
    (table,) = read_tables(text)
    assert [row.roll for row in table.rows] == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("text", "third"),
    [
        ("1 Pirates   1 Gold\n2 Traders   2 Tin\n3 Navy   3 Ore\n4 Monks", "3 Navy 3 Ore"),
        ("d6,Foe,Score,Notes\n1-2,Rat,1,A\n3,Bat,2,B\n4-6,Cat,3,C", "4-6 Cat; Score: 3; Notes: C"),
        ("Arms\n  sword\nArmour\n  mail", " Armour"),
    ],
)
def test_what_may_be_two_tables_is_read_as_one_if_one_is_asked_for(text, third):
    assert len(read_tables(text)) == 2
    table = read_table_text(text)
    assert f"{table.rows[2].roll} {table.rows[2].result}" == third
    assert "read as one" in table.remarks[-1]


def test_rolls_carry_on_under_another_heading_if_their_results_have_the_same():
    text = "Low,Result,High,Result\n1,Ice,3,Gas\n2,Rock,4,Dust"
    assert rows_of(text) == [("1", "Ice"), ("2", "Rock"), ("3", "Gas"), ("4", "Dust")]


@pytest.mark.parametrize("top", ["Weather\n", "# Weather\n\n"])
@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("d4 Sky      d6 Wind\n1-2 Rain    1-3 Calm\n3-4 Fog     4-6 Gale", [": Sky", ": Wind"]),
        ("d4,Sky,d6,Wind\n1-2,Rain,1-3,Calm\n3-4,Fog,4-6,Gale", [": Sky", ": Wind"]),
        ("1 Ice   1 Calm\n2 Rain   2 Gusts\n3 Fog   3 Gale", [" 1", " 2"]),
    ],
)
def test_a_title_above_tables_side_by_side_goes_to_each(top, text, titles):
    assert [table.title for table in read_tables(top + text)] == [f"Weather{t}" for t in titles]
