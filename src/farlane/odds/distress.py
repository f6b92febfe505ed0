"""The odds of a distress signal, under the rules that fire while the ship is adrift."""

from functools import partial

from farlane import limits
from farlane.dice.notation import dice
from farlane.dice.source import Ask, Audience, Source
from farlane.errors import Refusal, check_range
from farlane.odds.chain import solve
from farlane.odds.result import Odds
from farlane.rulebook.book import Rulebook
from farlane.rulebook.conditions import FACTS, read_condition
from farlane.rulebook.effects import read_effect
from farlane.rulebook.sections.campaign import Trigger
from farlane.rules.engine.game import Game
from farlane.rules.story.conditions import fact_of, holds_given
from farlane.world.money import CREDIT

TOWED, IN_DEBT, PIRATES, ADRIFT = "towed", "towed, in debt", "pirates", "still adrift"

_ANSWER = Ask("distress", "Answer to a distress signal")
_MOST_TURNS = 999

Facts = dict[str, object]


def distress_odds(
    book: Rulebook,
    turns: int = 1,
    credits: int | None = None,
    given: str = "",
    present: Facts | None = None,
) -> Odds:
    """What comes first in so many turns. With ``credits``, in the small unit, a tow may be owed.

    Conditions ask about the facts at the first answer: those ``given``, or else those ``present``.
    """
    check_range("The number of turns", turns, 1, _MOST_TURNS)
    if credits is not None and credits < 0:
        check_range("Credits", credits // CREDIT, 0, limits.LARGEST_NUMBER)
    in_hand: Facts = {} if credits is None else {"credits": book.unit.number(credits)}
    facts = (present or {}) | in_hand | _read_facts(given)
    for trigger in _triggers(book):
        _check_known(trigger, facts)
    wait = partial(_wait, book, credits, facts, turns)
    start: int | str = 0
    ended = solve(start, wait, lambda state: state if isinstance(state, str) else None)
    names = (TOWED, PIRATES, ADRIFT) if credits is None else (TOWED, IN_DEBT, PIRATES, ADRIFT)
    return Odds({name: ended.get(name, 0.0) for name in names})


def present_facts(game: Game) -> Facts:
    """For a signal that is answered as this campaign's next turn starts."""
    facts = {name: fact_of(game, game.here, 0, name) for name in FACTS}
    return facts | {"turn": game.clock.turn + 1}


def _triggers(book: Rulebook) -> list[Trigger]:
    return [each for each in book.triggers.values() if each.when == "adrift" and each.mode != "off"]


def _read_facts(given: str) -> Facts:
    facts: Facts = {}
    for clause in read_condition(given):
        if clause.is_switch:
            facts[clause.subject] = clause.sign == "="
        elif clause.subject not in FACTS or clause.sign != "=":
            raise Refusal(f"“{clause}” is not a fact. Write facts like “hull = 10 and not core”.")
        else:
            is_number = FACTS[clause.subject].shape == "number"
            facts[clause.subject] = int(clause.value) if is_number else clause.value
    return facts


def _check_known(trigger: Trigger, facts: Facts) -> None:
    for name, _, _ in read_condition(trigger.condition):
        if name in FACTS and name not in facts:
            example = {"number": f"{name} = 1", "switch": f"not {name}", "name": f"{name} = Name"}
            raise Refusal(
                f"The rule “{trigger.title}” depends on “{name}”. Say what is given, "
                f'as in --given "{example[FACTS[name].shape]}", or give a campaign as the rules.'
            )


def _wait(
    book: Rulebook, credits: int | None, facts: Facts, turns: int, waited: int | str, source: Source
) -> int | str:
    """The turns waited so far, or how the wait ended."""

    def fact(name: str) -> object:
        each_turn = {"turn": 1, "day": book.turn.days}.get(name)
        first = facts[name]
        return first + each_turn * int(waited) if each_turn and isinstance(first, int) else first

    for trigger in _triggers(book):
        fires = holds_given(trigger.condition, fact, source, Audience.WORLD)
        if fires and (answer := _answer(trigger.table, book, credits, source)):
            return answer
    return ADRIFT if int(waited) + 1 == turns else int(waited) + 1


def _answer(table: str, book: Rulebook, credits: int | None, source: Source, depth: int = 0) -> str:
    if depth >= limits.TABLE_DEPTH:
        return ""  # play goes on without this roll
    for verb, argument in map(
        read_effect, source.roll_on(_ANSWER, book.table_to_roll(table)).effects
    ):
        if verb in ("raid", "pirates"):
            return PIRATES
        if verb == "tow":
            owed = credits is not None and source.roll(_ANSWER, dice(argument)) * CREDIT > credits
            return IN_DEBT if owed else TOWED
        if verb == "roll" and (answer := _answer(argument, book, credits, source, depth + 1)):
            return answer
    return ""
