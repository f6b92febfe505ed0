"""Buy and sell cargo, throw it out, and haggle."""

from collections.abc import Iterator, Sequence

from farlane.dice.source import Ask, Audience, Source
from farlane.errors import Refusal
from farlane.rules.crew.throws import Attempt, ThrowStep
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Steps, register_step
from farlane.rules.money import ledger
from farlane.rules.ship import cargo as hold
from farlane.rules.story.tone import phrase_in_tone
from farlane.rules.trade import losses
from farlane.rules.trade.markets import good_of, market_of, note_prices, prices_at, still_felt
from farlane.wording import count, folded, listed_as, listing, suggestion
from farlane.world.cargo import Cargo
from farlane.world.chart import Place
from farlane.world.crew import Member
from farlane.world.markets import Dealt, PriceList, Quote
from farlane.worldgen.goods import good_named

HAGGLING = Attempt("savvy")
HAGGLE = Ask("market.haggle", "Haggle", Audience.CREW, "Better prices", "Worse prices")


def _open_market(game: Game) -> tuple[Place, PriceList]:
    port = game.port
    if (why := game.why_no_market) or not (port and (prices := prices_at(game, port))):
        raise Refusal(why)
    return port, prices


def _check_lots(lots: int) -> None:
    if lots < 1:
        raise Refusal(f"A deal is for 1 lot or more, not {lots:,}.")


def _on_sale(game: Game, port: Place, prices: PriceList, name: str) -> tuple[Quote, str]:
    """The quote for a good or for one of the port's varieties, and the name it is sold under."""
    offered = ((q, own) for q in prices.quotes if q.buy for own in q.names or (q.good,))
    sold = {game.in_words(own): (quote, own) for quote, own in offered}
    named = good_named(game, name)
    if own := listed_as(name, sold) or listed_as(named.name if named else "", sold):
        return sold[own]
    if named is None:
        known = (*sold, *game.book.goods)
        raise Refusal(f"The market has no “{name}”.{suggestion(name, known)}")
    quote = prices.quote(named.good)
    if quote and quote.buy and named.name == named.good:
        return quote, quote.names[0]
    raise Refusal(
        f"{port.ref} has no stock of {named.name}. It sells {listing(sold) or 'nothing'}."
    )


def most_to_buy(game: Game, quote: Quote) -> int:
    """What the stock, the hold and the purse allow."""
    lots = 0 if hold.is_holed(game) else min(quote.stock, hold.room(game))
    return next(n for n in range(lots, -1, -1) if quote.cost_of(n) <= game.company.credits)


def _limits_passed(game: Game, quote: Quote, name: str, lots: int, cost: int) -> Iterator[str]:
    unit, room = game.book.unit, hold.room(game)
    if lots > room:
        yield f"the hold has room for {count(room, 'more lot')}" if room else "the hold is full"
    if lots > quote.stock:
        yield f"the stock of {name} here is {count(quote.stock, 'lot')}"
    elif cost > game.company.credits:
        has = unit.figure(game.company.credits)
        yield f"the cost is {unit.text(cost)}, and the crew’s purse has {has}"


