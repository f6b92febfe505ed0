"""Goods, prices, deals, haggling and customs."""

import pytest

import farlane
from farlane.rulebook.standard_pack import standard
from farlane.worldgen.goods import good_named
from support.campaigns import game_in, players_see, records_in
from support.commands import document, refusal
from support.commands import farlane as command

# No drift, and round numbers: a lot of Medicine is 12, and 6 where it is made.
PLAIN = {
    "market.drift_percent": 0,
    "market.margin_percent": 10,
    "market.made_percent": 50,
    "market.lacked_percent": 150,
    "market.contraband_percent": 200,
    "market.most_made": 0,
    "market.most_lacked": 0,
    **{
        f"market.sizes.{size}.{key}": value
        for size in ("small", "ordinary", "large")
        for key, value in (("stock", 8), ("step_percent", 5), ("others", 0))
    },
}


def plain(file, home, away):
    """``home`` sells Medicine, and ``away`` wants it. The crew has 100, and nothing to pay."""
    command("rules", file, "set", *(f"{key}={value}" for key, value in PLAIN.items()))
    command("set", file, "place", home, "field.Sells=Medicine, Liquor")
    command("set", file, "place", away, "field.Wants=Medicine", "field.Bans=Liquor")
    command("set", file, "step", "upkeep", "mode=off")
    command("earn", file, 80, "Savings")
    return farlane.open(file)


@pytest.fixture
def trader(network):
    return plain(network, "Haven", "Brine")


@pytest.fixture
def sea(tmp_path):
    return farlane.new(tmp_path / "sea.farlane", chart="aether", size="4x4", seed=2).path


def price(campaign, good, place="", **flags):
    return next(each for each in campaign.market(place, **flags) if each.good == good)


def told(result):
    return " ".join(line.text for entry in result.entries for line in entry.lines)


def test_each_lot_moves_the_price_and_selling_back_loses(trader):
    medicine = price(trader, "Medicine")
    assert (medicine.buy, medicine.sell, medicine.step, medicine.stock) == (6.6, 5.1, 0.3, 12)
    assert trader.cargo("buy", "medicine", 3).credits == pytest.approx(100 - 6.6 - 6.9 - 7.2)
    assert (price(trader, "Medicine").buy, price(trader, "Medicine").stock) == (7.5, 9)
    assert trader.cargo("sell", "Medicine", 3).credits == pytest.approx(100 - 20.7 + 6 + 5.7 + 5.4)
    assert (price(trader, "Medicine"), trader.cargo().lots) == (medicine, [])


@pytest.mark.parametrize("chart", ["void", "jump", "aether"])
def test_nothing_can_be_bought_and_sold_back_at_a_profit(tmp_path, chart):
    campaign = farlane.new(tmp_path / "a.farlane", chart=chart, size="5x5", seed=2)
    command("rules", campaign.path, "set", "market.margin_percent=0")
    campaign.earn(500, "Savings")
    campaign.haggle(dice=[6, 6])
    goods = [each.good for each in campaign.market() if each.buy]
    assert len(goods) >= 3
    for good in goods[:4]:
        before = campaign.status().credits
        campaign.cargo("buy", good, 2)
        assert campaign.cargo("sell", good, 2).credits < before


def test_looking_changes_nothing_and_prices_drift_by_the_month(network):
    campaign, before = farlane.open(network), network.read_bytes()
    first = [(each.good, each.sell) for each in campaign.market("Dusk")]
    campaign.runs(), campaign.market(players=True)
    assert network.read_bytes() == before
    command("set", network, "clock", "day=29")
    assert [(each.good, each.sell) for each in campaign.market("Dusk")] == first
    command("set", network, "clock", "day=30")
    later = {each.good: each.sell for each in campaign.market("Dusk")}
    assert sum(later[good] != sell for good, sell in first) > len(first) / 2


def test_a_milked_market_gets_over_a_lot_every_week(trader):
    trader.cargo("buy", "Medicine", 4)
    for days, stock in ((6, 8), (1, 9), (18, 11), (400, 12)):
        day = trader.status().day + days
        command("set", trader.path, "clock", f"day={day}")
        assert price(trader, "Medicine").stock == stock


