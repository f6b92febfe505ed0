"""Every change of credits or debt, with its reason. Amounts are in the small unit."""

from collections.abc import Sequence
from itertools import takewhile

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.money.debts import changed_by, debts_of, save_debts
from farlane.wording import listing
from farlane.world.money import SUMS, Debt, LedgerEntry

_RUNNING_ENTRIES = 4
_LATELY = 90  # days


def post(
    game: Game, source: Source, reason: str, *, credits: int = 0, debt: int = 0, ship_debt: int = 0
) -> None:
    _enter(game, source, reason, credits, debt, ship_debt)
    if (debt or ship_debt) and not game.is_sandbox:
        save_debts(game, source, debts_of(game))


def post_to(
    game: Game, source: Source, reason: str, owed: Debt, change: int, credits: int = 0
) -> None:
    """Change one creditor's debt. ``owed`` is one of ``debts_of``, or a new one."""
    debts = debts_of(game)
    debts = debts if owed in debts else [*debts, owed]
    on_the_crew, on_the_ship = (0, change) if owed.ship else (change, 0)
    _enter(game, source, reason, credits, on_the_crew, on_the_ship)
    save_debts(game, source, [changed_by(debt, change) if debt == owed else debt for debt in debts])


def _enter(game: Game, source: Source, reason: str, credits: int, debt: int, ship: int) -> None:
    if credits or debt or ship:
        day, turn = game.clock.day, game.clock.turn
        entry = LedgerEntry(
            reason=reason, day=day, turn=turn, credits=credits, debt=debt, ship_debt=ship
        )
        tally(game, game.records.add(entry))
        words, change = (_in_words(game, entry, with_total) for with_total in (True, False))
        source.tell(f"{reason}: {words}.", kind="books", reason=reason, sum=change)


def post_running(game: Game, entries: Sequence[LedgerEntry]) -> list[LedgerEntry]:
    """Costs by the day. Returns the entries as they now stand.

    Each is added to one with the same reason, if that is of this turn and nothing came between.
    """
    latest = reversed(game.records.latest(LedgerEntry, _RUNNING_ENTRIES))
    running = takewhile(lambda old: old.since is not None and old.turn == game.clock.turn, latest)
    by_reason = {old.reason: old for old in list(running)[::-1]}
    standing = []
    for entry in entries:
        tally(game, entry)
        if (old := by_reason.get(entry.reason)) and old.day <= (entry.since or 0):
            sums = {key: getattr(old, key) + getattr(entry, key) for key in SUMS}
            standing.append(game.change(old, day=entry.day, **sums))
        else:
            standing.append(game.records.add(entry))
    return standing


def tell_of_entries(
    game: Game, source: Source, entries: Sequence[LedgerEntry], so_far: bool = False
) -> None:
    """In one line, which says once what is left in hand."""
    last = next((entry for entry in reversed(entries) if entry.credits), None)
    parts = [
        f"{entry.reason}{f' since day {entry.since}' if so_far else ''}: "
        f"{_in_words(game, entry, entry is last)}."
        for entry in entries
    ]
    source.tell(" ".join(parts), kind="books")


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


def bill(game: Game, source: Source, reason: str, amount: int, thread: int = 0) -> None:
    """Pay what the crew can, and owe the rest. If ``thread`` is a debt's, it is added to that."""
    paid = min(amount, game.company.credits)
    if thread and (owed := next((d for d in debts_of(game) if d.thread == thread), None)):
        post_to(game, source, reason, owed, amount - paid, credits=-paid)
    else:
        post(game, source, reason, credits=-paid, debt=amount - paid)


def spend(game: Game, source: Source, reason: str, amount: int) -> None:
    """Pay for something that is not to be had on credit."""
    if amount > (credits := game.company.credits):
        unit = game.book.unit
        raise Refusal(f"That takes {unit.text(amount)}, and the crew has {unit.figure(credits)}.")
    post(game, source, reason, credits=-amount)


def forfeit(game: Game, source: Source, reason: str, amount: int) -> None:
    """Lose up to ``amount``, and owe nothing."""
    post(game, source, reason, credits=-min(amount, game.company.credits))


def recent_gain_a_day(game: Game) -> float:
    """How fast the purse has been filling lately, apart from borrowing and repaying."""
    days = min(_LATELY, game.clock.day)
    entries = game.records.latest(LedgerEntry, _LATELY * 4)
    recent = (e for e in entries if e.day >= game.clock.day - days and not e.setting_up)
    return sum(entry.credits - entry.debt for entry in recent) / days if days else 0


def _in_words(game: Game, entry: LedgerEntry, with_total: bool) -> str:
    unit = game.book.unit
    parts = []
    if entry.credits:
        sign, now = "+" if entry.credits > 0 else "−", unit.figure(game.company.credits)
        in_hand = f" ({now} in hand)" if with_total else ""
        parts.append(f"{sign}{unit.text(abs(entry.credits))}{in_hand}")
    for name, amount in (("debt", entry.debt), ("the ship's debt", entry.ship_debt)):
        if amount:
            parts.append(f"{name} {'up' if amount > 0 else 'down'} {unit.figure(abs(amount))}")
    return listing(parts)


def _change_credits(e: Effect) -> None:
    change, in_hand = e.money("Credits"), e.game.company.credits
    if change < -in_hand:
        has = f"only {e.game.book.unit.text(in_hand)}" if in_hand else "nothing"
        words = f"The crew has {has} to pay with."
        e.source.tell(words, secret=e.context.secret, kind="books", short="yes")
    post(e.game, e.source, e.reason, credits=max(change, -in_hand))


def _change_debt(e: Effect) -> None:
    """A row about a debt's thread, or about a creditor who has pressed, changes that debt."""
    change, thread, person = e.money("Debt"), e.context.thread, e.context.person
    for debt in debts_of(e.game):
        has_pressed = debt.demands and debt.creditor == person
        if (debt.thread == thread) if thread else has_pressed:
            post_to(e.game, e.source, e.reason, debt, max(change, -debt.amount))
            return
    post(e.game, e.source, e.reason, debt=max(change, -e.game.company.debt))


register_effects(
    {
        "credits": _change_credits,
        "debt": _change_debt,
        "bill": lambda e: bill(e.game, e.source, e.reason, max(0, e.money("The bill"))),
    }
)
