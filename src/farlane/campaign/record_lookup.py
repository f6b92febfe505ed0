"""The kinds of record that a user can edit, and finding one by what they call it."""

from collections.abc import Sequence

from farlane.campaign import journal  # noqa: F401
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.wording import folded, has_words, listing, suggestion

# Imported for the kinds that they declare, as the journal is. A new module of records goes here.
from farlane.world import (  # noqa: F401
    briefs,
    cargo,
    chart,
    crew,
    factions,
    freight,
    markets,
    money,
    news,
    people,
    pirates,
    report,
    sea,
    seats,
    ship,
    systems,
    threads,
    turns,
)
from farlane.world.records import DECLARED_KINDS, R, Record

_IN_ORDER = sorted(DECLARED_KINDS.values(), key=lambda kind: (kind.DECLARED.order, kind.KIND))
EDITABLE = {kind.KIND: kind for kind in _IN_ORDER if kind.DECLARED.editable}
KINDS_BY_WORD = {
    kind.DECLARED.word: kind for kind in EDITABLE.values() if kind.DECLARED.count != "in play"
} | {"rival": people.Person}


def by_id(game: Game, kind: type[R], id: int) -> R:
    if record := game.records.get(kind, id):
        return record
    raise Refusal(f"That {kind.DECLARED.noun} is not in the campaign. It may have been removed.")


def by_name(game: Game, kind: type[R], text: str, among: Sequence[R] | None = None) -> R:
    """By its whole name, by the only name that has ``text`` as a word, or as ``#12``."""
    text = text.strip()
    if text[:1] == "#" and text[1:].isdecimal() and len(text) < 16:
        return by_id(game, kind, int(text[1:]))
    records = game.records.all(kind) if among is None else among
    titled = [(game.in_words(title_of(game, record)), record) for record in records]
    whole = [(title, record) for title, record in titled if folded(title) == folded(text)]
    partly = ((title, record) for title, record in titled if has_words(title, text))
    found = whole or list(partly)
    if not found:
        near = suggestion(text, (title for title, _ in titled))
        raise Refusal(f"There is no {kind.DECLARED.noun} called “{text}”.{near}")
    if len(found) > 1 and not (whole and kind.DECLARED.common_name):
        matches = listing(f"{title} (#{record.id})" for title, record in found)
        raise Refusal(f"“{text}” could be {matches}. Give the number, with its #.")
    return found[0][1]


def title_of(game: Game, record: Record) -> str:
    if isinstance(record, chart.Route):
        return f"the route from {game.name_at(record.a)} to {game.name_at(record.b)}"
    declared = record.DECLARED
    return game.name_of(record) if record.display_name else declared.called or declared.noun


def in_a_title(game: Game, record: Record) -> str:
    """As ``title_of``, but quoted if it is a sentence, which would not read after "Add"."""
    told = isinstance(record, factions.Disruption | factions.Countdown)
    if told or record.DECLARED.titled_by != "name":
        return f"“{title_of(game, record)}”"
    return title_of(game, record)
