"""A campaign's tables by title, with those that are worth rolling alone first."""

import sqlite3
from collections import Counter
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from farlane.campaign.search_words import Query
from farlane.campaign.stored_rules import HouseTable, StandardTable
from farlane.rules.engine.game import Game
from farlane.wording import capitalised

Group = Literal["dice", "favourite", "own", "alone", "collected", "part", "elsewhere"]
GROUP_TITLES: dict[Group, str] = {
    "dice": "Dice",
    "favourite": "Favourites",
    "own": "Your own",
    "alone": "Good to roll alone",
    "collected": "From your books and folders",
    "part": "Parts of other tables and procedures",
    "elsewhere": "For another kind of chart",
}

_SMALL_COLLECTION = 20  # the tables of a larger one are offered only when words are typed
_SEA = "aether."
# These need no procedure round them to make sense. At sea, each is rolled as its stand-in.
_ANYWHERE = """
    people.name ship.name rumour.text town.event trade.market job.offer job.lead rival.move
    people.role people.want people.manner crew.species crew.background crew.motivation crew.quirk
    loot.item loot.weapon loot.armour loot.tool loot.valuable loot.find injury.result
    pirates.vessel pirates.reaction oracle.action oracle.subject oracle.surprise
"""
_IN_SPACE = """
    travel.event transit.mishap people.patron people.outfit people.haunt people.nickname
    people.robot trouble.plot society.custom society.government society.law society.trade
    world.sight world.terrain world.climate world.atmosphere world.life alien.body alien.mind
    alien.speech ship.type ship.trait border.customs border.patrol faction.manner haven.colour
    nebula.hazard anomaly.hazard network.news network.find
"""
_AT_SEA = """
    aether.encounter aether.weather aether.storm aether.landing.planet aether.landing.starbase
    aether.landing.lair aether.landing.derelict aether.planet-name aether.starbase-name
    aether.folk aether.monster aether.denizen aether.hoard aether.fate aether.cargo
    aether.ruler aether.goods
"""
_ONLY_IN_SPACE = ("star.", "orbit.", "sector.", "network.", "transit.", "travel.", "tech.")


class ListedTable(NamedTuple):
    name: str
    title: str
    group: Group
    origin: str = ""  # its collection, and its group in that


class _Titled(Struct):
    """Reading only the title is many times quicker than reading the rows."""

    title: str
    collection: str = ""
    group: str = ""


class _Stored(Struct):
    table: _Titled


_STORED = msgspec.json.Decoder(_Stored)


def _titles(db: sqlite3.Connection, kind: str) -> dict[str, _Titled]:
    rows = db.execute("SELECT name, body FROM records WHERE kind = ? ORDER BY folded", (kind,))
    return {name: _STORED.decode(body).table for name, body in rows.fetchall()}


def plain_title(title: str) -> str:
    """Without the words that tell the sea's table from its twin in space."""
    return capitalised(title.removeprefix("At sea: "))


def listed_tables(db: sqlite3.Connection, game: Game) -> list[ListedTable]:
    """In the order of their groups. At sea, a table that has a stand-in is listed as that."""
    standard, house = _titles(db, StandardTable.KIND), _titles(db, HouseTable.KIND)
    titles, at_sea = standard | house, game.chart.kind == "aether"
    sizes = Counter(table.collection for table in house.values() if table.collection)
    collected = {name for name in house if sizes[house[name].collection] > _SMALL_COLLECTION}

    def rolled_as(name: str) -> str:
        return game.book.table(name).name if name in house else _SEA + name

    replaced = {n for n in titles if at_sea and _SEA + n in titles and rolled_as(n) != n}
    usual = (_ANYWHERE + (_AT_SEA if at_sea else _IN_SPACE)).split()
    alone = [_SEA + name if name in replaced else name for name in usual]
    groups: dict[Group, list[str]] = {
        "favourite": list(game.habits.favourite_tables),
        "own": [name for name in house if name not in standard and name not in collected],
        "alone": alone,
        "collected": sorted(collected),
        "part": [n for n in titles if not n.startswith(_ONLY_IN_SPACE if at_sea else _SEA)],
        "elsewhere": list(titles),
    }
    listed: dict[str, ListedTable] = {}
    for group, names in groups.items():
        for name in names:
            if name in titles and name not in replaced and name not in listed:
                head = titles[name]
                title = plain_title(head.title) if at_sea else head.title
                listed[name] = ListedTable(name, title, group, f"{head.collection} {head.group}")
    return list(listed.values())


def tables_fitting(tables: list[ListedTable], query: Query) -> list[ListedTable]:
    """Within each group, those whose title is nearest come first."""
    order = list(GROUP_TITLES)
    fitting = (each for each in tables if query.fits(each.title, each.name, each.origin))
    return sorted(fitting, key=lambda t: (order.index(t.group), query.closeness(t.title)))


def tables_to_offer(db: sqlite3.Connection, game: Game, query: Query) -> list[ListedTable]:
    """With no words, only those that make sense alone."""
    tables = listed_tables(db, game)
    if query.words:
        return tables_fitting(tables, query)
    return [each for each in tables if each.group in ("favourite", "own", "alone")]


def collected_tables(db: sqlite3.Connection) -> dict[str, int]:
    """The size of each collection that is too large to list."""
    sizes = Counter(table.collection for table in _titles(db, HouseTable.KIND).values())
    return {title: size for title, size in sizes.items() if title and size > _SMALL_COLLECTION}


def table_titled(db: sqlite3.Connection, game: Game, title: str) -> str:
    """The name of the first table that has this whole title, or nothing."""
    query = Query(title)
    fitting = tables_fitting(listed_tables(db, game), query)
    return next((each.name for each in fitting if query.closeness(each.title) == 0), "")
