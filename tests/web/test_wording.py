"""What the pages and refusals say reads as it should."""

import pytest
from bs4 import BeautifulSoup

import farlane
from farlane.publish import brief_sheets
from support.campaigns import small_crew
from support.pages import Pages


@pytest.fixture
def campaign(tmp_path):
    with farlane.open(small_crew(tmp_path)) as opened:
        yield opened


def words_on(campaign, part, **query):
    page = BeautifulSoup(Pages(campaign.path).get(**query).text, "html.parser")
    return " ".join(page.select_one(part).text.split())


def test_a_lost_crew_is_offered_a_new_start_and_no_turn(campaign):
    for member in campaign.crew().members:
        campaign.set("member", member.name, dead=True)
    now = words_on(campaign, "#now")
    assert "Start anew on this chart" in now
    assert "Play turn" not in now and "Ship tab" not in now


def test_a_name_keeps_its_capitals_beside_its_chance(campaign):
    campaign.duel("Ada", "Red Jo: combat +1")
    assert "%: Ada" in words_on(campaign, ".wanted")


def test_the_form_that_changes_a_market_names_its_port(campaign):
    port = campaign.status().place
    assert f"Change the market on {port}" in words_on(campaign, "#panel", tab="trade")


def test_a_sentence_is_quoted_in_the_title_of_what_was_done_to_it(campaign):
    assert campaign.add("news", "The ferry sank.").entries[0].title == "Add “The ferry sank.”"
    assert campaign.add("item", "Rope").entries[0].title == "Add Rope"


def test_a_debt_that_was_never_owed_is_not_said_to_be_paid(campaign):
    with pytest.raises(farlane.Refusal, match="Nothing is owed on the ship"):
        campaign.creditor("ship", "Otto Brandt")


def test_a_factions_colour_is_chosen_by_name(campaign):
    campaign.add("faction", "The Guild", colour=2)
    page = BeautifulSoup(Pages(campaign.path).get(tab="factions").text, "html.parser")
    form = page.select_one('input[value="The Guild"]').find_parent("form")
    assert form.select_one('[name="f.colour"] [selected]').text == "Blue"


def test_tonight_says_only_once_that_a_trouble_has_moved_on(sector, monkeypatch):
    monkeypatch.setattr(brief_sheets, "_SINCE", dict.fromkeys(range(9), "It has moved on."))
    page = BeautifulSoup(Pages(sector).get("tonight").text, "html.parser")
    assert page.select_one(".worlds article").text.count("It has moved on.") == 1
