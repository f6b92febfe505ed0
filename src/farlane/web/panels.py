"""What each tab beside the chart needs to know."""

from collections.abc import Callable
from typing import Any

from farlane.campaign.actions.turns import HAND_ROLLS, happenings
from farlane.campaign.agenda import Agenda
from farlane.publish.sheets import company_lists
from farlane.rulebook.settings import settings
from farlane.rules.crew import items
from farlane.rules.crew import members as members_rules
from farlane.rules.ship import repairs
from farlane.rules.turns.turn import DoChore
from farlane.web.chart import selected_spot
from farlane.web.chart_kinds import chart_pages
from farlane.web.endpoints import PageRequest
from farlane.world.chart import Faction, Place
from farlane.world.crew import Item, Member
from farlane.world.money import CREDIT, LedgerEntry

Context = dict[str, Any]

_LEDGER_LINES = 30
_COMMON_SWITCHES = ("fuel.flat", "fuel.on_hex_charts", "money.small_unit")


def _place(visit: PageRequest) -> Context:
    game = visit.game
    spot = selected_spot(game, visit.query)
    place = game.place_at(spot)
    return {
        "spot": spot,
        "place": place,
        "faction": game.faction_at(spot),
        **chart_pages(game).about(game, visit.query, spot, place),
        "marked": game.routes_at(spot),
        "empty_chart": not game.records.latest(Place, 1),
    }


def _ship(visit: PageRequest) -> Context:
    game = visit.game
    return {"repairs": repairs.needed_repairs(game), **chart_pages(game).ship(game)}


def _crew(visit: PageRequest) -> Context:
    game = visit.game
    members = sorted(game.records.all(Member), key=lambda member: (member.dead, not member.leader))
    return {
        "members": [(member, members_rules.advances(member, game.book)) for member in members],
        "stash": [(item, items.resale_value(game, item)) for item in game.records.all(Item)],
        "lists": company_lists(game, "carried"),
        "blank": Member(name=""),
        "credit": CREDIT,
    }


def _ledger(visit: PageRequest) -> Context:
    records, most = visit.game.records, max(1, visit.query.number("lines", _LEDGER_LINES))
    entries = records.latest(LedgerEntry, most + 1)[::-1]
    return {
        "entries": entries[:most],
        "more": most * 4 if entries[most:] else 0,
        "lists": company_lists(visit.game, "standing"),
        "blacklists": records.flagged(Place, "blacklisted"),
    }


def _turn(visit: PageRequest) -> Context:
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


def _chart(visit: PageRequest) -> Context:
    return {"factions": visit.game.records.all(Faction)}


PANELS: dict[str, Callable[[PageRequest], Context]] = {
    "place": _place,
    "ship": _ship,
    "crew": _crew,
    "ledger": _ledger,
    "turn": _turn,
    "chart": _chart,
}
