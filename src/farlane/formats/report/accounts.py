"""What a chapter's play cost and earned."""

from collections.abc import Sequence

from farlane.dice.typed import Line
from farlane.formats.sums import signed
from farlane.world.money import LedgerEntry, Unit


def accounts_of(
    ledger: Sequence[LedgerEntry], lines: Sequence[Line], unit: Unit
) -> list[tuple[str, str]]:
    """Only what the story entered. Totals that were set by hand are no part of it."""
    books = [line.text for line in lines if line.kind == "books"]
    openings = tuple(f"{entry.reason}: " for entry in ledger)
    # An entry whose reason was corrected afterwards is known by its sum.
    renamed = [text for text in books if not text.startswith(openings)]
    return [
        (entry.reason, _sums(entry, unit))
        for entry in ledger
        if any(text.startswith(f"{entry.reason}: ") for text in books)
        or any(f": {signed(entry.credits, unit)} credit" in text for text in renamed)
    ]


def _sums(entry: LedgerEntry, unit: Unit) -> str:
    debts = (("crew’s", entry.debt), ("ship’s", entry.ship_debt))
    owed = ", ".join(f"{whose} debt {signed(amount, unit)}" for whose, amount in debts if amount)
    paid = signed(entry.credits, unit)
    return f"{paid} ({owed})".strip() if owed else paid
