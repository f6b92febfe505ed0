"""Freight in the turn: loading what is going the crew's way, and the short cut for a rush."""

from typing import NamedTuple

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules.engine.game import Game
from farlane.rules.ship import cargo
from farlane.rules.story.freight import is_rush
from farlane.rules.trade.freight import FreightOffer, quay_board, take_freight, worded
from farlane.rules.turns.scenes import is_kept_by_a_scene
from farlane.wording import count, listing
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.paths import Path
from farlane.world.threads import Thread


class TravelOption(NamedTuple):
    label: str
    detail: str
    path: Path
    place: int


def can_load(game: Game) -> bool:
    """Not while a scene waits here, as a new deadline would take the crew away from it."""
    staying = is_kept_by_a_scene(game)
    unable = game.grounded or cargo.is_holed(game) or not cargo.room(game)
    return bool(game.port) and not (staying or unable or game.mode_of("threads") == "off")


def usual_load(game: Game, bound_for: Spot | None) -> list[FreightOffer]:
    """What fits, for the next stop or, with none, for the port that pays best. Never a rush."""
    board = sorted(quay_board(game, rush=False), key=lambda offer: -offer.fee)
    goals = [bound_for] if bound_for else [offer.destination.spot for offer in board]
    loads = (_what_fits([o for o in board if o.destination.spot == goal], game) for goal in goals)
    return max(loads, key=_fees_a_day, default=[])


def _what_fits(offers: list[FreightOffer], game: Game) -> list[FreightOffer]:
    load, room = [], cargo.room(game)
    for offer in offers:
        if offer.lots <= room:
            load.append(offer)
            room -= offer.lots
    return load


def _fees_a_day(load: list[FreightOffer]) -> float:
    return sum(offer.fee / offer.days_allowed for offer in load)


def load_freight(game: Game, source: Source, bound_for: Spot | None, asked: bool) -> None:
    load = usual_load(game, bound_for)
    if load and (not asked or _agreed(game, source, load)):
        for offer in load:
            take_freight(game, source, offer)


def _agreed(game: Game, source: Source, load: list[FreightOffer]) -> bool:
    first, unit = load[0], game.book.unit
    detail = " ".join(f"{worded(game, o, o.row.result)} ({o.size})." for o in load)
    ports = listing(dict.fromkeys(offer.destination.ref for offer in load))
    ask = Ask("turn.freight", f"Load for {ports}?", Audience.CREW, detail=detail)
    terms = (
        f"{unit.text(sum(offer.fee for offer in load))}, within {count(first.days_allowed, 'day')}."
        f" The way takes about {first.safe_days}"
    )
    take = Option("yes", "Take it" if len(load) == 1 else "Take them", terms)
    leave = Option("no", "Not this time", "It stays on the quay")
    return source.choose(ask, [take, leave]) == "yes"


def short_cut_for(game: Game, place: Place, threads: list[Thread]) -> TravelOption | None:
    """If a rush for this place can still be in time."""
    left = [t.deadline - game.clock.day for t in threads if t.deadline and is_rush(game, t)]
    ways = game.chart_rules.short_cut_to(game, place.spot) if left else None
    if ways is None:
        return None
    _, quickest = ways
    if (days := game.chart_rules.days_for(game, quickest)) > max(left):
        return None
    detail = f"A real risk, but the safe way is too late. About {count(days, 'day')}"
    detail += f", with {max(left)} left"
    return TravelOption(f"Take the short cut to {place.ref}", detail, quickest, place.id)
