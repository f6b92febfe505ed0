import pytest
from hypothesis import given
from hypothesis import strategies as st

from farlane.errors import Refusal
from farlane.rulebook.check import faults_in
from farlane.rulebook.conditions import read_condition
from farlane.rulebook.effects import read_effect
from farlane.rulebook.packs import FaultyPack, apply_pack, read_pack
from farlane.rulebook.settings import settings
from farlane.rulebook.standard_pack import standard
from farlane.rulebook.table_drafts import rolling_dice_in
from support.campaigns import records_in
from support.commands import document, farlane, refusal, run
from support.memory import house_rules

FAULTY = """
[transit]
reech = 4
days = "a week"

[fule]
flat = true

[triggers.toll]
title = "Toll"
when = "arrival"
table = "own.nothing"
condition = "credts < 3"

[tables."own.gaps"]
dice = "2d6"
rows = [
    { roll = "2-5", result = "A", effects = ["hul -1"] },
    { roll = "5-8", result = "B", effects = ["roll own.lost"] },
    { roll = "11-12", result = "C" },
    { roll = 13, result = "D" },
]

[tables.own.loop]
rows = [{ result = "Again", effects = ["roll own.loop"] }]

[tables."own.typo"]
rows = [{ result = "A", efects = [] }]
"""


def bring(file, tmp_path, text, *flags):
    (tmp_path / "table.txt").write_text(text, "utf-8")
    return farlane("rules", file, "table", tmp_path / "table.txt", *flags)


def test_the_standard_rules_have_no_faults_and_every_setting_has_a_standing():
    assert faults_in(standard()) == []
    assert {setting.standing for setting in settings(standard())} == {"published", "ruling", "ours"}


def test_check_lists_every_fault_of_a_pack_with_its_place(tmp_path):
    (tmp_path / "pack.toml").write_text(FAULTY)
    result = run("check", tmp_path / "pack.toml")
    assert result.exit_code != 0
    for fault in (
        "transit.reech: There is no key “reech”. Did you mean reach",
        "transit.days: It must be a whole number",
        "There is no section “fule”. Did you mean fuel",
        "Trigger toll: there is no table called “own.nothing”",
        "Trigger toll: A condition cannot ask about “credts”",
        "Table own.gaps: the rows for 2–5 and 5–8 overlap",
        "Table own.gaps: no row covers 9–10",
        "Table own.gaps: 2d6 can never roll 13",
        "Table own.gaps, roll 2–5: “hul” is not an effect",
        "Table own.gaps, roll 5–8: there is no table called “own.lost”",
        "Table own.loop: every row leads to another roll",
        "Table own.typo, row 1: There is no key “efects”",
    ):
        assert fault in result.stderr


def test_a_faulty_pack_never_replaces_a_working_one(sector, tmp_path):
    (tmp_path / "pack.toml").write_text("[fuel]\nflat = true\n" + FAULTY)
    before = records_in(sector)
    assert "were not used" in refusal("rules", sector, "import", tmp_path / "pack.toml")
    assert records_in(sector) == before


def test_one_house_rule_changes_play_the_planner_and_the_odds_alike(sector):
    assert "it was 6" in farlane("rules", sector, "set", "transit.blind_throw=12")
    fastest = ("--prefer", "fastest")
    odds = document("odds", "transit", "--hexes", 2, "--blind", "--rules", sector)["outcomes"]
    assert (
        document("route", sector, "Alder", "Cedar", *fastest)["clean_chance"]
        == odds["clean"]
        == 425 / 432
    )
    assert "No trouble" in farlane("travel", sector, "Cedar", *fastest, "--dice", "6,5")
    farlane("rules", sector, "reset", "transit.blind_throw")
    assert document("rules", sector, "list", "--house") == []


def test_a_pasted_table_takes_the_place_of_ours_and_a_bare_row_waits_for_a_ruling(sector, tmp_path):
    bring(sector, tmp_path, "Woes\n1–3 Lose 1d4x10 socks\n4-6: A dent", "--as", "transit.mishap")
    farlane("rules", sector, "effects", "transit.mishap", 5, "hull -2")
    trip = ("travel", sector, "Cedar", "--prefer", "fastest", "--dice")
    assert document(*trip, "6,6,1,1,4")["ship"]["hull"] == 23
    farlane("undo", sector)
    paused = document(*trip, "6,6,1,1,2")
    assert paused["waiting"]["key"] == "event.ruling"
    assert any(f"Lose {n}0 socks" in paused["entries"][0]["text"] for n in range(1, 5))


def test_a_new_rule_fires_at_its_moment_when_its_condition_holds(network, tmp_path):
    farlane("set", network, "step", "upkeep", "mode=off")
    bring(network, tmp_path, "1-6 A toll", "--as", "own.toll")
    farlane("rules", network, "effects", "own.toll", 1, "credits -3")
    farlane("rules", network, "when", "arrival", "own.toll", "--if", "place != Cinder and 1d6 >= 5")
    assert document("travel", network, "Brine", "--dice", "5,1")["credits"] == 15
    assert document("travel", network, "Cinder", "--dice", "5,1")["credits"] == 13
    assert document("travel", network, "Dusk", "--dice", "4,1")["credits"] == 11
    assert "still in use" in refusal("rules", network, "reset", "own.toll")


