"""What a creditor does about a debt that is left unpaid, and how the crew repays one."""

from typing import ClassVar

from msgspec import structs

from farlane.dice.source import Source
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.engine.time import DaysPassed, when_days_pass
from farlane.rules.money import ledger, upkeep
from farlane.rules.money.debts import CREDITORS, creditor_of, debts_of, save_debts
from farlane.rules.story.events import RollOnTable, ask_yes_or_no, is_declined
from farlane.rules.story.people import change_attitude
from farlane.rules.story.threads import begin_thread, end_thread
from farlane.world.money import CALLED_IN, CREDIT, TENTH, Debt, divided_up
from farlane.world.people import Person
from farlane.world.threads import Thread

_GRUDGE = "You would not pay what you owed."


def spare_for_debts(game: Game) -> int:
    """What the crew could repay, and still have its reserve."""
    company = game.company
    spare = min(company.debt, (company.credits - game.book.debts.reserve * CREDIT) // TENTH * TENTH)
    return spare if spare >= min(CREDIT, company.debt) else 0


def repay_what_is_spare(game: Game, source: Source, asked: bool) -> Steps:
    if not (spare := spare_for_debts(game)):
        return ()
    unit, owed = game.book.unit, game.company.debt
    part = "all" if spare == owed else unit.figure(spare)
    question = f"Repay {part} of the crew’s debt of {unit.text(owed)}?"
    if asked and not ask_yes_or_no(source, "turn.repay", question, "Repay it"):
        return ()
    ledger.post(game, source, "Debt repaid", credits=-spare, debt=-spare)
    return debts_paid_up(game)


def debts_paid_up(game: Game) -> Steps:
    """Play these after a debt may have been cleared."""
    return [EndDebt(debt.id) for debt in game.records.all(Debt) if not debt.amount]


def is_overdue(game: Game, debt: Debt) -> bool:
    return game.clock.day >= debt.since + game.book.debts.patience_days


def payment_expected(game: Game, debt: Debt) -> int:
    """What must still be paid before the creditor next looks at the book."""
    rules, turn = game.book.debts, game.book.turn
    if debt.amount < rules.least_pressed * CREDIT:
        return 0
    expected = (debt.amount + debt.repaid) * rules.expected_percent // 100
    if debt.ship:  # half of the instalments will do, and none are due if none are charged
        turns = rules.patience_days // turn.days if upkeep.daily_mode(game) != "off" else 1
        instalments = turns * turn.ship_instalment * CREDIT // 2
        expected = min(expected, instalments) if game.step_mode("upkeep") != "off" else 0
    return max(0, divided_up(expected - debt.repaid, TENTH) * TENTH)


@when_days_pass
def _creditors_wait(game: Game, days: DaysPassed) -> Steps:
    # A long wait can run up a debt, and outlast the creditor's patience too.
    long_wait = days.until - days.since >= game.book.debts.patience_days
    owing = game.company.debt or game.company.ship_debt or long_wait
    review = [ReviewDebts()] if owing and game.mode_of(CREDITORS) != "off" else []
    return [*debts_paid_up(game), *review]


@register_step
class ReviewDebts(Step, frozen=True, tag="debt.review"):
    ALWAYS_PLAYED: ClassVar[bool] = True

    def run(self, game: Game, source: Source) -> Steps:
        save_debts(game, source, debts_of(game))
        steps = list(debts_paid_up(game))
        for debt in debts_of(game):
            cast_the_creditor(game, debt)
            overdue = is_overdue(game, debt)
            if overdue and payment_expected(game, debt):
                # A first demand comes by letter. Collectors must find the ship in port.
                if game.port or not debt.demands:
                    steps.append(PressDebt(debt.id))
            elif overdue or debt.since > game.clock.day:
                game.change(debt, since=game.clock.day, repaid=0)
        return steps


def cast_the_creditor(game: Game, debt: Debt) -> None:
    """A debt's thread goes with it, to whoever holds it now."""
    thread = _open_thread(game, debt)
    if thread and creditor_of(game, debt) and getattr(thread, debt.part) != debt.creditor:
        game.change(thread, **{debt.part: debt.creditor})


def _open_thread(game: Game, debt: Debt) -> Thread | None:
    thread = game.records.get(Thread, debt.thread)
    return thread if thread and thread.state == "open" else None


@register_step
class PressDebt(Step, frozen=True, tag="debt.press"):
    """A favour is asked, then collectors call, then it is called in, and then goods are seized."""

    debt: int

    def run(self, game: Game, source: Source) -> Steps:
        debt = game.records.get(Debt, self.debt)
        if not (debt and debt.amount and (creditor := creditor_of(game, debt))):
            return ()
        question = creditor.guard(f"Does {creditor.ref} press for payment?")
        if is_declined(game, source, CREDITORS, "debt.press", question):
            return self.skip(game, source)
        debt = game.change(debt, since=game.clock.day, repaid=0, demands=debt.demands + 1)
        owed = game.book.unit.text(debt.amount) + (" on the ship" if debt.ship else "")
        source.tell(creditor.guard(f"{creditor.ref} is owed {owed}, and is tired of waiting."))
        if debt.demands == 1:
            _open(game, source, debt, creditor, "thread.debt")
            return ()
        if debt.demands == CALLED_IN:
            return _call_in(game, source, debt, creditor)
        if debt.demands > CALLED_IN and game.company.credits >= CREDIT:
            return _seize_credits(game, source, debt, creditor)
        memory = "You had to be sent collectors." if debt.demands < CALLED_IN else ""
        change_attitude(game, source, creditor, -1, memory, creditor.hidden)
        return [RollOnTable("debt.collectors", EventContext(person=creditor.id))]

    def skip(self, game: Game, source: Source) -> Steps:
        if debt := game.records.get(Debt, self.debt):
            game.change(debt, since=game.clock.day, repaid=0)
        return ()


def _open(game: Game, source: Source, debt: Debt, creditor: Person, plots: str) -> None:
    seed = Thread(name="", kind="debt", hidden=creditor.hidden)
    patron, opponent = (creditor.id, 0) if debt.part == "patron" else (0, creditor.id)
    seed = structs.replace(seed, patron=patron, opponent=opponent)
    game.change(debt, thread=begin_thread(game, source, plots, seed).id)


def _call_in(game: Game, source: Source, debt: Debt, creditor: Person) -> Steps:
    """The favour is no longer wanted, and the creditor becomes a rival."""
    favour = _open_thread(game, debt)
    steps = end_thread(game, source, favour, "dropped") if favour else ()
    if not creditor.rival:
        game.change(creditor, rival=True, attitude="hostile", grudge=_GRUDGE)
        source.tell(creditor.guard(f"{creditor.ref} calls in the debt, and is now a rival."))
    _open(game, source, debt, creditor, "thread.called-in")
    return steps


def _seize_credits(game: Game, source: Source, debt: Debt, creditor: Person) -> Steps:
    taken = min(debt.amount, game.company.credits)
    source.tell("The bailiffs come aboard with a warrant, and find the cash box.")
    ledger.post_to(game, source, f"Seized for {creditor.ref}", debt, -taken, credits=-taken)
    if left := game.records.get(Debt, debt.id):
        game.change(left, repaid=0)
    return debts_paid_up(game)


@register_step
class EndDebt(Step, frozen=True, tag="debt.end"):
    """A creditor who has been paid wants no favour, and bears no grudge."""

    ALWAYS_PLAYED: ClassVar[bool] = True
    debt: int

    def run(self, game: Game, source: Source) -> Steps:
        if (debt := game.records.get(Debt, self.debt)) is None:
            return ()
        game.records.delete(debt)
        if creditor := creditor_of(game, debt):
            source.tell(creditor.guard(f"{creditor.ref} is paid in full, and wants nothing more."))
            if creditor.rival and creditor.grudge == _GRUDGE:
                game.change(creditor, rival=False, grudge="", attitude="wary")
        thread = _open_thread(game, debt)
        return end_thread(game, source, thread, "done") if thread else ()
