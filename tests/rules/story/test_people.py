"""People are kept, come back, and remember."""

from support.campaigns import records_in
from support.commands import document, farlane, refusal


def person(file, name):
    return next(each for each in document("people", file) if each["name"] == name)


def table(file, row):
    (file.parent / "own.toml").write_text(f'[tables."own.row"]\nrows = [{row}]')
    farlane("rules", file, "import", file.parent / "own.toml")


def rolled(file, *flags):
    return document("roll", "own.row", "--into", file, "--apply", *flags)


def settle(file, *effects):
    return document("play", file, "--settle", "So", *(w for e in effects for w in ("--effect", e)))


def test_every_port_has_two_people_and_looking_changes_nothing(network):
    before = records_in(network)
    two = document("people", network, "--at", "Ember")
    assert [each["place"] for each in two] == ["Ember"] * 2 and two[0]["role"] != two[1]["role"]
    assert document("people", network, "--at", "Gap") == []
    assert document("people", network, "--at", "Ember", "--players") == []
    assert records_in(network) == before
    farlane("set", network, "person", two[0]["name"], "attitude=loyal")
    after = document("people", network, "--at", "Ember")
    assert {each["name"]: each["attitude"] for each in after} == {
        two[0]["name"]: "loyal",
        two[1]["name"]: "neutral",
    }


def test_a_dead_portmaster_has_a_successor(network):
    master = document("people", network, "--at", "Ember")[0]["name"]
    farlane("set", network, "person", master, "dead=yes")
    living = [
        each["name"] for each in document("people", network, "--at", "Ember") if not each["dead"]
    ]
    assert len(living) == 2 and master not in living


def test_a_row_takes_a_known_person_who_fits_and_keeps_a_new_one(network):
    farlane("add", network, "person", "Ida Voss", "at=Haven", "role=Surgeon")
    farlane("add", network, "person", "Far Off", "at=Ember", "role=cooper")
    farlane("add", network, "person", "Xyzzy", "at=Haven", "role=cooper", "hidden=yes")
    table(network, '{ result = "{Person} calls", text_only = true, facts = { role = "surgeon" } }')
    rolled(network)
    assert "Ida Voss calls" in farlane("log", network)
    table(network, '{ result = "{Person} knocks", text_only = true, facts = { role = "cooper" } }')
    rolled(network), rolled(network)
    known = document("people", network, "--at", "Haven", "--players")
    (cooper,) = (each["name"] for each in known if each["role"] == "cooper")
    assert cooper != "Xyzzy" and farlane("log", network).count(f"{cooper} knocks") == 2


def test_someone_named_only_in_a_secret_roll_is_not_met(network):
    table(network, '{ result = "{Person} spies", text_only = true, facts = { role = "spy" } }')
    rolled(network, "--secret")
    assert "spy" in [each["role"] for each in document("people", network)]
    assert "spy" not in [each["role"] for each in document("people", network, "--players")]


def test_rivals_are_people_and_stay_so_after_peace(network):
    farlane("add", network, "rival", "Red Jo", "grudge=You cheated.")
    assert person(network, "Red Jo")["attitude"] == "hostile"
    farlane("set", network, "rival", "Red Jo", "at=Brine")
    assert [each["name"] for each in document("crew", network)["rivals"]] == ["Red Jo"]
    table(network, '{ result = "Peace", effects = ["peace"] }')
    rolled(network)
    assert document("crew", network)["rivals"] == []
    assert person(network, "Red Jo").items() >= {"attitude": "wary", "place": "Brine"}.items()


def test_attitude_stops_at_its_ends_and_shows_in_prices(network):
    master = document("people", network, "--at", "Haven")[0]["name"]
    farlane("set", network, "person", master, "attitude=neutral")
    farlane("rules", network, "set", "repairs.engines=10", "story.goodwill_percent=15")
    settle(network, f"attitude {master} +4: You put out the fire.")
    assert person(network, master)["attitude"] == "loyal"
    assert person(network, master)["memories"] == ["You put out the fire."]
    farlane("set", network, "component", "Engines", "working=no")
    assert document("repair", network)["credits"] == 20 - 7
    assert "four steps" in refusal("play", network, "--settle", "x", "--effect", "attitude Ida")


def test_a_person_can_be_hired_once_and_fought_with_their_own_scores(network):
    farlane("add", network, "person", "Ida Voss", "role=surgeon", "stamina=17")
    farlane("duel", network, document("crew", network)["members"][0]["name"], "Ida Voss")
    assert document("status", network)["duel"]["fighters"][1]["stamina"] == 17
    farlane("undo", network)
    farlane("hire", network, "Ida")
    assert document("crew", network)["members"][-1]["name"] == "Ida Voss"
    assert "Ida Voss" not in [each["name"] for each in document("people", network)]
    assert "in the crew already" in refusal("hire", network, "Ida Voss")


def test_a_captain_who_robs_the_crew_comes_back(network):
    farlane("set", network, "step", "threads", "mode=auto")
    farlane("encounter", network, "--attitude", "attack")
    farlane("play", network, "--choose", "surrender")
    (rival,) = document("crew", network)["rivals"]
    (feud,) = document("threads", network)
    assert rival["pirate"] and rival["grudge"].startswith("Robbed") and feud["kind"] == "feud"
    assert rival["name"] in feud["title"] + feud["about"]


def test_a_death_reaches_whoever_was_close(network):
    farlane("add", network, "member", "Ada")
    farlane("add", network, "member", "Bo", "tied-to=Ada", "tie=kin")
    rows = '{ result = "a", text = "{Member} mourns {person}.", facts = { needs = ["kin"] } }'
    (network.parent / "own.toml").write_text(f'[tables."people.grief"]\nrows = ["b", {rows}]')
    farlane("rules", network, "import", network.parent / "own.toml")
    assert "Bo mourns Ada." in farlane("set", network, "member", "Ada", "dead=yes")


def test_someone_added_at_a_hidden_place_is_not_known_and_can_have_a_note(network):
    farlane("hide", network, "place", "Ember")
    farlane("add", network, "person", "Ida Voss", "at=Ember")
    farlane("note", network, "Ida Voss", "Owes us")
    assert person(network, "Ida Voss")["notes"][0]["text"] == "Owes us"
    assert "Ida" not in farlane("people", network, "--players")


def test_a_factions_leader_can_be_edited_before_anyone_has_met_them(network):
    farlane("add", network, "faction", "League")
    leader = document("factions", network)[-1]["leader"]
    farlane("set", network, "person", leader, "name=Queen Ida")
    assert document("factions", network)[-1]["leader"] == "Queen Ida"


def test_a_rival_is_new_only_once(network):
    table(network, '{ result = "A quarrel", effects = ["rival Vex: You spilt her drink."] }')
    rolled(network)
    rolled(network)
    told = farlane("log", network)
    assert told.count("A new rival: Vex.") == told.count("Vex has a fresh grudge.") == 1
