"""Money is counted in the small unit, a thousandth of a credit, however it is shown."""

import re
from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from farlane.errors import Refusal
from farlane.world.records import LONG, Record, declare

CREDIT = 1000
# What the ledger keeps a total of.
SUMS = ("credits", "debt", "ship_debt")


@declare(
    "ledger",
    open="reason day turn credits debt ship_debt setting_up",
    editable=True,
    word="entry",
    noun="ledger entry",
    called="a ledger entry",
    order=110,
)
class LedgerEntry(Record, frozen=True, kw_only=True):
    """One change to the crew's credits and debts."""

    reason: Annotated[str, Meta(title="Reason", min_length=1, max_length=LONG)]
    day: int
    turn: int
    credits: int = 0
    debt: int = 0
    ship_debt: int = 0
    setting_up: bool = False  # a total was set, as when a crew begins or moves in


class Unit:
    """Credits as the campaign shows and reads them."""

    def __init__(self, small: bool) -> None:
        self._size = 1 if small else CREDIT

    def number(self, amount: int) -> int | float:
        return amount / self._size if amount % self._size else amount // self._size

    def figure(self, amount: int) -> str:
        return f"{self.number(amount):,}"

    def text(self, amount: int) -> str:
        return f"{self.figure(amount)} {'credit' if abs(amount) == self._size else 'credits'}"

    def read(self, text: str) -> int:
        """``18``, ``-2.5``, ``2,5`` or ``12,000 cr``."""
        digits = re.sub(r"\s|cr(edits?)?$", "", text.strip().lower()).replace("−", "-")
        if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", digits) and self._size == 1:
            raise Refusal(f"“{text}” could be read two ways. Write it without the point.")
        if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", digits):
            digits = digits.replace(",", "")
        if not re.fullmatch(r"[+-]?[0-9]{1,12}([.,][0-9]{1,6})?", digits):
            raise Refusal(f"“{text}” is not a number of credits. Write it like 18 or 2.5.")
        amount = Decimal(digits.replace(",", ".")) * self._size
        if amount != int(amount):
            raise Refusal(f"“{text}” is finer than the ledger counts. Round it.")
        return int(amount)
