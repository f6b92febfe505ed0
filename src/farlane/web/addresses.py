"""Where in the app each thing is. ``static/show.js`` reads what follows the # of an address."""

from urllib.parse import urlencode

from farlane.campaign.journal import Prose
from farlane.campaign.search.texts import SEARCHED
from farlane.campaign.stored_records import as_stored
from farlane.rules.engine.game import Game
from farlane.web.forms import spots_text
from farlane.world.chart import Place, Route
from farlane.world.news import News
from farlane.world.people import Person
from farlane.world.records import Record
from farlane.world.ship import Ship, ship_with_identity
from farlane.world.systems import System

_TABS = {
    "ship": "ship",
    "laid_up": "ship",
    "member": "crew",
    "cargo": "trade",
    "thread": "story",
    "countdown": "story",
}
_REFEREES_TABS = _TABS | {
    "person": "people",
    "faction": "factions",
    "news": "factions",
    "disruption": "factions",
    "company": "ledger",
    "chart": "chart",
}
_PLAYERS_TABS = _TABS | {"person": "story", "news": "story"}
_FIRST_ENTRIES = 60
_EARLIER_NEWS = 8


def _address(page: str = "", show: str = "", fill: str = "", **query: object) -> str:
    """``show`` is a thing's key, a fold's key, a form's action or an element's id."""
    search = urlencode({name: value for name, value in query.items() if value}, safe=",")
    marks = urlencode(
        {name: value for name, value in {"show": show, "fill": fill}.items() if value}
    )
    return f"./{page}{'?' if search else ''}{search}#{marks}"


ACTIONS = {
    "turn": _address(show="turn"),
    "roll": _address(show="free-roll"),
    "oracle": _address(show="oracle"),
    "write": _address(show="write"),
    "fight": _address(show="start-fight"),
    "brawl": _address(show="start-deck"),
    "record": _address(show="settle"),
    "wait": _address(show="wait"),
    "recap": _address(show="recap"),
    **{
        dealing: _address(show="deal", fill=f"dealing={dealing}", tab="ledger")
        for dealing in ("pay", "earn", "borrow", "repay")
    },
    "ledger": _address(tab="ledger"),
    "market": _address(tab="trade"),
    "throw": _address(show="throw-score", tab="crew"),
    "skill": _address(show="own-skills", tab="crew"),
    "steal": _address(tab="trade"),
    "haggle": _address(show="haggle", tab="trade"),
    "freight": _address(show="take-freight", tab="freight"),
    "work": _address(show="work", tab="story"),
    "thread": _address(show="new-thread", tab="story"),
    "countdown": _address(show="new-countdown", tab="story"),
    "person": _address(show="add", tab="people"),
    "attitude": _address(tab="people"),
    "standing": _address(tab="factions"),
    "ashore": _address(show="ashore", tab="crew"),
    "news": _address(show="add", tab="factions"),
    "member": _address(show="type-member", tab="crew"),
    "gear": _address(show="market", tab="crew"),
    "repair": _address(show="shipyard", tab="ship"),
    "ships": _address(show="for-sale", tab="ship"),
    "move": _address(show="move-ship", tab="place"),
    "note": _address(show="note", tab="place"),
    "weather": _address(show="weather"),
    "date": _address(show="clock", tab="turn"),
    "by-hand": _address(show="by-hand", tab="turn"),
    "edit-chart": _address(show="edit-chart", tab="place"),
    "rename": _address(show="edit-chart", tab="chart"),
    "undo": _address(show="undo"),
    "tonight": _address("tonight"),
    "rules": _address("rules"),
    "tables": _address("rules", part="tables"),
    "odds": _address("odds"),
    "share": _address("share"),
    "export": _address("share", show="map-options"),
    "backups": _address("backups"),
}


def address_for(game: Game, key: str) -> str:
    """Nothing, if the thing has gone or if this is the players' game and they don't know it."""
    kind, _, rest = key.partition(".")
    if kind == "action":
        return ACTIONS[rest]
    if kind == "table":
        return _address(show="free-roll", fill=f"what={rest}")
    if kind == "good":
        return _address(show=key, tab="trade")
    numbers = [int(each) for each in rest.split(".") if each.isdecimal() and len(each) < 16]
    return _numbered(game, kind, *numbers[:2]) if numbers else ""


def _numbered(game: Game, kind: str, id: int, part: int = 0) -> str:
    if kind == "hex":
        return _address(show="place", tab="place", at=f"{id},{part}")
    if kind == "entry":
        return _in_the_journal(f"entry.{id}", id)
    if kind in ("world", "brief", "local"):
        return _part_of_a_place(game, kind, id, part)
    records = as_stored(game.records)  # an address needs no text, and wording it is slow
    if kind == Ship.KIND:
        record: Record | None = ship_with_identity(records, id)
    else:
        record = records.get(SEARCHED[kind], id) if kind in SEARCHED else None
    return _of_a_record(game, record) if record else ""


def _in_the_journal(key: str, entry: int) -> str:
    """An address cannot name the first entry, whose number is 0."""
    return _address("journal", key, entry=entry, before=0 if entry else _FIRST_ENTRIES)


def _of_a_record(game: Game, record: Record) -> str:
    if isinstance(record, Place):
        at, feature = spots_text([record.spot]), _feature(game, record)
        return _address(show="place", tab="place", at=at, feature=feature)
    if isinstance(record, Route):
        return _address(show=record.key, tab="place", at=spots_text([record.a]))
    if isinstance(record, Prose):
        return _in_the_journal(record.key, record.after)
    if isinstance(record, Person) and record.member:
        return address_for(game, f"member.{record.member}") or _in_its_tab(game, record)
    return _in_its_tab(game, record)


def _feature(game: Game, place: Place) -> int:
    """Its id, if it shares a hex of the sea."""
    return place.id if game.chart.kind == "aether" and game.places_at(place.spot)[1:] else 0


def _in_its_tab(game: Game, record: Record) -> str:
    listing = record.DECLARED.listing
    standing = "standing" if game.for_players else "story"
    usual = "crew" if listing and listing.group == "carried" else standing
    tab = (_PLAYERS_TABS if game.for_players else _REFEREES_TABS).get(record.KIND, usual)
    everything = isinstance(record, Person) or getattr(record, "state", "open") != "open"
    if game.for_players:
        return _address(show=record.key, tab=tab)
    news = _news_back_to(game, record) if isinstance(record, News) else 0
    return _address(show=record.key, tab=tab, everything="yes" if everything else "", news=news)


def _news_back_to(game: Game, news: News) -> int:
    """How many lines to list, so that this one is among them with a few before it."""
    return sum(each.day >= news.day for each in as_stored(game.records).all(News)) + _EARLIER_NEWS


def _part_of_a_place(game: Game, kind: str, id: int, world: int) -> str:
    if (place := game.records.get(Place, id)) is None:
        return ""
    at = spots_text([place.spot])
    if kind != "world":
        show = "brief" if kind == "brief" else "people-here"
        return _address(show=show, tab="place", at=at, feature=_feature(game, place))
    system = as_stored(game.records).get(System, id)
    for orbit in system.orbits if system else ():
        for moon, body in enumerate((orbit.body, *orbit.moons)):
            if body.id == world:
                return _address(show="world", tab="place", at=at, orbit=orbit.number, moon=moon)
    return _address(show="place", tab="place", at=at)
