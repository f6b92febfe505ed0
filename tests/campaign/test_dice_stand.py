"""A die that has been shown stands, and the state shows what it did."""

import pytest

from farlane.campaign.actions import questions
from farlane.campaign.file import open_campaign
from support.commands import document, farlane, refusal
from support.pages import Pages


def play(file, *answers):
    """A number is a die's face, and a word is an option or a flag."""
    for answer in answers:
        if str(answer)[0].isdigit():
            status = throw(file, answer)
        else:
            status = document(
                "play", file, *([answer] if answer[0] == "-" else ["--choose", answer])
            )
    return status


def throw(file, faces):
    with open_campaign(file) as campaign, campaign.acting() as act:
        questions.throw(act, str(faces))
    return document("status", file)


def hits(status):
    return [enemy["hits"] for enemy in status["fight"]["enemies"]]


@pytest.fixture
def gunship(network):
    """Three turrets, with the first of two enemies in their sights."""
    for name in ("Gunner 2", "Gunner 3"):
        farlane("add", network, "component", "Turret")
        farlane("add", network, "member", name, "station=gunner")
    farlane("fight", network, "--enemy", 20, "--enemy", 30)
    play(network, 1, "fight", 6, 6)
    return network


@pytest.mark.parametrize(
    "then", [["play", "--skip"], ["set", "enemy", "2", "hits=1"], ["add", "rival", "Vex"]], ids=str
)
def test_a_kill_by_the_first_turrets_stands_whatever_comes_next(gunship, then):
    assert hits(play(gunship, "fire:0", 6)) == [1, 3]
    assert hits(play(gunship, "fire:0", 6)) == [0, 3]
    assert hits(document(then[0], gunship, *then[1:]))[0] == 0
    assert farlane("log", gunship).count("A kill!") == 1


def test_a_turret_can_hold_its_fire_or_be_skipped_and_the_next_still_acts(gunship):
    assert play(gunship, "hold")["waiting"]["label"] == "Turret 2"
    assert play(gunship, "--skip")["waiting"]["label"] == "Turret 3"
    assert hits(play(gunship, "fire:1", 6)) == [2, 2]


def test_an_enemys_hit_stands_while_the_saving_throw_waits(gunship):
    assert play(gunship, "hold", "hold", "hold", 5)["waiting"]["key"] == "fight.save"
    farlane("set", gunship, "enemy", 1, "aimed=yes", "damage=2")
    assert document("status", gunship)["waiting"]["key"] == "fight.save"
    assert document("play", gunship, "--dice", 1)["ship"]["hull"] < 25


def test_the_round_on_the_stage_is_the_journals(network):
    assert document("fight", network, "--enemy", 25)["fight"]["round"] == 1
    status = document("play", network, "--round")
    assert status["fight"]["round"] == 2 and status["entries"][0]["text"].endswith("Round 2.")


def test_a_parry_is_spent_at_once_and_stands_through_a_correction(network):
    farlane("add", network, "member", "Ada", "combat=3", "weapons=Blade")
    farlane("duel", network, "Ada", "Jo: cutlass")
    status = play(network, 1, "4 4", "Parry with 2", "6 6")
    assert status["waiting"]["key"] == "duel.riposte"
    assert status["duel"]["fighters"][0]["parry_dice"] == 1
    status = document("set", network, "fighter", 1, "parry-dice=2")
    assert status["waiting"]["key"] == "duel.riposte"
    assert play(network, "yes")["duel"]["fighters"][0]["parry_dice"] == 1


def test_a_hit_in_a_duel_lands_even_if_its_parry_is_skipped(network):
    farlane("add", network, "member", "Ada", "combat=3", "weapons=Blade")
    farlane("duel", network, "Ada", "Jo: cutlass")
    assert play(network, 1, "4 4", "--skip", "2 2")["duel"]["fighters"][0]["stamina"] == 7


@pytest.mark.parametrize("by_hand", ["none", "world"])
def test_job_offers_stand_while_the_campaign_changes(network, by_hand):
    farlane("set", network, "dice", f"by-hand={by_hand}")
    status = document("turn", network)
    while status["waiting"]["key"] != "job.which":
        with open_campaign(network) as campaign, campaign.acting() as act:
            questions.roll(act)
        status = document("status", network)
    offers = [option["label"] for option in status["waiting"]["options"]]
    for words in (["rival", "Vex"], ["member", "--roll"], *(["rumour", word] for word in "abcde")):
        waiting = document("add", network, *words)["waiting"]
        assert [option["label"] for option in waiting["options"]] == offers
    assert farlane("log", network).count("On offer") in (2, 3, 4)


