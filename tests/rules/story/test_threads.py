"""Threads: deliveries, deadlines, plots, offers and default tactics."""

import lzma

import pytest

from support.audiences import all_the_players_get
from support.commands import document, farlane, refusal
from support.pages import Pages
from support.stored_shape import FIXTURES

PLOT = """
[tables."plot.bell"]
[[tables."plot.bell".rows]]
result = "A bell for {destination}"
text = "{Patron} borrowed a bell."
facts = { kind = "contract", pay = "10", penalty = "3", timed = true, patron = "fixer", opponent = "scrap dealer", late = "They cast another." }

[[tables."plot.bell".rows]]
result = "The wrong note"
text = "{Opponent} sold the real one."
facts = { stage = 1, at = "away", aim = "Hand it over" }
choices = [
  { label = "Own up", effects = ["mark honest", "reward +2"] },
  { label = "Lie" },
  { label = "Give up", effects = ["thread fail"] },
  { label = "Think", effects = ["thread again"] },
]

[[tables."plot.bell".rows]]
result = "Home"
text = "{Opponent} is waiting."
facts = { stage = 2, at = "origin", aim = "Tell {patron}" }

[[tables."plot.bell".rows]]
result = "Home, honestly"
text = "{Opponent} is waiting, ashamed."
facts = { stage = 2, needs = ["honest"] }

[tables."thread.contract"]
rows = ["plot.bell"]

[tables."own.tip"]
rows = [{ result = "A tip from {patron}", effects = ["credits 100"] }]

[triggers.tip]
title = "Tip"
when = "thread"
condition = "outcome = done and thread = lead"
table = "own.tip"
"""  # noqa: E501


@pytest.fixture
def plotted(network):
    (network.parent / "plot.toml").write_text(PLOT)
    farlane("rules", network, "import", network.parent / "plot.toml")
    return network


def thread(file, number=0):
    return document("threads", file, "--all")[number]


def bell(file):
    farlane("add", file, "thread", "The bell", "plot=plot.bell", "destination=Brine")


def only_steps(file, *kept):
    steps = {"upkeep", "town", "rivals", "people", "trade", "jobs", "travel", "freight"}
    for step in steps - set(kept):
        farlane("set", file, "step", step, "mode=off")


def test_a_delivery_in_time_pays_and_undo_opens_it_again(network):
    farlane("set", network, "step", "upkeep", "mode=off")
    farlane("add", network, "thread", "Ice", "destination=brine", "deadline=3", "reward=9")
    wanted = {
        "title": "Ice",
        "state": "open",
        "patron": None,
        "destination": "Brine",
        "deadline": 3,
    }
    assert thread(network).items() >= wanted.items()
    after = document("travel", network, "Brine")
    assert (after["day"], after["credits"], thread(network)["state"]) == (3, 20 - 2 + 9, "done")
    assert document("threads", network) == []
    farlane("undo", network)
    assert (thread(network)["state"], document("status", network)["credits"]) == ("open", 20)


@pytest.mark.parametrize("how", [("travel", "Brine"), ("wait", 3)])
def test_a_day_late_fails_it_however_the_days_pass(network, how):
    farlane("set", network, "step", "upkeep", "mode=off")
    farlane("add", network, "person", "Ida")
    terms = "destination=Brine", "deadline=2", "reward=9", "penalty=4", "patron=Ida"
    farlane("add", network, "thread", "Ice", *terms)
    credits = document(how[0], network, how[1])["credits"]
    assert (thread(network)["state"], credits) == ("failed", 16 - 2 * (how[0] == "travel"))
    (ida,) = (each for each in document("people", network) if each["name"] == "Ida")
    assert (ida["attitude"], ida["memories"]) == ("wary", ["You let them down: Ice."])


def test_a_delivery_is_made_in_passing(network):
    farlane("add", network, "thread", "Ice", "destination=Brine", "reward=9")
    assert document("travel", network, "Cinder")["place"] == "Cinder"
    assert thread(network)["state"] == "done"


