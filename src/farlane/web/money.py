"""The Ledger and Savings tabs: dealings, creditors, savings, and corrections to the ledger."""

from typing import Any

from farlane.campaign.actions import money, savings
from farlane.campaign.fields import read_choice
from farlane.campaign.file import Act
from farlane.library.money import costs_of, savings_of
from farlane.rules.engine.game import Game
from farlane.web.forms import Form, Handler
from farlane.world.chart import Place
from farlane.world.crew import Member
from farlane.world.money import LedgerEntry
from farlane.world.people import Person


def money_parts(game: Game) -> dict[str, Any]:
    """What both tabs need."""
    people = game.records.all(Person)
    return {
        "costs": costs_of(game),
        "savings": savings_of(game),
        "crew": [(member.id, member.name) for member in game.living],
        "lenders": [p.name for p in people if not (p.dead or p.member or p.unmet)],
    }


def _deal(act: Act, form: Form) -> None:
    dealing = read_choice(form.text("dealing"), "A dealing", tuple(money.DEALINGS))
    money.deal(act, dealing, form.text("amount"), form.text("reason"), form.text("person"))


ACTIONS: dict[str, Handler] = {
    "deal": _deal,
    "totals": lambda act, form: money.set_totals(act, form.typed(), form.text("reason")),
    "correct": lambda act, form: money.correct_entry(
        act, form.one(act.game, LedgerEntry), form.typed()
    ),
    "repay": lambda act, form: money.repay(
        act, money.find_debt(act, form.text("debt")), form.text("amount")
    ),
    "creditor": lambda act, form: money.set_creditor(
        act, money.find_debt(act, form.text("debt")), form.text("person")
    ),
    "buy-share": lambda act, form: savings.buy_shares(act),
    "sell-share": lambda act, form: savings.sell_shares(act, form.one(act.game, Place)),
    "fund": lambda act, form: savings.fund_goal(act, form.one(act.game, Member)),
    "retire": lambda act, form: savings.retire(
        act, [form.one(act.game, Member)], form.text("amount")
    ),
    "retire-crew": lambda act, form: savings.retire(act, act.game.living),
}