@pytest.mark.parametrize("answer", [["--skip"], ["--settle", "They owed us"]], ids=str)
def test_a_tow_whose_fee_is_skipped_or_settled_still_arrives(network, answer):
    farlane("set", network, "step", "upkeep", "mode=off")
    farlane("move", network, "Gap")
    farlane("adrift", network)
    farlane("set", network, "dice", "by-hand=world")
    before = document("play", network, "--effect", "tow 1d6")
    after = document("play", network, *answer)
    assert (after["place"], after["adrift"], after["credits"]) == (
        "Brine",
        False,
        before["credits"],
    )


def test_ending_a_turn_passes_its_days_and_a_signal_between_turns_passes_none(network):
    farlane("turn", network)
    assert document("play", network, "--stop")["day"] == 7
    farlane("adrift", network)
    assert document("signal", network)["day"] == 7


def test_a_signal_in_a_turn_ends_it_on_its_last_day(network):
    farlane("turn", network)
    farlane("wait", network, 2)
    farlane("adrift", network)
    status = document("signal", network)
    assert (status["day"], status["waiting"]) == (7, None)


def test_a_ship_in_port_is_not_towed_to_that_port(network):
    credits = document("set", network, "component", "Engines", "working=no")["credits"]
    assert "in port" in refusal("signal", network)
    status = document("play", network, "--effect", "tow 3")
    assert (status["credits"], status["day"]) == (credits, 0)


def test_the_next_leader_is_chosen_from_those_who_outlive_the_whole_result(network):
    leader, second, *others = (member["name"] for member in document("crew", network)["members"])
    status = document("play", network, "--effect", f"{leader}: die", "--effect", f"{second}: die")
    assert sorted(option["label"] for option in status["waiting"]["options"]) == sorted(others)


def test_deleting_the_leader_asks_for_another(network):
    leader = document("crew", network)["members"][0]["name"]
    assert document("remove", network, "member", leader)["waiting"]["key"] == "crew.leader"
    farlane("play", network, "--auto")
    assert sum(member["leader"] for member in document("crew", network)["members"]) == 1


def test_a_hull_that_is_typed_or_shown_beside_a_new_base_hull_is_kept(network):
    assert document("set", network, "ship", "base-hull=35", "hull=25")["ship"]["hull"] == 25
    farlane("undo", network)
    Pages(network).do("edit", kind="ship", id=0, **{"f.base_hull": "35"})
    assert document("status", network)["ship"]["hull"] == 25


@pytest.mark.parametrize("begun", [False, True])
def test_no_fight_starts_over_a_deck_fight(network, begun):
    farlane("deck", network, "2 boarders")
    if begun:
        farlane("play", network, "--choose", "run")
    for words in (["fight", "--enemy", 25], ["encounter"], ["deck", "2 more"]):
        assert "deck fight is" in refusal(words[0], network, *words[1:])


def test_a_duel_in_a_deck_fight_names_a_foe_from_it_and_its_wounds_stay(network):
    farlane("add", network, "member", "Ada", "weapons=Blade")
    farlane("deck", network, "Red Jo: stamina 12, cutlass")
    farlane("play", network, "--choose", "run")
    farlane("duel", network, "Ada", "red jo", "--earnest")
    play(network, 6, "6 6", 3)
    status = document("play", network, "--stop")
    assert status["duel"] is None and status["deck_fight"]["fighters"][-1]["stamina"] == 7


def test_what_a_surrender_has_cost_stands_when_the_rest_is_skipped(network):
    for name in ("Rope", "Hat", "Cup"):
        farlane("add", network, "item", name)
    farlane("set", network, "dice", "by-hand=all")
    credits = document("fight", network, "--enemy", 20)["credits"]
    assert play(network, 1, "surrender", "Rope", "--skip")["credits"] < credits
    assert [item["name"] for item in document("crew", network)["stash"]] == ["Hat", "Cup"]


def test_pirates_who_have_been_rolled_still_come_when_a_detail_is_skipped(network):
    farlane("set", network, "dice", "by-hand=all")
    farlane("encounter", network)
    status = play(network, "attack", "--skip")
    while status["waiting"] and not status["encounter"]:
        status = play(network, "--skip")
    assert status["encounter"]["attitude"] == "attack"