def test_a_thread_follows_its_places_name_and_is_refused_for_a_bad_one(network):
    farlane("add", network, "thread", "Ice for Brine", "destination=Brine")
    farlane("set", network, "place", "Brine", "name=Salt")
    assert (thread(network)["title"], thread(network)["destination"]) == ("Ice for Salt", "Salt")
    assert "Did you mean Salt" in refusal("add", network, "thread", "X", "destination=Salz")
    assert "less than nothing" in refusal("add", network, "thread", "X", "reward=-1")
    assert "not a plot" in refusal("add", network, "thread", "X", "plot=town.event")
    farlane("wait", network, 10)
    assert "has passed" in refusal("add", network, "thread", "X", "deadline=9")


def test_a_reward_is_typed_in_the_unit_that_is_shown(network):
    farlane("rules", network, "set", "money.small_unit=yes")
    farlane("add", network, "thread", "Ice", "reward=1,500")
    assert document("set", network, "thread", "Ice", "state=done")["credits"] == 21_500


@pytest.mark.parametrize(("choice", "pay", "words"), [(1, 12, "ashamed"), (2, 10, "waiting.")])
def test_a_later_scene_remembers_an_earlier_choice(plotted, choice, pay, words):
    farlane("set", plotted, "step", "upkeep", "mode=off")
    bell(plotted)
    first = farlane("travel", plotted, "Brine")
    (dealer,) = (each for each in document("people", plotted) if each["role"] == "scrap dealer")
    farlane("play", plotted, "--choose", choice)
    assert (thread(plotted)["destination"], thread(plotted)["stage"]) == ("Haven", 2)
    after = document("travel", plotted, "Haven")
    last = after["entries"][0]["text"]
    assert dealer["name"] in " ".join(first.split()) and dealer["name"] in last and words in last
    assert (after["credits"], thread(plotted)["state"]) == (20 - 4 + pay, "done")


@pytest.mark.parametrize("word", ["settled", "again"])
def test_a_plot_may_mark_its_thread_with_any_word(network, word):
    (network.parent / "plot.toml").write_text(PLOT.replace("mark honest", f"mark {word}"))
    farlane("rules", network, "import", network.parent / "plot.toml")
    farlane("set", network, "step", "upkeep", "mode=off")
    bell(network)
    farlane("travel", network, "Brine")
    farlane("play", network, "--choose", 1)
    assert document("travel", network, "Haven")["credits"] == 20 - 4 + 10 + 2


def test_a_scene_that_waits_past_its_deadline_counts_no_days_below_zero(plotted):
    only_steps(plotted)
    bell(plotted)
    farlane("set", plotted, "thread", "The bell", "deadline=4")
    farlane("travel", plotted, "Brine")
    farlane("play", plotted, "--choose", 4)
    farlane("wait", plotted, 3)
    assert "At Brine, by day 4 (now past)" in farlane("threads", plotted)


def test_a_scene_can_fail_its_thread_or_come_up_again(plotted):
    only_steps(plotted)
    bell(plotted)
    farlane("travel", plotted, "Brine")
    farlane("play", plotted, "--choose", 4)
    assert document("turn", plotted)["waiting"]["label"] == "The wrong note"
    assert document("play", plotted, "--choose", 3)["credits"] == 20 - 2 - 3
    assert thread(plotted)["state"] == "failed"


def test_a_settled_scene_is_passed_and_an_ended_one_waits(plotted):
    bell(plotted)
    farlane("travel", plotted, "Brine")
    farlane("play", plotted, "--stop")
    assert thread(plotted)["stage"] == 1
    farlane("scene", plotted, "The bell")
    farlane("play", plotted, "--settle", "We rang it anyway")
    assert thread(plotted)["stage"] == 2
    assert "no scene where the ship is" in refusal("scene", plotted, "The bell")


def test_a_house_rule_fires_when_a_thread_of_its_kind_ends_its_way(plotted):
    farlane("add", plotted, "person", "Ida")
    for kind, state, credits in (
        ("lead", "failed", 20),
        ("debt", "done", 20),
        ("lead", "done", 120),
    ):
        farlane("add", plotted, "thread", kind + state, f"kind={kind}", "patron=Ida")
        after = document("set", plotted, "thread", kind + state, f"state={state}")
        assert after["credits"] == credits
    assert "A tip from Ida" in after["entries"][0]["text"]


