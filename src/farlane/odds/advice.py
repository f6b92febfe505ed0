"""What each option of a waiting question does to the crew's chances."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from farlane.dice.distribution import PastBudget
from farlane.dice.notation import Dice
from farlane.dice.play import Answerer, PlaySource, Unanswered
from farlane.dice.questions import Draw, Question
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Ask, Audience, Group, Option, Source, T
from farlane.odds.chain import NEVER_ENDS, WorkBudget, chances
from farlane.odds.melee import SIMULATED_STEPS, DuelChain
from farlane.odds.result import Odds, margin_of, sampled, simulate
from farlane.odds.ship_fight import play_out, summed
from farlane.odds.ship_fight_solver import FightSolver, path_cost
from farlane.rulebook.book import Rulebook
from farlane.rules.crew.throws import WHO
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step
from farlane.rules.melee.deck_fight import DeckRunner, ending_of, new_deck_fight
from farlane.rules.melee.deck_steps import HOW, Boarding, DeckStep, Skirmish
from farlane.rules.melee.deck_tactics import GIVE_UP
from farlane.rules.melee.duel import DuelState
from farlane.rules.melee.duel_steps import DuelStep
from farlane.rules.melee.in_play import deck_in_play, duel_in_play, duel_state, pair_of
from farlane.rules.melee.records import WINS, DeckFight
from farlane.rules.pirates.encounter import best_speaker, can_pay, fight_with, talk
from farlane.rules.pirates.encounter_steps import AnswerHail
from farlane.rules.pirates.visits import PirateVisit
from farlane.rules.ship_fight.campaign_state import deck_opponent, matchup_of, state_of
from farlane.rules.ship_fight.moves import play_move
from farlane.rules.ship_fight.state import FightState, Matchup
from farlane.rules.ship_fight.steps import FightMove
from farlane.rules.trade.losses import at_risk
from farlane.world.crew import Member
from farlane.world.pirates import Boarders, Encounter, Fight

_PAID = "paid"
# What each end of a ship fight is called, the good ones first.
_WORDS = {
    "won": "Win",
    "fled": "Get away",
    "jettisoned": "Get away, less the cargo",
    _PAID: "Pay and go",
    "surrendered": "Robbed, but unhurt",
    "beaten": "Beaten on deck",
    "destroyed": "Ship destroyed",
    NEVER_ENDS: "Stalemate",
}
_HEADLINES = [_WORDS[ending] for ending in ("won", "fled", "jettisoned", _PAID, "surrendered")]
_CREW_WINS, _CREW_LOSES = "The crew wins", "The crew loses"

# Work for all the options together: steps of a duel, and deck fights times their fighters.
_QUICK_STEPS = 8000
_QUICK_DECK = 1600
_FULL_DECK = 60_000
_MOST_TRIALS = 10_000
_MOVES_TO_START = 5

# For each option's key, a function that wraps a source so that it first takes that option.
_Answers = dict[str, Callable[[Source], Source]]


class _Effort(NamedTuple):
    budget: int  # for exact odds
    moves: int  # to simulate in all, past that budget
    longest: int  # moves of one simulated fight
    deck_fights: int


_QUICK = _Effort(budget=12_000, moves=6_000, longest=400, deck_fights=60)
_FULL = _Effort(budget=1_000_000, moves=250_000, longest=5_000, deck_fights=1_000)


class Advisor(NamedTuple):
    """Each gives the odds by the option's key, if the crew keeps to default tactics afterwards.

    Neither touches the campaign. Options that risk nothing may be left out.
    """

    estimate: Callable[[], dict[str, Odds]]  # at once
    exact: Callable[[], dict[str, Odds]]  # in a few seconds; a deck fight is simulated even so


def advise(game: Game, step: Step, question: Question, tape: Sequence[Draw]) -> Advisor | None:
    """None unless the question is a decision in an encounter or a fight."""
    if question.kind != "choice":
        return None
    keys = [option.key for option in question.options]
    if isinstance(step, FightMove) and (fight := game.records.get(Fight)):
        return _in_a_ship_fight(game, fight, question, tape)
    if isinstance(step, AnswerHail | PirateVisit):
        encounter = game.records.get(Encounter)
        keys = keys if isinstance(step, AnswerHail) else ["fight"]
        thrower = step.thrower if isinstance(step, AnswerHail) else 0
        if encounter and encounter.fleet and question.ask.key != WHO.key:
            return _at_the_hail(game, encounter, keys, thrower)
        return None
    if isinstance(step, Boarding | Skirmish) and question.ask.key == HOW:
        crew = game.sheets_of(game.aboard)
        new = new_deck_fight(crew, step.foes, step.stakes, game.bonus("repel"), game.book)
        if not ending_of(new):
            return _deck_advisor(DeckRunner(new, game.book), new, {"run": lambda source: source})
    answers: _Answers = {key: partial(_Resumed, tuple(tape), key) for key in keys}
    if isinstance(step, DuelStep) and (duel := duel_in_play(game)):
        state = duel_state(duel)
        chain = DuelChain(pair_of(game, duel), game.book, favoured=1 - state.striker)
        move = partial(chain.rest_of_move, state, duel.blow)
        if state.winner is None and _still_asks(question, tape, move):
            return _duel_advisor(chain, move, answers)
    if isinstance(step, DeckStep) and (deck := deck_in_play(game)) and not ending_of(deck):
        runner = DeckRunner(deck, game.book)
        if _still_asks(question, tape, partial(runner.advance, deck)):
            return _deck_advisor(runner, deck, answers)
    return None


def _replayed(tape: Sequence[Draw]) -> Source:
    """It answers from the tape, and then raises ``Unanswered``."""
    return PlaySource(Answerer(SeededSource("no one"), by_hand=tuple(Audience)), tape)


def _still_asks(question: Question, tape: Sequence[Draw], rule: Callable[[Source], object]) -> bool:
    """Whether the rule still asks this question. An edit since it was asked can change that."""
    try:
        rule(_replayed(tape))
    except Unanswered as waiting:
        return waiting.question.signature == question.signature
    return False


class _Resumed(Source):
    """Answers from the tape, then with ``option``, and from there on from another source."""

    def __init__(self, tape: Sequence[Draw], option: str, onward: Source) -> None:
        self._now = _replayed(tape)
        self._option, self._onward = option, onward

    def choose(self, ask: Ask, options: Sequence[Option], default: str = "") -> str:
        try:
            return self._now.choose(ask, options, default)
        except Unanswered:
            self._now = self._onward
            return self._option

    def throw(self, ask: Ask, dice: Dice, target: int) -> bool:
        return self._now.throw(ask, dice, target)

    def roll_grouped(
        self,
        ask: Ask,
        dice: Dice,
        classify: Callable[[int], Group],
        describe: Callable[[Group], str] = str,
    ) -> Group:
        return self._now.roll_grouped(ask, dice, classify, describe)

    def roll(self, ask: Ask, dice: Dice) -> int:
        return self._now.roll(ask, dice)

    def pick(self, ask: Ask, items: Sequence[T], describe: Callable[[T], str] = str) -> T:
        return self._now.pick(ask, items, describe)


class _Prospect(NamedTuple):
    """Where one option of an encounter or a ship fight leads."""

    taken: Callable[[Source], FightState | str]  # the fight that follows, or how it all ends
    boarders: Boarders  # who would come aboard
    prize: Boarders  # whom the crew would board


def _in_a_ship_fight(
    game: Game, fight: Fight, question: Question, tape: Sequence[Draw]
) -> Advisor | None:
    matchup, boarder = matchup_of(game, fight), deck_opponent(fight)
    state = state_of(fight, matchup)
    if boarder is None or not _still_asks(question, tape, partial(play_move, state, matchup)):
        return None
    crippled = next((v for v in fight.enemies if v.hits and not v.engines), boarder)

    def taking(key: str, source: Source) -> FightState:
        return play_move(state, matchup, _Resumed(tape, key, source))

    prospects = {}
    for key in (option.key for option in question.options):
        target = key.removeprefix("engines:")
        prize = fight.enemies[int(target)] if target.isdigit() else crippled
        prospects[key] = _Prospect(partial(taking, key), boarder.boarders, prize.boarders)
    return _ship_fight_advisor(game, prospects, matchup)


def _at_the_hail(game: Game, encounter: Encounter, keys: Sequence[str], thrower: int) -> Advisor:
    matchup, book = matchup_of(game, fight_with(encounter)), game.book
    speaker, credits = best_speaker(game, thrower), game.company.credits
    laden = bool(at_risk(game))

    def taking(encounter: Encounter, key: str, source: Source) -> FightState | str:
        if key == "talk":
            _, encounter = talk(encounter, speaker, book, source)
            in_kind = laden and encounter.attitude == "extortion"
            key = "pay" if in_kind or can_pay(encounter, credits) else "fight"
        if key in ("fight", "flee"):
            return state_of(fight_with(encounter, fleeing=key == "flee"), matchup)
        return {"surrender": "surrendered", "jettison": "jettisoned"}.get(key, _PAID)

    lead = encounter.fleet[0].boarders
    prospects = {key: _Prospect(partial(taking, encounter, key), lead, lead) for key in keys}
    return _ship_fight_advisor(game, prospects, matchup)


def _ship_fight_advisor(
    game: Game, prospects: Mapping[str, _Prospect], matchup: Matchup
) -> Advisor:
    """A boarding counts as won or lost by simulated deck fights, so odds with one aren't exact."""
    crew, repel, book = game.sheets_of(game.fit), game.bonus("repel"), game.book

    def advice(effort: _Effort) -> dict[str, Odds]:
        solver, options = FightSolver(matchup, WorkBudget(effort.budget)), len(prospects)
        won_on_deck: dict[tuple[int, bool], float] = {}
        trials = effort.deck_fights

        def deck_chance(foes: Boarders, attacking: bool) -> float:
            if (key := (id(foes), attacking)) not in won_on_deck:
                boarding = Boarding(foes, attacking)
                won_on_deck[key] = boarding_win_chance(crew, boarding, repel, book, trials)
            return won_on_deck[key]

        def odds(prospect: _Prospect) -> Odds:
            try:
                share = WorkBudget(effort.budget // options)
                found = _solved(chances(prospect.taken, share, path_cost(matchup)), solver)
            except PastBudget:
                found = _simulated(prospect, matchup, effort.moves // options, effort.longest)
            return _in_words(_with_boardings_decided(found, prospect, deck_chance, trials))

        return {key: odds(prospect) for key, prospect in prospects.items()}

    return Advisor(partial(advice, _QUICK), partial(advice, _FULL))


def _simulated(prospect: _Prospect, matchup: Matchup, moves: int, longest: int) -> Odds:
    source = SeededSource("advice")
    endings: list[str] = []
    while moves > 0 and len(endings) < _MOST_TRIALS:
        start = prospect.taken(source)
        if isinstance(start, FightState):
            start, _, _, played = play_out(start, matchup, source, longest)
            moves -= played
        endings.append(start)
        moves -= _MOVES_TO_START
    return sampled(endings)


def _solved(results: Mapping[FightState | str, float], solver: FightSolver) -> Odds:
    endings: list[tuple[str, float]] = []
    starts: dict[FightState, float] = {}
    for result, chance in results.items():
        if isinstance(result, str):
            endings.append((result, chance))
        elif result.ending:
            endings.append((result.ending, chance))
        else:
            starts[result] = chance
    if starts:
        endings += [(ending, chance) for (ending, _), chance in solver.endings(starts).items()]
    return Odds(summed(endings))


def _with_boardings_decided(
    odds: Odds, prospect: _Prospect, deck_chance: Callable[[Boarders, bool], float], trials: int
) -> Odds:
    """Share out the boardings between won and lost."""
    outcomes, margin = defaultdict(float, odds.outcomes), odds.margin
    for ending, foes in (("boarded", prospect.boarders), ("boarding", prospect.prize)):
        if chance := outcomes.pop(ending, 0):
            won = deck_chance(foes, ending == "boarding")
            outcomes["won"] += chance * won
            outcomes["beaten"] += chance * (1 - won)
            margin += chance * margin_of(won * trials, trials)
    exact = odds.exact and not margin
    return Odds(outcomes, exact, margin, 0 if exact else odds.trials or trials)


def _in_words(odds: Odds) -> Odds:
    """The likeliest way to come through is first. If there is none, that is a Win at 0."""
    chances = {words: odds.outcomes.get(name, 0.0) for name, words in _WORDS.items()}
    first = max(_HEADLINES, key=chances.__getitem__)
    rest = {words: chance for words, chance in chances.items() if chance > 1e-9}
    return odds.with_outcomes({first: chances[first], **rest})


def boarding_win_chance(
    crew: Sequence[Member], boarding: Boarding, repel: int, book: Rulebook, trials: int
) -> float:
    """The share of simulated deck fights that the crew wins, by default tactics."""
    fight = new_deck_fight(crew, boarding.foes, boarding.stakes, repel, book)
    deck, source = DeckRunner(fight, book), SeededSource("holding")
    endings = (deck.play_out(fight, source).ending for _ in range(trials))
    return sum(ending in WINS for ending in endings) / trials


def _duel_advisor(
    chain: DuelChain, move: Callable[[Source], DuelState], answers: _Answers
) -> Advisor:
    def taking(key: str, source: Source) -> DuelState:
        return move(answers[key](source))

    def simulated(steps: int) -> dict[str, Odds]:
        share = steps // len(answers)
        return {key: chain.simulated(partial(taking, key), share) for key in answers}

    def exact() -> dict[str, Odds]:
        try:
            return {key: chain.odds(chances(partial(taking, key), chain.work)) for key in answers}
        except PastBudget:
            return simulated(SIMULATED_STEPS)

    return Advisor(partial(simulated, _QUICK_STEPS), exact)


def _deck_advisor(runner: DeckRunner, fight: DeckFight, answers: _Answers) -> Advisor:
    def play(key: str, source: Source) -> str:
        after, _ = runner.advance(fight, answers[key](source))
        return _CREW_WINS if runner.play_out(after, source).ending in WINS else _CREW_LOSES

    def odds(key: str, trials: int) -> Odds:
        found = Odds({_CREW_LOSES: 1.0}) if key == GIVE_UP else simulate(partial(play, key), trials)
        return found.including((_CREW_WINS, _CREW_LOSES))

    def simulated(work: int) -> dict[str, Odds]:
        played = sum(key != GIVE_UP for key in answers)
        trials = max(5, work // (played * len(fight.fighters)))
        return {key: odds(key, trials) for key in answers}

    return Advisor(partial(simulated, _QUICK_DECK), partial(simulated, _FULL_DECK))
