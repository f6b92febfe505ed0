"""The one way for days to pass. It returns the steps that fall due."""

from collections.abc import Callable
from typing import NamedTuple

from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.registry import Registry
from farlane.rules.engine.steps import Steps
from farlane.wording import count

DAYS_IN_A_MONTH = 30


class DaysPassed(NamedTuple):
    """The days after ``since``, up to and including ``until``. There may be none."""

    since: int
    until: int
    waiting: bool  # the crew has let them go by, and nothing else is under way

    def times(self, every: int) -> int:
        """How often something came round that does so every so many days, counting from day 0."""
        return self.until // every - self.since // every


FallsDue = Callable[[Game, DaysPassed], Steps]
_FALLS_DUE = Registry[str, FallsDue]()


def when_days_pass(due: FallsDue) -> FallsDue:
    """Register a function that says which steps fall due."""
    return _FALLS_DUE.add(f"{due.__module__}.{due.__name__}", due)


def pass_days(game: Game, days: int, *, waiting: bool = False) -> Steps:
    """Play the steps that it returns before anything else that follows."""
    since = game.clock.day
    passed = DaysPassed(since, game.change(game.clock, day=since + days).day, waiting)
    # By name, so that their order does not depend on which module was imported first.
    return [step for _, due in sorted(_FALLS_DUE.items()) for step in due(game, passed)]


def _lose_days(effect: Effect) -> Steps:
    if (days := effect.amount("Days lost")) <= 0:
        return ()
    due = pass_days(effect.game, days)
    words = f"{count(days, 'day')} lost. It is day {effect.game.clock.day}."
    effect.source.tell(words, aside=words)
    return due


register_effects({"days": _lose_days})