@pytest.mark.parametrize(("when", "gain"), [("day", 61), ("month", 2)])
def test_house_rules_fire_for_each_day_or_month(network, when, gain):
    farlane("set", network, "step", "upkeep", "mode=off")
    (network.parent / "pay.toml").write_text(
        f'[tables."own.pay"]\nrows = [{{ result = "Pay", effects = ["credits 1"] }}]\n'
        f'[triggers.pay]\ntitle = "Pay"\nwhen = "{when}"\ntable = "own.pay"'
    )
    farlane("rules", network, "import", network.parent / "pay.toml")
    farlane("set", network, "step", "factions", "mode=off")
    farlane("wait", network, 29)
    assert document("wait", network, 32)["credits"] == 20 + gain


def offers(file):
    labels = [option["label"] for option in document("work", file)["waiting"]["options"]]
    farlane("play", file, "--choose", "none")
    return labels[:-1]


def test_offers_stay_until_they_lapse_and_one_leads_elsewhere(plotted):
    farlane("set", plotted, "step", "threads", "mode=auto")
    first = offers(plotted)
    assert len(first) == 4 and any(label.startswith("A bell for") for label in first)
    assert "A bell for Haven" not in first
    farlane("wait", plotted, 21)
    assert offers(plotted) == first
    farlane("wait", plotted, 1)
    assert offers(plotted)[:2] != first[:2]


def test_default_tactics_take_a_thread_and_see_it_through(plotted):
    farlane("set", plotted, "step", "threads", "mode=auto")
    only_steps(plotted, "travel", "jobs")
    farlane("turn", plotted, "--auto")
    farlane("set", plotted, "step", "jobs", "mode=off")
    goal = thread(plotted)["destination"]
    assert [document("turn", plotted, "--auto")["place"] for _ in "12"] == [goal, "Haven"]
    assert thread(plotted)["state"] == "done"


def test_going_where_a_rumour_points_looks_into_it(network):
    farlane("set", network, "step", "threads", "mode=auto")
    farlane("add", network, "rumour", "The wells of Brine are sweet.")
    farlane("travel", network, "Brine")
    assert "The wells of Brine are sweet." in thread(network)["about"]
    assert document("crew", network)["rumours"] == []


def test_a_hook_can_be_taken_on_once(sector):
    hook = next(o for o in document("show", sector, "Birch")["orbits"] if o["body"]["hook"])
    farlane("take-on", sector, "hook", "Birch", "--orbit", hook["number"])
    assert hook["body"]["hook"] in thread(sector)["about"]
    assert thread(sector)["destination"] == "Birch"
    assert "already" in refusal("take-on", sector, "hook", "Birch", "--orbit", hook["number"])


@pytest.mark.parametrize("chart", ["void", "jump", "aether"])
def test_a_rolled_crew_begins_with_a_thread_that_leads_elsewhere(tmp_path, chart):
    file = tmp_path / "new.farlane"
    here = document("new", file, "--chart", chart, "--size", "7x7", "--seed", 2)["place"]
    assert thread(file)["kind"] == "goal" and thread(file)["destination"] not in (None, here)


def test_a_hidden_thread_is_played_out_of_the_players_sight(plotted):
    farlane("set", plotted, "step", "upkeep", "mode=off")
    terms = "destination=Brine", "deadline=9", "reward=3", "hidden=yes"
    farlane("add", plotted, "thread", "Xyzzy", *terms)
    farlane("add", plotted, "thread", "Xyzzy late", "deadline=1", "penalty=1", "hidden=yes")
    farlane(
        "add", plotted, "thread", "Xyzzy bell", "plot=plot.bell", "destination=Brine", "hidden=yes"
    )
    after = document("travel", plotted, "Brine")
    assert (after["credits"], after["waiting"]) == (20 - 2 + 3 - 1, None)
    assert document("threads", plotted, "--all", "--players") == []
    seen = all_the_players_get(plotted)
    assert "Xyzzy" not in seen and "borrowed a bell" not in seen and "Hand it over" not in seen


