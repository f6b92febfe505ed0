"""Wounds heal, and a living hull regrows, once in each turn and by the day between turns."""

from collections.abc import Iterable
from typing import ClassVar

from farlane.dice.source import Source
from farlane.rules.crew.members import heal
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.engine.time import DaysPassed, when_days_pass
from farlane.rules.ship.repairs import change_hull
from farlane.rules.story.events import ask_yes_or_no
from farlane.world.crew import Member
from farlane.world.turns import Mode


def regrowth(game: Game) -> int:
    """The Hull that grows back in a turn."""
    return game.bonus("regrowth") if game.ship.hull < game.ship.base_hull else 0


def recover(
    game: Game, source: Source, patients: Iterable[tuple[int, int]], hull_turns: int
) -> None:
    """Each patient is a member's id, with their turns of rest. The sick bay counts only aboard."""
    rested, rate = dict(patients), max(0, 1 + game.bonus("healing"))
    for member in game.living:
        if member.healing and member.id in rested:
            heal(game, source, member, rested[member.id] * (1 if member.ashore else rate))
    change_hull(game, source, regrowth(game) * hull_turns)


def _daily_mode(game: Game) -> Mode:
    return game.daily_mode("healing", "daily-healing")


@when_days_pass
def _heal_between_turns(game: Game, days: DaysPassed) -> Steps:
    """A turn's own days are left to its Healing step, however many they are."""
    if _daily_mode(game) == "off" or game.clock.in_turn:
        return ()
    rested = [(m.id, _count_rest(game, m, days.until - days.since)) for m in game.living]
    patients = tuple((id, turns) for id, turns in rested if turns)
    hull_turns = days.times(game.book.turn.days) if regrowth(game) else 0
    return [HealByDays(patients, hull_turns)] if patients or hull_turns else ()


def _count_rest(game: Game, member: Member, days: int) -> int:
    """The whole turns that these days complete. The fit keep no days towards a later wound."""
    total = member.days_rested + days if member.healing else 0
    turns, left = divmod(total, game.book.turn.days)
    if left != member.days_rested:
        game.change(member, days_rested=left)
    return turns


@register_step
class HealByDays(Step, frozen=True, tag="turn.heal"):
    ALWAYS_PLAYED: ClassVar[bool] = True
    patients: tuple[tuple[int, int], ...] = ()
    hull_turns: int = 0

    def run(self, game: Game, source: Source) -> Steps:
        asked = _daily_mode(game) == "ask"
        if not asked or ask_yes_or_no(source, "turn.chore", "Healing?"):
            recover(game, source, self.patients, self.hull_turns)
        return ()
