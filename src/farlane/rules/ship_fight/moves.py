"""The rules of a ship fight, one move at a time: a round's order, and whose action is next.

A move is given only the part of the state that it needs, and returns a small result. So the odds
can work out a move's results once, and reuse them wherever that part is the same. An action with
several dice is made of parts. The odds run them together, and play saves the state after each.
"""

from collections.abc import Callable, Hashable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.references import mid_sentence
from farlane.rules.ship_fight.crew_action import (
    CrewResult,
    crew_action,
    crew_part,
    without_next_die,
)
from farlane.rules.ship_fight.enemy_action import (
    EnemyResult,
    enemy_action,
    enemy_part,
    lose_component,
)
from farlane.rules.ship_fight.state import (
    CREW,
    LAST_ATTACK,
    FightState,
    Matchup,
    enemies_left,
)

COUPLE = Ask("fight.couple", "Board them?", Audience.CREW)


class MoveResult(Hashable, Protocol):
    def after(self, state: FightState) -> FightState: ...


# A rule, and the arguments that it takes before the matchup and the source.
Move = tuple[Callable[..., MoveResult], tuple[Hashable, ...]]


class _TurnOrder(Struct, frozen=True):
    waiting: tuple[int, ...]
    prize: int | None = None

    def after(self, state: FightState) -> FightState:
        return replace(state, waiting=self.waiting, prize=self.prize)


class _BoardingBegins(Struct, frozen=True):
    def after(self, state: FightState) -> FightState:
        return replace(state, ending="boarding")


def play_move(state: FightState, matchup: Matchup, source: Source) -> FightState:
    rule, arguments = next_move(state, matchup)
    return rule(*arguments, matchup, source).after(state)


def play_part(state: FightState, matchup: Matchup, source: Source) -> FightState:
    """As ``play_move``, but only as far as its first die."""
    rule, arguments = next_move(state, matchup)
    return _PARTS.get(rule, rule)(*arguments, matchup, source).after(state)


def next_move(state: FightState, matchup: Matchup) -> Move:
    working, foes = state.working, state.foes
    if state.breaking:
        return lose_component, (working,)
    if not state.waiting:
        if state.prize is not None:
            return _board, ()
        if matchup.coupling(working):
            return _couple, ()
        enemies = enemies_left(foes)
        crippled = tuple([number for number in enemies if not foes[number].engines])
        return _open_round, (enemies, crippled, bool(working & matchup.engines))
    actor = state.waiting[0]
    if actor < 0:
        before = CrewResult(foes, state.aimed, state.fleeing, volley=state.volley)
        return crew_action, (before, actor == LAST_ATTACK, state.primed, matchup.offence(working))
    name, _, damage = matchup.enemies[actor]
    so_far = EnemyResult(foes[actor].aimed, hit=state.hit)
    last, defence = state.prize is not None, matchup.defence(working)
    return enemy_action, (so_far, name, damage, last, defence, state.hull > 0)


def skip_move(state: FightState, matchup: Matchup) -> FightState:
    """Leave out the next die, and the shot or the harm that it was for."""
    if state.volley:
        return without_next_die(CrewResult(state.foes, state.aimed), state.volley).after(state)
    if state.hit:
        return EnemyResult().after(state)
    if state.breaking:
        return replace(state, breaking=state.breaking - 1)
    if state.between_rounds:
        if matchup.coupling(state.working):
            return replace(state, waiting=(LAST_ATTACK,))
        return replace(state, waiting=(*enemies_left(state.foes), CREW))
    if not state.waiting or state.waiting[0] == LAST_ATTACK:
        return replace(state, ending="boarded" if state.waiting else "boarding")
    primed = state.primed or state.waiting[0] == CREW
    return replace(state, waiting=state.waiting[1:], primed=primed)


def _open_round(
    enemies: tuple[int, ...],
    crippled: tuple[int, ...],
    engines: bool,
    matchup: Matchup,
    source: Source,
) -> _TurnOrder:
    if crippled and engines and matchup.stations.piloting is not None:
        prize = _prize_wanted(crippled, matchup, source)
        if prize is not None:
            return _TurnOrder((prize,), prize)
    reactions, dice = matchup.stations.reactions, matchup.rules.reaction_dice
    detail = f"On {reactions} or under, the crew acts before the enemy this round."
    ask = Ask("fight.reaction", f"Reaction, {reactions} or under", Audience.CREW, detail=detail)
    first = source.roll_under(ask, dice, reactions, "The crew acts first", "The crew acts last")
    return _TurnOrder((CREW, *enemies) if first else (*enemies, CREW))


def _prize_wanted(crippled: tuple[int, ...], matchup: Matchup, source: Source) -> int | None:
    risk = f"It makes one last attack, at {matchup.rules.last_attack_modifier:+}"
    options = [
        Option(str(n), f"Couple with {mid_sentence(matchup.enemies[n].name)}", risk)
        for n in crippled
    ]
    key = source.choose(COUPLE, [*options, Option("fight", "Stand off")], "fight")
    return None if key == "fight" else int(key)


def _couple(matchup: Matchup, source: Source) -> _TurnOrder:
    return _TurnOrder((LAST_ATTACK,))


def _board(matchup: Matchup, source: Source) -> _BoardingBegins:
    return _BoardingBegins()


_PARTS: dict[Callable[..., MoveResult], Callable[..., MoveResult]] = {
    crew_action: crew_part,
    enemy_action: enemy_part,
}
