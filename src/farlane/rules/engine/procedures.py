"""What Farlane does of its own accord. The table can make each automatic, asked or off."""

from typing import NamedTuple, get_args

from farlane.rulebook.book import Rulebook
from farlane.world.chart import ChartKind
from farlane.world.turns import Chore

USUAL_CHECKLIST = (
    Chore(key="healing", name="Healing"),
    Chore(key="upkeep", name="Upkeep"),
    Chore(key="travel", name="Travel", mode="ask"),
    Chore(key="repairs", name="Repairs", mode="ask"),
    Chore(key="town", name="Life in port"),
    Chore(key="rivals", name="Rivals"),
    Chore(key="people", name="Friends and enemies"),
    Chore(key="trade", name="Trade"),
    Chore(key="jobs", name="Jobs", mode="ask"),
    Chore(key="freight", name="Freight", mode="ask"),
    Chore(key="debts", name="Repaying debts", mode="ask"),
)


class Procedure(NamedTuple):
    title: str
    charts: tuple[ChartKind, ...] = get_args(ChartKind)


# Those that are neither a step of the turn nor a trigger in the rulebook.
HAPPENINGS = {
    "pirates": Procedure("Pirates"),
    "interruptions": Procedure("The oracle’s interruptions"),
    "threads": Procedure("New threads from offers, rumours and feuds"),
    "grief": Procedure("A death reaches whoever was close"),
    "landings": Procedure("Tell each first landing"),
    "factions": Procedure("Factions’ turns and worlds’ troubles"),
    "borders": Procedure("Customs and patrols at borders"),
    "daily-costs": Procedure("Upkeep by the day, and interest on debts"),
    "daily-healing": Procedure("Healing by the day, between turns"),
    "contraband": Procedure("Customs looks for contraband"),
    "creditors": Procedure("Creditors, who press for unpaid debts"),
    "sea-encounters": Procedure("Encounters at sea", ("aether",)),
    "provisions": Procedure("Eat and buy provisions", ("aether",)),
}


def procedures(book: Rulebook) -> dict[str, Procedure]:
    """Every one, by its key."""
    steps = {chore.key: Procedure(chore.name) for chore in USUAL_CHECKLIST}
    triggers = {key: Procedure(rule.title, rule.charts) for key, rule in book.triggers.items()}
    return steps | triggers | HAPPENINGS
