"""Pay, earn and borrow, and correct the ledger."""

from farlane.campaign.actions import money
from farlane.campaign.fields import read_choice
from farlane.campaign.file import Act
from farlane.web.forms import Form, Handler
from farlane.world.money import LedgerEntry


def _deal(act: Act, form: Form) -> None:
    dealing = read_choice(form.text("dealing"), "A dealing", tuple(money.DEALINGS))
    money.deal(act, dealing, form.text("amount"), form.text("reason"))


ACTIONS: dict[str, Handler] = {
    "deal": _deal,
    "totals": lambda act, form: money.set_totals(act, form.typed(), form.text("reason")),
    "correct": lambda act, form: money.correct_entry(
        act, form.one(act.game, LedgerEntry), form.typed()
    ),
}
