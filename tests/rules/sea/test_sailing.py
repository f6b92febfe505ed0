"""Days at sea. A dawn's dice are a d6 for the wind's quarter, and then 2d6 for its strength."""

import pytest

from support.campaigns import records_in
from support.commands import document, farlane, refusal
from support.pages import Pages

FAIR = "4,4,4"  # fresh, from the south
NORTHERLY = "1,4,4"
STORM = "4,6,6"


def dice(*throws):
    return "--dice", ",".join(throws)


def where(status):
    return status["hex"], status["day"]


def heading(file, point):
    return next(h for h in document("sail", file)["sea"]["headings"] if h["heading"] == point)


def test_a_fast_ship_crosses_several_hexes_in_a_day(sea):
    status = document("travel", sea, "0504")
    assert where(status) == ("0504", 0)
    assert status["sea"]["day_spent"] == pytest.approx(6 / 9)


def test_progress_carries_over_at_each_days_rate_and_is_lost_on_turning(sea):
    farlane("vessel", sea, "sailboat")
    farlane("paint", sea, "nebula", "0609")
    # 3 a day, halved off the wind and for the nebula, is ¾. Then the wind is dead ahead.
    assert where(document("sail", sea, "NE", *dice("2,4,4"))) == ("0510", 1)
    farlane("weather", sea, "fresh", "--from", "SW")
    assert heading(sea, "NE")["days"] == pytest.approx(1 / 4 / 1.5)
    farlane("sail", sea, "N")
    farlane("move", sea, "0510")
    assert heading(sea, "NE")["days"] == pytest.approx(1 / 1.5)


def test_only_known_planets_slow_the_ship(sea):
    farlane("add", sea, "place", "Ostra", "at=0506", "kind=planet", "hidden=yes")
    assert heading(sea, "N")["hexes_a_day"] == 9
    farlane("set", sea, "place", "Ostra", "hidden=no")
    assert [heading(sea, point)["hexes_a_day"] for point in ("N", "NE")] == [3, 4.5]


def test_a_current_helps_round_a_bend_and_hinders_on_the_way_back(sea):
    farlane("paint", sea, "current", "0510", "0509", "0608")
    assert heading(sea, "N")["hexes_a_day"] == 10
    farlane("move", sea, "0608")
    assert heading(sea, "SW")["reason"].endswith("−1 against the current")


def test_a_storm_drives_the_ship_downwind_and_then_the_crew_rests(sea):
    farlane("weather", sea, "storm", "--from", "S")
    assert "no steering" in refusal("sail", sea, "N")
    status = document("rest", sea, *dice("3", "2", "5", FAIR))  # drift, hull, harm
    assert (*where(status), status["ship"]["hull"]) == ("0506", 1, 20)
    assert document("show", sea, "0508")["waters"]["crew"] == "Has it on the chart"
    assert "must rest" in refusal("sail", sea, "N")
    farlane("rest", sea, *dice(FAIR))
    assert where(document("sail", sea, "N")) == ("0505", 2)


def test_a_drift_stops_at_the_edge_and_the_hull_holds_on_a_3(sea):
    farlane("move", sea, "0503")
    farlane("weather", sea, "storm")
    status = document("rest", sea, *dice("6", "3", FAIR))
    assert (status["hex"], status["ship"]["hull"]) == ("0501", 25)


def test_entering_a_storms_hex_is_a_storm_without_the_drift(sea):
    farlane("paint", sea, "storm", "0509")
    status = document("sail", sea, "N", *dice("1", "4", FAIR))
    assert (*where(status), status["ship"]["hull"], status["sea"]["rest_due"]) == (
        "0509",
        1,
        21,
        True,
    )


def test_the_crew_rests_on_the_seventh_day_out(sea):
    farlane("vessel", sea, "warship", "rig=oars")
    status = document("travel", sea, "0506", *dice(*[FAIR] * 9))  # four hexes, at half a hex a day
    assert where(status) == ("0506", 9)
    assert status["sea"]["provisions"] == 60 - 9


