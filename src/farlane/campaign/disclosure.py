"""Which fields of which records the players may see.

Every field of every record is named here as open or as secret, and a test fails if one is not.
Only what is named as open is ever copied for the players.
"""

from typing import NamedTuple

from msgspec import Struct

from farlane.campaign.agenda import Agenda
from farlane.campaign.journal import JournalEntry, Prose
from farlane.campaign.stored_rules import RULE_RECORDS
from farlane.campaign.writing import Passage
from farlane.dice.typed import Line, Roll
from farlane.rulebook.sections.melee import Compartment, DeckPlan
from farlane.rules.melee.records import DeckAct, DeckFight, Duel, Fighter, Stakes
from farlane.world import chart, crew, pirates, sea, ship, systems, turns
from farlane.world.money import LedgerEntry
from farlane.world.records import Note


class Classing(NamedTuple):
    open: frozenset[str]
    secret: frozenset[str]


def _classed(open: str, secret: str = "") -> Classing:
    return Classing(frozenset(open.split()), frozenset(secret.split()))


def _noted(open: str, secret: str = "") -> Classing:
    return _classed(f"id notes fields {open}", f"withheld {secret}")


_ROUTE = _noted("a b recorded", "hidden imported")

# Records that never leave the referee's hands at all.
NEVER_SHOWN: tuple[type[Struct], ...] = (Agenda, *RULE_RECORDS, Passage, turns.RecentEvents)

CLASSINGS: dict[type[Struct], Classing] = {
    Note: _classed("text", "secret column"),
    chart.Chart: _noted("name kind columns rows backdrop", "imported own_columns"),
    chart.Place: _noted(
        "name kind spot description civilised blacklisted wormhole zone stars tech_level visited "
        "imported",
        "hidden unexplored",
    ),
    chart.Route: _ROUTE,
    chart.WormholePair: _ROUTE,
    chart.Faction: _noted(
        "name colour description territory", "aim quarrel secret culture imported hidden"
    ),
    systems.System: _classed("id spot stars orbits main_orbit pirates core wormhole", "locked"),
    systems.Star: _classed("spectrum description luminosity", "locked"),
    systems.Orbit: _classed("number kind body moons flux distance"),
    systems.Body: _classed(
        "name form size gravity atmosphere climate water life terrain minerals sight scale society "
        "paragraph notes fields",
        "hook hook_place secret locked",
    ),
    systems.Society: _classed(
        "people culture population tech_level age breakthrough generations port government law "
        "dwelling trade custom trouble aliens",
        "locked",
    ),
    systems.Pirates: _classed("present found bases"),  # once they are found
    systems.PirateBase: _classed("orbit site name description found"),
    ship.Ship: _noted("name type base_hull hull drive drive_damage traits components"),
    ship.Component: _classed("name role working"),
    ship.Position: _classed("id spot orbit in_space charged_on departed signalling track"),
    crew.Member: _noted(
        "name species background motivation calling reactions speed combat toughness savvy luck "
        "piloting gunnery technology stamina experience healing station weapons gear leader robot "
        "shield martial_artist caster dead"
    ),
    crew.Company: _noted("credits debt ship_debt story_points"),
    crew.Item: _noted("name broken", "hidden"),
    crew.Rival: _noted("name grudge pirate", "hidden"),
    crew.Rumour: _noted("text", "hidden"),
    LedgerEntry: _classed("id reason day turn credits debt ship_debt"),
    turns.Clock: _classed("id day turn"),
    turns.Habits: _classed("id show_odds", "by_hand checklist modes to_offer"),
    JournalEntry: _classed("id kind title day turn lines path prose"),
    Line: _classed("text roll kind about key", "secret"),
    Roll: _classed("dice faces total how target meaning"),
    Prose: _classed("id after text picture", "secret"),
    pirates.Encounter: _classed("id attitude intent fleet hail demand talked goods data"),
    pirates.Fight: _classed("id enemies intent round primed fleeing aimed waiting breaking prize"),
    pirates.Vessel: _classed(
        "name type hull_class base_hull hits damage aimed engines worth components boarders", "cap"
    ),
    pirates.Boarders: _classed("ship captain party", "rival"),
    Duel: _classed("id fighters earnest round first turn riposte", "said"),
    DeckFight: _classed(
        "id stakes plan fighters patients repel round order refuges challenged shaken queue ending",
        "said",
    ),
    Fighter: _classed("sheet crew stamina parry_dice luck compartment ready weapon"),
    Stakes: _classed("title ashore attacking pirates", "rival won lost context"),
    DeckAct: _classed("kind actor target modifier turns"),
    DeckPlan: _classed("compartments vessel"),
    Compartment: _classed("name box doors paces cover spared"),
    **{kind: _classed(*fields) for kind, fields in sea.DISCLOSURE.items()},
}

# Open facts that the referee can withhold, one record at a time. So can any custom field.
WITHHOLDABLE: dict[type[Struct], dict[str, str]] = {
    chart.Chart: {"backdrop": "The picture behind it"},
    chart.Place: {
        "description": "Description",
        "system": "Its stars and worlds",
        "tech_level": "Tech level",
        "wormhole": "Wormhole",
        "zone": "Travel warning",
        "imported": "What its file says",
    },
    chart.Faction: {"description": "Description", "territory": "Borders"},
    crew.Member: {"background": "Background", "motivation": "Motivation"},
    crew.Rival: {"grudge": "Grudge"},
}
