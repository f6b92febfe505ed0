"""What play says of a hidden thing never reaches the players, whatever becomes of the thing."""

import json
import lzma
import re

import pytest

from support.audiences import all_the_players_get, exported, report_of
from support.campaigns import players_see
from support.commands import document, farlane
from support.pages import Pages
from support.stored_shape import FIXTURES


def assert_unknown(file, *words):
    text = all_the_players_get(file).lower()
    for word in (*words, "[unknown]"):
        assert word.lower() not in text, text[text.find(word.lower()) - 200 :][:400]


def settle(file, *effects, text="So it went"):
    flags = (word for effect in effects for word in ("--effect", effect))
    return farlane("play", file, "--settle", text, *flags)


@pytest.mark.parametrize(
    "effects", [["plunder"], ["lose-item"], ["break-item"], ["break-item", "fix-item"]], ids=str
)
def test_a_hidden_item_is_not_named_when_it_is_taken_broken_or_mended(network, effects):
    farlane("add", network, "item", "Locket", "hidden=yes")
    assert "Locket" in settle(network, *effects)
    assert_unknown(network, "Locket")


def test_the_players_still_read_of_the_open_items_that_were_looted(network):
    farlane("add", network, "item", "Locket", "hidden=yes")
    farlane("add", network, "item", "Teapot")
    settle(network, "plunder")
    assert "The stash is looted: Teapot." in report_of(network)


def test_a_hidden_item_is_not_named_when_it_is_carried_used_repaired_or_sold(network):
    farlane("add", network, "member", "Ada", "combat=3")
    farlane("add", network, "item", "Xyzzy", "hidden=yes", "counts-as=Cutlass", "broken=yes")
    farlane("repair", network)
    farlane("stash", network, "give", "Xyzzy", "Ada")
    assert "Xyzzy" in farlane("duel", network, "Ada", "Jo: stamina 2", "--auto")
    farlane("duel", network, "Ada", "Jo: stamina 2")
    assert_unknown(network, "Xyzzy")
    farlane("stash", network, "sell", "Xyzzy")
    assert_unknown(network, "Xyzzy")


def test_open_events_never_cast_a_hidden_rival(network):
    farlane("add", network, "rival", "Xyzzy", "hidden=yes", "pirate=yes")
    farlane("rules", network, "set", "pirates.rival_percent=100", "turn.rival_dice=1d1")
    told = [farlane("roll", "rival.move", "--into", network) for _ in range(20)]
    told += (farlane("turn", network, "--auto"), farlane("encounter", network, "--auto"))
    assert "an old enemy" in "".join(told).lower()
    assert "Xyzzy" not in "".join(told)


@pytest.mark.parametrize(
    "then",
    [
        ["set", "rival", "Xyzzy", "name=Plover"],
        ["remove", "rival", "Xyzzy"],
        ["play", "--settle", "Peace", "--effect", "peace"],
    ],
    ids=lambda words: words[0],
)
def test_a_hidden_rival_stays_out_of_old_entries(network, then):
    settle(network, "rival Xyzzy: Wants the teapot", text="Xyzzy swore revenge")
    farlane("roll", "rival.move", "--into", network)
    assert "Xyzzy swore revenge" in report_of(network)
    farlane("hide", network, "rival", "Xyzzy")
    farlane(then[0], network, *then[1:])
    assert_unknown(network, "Xyzzy", "Plover", "teapot")
    assert "someone swore revenge" in report_of(network)


def test_a_captain_who_becomes_a_rival_is_hidden_from_the_fight_where_they_met(network):
    farlane("rules", network, "set", "fight.escape_percent=100")
    captain = document("fight", network, "--enemy", 25)["fight"]["enemies"][0]["boarders"][
        "captain"
    ]
    farlane("set", network, "enemy", 1, "hits=0")
    farlane("hide", network, "rival", captain["name"])
    assert_unknown(network, captain["name"])


@pytest.mark.parametrize(
    "then", [["set", "place", "Brine", "name=Plover"], ["remove", "place", "Brine"]]
)
def test_a_place_that_is_hidden_again_leaves_the_story_and_the_trail(network, then):
    brine = document("show", network, "Brine")["spot"]
    farlane("travel", network, "Brine", "--auto")
    farlane("travel", network, "Cinder", "--auto")
    farlane("hide", network, "place", "Brine")
    records = json.loads(exported(network, "json", players=True).partition(".json")[2])["records"]
    (position,) = (each["record"] for each in records if each["kind"] == "position")
    assert brine not in position["track"] and position.get("departed") != brine
    farlane(then[0], network, *then[1:])
    assert_unknown(network, "Brine", "Plover")
    assert "Fuel to a distant place" in report_of(network)