def test_a_course_is_plotted_again_after_a_storm(sea):
    farlane("vessel", sea, "warship")
    status = document("travel", sea, "0501", *dice("1,6,6", "1", "6", FAIR))
    assert (status["hex"], status["waiting"]["label"]) == ("0509", "Hold the course?")
    assert document("play", sea, "--auto")["hex"] == "0501"


def test_an_encounter_comes_on_a_6_after_a_day_under_way(sea):
    farlane("set", sea, "step", "sea-encounters", "mode=auto")
    assert "Encounter" not in farlane("rest", sea, *dice(FAIR))
    farlane("sail", sea, "N")
    assert "Nothing is met" in farlane("rest", sea, *dice("5", FAIR))
    farlane("sail", sea, "N")
    assert "Encounter at sea" in farlane("rest", sea, *dice("6"))


def test_a_wormhole_is_a_choice_and_finds_a_partner_when_it_is_entered(sea):
    farlane("add", sea, "place", "The Plug", "at=0509", "kind=wormhole")
    assert document("sail", sea, "N")["hex"] == "0509"
    far = document("wormhole", sea)
    assert far["hex"] != "0509" and far["day"] == 0
    assert [leg["to"] for leg in document("route", sea, far["hex"], "0509")["legs"]] == ["The Plug"]
    options = document("route", sea, far["hex"], "0509", "--compare")["options"]
    assert [len(option["legs"]) > 1 for option in options] == [False, True]
    assert document("travel", sea, "The Plug", "--auto")["hex"] == "0509"


def test_a_galley_keeps_to_planetary_space_and_suffers_outside_it(sea):
    farlane("vessel", sea, "Galley, small")
    farlane("add", sea, "place", "Ostra", "at=0513", "kind=planet")
    assert "keeps to planetary space" in refusal("sail", sea, "N")
    assert "keeps to planetary space" in refusal("travel", sea, "0505")
    farlane("weather", sea, "calm")
    farlane("sail", sea, "N")
    status = document("sail", sea, "N", *dice(FAIR, "2", "3"))
    assert (*where(status), status["ship"]["hull"], status["sea"]["rest_due"]) == (
        "0508",
        1,
        21,
        False,
    )
    assert [h["heading"] for h in status["sea"]["headings"] if h["days"]] == ["S"]


def test_orders_that_cannot_be_carried_out_are_refused_with_the_rule(sea, tmp_path):
    assert "cannot be fitted for space" in refusal("vessel", sea, "raft")
    assert "cannot be fitted" in refusal(
        "new", tmp_path / "r", "--chart", "aether", "--vessel", "raft"
    )
    farlane("vessel", sea, "sailboat")
    assert "straight into the wind" in refusal("sail", sea, "S")
    assert "no oars" in refusal("vessel", sea, "rig=oars")
    assert "not a heading" in refusal("sail", sea, "east")
    assert "no wormhole" in refusal("wormhole", sea)


def test_switches_allow_a_raft_and_steady_the_wind(tmp_path):
    (tmp_path / "pack.toml").write_text("[sea]\nrafts_sail = true\nsteady_wind = true")
    file = tmp_path / "raft"
    farlane("new", file, "--chart", "aether", "--vessel", "raft", "--rules", tmp_path / "pack.toml")
    status = document("weather", file, *dice("3"))
    assert (status["sea"]["weather"], status["sea"]["wind_from"], status["remarks"]) == (
        "Fresh",
        "SE",
        [],
    )


def test_a_crew_with_no_one_for_the_helm_is_towed_and_hires_one_on_debt(sea):
    farlane("add", sea, "place", "Ostra", "at=0513", "kind=planet")
    for member in document("crew", sea)["members"]:
        assert member["caster"] or member["station"] != "pilot"
        farlane("set", sea, "member", member["name"], "caster=no")
    assert "magic-user or cleric" in refusal("sail", sea, "N")
    farlane("pay", sea, "20", "Everything")
    farlane("signal", sea)
    assert document("turn", sea, "--auto", *dice("1"))["place"] == "Ostra"
    assert any(member["caster"] for member in document("crew", sea)["members"])


