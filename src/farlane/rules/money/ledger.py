"""Every change of credits or debt, with its reason. Amounts are in the small unit."""

from collections.abc import Sequence
from itertools import takewhile

from farlane.dice.source import Source
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.wording import listing
from farlane.world.money import SUMS, LedgerEntry

_RUNNING_ENTRIES = 4


def post(
    game: Game, source: Source, reason: str, *, credits: int = 0, debt: int = 0, ship_debt: int = 0
) -> None:
    if not (credits or debt or ship_debt):
        return
    day, turn = game.clock.day, game.clock.turn
    entry = LedgerEntry(
        reason=reason, day=day, turn=turn, credits=credits, debt=debt, ship_debt=ship_debt
    )
    tally(game, game.records.add(entry))
    source.tell(f"{reason}: {_in_words(game, entry)}.", kind="books")


def post_running(game: Game, source: Source, entries: Sequence[LedgerEntry]) -> None:
    """Costs by the day. Each extends its like, if that is of this turn and nothing came between."""
    latest = reversed(game.records.latest(LedgerEntry, _RUNNING_ENTRIES))
    running = takewhile(lambda entry: entry.days and entry.turn == game.clock.turn, latest)
    by_reason = {entry.reason: entry for entry in running}
    told = []
    for entry in entries:
        if old := by_reason.get(entry.reason):
            sums = {key: getattr(old, key) + getattr(entry, key) for key in SUMS}
            game.change(old, day=entry.day, days=old.days + entry.days, **sums)
        else:
            game.records.add(entry)
        tally(game, entry)
        told.append(f"{entry.reason}: {_in_words(game, entry)}.")
    if told:
        source.tell(" ".join(told), kind="books")


def set_totals(game: Game, source: Source, reason: str, **totals: int) -> None:
    """Say what the crew has and owes. The difference is entered."""
    changes = {key: total - getattr(game.company, key) for key, total in totals.items()}
    if any(changes.values()):
        post(game, source, reason, **changes)
        game.change(game.records.latest(LedgerEntry, 1)[0], setting_up=True)


def tally(game: Game, entry: LedgerEntry, sign: int = 1) -> None:
    """Count an entry into the crew's totals or, with ``sign`` −1, out of them."""
    company = game.company
    game.change(
        company,
        credits=company.credits + sign * entry.credits,
        debt=company.debt + sign * entry.debt,
        ship_debt=company.ship_debt + sign * entry.ship_debt,
    )


def bill(game: Game, source: Source, reason: str, amount: int) -> None:
    """Pay what the crew can, and owe the rest."""
    paid = min(amount, game.company.credits)
    post(game, source, reason, credits=-paid, debt=amount - paid)


def forfeit(game: Game, source: Source, reason: str, amount: int) -> None:
    """Lose up to ``amount``, and owe nothing."""
    post(game, source, reason, credits=-min(amount, game.company.credits))


def _in_words(game: Game, entry: LedgerEntry) -> str:
    unit = game.book.unit
    parts = []
    if entry.credits:
        sign, now = "+" if entry.credits > 0 else "−", unit.figure(game.company.credits)
        parts.append(f"{sign}{unit.text(abs(entry.credits))} ({now} in hand)")
    for name, amount in (("debt", entry.debt), ("the ship's debt", entry.ship_debt)):
        if amount:
            parts.append(f"{name} {'up' if amount > 0 else 'down'} {unit.figure(abs(amount))}")
    return listing(parts)


def _change_credits(e: Effect) -> None:
    post(e.game, e.source, e.reason, credits=max(e.money("Credits"), -e.game.company.credits))


def _change_debt(e: Effect) -> None:
    post(e.game, e.source, e.reason, debt=max(e.money("Debt"), -e.game.company.debt))


register_effects(
    {
        "credits": _change_credits,
        "debt": _change_debt,
        "bill": lambda e: bill(e.game, e.source, e.reason, max(0, e.money("The bill"))),
    }
)
