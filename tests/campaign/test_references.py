"""Stored text refers to things, so it stays true when they are renamed, moved or deleted."""

import re

import pytest
from msgspec import structs

from farlane import references
from farlane.campaign.file import open_campaign
from farlane.campaign.stored_rules import keep_house_rules
from farlane.dice.seeded import SeededSource
from farlane.rulebook.book import HouseRules
from farlane.world.chart import Faction
from farlane.world.systems import System
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.traits import tags_of
from support.audiences import exported, report_of
from support.campaigns import game_in
from support.commands import document, farlane, refusal
from support.pages import Pages


@pytest.fixture
def reach(tmp_path):
    file = tmp_path / "reach.farlane"
    farlane("new", file, "--size", "12x10", "--seed", 7)
    return file


def factions(file):
    with game_in(file) as game:
        return game.records.all(Faction)


def plans(faction):
    return " ".join(
        (faction.name, faction.description, faction.aim, faction.quarrel, faction.secret)
    )


def main_world(file, place):
    shown = document("show", file, place)
    return shown["orbits"][shown["main_orbit"] - 1]["body"]


def test_taking_a_neighbours_name_and_giving_it_back_changes_nothing(sector):
    before = [document("show", sector, label) for label in ("0101", "0102")]
    farlane("set", sector, "place", "0101", "name=Birch")
    farlane("set", sector, "place", "0101", "name=Alder")
    assert [document("show", sector, label) for label in ("0101", "0102")] == before


def test_a_new_name_reaches_rumours_factions_and_history_and_no_namesake(sector):
    farlane("set", sector, "place", "Birch", "name=Tavala")
    farlane("set", sector, "place", "Cedar", "name=New Tavala")
    farlane("add", sector, "faction", "The Far League", "aim=To sack Tavala, and spare New Tavala.")
    farlane("add", sector, "rumour", "There is gold on Tavala.")
    farlane("travel", sector, "Tavala", "--auto")
    farlane("set", sector, "place", "Tavala", "name=Orrin")
    vault = exported(sector, "markdown").replace("%20", " ")
    assert "To sack Orrin, and spare New Tavala." in vault and "There is gold on Orrin." in vault
    assert "arrives at Orrin" in vault and "New Tavala I" in vault
    assert "Tavala" not in vault.replace("New Tavala", "")


def test_a_renamed_member_ship_faction_and_world_are_renamed_everywhere(reach):
    for _ in range(3):
        farlane("turn", reach, "--auto")
    crew, faction = document("crew", reach), factions(reach)[0]
    farlane("set", reach, "ship", "name=Plover")
    farlane("set", reach, "faction", faction.name, "name=The Plugh")
    for number, member in enumerate(crew["members"]):
        farlane("set", reach, "member", f"#{member['id']}", f"name=Hand {number}")
    vault = exported(reach, "markdown")
    old = [crew["ship"]["name"], faction.name, *(member["name"] for member in crew["members"])]
    assert [name for name in old if name in vault] == []
    assert "the Plugh" in vault


def test_prose_keeps_its_own_words_and_its_links_follow(sector):
    farlane("write", sector, "We left Alder for [[birch]], and [[Nowhere]].")
    farlane("set", sector, "place", "Alder", "name=Ash")
    farlane("set", sector, "place", "Birch", "name=Beech")
    assert "We left Alder for Beech, and [[Nowhere]]." in farlane("log", sector)
    (prose,) = document("log", sector)[0]["prose"]
    farlane("set", sector, "prose", prose["id"], f"text={prose['text']} It rained.")
    farlane("set", sector, "place", "Beech", "name=Box")
    assert "We left Alder for Box, and [[Nowhere]]. It rained." in farlane("log", sector)


def test_a_worlds_numeral_changes_in_the_hook_that_names_it(reach):
    systems = (document("show", reach, place["hex"]) for place in document("places", reach))
    system, named = next(
        (system, orbit)
        for system in systems
        for orbit in system.get("orbits", [])[2:]
        if system["main_orbit"] not in (1, orbit["number"]) and not orbit["body"].get("society")
        if re.search(rf"{orbit['name']}\b", rolled_text(system))
    )
    farlane("system", reach, system["hex"], "--orbit", 1, "--delete")
    now = document("show", reach, system["hex"])
    renamed = now["orbits"][named["number"] - 2]["name"]
    assert renamed != named["name"]
    assert rolled_text(now) == rolled_text(system).replace(named["name"], renamed)


