"""What each option of a waiting question does to the crew's chances, against pirates.

It reads only the Encounter, the Fight, the ship and the crew, none of which holds a secret.
"""

from collections.abc import Sequence
from functools import partial

from farlane.dice.questions import Draw, Question
from farlane.dice.source import Source
from farlane.odds.fights.advisor import PAID, Advisor, DeckCrew, Prospect
from farlane.odds.resuming import Resumed, leads_to
from farlane.rules.fights import rounds
from farlane.rules.fights.playing import FightMove
from farlane.rules.fights.situation import deck_opponent, matchup_of, state_of
from farlane.rules.fights.state import State
from farlane.rules.game import Game
from farlane.rules.pirates import parley
from farlane.rules.pirates.company import Visit
from farlane.rules.pirates.encounters import Answer
from farlane.rules.step import Step
from farlane.world.pirates import Encounter, Fight


def advise(game: Game, step: Step, question: Question, tape: Sequence[Draw]) -> Advisor | None:
    """The advisor never touches the game again. It may leave out options that risk nothing."""
    if question.kind != "choice":
        return None
    keys = [option.key for option in question.options]
    if isinstance(step, FightMove) and (fight := game.records.get(Fight)):
        return _in_a_fight(game, fight, question, tape)
    met = game.records.get(Encounter)
    if isinstance(step, Answer | Visit) and met and met.fleet:
        return _at_the_hail(game, met, keys if isinstance(step, Answer) else ["fight"])
    return None


def _deck_crew(game: Game) -> DeckCrew:
    return DeckCrew(tuple(game.fit), game.bonus("repel"), game.book)


def _in_a_fight(
    game: Game, fight: Fight, question: Question, tape: Sequence[Draw]
) -> Advisor | None:
    matchup, boarder = matchup_of(game, fight), deck_opponent(fight)
    state = state_of(fight, matchup)
    if boarder is None or not leads_to(question, tape, partial(rounds.step, state, matchup)):
        return None
    crippled = next((v for v in fight.enemies if v.hits and not v.engines), boarder)

    def taking(key: str, source: Source) -> State:
        return rounds.step(state, matchup, Resumed(tape, key, source))

    prospects = {}
    for key in (option.key for option in question.options):
        target = key.removeprefix("engines:")
        prize = fight.enemies[int(target)] if target.isdigit() else crippled
        prospects[key] = Prospect(partial(taking, key), boarder.boarders, prize.boarders)
    return Advisor(prospects, matchup, _deck_crew(game))


def _at_the_hail(game: Game, met: Encounter, keys: Sequence[str]) -> Advisor:
    matchup, book = matchup_of(game, parley.fight_with(met)), game.book
    voice, credits = parley.speaker(game), game.company.credits

    def taking(met: Encounter, key: str, source: Source) -> State | str:
        if key == "talk":
            _, met = parley.talk(met, voice, book, source)
            key = "pay" if parley.can_pay(met, credits) else "fight"
        if key in ("fight", "flee"):
            return state_of(parley.fight_with(met, fleeing=key == "flee"), matchup)
        return PAID if key == "pay" else "surrendered"

    lead = met.fleet[0].boarders
    prospects = {key: Prospect(partial(taking, met, key), lead, lead) for key in keys}
    return Advisor(prospects, matchup, _deck_crew(game))
