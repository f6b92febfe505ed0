"""Name each chapter for its main event."""

from collections.abc import Collection, Iterator, Sequence

from farlane.dice.typed import Line
from farlane.formats.report.fights import arena
from farlane.formats.report.passages import JOB
from farlane.rules.melee.fighting import HOW
from farlane.rules.pirates.fleets import HULL_CLASS

_ADRIFT = ("distress.answer", "turn.signal")
# The weightiest first. An injury is no title, because it would give away a death.
_EVENTS = ("rival.move", "distress.answer", "travel.event")
_SMALL_EVENTS = ("town.event", "trade.market")


def is_adrift(lines: Sequence[Line]) -> bool:
    return any(line.key in _ADRIFT for line in lines)


def title_of(lines: Sequence[Line], headings: Sequence[str], taken: Collection[str]) -> str:
    """``headings`` are its episodes', and ``taken`` the titles of the chapters just before."""
    titles = [*filter(None, _events(lines)), *headings] or ["A quiet turn"]
    return next((title for title in titles if title not in taken), f"{titles[0]}, again")


def _events(lines: Sequence[Line]) -> Iterator[str]:
    keys = {line.key for line in lines}
    pirate = next(
        (line.text.partition(": ")[2] for line in lines if line.key == HULL_CLASS.key), ""
    )
    arenas = set(map(arena, lines))
    if "ship" in arenas:
        yield f"The fight with {pirate}" if pirate else "Ship against ship"
    yield from (line.text.rpartition(": how")[0] for line in lines if line.key == HOW)
    if "deck" in arenas:
        yield "Hand to hand" if any(key.startswith("deck.") for key in keys) else "A duel"
    yield pirate and f"A meeting with {pirate}"
    if any(line.kind == "discovery" for line in lines):
        yield "A discovery"
    yield from _rows(lines, _EVENTS)
    yield from (f"From {line.about}" for line in lines if line.kind == "trip")
    if is_adrift(lines):
        yield "Adrift"
    yield from (line.about.partition(" (")[0] for line in _jobs_taken(lines))
    yield from _rows(lines, _SMALL_EVENTS)


def _jobs_taken(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.key == JOB and " (" in line.about]


def _rows(lines: Sequence[Line], tables: Sequence[str]) -> Iterator[str]:
    for table in tables:
        yield from (line.roll.meaning for line in lines if line.key == table and line.roll)
