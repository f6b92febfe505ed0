"""Eating as the days pass, and going hungry when there is nothing to eat."""

from farlane.dice.source import Source
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.sea import provisions, status
from farlane.rules.story.events import RollOnTable
from farlane.wording import count
from farlane.world.sea import Sailing

# A house table may never leave the crew unfit, and a long wait must still end.
_MOST_ROLLS = 100


def _lives_on_stores(game: Game) -> bool:
    return provisions.are_counted(game) and not status.in_port(game)


def hunger_roll(game: Game) -> list[Step]:
    """For one day of rest."""
    starving = _lives_on_stores(game) and provisions.are_gone(game) and game.fit
    return [RollOnTable("aether.hunger")] if starving else []


def eat(game: Game, days: int) -> list[Step]:
    """A course stops for the crew to think again when they run low, and when they run out."""
    if not _lives_on_stores(game):
        return []
    had, were_low = game.the(Sailing).provisions, provisions.are_low(game)
    left = game.change(game.the(Sailing), provisions=max(0, had - days)).provisions
    if (had and not left) or (provisions.are_low(game) and not were_low):
        game.change(game.the(Sailing), eventful=True)
        return [WarnOfStores()]
    return []


def eat_or_go_hungry(game: Game, days: int, rolls: int = 0) -> list[Step]:
    """For days of rest. Each that begins with no provisions brings a roll."""
    unfed = days - game.the(Sailing).provisions
    warning = eat(game, days)
    roll = hunger_roll(game) if unfed > 0 else []
    return [*warning, *roll, GoHungry(unfed, rolls + 1)] if roll else warning


@register_step
class WarnOfStores(Step, frozen=True, tag="sea.stores"):
    def run(self, game: Game, source: Source) -> Steps:
        if left := game.the(Sailing).provisions:
            source.tell(f"There are provisions for only {count(left, 'more day')}.")
        else:
            source.tell("The provisions are gone. Hungry rowers make half their rate.")
        return ()


@register_step
class GoHungry(Step, frozen=True, tag="sea.hunger"):
    """Follows a roll for hunger, which may have brought food."""

    days: int  # still to be fed, counting the one that was rolled for
    rolls: int  # made so far

    def run(self, game: Game, source: Source) -> Steps:
        food = game.the(Sailing).provisions
        days = self.days if food else self.days - 1
        if self.rolls >= _MOST_ROLLS and days > food:
            unfed = count(days - food, "more day")
            source.tell(f"The crew goes hungry for {unfed}, with no more rolls.", kind="books")
            return eat(game, days)
        return eat_or_go_hungry(game, days, self.rolls)
