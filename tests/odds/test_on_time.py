from itertools import pairwise
from math import sqrt

import pytest

from farlane.odds.on_time import trips
from farlane.rules.story.triggers import triggered
from farlane.rules.travel.trips import set_out
from farlane.world.threads import Thread
from farlane.world.turns import RecentEvents
from support.memory import play, showing
from support.trips import HARSH, flying_game, line, mishap_table, planner_to, share_delivered

# From the rules: a blind leg meets trouble on 6+, and the engineer holds it on 8+.
TROUBLE = 26 / 36
SLIP = {2: 10 / 36, 1: 15 / 36, 0: 21 / 36, -1: 26 / 36, -2: 30 / 36}  # by Technology
M = TROUBLE * SLIP[0]


def chance(legs, within, *rows, more="", technology=None, **game):
    """Along a line of blind transits, which take 14 days each, less 7."""
    stops, rules = line(legs), more + "\n" + (mishap_table(*rows) if rows else "")
    planner = planner_to(flying_game(stops, rules=rules, **game), stops[-1], technology=technology)
    return planner.on_time_chance(planner.best("fastest"), within)


def does(*effects):
    return f"effects = {list(effects)}"


def test_one_leg_by_the_standard_table():
    # Of 216 ways: strays are 4, 9, 12 and 18, and days are lost on 7, 10, 13 and 15.
    strays, delays = 3 + 25 + 25 + 1, 15 + 27 + 21 + 10
    assert chance(1, 6) == 0
    assert chance(1, 7) == pytest.approx(1 - M * (strays + delays) / 216)
    one_day = 27 / 6 + 21 / 4 + 10 / 3
    assert chance(1, 8) == pytest.approx(1 - M * (strays + delays - one_day) / 216)
    assert chance(1, 10_000) == pytest.approx(1 - M * strays / 216)


def test_days_lost_on_the_way_overlap_the_recharge_but_those_of_the_last_leg_do_not():
    # Ten days lost make the ship three days late on the way, and ten at the end.
    ten = does("days 10")
    assert chance(3, 35, ten) == pytest.approx((1 - M) ** 3)
    assert chance(3, 38, ten) == pytest.approx((1 - M**2) * (1 - M))
    assert chance(3, 44, ten) == pytest.approx(1 - M)
    assert chance(3, 45, ten) == pytest.approx(1 - M + M * (1 - M) ** 2)
    assert chance(3, 51, ten) == 1


def test_drive_damage_makes_later_throws_harder():
    worse = TROUBLE * SLIP[-2]
    expected = (1 - M) * (1 - M / 2) + M / 2 * (1 - worse / 2)
    assert chance(2, 21, does("drive 2"), does("stray 1")) == pytest.approx(expected)


def test_a_hurt_engineer_leaves_the_throw_to_the_next_best():
    good, rows = TROUBLE * SLIP[2], (does("hurt 1"), does("stray 1"))
    expected = (1 - good + good / 4) * (1 - good / 2) + good / 4 * (1 - M / 2)
    assert chance(2, 21, *rows, crew=(2, 0)) == pytest.approx(expected)
    stand_in = chance(2, 21, *rows, crew=(0, 0), technology=2)
    assert stand_in == pytest.approx((1 - good / 2) ** 2)


@pytest.mark.parametrize("effect", ["break engines", "hull -20", "die", "hurt 1"])
def test_a_ship_grounded_on_the_way_is_late_and_one_grounded_at_the_end_has_arrived(effect):
    assert chance(3, 99, does(effect)) == pytest.approx((1 - M) ** 2)


def test_a_tow_ends_the_trip_unless_the_ship_is_in_port_already():
    stops = line(2)
    game = flying_game(stops, rules=mishap_table(does("tow 1")))
    game.change(game.place_at(stops[1]), civilised=True)
    planner = planner_to(game, stops[-1])
    assert planner.on_time_chance(planner.best(), 99) == pytest.approx(1 - M)


def test_blows_to_the_hull_add_up():
    # Two d6 come to 7 or more in 21 ways of 36.
    assert chance(3, 35, does("hull -1d6"), hull=7) == pytest.approx(1 - M**2 * 21 / 36)


def test_a_lost_capacitor_slows_every_recharge_after_the_next():
    # It makes the trip 31 days. Only its loss on the first leg adds two.
    assert chance(3, 31, does("break other"), parts=["Capacitor bank"]) == pytest.approx(1 - M)
    assert chance(3, 33, does("break other"), parts=["Capacitor bank"]) == 1


def test_trials_further_rolls_and_what_the_crew_can_pay_for():
    trial = 'trial = { skill = "technology", failure.effects = ["stray 1"] }'
    assert chance(1, 7, trial) == pytest.approx(1 - M * SLIP[0])
    again = chance(1, 7, does("roll transit.mishap"), does("stray 1"), "", "")
    assert again == pytest.approx(1 - M / 3)
    pay = 'choices = [{ label = "Pay", cost = 3 }, { label = "No", effects = ["stray 1"] }]'
    assert chance(2, 21, pay) == pytest.approx(1 - M**2)  # five credits pay once


