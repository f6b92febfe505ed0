"""A market's prices. They follow from the world, the month, the news and the crew's own deals."""

from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Steps
from farlane.rules.engine.time import DAYS_IN_A_MONTH, DaysPassed, when_days_pass
from farlane.world.cargo import Cargo
from farlane.world.chart import Place
from farlane.world.factions import disruptions_at
from farlane.world.markets import Dealt, HaggleResult, Market, PriceList, Quote, Reason
from farlane.world.money import CREDIT, TENTH
from farlane.worldgen.goods import WorldTrade, good_named, share_of, trade_at

_HAGGLE_WINS: dict[HaggleResult, float] = {"": 0, "won": 1, "lost": -0.5}
# Of the usual stock of what a world makes.
_STOCKS: dict[Reason, float] = {"speciality": 1.5, "made": 1, "glut": 2}
_A_FEW = 0.4


def market_of(game: Game, place: Place) -> Market:
    return game.records.get(Market, place.id) or Market(id=place.id)


def good_of(game: Game, cargo: Cargo) -> str:
    """What a market takes it for. Nothing, if the rules list no such good."""
    names = (cargo.counts_as, game.in_words(cargo.name))
    return next((named.good for name in names if (named := good_named(game, name))), "")


def still_felt(game: Game, dealt: Dealt | None, day: int) -> Dealt:
    """A market gets over the crew's deals a lot at a time."""
    period = game.book.market.days_to_recover
    recovered = max(0, day - dealt.day) // period if dealt else 0
    if dealt is None or recovered >= abs(dealt.lots):
        return Dealt(0, day)
    lots = dealt.lots - recovered if dealt.lots > 0 else dealt.lots + recovered
    return Dealt(lots, dealt.day + recovered * period)


def prices_at(game: Game, place: Place) -> PriceList | None:
    """As whoever is looking knows them. None where there is no market, or none that they know."""
    if not place.civilised:
        return None
    if game.for_players:
        return game.records.get(PriceList, place.id)
    here = place.spot == game.position.spot and getattr(game.port, "id", None) == place.id
    return _Pricing(game, place, game.clock.day, haggled=here).price_list()


def prices_here(game: Game) -> PriceList | None:
    return prices_at(game, game.port) if game.port else None


def known_prices(game: Game, place: Place) -> PriceList | None:
    """What the crew knows: today's where it is, else the last seen, else only the world's name."""
    if game.port and game.port.id == place.id:
        return prices_at(game, place)
    if seen := game.records.get(PriceList, place.id):
        return seen
    if {"description", "system"}.intersection(place.withheld):
        return None
    whole = prices_at(game, place)
    return whole and PriceList(id=place.id, makes=whole.makes, lacks=whole.lacks)


def note_prices(game: Game, day: int | None = None) -> None:
    """The crew writes down the prices where it is, as they would be without haggling."""
    if port := game.port:
        day = game.clock.day if day is None else day
        game.records.put(_Pricing(game, port, day, haggled=False).price_list())


@when_days_pass
def _prices_seen_in_port(game: Game, days: DaysPassed) -> Steps:
    if port := game.port:
        if days.times(DAYS_IN_A_MONTH) and days.waiting and not game.position.in_space:
            note_prices(game)
        elif not game.records.get(PriceList, port.id):
            note_prices(game, days.since)  # where the campaign began
    return ()


class _Pricing:
    def __init__(self, game: Game, place: Place, day: int, haggled: bool) -> None:
        self._game, self._place, self._day = game, place, day
        self._rules, self._seed = game.book.market, game.records.seed()
        self._trade: WorldTrade = trade_at(game, place)
        self._market = market_of(game, place)
        news = [each for each in disruptions_at(game.records, place) if not each.hidden]
        self._happening = {each.kind for each in news}
        self._upset: dict[str, Reason] = {
            named.good: "glut" if each.kind == "glut" else "shortage"
            for each in news
            if each.kind in ("shortage", "glut") and (named := good_named(game, each.goods))
        }
        won = self._rules.haggle_percent * _HAGGLE_WINS[self._market.haggle if haggled else ""]
        self._margin = max(0, self._rules.margin_percent - won) / 100

    def price_list(self) -> PriceList:
        trade, closed = self._trade, "close" in self._happening
        names = (name for good, own in trade.specialities.items() for name in own or (good,))
        return PriceList(
            id=self._place.id,
            day=self._day,
            quotes=() if closed else tuple(map(self._quote, self._game.book.goods)),
            makes=(*names, *trade.made),
            lacks=trade.lacked,
            strict=trade.strict,
            closed=closed,
        )

    def _usual_reason(self, good: str) -> Reason:
        trade = self._trade
        if good in trade.specialities:
            return "speciality"
        if good in trade.banned:
            return "contraband"
        return "made" if good in trade.made else "lacked" if good in trade.lacked else ""

    def _quote(self, good: str) -> Quote:
        trade, usual = self._trade, self._usual_reason(good)
        reason = self._upset.get(good, usual)
        if good in trade.useless and not reason:
            return Quote(good=good)
        price = self._game.book.goods[good].price * CREDIT * self._level(good, usual, reason)
        step = max(TENTH, _in_tenths(price * trade.size.step_percent / 100))
        dealt = still_felt(self._game, self._market.dealt.get(good), self._day).lots
        asked = max(TENTH, _in_tenths(price * (1 + self._margin)))
        # Always less than was asked for the same lot, so that buying and selling back loses.
        offered = min(asked - TENTH, _in_tenths(price * (1 - self._margin)))
        share = _STOCKS.get(reason, _A_FEW if good in trade.stocked and not reason else 0)
        stock = round(trade.size.stock * share)
        return Quote(
            good=good,
            names=trade.specialities.get(good, ()),
            buy=max(TENTH, asked + step * dealt) if stock else 0,
            sell=max(0, offered + step * (dealt - 1)),
            step=step,
            stock=max(0, stock - dealt) if stock else 0,
            reason=reason,
            banned=usual == "contraband",
        )

    def _level(self, good: str, usual: Reason, reason: Reason) -> float:
        """The price here and now, as a share of the good's own."""
        rules = self._rules
        percents: dict[Reason, int] = {
            "speciality": rules.made_percent,
            "made": rules.made_percent,
            "lacked": rules.lacked_percent,
            "contraband": rules.contraband_percent,
        }
        level = percents.get(usual, 100) / 100
        if reason != usual:
            level *= (rules.glut_percent if reason == "glut" else rules.shortage_percent) / 100
        if "blockade" in self._happening and usual:
            piles_up = usual in ("speciality", "made")
            level *= 1 + rules.blockade_percent * (-1 if piles_up else 1) / 100
        # Each month keeps half of the last one's luck, so prices drift and do not jump.
        month = self._day // DAYS_IN_A_MONTH
        luck = sum(share_of(self._seed, self._place.id, good, m) for m in (month - 1, month)) - 1
        return level * (1 + luck * rules.drift_percent / 100)


def _in_tenths(amount: float) -> int:
    return round(amount / TENTH) * TENTH
