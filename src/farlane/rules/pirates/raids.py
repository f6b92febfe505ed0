"""Pirates who attack unasked: on a trip, or in answer to a distress signal."""

from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules.events import Consult, Context
from farlane.rules.fights.narration import about
from farlane.rules.fights.playing import begin
from farlane.rules.game import Game
from farlane.rules.pirates import parley
from farlane.rules.pirates.encounters import hail, introduce, pirate_mode
from farlane.rules.pirates.fleets import roll_fleet, roll_intent
from farlane.rules.step import Step, Steps
from farlane.world.pirates import Encounter

AMBUSH = Ask("pirates.ambush", "Surprise", Audience.CREW)
HOW = Ask("pirates.how", "Pirates attack", Audience.CREW)


class Raid(Step, frozen=True, tag="pirates.raid"):
    PROCEDURE: ClassVar[str] = "encounter"
    context: Context = Context()

    def run(self, game: Game, source: Source) -> Steps:
        rules, mode = game.book.pirates, pirate_mode(game)
        ways = [Option("play", "Play it here"), Option("table", "We'll say how it went")]
        if mode == "off" or (mode == "ask" and source.choose(HOW, ways) == "table"):
            return [Consult("raid.outcome", self.context)]
        fleet = roll_fleet(game, source, rules.raiders)
        met = Encounter(attitude="attack", intent=roll_intent(game.book, source), fleet=fleet)
        # A crew that is waiting for an answer to its signal is watching the scope.
        if game.position.signalling or not _surprised(game, source):
            return hail(met, game, source)
        source.tell(about("pirates.ambush", fleet[0], game, source))
        introduce(met, game, source)
        aimed = (replace(fleet[0], aimed=True), *fleet[1:])
        return begin(game, source, replace(parley.fight_with(met), enemies=aimed, primed=False))


def _surprised(game: Game, source: Source) -> bool:
    rules = game.book.pirates
    return source.classed(
        AMBUSH,
        rules.ambush_dice,
        lambda total: total <= rules.ambush_on,
        lambda caught: "The crew is surprised" if caught else "You see them coming",
    )
