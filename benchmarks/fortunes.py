"""How crews fare over 200 turns, by default tactics and by following the best runs.

- Net worth is credits and what the cargo cost, less every debt, the ship's too.
- A crew is solvent if its net worth is above 0. It fails if it is not solvent after the last turn,
  or if all of it is dead.
- A real improvement costs the mean of three prices: a component, a share and a bigger ship.
- A spender pays that price whenever it can and keep a float, and gets nothing for it. Pirates take
  a part of whatever is hoarded, so what a crew can afford is what a spender does pay.
- A ship sits for each turn that it could move, and ends where it began.

Give numbers of seeds and turns for a quicker look: ``python benchmarks/fortunes.py 5 100``.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise
from statistics import mean, median
from typing import NamedTuple

from farlane.campaign.actions.travel import move_ship
from farlane.campaign.actions.turns import pass_time
from farlane.campaign.create import NewCampaign
from farlane.campaign.fortunes import Trader, career_of, default_turn, sell_what_sells
from farlane.campaign.scratch import scratch_campaign
from farlane.odds.fortunes import LOST, SOLVENT, fate_of, worth_after
from farlane.planner.runs import best_runs, run_to
from farlane.rulebook.standard_pack import standard
from farlane.rules.money import shares
from farlane.rules.ship import cargo, ship_sales, shipyard
from farlane.rules.trade import deals
from farlane.world.chart import Place
from farlane.world.money import CREDIT
from farlane.world.ship import Component

SEEDS, TURNS = 20, 200
CHARTS = ("void", "jump", "aether")
FLOAT, FLOAT_A_LOT = 20 * CREDIT, 10 * CREDIT  # a trader also keeps the second for each lot of hold
LEVEL = 1.25  # the most that income may grow from the third quarter of the turns to the last
MILKED, ROUND_TRIPS = 5, 8  # runs, and the times that each is flown


def recipe(chart, seed):
    return NewCampaign(book=standard(), kind=chart, seed=str(seed))


@cache
def prices(chart):
    """The median of each kind of improvement, over all the ports of five new charts."""
    components, ships = [], []
    for seed in range(1, 6):
        with scratch_campaign(recipe(chart, seed)) as campaign:
            game = campaign.game()
            share = shares.price(game)
            for port in (place for place in game.records.all(Place) if place.civilised):
                yard = shipyard.yard_at(game, port)
                components += [
                    ware.price
                    for ware in shipyard.wares(yard, game.book.shipyard)
                    if not (ware.why_not or shipyard.why_no_room(game, ware, yard))
                ]
                ships += [
                    ship_sales.terms_for(game, offer.price, trade_in=True, loan=False).cash
                    for offer in ship_sales.for_sale(game, port)
                    if offer.ship.base_hull > game.ship.base_hull
                ]
    return {"a component": median(components), "a share": share, "a bigger ship": median(ships)}


def price_of_an_improvement(chart):
    return round(mean(prices(chart).values()) / CREDIT) * CREDIT


def fit_the_biggest_hold(game):
    """The largest Hull that a yard sells, with every hold and rack that it will fit."""
    book = game.book
    hulls = [build.hull for build in book.sea.builds.values()]
    hull = max(hulls if game.chart.kind == "aether" else book.pirates.base_hulls)
    fitted = [part.name for part in game.ship.components]
    more = [
        Component(name=name)
        for name, part in book.wares.items()
        if part.bonuses.get("hold", 0) > 0
        for _ in range(part.most - fitted.count(name))
    ]
    game.change(game.ship, base_hull=hull, hull=hull, components=(*game.ship.components, *more))


class Spender:
    def __init__(self, kind, price):
        self.kind, self.price, self.spent = kind, price, [0]
        self.play = default_turn if kind == "spender" else Trader()

    def __call__(self, campaign):
        if self.kind == "big trader" and len(self.spent) == 1:
            fit_the_biggest_hold(campaign.game())
        self.play(campaign)
        game = campaign.game()
        lots = 0 if self.kind == "spender" else cargo.capacity_of(game.ship, game.book)
        spare = game.company.credits - game.company.debt - FLOAT - lots * FLOAT_A_LOT
        paid = max(0, spare // self.price) * self.price if game.port else 0
        if paid:
            # Outside an action, so that the dice stay those of a crew that hoards.
            game.change(game.company, credits=game.company.credits - paid)
        self.spent.append(self.spent[-1] + paid)


class Played(NamedTuple):
    career: list
    spent: list  # in all, by turn

    def income(self, first, last):
        """In credits a turn, whether kept or spent."""
        spent = [self.spent[min(turn, len(self.spent) - 1)] for turn in (first, last)]
        gain = worth_after(self.career, last) - worth_after(self.career, first)
        return (gain + spent[1] - spent[0]) / (last - first) / CREDIT


def play(kind, chart, seed, turns, price):
    player = default_turn if kind == "default" else Spender(kind, price)
    career = list(career_of(recipe(chart, seed), turns, player))
    return Played(career, getattr(player, "spent", [0]))


def longest_sit(career, able_only=True):
    longest = turns = 0
    for before, after in pairwise(career):
        if after.spot != before.spot:
            turns = 0
        elif before.can_move or not able_only:
            turns += 1
        longest = max(longest, turns)
    return longest


def share_in_debt(careers, turns):
    """The last turn alone fails so few crews that this is the steadier figure."""
    later = range(turns // 4, turns + 1)
    return mean(worth_after(career, turn) <= 0 for career in careers for turn in later)


def milk(chart, seed):
    """The gain on the cargo, each time that the first best run is flown, and flown back empty."""
    with scratch_campaign(recipe(chart, seed)) as campaign:
        game = campaign.game()
        game.change(game.company, credits=1000 * CREDIT)
        home, gains = game.position.spot, []
        for first in best_runs(game, most=1) * ROUND_TRIPS:
            run = run_to(campaign.game(), first.place)
            gains.append(sum(c.proceeds - c.cost for c in run.buys) / CREDIT if run else 0)
            with campaign.acting(tactics=True) as act:
                for each in run.buys if run else ():
                    deals.buy(act.game, act.source, each.name, each.lots)
            for spot in (first.place.spot, home):
                with campaign.acting(tactics=True) as act:
                    pass_time(act, max(1, first.way.days))
                    move_ship(act, spot)
                with campaign.acting(tactics=True) as act:
                    if not act.game.why_no_market:
                        sell_what_sells(act)
    return gains


def target(words, met):
    print(f"  {words}{'' if met else ' MISSED'}", flush=True)
    return met


def judge_default_play(runs, turns):
    careers = [run.career for run in runs]
    worths = sorted(worth_after(career, turns) / CREDIT for career in careers)
    fates = [fate_of(career) for career in careers]
    failed = len(fates) - fates.count(SOLVENT)
    sits = max(map(longest_sit, careers))
    held = max(longest_sit(career, able_only=False) for career in careers)
    largest = max(end.members for career in careers for end in career)
    spread = f"{worths[0]:.0f} to {worths[-1]:.0f}"
    met = [
        target(f"net worth: median {median(worths):.0f}, {spread} (above 0)", median(worths) > 0),
        target(
            f"failed: {failed} of {len(fates)}, {fates.count(LOST)} of them dead (under a quarter)",
            4 * failed < len(fates),
        ),
        target(
            f"longest sit: {sits} turns (at most 10), or {held} with a ship disabled", sits <= 10
        ),
    ]
    print(f"  turns in debt, after the first quarter: {share_in_debt(careers, turns):.1%}")
    print(f"  largest crew: {largest}")
    return all(met), failed


def judge_spending(runs, turns, price):
    bought = median(run.spent[-1] / price for run in runs)
    every = turns / bought if bought else float("inf")
    return target(f"an improvement every {every:.1f} turns (10 to 20)", 10 <= every <= 20)


def judge_trading(runs, turns):
    trader, usual = (
        median(run.income(0, turns) for run in runs[kind]) for kind in ("trader", "spender")
    )
    words = f"income a turn: trader {trader:.1f}, default {usual:.1f} on the same seeds (more)"
    met = [target(words, trader > usual)]
    return all(met + [judge_growth(kind, runs[kind], turns) for kind in ("trader", "big trader")])


def judge_growth(kind, runs, turns):
    """By the mean, since a few robberies can move the median of one quarter by a third."""
    quarters = pairwise((turns // 2, turns * 3 // 4, turns))
    third, last = (mean(run.income(*quarter) for run in runs) for quarter in quarters)
    words = f"{kind}: {third:.1f} in the third quarter, then {last:.1f} (at most {LEVEL} times)"
    return target(words, last <= LEVEL * third)


def judge_milking(runs):
    gains = [median(trip) for trip in zip(*filter(None, runs), strict=True)]
    words = f"one run milked: {', '.join(f'{gain:.0f}' for gain in gains)} (falls by half)"
    return target(words, gains[-1] <= gains[0] / 2)


def main(seeds=SEEDS, turns=TURNS) -> bool:
    crews = {"default": seeds, **dict.fromkeys(("spender", "trader", "big trader"), seeds // 2)}
    met, failures = [], 0
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        for chart in CHARTS:
            price = price_of_an_improvement(chart)
            each = ", ".join(f"{what} {cost / CREDIT:g}" for what, cost in prices(chart).items())
            print(f"{chart}: an improvement costs {price // CREDIT} ({each})", flush=True)
            jobs = {
                kind: [
                    pool.submit(play, kind, chart, n + 1, turns, price) for n in range(most or 1)
                ]
                for kind, most in crews.items()
            }
            runs = {kind: [job.result() for job in started] for kind, started in jobs.items()}
            sound, failed = judge_default_play(runs["default"], turns)
            failures += failed
            milked = pool.map(partial(milk, chart), range(1, MILKED + 1))
            met += sound, judge_spending(runs["spender"], turns, price), judge_trading(runs, turns)
            met.append(judge_milking(milked))
    print("all charts:")
    return target(f"failed: {failures} (some)", failures > 0) and all(met)


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
