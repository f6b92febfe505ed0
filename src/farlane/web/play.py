"""The play screen, and what each tab beside the chart needs to know."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import Any

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from farlane.campaign import journal
from farlane.campaign.actions.turns import HAND_ROLLS, happenings, new_procedures
from farlane.campaign.advice import chances_in_time
from farlane.campaign.agenda import Agenda
from farlane.campaign.file import open_campaign
from farlane.campaign.stored_records import StoredRecords
from farlane.publish.brief_sheets import Briefs
from farlane.publish.sheets import ItemLine, company_lists, leader_first, member_sheets
from farlane.rulebook.counts_as import TRAITS, component_choices, gear_choices
from farlane.rulebook.settings import settings
from farlane.rules.crew import items
from farlane.rules.crew.members import advances
from farlane.rules.engine.people import local_price
from farlane.rules.ship import repairs
from farlane.rules.turns.turn import DoChore
from farlane.web.chart import chart_frame, selected_place, selected_spot
from farlane.web.chart_kinds import chart_pages
from farlane.web.endpoints import PageRequest, file_of, page_route
from farlane.web.factions import factions_tab, unnamed_factions
from farlane.web.fights import fight_view
from farlane.web.find import roll_buttons
from farlane.web.fleet import fleet_panel
from farlane.web.money import money_parts
from farlane.web.name_links import with_name_links
from farlane.web.oracle import oracle_chances
from farlane.web.questions import question_card
from farlane.web.story import people_tab, story_at, threads_tab
from farlane.web.trade import freight_tab, trade_tab
from farlane.world.chart import Faction, Place
from farlane.world.crew import Member
from farlane.world.money import CREDIT, LedgerEntry
from farlane.worldgen.profiles import imported_today

Context = dict[str, Any]

_ENTRIES_SHOWN = 30
_LEDGER_LINES = 30
_COMMON_SWITCHES = ("fuel.flat", "fuel.on_hex_charts", "money.small_unit")


@with_name_links
def _play(visit: PageRequest) -> Response:
    game, tab = visit.game, visit.query.text("tab")
    tab = tab if tab in PANELS else "place"
    just_imported = visit.query.flag("imported")
    return visit.page(
        "play.html",
        tab=tab,
        tabs=_TABS,
        has_played=bool(game.clock.turn or game.clock.day),
        panel=PANELS[tab](visit),
        asking=question_card(game),
        in_time=chances_in_time(game),
        oracle=oracle_chances(game.book),
        rolls=roll_buttons(game),
        stage=fight_view(game),
        new_procedures=new_procedures(game),
        entries=journal.read(visit.campaign.db, _ENTRIES_SHOWN, edits=False),
        kind=chart_pages(game),
        faction_names=_faction_names(visit),
        unnamed=unnamed_factions(game) if tab == "factions" or just_imported else [],
        import_report=_import_report(visit) if just_imported else [],
        **chart_frame(game, visit.query),
    )


def _import_report(visit: PageRequest) -> list[str]:
    """The secret lines with which the journal opens."""
    first = journal.entry_numbered(visit.campaign.db, 0)
    lines = takewhile(lambda line: line.secret, first.lines if first else ())
    return [visit.game.in_words(line.text) for line in lines]


def _faction_names(visit: PageRequest) -> dict[int, str]:
    stored = StoredRecords(visit.campaign.db).names_by_id(Faction)
    return {id: visit.game.in_words(name) for id, name in stored.items()}


def _revision(request: Request) -> Response:
    """Open pages ask for this, to follow what the command line and other tabs do."""
    with open_campaign(file_of(request)) as campaign:
        return PlainTextResponse(campaign.stamp)


routes = [
    page_route("", _play),
    page_route("help", lambda visit: visit.page("help.html")),
    Route("/c/{campaign}/revision", _revision),
]


def _place_tab(visit: PageRequest) -> Context:
    game = visit.game
    spot = selected_spot(game, visit.query)
    place = selected_place(game, visit.query)
    return {
        "spot": spot,
        "place": place,
        "imported": imported_today(game, place) if place else {},
        "faction": game.faction_at(spot),
        "brief": place and Briefs(game).of(place),
        **chart_pages(game).about(game, visit.query, spot, place),
        "story": story_at(game, place),
        "marked": game.routes_at(spot),
        "empty_chart": not game.records.latest(Place, 1),
    }


def _ship_tab(visit: PageRequest) -> Context:
    game = visit.game
    return {
        "repairs": repairs.needed_repairs(game),
        "component_choices": component_choices(game.book),
        "trait_choices": TRAITS,
        "fleet": fleet_panel(game),
        **chart_pages(game).ship(game),
    }


def _crew_tab(visit: PageRequest) -> Context:
    game = visit.game
    sheets = leader_first(member_sheets(game))
    return {
        "members": [(sheet, advances(sheet.member, game.book)) for sheet in sheets],
        "stash": [ItemLine(game, item) for item in game.stash],
        "resale": partial(items.resale_value, game),
        "gear_choices": gear_choices(game.book),
        "lists": company_lists(game, "carried"),
        "blank": Member(name=""),
        "price_of": lambda gear: local_price(game, gear.price * CREDIT),
    }


def _ledger_tab(visit: PageRequest) -> Context:
    records, most = visit.game.records, max(1, visit.query.number("lines", _LEDGER_LINES))
    entries = records.latest(LedgerEntry, most + 1)[::-1]
    return {
        "entries": entries[:most],
        "more": most * 4 if entries[most:] else 0,
        **money_parts(visit.game),
    }


def _turn_tab(visit: PageRequest) -> Context:
    game = visit.game
    frames = game.the(Agenda).frames
    steps = (frame.step for frame in frames)
    return {
        "in_turn": any("turn" in frame.within for frame in frames),
        "to_do": [step.chore for step in steps if isinstance(step, DoChore)],
        "happenings": happenings(game),
        "hand_rolls": HAND_ROLLS,
        "switches": [each for each in settings(game.book) if each.name in _COMMON_SWITCHES],
    }


PANELS: dict[str, Callable[[PageRequest], Context]] = {
    "place": _place_tab,
    "story": threads_tab,
    "people": people_tab,
    "factions": factions_tab,
    "trade": trade_tab,
    "freight": freight_tab,
    "ledger": _ledger_tab,
    "savings": lambda visit: money_parts(visit.game),
    "ship": _ship_tab,
    "crew": _crew_tab,
    "turn": _turn_tab,
    "chart": lambda visit: {},
}

# Each tab's panels, with their titles where it has several.
_TABS = {
    "Place": {"place": ""},
    "Story": {"story": "Threads", "people": "People", "factions": "Factions and news"},
    "Trade": {"trade": "Market", "freight": "Freight", "ledger": "Ledger", "savings": "Savings"},
    "Ship": {"ship": ""},
    "Crew": {"crew": ""},
    "Setup": {"turn": "Turns and dice", "chart": "Chart"},
}
