"""A campaign turn: the table's checklist, played from top to bottom."""

from collections.abc import Callable
from typing import ClassVar

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.engine.people import rivals_of
from farlane.rules.engine.steps import Step, Steps, Trip, register_step
from farlane.rules.engine.time import pass_days
from farlane.rules.money import ledger, upkeep
from farlane.rules.ship.repairs import (
    Repair,
    affordable_repairs,
    needed_repairs,
    repair,
)
from farlane.rules.story.creditors import repay_what_is_spare
from farlane.rules.story.events import AwaitRuling, FreeRoll, RollOnTable, ask_yes_or_no
from farlane.rules.story.people import someone_calls
from farlane.rules.story.triggers import triggered
from farlane.rules.travel.distress import send_signal
from farlane.rules.travel.trips import RollDestination, set_out
from farlane.rules.turns.freight import TravelOption, can_load, load_freight, short_cut_for
from farlane.rules.turns.healing import recover, regrowth
from farlane.rules.turns.jobs import FindWork
from farlane.rules.turns.scenes import is_kept_by_a_scene, scenes_due
from farlane.wording import count, listing
from farlane.world.chart import Place
from farlane.world.factions import is_closed
from farlane.world.money import CREDIT
from farlane.world.paths import Path
from farlane.world.threads import Thread
from farlane.world.turns import Chore

TRAVEL = Ask(
    "turn.travel",
    "Travel or stay?",
    Audience.SHIP,
    detail="To travel, choose a destination on the chart.",
)
REPAIRS = Ask("turn.repairs", "Repairs", Audience.SHIP)
RIVALS = Ask("turn.rivals", "A rival acts", Audience.WORLD)

_WAYS_OFFERED = 5


@register_step
class ChosenTrip(Step, frozen=True, tag="turn.trip"):
    """The turn's travel, where it was chosen before the turn began. With no path it is rolled."""

    path: Path = ()
    drive: str | None = None
    place: int = 0  # the one that is meant, where the last hex has several

    def trip_ahead(self, game: Game) -> Trip | None:
        return Trip(self.path, self.drive) if self.path[:1] == (game.position.spot,) else None

    def run(self, game: Game, source: Source) -> Steps:
        if not self.path:
            return [RollDestination()]
        try:
            return set_out(game, self.path, self.drive, self.place)
        except Refusal as refusal:  # the start of the turn has changed things
            source.tell(f"The trip is off. {refusal}")
            return ()


@register_step
class StartTurn(Step, frozen=True, tag="turn.start"):
    PROCEDURE: ClassVar[str] = "turn"

    trip: ChosenTrip | None = None

    def run(self, game: Game, source: Source) -> Steps:
        clock = game.change(game.clock, turn=game.clock.turn + 1, in_turn=True)
        if not game.adrift:
            game.change(game.position, in_space=False, signalling=False)
        _count_the_stay(game)
        answer = triggered(game, "adrift") if game.position.signalling else []
        patients = tuple(member.id for member in game.living if member.healing)
        chores: list[Step] = []
        for chore in game.habits.checklist:
            if self.trip and chore.key == "travel":
                chores.append(self.trip)
            elif chore.mode != "off":
                chores.append(DoChore(chore, patients))
        return [*answer, *triggered(game, "turn"), *scenes_due(game), *chores, EndTurn(clock.day)]


def _count_the_stay(game: Game) -> None:
    recent, spot = game.recent, game.position.spot
    game.change(recent, stayed_at=spot, stayed=recent.stayed + 1 if recent.stayed_at == spot else 0)


def _has_stayed_long(game: Game) -> bool:
    recent = game.recent
    return recent.stayed_at == game.position.spot and recent.stayed >= game.book.turn.longest_stay


@register_step
class EndTurn(Step, frozen=True, tag="turn.end"):
    ALWAYS_PLAYED: ClassVar[bool] = True
    began: int

    def run(self, game: Game, source: Source) -> Steps:
        left = max(0, self.began + game.book.turn.days - game.clock.day)
        due = pass_days(game, left, waiting=True)
        game.change(game.clock, in_turn=False)
        source.tell(f"Turn {game.clock.turn} ends on day {game.clock.day}.", kind="books")
        return due


@register_step
class DoChore(Step, frozen=True, tag="turn.chore"):
    chore: Chore
    patients: tuple[int, ...] = ()  # as the turn began; a wound from this turn heals from the next

    def run(self, game: Game, source: Source) -> Steps:
        if self.chore.key != "healing":
            return _CHORES.get(self.chore.key, _own_chore)(game, source, self.chore) or ()
        if (regrowth(game) or self.patients) and _wanted(source, self.chore):
            recover(game, source, [(id, 1) for id in self.patients], hull_turns=1)
        return ()


def _wanted(source: Source, chore: Chore) -> bool:
    return chore.mode == "auto" or ask_yes_or_no(source, "turn.chore", f"{chore.name}?")


def _upkeep(game: Game, source: Source, chore: Chore) -> None:
    if upkeep.daily_mode(game) == "off" and _wanted(source, chore):
        upkeep.charge_a_turn(game, source)


