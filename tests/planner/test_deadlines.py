import re
from itertools import combinations, pairwise
from random import Random

import networkx as nx
import pytest
from starlette.datastructures import QueryParams

from farlane.planner import on_time
from farlane.planner.routes import PlannedLeg, PlannedRoute
from farlane.rules.travel.drives import drive_of
from farlane.web import player_pages
from farlane.web.forms import Form
from farlane.world.hexes import Spot, distance
from support.commands import document, farlane, refusal
from support.pages import Pages
from support.trips import flying_game, mishap_table, planner_to

SLOW = mishap_table('effects = ["days 2d6"]', 'effects = ["drive 2"]', 'effects = ["stray 1"]')
SHIPS = {
    "standard": {},
    "slow": {"rules": SLOW},
    "fold": {"rules": "fold.reach = 4\n" + SLOW, "drive": "fold"},
    "capacitor": {
        "rules": mishap_table('effects = ["break other"]', 'effects = ["days 1d8"]'),
        "parts": ["Capacitor bank"],
    },
    "red zones": {"rules": '[triggers.mishap]\ncondition = "zone = red"\n' + SLOW},
}


def small_chart(seed, **ship):
    random = Random(seed)
    spots = [Spot(random.randint(1, 3), y) for y in (1, 2, 3, 5, 6, 7, 8, 9)]
    pairs = [pair for pair in combinations(spots, 2) if 1 < distance(*pair) <= 3]
    marked = [pair for pair in pairs if random.random() < 0.5]
    return flying_game(spots, marked, red=random.sample(spots, 5), **ship), spots


def every_route(game, spots):
    drive = drive_of(game)
    graph = nx.Graph(pair for pair in combinations(spots, 2) if drive.leg(*pair))
    for path in nx.all_simple_paths(graph, spots[0], spots[-1]):
        legs = tuple(PlannedLeg(a, b, drive.leg(a, b), 0) for a, b in pairwise(path))
        yield PlannedRoute(drive="", path=tuple(path), legs=legs, days=0, fare=0, clean=0)


@pytest.mark.parametrize("ship", SHIPS)
@pytest.mark.parametrize("seed", range(3))
def test_no_path_has_a_better_chance_than_the_one_chosen(seed, ship):
    game, spots = small_chart(seed, **SHIPS[ship])
    planner, routes = planner_to(game, spots[-1]), list(every_route(game, spots))
    least = planner.best("fastest").days
    for within in (least, least + 3, least + 14, least + 30):
        best = max(planner.on_time_chance(route, within) for route in routes)
        assert planner.on_time_chance(planner.best("on-time", within), within) == best
        offered = planner.worthwhile([within])
        assert max(planner.on_time_chance(route, within) for route in offered) == best


def test_the_likeliest_can_be_less_clean_than_a_route_as_quick():
    # One way ends with a charted leg of 3 hexes. The other starts blind, and ends safely.
    start, goal = Spot(5, 1), Spot(5, 5)
    rules = mishap_table('effects = ["days 5"]')
    game = flying_game([start, Spot(5, 2), Spot(5, 4), goal], [(Spot(5, 2), goal)], rules=rules)
    planner = planner_to(game, goal)
    assert planner.best("fastest").path[1] == Spot(5, 2)
    likeliest = planner.best("on-time", 21)
    assert (likeliest.path[1], planner.on_time_chance(likeliest, 21)) == (Spot(5, 4), 1)
    assert likeliest in planner.worthwhile([21])
    assert likeliest not in planner.worthwhile()
    # With time for any mishap, the tie goes to the cleanest. With no hope, to the fastest.
    assert planner.best("on-time", 99) == planner.best("safest")
    assert planner.best("on-time", 3) == planner.best("fastest")


def test_it_keeps_to_waypoints_and_away_from_what_is_avoided():
    game, spots = small_chart(1)
    via, shunned = spots[4], spots[1]
    planner = planner_to(game, spots[-1], via=(via,), avoid=(shunned,))
    allowed = [r for r in every_route(game, spots) if via in r.path and shunned not in r.path]
    chosen = planner.best("on-time", 70)
    assert via in chosen.path
    assert shunned not in chosen.path
    assert planner.on_time_chance(chosen, 70) == max(planner.on_time_chance(r, 70) for r in allowed)


