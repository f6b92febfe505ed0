"""The turn's checklist, the crew, and overruling."""

from support import campaigns
from support.commands import document, farlane, refusal

STEPS = ("healing", "upkeep", "travel", "repairs", "town", "rivals", "trade", "jobs")


def only(file, *kept):
    for step in set(STEPS) - set(kept):
        farlane("set", file, "step", step, "mode=off")


def member(file, name):
    return next(m for m in document("crew", file)["members"] if m["name"] == name)


def test_a_turn_heals_by_one_charges_upkeep_and_takes_a_week(network):
    only(network, "healing", "upkeep")
    farlane("add", network, "member", "Ada", "healing=2")
    after = document("turn", network)
    assert (after["turn"], after["day"], after["credits"]) == (1, 7, 17)
    assert member(network, "Ada")["healing"] == 1


def test_steps_are_played_in_the_users_order_and_an_asked_one_can_be_declined(network):
    only(network, "upkeep")
    farlane("add", network, "step", "Omens", "table=d20")
    farlane("set", network, "step", "omens", "position=1")
    farlane("set", network, "step", "upkeep", "mode=ask")
    waiting = document("turn", network, "--dice", "17")
    assert "Omens — d20 [17]" in waiting["entries"][0]["text"]
    assert waiting["waiting"]["label"] == "Upkeep?"
    assert document("play", network, "--choose", "no")["credits"] == 20


def test_flying_answers_the_turns_question_about_travel(network):
    only(network, "travel", "jobs")
    farlane("turn", network)
    after = document("travel", network, "Brine")
    assert (after["place"], after["waiting"]["key"]) == ("Brine", "job.which")


def test_there_are_no_jobs_where_the_crew_is_blacklisted_or_there_is_no_planet(network):
    only(network, "jobs")
    farlane("set", network, "place", "Haven", "blacklisted=yes")
    assert "blacklisted on Haven" in farlane("turn", network)
    farlane("move", network, "Gap")
    assert "no work" in farlane("turn", network)


def test_a_jobs_result_can_be_typed_in(network):
    only(network, "jobs")
    farlane("add", network, "member", "Ada")
    farlane("turn", network)
    farlane("play", network, "--choose", "1")
    effects = ["--effect", "credits 7", "--effect", "Ada: hurt 2", "--effect", "item Gold tooth"]
    after = document("play", network, "--settle", "We held the bridge", *effects)
    assert (after["credits"], after["waiting"]) == (27, None)
    assert member(network, "Ada")["healing"] == 2
    assert document("ledger", network)["entries"][-1]["reason"] == "We held the bridge"
    assert [item["name"] for item in document("crew", network)["stash"]] == ["Gold tooth"]


def test_a_turn_that_shopping_interrupts_takes_its_heading_back(network):
    farlane("turn", network)
    farlane("stash", network, "buy", "Knife")
    assert (
        document("play", network, "--choose", "stay")["entries"][0]["title"] == "Turn 1 (continued)"
    )


def test_twenty_turns_bring_many_different_events(network):
    farlane("set", network, "step", "travel-event", "mode=auto")
    farlane("set", network, "step", "travel", "mode=auto")
    farlane("set", network, "step", "pirates", "mode=off")
    for _ in range(20):
        farlane("turn", network, "--auto")
    rolls = [line for entry in document("log", network) for line in entry["lines"] if line["roll"]]
    titles = ("Travel event", "In port", "At the market")
    events = [line["roll"]["meaning"] for line in rolls if line["text"] in titles]
    assert len(events) > 50
    assert len(set(events)) > 0.85 * len(events)


def test_the_table_throws_the_ships_dice_and_the_computer_the_worlds(network, sector):
    for file in (network, sector):
        farlane("set", file, "dice", "by-hand=ship")
    farlane("set", network, "step", "travel-event", "mode=auto")
    assert "Travel event — d100" in farlane("travel", network, "Brine")
    assert document("travel", sector, "Cedar", "--prefer", "fastest")["waiting"]["dice"] == "2d6"


