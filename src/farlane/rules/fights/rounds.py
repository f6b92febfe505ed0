"""The order of a ship fight, and the step function that plays it.

Each move is a rule that is given only the part of the state that it needs, so the odds can work
out its results once, and reuse them wherever that part is the same.
"""

from collections.abc import Callable, Hashable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules.fights.crew_fire import Volley, crew_action, last_attack
from farlane.rules.fights.enemy_fire import enemy_action, lose_component
from farlane.rules.fights.matchup import Matchup
from farlane.rules.fights.state import CREW, LAST_ATTACK, State, living

COUPLE = Ask("fight.couple", "Board them?", Audience.CREW)


class Change(Hashable, Protocol):
    def after(self, state: State) -> State: ...


# A rule, and what it is given ahead of the matchup and the source.
Move = tuple[Callable[..., Change], tuple[Hashable, ...]]


def step(state: State, matchup: Matchup, source: Source) -> State:
    rule, given = next_move(state, matchup)
    return rule(*given, matchup, source).after(state)


def next_move(state: State, matchup: Matchup) -> Move:
    working, foes = state.working, state.foes
    if state.breaking:
        return lose_component, (working,)
    if not state.waiting:
        if state.prize is not None:
            return _go_across, ()
        if matchup.coupling(working):
            return _couple, ()
        enemies = living(foes)
        crippled = tuple([number for number in enemies if not foes[number].engines])
        return _open_round, (enemies, crippled, bool(working & matchup.engines))
    actor = state.waiting[0]
    if actor < 0:
        before = Volley(foes, state.aimed, state.fleeing)
        rule = crew_action if actor == CREW else last_attack
        return rule, (before, state.primed, matchup.offence(working))
    name, _, damage = matchup.enemies[actor]
    aimed, last = foes[actor].aimed, state.prize is not None
    return enemy_action, (name, damage, aimed, last, matchup.defence(working), state.hull > 0)


class _Order(Struct, frozen=True):
    waiting: tuple[int, ...]
    prize: int | None = None

    def after(self, state: State) -> State:
        return replace(state, waiting=self.waiting, prize=self.prize)


def _couple(matchup: Matchup, source: Source) -> _Order:
    return _Order((LAST_ATTACK,))


def _open_round(
    enemies: tuple[int, ...],
    crippled: tuple[int, ...],
    engines: bool,
    matchup: Matchup,
    source: Source,
) -> _Order:
    if crippled and engines and matchup.stations.piloting is not None:
        prize = _prize_wanted(crippled, matchup, source)
        if prize is not None:
            return _Order((prize,), prize)
    reactions = matchup.stations.reactions
    first = source.classed(
        Ask("fight.reaction", f"Reaction, {reactions} or under", Audience.CREW),
        matchup.rules.reaction_dice,
        lambda total: total <= reactions,
        lambda first: "The crew acts first" if first else "The crew acts last",
    )
    return _Order((CREW, *enemies) if first else (*enemies, CREW))


def _prize_wanted(crippled: tuple[int, ...], matchup: Matchup, source: Source) -> int | None:
    risk = f"It makes one last attack, at {matchup.rules.last_attack_modifier:+}"
    options = [Option(str(n), f"Couple with {matchup.enemies[n].name}", risk) for n in crippled]
    key = source.choose(COUPLE, [*options, Option("fight", "Stand off")], "fight")
    return None if key == "fight" else int(key)


class _Across(Struct, frozen=True):
    def after(self, state: State) -> State:
        return replace(state, ending="boarding")


def _go_across(matchup: Matchup, source: Source) -> _Across:
    return _Across()


def passed_over(state: State, matchup: Matchup) -> State:
    """The next move is left out: nothing is fired and nothing lost."""
    if state.breaking:
        return replace(state, breaking=state.breaking - 1)
    if state.between_rounds:
        coupling = matchup.coupling(state.working)
        return replace(state, waiting=(LAST_ATTACK,) if coupling else (*living(state.foes), CREW))
    if not state.waiting or state.waiting[0] == LAST_ATTACK:
        return replace(state, ending="boarded" if state.waiting else "boarding")
    return replace(
        state, waiting=state.waiting[1:], primed=state.primed or state.waiting[0] == CREW
    )
