import contextlib
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from farlane.campaign.actions import crew_import
from farlane.errors import Refusal
from farlane.formats.crew import reader
from farlane.world.crew import Member
from farlane.world.records import Note
from farlane.world.ship import Ship
from support.memory import game_of

SHIP = Ship(name="Kestrel", base_hull=20, hull=20)
GAME = game_of(SHIP)


def read_crew(text, game=GAME):
    """The members as they would be saved, beside the list that they came from."""
    listed = crew_import.corrected(reader.read_crew(text, game.book), {})
    crew_import.check(game, listed)
    members = [crew_import.sheet_of(game, member) for member in listed.used("member")]
    return SimpleNamespace(members=members, listed=listed)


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
    "line",
    ["Hates the robot, and any leader", "Wants Combat +2 by spring", "Was out for two turns"],
)
def test_prose_that_mentions_a_trait_is_only_a_note(line):
    assert read_crew(f"Ida\n{line}").members == [Member(name="Ida", notes=(Note(line),))]


@pytest.mark.parametrize(
    "text",
    [
        "Ida\nTom\nBel Okoro",
        "Name\nIda\nTom\nBel Okoro",
        "Ida: Combat +1, Speed 4\nTom: Combat +2, Speed 5\nBel Okoro: Speed 4, Luck 1",
        "Ida\nSpeed: 4 | Hit Points: 2\n\nTom\nHuman\n\nShip: Kite\nHull: 30\nSpeed: 3\n\n"
        "Bel Okoro\nPilot",
        "Ida\nCombat: 1\nTom\nFeral\nCombat: 2\nWeapons:\nSaber\nBel Okoro\nHuman\nCombat: 0",
        "Ida\n\nCombat: 1\n\nTom\n\nFeral\n\nCombat: 2\n\nBel Okoro\n\nCombat: 0",
        "Ida\nFeral\n\nTom\nHuman\n\nBel Okoro\n\nThe End",
    ],
)
def test_members_are_told_from_each_other_and_from_the_ship(text):
    assert [member.name for member in read_crew(text).members] == ["Ida", "Tom", "Bel Okoro"]


