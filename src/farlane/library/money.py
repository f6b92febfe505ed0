"""The ledger, paying and earning, debts and their creditors, and what the crew saves for."""

from math import ceil
from typing import Annotated, Any

from farlane.campaign.file import Act
from farlane.campaign.record_lookup import by_name
from farlane.errors import Refusal
from farlane.library import actions, arguments
from farlane.library.arguments import Amount, as_text
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.library.status import ActionResult
from farlane.rules.engine.game import Game
from farlane.rules.money import debts, ledger, shares, upkeep
from farlane.rules.ship import ship_sales
from farlane.rules.story import creditors, savings
from farlane.wording import count
from farlane.world.crew import Member
from farlane.world.money import SUMS, Debt, LedgerEntry
from farlane.world.people import Person
from farlane.world.threads import Thread

ShareCount = Annotated[int, range(1, 1000)]


class LedgerLine(Result, frozen=True, kw_only=True):
    id: int
    reason: str
    day: int
    since: int | None  # a running cost covers the days after this one
    turn: int
    credits: float
    debt: float
    ship_debt: float


class Ledger(Result, frozen=True, kw_only=True):
    credits: float
    debt: float
    ship_debt: float
    entries: list[LedgerLine]


class DebtLine(Result, frozen=True, kw_only=True):
    id: int
    creditor: str | None
    amount: float
    interest: float  # the part of the amount that is
    ship: bool
    # So much must be paid by that day, or the creditor will press.
    expected: float
    by_day: int | None
    thread: str | None


class Costs(Result, frozen=True, kw_only=True):
    """Sums are for one day or, if ``by`` is "turn", for one turn."""

    by: str | None  # None if upkeep is off
    upkeep: float
    instalment: float
    interest: float
    debts: list[DebtLine]


