"""The rules of a duel, one attack at a time, on a state small enough for the odds to explore."""

from typing import NamedTuple

from farlane.dice.source import Ask, Source
from farlane.rulebook.book import Rulebook
from farlane.rules.melee.attacks import AttackResult, CombatProfile, attack, audience, ripostes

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


def duel_move(
    state: DuelState, pair: Pair, book: Rulebook, source: Source
) -> tuple[DuelState, AttackResult | None]:
    """The roll to strike first, or else one attack."""
    if state.turn is None:
        return state._replace(turn=_roll_who_strikes_first(pair, book, source)), None
    blow = strike(state, pair, book, source)
    return apply_attack(state, blow, pair, book, source), blow


def _roll_who_strikes_first(pair: Pair, book: Rulebook, source: Source) -> int:
    a, b = pair
    ask = Ask("duel.first", "Who strikes first?", audience(a), a.name, b.name)
    lead = a.reactions - b.reactions
    return 0 if source.throw(ask, book.duel.first_dice + lead, book.duel.first_target) else 1


def strike(state: DuelState, pair: Pair, book: Rulebook, source: Source) -> AttackResult:
    """Its chances depend only on who strikes, and on the other's parry dice."""
    attacker, other = pair[state.striker], 1 - state.striker
    dice_left, riposte = state.dice[other], state.riposte is not None
    return attack(attacker, attacker.close, pair[other], dice_left, book, source, riposte=riposte)


def apply_attack(
    state: DuelState, blow: AttackResult, pair: Pair, book: Rulebook, source: Source
) -> DuelState:
    """Take the wound and spend the dice. Then comes a riposte, or the other fighter's turn."""
    struck = 1 - state.striker
    stamina = _replaced(state.stamina, struck, max(0, state.stamina[struck] - blow.wound))
    left = state.dice[struck] - blow.spent
    dice = _replaced(state.dice, struck, left)
    if not stamina[struck]:
        return DuelState(stamina, dice, state.turn)
    if ripostes(pair[struck], blow, left, book, source):
        dice = _replaced(dice, struck, left - book.duel.riposte_dice)
        return DuelState(stamina, dice, state.turn, riposte=struck)
    return next_turn(DuelState(stamina, dice, state.turn), pair)


def next_turn(state: DuelState, pair: Pair) -> DuelState:
    """A fighter's parry dice come back at the start of their own turn."""
    turn = 1 if state.turn == 0 else 0
    return DuelState(state.stamina, _replaced(state.dice, turn, pair[turn].parry_dice), turn)


def _replaced(both: tuple[int, int], who: int, value: int) -> tuple[int, int]:
    return (both[0], value) if who else (value, both[1])
