"""Find what is wrong with a rulebook's tables: gaps, overlaps, broken links and loops."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import get_args

from farlane.dice.distribution import affordable, ways
from farlane.dice.tables import NO_END, Outcome, Row, Table
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.conditions import read_condition
from farlane.rulebook.effects import read_effect, read_score
from farlane.rulebook.phrases import TABLE_CALL
from farlane.rulebook.skills import CHANGED, TRIED, faults_in_skills, score_named
from farlane.wording import folded, listing, suggestion
from farlane.world.sea import Feature, Terrain

_TERRAINS = get_args(Terrain)
_FINDS = (*get_args(Feature), "current", "confluence", "special", "nothing")
# For a table that was typed in without its facts.
_FOLLOW_UPS = {"special": "aether.special", "confluence": "aether.confluence"}


# {loot.common} in a row's text is a roll on that table. Table names have a dot; slots don't.
TABLE_LINK = re.compile(r"\{([a-z][\w-]*(?:\.[\w-]+)+)\}")
_MODIFIED_LINK = re.compile(r"\{([a-z][\w-]*(?:\.[\w-]+)+(?: ?[-+−] ?[0-9]+)?)\}")


def faults_in(book: Rulebook, names: Iterable[str] | None = None) -> list[str]:
    """Every fault in the triggers and in the named tables, or in all of them."""
    tables = [book.tables[name] for name in (book.tables if names is None else names)]
    faults = [*_rule_faults(book), *sea_faults(book)]
    for table in tables:
        faults += [f"Table {table.name}: {fault}" for fault in _coverage_faults(table)]
        for row in table.rows:
            faults += [
                f"Table {table.name}, roll {row.span}: {f}" for f in _row_faults(book, table, row)
            ]
    return faults + [
        f"Table {name}: every row leads to another roll, so rolling it would never end."
        for name in _endless(book, tables)
    ]


def _rule_faults(book: Rulebook) -> Iterator[str]:
    for name, trigger in book.triggers.items():
        if trigger.table not in book.tables:
            yield f"Trigger {name}: {_missing(book, trigger.table)}"
        try:
            read_condition(trigger.condition)
        except Refusal as refusal:
            yield f"Trigger {name}: {refusal}"
    for score in sorted({*book.crew.advance_costs, *book.crew.advance_limits} - set(CHANGED)):
        yield f"crew: “{score}” is not a score.{suggestion(score, CHANGED)}"
    yield from faults_in_skills(book)


def _missing(book: Rulebook, name: str) -> str:
    return f"there is no table called “{name}”.{suggestion(name, book.tables)}"


def _coverage_faults(table: Table) -> Iterator[str]:
    for before, after in pairwise(table.rows):
        if after.low <= before.high:
            yield f"the rows for {before.span} and {after.span} overlap."
    if not affordable(table.dice):
        yield f"{table.dice} has too many results for a table. Use smaller dice."
        return
    totals = sorted(ways(table.dice))
    # Exploding dice go past any table's end, and the end row holds.
    top = table.rows[-1].high if table.dice.open_above else table.dice.high
    bottom = table.rows[0].low if table.dice.open_below else table.dice.low
    within = (total for total in totals if bottom <= total <= top)
    spans = [range(bisect_left(totals, r.low), bisect_right(totals, r.high)) for r in table.rows]
    covered = {totals[at] for span in spans for at in span}
    runs = [list(run) for found, run in groupby(within, covered.__contains__) if not found]
    if runs:
        gaps = (str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
        yield f"no row covers {listing(gaps)} on {table.dice}."
    for row, span in zip(table.rows, spans, strict=True):
        # Rows such as 13+ and 0- on 2d6, and those that lead up to them, wait for a modifier.
        endless = table.dice.open_above or table.rows[-1].high == NO_END
        far = (endless and row.high > table.dice.high) or (
            table.rows[0].low == -NO_END and row.low < table.dice.low
        )
        if not (far or span):
            yield f"{table.dice} can never roll {row.span} (“{row.result}”)."


def _outcomes(row: Row) -> Iterator[Outcome]:
    yield from (row, *row.choices)
    for trial in (row.trial, *(choice.trial for choice in row.choices)):
        if trial:
            yield from (trial.success, trial.failure)


def _called(text: str) -> list[str]:
    plain = _MODIFIED_LINK.findall(text)
    return plain + [c["table"] for c in TABLE_CALL.finditer(text) if c["table"] not in plain]


def _links(book: Rulebook, row: Row, outcomes: Iterable[Outcome]) -> Iterator[str]:
    rolled = _called(row.result)
    for outcome in outcomes:
        rolled += _called(" ".join((outcome.text, *outcome.effects)))
        for effect in outcome.effects:
            verb, _, table = effect.lower().strip().partition(" ")
            if verb == "roll":
                rolled.append(table.strip())
            elif verb == "start":
                yield table.strip()
    yield from (book.split_modifier(text)[0] for text in rolled)


def check_effect(effect: str, book: Rulebook) -> None:
    verb, argument = read_effect(effect)
    if verb == "score":
        score_named(read_score(argument)[0], book, CHANGED)


def _row_faults(book: Rulebook, table: Table, row: Row) -> Iterator[str]:
    for effect in (effect for outcome in _outcomes(row) for effect in outcome.effects):
        try:
            check_effect(effect, book)
        except Refusal as refusal:
            yield str(refusal)
    for trial in filter(None, (row.trial, *(choice.trial for choice in row.choices))):
        try:
            score_named(trial.skill, book, TRIED)
        except Refusal as refusal:
            yield f"its skill throw: {refusal}"
    plots = [row.result] if table.name.startswith("thread.") else []
    plots += [str(row.facts["scenes"])] if "scenes" in row.facts and "stage" in row.facts else []
    for name in (*plots, *_links(book, row, _outcomes(row))):
        if name not in book.tables:
            yield _missing(book, name)


def _endless(book: Rulebook, tables: list[Table]) -> list[str]:
    """A table ends if one of its rows leads only to tables that end."""
    leads: dict[str, list[set[str]]] = {}
    waiting = [table.name for table in tables]
    while waiting:
        name = waiting.pop()
        if name not in leads and name in book.tables:
            leads[name] = [set(_links(book, row, [row])) for row in book.tables[name].rows]
            waiting += set().union(*leads[name])
    endless = set(leads)
    while ending := {name for name in endless if any(not row & endless for row in leads[name])}:
        endless -= ending
    return [table.name for table in tables if table.name in endless]


def results_of(row: Row) -> list[str]:
    also = [row.facts["also"]] if "also" in row.facts else []
    return [folded(str(result)) for result in (row.result, *also)]


def follow_up(row: Row) -> str:
    """The table to roll on next, if any."""
    return str(row.facts.get("then", _FOLLOW_UPS.get(folded(row.result), "")))


def sea_faults(book: Rulebook) -> Iterator[str]:
    waiting = [(f"aether.terrain.{beside}", _TERRAINS) for beside in ("alone", *_TERRAINS)]
    waiting += [(f"aether.features.{terrain}", _FINDS) for terrain in _TERRAINS]
    for name, known in waiting:
        for row in book.tables[name].rows:
            where = f"Table {name}, roll {row.span}"
            for result in results_of(row):
                if result not in known:
                    choices = listing(known, "or")
                    yield f"{where}: the sea has no rule for “{result}”. Use {choices}."
            if known is _FINDS and (then := follow_up(row)) and (then, known) not in waiting:
                if then in book.tables:
                    waiting.append((then, known))
                else:
                    yield f"{where}: there is no table called “{then}”."