def _travel(game: Game, source: Source, chore: Chore) -> Steps:
    if why := game.grounded:
        return _cannot_travel(game, source, chore, why)
    stay = Option("stay", f"Stay at {game.name_at(game.position.spot)}")
    options = [stay, Option("roll", "Roll a destination")]
    ways = ways_to_threads(game)
    options += [Option(key, way.label, way.detail) for key, way in ways.items()]
    key = _usual_travel(game, ways, may_idle=chore.mode == "ask")
    if chore.mode == "ask":
        key = source.choose(TRAVEL, options, key)
    if key in ways:
        return set_out(game, ways[key].path, place=ways[key].place)
    return () if key == "stay" else [RollDestination()]


def _usual_travel(game: Game, ways: dict[str, TravelOption], may_idle: bool) -> str:
    """The key of the option that default tactics take. They stay nowhere for long."""
    may_stay = not _has_stayed_long(game)
    if may_stay and is_kept_by_a_scene(game):
        return "stay"
    if ways:
        return next(iter(ways))
    has_work = game.port and not (game.port.blacklisted or is_closed(game.records, game.port))
    return "stay" if may_idle and may_stay and has_work else "roll"


def ways_to_threads(game: Game) -> dict[str, TravelOption]:
    """An option for each place that a thread leads to: deadlines first, and then the nearest."""
    by_place: dict[int, list[Thread]] = {}
    for thread in game.open_threads:
        if thread.destination and not thread.hidden:
            by_place.setdefault(thread.destination, []).append(thread)
    ways = []
    for id, threads in list(by_place.items())[:_WAYS_OFFERED]:
        place, due = game.records.get(Place, id), threads[0].deadline
        away = place and not place.hidden and place.spot != game.position.spot
        if place and away and (path := game.chart_rules.way_to(game, place.spot)):
            days = game.chart_rules.days_for(game, path)
            detail = f"{listing(f'“{each.ref}”' for each in threads)}. About {count(days, 'day')}"
            detail += f", with {max(0, due - game.clock.day)} left" if due else ""
            in_time = due >= game.clock.day + days
            order = (0, due) if in_time else (1, days)
            ways.append(
                (order, f"to-{id}", TravelOption(f"Make for {place.ref}", detail, path, id))
            )
            if not in_time and (cut := short_cut_for(game, place, threads)):
                ways.append(((0, due), f"rush-{id}", cut))
    return {key: way for _, key, way in sorted(ways)}


def _cannot_travel(game: Game, source: Source, chore: Chore, why: str) -> Steps:
    source.tell(f"{game.ship.ref} cannot {game.words.fly}: {why}.", hindered="travel")
    if not game.adrift or game.position.signalling:
        return ()
    question = "Send a distress signal? It ends the turn"
    if chore.mode == "auto" or ask_yes_or_no(source, "turn.signal", question, "Send it"):
        return send_signal(game, source)
    return ()


def _repairs(game: Game, source: Source, chore: Chore) -> Steps:
    possible = affordable_repairs(game)
    if not possible:
        if needed := needed_repairs(game):
            source.tell(_why_no_repairs(game, needed), kind="books")
        return ()
    options = [Option(r.key, r.label, game.book.unit.text(r.cost)) for r in possible]
    if len(possible) > 1:
        options.insert(0, Option("all", "All that the crew can afford"))
    options.append(Option("done", "No more repairs"))
    key = source.choose(REPAIRS, options) if chore.mode == "ask" else "all"
    if key != "done":
        repair(game, source, "" if key == "all" else key)
    return () if key in ("all", "done") else [DoChore(chore)]


def _why_no_repairs(game: Game, needed: list[Repair]) -> str:
    if not game.port:
        return "Repairs must wait for a civilised port."
    if game.why_closed(game.port):
        return "Repairs must wait for an open port."
    cheapest = game.book.unit.text(min(each.cost for each in needed))
    return f"Repairs must wait for money. The cheapest costs {cheapest}."


def _anyone_fit(game: Game, source: Source, to: str) -> bool:
    if not game.fit:
        source.tell(f"No one is fit to {to}.", kind="books")
    return bool(game.fit)


def _town(game: Game, source: Source, chore: Chore) -> Steps:
    out = game.port and _anyone_fit(game, source, "go into town") and _wanted(source, chore)
    return [RollOnTable("town.event")] if out else ()


def _trade(game: Game, source: Source, chore: Chore) -> Steps:
    if not (game.port and _anyone_fit(game, source, "trade") and _wanted(source, chore)):
        return ()
    if why := game.why_no_market:
        source.tell(why, hindered="trade")
        return ()
    if (freight := game.bonus("cargo")) < 0:
        source.tell("The crew cannot trade until the hold is repaired.", hindered="trade")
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


def _people(game: Game, source: Source, chore: Chore) -> Steps:
    return someone_calls(game, source) if game.port and _wanted(source, chore) else ()


def _freight(game: Game, source: Source, chore: Chore) -> None:
    if can_load(game):
        next_stop = next((way.path[-1] for way in ways_to_threads(game).values()), None)
        load_freight(game, source, next_stop, asked=chore.mode == "ask")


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
    "people": _people,
    "trade": _trade,
    "freight": _freight,
    "jobs": lambda game, source, chore: [FindWork(asked=chore.mode == "ask")],
    "debts": lambda game, source, chore: repay_what_is_spare(game, source, chore.mode == "ask"),
}
