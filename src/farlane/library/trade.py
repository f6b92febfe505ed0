"""Markets, the hold, and the best runs."""

from typing import TYPE_CHECKING, Literal, overload

from farlane.campaign.record_lookup import by_name
from farlane.errors import Refusal
from farlane.library import actions
from farlane.library.arguments import DiceFaces, Value, as_text, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result, extended
from farlane.library.status import ActionResult
from farlane.rules.engine.game import Game
from farlane.world.cargo import Cargo
from farlane.world.chart import Place
from farlane.world.crew import Member
from farlane.world.markets import PriceList

if TYPE_CHECKING:
    from farlane.planner.runs import Run


class MarketPrice(Result, frozen=True, kw_only=True):
    good: str
    counts_as: str  # the good of the rules, of which this may be a local variety
    buy: float | None
    sell: float | None
    stock: int
    step: float | None  # by which each lot moves the price
    note: str
    contraband: bool
    day: int | None  # on which the price was seen. None for what the world is only known for


class HeldLots(Result, frozen=True, kw_only=True):
    id: int
    good: str
    quantity: int
    counts_as: str
    paid: float  # for each lot
    sell: float | None  # for the next lot, where the ship is
    thread: str | None
    passengers: bool


class Hold(Result, frozen=True, kw_only=True):
    capacity: int
    room: int
    lots: list[HeldLots]


class Deal(ActionResult, frozen=True, kw_only=True):
    """Where things stand after a deal, with the hold."""

    capacity: int
    room: int
    lots: list[HeldLots]


class RunLots(Result, frozen=True, kw_only=True):
    good: str
    quantity: int
    cost: float
    proceeds: float
    customs_chance: float


