"""What the commands and the pages say of a market, of the hold and of a run."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from farlane.planner.runs import Run, RunCargo
from farlane.rules.engine.game import Game
from farlane.rules.ship import cargo as hold
from farlane.rules.trade.markets import good_of
from farlane.wording import count, listing
from farlane.world.cargo import Cargo
from farlane.world.markets import PriceList, Quote, Reason
from farlane.world.threads import Thread

_REASONS: dict[Reason, str] = {"made": "made here", "lacked": "in demand"}


class MarketLine(NamedTuple):
    name: str
    quote: Quote  # with no price to buy at, if this variety is not the one on sale

    @property
    def note(self) -> str:
        quote = self.quote
        banned = ["contraband"] if quote.banned and quote.reason != "contraband" else []
        return ", ".join(filter(None, [_REASONS.get(quote.reason, quote.reason), *banned]))


def market_lines(game: Game, prices: PriceList) -> list[MarketLine]:
    """Each good that is traded, under its local names and under those in the crew's hold."""
    held = [(good_of(game, cargo), game.name_of(cargo)) for cargo in hold.own_cargo(game)]
    lines = []
    for quote in prices.quotes:
        own = quote.names or (quote.good,)
        lines += [MarketLine(name, quote) for name in own]
        others = dict.fromkeys(n for good, n in held if good == quote.good and n not in own)
        unsold = structs.replace(quote, buy=0, stock=0)
        lines += [MarketLine(name, unsold) for name in others]
    return sorted(lines, key=lambda line: (not line.quote.buy, not line.quote.reason))


def known_for(prices: PriceList) -> str:
    makes = prices.makes and f"It is known for {listing(prices.makes)}."
    lacks = prices.lacks and f"It wants {listing(prices.lacks)}."
    return " ".join(words for words in (makes, lacks) if words)


class HoldLine(NamedTuple):
    cargo: Cargo
    good: str
    thread: Thread | None
    quote: Quote  # where the ship is

    @property
    def saleable(self) -> int:
        return 0 if self.cargo.thread else min(self.cargo.quantity, self.quote.demand)


def hold_lines(game: Game, prices: PriceList | None) -> list[HoldLine]:
    lines = []
    for cargo in hold.aboard(game):
        good = "" if cargo.thread else good_of(game, cargo)
        quote = (prices and prices.quote(good)) or Quote(good=good)
        lines.append(HoldLine(cargo, good, game.records.get(Thread, cargo.thread), quote))
    return lines


def advice_of(run: Run) -> str:
    """Such as ``Buy 4 lots of Arms (contraband there). Sell the 1 lot of Wool aboard.``"""
    buys = f"Buy {_lots_in_words(run.buys)}." if run.buys else ""
    sales = f"Sell the {_lots_in_words(run.aboard)} aboard." if run.aboard else ""
    return f"{buys} {sales}".strip()


def _lots_in_words(cargoes: Iterable[RunCargo]) -> str:
    return listing(
        f"{count(each.lots, 'lot')} of {each.name}{' (contraband there)' if each.banned else ''}"
        for each in cargoes
    )
