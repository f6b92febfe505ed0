from collections import Counter
from random import Random

import networkx
import pytest

from farlane.campaign.actions import crew, sea, travel, turns
from farlane.campaign.create import NewCampaign, create_campaign
from farlane.campaign.file import open_campaign
from farlane.campaign.players_view import players_game
from farlane.campaign.record_kinds import ALL_KINDS
from farlane.dice.seeded import SeededSource
from farlane.planner.routes import RouteRequest
from farlane.planner.sea import CoursePlanner
from farlane.rules.sea.compass import compass
from farlane.rules.sea.status import todays_wind, why_held
from farlane.rules.sea.voyages import SetSail
from farlane.world.hexes import Spot
from farlane.world.paths import cheapest_path
from farlane.world.sea import Sailing
from support.campaigns import game_in
from support.commands import document, farlane, refusal
from support.memory import game_of, house_rules, play
from support.seas import assert_nothing_dangles

VESSELS = [
    "sailboat",
    "raft",
    "small galley",
    "large galley",
    "longship",
    "small merchant",
    "large merchant",
    "warship",
]


def voyage(*flags):
    return document("odds", "voyage", *flags)


def test_one_hex_in_a_sailboat_has_the_odds_worked_by_hand():
    odds = voyage("--hexes", 1, "--vessel", "sailboat")
    # 3 a day. Moderate makes 1½ running, and ¾ otherwise. Fresh or strong fails only dead ahead.
    assert odds["outcomes"]["1"] == pytest.approx(18 / 36 / 6 + 14 / 36 * 5 / 6)
    assert odds["exact"] and sum(odds["outcomes"].values()) == pytest.approx(1)


def test_a_galley_arrives_on_time_unless_a_storm_comes():
    odds = voyage("--hexes", 14, "--vessel", "small galley")
    fair = (35 / 36) ** 8  # seven days' rowing, and one of rest
    assert odds["outcomes"] == pytest.approx({"8": fair, "blown off course": 1 - fair})
    assert odds["storm"] == pytest.approx(1 - fair)


def test_sailing_on_through_storms_is_simulated_and_says_so():
    odds = voyage("--hexes", 14, "--vessel", "small galley", "--through-storms")
    assert not odds["exact"] and "blown off course" not in odds["outcomes"]
    assert odds["storm"] == pytest.approx(1 - (35 / 36) ** 8, abs=0.03)
    assert "Simulated" in farlane("odds", "voyage", "--hexes", 3, "--through-storms")


def test_odds_that_make_no_sense_are_refused():
    assert "--hexes" in refusal("odds", "voyage")
    assert "1 to 300" in refusal("odds", "voyage", "--hexes", 0)
    assert "planetary" in refusal(
        "odds", "voyage", "--hexes", 2, "--vessel", "longship", "--space", "interplanetary"
    )


def test_the_safest_course_goes_round_a_storm_and_the_fastest_through_it(sea):
    farlane("paint", sea, "storm", *(f"{x:02}08" for x in range(1, 9)))
    safest, fastest = (
        document("route", sea, "0210", "0206", "--prefer", p) for p in ("safest", "fastest")
    )
    assert "0908" in [leg["to_hex"] for leg in safest["legs"]]
    assert (len(fastest["legs"]), fastest["clean_chance"]) == (4, pytest.approx(0))
    assert voyage(sea, "0206", "--from", "0210")["storm"] == pytest.approx(
        1 - safest["clean_chance"]
    )


