"""One of Farlane's tables in terms that other tools can roll."""

import re
from collections.abc import Callable, Iterator, Mapping
from math import gcd
from typing import NamedTuple

from farlane import limits
from farlane.dice.distribution import affordable, ways
from farlane.dice.notation import Dice, Term, dice, is_dice
from farlane.dice.pools import Pool
from farlane.dice.tables import LITERAL, Outcome, Row, Table, Trial
from farlane.rulebook.phrases import BRACES, TABLE_CALL
from farlane.wording import capitalised

_ARTICLE = re.compile(r"\b([Aa])\(n\)")


class PortableTable(NamedTuple):
    formula: str
    rows: list[tuple[int, int, Row]]  # with the lowest and highest total of each


def portable(table: Table) -> PortableTable:
    """With plain ranges that cover every total, and none below 0."""
    rolled = table.dice
    divides = "/" in rolled.text.replace("÷", "/")  # others keep the fraction
    if (divides or not _is_plain(rolled)) and affordable(rolled):
        return _by_weight(table)
    lift = max(-rolled.low, 0)
    rows: list[tuple[int, int, Row]] = []
    low = rolled.low
    for row in table.rows:
        high = rolled.high if row is table.rows[-1] else min(row.high, rolled.high)
        if high >= max(low, row.low):
            rows.append(((max(low, row.low) if rows else low) + lift, high + lift, row))
            low = high + 1
    return PortableTable(formula(rolled.term) + (f"+{lift}" if lift else ""), rows)


def _is_plain(rolled: Dice) -> bool:
    """Tools differ on how to write exploding, rerolled, counted and Fudge dice."""
    return all(pool.is_plain for pool in rolled.pools)


def _in_lowest_terms(weights: list[int]) -> list[int]:
    """Rounded up, if they would still need a die of more sides than we allow."""
    shared, total = gcd(*weights), sum(weights)
    step = max(shared, -(-total // limits.DICE_SIDES))
    return [-(-weight // step) for weight in weights]


def _by_weight(table: Table) -> PortableTable:
    weights = [0] * len(table.rows)
    for total, number in ways(table.dice).items():
        weights[table.index_at(total)] += number
    if not _is_plain(table.dice):
        weights = _in_lowest_terms(weights)
    rows, reached = [], 0
    for row, weight in zip(table.rows, weights, strict=True):
        if weight:
            rows.append((reached + 1, reached + weight, row))
        reached += weight
    return PortableTable(f"1d{reached}", rows)


def formula(term: Term, within: str = "") -> str:
    """``within`` is the operator round it. A d66 is spelt out, as other tools give it 66 sides."""
    if isinstance(term, int):
        return str(term)
    if isinstance(term, Pool) and term.digits == 1:
        keep = f"k{'h' if term.best else 'l'}{term.keep}" if term.keep < term.count else ""
        return f"{term.count}d{term.sides}{keep}"
    if isinstance(term, Pool):
        places = ("*100", "*10", "")[-term.digits :]
        text = "+".join(f"{term.count}d6{place}" for place in places)
    else:
        left = formula(term.left, term.symbol if term.symbol in "*/" else "")
        right = formula(term.right, "" if term.symbol == "+" else term.symbol)
        text = left + term.symbol + right
        if term.symbol == "*" and within in ("-", "*"):
            return text
    return f"({text})" if within else text


def row_text(
    row: Row, tables: Mapping[str, Table], escape: Callable[[str], str], roll: Callable[[str], str]
) -> str:
    """All that a row says and does. ``roll`` writes the dice within it."""

    def gap(name: str) -> str:
        if name.startswith(LITERAL):
            return escape(f"{{{name[1:]}}}")
        if is_dice(name):
            return roll(formula(dice(name).term)) if _is_plain(dice(name)) else escape(name)
        call = TABLE_CALL.fullmatch(f"{{{name.lower()}}}")
        if call and (linked := tables.get(call["table"])):
            name = name.lower().replace(call["table"], linked.title)
        return escape(f"({name.lower()})")

    def plain(text: str) -> str:
        """Escaped, with the spaces round it kept."""
        return re.sub(r"\S(?:.*\S)?", lambda words: escape(words[0]), text, flags=re.DOTALL)

    first, rest = row.result, list(filter(None, _details(row)))
    words = _ARTICLE.sub(r"\1", " ".join([_sentence(first), *rest]) if rest else first)
    pieces = BRACES.split(words)
    return "".join(gap(piece) if at % 2 else plain(piece) for at, piece in enumerate(pieces))


def _details(row: Row) -> Iterator[str]:
    yield _outcome(row)
    yield _trial(row.trial)
    for choice in row.choices:
        cost = f" (costs {choice.cost})" if choice.cost else ""
        told = [f"Option: {choice.label}{cost}.", _outcome(choice), _trial(choice.trial)]
        yield " ".join(filter(None, told))


def _outcome(outcome: Outcome) -> str:
    effects = f"({capitalised(', '.join(outcome.effects))}.)" if outcome.effects else ""
    return " ".join(filter(None, [_sentence(outcome.text), effects]))


def _trial(trial: Trial | None) -> str:
    if trial is None:
        return ""
    ends = {"Success": _outcome(trial.success), "Failure": _outcome(trial.failure)}
    modifier = f" {trial.modifier:+}" if trial.modifier else ""
    told = (f"{end}: {words}" for end, words in ends.items() if words)
    return " ".join([f"Throw {capitalised(trial.skill)}{modifier}.", *told])


def _sentence(text: str) -> str:
    return text + "." if text[-1:].isalnum() or text.endswith("}") else text
