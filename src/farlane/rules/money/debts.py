"""Whom the crew owes. The ledger has the totals, and the debts here always add up to them."""

from collections.abc import Iterable

from msgspec import structs

from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.rulebook.phrases import phrase
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import nearest_planet
from farlane.world.money import Accounts, Debt
from farlane.world.people import Person
from farlane.world.threads import Thread
from farlane.worldgen.people import roll_stranger

CREDITORS = "creditors"  # its key in HAPPENINGS


def accounts_of(game: Game) -> Accounts:
    return game.records.get(Accounts) or Accounts()


def debts_of(game: Game) -> list[Debt]:
    """Oldest first, brought into line with the ledger. One that is not saved yet has no id."""
    saved, company, day = game.records.all(Debt), game.company, game.clock.day
    debts = [debt for debt in saved if debt.amount]
    for ship, total in ((False, company.debt), (True, company.ship_debt)):
        excess = sum(debt.amount for debt in debts if debt.ship == ship) - total
        debts = (
            with_paid(debts, excess, ship) if excess >= 0 else with_owed(debts, -excess, day, ship)
        )
    return debts


def with_owed(debts: list[Debt], amount: int, day: int, ship: bool = False) -> list[Debt]:
    """What is owed to no one in particular is owed to the usual lender."""
    usual = next((debt for debt in debts if debt.usual and debt.ship == ship), None)
    if usual is None:
        return [*debts, Debt(amount=amount, ship=ship, usual=True, since=day)]
    return [changed_by(debt, amount) if debt is usual else debt for debt in debts]


def with_paid(debts: list[Debt], amount: int, ship: bool = False) -> list[Debt]:
    """The oldest is paid first."""
    left = []
    for debt in debts:
        paid = min(amount, debt.amount) if debt.ship == ship else 0
        amount -= paid
        if paid < debt.amount:
            left.append(changed_by(debt, -paid) if paid else debt)
    return left


def changed_by(debt: Debt, change: int) -> Debt:
    """A payment goes to the interest first."""
    paid = max(0, -change)
    return structs.replace(
        debt,
        amount=debt.amount + change,
        interest=max(0, debt.interest - paid),
        repaid=debt.repaid + paid,
    )


def debt_to(game: Game, creditor: Person) -> Debt:
    """The crew's own debt to them, which may be a new one of nothing."""
    owed = (debt for debt in debts_of(game) if debt.creditor == creditor.id and not debt.ship)
    return next(owed, Debt(creditor=creditor.id, since=game.clock.day))


def creditor_of(game: Game, debt: Debt) -> Person | None:
    """None if it has had none yet, or they are dead, deleted or one of the crew."""
    return _able_to_lend(game, debt.creditor)


def _able_to_lend(game: Game, id: int) -> Person | None:
    person = game.records.get(Person, id)
    return person if person and not (person.dead or person.member) else None


def save_debts(game: Game, source: Source, debts: Iterable[Debt]) -> None:
    """In place of all that are saved. Any that lacks a creditor is given one."""
    saved = {debt.id: debt for debt in game.records.all(Debt) if debt.amount}
    for debt in (each for each in debts if each.amount):
        if game.mode_of(CREDITORS) != "off" and not creditor_of(game, debt):
            debt = _with_a_creditor(game, source, debt)
        if not debt.id:
            game.records.add(debt)
        elif saved.pop(debt.id) != debt:
            game.records.put(debt)
    for paid_off in saved.values():
        if paid_off.demands:  # kept until its story has been ended
            game.change(paid_off, amount=0, interest=0)
        else:
            game.records.delete(paid_off)


def _with_a_creditor(game: Game, source: Source, debt: Debt) -> Debt:
    # A scene of the debt's thread may have found a successor already.
    thread = game.records.get(Thread, debt.thread)
    heir = _able_to_lend(game, getattr(thread, debt.part)) if thread else None
    person = heir or _lender(game, debt)
    whose = "The ship’s debt" if debt.ship else "The debt"
    verb = "passes to" if debt.creditor else "is owed to"
    source.tell(person.guard(f"{whose} {verb} {person.ref}."), kind="books")
    # One that was kept without a creditor starts afresh.
    since = game.clock.day if debt.id and not debt.creditor else debt.since
    return structs.replace(debt, creditor=person.id, since=since)


def _lender(game: Game, debt: Debt) -> Person:
    """The crew goes back to the same moneylender. A new one takes none of the action's dice."""
    accounts, usual = accounts_of(game), debt.usual and not debt.ship
    if usual and (known := _able_to_lend(game, accounts.lender)) and not known.hidden:
        return known
    id = game.records.new_id()
    dice = SeededSource(game.records.seed(), "creditor", id)
    role = phrase("debt.ship-lender" if debt.ship else "debt.lender", game.book, dice)
    home = nearest_planet(game)
    person = roll_stranger(game, dice, role, home.id if home else 0)
    if usual:
        game.change(accounts, lender=id)
    return game.change(person, id=id, unmet=False)
