"""The user's own clocks, which move by hand or with the days."""

from farlane.dice.source import Source
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.factions.news import publish, tell_news
from farlane.rules.story.triggers import triggered
from farlane.world.factions import Countdown


def _steps_between(countdown: Countdown, since: int, until: int) -> int:
    every, start = countdown.every, countdown.since
    return (until - start) // every - (since - start) // every if every else 0


def is_due(countdown: Countdown, since: int, until: int) -> bool:
    return countdown.progress < countdown.steps and _steps_between(countdown, since, until) > 0


def tick(game: Game, source: Source, countdown: Countdown, steps: int, day: int) -> Steps:
    """A full one stays full, until it is wound back or removed."""
    progress = max(0, min(countdown.steps, countdown.progress + steps))
    if progress == countdown.progress:
        return ()
    countdown = game.change(countdown, progress=progress)
    if progress == countdown.steps:
        return filled(game, source, countdown, day)
    secret = countdown.moves_in_secret
    source.tell(f"{countdown.ref}: {progress} of {countdown.steps}.", secret=secret, kind="books")
    return ()


def filled(game: Game, source: Source, countdown: Countdown, day: int) -> Steps:
    text = countdown.outcome or f"Time has run out: {countdown.ref}."
    secret = countdown.moves_in_secret
    news = publish(game, text, day, place=countdown.place, major=True, secret=secret)
    tell_news(game, source, news)
    return triggered(game, "clock", secret=secret)


@register_step
class TickCountdowns(Step, frozen=True, tag="countdown.tick"):
    since: int
    until: int

    def run(self, game: Game, source: Source) -> Steps:
        rolls: list[Step] = []
        for each in game.records.all(Countdown):
            if is_due(each, self.since, self.until):
                last_step = self.since - (self.since - each.since) % each.every
                fills = last_step + (each.steps - each.progress) * each.every
                steps = _steps_between(each, self.since, self.until)
                rolls += tick(game, source, each, steps, min(fills, self.until))
        return rolls