def test_hidden_rumours_do_not_add_up(network):
    for number in range(5):
        farlane("add", network, "rumour", f"Whisper {number}", "hidden=yes")
    assert "add up" not in farlane("turn", network, "--auto")
    assert len(document("crew", network)["rumours"]) >= 5


def test_a_rumour_or_a_grudge_that_is_hidden_later_leaves_the_report(network):
    settle(network, "rumour", "rival Vex: Wants the teapot")
    (rumour,) = document("crew", network)["rumours"]
    assert "A rumour" in report_of(network) and "teapot" in report_of(network)
    farlane("hide", network, "rumour", f"#{rumour['id']}")
    farlane("hide", network, "rival", "Vex", "--fact", "grudge")
    assert_unknown(network, "A rumour", "teapot", rumour["text"][:30])
    assert "A new rival: Vex." in report_of(network)


def test_prose_after_a_secret_roll_is_not_headed_by_it(network):
    farlane("roll", "2d6", "--into", network, "--secret")
    farlane("write", network, "We waited.")
    assert "We waited." in report_of(network)
    assert_unknown(network, "secret roll")


def test_a_secret_wormhole_leaves_its_description(tmp_path):
    file = tmp_path / "reach.farlane"
    farlane("new", file, "--seed", 3)
    places = document("places", file)
    for place in (place for place in places if place["wormhole"]):
        farlane("hide", file, "place", place["hex"], "--fact", "wormhole")
    assert any(place["wormhole"] and place["kind"] == "anomaly" for place in places)
    records = json.loads(exported(file, "json", players=True).partition(".json")[2])["records"]
    assert "wormhole" not in str([each for each in records if each["kind"] == "place"]).lower()


def test_hiding_a_place_changes_no_other_name_but_that_of_a_faction_called_after_it(sector):
    farlane("set", sector, "place", "Birch", "name=Lanmen")
    farlane("set", sector, "place", "Cedar", "name=New Lanmen")
    farlane("add", sector, "faction", "Covenant of Lanmen")
    farlane("add", sector, "border", "Covenant of Lanmen", "0102", "0103")
    farlane("note", sector, "Alder", "New Lanmen is nicer than Lanmen.")
    farlane("hide", sector, "place", "Lanmen")
    text = all_the_players_get(sector)
    assert "New Lanmen is nicer than a distant place." in text and '"name":"Covenant"' in text
    assert "lanmen" not in text.lower().replace("new lanmen", "").replace("new%20lanmen", "")


def test_text_that_named_a_thing_before_it_existed_keeps_it_secret_too(sector):
    farlane("note", sector, "Alder", "They fear Xyzzy.")
    settle(sector, text="We heard of Xyzzy")
    farlane("add", sector, "place", "Xyzzy", "at=0505", "hidden=yes")
    assert_unknown(sector, "Xyzzy")


def test_a_house_table_that_names_a_hidden_place_does_not_give_it_away(sector, tmp_path):
    farlane("hide", sector, "place", "Far")
    (tmp_path / "table.txt").write_text("Traffic\n1-6 A barge from Far")
    farlane("rules", sector, "table", tmp_path / "table.txt", "--as", "own.traffic")
    assert "A barge from Far" in farlane("roll", "own.traffic", "--into", sector)
    assert "A barge from a distant place" in report_of(sector)


@pytest.mark.parametrize("chart", ["void", "jump", "aether"])
def test_a_place_can_be_added_hidden_in_the_app(tmp_path, chart):
    file = tmp_path / "blank.farlane"
    farlane("new", file, "--chart", chart, "--blank", "--seed", 1)
    assert 'name="f.hidden"' in Pages(file).get().text
    assert (
        Pages(file)
        .do("add-place", spots="2,2", **{"f.name": "Xyzzy", "f.hidden": "yes"})
        .is_success
    )
    assert_unknown(file, "Xyzzy")


def test_the_players_download_is_not_named_as_the_referees_is(network):
    def name(audience):
        made = Pages(network).post("export", format="svg", audience=audience).json()
        return made["preview"]

    assert "(players).svg" in name("players") and "(referee).svg" in name("referee")


