"""Upkeep, the ship's instalment and interest, which fall due by the day."""

from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

from msgspec import structs

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.engine.time import DAYS_IN_A_MONTH, DaysPassed, when_days_pass
from farlane.rules.money import ledger
from farlane.rules.money.debts import debts_of, new_debt, reduced, save_debts
from farlane.wording import count
from farlane.world.money import CREDIT, TENTH, Accounts, Debt, LedgerEntry
from farlane.world.turns import Mode

BY_THE_DAY = "daily-costs"  # its key in HAPPENINGS
_DAYS_ONE_BY_ONE = 3650  # of one wait. Any more are reckoned together, so that it stays quick


def daily_mode(game: Game) -> Mode:
    """Off if upkeep is not charged at all, or is charged by the turn."""
    step = next((chore.mode for chore in game.habits.checklist if chore.key == "upkeep"), "off")
    modes = step, game.mode_of(BY_THE_DAY)
    if "off" in modes or not game.book.turn.days:
        return "off"
    return "ask" if "ask" in modes else "auto"


def upkeep_of_a_turn(game: Game) -> int:
    mouths = sum(not (member.robot or member.ashore) for member in game.living)
    return max(0, -(-mouths // game.book.turn.crew_per_credit) - game.bonus("upkeep")) * CREDIT


def cost_of_days(game: Game, days: int) -> int:
    """Upkeep and interest for so many days from now. The instalment is no loss, and is left out."""
    if days <= 0 or daily_mode(game) == "off":
        return 0
    sums = reckon(game, game.clock.day, game.clock.day + days)
    return sums.upkeep_paid + sums.upkeep_owed + sums.interest


def charge_a_turn(game: Game, source: Source) -> None:
    """For a campaign that is not charged by the day."""
    ledger.bill(game, source, "Upkeep", upkeep_of_a_turn(game))
    company = game.company
    due = min(game.book.turn.ship_instalment * CREDIT, company.ship_debt, company.credits)
    ledger.post(game, source, "Instalment on the ship", credits=-due, ship_debt=-due)
    game.change(_accounts(game), turn_paid_on=game.clock.day)


def _accounts(game: Game) -> Accounts:
    return game.records.get(Accounts) or Accounts()


@dataclass
class Reckoning:
    """What some days come to, and the debts as they stand afterwards."""

    debts: list[Debt]
    upkeep_paid: int = 0
    upkeep_owed: int = 0
    instalments: int = 0
    interest: int = 0


def reckon(game: Game, since: int, until: int) -> Reckoning:
    """A day at a time, so that the sums are the same however the days are split."""
    rules, company = game.book.turn, game.company
    upkeep, instalment = upkeep_of_a_turn(game), rules.ship_instalment * CREDIT
    sums, credits = Reckoning(debts_of(game)), company.credits
    if (paid_on := _accounts(game).turn_paid_on) is not None and paid_on <= since:
        since = min(until, max(since, paid_on + rules.days))
    for start, end in pairwise([*range(since, min(until, since + _DAYS_ONE_BY_ONE)), until]):
        _add_interest(game, sums, end - start)
        due = _part_of(upkeep, rules.days, start, end)
        paid = min(due, credits)
        left_on_ship = company.ship_debt - sums.instalments
        repaid = min(_part_of(instalment, rules.days, start, end), left_on_ship, credits - paid)
        credits -= paid + repaid
        sums.upkeep_paid += paid
        if due > paid:
            _owe(game, sums, due - paid)
        if repaid:
            _pay_off_the_ship(sums, repaid)
    return sums


def _part_of(amount: int, period: int, start: int, end: int) -> int:
    """In whole tenths. Counting from day 0 carries the remainder, so a period comes out exact."""
    return (amount * end // (period * TENTH) - amount * start // (period * TENTH)) * TENTH


def _add_interest(game: Game, sums: Reckoning, days: int) -> None:
    """Interest earns none itself, and stops at a limit."""
    rules = game.book.debts
    for at, debt in enumerate(sums.debts):
        principal = debt.amount - debt.interest
        room = principal * rules.interest_limit_percent // 100 - debt.interest
        if debt.ship or room < TENTH or not rules.interest_percent:
            continue
        accrued = debt.carried + principal * rules.interest_percent * days
        tenths, carried = divmod(accrued, 100 * DAYS_IN_A_MONTH * TENTH)
        added = min(tenths, room // TENTH) * TENTH
        sums.interest += added
        sums.debts[at] = structs.replace(
            debt, amount=debt.amount + added, interest=debt.interest + added, carried=carried
        )


def _owe(game: Game, sums: Reckoning, amount: int) -> None:
    debts = sums.debts
    at = next((at for at, debt in enumerate(debts) if debt.usual and not debt.ship), len(debts))
    if at == len(debts):
        debts.append(new_debt(game, usual=True))
    debts[at] = structs.replace(debts[at], amount=debts[at].amount + amount)
    sums.upkeep_owed += amount


def _pay_off_the_ship(sums: Reckoning, amount: int) -> None:
    sums.instalments += amount
    for at, debt in enumerate(sums.debts):
        if debt.ship and (paid := min(amount, debt.amount)):
            sums.debts[at] = reduced(debt, paid)
            amount -= paid


@when_days_pass
def _costs_fall_due(game: Game, days: DaysPassed) -> Steps:
    charged = days.until > days.since and daily_mode(game) != "off"
    return [ChargeDays(days.since, days.until)] if charged else ()


@register_step
class ChargeDays(Step, frozen=True, tag="money.days"):
    ALWAYS_PLAYED: ClassVar[bool] = True
    since: int
    until: int

    def run(self, game: Game, source: Source) -> Steps:
        if daily_mode(game) == "off" or not self._agreed(game, source):
            return ()
        sums = reckon(game, self.since, self.until)
        days, today, turn = self.until - self.since, game.clock.day, game.clock.turn
        lines = (
            ("Upkeep", -sums.upkeep_paid, sums.upkeep_owed, 0),
            ("Instalment on the ship", -sums.instalments, 0, -sums.instalments),
            ("Interest", 0, sums.interest, 0),
        )
        entries = [
            LedgerEntry(reason=why, day=today, turn=turn, days=days, credits=c, debt=d, ship_debt=s)
            for why, c, d, s in lines
            if c or d or s
        ]
        ledger.post_running(game, source, entries)
        save_debts(game, sums.debts)
        return ()

    def _agreed(self, game: Game, source: Source) -> bool:
        """If it is asked, one answer stands for a turn's days, so that a voyage is not nagged."""
        if daily_mode(game) == "auto":
            return True
        accounts, period = _accounts(game), game.book.turn.days
        asked = accounts.asked_on
        if asked is not None and asked <= self.since and self.until <= asked + period:
            return not accounts.waived
        detail = f"For {count(max(period, self.until - self.since), 'day')} from day {self.since}."
        options = [Option("yes", "Yes"), Option("no", "Not this time")]
        answer = source.choose(Ask("turn.chore", "Upkeep?", Audience.CREW, detail=detail), options)
        game.change(accounts, asked_on=self.since, waived=answer == "no")
        return answer == "yes"