def test_a_saved_campaign_keeps_its_rivals_as_people_and_has_no_threads(tmp_path):
    file = tmp_path / "old.farlane"
    file.write_bytes(lzma.decompress((FIXTURES / "format-1" / "secrets.sqlite.xz").read_bytes()))
    rivals = document("crew", file)["rivals"]
    people = {each["name"]: each for each in document("people", file)}
    assert rivals and all(people[each["name"]]["grudge"] == each["grudge"] for each in rivals)
    assert document("threads", file) == []


def test_days_lost_after_arriving_do_not_make_the_crew_late(plotted):
    bell(plotted)
    farlane("set", plotted, "thread", "The bell", "deadline=3")
    farlane("travel", plotted, "Brine")
    farlane("play", plotted, "--stop")
    farlane("wait", plotted, 5)
    assert document("scene", plotted, "The bell")["waiting"]["label"] == "The wrong note"
    farlane("play", plotted, "--stop")
    farlane("travel", plotted, "Cinder")
    assert thread(plotted)["state"] == "failed"


def test_a_date_set_by_hand_counts_and_a_reopened_thread_is_not_billed_twice(network):
    farlane("add", network, "thread", "Ice", "destination=Brine", "deadline=9", "penalty=4")
    farlane("set", network, "clock", "day=50")
    assert document("move", network, "Brine")["credits"] == 16
    assert "has passed" in refusal("set", network, "thread", "Ice", "state=open")
    farlane("set", network, "thread", "Ice", "state=open", "deadline=0")
    assert document("set", network, "thread", "Ice", "state=failed")["credits"] == 16


def test_a_house_rule_rolls_in_secret_for_a_hidden_thread(plotted):
    farlane("add", plotted, "person", "Ida")
    farlane("add", plotted, "thread", "Quiet", "kind=lead", "patron=Ida", "hidden=yes")
    assert document("set", plotted, "thread", "Quiet", "state=done")["credits"] == 120
    assert "A tip from" not in all_the_players_get(plotted)


def test_taking_on_an_aim_reveals_it_and_a_new_aim_is_secret_again(network):
    farlane("add", network, "faction", "League", "aim=To buy Dusk.", "target=Dusk")
    farlane("take-on", network, "aim", "League")
    assert "To buy Dusk." in farlane("factions", network, "--players")
    farlane("set", network, "faction", "League", "aim=Xyzzy")
    assert "Xyzzy" not in all_the_players_get(network)


def test_a_crew_that_is_all_dead_is_asked_nothing_but_may_still_ask_the_oracle(plotted):
    bell(plotted)
    farlane("travel", plotted, "Brine")
    assert document("status", plotted)["waiting"]
    for member in document("crew", plotted)["members"]:
        farlane("set", plotted, "member", member["name"], "dead=yes")
    assert not document("status", plotted).get("waiting")
    assert "The whole crew is lost." in farlane("status", plotted)
    page = Pages(plotted).get().text
    assert "Start anew on this chart" in page and "Play turn" not in page
    assert document("ask", plotted, "Is anyone coming?")["answer"]


def test_a_hook_links_to_its_thread_until_that_is_deleted(sector):
    def buttons():
        at = document("show", sector, "Birch")["hex"]
        page = Pages(sector).get(tab="place", at=f"{int(at[:2])},{int(at[2:])}").text
        return page.count('value="hook"'), page.count('class="taken-on"')

    assert buttons() == (1, 0)
    farlane("take-on", sector, "hook", "Birch")
    assert buttons() == (0, 1)
    farlane("remove", sector, "thread", thread(sector)["title"])
    assert buttons() == (1, 0)


def test_a_title_reads_whole_without_a_hidden_name(network):
    farlane("add", network, "person", "Red Jo")
    farlane("add", network, "thread", "The money behind Red Jo")
    farlane("hide", network, "person", "Red Jo")
    titles = [each["title"] for each in document("threads", network, "--players")]
    assert titles == ["The money behind someone"]
