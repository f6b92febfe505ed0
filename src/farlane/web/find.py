"""The Find box, names to complete, what mentions a thing, and the tables under Roll dice."""

import sqlite3
from itertools import groupby
from typing import NamedTuple

from starlette.responses import JSONResponse, Response

from farlane.campaign.actions import journal
from farlane.campaign.search.finding import find, find_names
from farlane.campaign.search.mentions import mentions
from farlane.campaign.search.reader import Hit
from farlane.campaign.search.tables import (
    GROUP_TITLES,
    ListedTable,
    collected_tables,
    plain_title,
    tables_to_offer,
)
from farlane.campaign.search_words import Query
from farlane.dice.typed_rolls import is_roll, split_label, split_modifier
from farlane.rules.engine.game import Game
from farlane.web.addresses import address_for
from farlane.web.endpoints import PageRequest, page_route
from farlane.web.forms import Form, Handler
from farlane.wording import folded, suggestion
from farlane.world.chart import Place

_OF_EACH_KIND = 5
_OF_ONE_KIND = 100
_NAMES_OFFERED = 6
_MENTIONS = 8
_TABLES_OFFERED = 60
_HEADINGS = {
    "action": "Things to do",
    "member": "Crew",
    "crew": "The crew’s own notes",
    "person": "People",
    "journal": "The journal",
    "news": "News",
    "notebook": "The players’ notebook",
    "cargo": "In the hold",
    "laid-up": "Ships laid up",
    "disruption": "Closures and shortages",
}
# [[Brackets]] find a record by its name, and these have none.
_UNNAMED = ("world", "news", "rumour", "notebook")
_USUAL_DICE = ("1d6", "2d6", "d66", "d100")
_USUAL_TABLES = ("people.name", "ship.name", "rumour.text")


class RollButton(NamedTuple):
    what: str
    label: str


def roll_buttons(game: Game) -> dict[str, list[RollButton]]:
    """The usual ones and the favourites."""
    book, favourites = game.book, game.habits.favourite_tables
    labels = ("A name", "A ship’s name", "A rumour")
    usual = [*zip(_USUAL_DICE, _USUAL_DICE, strict=True), *zip(_USUAL_TABLES, labels, strict=True)]
    return {
        "usual": [RollButton(*each) for each in usual],
        "favourites": [
            RollButton(name, plain_title(book.tables[name].title) if name in book.tables else name)
            for name in favourites
        ],
    }


def _with_addresses(game: Game, hits: list[Hit]) -> list[tuple[Hit, str]]:
    return [(hit, address) for hit in hits if (address := address_for(game, hit.key))]


def _find(visit: PageRequest) -> Response:
    """With a ``kind``, many more results of that kind alone."""
    game, query, only = visit.game, Query(visit.query.text("words")), visit.query.text("kind")
    most = _OF_ONE_KIND if only else _OF_EACH_KIND
    found = find(visit.campaign.db, game, query, most + 1)
    groups = [
        {
            "kind": kind,
            "heading": _HEADINGS.get(kind, f"{kind.capitalize()}s"),
            "hits": _with_addresses(game, hits[:most]),
            "more": len(hits) > most,
        }
        for kind, hits in found.items()
        if only in ("", kind)
    ]
    # What was typed need not be a place at all, so only a close misspelling is worth offering.
    places = () if groups or not query.words else game.records.names(Place)
    near = suggestion(query.typed, places, likeness=0.75)
    return visit.page("parts/found.html", groups=groups, query=query, only=only, near=near)


def _completions(hits: list[Hit]) -> Response:
    """Those that can go in [[brackets]]."""
    named = [(hit.name, hit.kind) for hit in hits if hit.kind not in _UNNAMED]
    usable = dict(each for each in named[::-1] if not {"[", "]"} & set(each[0]))
    names = list(dict.fromkeys(name for name, _ in named if name in usable))[:_NAMES_OFFERED]
    return JSONResponse([{"name": name, "kind": usable[name]} for name in names])


def names_to_complete(db: sqlite3.Connection, game: Game, form: Form) -> Response:
    """Of those that ``game`` knows. Before any letter is typed, who and what is at hand."""
    if (query := Query(form.text("words"))).words:
        return _completions(find_names(db, game, query, _NAMES_OFFERED))
    at_hand = filter(None, (game.here, *game.living))
    return _completions([Hit(each.KIND, each.display_name, each.key) for each in at_hand])


def _mentions(visit: PageRequest) -> Response:
    game, thing = visit.game, visit.query.record(visit.game)
    most = min(max(1, visit.query.number("most", _MENTIONS)), 10**6)
    found = mentions(visit.campaign.db, game, thing, most + 1)
    parts = [list(hits) for _, hits in groupby(found, lambda hit: hit.kind == "journal")]
    return visit.page(
        "parts/mentions.html",
        hits=_with_addresses(game, [hit for hits in parts for hit in hits[:most]]),
        more=most * 4 if any(hits[most:] for hits in parts) else 0,
        query=Query(thing.display_name.removeprefix("The ")),
    )


def _tables(visit: PageRequest) -> Response:
    book, favourites = visit.game.book, visit.game.habits.favourite_tables
    typed = folded(split_label(visit.query.text("typed"))[0])
    words = "" if is_roll(typed) else split_label(visit.query.text("words"))[0]
    tables = tables_to_offer(visit.campaign.db, visit.game, query := Query(words))
    title, modifier = split_modifier(words)
    if modifier and (book.split_modifier(words)[1] or not tables):
        tables = tables_to_offer(visit.campaign.db, visit.game, query := Query(title))
        tables = [
            ListedTable(f"{each.name} {modifier:+}", f"{each.title} {modifier:+}", each.group)
            for each in tables
        ]
    if not query.words:
        others = (name for name in favourites if name not in visit.game.book.tables)
        tables = [*(ListedTable(name, name, "favourite") for name in others), *tables]
    if is_roll(typed) and typed not in favourites:
        tables.insert(0, ListedTable(typed, typed, "dice"))
    shown = tables[:_TABLES_OFFERED] if query.words else tables
    groups = [(GROUP_TITLES[g], list(each)) for g, each in groupby(shown, lambda t: t.group)]
    left = len(tables) - len(shown)
    unlisted = {} if query.words else collected_tables(visit.campaign.db)
    return visit.page(
        "parts/table_picker.html", groups=groups, query=query, left=left, unlisted=unlisted
    )


routes = [
    page_route("find", _find),
    page_route(
        "names", lambda visit: names_to_complete(visit.campaign.db, visit.game, visit.query)
    ),
    page_route("mentions", _mentions),
    page_route("table-picker", _tables),
]

ACTIONS: dict[str, Handler] = {
    "favourite": lambda act, form: journal.set_favourite(
        act, form.text("add") or form.text("remove") or form.text("what"), "remove" not in form
    ),
}
