"""A hex of the sea has any number of features."""

import pytest

from farlane.campaign.players_view import players_game
from farlane.dice.seeded import SeededSource
from farlane.planner.runs import best_runs
from farlane.planner.tonight import likely_worlds
from farlane.rules.engine.casting import EventContext, slots_for
from farlane.rules.story.plots import ports_in_reach
from farlane.rules.trade.freight import quay_board
from farlane.world.hexes import Spot
from support.campaigns import game_in, players_see
from support.commands import document, farlane, refusal


@pytest.fixture
def crowded(sea):
    """North of the ship are a secret lair, a starbase with a wormhole, and a planet."""
    farlane("add", sea, "place", "Zzden", "at=0509", "kind=lair", "hidden=yes")
    farlane("add", sea, "place", "Keep", "at=0509", "kind=starbase", "wormhole=yes")
    farlane("add", sea, "place", "Ostra", "at=0509", "kind=planet")
    farlane("add", sea, "place", "Well", "at=0118", "kind=wormhole")
    farlane("add", sea, "route", "Keep", "Well")
    return sea


def pairs_known_to_players(sea):
    return players_see(sea).count('"wormhole_pair"')


def test_each_feature_is_its_own_and_a_label_means_the_principal(crowded):
    kinds = [document("show", crowded, name)["kind"] for name in ("0509", "keep", "Zzden")]
    assert kinds == ["planet", "starbase", "lair"]
    assert "Zzden" not in players_see(crowded) and pairs_known_to_players(crowded)
    farlane("check", crowded)
    assert "one wormhole" in refusal("add", crowded, "place", "Pit", "at=0509", "kind=wormhole")


def test_the_wormhole_stays_when_another_feature_is_edited_moved_or_deleted(crowded):
    farlane("set", crowded, "place", "Ostra", "zone=amber")
    farlane("set", crowded, "place", "Ostra", "at=0303")
    farlane("remove", crowded, "place", "Zzden")
    assert document("show", crowded, "Keep")["waters"]["wormhole"].startswith("Leads to Well")


def test_entering_finds_them_all_and_the_crew_lands_where_it_chooses(crowded):
    farlane("add", crowded, "thread", "Post", "destination=Keep", "deadline=9", "reward=5")
    assert "discovers Zzden" in farlane("sail", crowded, "N", "--auto")
    states = {each["title"]: each["state"] for each in document("threads", crowded, "--all")}
    assert states["Post"] == "done"
    assert "Ostra (a planet), Keep (a starbase) or Zzden (a lair)" in refusal("land", crowded)
    farlane("rules", crowded, "set", "sea.steady_wind=yes")
    for feature, port in (("starbase", "Keep"), ("zzden", "Keep")):
        farlane("land", crowded, feature, "--auto")
        with game_in(crowded) as game:
            assert game.port.name == port
    assert "Explored" in document("show", crowded, "Zzden")["fields"]
    assert document("wormhole", crowded)["hex"] == "0118"


def test_every_feature_that_the_tables_give_is_kept(tmp_path):
    pack, file = tmp_path / "busy.toml", tmp_path / "busy.farlane"
    row = '{ result = "Planet", facts = { also = "Lair" } }'
    terrains = ("space", "nebula", "asteroids", "dust", "storm")
    pack.write_text("".join(f'[tables."aether.features.{t}"]\nrows = [{row}]\n' for t in terrains))
    farlane("new", file, "--chart", "aether", "--size", "2x2", "--seed", 1, "--rules", pack)
    kinds = sorted(place["kind"] for place in document("places", file))
    assert kinds == ["lair"] * 4 + ["planet"] * 4
    farlane("export", file, "--format", "markdown", "-o", tmp_path / "vault")
    pages = {path.stem for path in (tmp_path / "vault").rglob("*.md")}
    assert {place["name"] for place in document("places", file)} <= pages


@pytest.fixture
def two_ports(sea):
    """The ship lies at Ostra, which sells salt. Keep, in the same hex, bans it."""
    farlane("rules", sea, "set", "sea.steady_wind=yes")
    farlane("add", sea, "place", "Ostra", "at=0510", "kind=planet", "field.Sells=Salt")
    farlane("add", sea, "place", "Keep", "at=0510", "kind=starbase", "field.Bans=Salt")
    return sea