class Holding(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("place_id",)
    place: str
    place_id: int
    shares: int
    dividend: float  # of them all, a month
    resale: float  # of one
    trouble: str | None


class SavingsGoal(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("member_id",)
    kind: str  # share, goal, ship, retirement or crew-retirement
    name: str
    detail: str
    price: float
    short: float
    days: int | None  # to save that, at the crew's recent rate
    obstacle: str | None = None  # besides money
    member_id: int = 0


class Savings(Result, frozen=True, kw_only=True):
    goals: list[SavingsGoal]
    shares: list[Holding]


def _debt_line(game: Game, debt: Debt) -> DebtLine:
    number, creditor = game.book.unit.number, game.records.get(Person, debt.creditor)
    pressed = game.mode_of(debts.CREDITORS) != "off"
    expected = creditors.payment_expected(game, debt) if pressed else 0
    thread = game.records.get(Thread, debt.thread)
    return DebtLine(
        id=debt.id,
        creditor=creditor.name if creditor else None,
        amount=number(debt.amount),
        interest=number(debt.interest),
        ship=debt.ship,
        expected=number(expected),
        by_day=debt.since + game.book.debts.patience_days if expected else None,
        thread=thread.name if thread and thread.state == "open" else None,
    )


def costs_of(game: Game) -> Costs:
    daily, off = upkeep.daily_mode(game) != "off", game.step_mode("upkeep") == "off"
    days = game.book.turn.days if daily else 1

    def figure(amount: float) -> float:
        return 0 if off else game.book.unit.number(int(round(amount, -1)))

    return Costs(
        by=None if off else "day" if daily else "turn",
        upkeep=figure(upkeep.upkeep_of_a_turn(game) / days),
        instalment=figure(upkeep.instalment_of_a_turn(game) / days),
        interest=figure(upkeep.interest_of_a_day(game) if daily else 0),
        debts=[_debt_line(game, debt) for debt in debts.debts_of(game)],
    )


def savings_of(game: Game) -> Savings:
    unit, company, rate = game.book.unit, game.company, ledger.recent_gain_a_day(game)
    ashore = "" if game.port else "The ship is not in port."

    def goal(kind: str, name: str, detail: str, price: int, why: str, id: int = 0) -> SavingsGoal:
        short = max(0, price - company.credits)
        return SavingsGoal(
            kind=kind,
            name=name,
            detail=detail,
            price=unit.number(price),
            short=unit.number(short),
            days=ceil(short / rate) if short and rate > 0 else None,
            obstacle=why or None,
            member_id=id,
        )

    share = f"A share in {game.port.name if game.port else 'a port'}"
    pays = f"Pays {unit.text(shares.usual_dividend(game))} a month"
    goals = [goal("share", share, pays, shares.price(game), shares.why_none_for_sale(game))]
    goals += (
        goal("goal", f"{m.name}’s goal", m.motivation, savings.goal_price(game, m), ashore, m.id)
        for m in game.living
        if not savings.why_no_funding(game, m)
    )
    for offer in ship_sales.for_sale(game, game.port)[:1] if game.port else ():
        detail = f"{offer.ship.type}, the cheapest in this yard"
        goals.append(goal("ship", "Another ship", detail, offer.price, ""))
    if (crew := len(game.living)) > 1:
        one = savings.retirement_price(game)
        goals.append(goal("retirement", "One member’s retirement", "They settle in port", one, ""))
    if crew:
        owed = company.debt + company.ship_debt
        detail = count(crew, "member") + (", and all that is owed" if owed else "")
        price = savings.retirement_price(game, crew) + owed
        why = ashore or ("The debts must be paid first." if owed else "")
        goals.append(goal("crew-retirement", "The whole crew’s retirement", detail, price, why))
    held = [
        Holding(
            place=port.name,
            place_id=port.id,
            shares=number,
            dividend=unit.number(number * shares.dividend(game, port)),
            resale=unit.number(shares.resale(game, port)),
            trouble=shares.trouble_at(game, port) or None,
        )
        for port, number in shares.holdings(game)
    ]
    return Savings(goals=goals, shares=held)


@arguments.checked_methods
class MoneyCommands(CampaignBase):
    def ledger(self) -> Ledger:
        """Every change of credits and debt, with its reason."""
        with self._reading() as game:
            entries, company, unit = game.records.all(LedgerEntry), game.company, game.book.unit

        def sums(record: object) -> dict[str, Any]:
            return {key: unit.number(getattr(record, key)) for key in SUMS}

        lines = [
            LedgerLine(id=e.id, reason=e.reason, day=e.day, since=e.since, turn=e.turn, **sums(e))
            for e in entries
        ]
        return Ledger(**sums(company), entries=lines)

    def pay(self, amount: Amount, reason: str = "") -> ActionResult:
        """Pay credits, with a reason for the ledger."""
        return self._deal("pay", amount, reason)

    def earn(self, amount: Amount, reason: str = "") -> ActionResult:
        """Earn credits, with a reason for the ledger."""
        return self._deal("earn", amount, reason)

    def borrow(self, amount: Amount, reason: str = "", *, from_: str = "") -> ActionResult:
        """Gain credits, and owe them."""
        return self._deal("borrow", amount, reason, from_)

    def repay(self, amount: Amount, *, ship: bool = False, to: str = "") -> ActionResult:
        """Pay off the crew's debt, or the ship's. The oldest is paid first, unless ``to`` is."""
        return self._deal("repay-ship" if ship else "repay", amount, "", to)

    def _deal(self, dealing: str, amount: Amount, reason: str, person: str = "") -> ActionResult:
        return self._do(
            lambda act: actions.money.deal(act, dealing, as_text(amount), reason, person)
        )

    def debts(self) -> Costs:
        """What a day costs, and whom the crew owes."""
        with self._reading() as game:
            return costs_of(game)

    def creditor(self, debt: str, person: str) -> ActionResult:
        """Say whom a debt is owed to. ``debt`` is "ship", "crew", its creditor or its #number."""
        money = actions.money
        return self._do(lambda act: money.set_creditor(act, money.find_debt(act, debt), person))

    def savings(self) -> Savings:
        """What the crew could save for, how far off each is, and its shares."""
        with self._reading() as game:
            return savings_of(game)

    def invest(self, shares: ShareCount = 1, *, sell: str = "") -> ActionResult:
        """Buy shares in the port where the ship is, or ``sell`` those held in a place."""
        if not sell:
            return self._do(lambda act: actions.savings.buy_shares(act, shares))
        return self._do(
            lambda act: actions.savings.sell_shares(act, act.game.find_place(sell), shares)
        )

    def fund(self, member: str) -> ActionResult:
        """Pay towards a member's personal goal, in port."""
        return self._do(
            lambda act: actions.savings.fund_goal(act, by_name(act.game, Member, member))
        )

    def retire(self, member: str = "", *, all: bool = False, on: Amount = "") -> ActionResult:
        """Retire a member, or ``all`` the crew, in port. ``on`` is a sum above the usual."""
        if bool(member) == all:
            raise Refusal("Name the member who retires, or give --all for the whole crew.")

        def leave(act: Act) -> None:
            who = act.game.living if all else [by_name(act.game, Member, member)]
            actions.savings.retire(act, who, as_text(on))

        return self._do(leave)
