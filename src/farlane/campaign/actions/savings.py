"""Buy and sell shares in a port, pay towards a goal, and retire."""

from collections.abc import Sequence

from farlane.campaign.actions.crew import dismiss
from farlane.campaign.actions.questions import begin
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rules.crew.members import Succession
from farlane.rules.money import shares
from farlane.rules.story import savings
from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.crew import Member


def _check_number(number: int) -> None:
    if number < 1:
        raise Refusal(f"Give a number of shares from 1 up, not {number}.")


def buy_shares(act: Act, number: int = 1) -> None:
    _check_number(number)
    act.set_title(f"Buy {count(number, 'share')} in the port", "play")
    shares.buy(act.game, act.source, number)


def sell_shares(act: Act, port: Place, number: int = 1) -> None:
    _check_number(number)
    act.set_title(f"Sell {count(number, 'share')} in {port.ref}", "play")
    shares.sell(act.game, act.source, port, number)


def fund_goal(act: Act, member: Member) -> None:
    act.set_title(f"{member.ref}’s goal", "play")
    act.steps.push(savings.fund_goal(act.game, act.source, member))


def retire(act: Act, members: Sequence[Member], amount: str = "") -> None:
    """With no ``amount``, a member takes the usual sum, and the last of the crew take all."""
    game, company = act.game, act.game.company
    if not members:
        raise Refusal("There is no crew to retire.")
    if dead := next((member for member in members if member.dead), None):
        raise Refusal(f"{dead.ref} is dead.")
    everyone = len(members) == len(game.living)
    begin(act, "The crew retires" if everyone else f"{members[0].ref} retires", ())
    if everyone and (owed := company.debt + company.ship_debt):
        raise Refusal(
            f"The crew still owes {game.book.unit.text(owed)}. "
            "Pay that off before the last of them retire."
        )
    usual = max(savings.retirement_price(game, len(members)), company.credits if everyone else 0)
    taken = game.book.unit.read(amount) if amount.strip() else usual
    act.steps.push(savings.retire(game, act.source, members, taken))
    if everyone:
        savings.end_the_story(game, act.source)
    for member in members:
        dismiss(game, member)
    if any(member.leader for member in members):
        act.steps.push([Succession()])