def rolled_text(system):
    world = system["orbits"][system["main_orbit"] - 1]["body"]
    return f"{world['hook']} {world['secret']}"


def test_factions_let_go_of_places_that_are_deleted(reach):
    named = [
        p for p in document("places", reach) if any(p["name"] in plans(f) for f in factions(reach))
    ]
    assert len(named) > 3
    for place in named:
        farlane("remove", reach, "place", place["hex"])
    text = " ".join(map(plans, factions(reach)))
    assert [place["name"] for place in named if place["name"] in text] == []
    assert all(faction.aim for faction in factions(reach))


def test_factions_let_go_of_a_faction_that_is_deleted(reach):
    gone = next(
        f for f in factions(reach) if any(f.name in o.quarrel for o in factions(reach) if o != f)
    )
    farlane("remove", reach, "faction", gone.name)
    assert gone.name not in exported(reach, "markdown")


def test_a_faction_is_not_run_from_a_capital_that_it_has_lost(reach):
    loser, winner = factions(reach)[:2]
    with game_in(reach) as game:
        capital = game.place_at(loser.territory[0])
        label = game.chart.label(capital.spot)
    farlane("add", reach, "border", winner.name, label)
    after = factions(reach)[0]
    assert capital.name in loser.description and capital.name not in after.description


def test_what_the_user_wrote_of_a_deleted_place_is_kept_and_pointed_out(sector):
    farlane("add", sector, "faction", "League", "aim=To sack Elm.")
    farlane("travel", sector, "Elm", "--auto")
    farlane("remove", sector, "place", "Elm")
    assert factions(sector)[0].aim == "To sack Elm (no longer on the chart)."
    assert "for Elm:" in farlane("log", sector)
    farlane("undo", sector)
    assert factions(sector)[0].aim == "To sack Elm."


@pytest.mark.parametrize(
    "change", [["set", "place", "Alder", "at=0705"], ["remove", "place", "Alder"]]
)
def test_the_reports_route_keeps_a_place_that_is_moved_or_deleted(sector, change):
    farlane("travel", sector, "Cedar", "--auto")
    farlane(change[0], sector, *change[1:])
    assert "**The route:** Alder → Birch → Cedar" in report_of(sector)


def test_a_report_of_some_turns_ends_with_the_crew_of_that_day(network):
    farlane("add", network, "member", "Ada", "weapons=Cutlass")
    farlane("add", network, "member", "Early", "dead=yes")
    for _ in range(3):
        farlane("turn", network, "--auto")
    farlane("set", network, "member", "Ada", "dead=yes", "name=Ada Vane")
    farlane("add", network, "member", "Latecomer")
    early, whole = report_of(network, turns=(2, 2)), report_of(network)
    assert "Latecomer" not in early and "Early" not in early and "The fallen" not in early
    assert "Cutlass" in next(line for line in early.splitlines()[::-1] if "| Ada Vane" in line)
    assert "The cast, on day 14" in early
    assert "Ada Vane" in whole.partition("The fallen")[2] and "Latecomer" in whole


def test_the_accounts_have_totals_that_were_set_by_hand_and_the_debt(network):
    farlane("turn", network, "--auto")
    farlane("set", network, "ledger", "credits=500", "debt=40", "reason=An inheritance")
    accounts = report_of(network).rpartition("*Accounts:*")[2]
    assert "An inheritance +" in accounts and "500 credits and a debt of 40." in accounts


def test_a_report_without_dice_keeps_the_users_own_events(network, tmp_path):
    (tmp_path / "table.txt").write_text("Omens\n1-6 A comet with two tails")
    farlane("rules", network, "table", tmp_path / "table.txt", "--as", "own.omens")
    farlane("roll", "own.omens", "--into", network)
    farlane("rules", network, "when", "turn", "own.omens")
    farlane("turn", network, "--auto")
    story = report_of(network, dice=False)
    assert story.count("A comet with two tails") == 2


def test_a_death_ticked_on_a_sheet_and_a_recruit_are_in_the_story(network):
    farlane("add", network, "member", "Ada")
    farlane("set", network, "member", "Ada", "dead=yes")
    story = report_of(network, dice=False)
    assert "Ada joins the crew" in story and "Ada is dead." in story and "no → yes" not in story
    assert "signs on" not in story and story.count("The death of") == 1  # the chapter's title