def buy(game: Game, source: Source, name: str, lots: int, each: int | None = None) -> None:
    """``each`` is a price for a lot that was agreed at the table."""
    _check_lots(lots)
    port, prices = _open_market(game)
    quote, name = _on_sale(game, port, prices, name)
    if hold.is_holed(game):
        raise Refusal("The hold is broken, and nothing can be loaded. Repair it first.")
    cost = quote.cost_of(lots) if each is None else each * lots
    if passed := list(_limits_passed(game, quote, name, lots, cost)):
        most = most_to_buy(game, quote)
        remedy = f" You can buy {most:,}." if most and each is None else ""
        raise Refusal(f"You cannot buy {count(lots, 'lot')}: {'; '.join(passed)}.{remedy}")
    new = Cargo(name=name, counts_as=quote.good, quantity=lots, paid=cost // lots)
    bought = hold.lots_of(hold.load(game, new), lots)
    ledger.post(game, source, f"Bought {bought} at {port.ref}", credits=-cost)
    _remember_deal(game, port, quote.good, lots)


def held(game: Game, name: str) -> list[Cargo]:
    """The crew's own lots of that name or, if there are none, of that good. Or ``#12``."""
    own, named = hold.own_cargo(game), good_named(game, name)
    wanted = {folded(name), folded(named.name if named else name)}
    found = [c for c in own if name == f"#{c.id}" or folded(game.in_words(c.name)) in wanted]
    if found := found or [c for c in own if named and good_of(game, c) == named.name]:
        return found
    if any(folded(game.in_words(c.name)) in wanted for c in hold.aboard(game)):
        whose = "is carried for someone else, and is not the crew’s to sell"
        raise Refusal(f"That {name} {whose}. Freight must be stolen first.")
    near = suggestion(name, (game.in_words(cargo.name) for cargo in own))
    raise Refusal(f"The hold has no “{name}”.{near}")


def _take_out(game: Game, cargoes: list[Cargo], lots: int) -> tuple[str, int]:
    """Returns what went, in words, and what had been paid for it."""
    _check_lots(lots)
    if lots > (there := sum(cargo.quantity for cargo in cargoes)):
        raise Refusal(f"The hold has {count(there, 'lot')} of {cargoes[0].ref}, not {lots:,}.")
    portion = losses.first_lots(cargoes, lots)
    for cargo, some in portion:
        hold.unload(game, cargo, some)
    return losses.in_words(portion), sum(cargo.paid * some for cargo, some in portion)


def sell(game: Game, source: Source, name: str, lots: int, each: int | None = None) -> None:
    port, prices = _open_market(game)
    cargoes = held(game, name)
    good = good_of(game, cargoes[0])
    cargoes = [cargo for cargo in cargoes if good_of(game, cargo) == good]
    sold, paid = _take_out(game, cargoes, lots)
    quote = prices.quote(good) or Quote(good=good)
    if each is None and lots > quote.demand:
        raise Refusal(_why_unsold(game, port, cargoes[0], quote))
    proceeds = quote.proceeds_of(lots) if each is None else each * lots
    ledger.post(game, source, f"Sold {sold} at {port.ref}", credits=proceeds)
    if paid and proceeds != paid:
        how = "profit" if proceeds > paid else "loss"
        words = f"That is a {how} of {game.book.unit.text(round(abs(proceeds - paid), -2))}."
        source.tell(cargoes[0].guard(words), kind="books")
    if good:
        _remember_deal(game, port, good, -lots)


def _why_unsold(game: Game, port: Place, cargo: Cargo, quote: Quote) -> str:
    if not quote.good:
        return f"No market knows what {cargo.ref} is. Say what it counts as, or name a price."
    if quote.demand:
        return f"{port.ref} will take only {count(quote.demand, 'more lot')} of {cargo.ref}."
    return f"No one at {port.ref} will buy {cargo.ref} now. Try another port, or name a price."


def dump(game: Game, source: Source, name: str, lots: int) -> None:
    source.tell(f"Thrown out: {_take_out(game, held(game, name), lots)[0]}.")


def _remember_deal(game: Game, port: Place, good: str, lots: int) -> None:
    market, day = market_of(game, port), game.clock.day
    felt = {name: still_felt(game, dealt, day) for name, dealt in market.dealt.items()}
    before = felt.get(good, Dealt(0, day))
    felt[good] = Dealt(before.lots + lots, before.day)
    game.change(market, dealt={name: dealt for name, dealt in felt.items() if dealt.lots})
    note_prices(game)


def why_no_haggling(game: Game) -> str:
    if (why := game.why_no_market) or game.port is None:
        return why
    if market_of(game, game.port).haggle:
        return "The crew has haggled here already. It can try again on its next visit."
    return "" if game.fit or not game.has_crew_sheets else "No one is fit to haggle."


def start_haggling(game: Game, member: Member | None) -> Steps:
    if why := why_no_haggling(game):
        raise Refusal(why)
    if member and member.id not in (each.id for each in game.fit):
        raise Refusal(f"{member.ref} is not fit and aboard, and cannot haggle.")
    return [HaggleThrow(thrower=member.id if member else 0)]


@register_step
class HaggleThrow(ThrowStep, frozen=True, tag="market.haggle"):
    def attempts(self, game: Game, asked: str) -> Sequence[Attempt]:
        return [HAGGLING]

    def run(self, game: Game, source: Source) -> Steps:
        if why_no_haggling(game) or game.port is None:
            return ()
        member = HAGGLING.ask_who(game, source, self.thrower)
        name = member.ref if member else "the crew"
        won = HAGGLING.throw(game, source, HAGGLE, member)
        game.change(market_of(game, game.port), haggle="won" if won else "lost")
        table = "market.haggle-won" if won else "market.haggle-lost"
        source.tell(phrase_in_tone(table, game, source, {"member": name, "place": game.port.ref}))
        return ()
