"""Factions take turns, their clocks fill, and the chart changes or the tray fills."""

import time

import pytest

from farlane.world.chart import Faction, Place, Route
from farlane.world.factions import Disruption
from support.audiences import all_the_players_get, exported
from support.campaigns import game_in, records_in
from support.commands import document, farlane, refusal
from support.pages import Pages

CHARTS = ["void", "jump", "aether"]


def what_can_be_seen(file):
    with game_in(file) as game:
        every = game.records.all
        return (
            [(place.zone, place.civilised) for place in every(Place)],
            [faction.territory for faction in every(Faction)],
            len(every(Route)),
            len(every(Disruption)),
        )


def plotting(file, outcome, target="Cedar"):
    """A faction of the user's own at Alder, one step from this outcome."""
    plans = ["aim=To have its way.", f"target={target}", f"outcome={outcome}"]
    farlane("add", file, "faction", "Wood League", *plans, "steps=4", "progress=3")
    farlane("add", file, "border", "Wood League", "Alder")


def fulfil(file):
    farlane("tick", file, "Wood League")
    farlane("tray", file, "yes")


@pytest.mark.parametrize("chart", CHARTS)
def test_every_kind_of_chart_has_factions_and_changes_within_90_days(rolled, chart):
    campaign = rolled(chart)
    factions, before = campaign.factions(), what_can_be_seen(campaign.path)
    assert factions
    assert all(f.leader and f.aim and f.target and 4 <= f.steps <= 8 for f in factions)
    campaign.wait(29)
    assert campaign.news() == []
    campaign.wait(61)
    assert {line.day for line in campaign.news()} == {30, 60, 90}
    assert {line.day for line in campaign.news(since=60)} == {60, 90}
    assert what_can_be_seen(campaign.path) != before
    assert [f.leader for f in campaign.factions()] == [f.leader for f in factions]
    assert campaign.tray() == []


def test_a_year_of_news_does_not_repeat_itself_and_can_be_undone(rolled):
    campaign = rolled("void", "10x10")
    before = records_in(campaign.path)
    campaign.wait(360)
    texts = [line.text for line in campaign.news()]
    assert len(set(texts)) == len(texts) > 50
    assert not any("{" in text for text in texts)
    campaign.undo()
    assert campaign.news() == []
    assert [r for r in records_in(campaign.path) if r[0] == "faction"] == [
        r for r in before if r[0] == "faction"
    ]


def test_distant_factions_are_listed_up_to_date_and_the_file_is_untouched(rolled):
    campaign = rolled("jump", "80")
    campaign.wait(90)
    with game_in(campaign.path) as game:
        distant = [faction for faction in game.records.all(Faction) if not faction.turns]
    assert len(distant) >= 4
    saved = campaign.path.read_bytes()
    listed = {faction.id: faction for faction in campaign.factions()}
    assert all(listed[faction.id].aim for faction in distant)
    assert any(distant[0].name in line.about for line in campaign.news())
    assert campaign.path.read_bytes() == saved
    assert Pages(campaign.path).do("catch-up", id=distant[0].id).is_success
    with game_in(campaign.path) as game:
        kept = game.records.get(Faction, distant[0].id)
    assert (kept.aim, kept.progress) == (listed[kept.id].aim, listed[kept.id].progress)


def test_a_million_days_pass_quickly(rolled):
    campaign, began = rolled("jump"), time.process_time()
    campaign.wait(1_000_000)
    assert time.process_time() - began < 5
    assert campaign.news()[-1].day > 999_900


def test_turns_can_be_off_or_asked_and_are_not_made_up_afterwards(rolled):
    file = rolled("jump").path
    farlane("set", file, "step", "factions", "mode=off")
    farlane("wait", file, 300)
    farlane("set", file, "step", "factions", "mode=ask")
    assert document("wait", file, 30)["waiting"]["key"] == "factions.wanted"
    assert document("news", file) == []
    farlane("play", file, "--auto")
    assert {line["day"] for line in document("news", file)} == {330}


def test_nothing_on_an_imported_chart_changes_without_a_yes(sector):
    farlane("add", sector, "faction", "Wood League")
    farlane("add", sector, "border", "Wood League", "Alder")
    before = what_can_be_seen(sector)[:3]
    assert not document("wait", sector, 720)["waiting"]
    assert document("factions", sector)[0]["aim"]
    assert document("tray", sector)
    farlane("tray", sector, "no")
    assert what_can_be_seen(sector)[:3] == before
    assert "Nothing waits" in refusal("tray", sector, "yes")