def test_a_rule_for_worlds_writes_on_each_one_that_is_rolled(sector, tmp_path):
    bring(sector, tmp_path, "1-6 Smells of tar", "--as", "own.smell")
    farlane(
        "rules", sector, "when", "world", "own.smell", "--title", "Smell", "--if", "kind = system"
    )
    farlane("add", sector, "place", "Yew", "at=0303")
    assert document("show", sector, "Yew")["fields"] == {"Smell": "Smells of tar"}
    farlane("new", tmp_path / "new.farlane", "--size", "2x2", "--rules", sector)
    system = next(p for p in document("places", tmp_path / "new.farlane") if p["kind"] == "system")
    assert "Smell" in document("show", tmp_path / "new.farlane", system["hex"])["fields"]


def test_an_exported_pack_gives_another_campaign_the_same_rules(sector, network, tmp_path):
    farlane(
        "rules", sector, "set", "fuel.flat=yes", "gear.catalogue.Rifle.price=9", "fold.throws=0,9"
    )
    farlane("rules", sector, "effects", "travel.event", 34, "story 1")
    farlane("rules", sector, "when", "turn", "town.event", "--ask")
    farlane("rules", sector, "export", "-o", tmp_path / "ours.toml")
    farlane("rules", network, "import", tmp_path / "ours.toml")
    assert len(document("rules", network, "list", "--house")) == 5
    assert farlane("rules", network, "export") == farlane("rules", sector, "export")


def test_tables_that_call_tables_too_deeply_are_stopped_and_play_goes_on(network, tmp_path):
    chain = (
        f'[tables."own.t{n}"]\n'
        f'rows = [{{ result = "On", effects = ["days 1", "roll own.t{n + 1}"] }}]'
        for n in range(25)
    )
    (tmp_path / "deep.toml").write_text("\n".join([*chain, '[tables."own.t25"]\nrows = ["End"]']))
    farlane("rules", network, "import", tmp_path / "deep.toml")
    assert "20 deep" in farlane("roll", "own.t0", "--into", network, "--apply")
    assert document("status", network)["day"] == 20


def test_a_rule_under_which_a_fight_never_ends_is_reported_and_does_not_hang(sector):
    farlane("rules", sector, "set", "fight.shot_target=20", "fight.enemy_target=20")
    odds = document("odds", "fight", "--hull", 25, "--enemy", 25, "--rules", sector)
    assert odds["outcomes"]["never ends"] == 1
    assert "never end" in refusal("fight", sector, "--enemy", 25, "--auto")


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        ("2d6 rats and d4+1 cats", "{2d6} rats and {d4+1} cats"),
        ("1d6 × 1,000 credits", "{1d6 × 1000} credits"),
        ("R2D2 finds {1d6} in sector d0", "R2D2 finds {1d6} in sector d0"),
    ],
)
def test_dice_in_a_rows_text_are_marked_to_be_rolled(text, rolled):
    assert rolling_dice_in(text) == rolled


def test_a_list_of_66_rows_is_not_read_as_tens_and_units():
    rows = ", ".join(f'"{n}"' for n in range(66))
    assert faults_in(house_rules(f'[tables."own.x"]\nrows = [{rows}]'), ["own.x"]) == []


_WORDS = st.sampled_from(
    [
        "credits",
        "not",
        "and",
        "core",
        "place",
        "1d6",
        "<",
        ">=",
        "=",
        "5",
        '"',
        "hull",
        "roll",
        "score",
    ]
)
_KEYS = st.sampled_from(
    [
        "tables",
        "triggers",
        "transit",
        "rows",
        "dice",
        "roll",
        "result",
        "effects",
        "reach",
        "x.y",
        "when",
    ]
)
_TOML = st.recursive(
    st.integers(-2, 9) | st.booleans() | st.sampled_from(["2d6", "1-3", "", "days 1", "turn"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.lists(_WORDS, max_size=6).map(" ".join) | st.text(max_size=30))
def test_any_text_is_a_condition_that_reads_back_the_same_or_is_refused(text):
    for read in (read_effect, read_condition):
        try:
            found = read(text)
        except Refusal:
            continue
        written = " ".join(found) if read is read_effect else " and ".join(map(str, found))
        assert read(written) == found


@given(st.dictionaries(_KEYS, _TOML, max_size=3))
def test_any_pack_is_laid_over_or_has_its_faults_listed(pack):
    try:
        assert apply_pack(standard(), pack).transit.reach >= 1
    except FaultyPack as faulty:
        assert faulty.faults


@pytest.mark.parametrize("text", ["```toml\n[fuel]\nflat = true\n```\n", "[fuel]\rflat = true\r"])
def test_a_pack_is_read_within_a_code_fence_and_with_any_line_ends(text):
    assert read_pack(text) == {"fuel": {"flat": True}}


def test_a_no_break_space_in_a_pack_is_named_as_the_fault():
    with pytest.raises(Refusal, match=r"Line 2.*no-break space"):
        read_pack("[fuel]\nflat\xa0= true")
