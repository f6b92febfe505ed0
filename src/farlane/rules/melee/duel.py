"""The rules of a duel, one attack at a time, on a state small enough for the odds to explore."""

from typing import NamedTuple

from farlane.dice.source import Ask, Source
from farlane.rulebook.book import Rulebook
from farlane.rules.melee.attacks import (
    Attack,
    AttackResult,
    CombatProfile,
    attack_part,
    audience,
    ripostes,
    whole_attack,
)

Pair = tuple[CombatProfile, CombatProfile]


class DuelState(NamedTuple):
    """The fighters are 0, the challenger, and 1."""

    stamina: tuple[int, int]
    dice: tuple[int, int]
    turn: int | None = None  # whose own turn it is, once that has been rolled
    riposte: int | None = None  # who is about to riposte

    @property
    def striker(self) -> int:
        return (self.turn or 0) if self.riposte is None else self.riposte

    @property
    def winner(self) -> int | None:
        return 0 if self.stamina[1] <= 0 else 1 if self.stamina[0] <= 0 else None


def opening_state(pair: Pair, stamina: tuple[int, int]) -> DuelState:
    return DuelState(stamina, (pair[0].parry_dice, pair[1].parry_dice))


def duel_move(state: DuelState, pair: Pair, book: Rulebook, source: Source) -> DuelState:
    """The roll to strike first, or else one attack."""
    if state.turn is None:
        return state._replace(turn=_roll_who_strikes_first(pair, book, source))
    return apply_attack(state, strike(state, pair, book, source), pair, book, source)


def duel_part(
    state: DuelState, blow: AttackResult | None, pair: Pair, book: Rulebook, source: Source
) -> tuple[DuelState, AttackResult | None]:
    """As ``duel_move``, a die at a time. ``blow`` is the attack, for as long as it is under way."""
    if state.turn is None:
        return duel_move(state, pair, book, source), None
    if blow and not blow.due:
        return _answer_attack(state, blow, pair, book, source), None
    after = attack_part(_attack(state, pair), blow, book, source)
    return _take_harm(state, after.spent - (blow.spent if blow else 0), after.wound), after


def _roll_who_strikes_first(pair: Pair, book: Rulebook, source: Source) -> int:
    a, b = pair
    ask = Ask("duel.first", "Who strikes first?", audience(a), a.name, b.name, member=a.member)
    lead = a.reactions - b.reactions
    return 0 if source.throw(ask, book.duel.first_dice + lead, book.duel.first_target) else 1


def strike(state: DuelState, pair: Pair, book: Rulebook, source: Source) -> AttackResult:
    """Its chances depend only on who strikes, and on the other's parry dice."""
    return whole_attack(_attack(state, pair), book, source)


def _attack(state: DuelState, pair: Pair) -> Attack:
    attacker, other, riposte = pair[state.striker], 1 - state.striker, state.riposte is not None
    return Attack(attacker, attacker.close, pair[other], state.dice[other], riposte=riposte)


def apply_attack(
    state: DuelState, blow: AttackResult, pair: Pair, book: Rulebook, source: Source
) -> DuelState:
    return _answer_attack(_take_harm(state, blow.spent, blow.wound), blow, pair, book, source)


def _take_harm(state: DuelState, spent: int, wound: int) -> DuelState:
    struck = 1 - state.striker
    stamina = _replaced(state.stamina, struck, max(0, state.stamina[struck] - wound))
    dice = _replaced(state.dice, struck, max(0, state.dice[struck] - spent))
    return DuelState(stamina, dice, state.turn, state.riposte)


def _answer_attack(
    state: DuelState, blow: AttackResult, pair: Pair, book: Rulebook, source: Source
) -> DuelState:
    """A riposte, or else the other fighter's turn."""
    struck = 1 - state.striker
    if not state.stamina[struck]:
        return DuelState(state.stamina, state.dice, state.turn)
    if ripostes(pair[struck], blow, state.dice[struck], book, source):
        dice = _replaced(state.dice, struck, state.dice[struck] - book.duel.riposte_dice)
        return DuelState(state.stamina, dice, state.turn, riposte=struck)
    return next_turn(state, pair)


def next_turn(state: DuelState, pair: Pair) -> DuelState:
    """A fighter's parry dice come back at the start of their own turn."""
    turn = 1 if state.turn == 0 else 0
    return DuelState(state.stamina, _replaced(state.dice, turn, pair[turn].parry_dice), turn)


def _replaced(both: tuple[int, int], who: int, value: int) -> tuple[int, int]:
    return (both[0], value) if who else (value, both[1])
