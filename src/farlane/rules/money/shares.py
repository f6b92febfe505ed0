"""Shares in a port, which pay by the month."""

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.money import ledger
from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.factions import is_closed
from farlane.world.money import CREDIT, TENTH, Shares


def holdings(game: Game) -> list[tuple[Place, int]]:
    """Each port, with the shares held in it."""
    held = ((game.records.get(Place, each.place), each.count) for each in game.records.all(Shares))
    return [(place, shares) for place, shares in held if place]


def held_in(game: Game, port: Place) -> int:
    return sum(each.count for each in game.records.flagged(Shares, "place", port.id))


def trouble_at(game: Game, port: Place) -> str:
    """Why its shares pay nothing, or nothing if they pay."""
    if not port.civilised:
        return "it has no port"
    if is_closed(game.records, port):
        return "its port is closed"
    return "the crew is blacklisted there" if port.blacklisted else ""


def price(game: Game) -> int:
    return game.book.savings.share_price * CREDIT


def _percent_of(amount: int, percent: int) -> int:
    return amount * percent // (100 * TENTH) * TENTH


def usual_dividend(game: Game) -> int:
    """Of one share, for a month."""
    return _percent_of(price(game), game.book.savings.dividend_percent)


def dividend(game: Game, port: Place) -> int:
    return 0 if trouble_at(game, port) else usual_dividend(game)


def monthly_dividends(game: Game) -> int:
    return sum(dividend(game, port) * shares for port, shares in holdings(game))


def resale(game: Game, port: Place) -> int:
    rules = game.book.savings
    percent = rules.troubled_resale_percent if trouble_at(game, port) else rules.resale_percent
    return _percent_of(price(game), percent)


def why_none_for_sale(game: Game, wanted: int = 1) -> str:
    rules, port = game.book.savings, game.port
    if port is None:
        return "A share in a port is bought there, and the ship is not in port."
    name = game.name_of(port)
    if trouble := trouble_at(game, port):
        return f"No shares in {name} are for sale, as {trouble}."
    if held_in(game, port) + wanted > rules.shares_in_a_port:
        return f"{name} sells no more than {count(rules.shares_in_a_port, 'share')} to one crew."
    if sum(shares for _, shares in holdings(game)) + wanted > rules.shares_in_all:
        return f"A crew may hold no more than {count(rules.shares_in_all, 'share')} in all."
    return ""


def buy(game: Game, source: Source, wanted: int) -> None:
    if (why := why_none_for_sale(game, wanted)) or not (port := game.port):
        raise Refusal(why)
    ledger.spend(game, source, f"{count(wanted, 'share')} in {port.ref}", wanted * price(game))
    held = _add(game, port, wanted)
    monthly = game.book.unit.text(held * dividend(game, port))
    words = f"The crew holds {count(held, 'share')} in {port.ref}, paying {monthly} a month."
    source.tell(words, kind="gain")


def sell(game: Game, source: Source, port: Place, sold: int) -> None:
    """In any open port, so that a crew need not go back to one that has turned against it."""
    if sold > (held := held_in(game, port)):
        raise Refusal(f"The crew holds {count(held, 'share')} in {port.ref}.")
    if game.port is None:
        raise Refusal("Shares are sold in a port, and the ship is not in one.")
    if why := game.why_closed(game.port):
        raise Refusal(f"{why} Any open port will buy them.")
    _add(game, port, -sold)
    reason = f"Sold {count(sold, 'share')} in {port.ref}"
    ledger.post(game, source, reason, credits=sold * resale(game, port))


def buy_out(game: Game, source: Source, port: Place) -> None:
    """A place that is about to be deleted pays back what its shares cost."""
    if held := held_in(game, port):
        _add(game, port, -held)
        reason = f"Paid back for {count(held, 'share')} in {port.ref}"
        ledger.post(game, source, reason, credits=held * price(game))


def _add(game: Game, port: Place, more: int) -> int:
    found = game.records.flagged(Shares, "place", port.id)
    shares = found[0] if found else game.records.add(Shares(place=port.id))
    if held := shares.count + more:
        game.change(shares, count=held)
    else:
        game.records.delete(shares)
    return held