def test_play_arrives_when_the_odds_say(sea):
    farlane("paint", sea, "dust", "0508", "0507")
    farlane("paint", sea, "current", "0506", "0507")
    farlane("vessel", sea, "large merchant")
    rules = '[tables."aether.weather"]\nrows = ["Calm", "Moderate", "Strong"]'
    with game_in(sea) as stored:
        kinds = (kind for name, kind in ALL_KINDS.items() if name not in ("rules", "table"))
        game = game_of(*(r for kind in kinds for r in stored.records.all(kind)), rules=rules)
    navigator = CoursePlanner(game, RouteRequest(start=Spot(5, 10), goal=Spot(5, 4)))
    course = navigator.best(safest=True)
    expected, source, days = navigator.forecast(course).days, SeededSource("play"), Counter()
    db = game.records._db
    for _ in range(120):
        db.execute("BEGIN")
        play(game, [SetSail(course.path)], source)
        days[game.clock.day + (game.the(Sailing).spent != "0")] += 1 / 120
        db.execute("ROLLBACK")
    assert set(days) <= set(expected)
    assert all(days[day] == pytest.approx(chance, abs=0.12) for day, chance in expected.items())


def _give_an_order(act, random):
    game = act.game
    if not game.living:
        crew.start_anew(act)
    elif game.grounded:
        (travel.signal if game.adrift and not game.position.signalling else turns.next_turn)(act)
    elif not todays_wind(game) or why_held(game):
        sea.heave_to(act)
    elif game.here and game.here.wormhole and random.random() < 0.5:
        sea.enter_wormhole(act)
    elif random.random() < 0.15:
        travel.roll_destination(act)
    elif ways := [bearing for bearing in compass(game) if bearing.days]:
        sea.steer(act, random.choice(ways).heading)
    else:
        sea.heave_to(act)


@pytest.mark.parametrize("vessel", VESSELS)
def test_a_random_voyage_never_sticks_or_leaves_anything_dangling(vessel, tmp_path):
    file, random = tmp_path / "sea", Random(vessel)
    book = house_rules("[sea]\nrafts_sail = true")
    create_campaign(
        file,
        NewCampaign(
            book=book,
            kind="aether",
            size="8x7",
            seed=vessel,
            as_explored=True,
            vessel=vessel,
            open_seas=len(vessel) % 2 == 0,
        ),
    )
    with open_campaign(file) as campaign:
        campaign.db.execute("PRAGMA synchronous = OFF")
        for _ in range(30):
            with campaign.acting(tactics=True) as act:
                _give_an_order(act, random)
            assert act.entry and not act.steps.question
        with campaign.acting() as act:
            sea.map_the_rest(act)
        with campaign.reading() as game:
            assert game.clock.day >= 5
            assert_nothing_dangles(game)
    assert document("check", file)["faults"] == []


def test_the_search_finds_as_cheap_a_path_as_networkx():
    random = Random(1)
    for _ in range(60):
        graph = networkx.gnp_random_graph(25, 0.1, seed=random.randrange(999), directed=True)
        for a, b in graph.edges:
            graph[a][b]["weight"] = random.choice([0, 1, 2, 7])

        def steps(node, outwards, graph=graph):
            return [
                (to, edge["weight"])
                for to, edge in (graph.succ if outwards else graph.pred)[node].items()
            ]

        path = cheapest_path(0, 1, steps)
        if networkx.has_path(graph, 0, 1):
            assert (path[0], path[-1]) == (0, 1)
            assert networkx.path_weight(graph, path, "weight") == networkx.dijkstra_path_length(
                graph, 0, 1
            )
        else:
            assert path is None


def test_the_players_get_the_same_forecast_as_the_referee(sea):
    def storm(game):
        navigator = CoursePlanner(game, RouteRequest(start=Spot(1, 20), goal=Spot(1, 15)))
        return navigator.forecast(navigator.best(safest=True)).storm

    with game_in(sea) as game:
        assert storm(players_game(game)) == storm(game) > 0


def test_a_ship_that_passes_a_port_on_its_course_makes_its_deliveries_there(sea):
    farlane("add", sea, "place", "Ostra", "at=0509", "kind=planet")
    farlane("add", sea, "thread", "Post", "destination=Ostra", "deadline=9", "reward=5")
    assert document("travel", sea, "0508", "--auto")["hex"] == "0508"
    states = {each["title"]: each["state"] for each in document("threads", sea, "--all")}
    assert states["Post"] == "done"
