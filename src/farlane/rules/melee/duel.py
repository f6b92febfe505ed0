"""A duel, as a step function on a small state. It is played, and solved, from here."""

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
    bout: DuelState, pair: Pair, book: Rulebook, source: Source
) -> tuple[DuelState, AttackResult | None]:
    """The roll to strike first, or else one attack."""
    if bout.turn is None:
        return bout._replace(turn=_first(pair, book, source)), None
    blow = strike(bout, pair, book, source)
    return apply_attack(bout, blow, pair, book, source), blow


def _first(pair: Pair, book: Rulebook, source: Source) -> int:
    a, b = pair
    ask = Ask("duel.first", "Who strikes first?", audience(a), a.name, b.name)
    lead = a.reactions - b.reactions
    return 0 if source.throw(ask, book.duel.first_dice + lead, book.duel.first_target) else 1


def strike(bout: DuelState, pair: Pair, book: Rulebook, source: Source) -> AttackResult:
    """Its chances depend only on who strikes, and on the other's parry dice."""
    attacker, other = pair[bout.striker], 1 - bout.striker
    riposte = bout.riposte is not None
    return attack(attacker, attacker.close, pair[other], bout.dice[other], book, source, 0, riposte)


def apply_attack(
    bout: DuelState, blow: AttackResult, pair: Pair, book: Rulebook, source: Source
) -> DuelState:
    """Take the wound and spend the dice. Then comes a riposte, or the other fighter's turn."""
    struck = 1 - bout.striker
    stamina = _with(bout.stamina, struck, max(0, bout.stamina[struck] - blow.wound))
    left = bout.dice[struck] - blow.spent
    dice = _with(bout.dice, struck, left)
    if not stamina[struck]:
        return DuelState(stamina, dice, bout.turn)
    if ripostes(pair[struck], blow, left, book, source):
        return DuelState(
            stamina, _with(dice, struck, left - book.duel.riposte_dice), bout.turn, struck
        )
    return next_turn(DuelState(stamina, dice, bout.turn), pair)


def next_turn(bout: DuelState, pair: Pair) -> DuelState:
    """A fighter's parry dice come back at the start of their own turn."""
    turn = 1 if bout.turn == 0 else 0
    return DuelState(bout.stamina, _with(bout.dice, turn, pair[turn].parry_dice), turn)


def _with(both: tuple[int, int], who: int, value: int) -> tuple[int, int]:
    return (both[0], value) if who else (value, both[1])
