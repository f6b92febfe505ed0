"""Play a ship fight in a campaign, one move to a step."""

from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Source
from farlane.rules.fights.endings import FightOver, leave_the_scene
from farlane.rules.fights.narration import tell_changes
from farlane.rules.fights.rounds import passed_over, step
from farlane.rules.fights.situation import keep, matchup_of, state_of
from farlane.rules.fights.state import State
from farlane.rules.fights.stations import roll_call
from farlane.rules.game import Game
from farlane.rules.step import PacedStep, Steps
from farlane.wording import count, listing
from farlane.world.pirates import Encounter, Fight


def begin(game: Game, source: Source, fight: Fight) -> Steps:
    tidy(game)
    game.records.put(fight)
    enemies = listing(f"{v.name} ({count(v.hits, 'hit')})" for v in fight.enemies)
    source.tell(f"To stations! {game.ship.name} faces {enemies}.")
    source.tell(roll_call(game, matchup_of(game, fight).words), kind="books")
    return [FightMove(opens_round=True)]


def tidy(game: Game) -> None:
    """Clear away an encounter or a fight that is over, or was called off."""
    if encounter := game.records.get(Encounter):
        game.records.delete(encounter)
    if fight := game.records.get(Fight):
        leave_the_scene(game, fight)


class FightMove(PacedStep, frozen=True, tag="fight.move"):
    """The Fight record says whose move it is."""

    PROCEDURE: ClassVar[str] = "fight"

    def run(self, game: Game, source: Source) -> Steps:
        return _play(game, source, skipped=False)

    def skip(self, game: Game, source: Source) -> Steps:
        return _play(game, source, skipped=True)


def _play(game: Game, source: Source, skipped: bool) -> Steps:
    fight = game.records.get(Fight)
    if fight is None:
        return ()
    matchup = matchup_of(game, fight)
    before = state_of(fight, matchup)
    if before.ending:
        return _next(before)
    if before.between_rounds:
        fight = replace(fight, round=fight.round + 1)
        source.tell(f"Round {fight.round}.", kind="round")
    after = passed_over(before, matchup) if skipped else step(before, matchup, source)
    tell_changes(game, source, fight, matchup, before, after)
    keep(game, fight, after)
    return _next(after)


def _next(state: State) -> Steps:
    return [FightOver(state.ending) if state.ending else FightMove(state.between_rounds)]
