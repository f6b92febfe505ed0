"""A chapter's lines of the ledger, and what they leave in hand."""

from collections.abc import Collection, Sequence

from msgspec import structs

from farlane.publish.sheets import signed, that_hold
from farlane.wording import listing
from farlane.world.money import SUMS, LedgerEntry, Unit


def accounts(
    ledger: Sequence[LedgerEntry], unit: Unit, moving_in: bool, cut: Collection[str]
) -> list[tuple[str, str]]:
    """Each reason once, with its total. ``cut`` has the titles of scenes that must not be named."""

    def reason(entry: LedgerEntry) -> str:
        if entry.setting_up and moving_in:
            return "Opening balance"
        return "Sundries" if entry.reason in cut else entry.reason

    by_reason: dict[str, list[LedgerEntry]] = {}
    for entry in ledger:
        by_reason.setdefault(reason(entry), []).append(entry)
    return [(why, _sums(_total(entries), unit) or "0") for why, entries in by_reason.items()]


def _total(entries: Sequence[LedgerEntry]) -> LedgerEntry:
    sums = {key: sum(getattr(entry, key) for entry in entries) for key in SUMS}
    return structs.replace(entries[0], **sums)


def in_hand(ledger: Sequence[LedgerEntry], unit: Unit) -> str:
    credits, debt, ship_debt = (sum(getattr(entry, key) for entry in ledger) for key in SUMS)
    debts = {
        f"a debt of {unit.figure(debt)}": debt,
        f"{unit.figure(ship_debt)} owed on the ship": ship_debt,
    }
    return listing([unit.text(credits), *that_hold(debts)])


def _sums(entry: LedgerEntry, unit: Unit) -> str:
    debts = (("crew’s", entry.debt), ("ship’s", entry.ship_debt))
    owed = ", ".join(f"{whose} debt {signed(amount, unit)}" for whose, amount in debts if amount)
    paid = signed(entry.credits, unit)
    return f"{paid} ({owed})".strip() if owed else paid
