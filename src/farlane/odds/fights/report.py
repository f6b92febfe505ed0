"""The odds of a ship fight: how it ends, with what Hull, and in which round."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, structs

from farlane.dice.distribution import PastBudget
from farlane.dice.seeded import Seeded
from farlane.dice.source import Source
from farlane.odds.chain import NEVER_ENDS, Progress, Work
from farlane.odds.fights.setups import Setup, opening
from farlane.odds.fights.solver import Solver
from farlane.odds.result import Odds, sampled
from farlane.rulebook.book import Rulebook
from farlane.rules.fights.matchup import Matchup
from farlane.rules.fights.rounds import step
from farlane.rules.fights.state import State

OUTCOMES = ("won", "destroyed", "boarded")
BUDGET = 2_000_000  # about ten seconds
# A simulated fight that is still going after this many moves counts as never ending.
LONGEST = 5_000
_MOST_TRIALS = 20_000
_SIMULATED_MOVES = 400_000


class FightReport(Struct, frozen=True):
    """Each part says for itself whether it is exact. The last two are keyed by number."""

    odds: Odds
    hull_left: Odds  # a destroyed ship has 0
    rounds: Odds | None = None  # the round in which the fight ends


class Played(NamedTuple):
    ending: str
    hull: int
    rounds: int
    moves: int


def fight_odds(
    book: Rulebook, setup: Setup, *, progress: Progress | None = None, budget: int = BUDGET
) -> Odds:
    return fight_report(book, setup, progress=progress, budget=budget).odds


def fight_report(
    book: Rulebook,
    setup: Setup,
    *,
    rounds: bool = False,
    progress: Progress | None = None,
    budget: int = BUDGET,
) -> FightReport:
    """The spread of ``rounds`` takes far longer than the rest, so it is given on request."""
    start, matchup = opening(setup, book)
    solver = Solver(matchup, Work(budget, progress))
    try:
        endings = solver.endings({start: 1})
    except PastBudget:
        return _simulated(start, matchup, rounds)
    outcomes = summed((ending, chance) for (ending, _), chance in endings.items())
    hulls = summed((str(hull), chance) for (_, hull), chance in endings.items())
    report = FightReport(_with_every_outcome(Odds(outcomes)), _in_order(Odds(hulls)))
    if not rounds:
        return report
    never = {NEVER_ENDS: outcomes[NEVER_ENDS]} if NEVER_ENDS in outcomes else {}
    try:
        lengths = solver.rounds({start: 1}, sum(never.values()))
    except PastBudget:
        return structs.replace(report, rounds=_simulated(start, matchup, True).rounds)
    return structs.replace(report, rounds=Odds({str(n): p for n, p in lengths.items()} | never))


def play_out(state: State, matchup: Matchup, source: Source, longest: int = LONGEST) -> Played:
    rounds = 0
    for moves in range(longest):
        if state.ending:
            return Played(state.ending, state.hull, rounds, moves)
        rounds += state.between_rounds
        state = step(state, matchup, source)
    return Played(NEVER_ENDS, state.hull, rounds, longest)


def _simulated(start: State, matchup: Matchup, rounds: bool) -> FightReport:
    source, moves = Seeded("fight"), 0
    fights: list[Played] = []
    while moves < _SIMULATED_MOVES and len(fights) < _MOST_TRIALS:
        fights.append(play_out(start, matchup, source))
        moves += fights[-1].moves
    lengths = [NEVER_ENDS if f.ending == NEVER_ENDS else str(f.rounds) for f in fights]
    return FightReport(
        _with_every_outcome(sampled([fight.ending for fight in fights])),
        _in_order(sampled([str(fight.hull) for fight in fights])),
        _in_order(sampled(lengths)) if rounds else None,
    )


def summed(chances: Iterable[tuple[str, float]]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for name, chance in chances:
        totals[name] += chance
    # Rounding would leave a certainty a hair short of 1.
    whole = sum(totals.values())
    return {name: chance / whole for name, chance in totals.items()}


def _with_every_outcome(odds: Odds) -> Odds:
    return structs.replace(odds, outcomes=dict.fromkeys(OUTCOMES, 0.0) | odds.outcomes)


def _in_order(odds: Odds) -> Odds:
    ordered = sorted(odds.outcomes.items(), key=lambda item: (len(item[0]), item[0]))
    return structs.replace(odds, outcomes=dict(ordered))