def test_a_description_that_was_added_to_follows_the_population(sector):
    def retell(population):
        farlane("system", sector, "Alder", "--orbit", orbit, "--people", f"population={population}")
        return document("show", sector, "Alder")["description"]

    orbit = document("show", sector, "Alder")["main_orbit"]
    farlane("set", sector, "place", "Alder", f"description={retell('3 billion')} Mind the geese.")
    after = retell("12,000")
    assert "3 billion" not in after and after.endswith(" Mind the geese.")
    assert main_world(sector, "Alder")["paragraph"] == after


def test_a_rewritten_description_is_the_only_one_and_is_flagged_when_a_trait_changes(sector):
    orbit = document("show", sector, "Alder")["main_orbit"]
    farlane("set", sector, "place", "Alder", "description=Nine people live here.")
    farlane("system", sector, "Alder", "--orbit", orbit, "--people", "population=Billions")
    assert main_world(sector, "Alder")["paragraph"] == "Nine people live here."
    assert "may need a look" in Pages(sector).get(at="1,1").text
    farlane("set", sector, "place", "Alder", "description=")
    assert "billions" in document("show", sector, "Alder")["description"].lower()
    assert "may need a look" not in farlane("show", sector, "Alder")


@pytest.mark.parametrize("typed", ["3 billion", "12,000", "Forty", "About 40 souls"])
def test_a_typed_population_reads_as_english(sector, typed):
    orbit = document("show", sector, "Alder")["main_orbit"]
    for _ in range(8):
        farlane("system", sector, "Alder", "--orbit", orbit, "--people", f"population={typed}")
        paragraph = main_world(sector, "Alder")["paragraph"].lower()
        assert typed.lower() in paragraph and f"{typed.lower()} of " not in paragraph


def test_a_system_that_changes_its_kind_loses_nothing_that_was_written_or_locked(sector):
    farlane("system", sector, "Birch", "--orbit", 1, "--note", "Thin air", "field.Owner=The duke")
    farlane("system", sector, "Birch", "--lock", "all")
    assert "Birch is locked" in refusal("set", sector, "place", "Birch", "kind=nebula")
    farlane("system", sector, "Birch", "--unlock", "all")
    assert "loses its" in farlane("set", sector, "place", "Birch", "kind=nebula")
    notes = str(document("show", sector, "Birch")["notes"])
    assert "Thin air" in notes and "Owner: The duke" in notes


def test_a_world_keeps_the_meaning_of_a_row_that_is_reworded(reach, tmp_path):
    def no_market(place):
        return (
            place["kind"] == "system" and place["tech_level"] is not None and not place["civilised"]
        )

    place = next(filter(no_market, document("places", reach)))
    orbit = document("show", reach, place["hex"])["main_orbit"]
    with open_campaign(reach) as campaign, campaign.acting() as act:
        ports = act.game.book.table("society.port")
        rows = tuple(structs.replace(row, result=f"Port of class {row.low}") for row in ports.rows)
        keep_house_rules(
            act.game.records, HouseRules({}, {ports.name: structs.replace(ports, rows=rows)})
        )
    with game_in(reach) as game:
        world = game.records.get(System, game.find_place(place["hex"]).id).main_world
        assert "no-market" in tags_of(world, "terrestrial", TableRoller(game.book, SeededSource()))
    farlane("system", reach, place["hex"], "--orbit", orbit, "--people", "port=A new quay")
    assert document("show", reach, place["hex"])["civilised"]


def test_a_word_that_opens_a_sentence_is_not_taken_for_a_member(sector):
    farlane("add", sector, "member", "Will")
    farlane("add", sector, "rumour", "Will you come? Ask Will.")
    farlane("set", sector, "member", "Will", "name=Bob")
    assert document("crew", sector)["rumours"][0]["text"] == "Will you come? Ask Bob."


def test_a_new_name_may_have_the_old_one_in_it(sector):
    farlane("add", sector, "faction", "League")
    farlane("set", sector, "faction", "League", "name=Star League")
    assert factions(sector)[0].name == "Star League"


def test_an_option_that_names_something_can_be_chosen_by_its_words(network):
    farlane("turn", network)
    assert "Stay at Haven" in farlane("play", network, "--choose", "stay at hav")


def test_a_text_is_never_shortened_inside_a_reference():
    text = f"Letters for {references.reference('person.7', 'Quillon')} and more"
    assert references.shortened(text, 20) == "Letters for"
    assert references.keys_in(references.shortened(text, len(text) - 2)) == ["person.7"]
