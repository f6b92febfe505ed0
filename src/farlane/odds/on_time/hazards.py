"""What can delay or end a trip, read out of the campaign's triggers and tables.

It keeps no wording, and no effect that cannot change the day of arrival.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, structs

from farlane.dice.distribution import ways
from farlane.dice.notation import dice
from farlane.dice.play import favour
from farlane.dice.source import Ask, Audience
from farlane.dice.tables import Choice, Outcome, Row, Trial
from farlane.rulebook.conditions import FACTS, read_condition
from farlane.rulebook.effects import read_effect, read_score
from farlane.rulebook.sections.campaign import Moment, Trigger
from farlane.rulebook.skills import CHANGED, TRIED
from farlane.rules.engine.game import Game
from farlane.rules.story.fitting import steered
from farlane.rules.story.triggers import mode_of
from farlane.wording import folded
from farlane.world.chart import Place

MONEY_VERBS = frozenset({"credits", "bill", "debt", "plunder"})
_VERBS = MONEY_VERBS | {
    *("days", "stray", "tow", "hull", "drive", "break", "mend"),
    *("hurt", "die", "heal", "score", "injury", "roll"),
}
# Facts that the trip itself can change. A condition's other facts are read from the campaign.
_FACTS_ABOARD = frozenset({"hull", "crew", "healing", "credits", "debt"})
_NEVER_TRIED = frozenset(CHANGED) - frozenset(TRIED)
_ASK = Ask("on-time", "")


class TableRoll(NamedTuple):
    """A table, and whether it is rolled by its own odds or steered by the computer."""

    table: str
    straight: bool


class Hazards(Struct, frozen=True):
    triggers: dict[str, Trigger]  # those that are on
    rows: dict[TableRoll, list[tuple[Row, float]]]

    def rolls(self, when: Moment) -> list[TableRoll]:
        return [
            TableRoll(t.table, when == "mishap") for t in self.triggers.values() if t.when == when
        ]

    def rows_after(self, *moments: Moment) -> list[Row]:
        """Every row that can come up, by any chain of rolls."""
        rolls = [roll for when in moments for roll in self.rolls(when)]
        for roll in rolls:
            rows = [row for row, _ in self.rows[roll]]
            rolls += [each for each in _leads_to(self, roll, rows) if each not in rolls]
        return [row for roll in rolls for row, _ in self.rows[roll]]

    @property
    def facts(self) -> set[str]:
        """Those that any condition asks about."""
        conditions = (read_condition(trigger.condition) for trigger in self.triggers.values())
        return {clause.subject for clauses in conditions for clause in clauses} & set(FACTS)


def hazards_from(game: Game, start: Place | None, secrets: bool = True) -> Hazards:
    """For a trip from ``start``. Without ``secrets``, secret triggers are left out."""
    hazards = Hazards(dict(_triggers(game, secrets)), {})
    waiting = [*hazards.rolls("trip"), *hazards.rolls("mishap")]
    for roll in waiting:
        if roll not in hazards.rows:
            rows = hazards.rows[roll] = _weighted_rows(game, roll, start)
            waiting += _leads_to(hazards, roll, [row for row, _ in rows])
    return hazards


def parts_of(condition: str) -> tuple[str, str]:
    """The clauses that are about the ship and the dice, and those about the world."""
    clauses = read_condition(condition)
    aboard = [c for c in clauses if c.subject in _FACTS_ABOARD or c.subject not in FACTS]
    world = [clause for clause in clauses if clause not in aboard]
    return " and ".join(map(str, aboard)), " and ".join(map(str, world))


def trials_in(row: Row) -> list[Trial]:
    return [trial for trial in (row.trial, *(each.trial for each in row.choices)) if trial]


def effects_in(row: Row) -> list[str]:
    ends = (end for trial in trials_in(row) for end in (trial.success, trial.failure))
    return [effect for part in (row, *row.choices, *ends) for effect in part.effects]


def _triggers(game: Game, secrets: bool) -> Iterator[tuple[str, Trigger]]:
    """A roll that is asked about counts as made, as it is by default tactics."""
    for name, trigger in game.book.triggers.items():
        wanted = trigger.when in ("trip", "mishap", "injury") and (secrets or not trigger.secret)
        if wanted and mode_of(game, name, trigger) != "off":
            when, table, condition = trigger.when, trigger.table, trigger.condition
            yield name, Trigger(title="", when=when, table=table, condition=condition)


def _leads_to(hazards: Hazards, roll: TableRoll, rows: list[Row]) -> list[TableRoll]:
    found = []
    for effect in dict.fromkeys(effect for row in rows for effect in effects_in(row)):
        if effect.startswith("roll "):
            found.append(TableRoll(effect.removeprefix("roll "), roll.straight))
        elif effect == "injury":
            found += hazards.rolls("injury")
    return list(dict.fromkeys(found))


def _weighted_rows(game: Game, roll: TableRoll, start: Place | None) -> list[tuple[Row, float]]:
    """Rows that come to the same thing are merged."""
    table, ask = game.book.table_to_roll(roll.table), _ASK
    if not roll.straight and Audience.WORLD not in game.habits.by_hand:
        ask = steered(ask, table, game, start, bool(start and start.civilised))
    weights = [0] * len(table.rows)
    for total, count in ways(table.dice).items():
        weights[table.index_at(total)] += count * favour(total, ask)
    merged: dict[tuple[tuple[str, ...], Trial | None, tuple[Choice, ...]], int] = defaultdict(int)
    for row, weight in zip(table.rows, weights, strict=True):
        if weight:
            merged[_effects(row), _trial(row.trial), _choices(row)] += weight
    return [
        (Row(low=0, high=0, result="", effects=e, trial=t, choices=c), weight / sum(weights))
        for (e, t, c), weight in merged.items()
    ]


def _effects(outcome: Outcome) -> tuple[str, ...]:
    kept = []
    for verb, argument in map(read_effect, outcome.effects):
        if verb == "stray" and dice(argument).low > 0:
            return ("stray 1",)  # the trip is over, whatever else the row does
        never_tried = verb == "score" and folded(read_score(argument)[0]) in _NEVER_TRIED
        if verb in _VERBS and not never_tried:
            kept.append(f"{verb} {argument}".strip())
    return tuple(kept)


def _trial(trial: Trial | None) -> Trial | None:
    if trial is None:
        return None
    success, failure = (Outcome(effects=_effects(end)) for end in (trial.success, trial.failure))
    matters = success.effects or failure.effects
    return structs.replace(trial, success=success, failure=failure) if matters else None


def _choices(row: Row) -> tuple[Choice, ...]:
    """Default tactics take the first that the crew can pay for, so none after a free one."""
    kept = []
    for choice in row.choices:
        effects, trial = _effects(choice), _trial(choice.trial)
        kept.append(Choice(label="", cost=choice.cost, effects=effects, trial=trial))
        if not choice.cost:
            break
    return tuple(kept) if any(each.cost or each.effects or each.trial for each in kept) else ()
