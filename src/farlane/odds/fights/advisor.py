"""The crew's chances after each of its options, if it keeps to default tactics from then on."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from farlane.dice.distribution import PastBudget
from farlane.dice.seeded import Seeded
from farlane.dice.source import Source
from farlane.odds.chain import NEVER_ENDS, Work, chances
from farlane.odds.fights.report import play_out, summed
from farlane.odds.fights.solver import Solver, path_cost
from farlane.odds.result import Odds, margin_of, sampled
from farlane.rulebook.book import Rulebook
from farlane.rules.fights.matchup import Matchup
from farlane.rules.fights.state import State
from farlane.rules.melee.boarding import holding_chance
from farlane.world.crew import Member
from farlane.world.pirates import Boarders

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
    taken: Callable[[Source], State | str]  # the fight that follows, or how it all ends
    boarders: Boarders  # who would come aboard
    prize: Boarders  # whom the crew would board


class DeckCrew(NamedTuple):
    crew: tuple[Member, ...]
    repel: int
    book: Rulebook


class Advisor:
    """A boarding counts as won or lost by simulated deck fights, so odds with one aren't exact."""

    def __init__(self, prospects: Mapping[str, Prospect], matchup: Matchup, deck: DeckCrew) -> None:
        self._prospects, self._matchup, self._deck = prospects, matchup, deck

    def estimate(self) -> dict[str, Odds]:
        return self._advice(_QUICK)

    def exact(self) -> dict[str, Odds]:
        return self._advice(_FULL)

    def _advice(self, effort: _Effort) -> dict[str, Odds]:
        solver = Solver(self._matchup, Work(effort.budget))
        found = {key: self._odds(p, solver, effort) for key, p in self._prospects.items()}
        crew, repel, book = self._deck
        held: dict[tuple[int, bool], float] = {}

        def holding(foes: Boarders, attacking: bool) -> float:
            if (key := (id(foes), attacking)) not in held:
                held[key] = holding_chance(crew, foes, attacking, repel, book, effort.deck_fights)
            return held[key]

        return {
            key: _in_words(_settled(odds, self._prospects[key], holding, effort.deck_fights))
            for key, odds in found.items()
        }

    def _odds(self, prospect: Prospect, solver: Solver, effort: _Effort) -> Odds:
        try:
            share = Work(effort.budget // len(self._prospects))
            return _solved(chances(prospect.taken, share, path_cost(self._matchup)), solver)
        except PastBudget:
            return self._simulated(prospect, effort)

    def _simulated(self, prospect: Prospect, effort: _Effort) -> Odds:
        source, moves = Seeded("advice"), effort.moves // len(self._prospects)
        endings: list[str] = []
        while moves > 0 and len(endings) < _MOST_TRIALS:
            start = prospect.taken(source)
            if isinstance(start, State):
                start, _, _, played = play_out(start, self._matchup, source, effort.longest)
                moves -= played
            endings.append(start)
            moves -= _MOVES_TO_START
        return sampled(endings)


def _solved(results: Mapping[State | str, float], solver: Solver) -> Odds:
    endings: list[tuple[str, float]] = []
    starts: dict[State, float] = {}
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
