"""A campaign turn: the table's checklist, played from top to bottom."""

from collections.abc import Callable
from typing import ClassVar

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules.crew.members import heal
from farlane.rules.engine.game import Game
from farlane.rules.engine.people import rivals_of
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.engine.time import pass_days
from farlane.rules.money import ledger
from farlane.rules.ship.repairs import affordable_repairs, change_hull, repair
from farlane.rules.story.events import AwaitRuling, FreeRoll, RollOnTable, ask_yes_or_no
from farlane.rules.story.triggers import triggered
from farlane.rules.travel.distress import send_signal
from farlane.rules.travel.trips import RollDestination
from farlane.rules.turns.jobs import FindWork
from farlane.world.money import CREDIT
from farlane.world.turns import Chore

TRAVEL = Ask(
    "turn.travel",
    "Travel or stay?",
    Audience.SHIP,
    detail="To travel, choose a destination on the chart.",
)
REPAIRS = Ask("turn.repairs", "Repairs", Audience.SHIP)
RIVALS = Ask("turn.rivals", "A rival acts", Audience.WORLD)


@register_step
class StartTurn(Step, frozen=True, tag="turn.start"):
    PROCEDURE: ClassVar[str] = "turn"

    def run(self, game: Game, source: Source) -> Steps:
        clock = game.change(game.clock, turn=game.clock.turn + 1)
        if not game.adrift:
            game.change(game.position, in_space=False, signalling=False)
        answer = triggered(game, "adrift") if game.position.signalling else []
        patients = tuple(member.id for member in game.living if member.healing)
        chores = [DoChore(c, patients) for c in game.habits.checklist if c.mode != "off"]
        return [*answer, *triggered(game, "turn"), *chores, EndTurn(clock.day)]


@register_step
class EndTurn(Step, frozen=True, tag="turn.end"):
    ALWAYS_PLAYED: ClassVar[bool] = True
    began: int

    def run(self, game: Game, source: Source) -> Steps:
        left = max(0, self.began + game.book.turn.days - game.clock.day)
        due = pass_days(game, left, waiting=True)
        source.tell(f"Turn {game.clock.turn} ends on day {game.clock.day}.", kind="books")
        return due


@register_step
class DoChore(Step, frozen=True, tag="turn.chore"):
    chore: Chore
    patients: tuple[int, ...] = ()  # as the turn began; a wound from this turn heals from the next

    def run(self, game: Game, source: Source) -> Steps:
        if self.chore.key != "healing":
            return _CHORES.get(self.chore.key, _own_chore)(game, source, self.chore) or ()
        regrowth = game.bonus("regrowth") if game.ship.hull < game.ship.base_hull else 0
        if (regrowth or self.patients) and _wanted(source, self.chore):
            heal(game, source, max(0, 1 + game.bonus("healing")), self.patients)
            change_hull(game, source, regrowth)
        return ()


def _wanted(source: Source, chore: Chore) -> bool:
    return chore.mode == "auto" or ask_yes_or_no(source, "turn.chore", f"{chore.name}?")


def _upkeep(game: Game, source: Source, chore: Chore) -> None:
    if not _wanted(source, chore):
        return
    rules = game.book.turn
    mouths = sum(not member.robot for member in game.living)
    upkeep = -(-mouths // rules.crew_per_credit) - game.bonus("upkeep")
    ledger.bill(game, source, "Upkeep", max(0, upkeep) * CREDIT)
    due = min(rules.ship_instalment * CREDIT, game.company.ship_debt, game.company.credits)
    ledger.post(game, source, "Instalment on the ship", credits=-due, ship_debt=-due)


def _travel(game: Game, source: Source, chore: Chore) -> Steps:
    if why := game.grounded:
        return _cannot_travel(game, source, chore, why)
    stay = Option("stay", f"Stay at {game.name_at(game.position.spot)}")
    options = [stay, Option("roll", "Roll a destination")]
    default = "stay" if game.port and not game.port.blacklisted else "roll"
    if chore.mode == "ask" and source.choose(TRAVEL, options, default) == "stay":
        return ()
    return [RollDestination()]


def _cannot_travel(game: Game, source: Source, chore: Chore, why: str) -> Steps:
    source.tell(f"{game.ship.ref} cannot {game.words.fly}: {why}.")
    if not game.adrift or game.position.signalling:
        return ()
    question = "Send a distress signal? It ends the turn"
    if chore.mode == "auto" or ask_yes_or_no(source, "turn.signal", question, "Send it"):
        return send_signal(game, source)
    return ()


def _repairs(game: Game, source: Source, chore: Chore) -> Steps:
    possible = affordable_repairs(game) if game.port else []
    if not possible:
        return ()
    options = [Option(r.key, r.label, game.book.unit.text(r.cost)) for r in possible]
    if len(possible) > 1:
        options.insert(0, Option("all", "All that the crew can afford"))
    options.append(Option("done", "No more repairs"))
    key = source.choose(REPAIRS, options) if chore.mode == "ask" else "all"
    if key != "done":
        repair(game, source, "" if key == "all" else key)
    return () if key in ("all", "done") else [DoChore(chore)]


def _town(game: Game, source: Source, chore: Chore) -> Steps:
    return [RollOnTable("town.event")] if game.port and game.fit and _wanted(source, chore) else ()


def _trade(game: Game, source: Source, chore: Chore) -> Steps:
    if not (game.port and game.fit and _wanted(source, chore)):
        return ()
    if (freight := game.bonus("cargo")) < 0:
        source.tell("The crew cannot trade until the hold is repaired.")
        return ()
    ledger.post(game, source, "Freight", credits=freight * CREDIT)
    return [RollOnTable("trade.market")]


def _rivals(game: Game, source: Source, chore: Chore) -> Steps:
    rivals = len(rivals_of(game))
    if not (rivals and game.port and _wanted(source, chore)):
        return ()
    ask, dice = RIVALS.about(f"on {rivals} or under"), game.book.turn.rival_dice
    acts = source.roll_under(ask, dice, rivals, "One makes a move", "They keep their distance")
    return [RollOnTable("rival.move")] if acts else ()


def _own_chore(game: Game, source: Source, chore: Chore) -> Steps:
    if chore.table:
        return [FreeRoll(chore.table, chore.name, applied=True)] if _wanted(source, chore) else ()
    if chore.mode == "ask":
        return [AwaitRuling(chore.name)]
    source.tell(f"Remember: {chore.name}", secret=True, kind="books")
    return ()


_CHORES: dict[str, Callable[[Game, Source, Chore], Steps | None]] = {
    "upkeep": _upkeep,
    "travel": _travel,
    "repairs": _repairs,
    "town": _town,
    "rivals": _rivals,
    "trade": _trade,
    "jobs": lambda game, source, chore: [FindWork(asked=chore.mode == "ask")],
}
