"""Buttons are pressed as the page draws them, so that what they send is what is read."""

import html
import re
from urllib.parse import parse_qsl

import pytest

import farlane
from support.campaigns import small_crew
from support.pages import Pages
from support.seats import as_read, sharing

_FORM = re.compile(r'<form method="post" action="do/([\w-]+)"(.*?)</form>', re.DOTALL)
_HIDDEN = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)"')


def press(pages, label, query, **typed):
    """The first form on the page that has a button with that label."""
    forms = _FORM.findall(pages.get(**query).text)
    action, body = next(form for form in forms if f">{label}</button>" in form[1])
    sent = {name: html.unescape(value) for name, value in _HIDDEN.findall(body)}
    response = pages.do(action, **sent, **typed)
    assert response.is_success, response.text


def test_a_persons_duel_button_sets_the_best_fighter_against_them(tmp_path):
    campaign = farlane.open(small_crew(tmp_path))
    campaign.add("rival", "Red Jo", combat=3)
    press(Pages(campaign.path), "Duel", {"tab": "people"})
    duel = campaign.status().duel
    assert [(each.name, each.sheet.combat) for each in duel.fighters] == [("Ada", 2), ("Red Jo", 3)]
    assert duel.earnest


@pytest.fixture
def shared_hex(tmp_path):
    """The ship is at Home. Hex 0303 has the planet Greater, and then the starbase Lesser."""
    campaign = farlane.new(tmp_path / "sea.farlane", chart="aether", size="4x4", blank=True, seed=1)
    campaign.paint("seen", *(f"0{x}0{y}" for x in range(1, 5) for y in range(1, 5)))
    for place in campaign.places():
        campaign.remove("place", place.hex)
    campaign.add("place", "Home", at="0302", kind="planet", civilised=True)
    campaign.add("place", "Greater", at="0303", kind="planet", civilised=True)
    campaign.add("place", "Lesser", at="0303", kind="starbase", civilised=True)
    campaign.move("Home")
    return campaign


def lesser(campaign):
    return {"at": "3,3", "feature": campaign.show("Lesser").id}


def test_someone_here_is_rolled_at_the_feature_that_is_selected(shared_hex):
    before = {person.id for person in shared_hex.people()}
    press(Pages(shared_hex.path), "Someone here", lesser(shared_hex))
    assert [each.place for each in shared_hex.people() if each.id not in before] == ["Lesser"]


def test_the_market_that_is_changed_is_that_of_the_selected_feature(shared_hex):
    query = {"tab": "trade", **lesser(shared_hex)}
    press(Pages(shared_hex.path), "Save", query, **{"f.field.Bans": "Grain"})
    assert shared_hex.show("Lesser").fields["Bans"] == "Grain"
    assert "Bans" not in shared_hex.show("Greater").fields


def test_a_course_is_weighed_against_the_deadline_of_any_feature_in_its_hex(shared_hex):
    shared_hex.add("thread", "Pills", destination="Lesser", deadline=30)
    assert shared_hex.route("Home", "Lesser", prefer="on-time").within == 31


def test_a_proposed_course_warns_of_a_hidden_feature_beside_a_known_one(shared_hex):
    shared_hex.hide("place", "Lesser")
    shared_hex.add("member", "Ada")
    with sharing(shared_hex.path, "Ada") as table:
        assert table.ada.do("propose-route", path="3,2 3,3").is_success
        assert "It reveals Lesser." in as_read(table.referee.get().text)


@pytest.mark.parametrize(("tab", "words"), [("story", "The way to"), ("ship", "Show")])
def test_a_link_to_a_feature_opens_that_feature(shared_hex, tab, words):
    shared_hex.add("thread", "Pills", destination="Lesser")
    shared_hex.add("ship", "Spare", at="Lesser")
    pages = Pages(shared_hex.path)
    address = re.search(rf'href="\?([^"]+)">{words} Lesser', pages.get(tab=tab).text)[1]
    opened = as_read(pages.get(**dict(parse_qsl(html.unescape(address)))).text)
    assert "<h2>Lesser</h2>" in opened
    place = re.search(r'action="do/sail".*?name="place" value="(\d+)"', opened, re.DOTALL)[1]
    pages.do("move-ship", spots=dict(parse_qsl(html.unescape(address)))["at"], place=place)
    assert shared_hex.status().place == "Lesser"


def test_the_players_find_each_feature_of_a_hex(shared_hex):
    shared_hex.add("member", "Ada")
    with sharing(shared_hex.path, "Ada") as table:
        [found] = table.ada.get("search", words="Lesser").json()
    assert (found["name"], found["feature"]) == ("Lesser", str(shared_hex.show("Lesser").id))


def test_a_crew_that_plays_no_turns_is_told_how_wounds_heal(tmp_path):
    campaign = farlane.open(small_crew(tmp_path))
    pages = Pages(campaign.path)
    pages.do("style", style="free")
    assert "a turn of healing" not in pages.get(tab="crew").text
    campaign.set("member", "Ada", healing=2)
    assert "Every 7 days bring a turn of healing" in pages.get(tab="crew").text
    campaign.set("step", "daily-healing", mode="off")
    assert "Healing goes by turns" in pages.get(tab="crew").text
