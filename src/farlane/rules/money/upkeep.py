"""Upkeep, the ship's instalment and interest, which fall due by the day, and dividends."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

from msgspec import structs

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.engine.time import DAYS_IN_A_MONTH, DaysPassed, when_days_pass
from farlane.rules.money import ledger
from farlane.rules.money.debts import accounts_of, debts_of, save_debts, with_owed, with_paid
from farlane.rules.money.shares import monthly_dividends
from farlane.wording import count
from farlane.world.money import CREDIT, TENTH, Debt, LedgerEntry, divided_up
from farlane.world.turns import Mode

BY_THE_DAY = "daily-costs"  # its key in HAPPENINGS
_DAYS_ONE_BY_ONE = 3650  # of one wait. Any more go in as many strides, so that it stays quick


def daily_mode(game: Game) -> Mode:
    """Off if upkeep is not charged at all, or is charged by the turn."""
    return game.daily_mode("upkeep", BY_THE_DAY)


def upkeep_of_a_turn(game: Game) -> int:
    mouths = sum(not (member.robot or member.ashore) for member in game.living)
    return (
        max(0, divided_up(mouths, game.book.turn.crew_per_credit) - game.bonus("upkeep")) * CREDIT
    )


def instalment_of_a_turn(game: Game) -> int:
    return min(game.book.turn.ship_instalment * CREDIT, game.company.ship_debt)


def cost_of_days(game: Game, days: int) -> int:
    """Upkeep and interest for so many days from now. The instalment is no loss, and is left out."""
    if days <= 0 or daily_mode(game) == "off":
        return 0
    sums = costs_between(game, game.clock.day, game.clock.day + days)
    return sums.upkeep_paid + sums.upkeep_owed + sums.interest


def charge_a_turn(game: Game, source: Source) -> None:
    """For a campaign that is not charged by the day."""
    ledger.bill(game, source, "Upkeep", upkeep_of_a_turn(game))
    due = min(instalment_of_a_turn(game), game.company.credits)
    ledger.post(game, source, "Instalment on the ship", credits=-due, ship_debt=-due)
    if game.book.turn.days:
        game.change(accounts_of(game), turn_paid_on=game.clock.day)


@dataclass
class Costs:
    """What some days come to, and the debts as they stand afterwards."""

    debts: list[Debt]
    upkeep_paid: int = 0
    upkeep_owed: int = 0
    instalments: int = 0
    interest: int = 0
    dividends: int = 0


def costs_between(game: Game, since: int, until: int, charged: bool = True) -> Costs:
    """A day at a time, so that the sums are the same however the days are split."""
    period, company = game.book.turn.days, game.company
    upkeep, instalment = upkeep_of_a_turn(game), game.book.turn.ship_instalment * CREDIT
    sums, credits, monthly = Costs(debts_of(game)), company.credits, monthly_dividends(game)
    paid_on = accounts_of(game).turn_paid_on
    paid_for = range(0) if paid_on is None else range(paid_on, paid_on + period)
    for start, end in _stretches(since, until):
        income = monthly * (end // DAYS_IN_A_MONTH - start // DAYS_IN_A_MONTH)
        sums.dividends += income
        credits += income
        if not charged or start in paid_for:
            continue
        _add_interest(game, sums, end - start)
        due = _part_of(upkeep, period, start, end)
        paid = min(due, credits)
        left_on_ship = company.ship_debt - sums.instalments
        repaid = min(_part_of(instalment, period, start, end), left_on_ship, credits - paid)
        credits -= paid + repaid
        sums.upkeep_paid += paid
        if due > paid:
            sums.upkeep_owed += due - paid
            sums.debts = with_owed(sums.debts, due - paid, end)
        if repaid:
            sums.instalments += repaid
            sums.debts = with_paid(sums.debts, repaid, ship=True)
    return sums


def _stretches(since: int, until: int) -> Iterator[tuple[int, int]]:
    later = min(until, since + _DAYS_ONE_BY_ONE)
    stride = (until - later) // _DAYS_ONE_BY_ONE + 1
    return pairwise([*range(since, later), *range(later, until, stride), until])


def _part_of(amount: int, period: int, start: int, end: int) -> int:
    """In whole tenths. Counting from day 0 carries the remainder, so a period comes out exact."""
    return (amount * end // (period * TENTH) - amount * start // (period * TENTH)) * TENTH


def interest_to_come(game: Game, debt: Debt) -> int:
    """The most that can still be added. The ship's debt has its instalments, and bears none."""
    rules = game.book.debts
    limit = (debt.amount - debt.interest) * rules.interest_limit_percent // 100
    room = (limit - debt.interest) // TENTH * TENTH
    return max(0, room) if rules.interest_percent and not debt.ship else 0