def test_a_skipped_mishap_throw_arrives_and_a_trip_called_off_does_not(sector):
    farlane("set", sector, "dice", "by-hand=all")
    farlane("travel", sector, "Cedar", "--prefer", "fastest")
    assert document("play", sector, "--skip")["place"] == "Cedar"
    farlane("undo", sector)
    stopped = document("play", sector, "--stop")
    assert (stopped["place"], stopped["waiting"]) == ("Alder", None)


def test_the_dead_leave_their_gear_and_a_survivor_leads(network):
    farlane("add", network, "member", "Ada", "leader=yes", "weapons=Rifle")
    farlane("add", network, "member", "Bo", "experience=99")
    assert document("set", network, "member", "Ada", "dead=yes")["waiting"]["key"] == "crew.leader"
    farlane("play", network, "--auto")
    crew = document("crew", network)
    assert [m["name"] for m in crew["members"] if m["leader"]] == ["Bo"]
    assert [item["name"] for item in crew["stash"]] == ["Rifle"]


def test_only_the_fit_take_stations_and_there_is_one_pilot(network):
    farlane("add", network, "member", "Ada", "healing=1")
    assert "Only the fit" in refusal("set", network, "member", "Ada", "station=pilot")
    farlane("set", network, "member", "Ada", "station=pilot", "healing=0")
    pilots = [m["name"] for m in document("crew", network)["members"] if m["station"] == "pilot"]
    assert pilots == ["Ada"]


def test_piloting_never_passes_three_by_typing_or_by_experience(network):
    assert "never passes +3" in refusal("add", network, "member", "Ada", "piloting=+4")
    farlane("add", network, "member", "Ada", "piloting=+2", "experience=12")
    farlane("advance", network, "Ada", "piloting")
    assert (member(network, "Ada")["piloting"], member(network, "Ada")["experience"]) == (3, 7)
    assert "as high as" in refusal("advance", network, "Ada", "piloting")


def test_gear_goes_from_the_market_to_a_member_and_back(network):
    farlane("add", network, "member", "Ada")
    assert document("stash", network, "buy", "rifle")["credits"] == 16
    farlane("stash", network, "give", "Rifle", "Ada")
    assert member(network, "Ada")["weapons"] == ["Rifle"]
    farlane("stash", network, "stow", "Rifle", "Ada")
    assert document("stash", network, "sell", "Rifle")["credits"] == 18


def test_a_lost_crew_starts_anew_on_the_same_chart(network):
    for each in document("crew", network)["members"]:
        farlane("set", network, "member", f"#{each['id']}", "dead=yes")
    farlane("borrow", network, 5, "A wake")
    assert "no one is fit" in refusal("travel", network, "Brine")
    assert document("anew", network)["debt"] == 0
    assert document("travel", network, "Brine")["credits"] == 17.2  # fuel, and three days


def test_a_house_job_offers_its_choices(tmp_path):
    pack = tmp_path / "jobs.toml"
    pack.write_text(
        '[tables."job.offer"]\nrows = [{ result = "Carry a box", choices = ['
        '{ label = "Open it", effects = ["credits 7"] }, { label = "Leave it" }] }]'
    )
    file = campaigns.network(tmp_path, "--rules", pack)
    only(file, "jobs")
    farlane("turn", file)
    farlane("play", file, "--choose", "Carry a box")
    assert document("play", file, "--choose", "Open it")["credits"] == 27


def test_turn_by_turn_a_trip_is_the_travel_of_a_new_turn(network):
    assert document("travel", network, "Brine", "--auto")["turn"] == 0
    farlane("set", network, "play", "style=turns")
    after = document("travel", network, "Cinder", "--auto")
    assert (after["place"], after["turn"], after["waiting"]) == ("Cinder", 1, None)
    assert after["day"] >= 3 + 7
    assert document("undo", network)["turn"] == 0
    assert "turns or free" in refusal("set", network, "play", "style=chaos")


def test_the_turns_travel_gives_the_chance_of_being_in_time(sector):
    farlane("add", sector, "thread", "Ice", "destination=Birch", "deadline=7")
    farlane("add", sector, "thread", "Milk", "destination=Cedar", "deadline=6")
    options = farlane("turn", sector).partition("Make for Birch")[2]
    to_birch, _, to_cedar = options.partition("Make for Cedar")
    assert "100% in time" in to_birch
    assert " 0% in time" in to_cedar
