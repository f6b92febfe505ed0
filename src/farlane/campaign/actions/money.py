"""Pay, earn, borrow and repay, and correct the ledger."""

from collections.abc import Mapping

from msgspec import structs

from farlane.campaign.actions.people import find_person, is_part_of_a_name
from farlane.campaign.fields import edited, field_key, with_links
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rules.money import debts, ledger
from farlane.rules.story.creditors import cast_the_creditor, debts_paid_up
from farlane.wording import folded
from farlane.world.money import SUMS, Debt, LedgerEntry
from farlane.world.people import Person
from farlane.world.records import SHORT


def transact(
    act: Act,
    reason: str,
    *,
    credits: int = 0,
    debt: int = 0,
    ship_debt: int = 0,
    owed: Debt | None = None,
) -> None:
    """``owed`` is the one creditor's debt that changes, if it is not left to the ledger."""
    company, unit = act.game.company, act.game.book.unit
    if not (reason := reason.strip()):
        raise Refusal("Every line of the ledger needs its reason. Say what it was for.")
    if not (credits or debt or ship_debt):
        raise Refusal("The amount is 0, so there is nothing to write in the ledger.")
    if company.debt + debt < 0:
        raise Refusal(f"The crew's debt is only {unit.text(company.debt)}.")
    if company.ship_debt + ship_debt < 0:
        raise Refusal(f"The ship's debt is only {unit.text(company.ship_debt)}.")
    if company.credits + credits < 0:
        short = (
            f"The crew has {unit.text(company.credits)}, and cannot pay {unit.figure(-credits)}."
        )
        raise Refusal(f"{short} {'Repay less' if debt < 0 else 'Borrow the rest first'}.")
    reason = act.linked(reason)
    act.set_title(reason, "play")
    if owed is None:
        ledger.post(act.game, act.source, reason, credits=credits, debt=debt, ship_debt=ship_debt)
    elif owed.amount + debt + ship_debt < 0:
        raise Refusal(f"That creditor is owed only {unit.text(owed.amount)}.")
    else:
        ledger.post_to(act.game, act.source, reason, owed, debt + ship_debt, credits)
    act.steps.push(debts_paid_up(act.game))


# What each kind of dealing does to credits, debt and the ship's debt.
DEALINGS = {
    "pay": (-1, 0, 0),
    "earn": (1, 0, 0),
    "borrow": (1, 1, 0),
    "owe": (0, 1, 0),
    "repay": (-1, -1, 0),
    "repay-ship": (-1, 0, -1),
}


def deal(act: Act, dealing: str, amount: str, reason: str, person: str = "") -> None:
    """``person`` lends, or is repaid."""
    owed = None
    if person.strip():
        if dealing in ("pay", "earn"):
            raise Refusal("Only a debt has a creditor. Name anyone else in the reason.")
        if dealing in ("borrow", "owe"):
            lender = _lender(act, person)
            owed, reason = debts.debt_to(act.game, lender), reason or f"Owed to {lender.ref}"
        else:
            owed = _owed_to(act, find_person(act, person), ship=dealing == "repay-ship")
            dealing = "repay-ship" if owed.ship else "repay"
    _deal(act, dealing, amount, reason, owed)


def repay(act: Act, owed: Debt, amount: str) -> None:
    _deal(act, "repay-ship" if owed.ship else "repay", amount, "", owed)


def _deal(act: Act, dealing: str, amount: str, reason: str, owed: Debt | None) -> None:
    size = act.game.book.unit.read(amount)
    if size < 0:
        raise Refusal(f"Give the amount without a minus: “{dealing}” says which way it goes.")
    credits, debt, ship_debt = (sign * size for sign in DEALINGS[dealing])
    usual = {"repay": "Debt repaid", "repay-ship": "Paid off the ship"}.get(dealing, "")
    transact(act, reason or usual, credits=credits, debt=debt, ship_debt=ship_debt, owed=owed)


def _lender(act: Act, name: str) -> Person:
    """A name that is no one's makes a new person, where the ship is."""
    game, name = act.game, name.strip()
    if not 0 < len(name) <= SHORT:
        raise Refusal(f"Name the creditor, in up to {SHORT} characters.")
    try:
        person = find_person(act, name)
    except Refusal:
        if name.startswith("#") or is_part_of_a_name(game, name):
            raise  # it could be more than one of them
        person = game.records.add(Person(name=name, place=game.here.id if game.here else 0))
        act.source.tell(f"{person.ref} is new, and is added to the people.", kind="books")
    if person.dead or person.member:
        raise Refusal(f"{person.ref} is {'dead' if person.dead else 'one of the crew'}.")
    return person


def _owed_to(act: Act, person: Person, ship: bool) -> Debt:
    theirs = [debt for debt in debts.debts_of(act.game) if debt.creditor == person.id]
    if not theirs:
        raise Refusal(f"The crew owes nothing to {person.ref}.")
    return next((debt for debt in theirs if debt.ship == ship), theirs[0])


def find_debt(act: Act, text: str) -> Debt:
    """By its creditor, as ``#12``, or as ``ship`` or ``crew`` if there is only one such."""
    owed, key = debts.debts_of(act.game), folded(text.strip())
    if key not in ("ship", "crew") and not key.startswith("#"):
        return _owed_to(act, find_person(act, text), ship=False)
    found = [d for d in owed if key in (f"#{d.id}", "ship" if d.ship else "crew")]
    if len(found) > 1:
        raise Refusal("There is more than one such debt. Name its creditor.")
    if not found and not key.startswith("#"):
        raise Refusal("Nothing is owed on the ship." if key == "ship" else "The crew has no debt.")
    if not found:
        raise Refusal("There is no such debt. It may have been paid.")
    return found[0]


def set_creditor(act: Act, owed: Debt, name: str) -> None:
    game, person = act.game, _lender(act, name)
    passed = structs.replace(owed, creditor=person.id)
    debts.save_debts(game, act.source, [passed if d == owed else d for d in debts.debts_of(game)])
    cast_the_creditor(game, passed)
    act.set_title(f"{'The ship’s debt' if owed.ship else 'A debt'} is owed to {person.ref}")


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
    debts.save_debts(act.game, act.source, debts.debts_of(act.game))
    act.steps.push(debts_paid_up(act.game))


def set_totals(act: Act, typed: Mapping[str, str], reason: str = "") -> None:
    totals = {}
    for key, text in typed.items():
        name = field_key(key)
        if name not in SUMS:
            raise Refusal(f"The ledger has credits, debt and ship-debt, and no “{key}”.")
        if (total := act.game.book.unit.read(text)) < 0:
            raise Refusal(f"{key.capitalize()} cannot be below 0.")
        totals[name] = total
    act.set_title("Set the ledger")
    reason = act.linked(reason.strip()) or "Set at the table"
    ledger.set_totals(act.game, act.source, reason, **totals)
    act.steps.push(debts_paid_up(act.game))