def test_landing_at_the_other_port_of_a_hex_is_an_arrival_with_customs(two_ports):
    farlane("add", two_ports, "cargo", "Salt", "quantity=3")
    told = farlane("land", two_ports, "Keep", "--auto")
    assert told.index("comes to Keep") < told.index("The law of Keep bans some of the cargo")
    assert document("status", two_ports)["place"] == "Keep"
    farlane("add", two_ports, "cargo", "Salt", "quantity=1")
    assert "The law of Keep" not in farlane("land", two_ports, "Keep", "--auto")


def test_the_other_port_of_the_hex_is_a_run_of_one_day_and_a_likely_world(two_ports):
    farlane("set", two_ports, "place", "Keep", "field.Bans=", "field.Wants=Salt")
    with game_in(two_ports) as game:
        assert [(run.place.name, run.way.days) for run in best_runs(game)] == [("Keep", 1)]
        assert [each.place.name for each in likely_worlds(game, (), 4)] == ["Ostra", "Keep"]


def test_a_trip_is_bound_for_the_feature_that_a_thread_leads_to(crowded):
    farlane("add", crowded, "thread", "Post", "destination=Keep")
    with game_in(crowded) as game:
        bound = likely_worlds(game, (Spot(5, 10), Spot(5, 9)), 4)[0]
    assert (bound.place.name, bound.reason) == ("Keep", "bound")


def test_a_threads_scene_names_its_own_feature(two_ports):
    farlane("add", two_ports, "thread", "Post", "destination=Keep")
    with game_in(two_ports) as game:
        post = next(each for each in game.open_threads if each.name == "Post")
        slots = slots_for(game, SeededSource("1", 1), EventContext(thread=post.id))
        assert game.in_words(slots["place"]) == "Keep"


def test_a_course_names_and_reaches_the_port_that_it_was_set_for(crowded):
    assert document("route", crowded, "0512", "Keep")["legs"][-1]["to"] == "Keep"
    told = farlane("travel", crowded, "Keep", "--auto")
    assert "a course for Keep" in told and "arrives at Keep" in told
    assert document("status", crowded)["place"] == "Keep"
    assert "Keep" in farlane("shipyard", crowded)


def test_a_course_for_a_lair_puts_in_at_the_port_beside_it(crowded):
    farlane("reveal", crowded, "place", "Zzden")
    told = farlane("travel", crowded, "Zzden", "--auto")
    assert "a course for Zzden" in told and "Zzden is close by" in told
    assert document("status", crowded)["place"] == "Ostra"


def test_a_turn_makes_for_the_port_of_its_thread(crowded):
    farlane("add", crowded, "thread", "Post", "destination=Keep", "deadline=30")
    farlane("turn", crowded)
    assert "arrives at Keep" in farlane("play", crowded, "--choose", "Make for Keep", "--auto")


def test_the_ship_is_moved_to_and_lands_at_the_port_that_is_named(crowded):
    assert document("move", crowded, "Keep")["place"] == "Keep"
    assert document("travel", crowded, "Ostra", "--auto")["place"] == "Ostra"


def test_freight_and_plots_lead_to_each_port_of_a_hex(crowded):
    farlane("add", crowded, "place", "Home", "at=0510", "kind=planet")
    farlane("rules", crowded, "set", "freight.offers=8")
    with game_in(crowded) as game:
        assert {offer.destination.name for offer in quay_board(game)} == {"Ostra", "Keep"}
        assert {port.name for port in ports_in_reach(game)} == {"Ostra", "Keep"}


def test_the_players_cannot_tell_that_a_course_is_set_for_a_hidden_place(sea):
    farlane("add", sea, "place", "Zzden", "at=0118", "kind=lair", "hidden=yes")
    farlane("set", sea, "dice", "by-hand=all")
    farlane("travel", sea, "Zzden")
    with game_in(sea) as game:
        assert game.position.bound_for and not players_game(game).position.bound_for