def test_past_its_budget_it_takes_the_best_of_the_routes_on_offer(monkeypatch):
    monkeypatch.setattr(on_time, "_MOST_PATHS", 1)
    game, spots = small_chart(0)
    planner = planner_to(game, spots[-1])
    assert planner.best("on-time", 60) in planner.worthwhile()


def test_the_command_gives_the_chance_only_when_asked(sector):
    assert "on_time_chance" not in document("route", sector, "Alder", "Cedar")
    slow = document("route", sector, "Alder", "Cedar", "--within", 20)
    assert (slow["days"], slow["on_time_chance"]) == (21, 0)
    flags = ["--within", 20, "--prefer", "on-time", "--technology", 0]
    blind = document("route", sector, "Alder", "Cedar", *flags)
    assert (blind["days"], blind["on_time_chance"]) == (7, pytest.approx(1 - 91 / 216 / 4))
    assert document("route", sector, "Alder", "Alder", *flags)["on_time_chance"] == 1


@pytest.mark.parametrize("within", [-1, 10**9])
def test_days_out_of_range_are_refused(sector, within):
    assert "0 to 10,000 days" in refusal("route", sector, "Alder", "Cedar", "--within", within)


def test_on_time_goes_by_the_nearest_deadline_and_travel_by_the_real_drive(sector):
    assert "--within" in refusal("travel", sector, "Cedar", "--prefer", "on-time")
    farlane("travel", sector, "Birch", "--auto")
    farlane("move", sector, "Alder")
    for title, day in [("Later", 90), ("Sooner", 30)]:
        farlane("add", sector, "thread", title, "destination=Cedar", f"deadline={day}")
    planned = document("route", sector, "Alder", "Cedar", "--prefer", "on-time")
    assert (planned["within"], len(planned["legs"])) == (23, 2)
    # The drive needs seven of those days, so only the blind leg is quick enough.
    farlane("travel", sector, "Cedar", "--prefer", "on-time", "--dice", "1,1", "--auto")
    assert document("status", sector)["day"] == 21


def routes_on(page):
    """The words of each route that a page offers."""
    blocks = re.findall(r'<div class="route".*?</details>', page.text, re.DOTALL)
    return [" ".join(re.sub("<[^>]+>", " ", block).split()) for block in blocks]


def test_the_app_weighs_each_route_against_each_deadline(sector):
    farlane("add", sector, "thread", "Serum", "destination=Cedar", "deadline=20")
    safe, blind = routes_on(Pages(sector).get(at="1,3", within="21"))
    assert "0% in time Serum: 1 day late" in safe
    assert "100% in time Best chance Within 21 days: no days to spare" in safe
    assert "Best chance Serum: 13 days to spare" in blind
    refused = Pages(sector).get(at="1,3", within="soon")
    assert "Within" in refused.text
    assert len(routes_on(refused)) == 2


def test_the_players_get_the_chance_without_the_secret_rules(sector, tmp_path):
    secret = 'title = "Curse"\nwhen = "mishap"\ntable = "own.curse"\nsecret = true'
    curse = mishap_table('effects = ["stray 1"]').replace("transit.mishap", "own.curse")
    (tmp_path / "pack.toml").write_text(f"{SLOW}\n{curse}\n[triggers.curse]\n{secret}")
    farlane("rules", sector, "import", tmp_path / "pack.toml")
    clean = document("route", sector, "Alder", "Cedar", "--prefer", "fastest")["clean_chance"]
    assert f"{clean:.1%} in time" in routes_on(Pages(sector).get(at="1,3", within="20"))[1]
    page = player_pages.answer(sector, "", Form(QueryParams(at="1,3", within="20")))
    page.text = page.body.decode()
    assert f"{1 - (1 - clean) / 3:.1%} in time" in routes_on(page)[1]
    assert "Row 1" not in page.text


def test_a_crew_that_must_borrow_for_its_fuel_still_gets_its_chance(network):
    farlane("set", network, "step", "travel-event", "mode=auto")
    farlane("set", network, "ledger", "credits=0")
    assert 0.5 < document("route", network, "Haven", "Dusk", "--within", 9)["on_time_chance"] < 1


def test_a_route_shows_what_its_days_cost_apart_from_its_fuel(network):
    plan, before = document("route", network, "Haven", "Dusk"), document("status", network)
    farlane("set", network, "ledger", "ship_debt=0")
    after = document("travel", network, "Dusk", "--auto")
    assert (plan["credits"], plan["upkeep"] > 0) == (6, True)
    assert before["credits"] - after["credits"] == pytest.approx(6 + plan["upkeep"])