def test_a_bulleted_list_has_a_member_on_each_line():
    crew = read_crew("1. Ida Voss (Leader)\n2. Tom, Captain\n3. Bel")
    assert [(member.name, member.leader) for member in crew.members] == [
        ("Ida Voss", True),
        ("Tom", False),
        ("Bel", False),
    ]
    assert "Ida Voss leads" in crew.listed.all("member")[1].guesses["leader"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ida\nCombat: lots\nSpeed: 40\n\nTom\nLuck: 1.5", "Line 2.*Line 3.*0 to 12.*Line 6"),
        ("Name,Savvy\nIda,(1)", "Line 2"),
        ("Species,Luck,Speed\nHuman,1,4", "no one.*Name column"),
        ("Combat: 1", "no one"),
        ("Name,Luck\nIda,9\nTom,x\n", "Line 2.*Line 3"),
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
    assert "K'Erin" in crew.listed.all("member")[0].guesses["species"]


@pytest.mark.parametrize(
    "text",
    [
        "- Ida: R2 S5\n- Tom - C+1 T4",
        "- Ida (R2 S5)\n- Tom (Robot) C+1 T4",
        "The Kestrels\n- Ida, R2 S5\n- Tom, C+1 T4",
        "- Ida\n  - Reactions: 2\n  - Owes money\n- Tom\n  - Combat: 1",
        "Ida\nReactions: 2\n\n- Tom, C+1 T4",
        "1. Ida R2 S5\n2. Tom, pilot",
        "Leader: Ida\nCredits: 4\n\nIda\nReactions: 2\n\nTom\nLuck: 1",
        "Crew 1 - Ida\nR: 2 | S: 4\n\nCrew member #2: Tom\nWeapon 1: Rifle",
        "Name\tR\tS\nIda\t2\t5\nTom\t1\t4",
        "Ida\nReactions: 2\n\nTom\nLuck: 1\n\nRivals\nRed Jack\nCombat: +2",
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
    with pytest.raises(Refusal, match=r"Line 2 \(Ida\): Toughness .* cannot be 40"):
        read_crew("Ida\nREA 2 / SPD 4 / CS +1 / T 40")


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("Shotgun\nGunner", {"weapons": ("Shotgun",), "station": "gunner"}),
        ("rifle, Flak vest, Knife", {"weapons": ("Rifle", "Knife"), "gear": ("Flak vest",)}),
        ("Pilot\nIn sick bay for 2 turns", {"station": "pilot", "healing": 2}),
        ("Pilot, in the sickbay for one more turn.", {"station": "pilot", "healing": 1}),
        ("Station: gunner\nPilot", {"station": "gunner", "notes": (Note("Pilot"),)}),
        ("Luck: 1\n\nShotgun", {"luck": 1, "weapons": ("Shotgun",)}),
        ("T 4\nArmour: T4 Sv5", {"toughness": 4, "gear": ("T4 Sv5",)}),
        ("Gear: C4, T4", {"gear": ("C4", "T4")}),
        ("Lost her rifle\nHired gun", {"notes": (Note("Lost her rifle\nHired gun"),)}),
    ],
)
def test_bare_words_are_read_only_where_they_are_plain(lines, said):
    assert read_crew(f"Ida\n{lines}").members == [Member(name="Ida", **said)]


def test_a_name_may_look_like_a_weapon_or_a_score():
    crew = read_crew("Ida\nCombat: 0\n\nBlade\nCombat: 1\n\nR2 K9\nRobot")
    assert [member.name for member in crew.members] == ["Ida", "Blade", "R2 K9"]


def test_weapons_are_known_by_the_campaigns_own_catalogue():
    game = game_of(
        SHIP, rules='[gear.catalogue.Zapper]\nkind = "ranged"\nprice = 1\ndamage = "1d6"'
    )
    assert read_crew("Ida\nZapper", game).members[0].weapons == ("Zapper",)


@pytest.mark.parametrize(
    ("words", "turns"),
    [
        ("Inactive for three turns - Healing", 3),
        ("Out for a turn", 1),
        ("Healing - 2 turns", 2),
        ("Recovering, 2 more turns", 2),
        ("Broken leg, 4 turns to heal", 4),
        ("Status: Sick bay (2 turns)", 2),
        ("Injury: cracked ribs, five campaign turns", 5),
        ("Sick bay: 3", 3),
        ("In sick bay", 1),
        ("Spent 3 turns in sick bay last year", 0),
        ("Joined two turns ago", 0),
    ],
)
def test_healing_is_read_from_words(words, turns):
    assert [m.healing for m in read_crew(f"Ida\nLuck: 1\n{words}").members] == [turns]


@pytest.mark.parametrize("form", ["Ida\n{}\nLuck: 1", "Ida ({})\nLuck: 1", "Ida - {} - R1 L1"])
@pytest.mark.parametrize("species", ["Glass-Avian", "K'Erin", "Genetic uplift"])
def test_an_unknown_species_is_kept_as_typed(form, species):
    assert read_crew(form.format(species)).members == [Member(name="Ida", species=species, luck=1)]


def test_a_stated_species_outranks_the_line_under_the_name():
    (ida,) = read_crew("Ida\nSmuggler\nSpecies: Feral").members
    assert (ida.species, ida.notes) == ("Feral", (Note("Smuggler"),))


def test_scores_may_stand_in_a_row_over_their_numbers():
    grid = '| Reactions | Speed | Combat Skill |\n|---|---|---|\n| 2 | 5" | -1 |'
    assert read_crew(f"## Ida\n\n{grid}").members == [
        Member(name="Ida", reactions=2, speed=5, combat=-1)
    ]


def test_a_name_with_nothing_under_it_is_offered_and_not_taken():
    listed = read_crew("Ida\nLuck: 1\n\nPersonality\nGrumpy, mostly.\n\nGear: Lamp").listed
    assert [(m.name, m.use) for m in listed.all("member")] == [
        ("Ida", True),
        ("Personality", False),
    ]
    assert listed.all("member")[0].values["gear"] == "Lamp"


def test_a_post_with_no_crew_in_it_gives_no_members():
    assert not read_crew("What Went Wrong\n\nThe raiders had Combat +1, and we lost.").members


def test_quoted_cells_below_a_table_are_read():
    listed = read_crew('"Name";"Luck"\n"Ida";"1"\n"Credits";"12"').listed
    assert listed.all("crew")[0].values == {"credits": "12"}


def fixture(name):
    return read_crew((Path(__file__).parents[1] / "fixtures/crews" / name).read_text("utf-8"))


def test_headings_and_prose_are_no_members():
    headed, dashed = fixture("crew-role-headings.txt"), fixture("crew-dashes.txt")
    assert [(m.name, m.gear) for m in headed.members] == [("Ida Voss", ()), ("K-9", ())]
    assert [(each.line, each.text) for each in headed.listed.unused] == [
        (1, "The Captain"),
        (11, "The Bot"),
    ]
    assert [m.name for m in dashed.members] == ["Ida Voss", "Jun Park", "Oru"]
    oru = dashed.members[2]
    assert (oru.toughness, oru.notes) == (2, (Note("Thin, and good with machines."),))


@pytest.mark.parametrize(
    ("name", "members", "ship", "totals", "stash"),
    [
        (
            "blog-post.txt",
            "Captain Mara Quill/Human, Zzik/Swift",
            {"name": "The Rusty Nail", "type": "Worn Freighter", "hull": "24", "base_hull": "30"}
            | {"traits": "Fuel Efficient, Emergency Drives"},
            {"ship_debt": "21", "credits": "14", "story_points": "4", "rumours": "1"},
            [("Stim-pack", 2, False), ("Frakk grenade", 3, False), ("Colony Rifle", 1, True)],
        ),
        (
            "forum-post.txt",
            "Hal Brandt/Baseline Human, Unit 7/Assault Bot",
            {"name": "Goose", "hull": "30"},
            {"ship_debt": "25", "credits": "12", "story_points": "3", "rumours": "2"},
            [],
        ),
        (
            "notes-app.md",
            "Ana/K'Erin, Bo/Soulless, Old Tom/Human (dead), Pia/Human (dead)",
            {"name": "Kite", "type": "Scout", "hull": "20", "components": "Sick bay, Shuttle"},
            {"credits": "5"},
            [("Stim pack", 2, False), ("Jammer", 1, True)],
        ),
        (
            "names-across.csv",
            "Ana/Feral, Bo/Human",
            {"name": "Kite", "hull": "30"},
            {"credits": "12"},
            [],
        ),
        (
            "sheet-with-stash.csv",
            "Ana/Precursor, Bo/Human (dead), Cy/Human",
            {},
            {"credits": "12", "story_points": "2"},
            [("Stim pack", 2, False), ("Jammer", 1, True)],
        ),
    ],
)
def test_a_whole_roster_is_read(name, members, ship, totals, stash):
    crew = fixture(name)
    assert ", ".join(f"{m.name}/{m.species}{' (dead)' * m.dead}" for m in crew.members) == members
    assert [crew.listed.all(kind)[0].values for kind in ("ship", "crew")] == [ship, totals]
    assert [(i.name, i.quantity, i.broken) for i in crew_import.stash_of(crew.listed)] == stash


HEADINGS = "Name,Species,Reactions,Speed,Combat\n"


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        (f"{HEADINGS},,(1-6),(inches),(+)\nAna,Swift,2,5,1", [2]),
        (f"{HEADINGS}Ana,Swift,2,5,1\n,,0,0,0\n**Total:**,,2,5,1", [3, 4]),
        ("Name,Species,Stats,,\n,,Reactions,Speed,Combat\nAna,Swift,2,5,1", []),
        ("## Ana\n- **Species**:: Swift\n- Reactions:: 2\n- Speed:: 5\n- Combat:: 1", []),
        ('Ana\nSwift\nReactions\n2\nSpeed\n5"\nCombat\n+1', []),
        ('Ana (Swift) 2/5"/+1/3/+0', []),
    ],
)
def test_other_layouts_give_the_same_member(text, unused):
    crew = read_crew(text)
    assert crew.members == [Member(name="Ana", species="Swift", reactions=2, speed=5, combat=1)]
    assert [each.line for each in crew.listed.unused] == unused


