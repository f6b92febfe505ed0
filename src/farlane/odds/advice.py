"""What each option of a waiting question does to the crew's chances."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from farlane.dice.distribution import PastBudget
from farlane.dice.notation import Dice
from farlane.dice.questions import Draw, Question
from farlane.dice.seeded import Seeded
from farlane.dice.source import Ask, Audience, Class, Option, Source, T
from farlane.dice.typed import Hand, TapeMisfit, Typed, Unanswered
from farlane.odds.chain import NEVER_ENDS, WorkBudget, chances
from farlane.odds.melee import SIMULATED_STEPS, DuelChain
from farlane.odds.result import Odds, margin_of, sampled, simulate
from farlane.odds.ship_fight import play_out, summed
from farlane.odds.ship_fight_solver import FightSolver, path_cost
from farlane.rulebook.book import Rulebook
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step
from farlane.rules.melee.deck_fight import DeckRunner, ending_of, new_deck_fight
from farlane.rules.melee.deck_steps import HOW, Boarding, DeckStep, Skirmish
from farlane.rules.melee.deck_tactics import GIVE_UP
from farlane.rules.melee.duel import DuelState
from farlane.rules.melee.duel_steps import DuelStep
from farlane.rules.melee.in_play import deck_in_play, duel_in_play, duel_state, pair_of
from farlane.rules.melee.records import WINS, DeckFight
from farlane.rules.pirates import encounter
from farlane.rules.pirates.encounter_steps import AnswerHail
from farlane.rules.pirates.visits import PirateVisit
from farlane.rules.ship_fight import moves
from farlane.rules.ship_fight.campaign_state import deck_opponent, matchup_of, state_of
from farlane.rules.ship_fight.state import FightState, Matchup
from farlane.rules.ship_fight.steps import FightMove
from farlane.world.crew import Member
from farlane.world.pirates import Boarders, Encounter, Fight


def _replayed(tape: Sequence[Draw]) -> Source:
    """It answers from the tape, and then raises ``Unanswered``."""
    return Typed(Hand(Seeded("no one"), by_hand=tuple(Audience)), tape)


def leads_to(question: Question, tape: Sequence[Draw], rule: Callable[[Source], object]) -> bool:
    """Whether the rule still asks this question. An edit since it was put can leave it behind."""
    try:
        rule(_replayed(tape))
    except Unanswered as waiting:
        return waiting.question.signature == question.signature
    except TapeMisfit:
        pass
    return False


class Resumed(Source):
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

    def classed(
        self,
        ask: Ask,
        dice: Dice,
        classify: Callable[[int], Class],
        describe: Callable[[Class], str] = str,
    ) -> Class:
        return self._now.classed(ask, dice, classify, describe)

    def roll(self, ask: Ask, dice: Dice) -> int:
        return self._now.roll(ask, dice)

    def pick(self, ask: Ask, items: Sequence[T], describe: Callable[[T], str] = str) -> T:
        return self._now.pick(ask, items, describe)


def boarding_win_chance(
    crew: Sequence[Member],
    boarders: Boarders,
    attacking: bool,
    repel: int,
    book: Rulebook,
    trials: int,
) -> float:
    """The share of simulated deck fights that the crew wins, by default tactics."""
    boarding = Boarding(boarders, attacking)
    fight = new_deck_fight(crew, boarding.foes, boarding.stakes, repel, book)
    deck, source = DeckRunner(fight, book), Seeded("holding")
    endings = (deck.play_out(fight, source).ending for _ in range(trials))
    return sum(ending in WINS for ending in endings) / trials


PAID = "paid"

_WIN, _BEATEN = "Win", "Beaten on deck"
# The good ones first.
_WORDS = {
    "won": _WIN,
    "fled": "Get away",
    PAID: "Pay and go",
    "surrendered": "Robbed, but unhurt",
    "beaten": _BEATEN,
    "destroyed": "Ship destroyed",
    NEVER_ENDS: "Stalemate",
}
_HEADLINES = (_WIN, _WORDS["fled"], _WORDS[PAID], _WORDS["surrendered"])


class _Effort(NamedTuple):
    budget: int  # for exact odds
    moves: int  # to simulate in all, past that budget
    longest: int  # moves of one simulated fight
    deck_fights: int


_QUICK = _Effort(budget=12_000, moves=6_000, longest=400, deck_fights=60)
_FULL = _Effort(budget=1_000_000, moves=250_000, longest=5_000, deck_fights=1_000)
_MOST_TRIALS = 10_000
_MOVES_TO_START = 5


class Prospect(NamedTuple):
    taken: Callable[[Source], FightState | str]  # the fight that follows, or how it all ends
    boarders: Boarders  # who would come aboard
    prize: Boarders  # whom the crew would board


class DeckCrew(NamedTuple):
    crew: tuple[Member, ...]
    repel: int
    book: Rulebook


class ShipFightAdvisor:
    """A boarding counts as won or lost by simulated deck fights, so odds with one aren't exact."""

    def __init__(self, prospects: Mapping[str, Prospect], matchup: Matchup, deck: DeckCrew) -> None:
        self._prospects, self._matchup, self._deck = prospects, matchup, deck

    def estimate(self) -> dict[str, Odds]:
        return self._advice(_QUICK)

    def exact(self) -> dict[str, Odds]:
        return self._advice(_FULL)

    def _advice(self, effort: _Effort) -> dict[str, Odds]:
        solver = FightSolver(self._matchup, WorkBudget(effort.budget))
        found = {key: self._odds(p, solver, effort) for key, p in self._prospects.items()}
        crew, repel, book = self._deck
        held: dict[tuple[int, bool], float] = {}

        def holding(foes: Boarders, attacking: bool) -> float:
            if (key := (id(foes), attacking)) not in held:
                held[key] = boarding_win_chance(
                    crew, foes, attacking, repel, book, effort.deck_fights
                )
            return held[key]

        return {
            key: _in_words(_settled(odds, self._prospects[key], holding, effort.deck_fights))
            for key, odds in found.items()
        }

    def _odds(self, prospect: Prospect, solver: FightSolver, effort: _Effort) -> Odds:
        try:
            share = WorkBudget(effort.budget // len(self._prospects))
            return _solved(chances(prospect.taken, share, path_cost(self._matchup)), solver)
        except PastBudget:
            return self._simulated(prospect, effort)

    def _simulated(self, prospect: Prospect, effort: _Effort) -> Odds:
        source, moves = Seeded("advice"), effort.moves // len(self._prospects)
        endings: list[str] = []
        while moves > 0 and len(endings) < _MOST_TRIALS:
            start = prospect.taken(source)
            if isinstance(start, FightState):
                start, _, _, played = play_out(start, self._matchup, source, effort.longest)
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


def _settled(
    odds: Odds, prospect: Prospect, holding: Callable[[Boarders, bool], float], trials: int
) -> Odds:
    """Share out the boardings between won and lost."""
    outcomes, margin = defaultdict(float, odds.outcomes), odds.margin
    for ending, foes in (("boarded", prospect.boarders), ("boarding", prospect.prize)):
        if chance := outcomes.pop(ending, 0):
            held = holding(foes, ending == "boarding")
            outcomes["won"] += chance * held
            outcomes["beaten"] += chance * (1 - held)
            margin += chance * margin_of(held * trials, trials)
    exact = odds.exact and not margin
    return Odds(outcomes, exact, margin, 0 if exact else odds.trials or trials)


def _in_words(odds: Odds) -> Odds:
    """The likeliest way to come through is first. If there is none, that is a Win at 0."""
    chances = {words: odds.outcomes.get(name, 0.0) for name, words in _WORDS.items()}
    first = max(_HEADLINES, key=chances.__getitem__)
    rest = {words: chance for words, chance in chances.items() if chance > 1e-9}
    return Odds({first: chances[first], **rest}, odds.exact, odds.margin, odds.trials)


def advise_on_pirates(
    game: Game, step: Step, question: Question, tape: Sequence[Draw]
) -> ShipFightAdvisor | None:
    """The advisor never touches the game again. It may leave out options that risk nothing."""
    if question.kind != "choice":
        return None
    keys = [option.key for option in question.options]
    if isinstance(step, FightMove) and (fight := game.records.get(Fight)):
        return _in_a_fight(game, fight, question, tape)
    met = game.records.get(Encounter)
    if isinstance(step, AnswerHail | PirateVisit) and met and met.fleet:
        return _at_the_hail(game, met, keys if isinstance(step, AnswerHail) else ["fight"])
    return None


def _deck_crew(game: Game) -> DeckCrew:
    return DeckCrew(tuple(game.fit), game.bonus("repel"), game.book)


def _in_a_fight(
    game: Game, fight: Fight, question: Question, tape: Sequence[Draw]
) -> ShipFightAdvisor | None:
    matchup, boarder = matchup_of(game, fight), deck_opponent(fight)
    state = state_of(fight, matchup)
    if boarder is None or not leads_to(question, tape, partial(moves.play_move, state, matchup)):
        return None
    crippled = next((v for v in fight.enemies if v.hits and not v.engines), boarder)

    def taking(key: str, source: Source) -> FightState:
        return moves.play_move(state, matchup, Resumed(tape, key, source))

    prospects = {}
    for key in (option.key for option in question.options):
        target = key.removeprefix("engines:")
        prize = fight.enemies[int(target)] if target.isdigit() else crippled
        prospects[key] = Prospect(partial(taking, key), boarder.boarders, prize.boarders)
    return ShipFightAdvisor(prospects, matchup, _deck_crew(game))


def _at_the_hail(game: Game, met: Encounter, keys: Sequence[str]) -> ShipFightAdvisor:
    matchup, book = matchup_of(game, encounter.fight_with(met)), game.book
    voice, credits = encounter.speaker(game), game.company.credits

    def taking(met: Encounter, key: str, source: Source) -> FightState | str:
        if key == "talk":
            _, met = encounter.talk(met, voice, book, source)
            key = "pay" if encounter.can_pay(met, credits) else "fight"
        if key in ("fight", "flee"):
            return state_of(encounter.fight_with(met, fleeing=key == "flee"), matchup)
        return PAID if key == "pay" else "surrendered"

    lead = met.fleet[0].boarders
    prospects = {key: Prospect(partial(taking, met, key), lead, lead) for key in keys}
    return ShipFightAdvisor(prospects, matchup, _deck_crew(game))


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


def advise_on_melee(
    game: Game, step: Step, question: Question, tape: Sequence[Draw]
) -> Advisor | None:
    """None unless the question is a decision in a duel or a deck fight."""
    if question.kind != "choice":
        return None
    if isinstance(step, Boarding | Skirmish) and question.ask.key == HOW:
        fight = new_deck_fight(game.living, step.foes, step.stakes, game.bonus("repel"), game.book)
        if ending_of(fight):
            return None
        return _DeckAdvisor(DeckRunner(fight, game.book), fight, {"run": lambda source: source})
    answers: Answers = {o.key: partial(Resumed, tuple(tape), o.key) for o in question.options}
    if isinstance(step, DuelStep) and (duel := duel_in_play(game)):
        bout = duel_state(duel)
        chain = DuelChain(pair_of(game, duel), game.book, favoured=1 - bout.striker)
        if bout.winner is None and leads_to(question, tape, partial(chain.step, bout)):
            return _DuelAdvisor(chain, bout, answers)
    if isinstance(step, DeckStep) and (going := deck_in_play(game)) and not ending_of(going):
        deck = DeckRunner(going, game.book)
        if leads_to(question, tape, partial(deck.advance, going)):
            return _DeckAdvisor(deck, going, answers)
    return None


class _DuelAdvisor:
    def __init__(self, chain: DuelChain, bout: DuelState, answers: Answers) -> None:
        self._chain, self._bout, self._answers = chain, bout, answers

    def _taking(self, key: str, source: Source) -> DuelState:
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
    def __init__(self, deck: DeckRunner, fight: DeckFight, answers: Answers) -> None:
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