def test_the_referees_vault_marks_every_withheld_fact(sector):
    farlane("add", sector, "rival", "Vex", "grudge=Xyzzy one", "withhold.grudge=yes")
    farlane("add", sector, "member", "Ada", "background=Xyzzy two", "withhold.background=yes")
    farlane("add", sector, "item", "Box", "field.Holds=Xyzzy three", "withhold.Holds=yes")
    farlane("set", sector, "place", "Elm", "description=Xyzzy four", "withhold.description=yes")
    lines = [line for line in exported(sector, "markdown").splitlines() if "Xyzzy" in line]
    assert len(lines) == 5 and all(line.startswith("> ") for line in lines)


def test_what_was_secret_in_a_campaign_of_the_first_format_stays_so(tmp_path):
    """Release 0.1.0 played it: Lanmen, two rivals and a locket were met openly, and then hidden.

    One rival was deleted, the other was renamed from Xyzzy to Plover, and the locket was looted.
    """
    file = tmp_path / "old.farlane"
    file.write_bytes(lzma.decompress((FIXTURES / "format-1" / "secrets.sqlite.xz").read_bytes()))
    assert "They trade with Lanmen, and fear Xyzzy." in farlane("show", file, "Alder")
    secrets = (
        "Xyzzy",
        "Plover",
        "Plugh",
        "teapot",
        "the cat",
        "Locket",
        "secret roll",
        "of Lanmen",
    )
    assert_unknown(file, *secrets, "with Lanmen", "reaches Lanmen")
    assert "arrives at New Lanmen" in all_the_players_get(file)
    farlane("set", file, "place", "0102", "name=Orrin")
    assert_unknown(file, *secrets, "Orrin")
    shown = document("show", file, "Orrin")
    assert shown["faction"] == "Covenant of Orrin" and "Lanmen" not in str(shown["orbits"]).replace(
        "New Lanmen", ""
    )
    assert document("crew", file)["members"][-1]["weapons"] == ["Widowmaker"]


def test_a_hidden_place_leaves_the_names_of_things_that_are_called_after_it(sector):
    farlane("set", sector, "place", "Elm", "name=Xyzzy")
    farlane("add", sector, "rival", "Duke of Xyzzy")
    farlane("set", sector, "ship", "name=Pride of Xyzzy")
    farlane("add", sector, "component", "Xyzzy beacon")
    farlane(
        "add", sector, "member", "Zed", "gear=Chart of Xyzzy, Map to Plugh", "background=From Plugh"
    )
    farlane("hide", sector, "place", "Xyzzy")
    farlane("add", sector, "place", "Plugh", "at=0505", "hidden=yes")
    farlane("write", sector, "_Xyzzy_ was a mistake.")
    assert_unknown(sector, "Xyzzy", "Plugh")
    assert "_A distant place_ was a mistake." in report_of(sector)
    assert (
        document("set", sector, "component", "Xyzzy beacon", "working=no")["ship"]["name"]
        == "Pride of Xyzzy"
    )


def test_a_foe_with_a_hidden_rivals_name_and_a_hidden_item_in_prose_stay_hidden(network):
    farlane("add", network, "member", "Ada")
    farlane("add", network, "rival", "Xyzzy", "hidden=yes")
    farlane("add", network, "item", "Zapgun", "hidden=yes")
    farlane("duel", network, "Ada", "Xyzzy: cutlass", "--auto")
    farlane("write", network, "We hid the Zapgun.")
    assert_unknown(network, "Xyzzy", "Zapgun")


def test_the_hex_of_a_place_at_sea_is_hidden_with_it(tmp_path):
    file = tmp_path / "sea.farlane"
    farlane("new", file, "--chart", "aether", "--size", "7x7", "--seed", 3)
    home = document("status", file)
    farlane("travel", file, "--roll", "--auto")
    farlane("travel", file, home["hex"], "--auto")
    farlane("move", file, "0101")
    farlane("hide", file, "place", home["hex"])
    assert_unknown(file, home["place"], f"({home['hex']})")


def test_a_secret_charge_that_the_crew_cannot_pay_stays_secret(network, tmp_path):
    (tmp_path / "fees.txt").write_text("1-3 Pay 3 credits\n4-6 Pay 4 credits\n")
    farlane("rules", network, "table", tmp_path / "fees.txt", "--as", "own.fees")
    farlane("set", network, "ledger", "credits=0")
    told = farlane("roll", "own.fees", "--into", network, "--apply", "--secret")
    assert "nothing to pay with" in told and "to pay with" not in players_see(network)


def test_a_report_is_named_in_plain_words_as_the_map_is(network):
    def name(format):
        return Pages(network).post("export", format=format).json()["preview"]

    chart = re.search(r"([\w ]+) \(players\)\.svg", name("svg"))[1].strip()
    assert f"{chart} report.html" in name("report")
