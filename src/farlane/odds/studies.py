"""Everything whose odds can be asked for, in the lab or at the command line."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, get_args

from msgspec import structs

from farlane.dice.notation import dice
from farlane.errors import Refusal
from farlane.odds.distress import distress_odds
from farlane.odds.duels import duel_odds, duel_rounds, parry_odds
from farlane.odds.fights.report import fight_report
from farlane.odds.fights.setups import Setup
from farlane.odds.grounds import CURRENTS, in_open_water
from farlane.odds.pirates import pirate_odds
from farlane.odds.result import Odds
from farlane.odds.rolls import dice_odds, table_odds
from farlane.odds.transit import transit_odds
from farlane.rulebook.book import Rulebook
from farlane.rules.melee.describing import read_fighter
from farlane.world.draft import Progress
from farlane.world.money import CREDIT
from farlane.world.pirates import Intent
from farlane.world.sea import Hands, Rig, Terrain
from farlane.world.ship import DriveName

# By the title of each plot. The first is the outcomes.
Plots = dict[str, Odds]
Values = dict[str, Any]

OUTCOMES = "Outcomes"


class Term(NamedTuple):
    name: str
    title: str
    shape: Literal["number", "numbers", "text", "switch", "choice"]
    default: Any = None  # with none, it has to be given
    example: str = ""  # what the lab starts with, where there is no default
    choices: tuple[str, ...] = ()
    positional: bool = False


class Study(NamedTuple):
    title: str
    summary: str
    terms: tuple[Term, ...]
    work: Callable[[Rulebook, Values, Progress], Plots]
    slow: bool = False


def _transit(book: Rulebook, v: Values, progress: Progress) -> Plots:
    if not v["hexes"] and v["drive"] != "wormhole":
        raise Refusal("Say how many hexes the leg covers: 1 or more.")
    return {OUTCOMES: transit_odds(book, v["drive"], v["hexes"], v["blind"], v["technology"])}


def _voyage(book: Rulebook, v: Values, progress: Progress) -> Plots:
    found = in_open_water(book, **v)
    weather = {"no storm": 1 - found.storm, "a storm": found.storm}
    return {
        OUTCOMES: structs.replace(found.arrival, outcomes=weather),
        "Day of arrival": found.in_brief,
    }


def _fight(book: Rulebook, v: Values, progress: Progress) -> Plots:
    terms = {name: value for name, value in v.items() if name not in ("enemy", "rounds")}
    setup = Setup(enemies=tuple(v["enemy"]), **terms)
    report = fight_report(book, setup, rounds=v["rounds"], progress=progress)
    length = {"Rounds": report.rounds} if report.rounds else {}
    return {OUTCOMES: report.odds, "Hull left": report.hull_left, **length}


def _duel(book: Rulebook, v: Values, progress: Progress) -> Plots:
    a, b = (read_fighter(v[side], side.capitalize(), book) for side in ("first", "second"))
    return {OUTCOMES: duel_odds(a, b, book)} | (
        {"Rounds": duel_rounds(a, b, book)} if v["rounds"] else {}
    )


def _distress(book: Rulebook, v: Values, progress: Progress) -> Plots:
    return {OUTCOMES: distress_odds(book, v["turns"], v["credits"] * CREDIT)}


_ROUNDS = Term("rounds", "How long it lasts, too", "switch", False, "yes")

STUDIES = {
    "dice": Study(
        "Dice",
        "The chance of each total.",
        (Term("expression", "Dice", "text", example="2d6+1D", positional=True),),
        lambda book, v, progress: {OUTCOMES: dice_odds(dice(v["expression"]))},
    ),
    "table": Study(
        "Table",
        "The chance of each result of a table, before any follow-up roll.",
        (Term("table", "Table", "text", example="transit.mishap", positional=True),),
        lambda book, v, progress: {OUTCOMES: table_odds(book.table(v["table"]))},
    ),
    "transit": Study(
        "Transit",
        "The chance that one leg is clean.",
        (
            Term("hexes", "Hexes", "number", 0, "3"),
            Term("technology", "Technology", "number", 0),
            Term("drive", "Drive", "choice", "transit", choices=get_args(DriveName)),
            Term("blind", "Blind, or an untried wormhole pair", "switch", False),
        ),
        _transit,
    ),
    "voyage": Study(
        "Voyage",
        "The day of arrival over open Æther, and the chance of a storm.",
        (
            Term("hexes", "Hexes", "number", example="8"),
            Term("terrain", "Terrain", "choice", "space", choices=get_args(Terrain)),
            Term("vessel", "Vessel", "text", "", "Small merchant"),
            Term(
                "space",
                "Space",
                "choice",
                "usual",
                choices=("usual", "planetary", "interplanetary"),
            ),
            Term("current", "Current", "choice", "none", choices=tuple(CURRENTS)),
            Term("hands", "Rowers", "choice", "trained", choices=get_args(Hands)),
            Term("rig", "Drive in use", "choice", "best", choices=get_args(Rig)),
            Term("through_storms", "Sail on after each storm", "switch", False),
        ),
        _voyage,
        slow=True,
    ),
    "pirates": Study(
        "Encounter",
        "One move between orbits, in a system with pirates.",
        (Term("base", "The orbit holds their base", "switch", False),),
        lambda book, v, progress: {OUTCOMES: pirate_odds(book, v["base"])},
    ),
    "fight": Study(
        "Ship fight",
        "A fight between undamaged ships, by default tactics.",
        (
            Term("hull", "The crew's Hull", "number", example="25"),
            Term("enemy", "Each enemy's Hull", "numbers", example="25"),
            Term("intent", "They mean to", "choice", "destroy", choices=get_args(Intent)),
            Term("piloting", "Piloting", "number", 0),
            Term("gunnery", "Gunnery", "number", 0),
            Term("reactions", "Reactions", "number", 1),
            Term("turrets", "Turrets", "number", 1),
            Term("other_components", "Other components", "number", 4),
            Term("enemy_damage", "Enemy damage", "number", 1),
            _ROUNDS,
        ),
        _fight,
        slow=True,
    ),
    "parry": Study(
        "Parry",
        "One attack, with the parry dice taken as available.",
        (
            Term("attacker", "Attacker's Combat", "number", example="1"),
            Term("defender", "Defender's Combat", "number", example="3"),
            Term("spend", "Parry dice spent", "number", example="2"),
        ),
        lambda book, v, progress: {
            OUTCOMES: parry_odds(v["attacker"], v["defender"], v["spend"], book)
        },
    ),
    "duel": Study(
        "Duel",
        'Who wins a duel, by default tactics. A fighter is like "Ada: combat 2, cutlass, shield".',
        (
            Term("first", "One fighter", "text", example="Ada: combat 2, cutlass"),
            Term("second", "The other", "text", example="Red Jo: combat 1, blade, shield"),
            _ROUNDS,
        ),
        _duel,
        slow=True,
    ),
    "distress": Study(
        "Distress",
        "What comes first, in so many turns of signalling.",
        (
            Term("turns", "Turns", "number", 1, "3"),
            Term("credits", "Credits in hand", "number", 20),
        ),
        _distress,
    ),
}
