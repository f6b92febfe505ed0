"""Cargo that is seized, thrown out, spoiled or lost with the ship."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from farlane.dice.source import Source
from farlane.rules.crew.items import plunder
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.engine.time import DaysPassed, when_days_pass
from farlane.rules.ship.cargo import aboard, is_holed, lots_of, unload
from farlane.rules.story import freight
from farlane.rules.story.threads import end_thread
from farlane.rules.trade.markets import good_of
from farlane.wording import listing
from farlane.world.cargo import Cargo
from farlane.world.money import CREDIT, TENTH, divided_up
from farlane.world.threads import Thread

# So many lots of each of some cargoes.
Portion = Sequence[tuple[Cargo, int]]


def at_risk(game: Game) -> list[Cargo]:
    """Never passengers, nor what the referee has hidden in the hold."""
    return [cargo for cargo in aboard(game) if not (cargo.passengers or cargo.hidden)]


def worth_of(game: Game, cargo: Cargo) -> int:
    """What pirates reckon a lot at: its usual price, if it has one."""
    good = None if cargo.thread else game.book.goods.get(good_of(game, cargo))
    return good.price * CREDIT if good else cargo.paid or game.book.hold.unlisted_worth * CREDIT


def first_lots(cargoes: Iterable[Cargo], lots: int) -> Portion:
    """So many lots, from each cargo in turn."""
    portion = []
    for cargo in cargoes:
        if (some := min(lots, cargo.quantity)) > 0:
            portion.append((cargo, some))
            lots -= some
    return portion


def dearest(game: Game, percent: int = 100, least: int = 0) -> Portion:
    """That much of the cargo, rounded up, and the dearest lots first."""
    cargoes = sorted(at_risk(game), key=lambda cargo: -worth_of(game, cargo))
    lots = divided_up(sum(cargo.quantity for cargo in cargoes) * percent, 100)
    return first_lots(cargoes, max(least, lots))


def to_jettison(game: Game) -> Portion:
    """Nothing, if there is too little aboard for pursuers to stop for."""
    rules = game.book.hold
    portion = dearest(game, rules.jettison_percent, rules.least_jettisoned)
    return portion if sum(lots for _, lots in portion) >= rules.least_jettisoned else ()


def ransom(game: Game, demand: int) -> tuple[Portion, int]:
    """The cargo that meets a demand, and the credits that the crew must add to it.

    The crew offers its own lots before its freight, and the cheapest first.
    """
    percent = game.book.hold.ransom_percent
    owed, portion = demand * percent // 100, []
    for cargo in sorted(at_risk(game), key=lambda c: (bool(c.thread), worth_of(game, c))):
        if owed > 0:
            worth = max(1, worth_of(game, cargo))
            lots = min(cargo.quantity, divided_up(owed, worth))
            portion.append((cargo, lots))
            owed -= lots * worth
    return portion, min(game.company.credits, max(0, owed) * 100 // percent // TENTH * TENTH)


def in_words(portion: Portion) -> str:
    return listing(lots_of(cargo, lots) for cargo, lots in portion)


def lose(game: Game, source: Source, portion: Portion, how: str) -> Steps:
    """``how`` opens the line. Freight that is lost cuts its thread's fee, or fails the thread."""
    if portion:
        source.tell(f"{how}: {in_words(portion)}.")
    for cargo, lots in portion:
        unload(game, cargo, lots)
    return _after_loss(game, source, [cargo for cargo, _ in portion])


def _after_loss(game: Game, source: Source, cargoes: Sequence[Cargo]) -> Steps:
    following: list[Step] = []
    for id in dict.fromkeys(cargo.thread for cargo in cargoes):
        if (thread := game.records.get(Thread, id)) and thread.state == "open":
            if freight.is_all_lost(game, thread):
                following += end_thread(game, source, thread, "failed")
            else:
                freight.cut_fee(game, source, thread)
    return following


def rob(game: Game, source: Source, reason: str) -> Steps:
    """All the credits, the stash and the cargo."""
    plunder(game, source, reason)
    return lose(game, source, dearest(game), "The hold is emptied")


def lose_with_ship(game: Game, source: Source) -> Steps:
    """Passengers get clear in the boats, but their passage is over."""
    known, rest = dearest(game), [c for c in aboard(game) if c.passengers or c.hidden]
    following = lose(game, source, known, "Lost with the ship")
    if any(cargo.passengers and not cargo.hidden for cargo in rest):
        source.tell("The passengers get clear in a boat, and will not be coming back aboard.")
    for cargo in rest:
        game.records.delete(cargo)
    return [*following, *_after_loss(game, source, rest)]


@when_days_pass
def _spoilage(game: Game, days: DaysPassed) -> Steps:
    """It goes by the calendar, so it does not matter how the days are split."""
    every = game.book.hold.spoil_days
    lots = days.times(every) if every else 0
    return [Spoil(lots)] if lots and at_risk(game) and is_holed(game) else ()


@register_step
class Spoil(Step, frozen=True, tag="cargo.spoil"):
    ALWAYS_PLAYED: ClassVar[bool] = True
    lots: int  # of each cargo

    def run(self, game: Game, source: Source) -> Steps:
        portion = [(cargo, min(self.lots, cargo.quantity)) for cargo in at_risk(game)]
        return lose(game, source, portion, "Spoiled in the broken hold")


def _lose_cargo(e: Effect) -> Steps:
    """From the largest cargo first. With none aboard, no dice are thrown."""
    cargoes = sorted(at_risk(e.game), key=lambda cargo: -cargo.quantity)
    lots = e.amount("Lots lost") if cargoes else 0
    return lose(e.game, e.source, first_lots(cargoes, lots), "Lost from the hold")


register_effects({"lose-cargo": _lose_cargo, "plunder": lambda e: rob(e.game, e.source, e.reason)})
