"""Transit, fuel and being adrift, played through the command line with known dice."""

import pytest

from support.commands import document, farlane, refusal

TROUBLE, CALM, FUMBLE, SAVE = "6,6", "1,1", "1,1", "6,6"


def fly(file, goal, *dice):
    return document("travel", file, goal, "--prefer", "fastest", "--dice", ",".join(dice))


def blind(file, a, b):
    return document("route", file, a, b, "--prefer", "fastest")["legs"][0]["blind"]


def test_a_charged_ship_arrives_after_14_days_a_leg_less_7_and_then_must_recharge(sector):
    assert document("travel", sector, "Cedar")["day"] == 21
    assert document("travel", sector, "Birch")["day"] == 35
    farlane("wait", sector, 10)
    assert document("travel", sector, "Alder")["day"] == 52


def test_a_blind_leg_with_no_trouble_becomes_a_route_both_ways(sector):
    fly(sector, "Cedar", CALM)
    assert not blind(sector, "Cedar", "Alder")


def test_a_blind_leg_that_the_engineer_saved_is_not_recorded(sector):
    assert fly(sector, "Cedar", TROUBLE, SAVE)["place"] == "Cedar"
    assert blind(sector, "Alder", "Cedar")


def test_the_engineer_is_the_best_who_is_fit(sector):
    farlane("add", sector, "member", "Best", "technology=3", "healing=2")
    farlane("add", sector, "member", "Next", "technology=2")
    route = document("route", sector, "Alder", "Cedar", "--prefer", "fastest")
    assert route["clean_chance"] == pytest.approx(1 - 65 / 324)
    assert fly(sector, "Cedar", TROUBLE, "3,3")["day"] == 7


def test_each_kind_of_mishap_is_applied(sector):
    def mishap(*dice):
        after = fly(sector, "Cedar", TROUBLE, FUMBLE, *dice)
        farlane("undo", sector)
        return after

    assert mishap("3,3,4", "5")["day"] == 12
    assert mishap("3,4,4", "3")["ship"]["hull"] == 22
    assert mishap("2,3,3")["ship"]["drive_damage"] == 1
    assert mishap("3,3,3")["hex"] in ("0102", "0104", "0202", "0203")
    assert not mishap("1,1,1", "1")["ship"]["components"][0]["working"]


def test_a_mishap_in_mid_trip_stops_for_a_decision(sector):
    stopped = fly(sector, "Elm", TROUBLE, FUMBLE, "3,4,4", "1")
    assert (stopped["place"], stopped["waiting"]["key"]) == ("Dogwood", "trip.go-on")
    assert "is waiting" in refusal("travel", sector, "Alder")
    assert document("play", sector, "--auto", "--dice", CALM)["place"] == "Elm"


def test_a_wormhole_pair_is_safe_after_one_clean_passage(sector):
    for place in ("Alder", "Far"):
        farlane("set", sector, "place", place, "wormhole=yes")
    farlane("set", sector, "ship", "drive=wormhole")
    assert document("route", sector, "Alder", "Far")["clean_chance"] == pytest.approx(125 / 216)
    assert fly(sector, "Far", TROUBLE, SAVE)["day"] == 0
    assert document("route", sector, "Far", "Alder")["clean_chance"] == 1
    assert document("travel", sector, "Alder")["day"] == 1


@pytest.mark.parametrize(
    ("trait", "flat", "fare"),
    [("", "no", 6), ("fuel efficient", "no", 5), ("", "yes", 5), ("Fuel-efficient", "yes", 4)],
)
def test_three_jumps_cost_what_the_rules_say(network, trait, flat, fare):
    farlane("set", network, "step", "upkeep", "mode=off")
    farlane("set", network, "ship", f"traits={trait}")
    farlane("rules", network, "set", f"fuel.flat={flat}")
    assert document("route", network, "Haven", "Dusk", "--prefer", "cheapest")["credits"] == fare
    assert document("travel", network, "Dusk")["credits"] == 20 - fare


def test_in_the_small_unit_a_jump_costs_2000(network):
    farlane("set", network, "step", "upkeep", "mode=off")
    farlane("rules", network, "set", "money.small_unit=yes")
    farlane("pay", network, "1,250", "Snacks")
    assert document("travel", network, "Brine")["credits"] == 16_750


def test_fuel_is_a_setting_on_hex_charts(sector):
    assert document("route", sector, "Alder", "Cedar")["credits"] == 0
    farlane("rules", sector, "set", "fuel.on_hex_charts=yes")
    assert document("route", sector, "Alder", "Cedar")["credits"] == 4


def test_a_trip_can_always_go_on_debt(network):
    farlane("set", network, "step", "upkeep", "mode=off")
    farlane("set", network, "ledger", "credits=1")
    after = document("travel", network, "Cinder")
    assert (after["place"], after["credits"], after["debt"]) == ("Cinder", 0, 3)


def test_a_rolled_destination_is_never_an_uncivilised_point(network):
    for _ in range(8):
        assert document("travel", network, "--roll")["place"] in (
            "Brine",
            "Cinder",
            "Dusk",
            "Ember",
        )
        farlane("undo", network)


@pytest.fixture
def adrift(network):
    """At Gap, one jump from Brine, signalling, with nothing else to do in a turn."""
    for step in ("upkeep", "travel", "repairs", "town", "trade", "jobs"):
        farlane("set", network, "step", step, "mode=off")
    farlane("move", network, "(gap)")
    farlane("adrift", network)
    assert "distress signal" in refusal("travel", network, "Haven")
    assert "civilised port" in refusal("repair", network)
    farlane("signal", network)
    return network


def test_help_tows_the_ship_to_the_nearest_planet_even_a_blacklisted_one(adrift):
    farlane("set", adrift, "place", "Brine", "blacklisted=yes")
    assert document("turn", adrift, "--dice", "4")["adrift"]
    towed = document("turn", adrift, "--dice", "3,5")
    assert (towed["place"], towed["credits"], towed["debt"]) == ("Brine", 15, 0)


def test_a_crew_that_cannot_pay_the_tow_keeps_what_it_has_and_owes_double(adrift):
    farlane("set", adrift, "ledger", "credits=4")
    towed = document("turn", adrift, "--dice", "1,5")
    assert (towed["credits"], towed["debt"]) == (4, 10)
    repaired = document("repair", adrift)
    assert (repaired["credits"], repaired["debt"]) == (0, 11)
    assert document("travel", adrift, "Haven")["place"] == "Haven"


def test_a_wound_from_the_answer_to_a_signal_does_not_heal_in_the_same_turn(adrift):
    farlane("add", adrift, "member", "Ada")
    farlane("turn", adrift, "--dice", "6")
    farlane("play", adrift, "--stop", "--settle", "Boarded", "--effect", "Ada: hurt 1")
    assert document("crew", adrift)["members"][-1]["healing"] == 1


def test_on_a_six_pirates_answer_the_signal(adrift):
    assert document("turn", adrift, "--dice", "6")["encounter"]["attitude"] == "attack"


def test_the_port_of_departure_wins_a_tie_for_the_tow(network):
    farlane("add", network, "route", "Gap", "Dusk")
    farlane("move", network, "Dusk")
    farlane("travel", network, "Gap")
    farlane("set", network, "component", "Engines", "working=no")
    farlane("signal", network)
    assert document("turn", network, "--dice", "1,1")["place"] == "Dusk"


def test_sending_the_signal_ends_the_turn(network):
    farlane("adrift", network)
    assert document("turn", network)["waiting"]["key"] == "turn.signal"
    assert document("play", network, "--choose", "send")["waiting"] is None
    assert "In port" not in farlane("log", network)
