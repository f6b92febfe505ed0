"""Free actions, which are at hand whatever else is going on."""

from farlane.campaign.file import Act
from farlane.campaign.founding import launch
from farlane.dice.source import Audience
from farlane.errors import Refusal
from farlane.rules import ledger, repairs
from farlane.rules.damage import set_working
from farlane.rules.free_rolls import FreeRoll, table_for
from farlane.rules.surroundings import nearest_planet
from farlane.wording import count
from farlane.world.calendar import Clock
from farlane.world.crew import Item
from farlane.world.hexes import Spot
from farlane.world.ranges import range_of


def move_ship(act: Act, spot: Spot) -> None:
    """With no time, fuel or dice."""
    game = act.game
    if not game.chart.box.holds(spot) or not (game.chart.hexed or game.place_at(spot)):
        raise Refusal("The ship can only be put on the chart: in a hex, or at a point.")
    game.change(game.position, spot=spot, orbit=None, in_space=False, signalling=False, track=())
    game.kind.look_around(game, act.source)
    act.call(f"Move to {game.name_at(spot)}", "play")
    act.source.tell(f"{game.ship.name} is at {game.name_at(spot)}.")


def pass_time(act: Act, days: int, reason: str = "") -> None:
    most = range_of(Clock, "day")[1] - act.game.clock.day
    if not 1 <= days <= most:
        raise Refusal(f"From 1 to {most:,} days can pass, not {days:,}. Undo takes time back.")
    act.game.pass_days(days)
    act.call(reason.strip() or f"Wait {count(days, 'day')}", "play")
    act.source.tell(f"After {count(days, 'day')} it is day {act.game.clock.day}.")
    act.player.push(act.game.kind.after_waiting(act.game))


def transact(act: Act, reason: str, *, credits: int = 0, debt: int = 0, ship_debt: int = 0) -> None:
    company, unit = act.game.company, act.game.book.unit
    if not reason.strip():
        raise Refusal("Every line of the ledger needs its reason. Say what it was for.")
    if not (credits or debt or ship_debt):
        raise Refusal("The amount is 0, so there is nothing to write in the ledger.")
    if company.credits + credits < 0:
        raise Refusal(
            f"The crew has {unit.text(company.credits)}, and cannot pay {unit.figure(-credits)}. "
            "Borrow the rest first."
        )
    for name, owed, change in (
        ("crew", company.debt, debt),
        ("ship", company.ship_debt, ship_debt),
    ):
        if owed + change < 0:
            raise Refusal(f"The {name}'s debt is only {unit.text(owed)}.")
    act.call(reason.strip(), "play")
    ledger.post(
        act.game, act.source, reason.strip(), credits=credits, debt=debt, ship_debt=ship_debt
    )


# What each kind of dealing does to credits, debt and the ship's debt.
DEALINGS = {
    "pay": (-1, 0, 0),
    "earn": (1, 0, 0),
    "borrow": (1, 1, 0),
    "owe": (0, 1, 0),
    "repay": (-1, -1, 0),
    "repay-ship": (-1, 0, -1),
}


def deal(act: Act, dealing: str, amount: str, reason: str) -> None:
    size = act.game.book.unit.read(amount)
    if size < 0:
        raise Refusal(f"Give the amount without a minus: “{dealing}” says which way it goes.")
    credits, debt, ship_debt = (sign * size for sign in DEALINGS[dealing])
    usual = {"repay": "Debt repaid", "repay-ship": "Paid off the ship"}.get(dealing, "")
    transact(act, reason or usual, credits=credits, debt=debt, ship_debt=ship_debt)


def roll(
    act: Act, what: str, label: str = "", *, secret: bool = False, applied: bool = False
) -> None:
    table = table_for(what, act.game.book)
    act.call(
        "A secret roll" if secret else f"Roll {table.title if table else what.strip()}", "play"
    )
    audience = Audience.SECRET if secret else Audience.CREW
    act.player.push([FreeRoll(what.strip(), label.strip(), audience, applied)])


def repair(act: Act, key: str = "") -> None:
    act.call("Repairs", "play")
    repairs.repair(act.game, act.source, key)


def set_adrift(act: Act) -> None:
    """For a story that starts, or goes on, with the engines gone."""
    game = act.game
    for index, part in enumerate(game.ship.components):
        if part.role == "engines":
            set_working(game, index, False)
    game.change(game.position, in_space=True, departed=game.position.spot)
    act.call("Adrift", "play")
    act.source.tell(f"{game.ship.name} is adrift near {game.name_at(game.position.spot)}.")


def start_anew(act: Act) -> None:
    """A new crew and ship on the same chart. The dead stay on the roll."""
    game = act.game
    act.call("A new crew", "play")
    act.player.drop_everything()
    for record in (*game.living, *game.records.all(Item)):
        game.records.delete(record)
    company, planet = game.company, nearest_planet(game)
    ledger.post(
        game, act.source, "The old crew's debts", debt=-company.debt, ship_debt=-company.ship_debt
    )
    launch(game, act.source, planet.spot if planet else game.position.spot)