def test_a_place_that_the_user_has_edited_is_asked_about_and_a_rolled_one_is_not(rolled):
    for edited in (False, True):
        campaign = rolled("jump")
        faction = campaign.factions()[0]
        if edited:
            farlane("set", campaign.path, "place", faction.target, "description=Mine.")
        campaign.tick(faction.name, by=8)
        assert len(campaign.tray()) == edited
        now = next(f for f in campaign.factions() if f.id == faction.id)
        assert (now.aim == faction.aim) == edited


def test_a_typed_aim_is_kept_after_a_no_and_replaced_after_a_yes(sector):
    plotting(sector, "claim")
    farlane("tick", sector, "Wood League")
    (waiting,) = document("tray", sector)
    assert waiting["change"] == "Cedar passes to the Wood League"
    assert "no change numbered 1" in refusal("tray", sector, "yes", 1)
    farlane("tray", sector, "no", waiting["id"])
    (faction,) = document("factions", sector)
    assert (faction["aim"], faction["progress"]) == ("To have its way.", 0)
    farlane("tick", sector, "Wood League", "--by", 4)
    farlane("tray", sector, "yes")
    assert document("show", sector, "Cedar")["faction"] == "Wood League"
    assert not document("show", sector, "Birch")["faction"]
    assert document("factions", sector)[0]["aim"] not in ("", "To have its way.")


def test_a_closed_port_has_no_work_but_lets_the_ship_go_and_opens_again(sector):
    plotting(sector, "close", "Alder")
    fulfil(sector)
    farlane("set", sector, "step", "factions", "mode=off")
    assert "closed" in refusal("work", sector)
    assert not document("status", sector)["adrift"]
    assert document("travel", sector, "Birch", "--auto")["place"] == "Birch"
    farlane("wait", sector, 150)
    farlane("move", sector, "Alder")
    farlane("work", sector)


def test_a_closed_port_deals_in_no_gear(sector):
    farlane("stash", sector, "buy", "knife")
    plotting(sector, "close", "Alder")
    fulfil(sector)
    for deal in ("buy", "sell"):
        assert "Alder is closed" in refusal("stash", sector, deal, "knife")


def test_a_blockade_is_met_on_its_route_and_never_blocks_it(sector):
    plotting(sector, "blockade", "Birch")
    fulfil(sector)
    arrival = document("travel", sector, "Birch", "--auto")
    assert arrival["place"] == "Birch"
    assert "A blockade" in farlane("log", sector)


def test_players_hear_in_port_of_places_that_they_know_and_of_no_plans(sector):
    plotting(sector, "unrest")
    farlane("set", sector, "faction", "Wood League", "aim=To Xyzzy.", "steps=8", "progress=0")
    farlane("set", sector, "place", "Cedar", "name=Xyzzyton", "unexplored=yes")
    farlane("add", sector, "countdown", "Xyzzyfall", "steps=1", "every=10", "outcome=Xyzzy came.")
    farlane("wait", sector, 60)
    assert any("Xyzzyton" in line["about"] for line in document("news", sector))
    (known,) = document("factions", sector, "--players")
    assert (known["aim"], known["target"], known["progress"]) == (None, None, None)
    pages = Pages(sector).get("as-players/", tab="story").text
    lists = (farlane(word, sector, "--players", "--json") for word in ("news", "countdowns"))
    assert "Xyzzy" not in "".join([all_the_players_get(sector), pages, *lists])
    vault = exported(sector, "markdown")
    assert "To Xyzzy." in vault and "Xyzzy came." in vault

    farlane("reveal", sector, "place", "Xyzzyton")
    assert "Xyzzyton" not in farlane("news", sector, "--players")
    farlane("wait", sector, 1)
    assert "Xyzzyton" in farlane("news", sector, "--players")
    farlane("reveal", sector, "faction", "Wood League", "--fact", "aim")
    assert document("factions", sector, "--players")[0]["aim"] == "To Xyzzy."


def test_a_countdown_moves_with_the_days_and_by_hand_and_fills_once(network):
    farlane("set", network, "step", "factions", "mode=off")
    farlane("wait", network, 3)
    farlane("add", network, "countdown", "The dam", "steps=4", "every=10", "outcome=It bursts.")
    farlane("wait", network, 19)
    assert document("countdowns", network)[0]["progress"] == 1
    farlane("tick", network, "The dam")
    farlane("wait", network, 500)
    assert [(line["day"], line["text"]) for line in document("news", network)] == [
        (33, "It bursts.")
    ]
    assert "has 4 steps" in refusal("set", network, "countdown", "The dam", "progress=5")
