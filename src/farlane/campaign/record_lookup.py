"""The kinds of record that a user can edit, and finding one by what they call it."""

from farlane.campaign.journal import Prose
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.wording import folded, listing, suggestion
from farlane.world.chart import Chart, Faction, Place, Route
from farlane.world.crew import Company, Item, Member, Rival, Rumour
from farlane.world.money import LedgerEntry
from farlane.world.pirates import Encounter, Fight
from farlane.world.records import R, Record
from farlane.world.ship import Ship
from farlane.world.turns import Clock

ONE_OF_A_KIND: tuple[type[Record], ...] = (Chart, Clock, Ship, Company)
MANY: tuple[type[Record], ...] = (
    Place,
    Route,
    Faction,
    Member,
    Item,
    Rival,
    Rumour,
    LedgerEntry,
    Prose,
)
_PASSING: tuple[type[Record], ...] = (Encounter, Fight)
KINDS = {kind.KIND: kind for kind in ONE_OF_A_KIND + MANY + _PASSING}

_UNNAMED = {
    Clock: "the date",
    Company: "the crew",
    LedgerEntry: "a ledger entry",
    Prose: "the story",
}


def _noun(kind: type[Record]) -> str:
    return "ledger entry" if kind is LedgerEntry else kind.KIND


def by_id(game: Game, kind: type[R], id: int) -> R:
    if record := game.records.get(kind, id):
        return record
    raise Refusal(f"That {_noun(kind)} is not in the campaign. It may have been removed.")


def by_name(game: Game, kind: type[R], text: str) -> R:
    """By its whole name, by the only name that has ``text`` as a word, or as ``#12``."""
    text = text.strip()
    if text[:1] == "#" and text[1:].isdecimal() and len(text) < 16:
        return by_id(game, kind, int(text[1:]))
    titled = [(title_of(game, record), record) for record in game.records.all(kind)]
    whole = [(title, record) for title, record in titled if folded(title) == folded(text)]
    found = whole or [
        (t, record) for t, record in titled if f" {folded(text)} " in f" {folded(t)} "
    ]
    if not found:
        near = suggestion(text, (title for title, _ in titled))
        raise Refusal(f"There is no {_noun(kind)} called “{text}”.{near}")
    # Of two things alike in the stash, either will do.
    if len(found) > 1 and not (whole and kind is Item):
        matches = listing(f"{title} (#{record.id})" for title, record in found)
        raise Refusal(f"“{text}” could be {matches}. Give the number, with its #.")
    return found[0][1]


def title_of(game: Game, record: Record) -> str:
    if isinstance(record, Route):
        return f"the route from {game.name_at(record.a)} to {game.name_at(record.b)}"
    if isinstance(record, Rumour):
        return record.text
    return str(getattr(record, "name", None) or _UNNAMED.get(type(record), record.KIND))
