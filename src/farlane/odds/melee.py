"""The odds of a parry and of a duel, from the functions that are played."""

from collections.abc import Callable, Mapping

from farlane.dice.distribution import PastBudget
from farlane.dice.exploring import OddsSource, explore
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.odds.chain import NEVER_ENDS, WorkBudget, chances, last_states
from farlane.odds.result import Odds, exactly, simulate
from farlane.rulebook.book import Rulebook
from farlane.rules.melee.attacks import (
    Attack,
    AttackResult,
    duel_profile,
    roll_parry,
    roll_to_hit,
)
from farlane.rules.melee.duel import (
    DuelState,
    Pair,
    apply_attack,
    duel_move,
    duel_part,
    opening_state,
    strike,
)
from farlane.rules.melee.foes import check_pair, check_score
from farlane.wording import count
from farlane.world.crew import Member

# A unit is one blow applied to one state. This many take a few seconds.
BUDGET = 1_000_000
SIMULATED_STEPS = 300_000
MOST_ROUNDS = 30

_MOST_STEPS = 5000


def parry_odds(attacker: int, defender: int, spend: int, book: Rulebook) -> Odds:
    """One attack, by the two fighters' Combat. The dice are taken as available."""
    check_score("The attacker", "combat", attacker)
    check_score("The defender", "combat", defender)
    most = len(book.duel.parry_scores)
    if not 1 <= spend <= most:
        raise Refusal(f"A parry spends 1 to {most} dice, not {spend}.")
    guard = duel_profile(Member(name="Defender", combat=defender), False, book)
    striker = duel_profile(Member(name="Attacker", combat=attacker), False, book)

    def outcome(source: Source) -> str:
        blow = roll_to_hit(Attack(striker, striker.close, guard, spend), book, source)
        return (roll_parry(guard, spend, blow.total, book, source) if blow.due else blow).result

    found = explore(outcome)
    return exactly({result: found.get(result, 0) for result in ("missed", "parried", "hit")})


def duel_odds(a: Member, b: Member, book: Rulebook, share: float = 1) -> Odds:
    """Who wins, by default tactics. Past its share of the budget it is simulated."""
    chain, start = _set_up(a, b, book, share)
    try:
        return chain.odds({start: 1.0})
    except PastBudget:
        return chain.simulated(lambda _: start, int(SIMULATED_STEPS * share))


def duel_rounds(a: Member, b: Member, book: Rulebook, share: float = 1) -> Odds:
    """The round in which the duel ends. In a round each fighter has one turn."""
    chain, start = _set_up(a, b, book, share)
    try:
        odds = exactly(_exact_rounds(chain, start))
    except PastBudget:
        trials = int(1000 * share)
        odds = simulate(lambda source: _rounds_name(chain.play_out(start, source)[1]), trials)
    names = map(_rounds_name, range(1, MOST_ROUNDS + 2))
    in_order = {name: odds.outcomes[name] for name in names if name in odds.outcomes}
    return odds.with_outcomes(in_order)


def _set_up(a: Member, b: Member, book: Rulebook, share: float) -> tuple["DuelChain", DuelState]:
    check_pair(a, b)
    pair = duel_profile(a, False, book), duel_profile(b, False, book)
    chain = DuelChain(pair, book)
    chain.work = WorkBudget(int(BUDGET * share))
    return chain, opening_state(pair, (a.stamina, b.stamina))


def _rounds_name(rounds: int) -> str:
    return count(rounds, "round") if rounds <= MOST_ROUNDS else f"more than {MOST_ROUNDS} rounds"


def _exact_rounds(chain: "DuelChain", start: DuelState) -> dict[str, float]:
    """Follow the chances a turn at a time. Ripostes cost dice, so each turn comes to an end."""
    ended: dict[str, float] = {}
    going = dict(chain.onward(start))
    for turn in range(2 * MOST_ROUNDS):
        name, within, going = _rounds_name(turn // 2 + 1), going, {}
        while within:
            now, within = within, {}
            for state, chance in now.items():
                for later, share in chain.onward(state).items():
                    if later.winner is not None:
                        ended[name] = ended.get(name, 0.0) + chance * share
                    else:
                        pool = going if later.riposte is None else within
                        pool[later] = pool.get(later, 0.0) + chance * share
    return {**ended, _rounds_name(MOST_ROUNDS + 1): sum(going.values())} if going else ended


class DuelChain:
    """A duel's states. An attack's chances are worked out once, and reused at any Stamina."""

    def __init__(self, pair: Pair, book: Rulebook, favoured: int = 0) -> None:
        """``favoured`` is the fighter whose chance is listed first."""
        self._pair, self._book = pair, book
        self._wins = {n: f"{pair[n].name} wins" for n in (favoured, 1 - favoured)}
        self._blows: dict[tuple[int, int], dict[AttackResult, float]] = {}
        self._onward: dict[DuelState, dict[DuelState, float]] = {}
        self._tactics = OddsSource()
        self.work = WorkBudget(BUDGET)

    def step(self, state: DuelState, source: Source) -> DuelState:
        return duel_move(state, self._pair, self._book, source)

    def rest_of_move(
        self, state: DuelState, blow: AttackResult | None, source: Source
    ) -> DuelState:
        """From the middle of an attack, where play waits."""
        state, blow = duel_part(state, blow, self._pair, self._book, source)
        return self.rest_of_move(state, blow, source) if blow else state

    def onward(self, state: DuelState) -> Mapping[DuelState, float]:
        if state not in self._onward:
            self._onward[state] = {} if state.winner is not None else self._explored(state)
        self.work.spend(len(self._onward[state]) // 8)
        return self._onward[state]

    def _explored(self, state: DuelState) -> dict[DuelState, float]:
        pair, book = self._pair, self._book
        if state.turn is None:
            return chances(lambda source: self.step(state, source), self.work)
        key = state.striker, state.dice[1 - state.striker]
        if key not in self._blows:
            self._blows[key] = chances(lambda source: strike(state, pair, book, source), self.work)
        self.work.spend(len(self._blows[key]))
        found: dict[DuelState, float] = {}
        for blow, chance in self._blows[key].items():
            later = apply_attack(state, blow, pair, book, self._tactics)
            found[later] = found.get(later, 0.0) + chance
        return found

    def odds(self, starts: Mapping[DuelState, float]) -> Odds:
        """Raises ``PastBudget`` if it would take too long."""
        totals = dict.fromkeys(self._wins.values(), 0.0)
        for state, chance in last_states(starts, self.onward, self.work):
            name = self._name(state)
            totals[name] = totals.get(name, 0.0) + chance
        return Odds(totals)

    def _name(self, state: DuelState) -> str:
        return NEVER_ENDS if state.winner is None else self._wins[state.winner]

    def play_out(self, state: DuelState, source: Source) -> tuple[DuelState, int, int]:
        """The last state, the round that it came in, and the steps that it took."""
        turns = steps = 0
        while state.winner is None and steps < _MOST_STEPS:
            before, state, steps = state, self.step(state, source), steps + 1
            turns += before.turn != state.turn
        return state, (turns + 1) // 2, steps

    def simulated(self, start: Callable[[Source], DuelState], steps: int) -> Odds:
        """As many duels as can be played in about this many steps."""
        trial_runs = SeededSource("pilot")
        usual = sum(self.play_out(start(trial_runs), trial_runs)[2] + 1 for _ in range(3)) // 3
        odds = simulate(lambda s: self._name(self.play_out(start(s), s)[0]), max(3, steps // usual))
        return odds.including(self._wins.values())
