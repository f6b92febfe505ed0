"""Money is counted in the small unit, a thousandth of a credit, however it is shown."""

import re
from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from farlane.errors import Refusal
from farlane.world.records import LONG, Record, declare

CREDIT = 1000
TENTH = CREDIT // 10
# What the ledger keeps a total of.
SUMS = ("credits", "debt", "ship_debt")


def divided_up(amount: int, by: int) -> int:
    """The quotient, rounded up, and exact however large the amount."""
    return -(-amount // by)


@declare(
    "ledger",
    open="reason day turn credits debt ship_debt setting_up since",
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
    since: int | None = None  # a running cost covers the days after this one, up to ``day``


CALLED_IN = 3  # the demand with which a creditor stops asking for favours


@declare(
    "debt", open="creditor amount interest carried ship usual since repaid demands", secret="thread"
)
class Debt(Record, frozen=True, kw_only=True):
    """The part of the crew's debt, or of the ship's, that is owed to one person."""

    creditor: int = 0
    amount: int = 0
    interest: int = 0  # the part of the amount that is interest
    carried: int = 0  # interest that has yet to come to a tenth, times 100 and a month's days
    ship: bool = False
    usual: bool = False  # whatever is owed to no one in particular is added to it
    since: int = 0  # the day on which the creditor last looked at the book
    repaid: int = 0  # since then
    demands: int = 0  # how often they have pressed for it
    thread: int = 0  # the latest that it has become

    @property
    def part(self) -> str:
        """The creditor's, in that thread."""
        return "opponent" if self.demands >= CALLED_IN else "patron"


@declare("accounts", open="turn_paid_on asked_on waived", secret="lender", count="one")
class Accounts(Record, frozen=True, kw_only=True):
    """The days for which upkeep is settled already, and the crew's usual lender."""

    turn_paid_on: int | None = None  # when it was last charged by the turn
    asked_on: int | None = None  # when the table was last asked about it
    waived: bool = False  # and said no
    lender: int = 0


@declare("shares", open="place count")
class Shares(Record, frozen=True, kw_only=True):
    """Those that the crew holds in one port."""

    place: int = 0
    count: int = 0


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