class TradeRun(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("advice",)

    to: str
    via: list[str]
    buy: list[RunLots]
    aboard: list[RunLots]
    days: int
    fuel: float
    upkeep: float
    profit: float
    profit_a_day: float
    clean_chance: float
    prices_day: int
    advice: str


@checked_methods
class TradeCommands(CampaignBase):
    def market(self, place: str = "", *, players: bool = False) -> list[MarketPrice]:
        """Prices for one lot, where the ship is or at any port."""
        from farlane.rules.trade.markets import prices_at

        with self._as_seen(players) as game:
            port = _port_named(game, place)
            prices = prices_at(game, port) or PriceList()
            if prices.closed:
                raise Refusal(f"The port of {port.name} is closed, and there is no trade.")
            return _heard_of(prices) if prices.day is None else _quoted(game, prices)

    @overload
    def cargo(self, *, players: bool = False) -> Hold: ...

    @overload
    def cargo(
        self, verb: Literal["buy", "sell", "dump"], good: str, lots: int, *, price: Value = ""
    ) -> Deal: ...

    @overload
    def cargo(self, verb: Literal["steal"], good: str) -> Deal: ...

    def cargo(
        self,
        verb: Literal["buy", "sell", "dump", "steal"] | None = None,
        good: str = "",
        lots: int | None = None,
        *,
        price: Value = "",
        players: bool = False,
    ) -> Hold | Deal:
        """Show the hold, or buy, sell or dump lots. ``price`` is for each, as agreed in play.

        ``cargo("steal", name)`` makes someone's freight the crew's own, and fails its thread.
        """
        if verb is None:
            with self._as_seen(players) as game:
                return _hold_of(game)
        if verb == "steal" and (not good or lots is not None or price != ""):
            raise Refusal("Freight is stolen whole. Give only its name, as in: steal Ice.")
        if verb != "steal" and (not good or lots is None):
            raise Refusal(f"Say what to {verb} and how many lots, as in: {verb} Grain 3.")
        if verb == "dump" and price != "":
            raise Refusal("Lots that are dumped fetch nothing. To get that price, sell them.")
        with self._acting() as act:
            if lots is None:
                actions.freight.steal(act, by_name(act.game, Cargo, good))
            elif verb == "dump":
                actions.trade.dump(act, good, lots)
            else:
                deal = actions.trade.buy if verb == "buy" else actions.trade.sell
                deal(act, good, lots, as_text(price))
        hold = self.cargo()
        return extended(
            self._result_of(act), Deal, capacity=hold.capacity, room=hold.room, lots=hold.lots
        )

    def haggle(
        self, member: str = "", *, auto: bool = False, dice: DiceFaces = None
    ) -> ActionResult:
        """Throw for better prices, once a visit. The best at Savvy tries, unless you say who."""
        with self._acting(auto, dice) as act:
            actions.trade.haggle(act, by_name(act.game, Member, member) if member else None)
        return self._result_of(act)

    def runs(self, to: str = "", *, players: bool = False) -> list[TradeRun]:
        """The best cargoes and destinations from here, or the best cargo for one destination."""
        from farlane.planner.runs import best_runs, run_to

        with self._as_seen(players) as game:
            runs = [run_to(game, _port_named(game, to))] if to else best_runs(game)
            return [_trade_run(game, run) for run in runs if run]

    def shortage(self, place: str, good: str, *, days: int = 60) -> ActionResult:
        """Make a good scarce and dear at a port. It goes in the news."""
        return self._upset(place, "shortage", good, days)

    def glut(self, place: str, good: str, *, days: int = 60) -> ActionResult:
        """Make a good plentiful and cheap at a port. It goes in the news."""
        return self._upset(place, "glut", good, days)

    def _upset(
        self, place: str, kind: Literal["shortage", "glut"], good: str, days: int
    ) -> ActionResult:
        with self._acting() as act:
            actions.trade.upset_market(act, act.game.find_place(place), kind, good, days)
        return self._result_of(act)


def _port_named(game: Game, name: str) -> Place:
    place = game.find_place(name) if name else game.here
    if place is None or not place.civilised:
        where = place.name if place else game.name_at(game.position.spot)
        raise Refusal(f"There is no market at {where}. Name a civilised port.")
    return place


def _quoted(game: Game, prices: PriceList) -> list[MarketPrice]:
    from farlane.publish.market_sheets import market_lines

    number = game.book.unit.number
    return [
        MarketPrice(
            good=line.name,
            counts_as=line.quote.good,
            buy=number(line.quote.buy) if line.quote.stock else None,
            sell=number(line.quote.sell) or None,
            stock=line.quote.stock,
            step=number(line.quote.step) or None,
            note=line.note,
            contraband=line.quote.banned,
            day=prices.day,
        )
        for line in market_lines(game, prices)
    ]


def _heard_of(prices: PriceList) -> list[MarketPrice]:
    notes = dict.fromkeys(prices.makes, "made here") | dict.fromkeys(prices.lacks, "in demand")
    unknown = {"buy": None, "sell": None, "step": None, "day": None}
    return [
        MarketPrice(good=good, counts_as=good, stock=0, note=note, contraband=False, **unknown)
        for good, note in notes.items()
    ]


def _hold_of(game: Game) -> Hold:
    from farlane.publish.market_sheets import hold_lines
    from farlane.rules.ship.cargo import capacity_of, room
    from farlane.rules.trade.markets import prices_here

    number = game.book.unit.number
    lots = [
        HeldLots(
            id=line.cargo.id,
            good=line.cargo.name,
            quantity=line.cargo.quantity,
            counts_as=line.good,
            paid=number(line.cargo.paid),
            sell=number(line.quote.sell) or None,
            thread=line.thread.name if line.thread else None,
            passengers=line.cargo.passengers,
        )
        for line in hold_lines(game, prices_here(game))
    ]
    return Hold(capacity=capacity_of(game.ship, game.book), room=room(game), lots=lots)


def _trade_run(game: Game, run: "Run") -> TradeRun:
    from farlane.publish.market_sheets import advice_of

    number = game.book.unit.number
    buy, aboard = (
        [
            RunLots(
                good=each.name,
                quantity=each.lots,
                cost=number(each.cost),
                proceeds=number(each.proceeds),
                customs_chance=each.chance,
            )
            for each in consignments
        ]
        for consignments in (run.buys, run.aboard)
    )
    return TradeRun(
        to=run.place.name,
        via=[place.name for spot in run.way.path[1:-1] if (place := game.place_at(spot))],
        buy=buy,
        aboard=aboard,
        days=run.way.days,
        fuel=number(run.way.fuel),
        upkeep=number(run.upkeep),
        profit=number(run.profit),
        profit_a_day=number(run.profit_a_day),
        clean_chance=run.way.clean,
        prices_day=run.prices_day,
        advice=advice_of(run),
    )