def test_weather_thrown_by_hand_waits_and_a_voyage_is_one_step_of_undo(sea):
    farlane("set", sea, "dice", "by-hand=world")
    before = records_in(sea)
    assert document("rest", sea)["waiting"]["key"] == "sea.wind"
    farlane("undo", sea)
    assert records_in(sea) == before


def test_a_planetfall_notes_the_land_around_it(sea):
    farlane("add", sea, "place", "Ostra", "at=0510", "kind=planet")
    farlane("land", sea, "--auto")
    assert document("show", sea, "Ostra")["notes"][-1]["text"].count("\n- ") == 7


def test_a_lairs_hoard_is_secret_until_the_crew_goes_in_and_it_may_go_again(sea, tmp_path):
    def players_copy():
        farlane("export", sea, "--format", "json", "--players", "-o", tmp_path / "players.json")
        text = (tmp_path / "players.json").read_text(encoding="utf-8")
        (tmp_path / "players.json").unlink()
        return text

    farlane("add", sea, "place", "The Den", "at=0509", "kind=lair", "hidden=yes")
    assert "discovers The Den" in farlane("sail", sea, "N")
    assert "The Den" in players_copy() and "Hoard" not in players_copy()
    assert "In the hoard you see" in " ".join(farlane("land", sea, "--auto").split())
    assert "Hoard" in players_copy()
    farlane("move", sea, "The Den")
    farlane("weather", sea, "fresh")
    assert "Explore the lair again" in farlane("land", sea, "--auto")


@pytest.mark.parametrize(("answer", "arrival"), [("1", ("0506", 0)), ("2", ("0508", 1))])
def test_a_course_stops_for_a_storm_sighted_ahead_and_can_steer_round_it(sea, answer, arrival):
    farlane("paint", sea, "storm", "0508")
    farlane("paint", sea, "unknown", "0508", "0507", "0408", "0608", "0407", "0607")
    assert "sights a standing storm to the north" in farlane("travel", sea, "0506")
    assert document("status", sea)["hex"] == "0509"
    assert where(document("play", sea, "--choose", answer, *dice("6", FAIR))) == arrival


def test_a_course_stops_when_the_provisions_run_low(sea):
    farlane("vessel", sea, "warship", "rig=oars", "provisions=5")
    status = document("travel", sea, "0506", *dice(*[FAIR] * 2))
    assert (status["day"], status["waiting"]["label"]) == (2, "Hold the course?")


def test_no_one_goes_hungry_when_provisions_are_turned_off(sea):
    farlane("vessel", sea, "provisions=0", "rig=oars")
    assert "hungry" in heading(sea, "N")["reason"]
    farlane("set", sea, "step", "provisions", "mode=off")
    assert heading(sea, "N")["hexes_a_day"] == 1.5
    assert "Hunger" not in farlane("rest", sea)
    assert "hungry" not in Pages(sea).get("as-players/").text.lower()


def test_pirates_fight_in_the_seas_words(sea):
    told = farlane("fight", sea, "--enemy", "45", "--enemy", "45", "--intent", "board", "--auto")
    assert all(word in told.lower() for word in ("artillery", "rigging", "gangway"))
    assert not any(word in told.lower() for word in ("turret", "engine", "airlock", "corridor"))


def test_a_ships_type_that_names_a_vessel_makes_it_that_vessel(sea):
    farlane("vessel", sea, "sailboat")
    farlane("set", sea, "ship", "type=warship")
    assert document("status", sea)["sea"]["vessel"] == "Warship"


def test_the_weather_after_a_wait_can_be_thrown_by_hand(sea):
    status = document("wait", sea, 2, *dice(NORTHERLY))
    assert (status["day"], status["sea"]["wind_from"], status["sea"]["weather"]) == (
        2,
        "N",
        "Fresh",
    )