@pytest.mark.parametrize("line", ["Status: Sick Bay (2)", "Notes: in sick bay for 2 turns"])
def test_the_hurt_are_not_taken_for_fit(line):
    assert read_crew(f"Ana\nCombat: 1\n{line}").members[0].healing == 2


def test_brackets_after_a_species_and_a_table_of_weapons():
    text = 'Ana - Swift (Captain)\nCombat: 1\nWeapon\tRange\tShots\tDamage\nRifle\t24"\t1\t0\t-'
    [ana] = read_crew(text).members
    assert (ana.species, ana.leader, ana.weapons) == ("Swift", True, ('Rifle (24" 1 0 -)',))


def test_a_list_of_too_many_values_is_refused():
    with pytest.raises(Refusal, match="10,000 keys and values"):
        read_crew("Ana, a, b, c, d\n" * 2_001)


def test_a_title_above_a_table_is_not_taken_for_a_member():
    members = read_crew(f"Magpie\nExported 2024-03-09\n\n{HEADINGS}Ana,Swift,2,5,1").members
    assert [member.name for member in members] == ["Ana"]


def test_a_forums_links_and_pictures_are_no_part_of_a_name():
    text = "[b][url=https://example.org/ida]Ida&nbsp;[/url][/b] [img]ida.png[/img]\n[*]Luck: 1"
    assert read_crew(text).members == [Member(name="Ida", luck=1)]
