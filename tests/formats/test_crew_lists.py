import contextlib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from farlane.errors import Refusal
from farlane.formats.crew_list import read_crew
from farlane.world.crew import Member
from farlane.world.records import Note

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
