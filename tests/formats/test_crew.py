import contextlib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from farlane.errors import Refusal
from farlane.formats.crew import reader
from farlane.rulebook.standard_pack import standard
from farlane.world.crew import Member
from farlane.world.records import Note


def read_crew(text, book=None):
    return reader.read_crew(text, book or standard())


BLOCKS = """\
Ida Voss
Human, Leader
Combat: (+1) +2
Speed: 5"
Luck:1
Weapons: Rifle (scoped, old), Blade
Homeworld: Kiv
Owes her sister money

Tin Tom
Robot
Savvy: -1
"""
CREW = [
    Member(
        name="Ida Voss",
        leader=True,
        combat=2,
        speed=5,
        luck=1,
        weapons=("Rifle (scoped, old)", "Blade"),
        fields={"Homeworld": "Kiv"},
        notes=(Note("Owes her sister money"),),
    ),
    Member(name="Tin Tom", species="Robot", robot=True, savvy=-1),
]


@pytest.mark.parametrize(
    "text",
    [
        BLOCKS,
        "\ufeff" + BLOCKS.replace("\n", " \r\n"),
        "The crew\n========\n\n" + BLOCKS,
        "My crew:\n" + BLOCKS + "\nCredits: 18\nDebt: 4\n",
        BLOCKS.replace("\n\n", "\n-----\n").replace("Combat:", "COMBAT SKILL ="),
        BLOCKS.replace("Ida", "Name: Ida").replace("\nTin", "Name: Tin"),
        BLOCKS.replace("Ida", "Name: Ida").replace("Tin", "Name: Tin").replace(": ", "\t"),
        BLOCKS.replace("Voss\nHuman, Leader", "Voss (Human, Leader)").replace("Tom\n", "Tom - "),
        BLOCKS.replace("Ida Voss\n", "## Ida Voss\n\n").replace("Luck:", "\n- **Luck:** "),
        BLOCKS.replace('+2\nSpeed: 5"\nLuck:1', "+2, Speed 5” / Luck 1").replace(": -1", " −1"),
        BLOCKS.replace(" Rifle (scoped, old), ", "\n- Rifle (scoped, old)\n- "),
        "Crew;;\n\nNAME;Species;Leader;Combat;Speed;Luck;Savvy;Weapons;Homeworld;Notes\n"
        'Ida Voss;Human;yes;+2;5";1;;Rifle (scoped, old), Blade;Kiv;Owes her sister money\n'
        ";;;\nTin Tom;Robot;;;;;-1\n",
    ],
    ids=range(12),
)
def test_a_crew_reads_the_same_however_it_was_typed(text):
    assert read_crew(text).members == CREW


def test_a_numbered_table_pasted_with_its_fence_and_totals_is_read():
    crew = read_crew("```csv\n#,Name,Luck\n1,Ida,２\n,Total,2\n```")
    assert crew.members == [Member(name="Ida", luck=2, fields={"#": "1"})]


@pytest.mark.parametrize(
    "line", ["Hates the robot, and any leader", "Wants Combat +2 by spring", "Ex-leader"]
)
def test_prose_that_mentions_a_trait_is_only_a_note(line):
    assert read_crew(f"Ida\n{line}").members == [Member(name="Ida", notes=(Note(line),))]


@pytest.mark.parametrize(
    "text",
    [
        "Ida\nTom\nBel Okoro",
        "Ida: Combat +1, Speed 4\nTom: Combat +2, Speed 5\nBel Okoro: Speed 4, Luck 1",
        "Ida\nSpeed: 4 | Hit Points: 2\n\nTom\n\nShip: Kite\nHull: 30\nSpeed: 3\n\nBel Okoro",
    ],
)
def test_members_are_told_from_each_other_and_from_the_ship(text):
    assert [member.name for member in read_crew(text).members] == ["Ida", "Tom", "Bel Okoro"]


def test_a_bulleted_list_has_a_member_on_each_line():
    crew = read_crew("1. Voss, Ida (Leader)\n2. Tom, Captain\n3. Bel")
    assert [(member.name, member.leader) for member in crew.members] == [
        ("Voss, Ida", True),
        ("Tom", False),
        ("Bel", False),
    ]
    assert "marked as leader" in crew.report[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ida\nCombat: lots\nSpeed: 40\n\nTom\nLuck: 1.5", "Line 2.*Line 3.*0 to 12.*Line 6"),
        ("Ida\nCombat: 1\nTom\nCombat: 2", "Line 4.*blank line"),
        ("Name,Savvy\nIda,(1)", "Line 2"),
        ("Species,Luck,Speed\nHuman,1,4", "no Name column"),
        ("Combat: 1", "Line 1.*name"),
        ("Name,Luck\nIda,9\n,1\n", "Line 2.*Line 3.*no name"),
        ("x" * 121, "Line 1.*120"),
        (" \n", "no one"),
    ],
)
def test_every_bad_line_is_named_and_no_one_is_read(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_crew(text)


SCRAPS = [*BLOCKS.split(), "Name", "Name:", "Gear:", "Station:", "Captain:", *'\n\n\n\t ,;:"(#-']


@given(st.text() | st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join))
def test_any_text_gives_sound_members_or_a_refusal(text):
    with contextlib.suppress(Refusal):
        members = read_crew(text).members
        assert msgspec.json.decode(msgspec.json.encode(members), type=list[Member]) == members


