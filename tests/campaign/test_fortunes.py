"""Simulated campaigns, and the study that plots them."""

import pytest

import farlane
from farlane.campaign.create import NewCampaign
from farlane.campaign.fortunes import Trader, career_of
from farlane.campaign.scratch import scratch_campaign
from farlane.odds.fortunes import TurnEnd, fortunes_of
from farlane.references import plain
from farlane.rulebook.standard_pack import standard
from farlane.world.hexes import Spot
from farlane.world.money import LedgerEntry
from support import commands
from support.campaigns import records_in
from support.pages import Pages


@pytest.mark.parametrize("chart", ["void", "jump", "aether"])
def test_a_simulated_crew_fares_just_as_a_saved_one_does(tmp_path, chart):
    size = "12" if chart == "jump" else "6x6"
    saved = farlane.new(tmp_path / "a.farlane", chart=chart, size=size, seed=3)
    played = [saved.turn(auto=True) for _ in range(4)]
    _, *ends = career_of(NewCampaign(book=standard(), kind=chart, size=size, seed="3"), 4)
    assert [(end.day, end.worth) for end in ends] == [
        (after.day, round(1000 * (after.credits - after.debt))) for after in played
    ]


def test_the_trader_buys_in_one_port_and_sells_in_another():
    with scratch_campaign(NewCampaign(book=standard(), kind="jump", seed="1")) as campaign:
        trader = Trader()
        for _ in range(8):
            trader(campaign)
        reasons = [plain(entry.reason) for entry in campaign.game().records.all(LedgerEntry)]
    bought, sold = (next(r for r in reasons if r.startswith(v)) for v in ("Bought ", "Sold "))
    assert bought.partition(" at ")[2] != sold.partition(" at ")[2]


def test_a_lost_crew_counts_for_nothing_from_then_on():
    def career(*worths, lost=False):
        ends = [TurnEnd(0, worth * 1000, Spot(1, 1), True, 5, False) for worth in worths]
        return [*ends[:-1], ends[-1]._replace(lost=lost)]

    careers = [career(20, 90, lost=True), career(20, 10, -8), career(20, 30, 40)]
    found = fortunes_of(careers, 2, standard().unit)
    assert [(each.low, each.median, each.high) for each in found.net_worth[1:]] == [
        (5, 10, 20),
        (-4, 0, 20),
    ]
    assert found.outcomes == {"solvent": 1 / 3, "in debt": 1 / 3, "lost": 1 / 3}


def test_a_rule_that_is_tried_stands_beside_the_standard():
    flags = ("--chart", "jump", "--crews", 2, "--turns", 1, "--compare")
    found = commands.document("odds", "fortunes", *flags, "--try", "money.starting_credits=500")
    ours, usual = found["net_worth"], found["standard"]["net_worth"]
    assert (ours[0]["median"], usual[0]["median"], found["exact"]) == (500, 20, False)
    assert "Middle half" in commands.farlane("odds", "fortunes", *flags)


@pytest.mark.parametrize(
    "size", [("--crews", 1), ("--crews", 51), ("--turns", 0), ("--turns", 501)]
)
def test_a_size_past_the_limits_is_refused(size):
    assert "can be played" in commands.refusal("odds", "fortunes", *size)


def test_the_lab_plots_house_rules_beside_the_standard_and_leaves_the_campaign_alone(network):
    farlane.open(network).rules.set({"money.starting_credits": 90})
    before, pages = records_in(network), Pages(network)
    assert "Work it out" in pages.get("odds", study="fortunes").text
    form = {"f.chart": "jump", "f.crews": 2, "f.turns": 2}
    plot = pages.post("odds/work-out", study="fortunes", **form).json()["preview"]
    assert (plot.count("<polyline"), "simulated" in plot) == (2, True)
    assert records_in(network) == before
