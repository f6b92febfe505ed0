"""Whom the crew owes. The ledger has the totals, and the debts here always add up to them."""

from msgspec import structs

from farlane.rules.engine.game import Game
from farlane.world.money import Debt


def debts_of(game: Game) -> list[Debt]:
    """Oldest first, brought into line with the ledger. One that is not saved yet has no id."""
    saved, company = game.records.all(Debt), game.company
    return [
        *_adding_up_to(game, company.debt, [d for d in saved if not d.ship], ship=False),
        *_adding_up_to(game, company.ship_debt, [d for d in saved if d.ship], ship=True),
    ]


def _adding_up_to(game: Game, total: int, debts: list[Debt], ship: bool) -> list[Debt]:
    """More is owed to the usual lender, and less comes off the oldest debt."""
    excess = sum(debt.amount for debt in debts) - total
    if excess < 0:
        usual = next((d for d in debts if d.usual), None) or new_debt(game, ship=ship, usual=True)
        grown = structs.replace(usual, amount=usual.amount - excess)
        return [grown if debt is usual else debt for debt in debts] if usual.id else [*debts, grown]
    left = []
    for debt in debts:
        paid = min(excess, debt.amount)
        excess -= paid
        if paid < debt.amount:
            left.append(reduced(debt, paid))
    return left


def new_debt(game: Game, *, ship: bool = False, usual: bool = False) -> Debt:
    return Debt(ship=ship, usual=usual)


def reduced(debt: Debt, paid: int) -> Debt:
    """A payment goes to the interest first."""
    return structs.replace(debt, amount=debt.amount - paid, interest=max(0, debt.interest - paid))


def save_debts(game: Game, debts: list[Debt]) -> None:
    saved = {debt.id: debt for debt in game.records.all(Debt)}
    for debt in debts:
        if debt.amount and not debt.id:
            game.records.add(debt)
        elif debt.amount and saved.pop(debt.id) != debt:
            game.records.put(debt)
    for paid_off in saved.values():
        game.records.delete(paid_off)