@pytest.mark.parametrize("marks", [("- ", "- "), ("1. ", "2) "), ("•", "•"), ("", "")])
@pytest.mark.parametrize("title", ["", "Our crew:\n", "Crew\n\n"])
def test_one_member_a_line_is_read_with_short_scores(marks, title):
    crew = read_crew(
        f"{title}{marks[0]}Tk'rr, K'Erin, R1 S4 C+1 T4 Sv0, pilot, Colony rifle\n"
        f"{marks[1]}Jun Park, Human, R2 S5 C0 T3 Sv-1, gunner, Shotgun, owes the yard some money"
    )
    assert crew.members == [
        Member(
            name="Tk'rr",
            species="K'Erin",
            combat=1,
            toughness=4,
            station="pilot",
            weapons=("Colony rifle",),
        ),
        Member(
            name="Jun Park",
            reactions=2,
            speed=5,
            savvy=-1,
            station="gunner",
            weapons=("Shotgun",),
            notes=(Note("owes the yard some money"),),
        ),
    ]
    assert "Taken as a species: K'Erin for Tk'rr." in crew.report


@pytest.mark.parametrize(
    "text",
    [
        "- Ida: R2 S5\n- Tom - C+1 T4",
        "- Ida (R2 S5)\n- Tom (Robot) C+1 T4",
        "The Kestrels\n- Ida, R2 S5\n- Tom, C+1 T4",
        "- Ida\n  - Reactions: 2\n  - Owes money\n- Tom\n  - Combat: 1",
        "Ida\nReactions: 2\n\n- Tom, C+1 T4",
        "1. Ida R2 S5\n2. Tom, pilot",
    ],
)
def test_a_list_of_members_may_take_many_shapes(text):
    ida, tom = read_crew(text).members
    assert (ida.name, ida.reactions, tom.name) == ("Ida", 2, "Tom")


@pytest.mark.parametrize(
    "scores",
    [
        "REA 2 / SPD 5 / CS +1 / T 4",
        'Stats: R2 S5" C+1 T4',
        "R:2, S:5, C:+1, T:4",
        "R 2\nS 5\nC+1\nT: 4",
    ],
)
def test_scores_are_read_in_their_short_forms(scores):
    expected = Member(name="Ida", reactions=2, speed=5, combat=1, toughness=4)
    assert read_crew(f"Ida\n{scores}").members == [expected]


@pytest.mark.parametrize("scores", ["REA 2 / Grit 3 / SPD 5", "Reactions 2, Grit 3\nSpeed 5"])
def test_an_unknown_score_is_a_custom_field_and_spoils_no_other(scores):
    expected = Member(name="Ida", reactions=2, speed=5, fields={"Grit": "3"})
    assert read_crew(f"Ida\n{scores}").members == [expected]


def test_a_bad_short_score_is_the_one_blamed():
    with pytest.raises(Refusal, match=r"Line 2: Toughness must .* not “40”"):
        read_crew("Ida\nREA 2 / SPD 4 / CS +1 / T 40")


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("Shotgun\nGunner", {"weapons": ("Shotgun",), "station": "gunner"}),
        ("rifle, Flak vest and Knife", {"weapons": ("Rifle", "Knife"), "gear": ("Flak vest",)}),
        ("Pilot\nIn sick bay for 2 turns", {"station": "pilot", "healing": 2}),
        ("Pilot, in the sickbay for one more turn.", {"station": "pilot", "healing": 1}),
        ("Pilot\nStation: gunner", {"station": "gunner"}),
        ("Luck: 1\n\nShotgun", {"luck": 1, "weapons": ("Shotgun",)}),
        ("T 4\nArmour: T4 Sv5", {"toughness": 4, "fields": {"Armour": "T4 Sv5"}}),
        ("Gear: C4, T4", {"gear": ("C4", "T4")}),
        ("Lost her rifle\nHired gun", {"notes": (Note("Lost her rifle\nHired gun"),)}),
    ],
)
def test_bare_words_are_read_only_where_they_are_plain(lines, said):
    assert read_crew(f"Ida\n{lines}").members == [Member(name="Ida", **said)]


def test_a_name_may_look_like_a_weapon_or_a_score():
    crew = read_crew("Ida\nPilot\n\nBlade\nCombat: 1\n\nR2 K9\nRobot")
    assert [member.name for member in crew.members] == ["Ida", "Blade", "R2 K9"]


def test_weapons_are_known_by_the_campaigns_own_catalogue():
    book = standard()
    gear = msgspec.structs.replace(book.gear, catalogue={"Zapper": book.gear.catalogue["Rifle"]})
    (ida,) = read_crew("Ida\nZapper", msgspec.structs.replace(book, gear=gear)).members
    assert ida.weapons == ("Zapper",)


def test_the_report_names_those_with_no_score():
    report = read_crew("Ida\nLuck: 1\n\nTom\nPilot\n\nBel").report
    assert "No score was read for Tom and Bel: the usual ones are used." in report
