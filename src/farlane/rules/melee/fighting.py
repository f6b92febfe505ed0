"""The steps of a deck fight, from the question of how it is played to its end."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.errors import Refusal
from farlane.rules.game import Game
from farlane.rules.melee.aftermath import Aftermath, Report, aftermath_of
from farlane.rules.melee.deck import Deck, drawn_up, ending_of
from farlane.rules.melee.narration import Narrator
from farlane.rules.melee.records import Act, DeckFight, Stakes
from farlane.rules.melee.sheets import deck_in_play
from farlane.rules.step import PacedStep, Steps
from farlane.wording import count
from farlane.world.crew import Member

HOW = "deck.how"


def check_deck_free(game: Game) -> None:
    if game.records.get(DeckFight):
        raise Refusal("A deck fight is already going on. Finish it, or call it off, first.")


def engage(
    game: Game, source: Source, foes: Sequence[Member], stakes: Stakes, asked: bool = True
) -> Steps:
    """Begin a deck fight. The first foe leads."""
    if not foes:
        raise Refusal("A deck fight needs at least one foe.")
    check_deck_free(game)
    leader = foes[0].name
    if not game.has_crew_sheets:
        return [Report(stakes, leader)]
    if not game.fit:
        source.tell("No one is fit to fight, and it is over before it starts.")
        return [Aftermath(stakes, "gave up", leader)]
    if asked and _with_miniatures(source, stakes, len(game.fit), len(foes)):
        return [Report(stakes, leader)]
    fight = drawn_up(game.living, foes, stakes, game.bonus("repel"), game.book)
    Narrator(game.book, source).opening(fight)
    game.records.put(fight)
    return [DeckStep()]


def _with_miniatures(source: Source, stakes: Stakes, crew: int, foes: int) -> bool:
    sides = f"{crew} of the crew against {count(foes, 'foe')}."
    ask = Ask(HOW, f"{stakes.title}: how is it settled?", Audience.CREW, detail=sides)
    options = [
        Option("run", "Farlane runs it", "A few rounds on the deck plan"),
        Option("miniatures", "We play it with miniatures", "Then say who won, and who fell"),
    ]
    return source.choose(ask, options) == "miniatures"


class DeckStep(PacedStep, frozen=True, tag="deck.step"):
    """The first act in the queue of the fight in play."""

    PROCEDURE: ClassVar[str] = "deck"

    def run(self, game: Game, source: Source) -> Steps:
        if (fight := deck_in_play(game)) is None:
            return ()
        if not ending_of(fight):
            fight, event = Deck(fight, game.book).advance(fight, source)
            if event:
                narrator = Narrator(game.book, source, fight.said)
                narrator.event(fight, event)
                fight = replace(fight, said=narrator.said)
        return _carry_on(game, source, fight)

    def skip(self, game: Game, source: Source) -> Steps:
        """The act is passed over. Skipping the crew's orders passes over the whole round."""
        if (fight := deck_in_play(game)) is None:
            return ()
        rounds = fight.round + (fight.queue[0].kind == "orders")
        return _carry_on(
            game, source, replace(fight, round=rounds, queue=fight.queue[1:] or (Act("orders"),))
        )


def _carry_on(game: Game, source: Source, fight: DeckFight) -> Steps:
    if (ending := ending_of(fight)) is None:
        game.records.put(fight)
        return [DeckStep(opens_round=fight.queue[0].kind == "orders" and fight.round > 0)]
    Narrator(game.book, source).ending(fight, ending)
    game.records.put(replace(fight, ending=ending, queue=()))
    return [aftermath_of(fight, ending)]
