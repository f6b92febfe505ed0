"""The sea's mapping tables, whose results are words that the rules act on."""

from collections.abc import Iterator
from typing import get_args

from farlane.dice.tables import Row
from farlane.rulebook.book import Rulebook
from farlane.wording import folded, listing
from farlane.world.sea import Feature, Terrain

_TERRAINS = get_args(Terrain)
_FINDS = (*get_args(Feature), "current", "confluence", "special", "nothing")
# For a table that was typed in without its facts.
_FOLLOW_UPS = {"special": "aether.special", "confluence": "aether.confluence"}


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
