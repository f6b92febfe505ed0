"""What each option of a decision in a duel or a deck fight does to the chance of winning."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from farlane.dice.distribution import PastBudget
from farlane.dice.questions import Draw, Question
from farlane.dice.source import Source
from farlane.odds.chain import chances
from farlane.odds.duels import SIMULATED_STEPS, DuelChain
from farlane.odds.result import Odds, simulate
from farlane.odds.resuming import Resumed, leads_to
from farlane.rules.game import Game
from farlane.rules.melee.boarding import Boarding
from farlane.rules.melee.deck import Deck, drawn_up, ending_of
from farlane.rules.melee.duel import Bout
from farlane.rules.melee.duelling import DuelStep
from farlane.rules.melee.fighting import HOW, DeckStep
from farlane.rules.melee.orders import GIVE_UP
from farlane.rules.melee.records import WINS, DeckFight
from farlane.rules.melee.sheets import bout_of, deck_in_play, duel_in_play, pair_of
from farlane.rules.melee.skirmish import Skirmish
from farlane.rules.step import Step

WIN, LOSE = "The crew wins", "The crew loses"

# Work for all the options together: steps of a duel, and deck fights times their fighters.
_QUICK_STEPS = 8000
_QUICK_DECK = 1600
_FULL_DECK = 60_000

# For each option's key, a way to turn a source into one that first takes that option.
Answers = dict[str, Callable[[Source], Source]]


class Advisor(Protocol):
    """Neither method touches the campaign. Later decisions are taken by default tactics."""

    def estimate(self) -> dict[str, Odds]:
        """At once."""

    def exact(self) -> dict[str, Odds]:
        """In a few seconds. A deck fight, or a duel past the budget, is simulated even so."""


def advise(game: Game, step: Step, question: Question, tape: Sequence[Draw]) -> Advisor | None:
    """None unless the question is a decision in a duel or a deck fight."""
    if question.kind != "choice":
        return None
    if isinstance(step, Boarding | Skirmish) and question.ask.key == HOW:
        fight = drawn_up(game.living, step.foes, step.stakes, game.bonus("repel"), game.book)
        if ending_of(fight):
            return None
        return _DeckAdvisor(Deck(fight, game.book), fight, {"run": lambda source: source})
    answers: Answers = {o.key: partial(Resumed, tuple(tape), o.key) for o in question.options}
    if isinstance(step, DuelStep) and (duel := duel_in_play(game)):
        bout = bout_of(duel)
        chain = DuelChain(pair_of(game, duel), game.book, favoured=1 - bout.striker)
        if bout.winner is None and leads_to(question, tape, partial(chain.step, bout)):
            return _DuelAdvisor(chain, bout, answers)
    if isinstance(step, DeckStep) and (going := deck_in_play(game)) and not ending_of(going):
        deck = Deck(going, game.book)
        if leads_to(question, tape, partial(deck.advance, going)):
            return _DeckAdvisor(deck, going, answers)
    return None


class _DuelAdvisor:
    def __init__(self, chain: DuelChain, bout: Bout, answers: Answers) -> None:
        self._chain, self._bout, self._answers = chain, bout, answers

    def _taking(self, key: str, source: Source) -> Bout:
        return self._chain.step(self._bout, self._answers[key](source))

    def _simulated(self, steps: int) -> dict[str, Odds]:
        share = steps // len(self._answers)
        return {k: self._chain.simulated(partial(self._taking, k), share) for k in self._answers}

    def estimate(self) -> dict[str, Odds]:
        return self._simulated(_QUICK_STEPS)

    def exact(self) -> dict[str, Odds]:
        chain = self._chain
        try:
            return {
                key: chain.odds(chances(partial(self._taking, key), chain.work))
                for key in self._answers
            }
        except PastBudget:
            return self._simulated(SIMULATED_STEPS)


class _DeckAdvisor:
    def __init__(self, deck: Deck, fight: DeckFight, answers: Answers) -> None:
        self._deck, self._fight, self._answers = deck, fight, answers

    def estimate(self) -> dict[str, Odds]:
        return self._simulated(_QUICK_DECK)

    def exact(self) -> dict[str, Odds]:
        return self._simulated(_FULL_DECK)

    def _simulated(self, work: int) -> dict[str, Odds]:
        played = sum(key != GIVE_UP for key in self._answers)
        trials = max(5, work // (played * len(self._fight.fighters)))
        return {key: self._odds(key, trials) for key in self._answers}

    def _odds(self, key: str, trials: int) -> Odds:
        if key == GIVE_UP:
            return Odds({WIN: 0.0, LOSE: 1.0})
        odds = simulate(partial(self._played, key), trials)
        return Odds({WIN: 0.0, LOSE: 0.0, **odds.outcomes}, False, odds.margin, trials)

    def _played(self, key: str, source: Source) -> str:
        fight, _ = self._deck.advance(self._fight, self._answers[key](source))
        return WIN if self._deck.play_out(fight, source).ending in WINS else LOSE