@pytest.mark.parametrize(
    ("before", "lots", "limit"),
    [
        ((), 11, "hold has room for 10"),
        (("set", "ship", "base_hull=99"), 13, "stock of Medicine here is 12"),
        (("pay", "90", "Lunch"), 2, "costs? is 13.5 credits, and the crew’s purse has 10"),
    ],
)
def test_buying_too_much_is_refused_and_says_which_limit(trader, before, lots, limit):
    if before:
        command(before[0], trader.path, *before[1:])
    saved = records_in(trader.path)
    with pytest.raises(farlane.Refusal, match=limit) as refused:
        trader.cargo("buy", "Medicine", lots)
    assert sum(word in str(refused.value) for word in ("hold", "stock", "purse")) == 1
    assert records_in(trader.path) == saved


def test_bad_deals_are_refused(trader):
    file = trader.path
    assert "1 lot or more" in refusal("cargo", file, "buy", "Medicine", "-2")
    assert "Medicine" in refusal("cargo", file, "buy", "Medecine", 1)
    assert "no stock of Robots" in refusal("cargo", file, "buy", "Robots", 1)
    assert "hold has no" in refusal("cargo", file, "sell", "Medicine", 1)
    assert "how many lots" in refusal("cargo", file, "buy", "Medicine")
    trader.cargo("buy", "Medicine", 2)
    assert "2 lots of Medicine, not 3" in refusal("cargo", file, "sell", "Medicine", 3)
    trader.move("Gap")
    assert "no market" in refusal("cargo", file, "sell", "Medicine", 1)
    assert document("cargo", file, "dump", "Medicine", 1)["lots"][0]["quantity"] == 1


def test_a_price_can_be_agreed_at_the_table(trader):
    assert trader.cargo("buy", "Medicine", 2, price=1).credits == 98
    assert trader.cargo("sell", "Medicine", 2, price=20.5).credits == 139


def test_a_world_that_lives_on_mushrooms_sells_them_and_others_buy_them_as_produce(trader):
    words = "Its people live on mushrooms. They are short of timber, and have never seen gems."
    command("set", trader.path, "place", "Haven", f"description={words}")
    assert (price(trader, "Mushrooms").counts_as, price(trader, "Mushrooms").stock) == (
        "Produce",
        12,
    )
    assert (price(trader, "Timber").note, price(trader, "Gems").buy) == ("in demand", None)
    trader.cargo("buy", "mushroom", 2)
    trader.move("Brine")
    assert price(trader, "Mushrooms").sell == price(trader, "Produce").sell
    assert trader.cargo("sell", "Mushrooms", 2).lots == []


@pytest.mark.parametrize(
    ("words", "notes"),
    [
        ("They import almost everything, and pay for it with gems.", {"Gems": "speciality"}),
        ("They live in timber towns, and trade with Iron Reach.", {}),
        ("A rule forbids people to eat together, and the water haulers object.", {}),
        (
            "It wants cheap, dry timber, ore and gems.",
            dict.fromkeys(("Timber", "Ore", "Gems"), "in demand"),
        ),
    ],
)
def test_a_description_counts_only_where_it_speaks_of_trade(trader, words, notes):
    trader.set("place", "Haven", description="Dull.")
    before = {(each.good, each.note) for each in trader.market()}
    trader.set("place", "Haven", description=words)
    assert {e.good: e.note for e in trader.market() if (e.good, e.note) not in before} == notes


def test_a_speciality_that_is_called_after_someone_hides_with_them(trader):
    trader.add("person", "Vexmoor")
    command("set", trader.path, "place", "Haven", "field.Sells=Vexmoor's tonic, Liquor")
    trader.cargo("buy", "vexmoor's tonic", 2)
    trader.hide("person", "Vexmoor")
    assert "Vexmoor" not in players_see(trader.path)
    assert trader.cargo("sell", "Vexmoor's tonic", 1).lots[0].quantity == 1