def interest_of_a_day(game: Game) -> float:
    lent = sum(d.amount - d.interest for d in debts_of(game) if interest_to_come(game, d))
    return lent * game.book.debts.interest_percent / 100 / DAYS_IN_A_MONTH


def _add_interest(game: Game, sums: Costs, days: int) -> None:
    """Interest earns none itself."""
    for at, debt in enumerate(sums.debts):
        if room := interest_to_come(game, debt):
            accrued = (debt.amount - debt.interest) * game.book.debts.interest_percent * days
            tenths, carried = divmod(debt.carried + accrued, 100 * DAYS_IN_A_MONTH * TENTH)
            added = min(tenths * TENTH, room)
            sums.interest += added
            sums.debts[at] = structs.replace(
                debt, amount=debt.amount + added, interest=debt.interest + added, carried=carried
            )


@when_days_pass
def _costs_fall_due(game: Game, days: DaysPassed) -> Steps:
    if days.until == days.since or (daily_mode(game) == "off" and not monthly_dividends(game)):
        return ()
    sailing = game.chart.kind == "aether" and days.until - days.since == 1 and not days.waiting
    return [ChargeDays(days.since, days.until, sailing)]


@register_step
class ChargeDays(Step, frozen=True, tag="money.days"):
    ALWAYS_PLAYED: ClassVar[bool] = True
    since: int
    until: int
    sailing: bool = False  # so the journal is told only once in a turn's days

    def run(self, game: Game, source: Source) -> Steps:
        return self._enter(game, source, self._is_charged(game, source))

    def skip(self, game: Game, source: Source) -> Steps:
        return self._enter(game, source, charged=False)

    def _enter(self, game: Game, source: Source, charged: bool) -> Steps:
        sums = costs_between(game, self.since, self.until, charged)
        lines = (
            ("Dividends", sums.dividends, 0, 0),
            ("Upkeep", -sums.upkeep_paid, sums.upkeep_owed, 0),
            ("Instalment on the ship", -sums.instalments, 0, -sums.instalments),
            ("Interest", 0, sums.interest, 0),
        )
        blank = LedgerEntry(reason="", since=self.since, day=self.until, turn=game.clock.turn)
        entries = [
            structs.replace(blank, reason=reason, credits=credits, debt=debt, ship_debt=ship_debt)
            for reason, credits, debt, ship_debt in lines
            if credits or debt or ship_debt
        ]
        running = ledger.post_running(game, entries)
        if not self.sailing or sums.dividends:
            ledger.tell_of_entries(game, source, entries)
        elif self.until % (game.book.turn.days or 1) == 0:
            ledger.tell_of_entries(game, source, running, so_far=True)
        save_debts(game, source, sums.debts)
        return ()

    def _is_charged(self, game: Game, source: Source) -> bool:
        """If it is asked, one answer stands for a turn's days, so that a voyage is not nagged."""
        if (mode := daily_mode(game)) != "ask":
            return mode == "auto"
        accounts, period = accounts_of(game), game.book.turn.days
        asked = accounts.asked_on
        if asked is not None and asked <= self.since and self.until <= asked + period:
            return not accounts.waived
        detail = f"For {count(max(period, self.until - self.since), 'day')} from day {self.since}."
        options = [Option("yes", "Yes"), Option("no", "Not this time")]
        answer = source.choose(Ask("turn.chore", "Upkeep?", Audience.CREW, detail=detail), options)
        game.change(accounts, asked_on=self.since, waived=answer == "no")
        return answer == "yes"
