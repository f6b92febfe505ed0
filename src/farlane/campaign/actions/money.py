"""Pay, earn, borrow and repay, and correct the ledger."""

from collections.abc import Mapping

from msgspec import structs

from farlane.campaign.fields import edited, with_links
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rules.money import ledger
from farlane.world.money import SUMS, LedgerEntry


def transact(act: Act, reason: str, *, credits: int = 0, debt: int = 0, ship_debt: int = 0) -> None:
    company, unit = act.game.company, act.game.book.unit
    if not (reason := reason.strip()):
        raise Refusal("Every line of the ledger needs its reason. Say what it was for.")
    if not (credits or debt or ship_debt):
        raise Refusal("The amount is 0, so there is nothing to write in the ledger.")
    if company.credits + credits < 0:
        raise Refusal(
            f"The crew has {unit.text(company.credits)}, and cannot pay {unit.figure(-credits)}. "
            "Borrow the rest first."
        )
    if company.debt + debt < 0:
        raise Refusal(f"The crew's debt is only {unit.text(company.debt)}.")
    if company.ship_debt + ship_debt < 0:
        raise Refusal(f"The ship's debt is only {unit.text(company.ship_debt)}.")
    reason = act.linked(reason)
    act.set_title(reason, "play")
    ledger.post(act.game, act.source, reason, credits=credits, debt=debt, ship_debt=ship_debt)


# What each kind of dealing does to credits, debt and the ship's debt.
DEALINGS = {
    "pay": (-1, 0, 0),
    "earn": (1, 0, 0),
    "borrow": (1, 1, 0),
    "owe": (0, 1, 0),
    "repay": (-1, -1, 0),
    "repay-ship": (-1, 0, -1),
}


def deal(act: Act, dealing: str, amount: str, reason: str) -> None:
    size = act.game.book.unit.read(amount)
    if size < 0:
        raise Refusal(f"Give the amount without a minus: “{dealing}” says which way it goes.")
    credits, debt, ship_debt = (sign * size for sign in DEALINGS[dealing])
    usual = {"repay": "Debt repaid", "repay-ship": "Paid off the ship"}.get(dealing, "")
    transact(act, reason or usual, credits=credits, debt=debt, ship_debt=ship_debt)


def correct_entry(act: Act, entry: LedgerEntry, typed: Mapping[str, str]) -> None:
    """Change a ledger entry's reason or amounts. The totals follow."""
    unit = act.game.book.unit
    amounts = {key: unit.read(text or "0") for key, text in typed.items() if key in SUMS}
    others = {key: text for key, text in typed.items() if key not in SUMS}
    corrected = structs.replace(
        with_links(act.game.records, entry, edited(entry, others)), **amounts
    )
    act.set_title(f"Correct “{entry.reason}” in the ledger")
    act.game.records.put(corrected)
    recount(act, entry, corrected)


def recount(act: Act, old: LedgerEntry, new: LedgerEntry | None) -> None:
    ledger.tally(act.game, old, -1)
    if new:
        ledger.tally(act.game, new)
    company = act.game.company
    if min(company.credits, company.debt, company.ship_debt) < 0:
        raise Refusal("That would take the credits or a debt below 0. Add a new entry instead.")


def set_totals(act: Act, typed: Mapping[str, str], reason: str = "") -> None:
    totals = {}
    for key, text in typed.items():
        name = key.lower().replace("-", "_")
        if name not in SUMS:
            raise Refusal(f"The ledger has credits, debt and ship-debt, and no “{key}”.")
        if (total := act.game.book.unit.read(text)) < 0:
            raise Refusal(f"{key.capitalize()} cannot be below 0.")
        totals[name] = total
    act.set_title("Set the ledger")
    reason = act.linked(reason.strip()) or "Set at the table"
    ledger.set_totals(act.game, act.source, reason, **totals)