def test_every_rolled_trade_and_shortage_that_can_be_carried_is_a_good(network, sea):
    book = standard()
    carried = [
        row.facts.get("words", row.result)
        for row in book.table("society.trade").rows
        if {"farmed", "mined", "made"} & set(row.facts.get("tags", ()))
    ]
    campaign = farlane.open(network)
    for some in (carried[n::6] for n in range(6)):
        said = " ".join(f"It sells {trade}." for trade in some)
        command("set", network, "place", "Haven", f"description={said}")
        own = [each for each in campaign.market() if each.note == "speciality"]
        sold = [name.lower() for each in own for name in (each.good, each.counts_as)]
        assert [t for t in some if not any(name in t.lower() for name in sold)] == []
    for file, table in ((network, "network.goods"), (sea, "aether.goods")):
        with game_in(file) as game:
            rows = (*book.table(table).rows, *book.table("news.goods").rows)
            assert [row.result for row in rows if not good_named(game, row.result)] == []


def test_trade_codes_say_what_an_imported_world_makes_and_lacks(tmp_path):
    rows = "0101\tFarm\tB765677-8\tAg Ni\n0102\tMill\tA420977-C\tHi In Na De\n"
    (tmp_path / "a.tab").write_text(f"Hex\tName\tUWP\tRemarks\n{rows}")
    campaign = farlane.new(tmp_path / "a.farlane", from_=tmp_path / "a.tab", seed=1)
    for good, cheap, dear in (("Grain", "Farm", "Mill"), ("Machinery", "Mill", "Farm")):
        there, here = (
            next(each for each in campaign.market(place) if each.counts_as == good)
            for place in (dear, cheap)
        )
        assert (there.note, there.buy) == ("in demand", None)
        assert here.buy < there.sell


def test_the_sea_sells_only_its_own(sea):
    listed = {each["counts_as"] for each in document("market", sea)}
    assert {"Sun-silk", "Rum"} <= listed
    assert not {"Robots", "Reactor fuel", "Electronics"} & listed
    assert "no “Rifle”" in refusal("stash", sea, "buy", "Rifle")


def test_prices_answer_to_a_shortage_and_a_glut_until_they_end(trader):
    trader.shortage("Haven", "vaccines", days=10)
    assert (price(trader, "Medicine").buy, price(trader, "Medicine").sell) == (None, 10.2)
    trader.glut("Haven", "Medicine", days=10)
    assert (price(trader, "Medicine").buy, price(trader, "Medicine").stock) == (3.3, 16)
    trader.wait(10)
    assert price(trader, "Medicine").buy == 6.6
    assert sum("medicine" in each.text for each in trader.news()) == 3


def test_haggling_is_once_a_visit(trader):
    trader.haggle(dice=[6, 6])
    assert price(trader, "Medicine").buy == 6.3
    assert "already" in refusal("haggle", trader.path)
    trader.move("Brine")
    assert price(trader, "Medicine", "Haven").buy == 6.6
    trader.move("Haven")
    trader.haggle(dice=[1, 1])
    assert price(trader, "Medicine").buy == 6.8


def smuggle(trader):
    trader.cargo("buy", "Liquor", 2)
    trader.cargo("buy", "Medicine", 1)
    assert price(trader, "Liquor", "Brine").sell == 13.6
    assert trader.travel("Brine").waiting.label == "Customs is coming aboard"


def test_contraband_that_passes_customs_sells_dear(trader):
    smuggle(trader)
    command("play", trader.path, "--auto", "--dice", "6,6")
    before = trader.status().credits
    assert trader.cargo("sell", "Liquor", 2).credits == pytest.approx(before + 13.6 + 12.8)


def test_contraband_cannot_be_sold_while_customs_is_aboard(trader):
    smuggle(trader)
    assert "Customs is coming aboard" in refusal("cargo", trader.path, "sell", "Liquor", 2)
    assert [each.good for each in trader.cargo("sell", "Medicine", 1).lots] == ["Liquor"]


def test_cargo_cannot_be_sold_in_the_middle_of_a_fight(trader):
    trader.cargo("buy", "Medicine", 1)
    assert trader.fight(25).waiting
    assert "is waiting" in refusal("cargo", trader.path, "sell", "Medicine", 1)


def test_lots_that_are_dumped_take_no_price(trader):
    trader.cargo("buy", "Medicine", 1)
    assert "sell them" in refusal("cargo", trader.path, "dump", "Medicine", 1, "--price", 3)


