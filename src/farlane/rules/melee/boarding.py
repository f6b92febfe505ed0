"""A boarding: the deck fight that ends a ship fight, and the chance of winning it."""

from collections.abc import Sequence
from typing import ClassVar

from farlane.dice.seeded import Seeded
from farlane.dice.source import Audience, Source
from farlane.dice.tables import Outcome
from farlane.rulebook.book import Rulebook
from farlane.rules.events import Context
from farlane.rules.game import Game
from farlane.rules.melee.deck import Deck, drawn_up
from farlane.rules.melee.fighting import engage
from farlane.rules.melee.records import WINS, Stakes
from farlane.rules.step import Step, Steps
from farlane.world.crew import Member
from farlane.world.pirates import Boarders


class Boarding(Step, frozen=True, tag="deck.boarding"):
    """The deck fight and its whole aftermath."""

    PROCEDURE: ClassVar[str] = "deck"
    boarders: Boarders
    attacking: bool = False  # the crew boards the enemy
    won: tuple[str, ...] = ()  # more effects, if the crew wins

    @property
    def foes(self) -> tuple[Member, ...]:
        return self.boarders.captain, *self.boarders.party

    @property
    def stakes(self) -> Stakes:
        ship, rival = self.boarders.ship, self.boarders.rival
        return Stakes(
            title=f"Boarding {ship}" if self.attacking else f"Boarders from {ship}",
            attacking=self.attacking,
            pirates=True,
            rival=rival,
            won=Outcome(effects=self.won),
            context=Context(rival=rival, reason=f"Taken from {ship}", audience=Audience.WORLD),
        )

    def run(self, game: Game, source: Source) -> Steps:
        return engage(game, source, self.foes, self.stakes)


def holding_chance(
    crew: Sequence[Member],
    boarders: Boarders,
    attacking: bool,
    repel: int,
    book: Rulebook,
    trials: int,
) -> float:
    """The share of simulated deck fights that the crew wins, by default tactics."""
    boarding = Boarding(boarders, attacking)
    fight = drawn_up(crew, boarding.foes, boarding.stakes, repel, book)
    deck, source = Deck(fight, book), Seeded("holding")
    endings = (deck.play_out(fight, source).ending for _ in range(trials))
    return sum(ending in WINS for ending in endings) / trials