@pytest.mark.parametrize(
    ("trigger", "expected"),
    [
        ('mode = "off"', 1),
        ('mode = "ask"', (1 - M) ** 2),
        ('condition = "1d6 >= 4"', (1 - M / 2) ** 2),
        ('condition = "place = P2"', 1 - M),
        ('condition = "day > 10 and hull = 20"', 1 - M),
        ('condition = "hull < 20"', 1),
    ],
)
def test_the_trigger_is_heeded(trigger, expected):
    more = f"[triggers.mishap]\n{trigger}"
    assert chance(2, 21, does("stray 1"), more=more) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("effect", "condition"),
    [
        ("plunder", "credits > 0"),
        ("credits -5", "credits > 0"),
        ("bill 9", "debt = 0"),
        ("debt 1", "debt = 0"),
        ("die", "crew = 2"),
        ("hurt 2", "healing = 0"),
    ],
)
def test_a_condition_sees_what_an_earlier_roll_did(effect, condition):
    """The second trigger would send the ship astray, but for what the first has just done."""
    astray = mishap_table(does("stray 1")).replace("transit.mishap", "own.astray")
    second = f'title = "B"\nwhen = "mishap"\ntable = "own.astray"\ncondition = "{condition}"'
    more = f"{astray}\n[triggers.second]\n{second}"
    assert chance(1, 7, does(effect), "", more=more, crew=(0, 0)) == pytest.approx(1 - M / 2)


def test_what_is_mended_or_healed_in_the_same_mishap_does_not_ground_the_ship():
    rows = does("break engines", "mend"), does("hurt 1", "heal 1"), does("hull -20", "hull 1")
    assert chance(2, 21, *rows) == 1


def test_a_drive_that_is_still_recharging_uses_up_days():
    assert (chance(1, 9, "", "", wait=3), chance(1, 10, "", "", wait=3)) == (0, 1)


def test_a_travel_event_is_counted_as_the_computer_would_roll_it():
    rules = """
    [tables."travel.event"]
    title = "Event"
    dice = "1d4"
    standing = "ours"
    rows = [
        { roll = 1, result = "Slow", effects = ["days 1d2"] },
        { roll = 2, result = "Wry", effects = ["days 9"], facts = { tone = "wry" } },
        { roll = "3-4", result = "Calm" },
    ]
    [story]
    tone = "grim"
    """
    stops = line(2)
    game = flying_game(stops, pairwise(stops), kind="jump", rules=rules)

    def within(days):
        planner = planner_to(game, stops[-1])
        return planner.on_time_chance(planner.best(), days)

    assert [within(days) for days in (5, 6, 7, 8)] == pytest.approx([0, 2 / 3, 5 / 6, 1])


def test_a_mishap_is_never_steered_away_from_a_recent_row():
    game = flying_game(line(1), rules='[triggers.mishap]\ntable = "border.welcome"')
    play(game, triggered(game, "mishap"), showing())
    assert game.records.get(RecentEvents) is None


def test_played_trips_arrive_in_time_as_often_as_the_odds_say():
    stops, played = line(2), 200
    game = flying_game(stops, rules=HARSH, hull=9, drive_damage=2)
    planner = planner_to(game, stops[-1])
    route = planner.best("fastest")
    exact = planner.on_time_chance(route, 23)
    assert planner.chances_are_exact
    error = sqrt(exact * (1 - exact) / played)
    assert share_delivered(game, route, 23, played) == pytest.approx(exact, abs=3 * error)


def test_past_its_budget_the_chance_is_estimated_and_says_so(monkeypatch):
    monkeypatch.setattr(trips, "BUDGET", 0)
    monkeypatch.setattr(trips, "_CHAINS", {})
    stops, rules = line(3), mishap_table(does("days 10"), does("break engines"))
    planner = planner_to(flying_game(stops, rules=rules), stops[-1])
    expected = ((1 - M / 2) ** 2 - (M / 2) ** 2) * (1 - M / 2)
    assert planner.on_time_chance(planner.best(), 38) == pytest.approx(expected, abs=0.035)
    assert not planner.chances_are_exact


@pytest.mark.parametrize(
    ("effect", "delivered"), [("days 2", 1), ("days 3", 0), ("break engines", 1), ("stray 1", 0)]
)
def test_play_and_the_odds_agree_on_a_mishap_on_the_last_leg(effect, delivered):
    certain = "transit.blind_throw = 2\nskills.target = 13\n"
    stops = line(1)
    game = flying_game(stops, rules=certain + mishap_table(does(effect)))
    planner = planner_to(game, stops[-1])
    assert planner.on_time_chance(planner.best(), 9) == delivered
    assert share_delivered(game, planner.best(), 9, 1) == delivered


def test_a_delivery_is_made_at_the_port_where_a_mishap_grounds_the_ship():
    stops, rules = line(2), mishap_table(does("break engines"))
    game = flying_game(stops, rules="transit.blind_throw = 2\nskills.target = 13\n" + rules)
    thread = game.records.add(Thread(name="Post", destination=2, deadline=7))
    play(game, set_out(game, tuple(stops)), showing())
    assert (game.position.spot, game.records.get(Thread, thread.id).state) == (stops[1], "done")