def test_the_table_chooses_who_faces_customs(trader):
    trader.add("member", "Zed", savvy=-3)
    smuggle(trader)
    assert "A Savvy throw by Zed" in command("play", trader.path, "--by", "Zed")
    said = command("play", trader.path, "--choose", "hide", "--dice", "4,4")
    assert "Savvy throw: Zed" in said and "They find it" in said


def test_contraband_that_is_found_is_seized_and_the_rest_is_left(trader):
    smuggle(trader)
    before = trader.status().credits
    command("play", trader.path, "--auto", "--dice", "1,1,4,3")
    assert [each.good for each in trader.cargo().lots] == ["Medicine"]
    assert trader.status().credits == pytest.approx(before - 3)


def test_the_players_know_the_prices_that_they_have_seen_and_what_a_world_is_known_for(trader):
    assert price(trader, "Medicine", players=True).buy == 6.6
    heard = price(trader, "Medicine", "Brine", players=True)
    assert (heard.note, heard.sell, heard.day) == ("in demand", None, None)
    assert trader.runs(players=True) == []
    trader.travel("Brine", auto=True)
    trader.travel("Haven", auto=True)
    trader.shortage("Brine", "Medicine")
    seen = price(trader, "Medicine", "Brine", players=True)
    assert (seen.sell, seen.day) == (15.3, 3)
    assert price(trader, "Medicine", "Brine").sell == 30.6
    (run,) = trader.runs(players=True)
    assert (run.to, run.prices_day) == ("Brine", 3)


def test_a_hidden_place_and_a_secret_field_stay_out_of_the_players_markets(trader):
    command("set", trader.path, "place", "Brine", "field.Sells=Zorblat", "withhold.field.Sells=yes")
    trader.travel("Brine", auto=True)
    assert "Zorblat" not in str(trader.market(players=True)) + str(players_see(trader.path))
    trader.travel("Haven", auto=True)
    command("hide", trader.path, "place", "Brine")
    assert trader.runs(players=True) == []
    assert "Brine" not in [run.to for run in trader.runs()]


def test_a_good_of_the_users_own_is_traded_and_its_lots_follow_a_new_name(trader):
    trader.rules.good("Moon cheese", price=10)
    assert trader.cargo("buy", "moon cheese", 1).credits == 89
    trader.rules.good("Moon cheese", name="Green cheese")
    assert trader.cargo().lots[0].counts_as == "Green cheese"
    assert "Sold 1 lot of Moon cheese" in told(trader.cargo("sell", "Green cheese", 1))


def test_the_best_run_fills_the_hold_with_what_gains_most_and_pays_as_it_said(trader):
    command("set", trader.path, "place", "Haven", "field.Sells=Medicine", "description=Dull.")
    command("set", trader.path, "ship", "base_hull=200")
    trader.earn(200, "More savings")
    run = trader.runs("Brine")[0]
    # Medicine: 6.6 rising by 0.3, against 15.3 falling by 0.9. The eighth lot is the last to gain.
    medicine = next(each for each in run.buy if each.good == "Medicine")
    assert (medicine.quantity, medicine.cost, medicine.proceeds) == (8, 61.2, 97.2)
    assert (run.days, run.fuel, run.clean_chance) == (3, 2, 1)
    assert trader.runs()[0].to == "Brine"
    for each in run.buy:
        trader.cargo("buy", each.good, each.quantity)
    trader.travel("Brine", auto=True)
    for each in run.buy:
        trader.cargo("sell", each.good, each.quantity)
    assert trader.status().credits == pytest.approx(300 + run.profit)
    assert run.profit_a_day == pytest.approx(run.profit / 3, abs=0.01)


def test_a_run_leaves_enough_in_the_purse_for_the_fuel(trader):
    trader.pay(85, "Lunch")
    assert sum(each.cost for each in trader.runs()[0].buy) <= 15 - 2


def test_a_run_across_a_sector_gives_its_chance_of_a_clean_trip(sector):
    campaign = plain(sector, "Cedar", "Dogwood")
    campaign.move("Cedar")
    run = next(run for run in campaign.runs() if run.to == "Dogwood")
    assert 35 / 36 < run.clean_chance < 1
    assert run.clean_chance == pytest.approx(campaign.route("Cedar", "Dogwood").clean_chance)
