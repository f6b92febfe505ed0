"""Everything whose odds can be asked for, and running it under other rules or over a range."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple, get_args

from farlane.dice.typed_rolls import read_roll
from farlane.errors import Refusal
from farlane.odds.dice import roll_odds, table_odds
from farlane.odds.distress import distress_odds, present_facts
from farlane.odds.melee import duel_odds, duel_rounds, parry_odds
from farlane.odds.pirates import pirate_odds
from farlane.odds.result import Odds
from farlane.odds.sea import CURRENTS, open_water_forecast
from farlane.odds.ship_fight import FightSetup, fight_report
from farlane.odds.travel import transit_odds
from farlane.rulebook.book import Rulebook
from farlane.rulebook.settings import setting_named, with_settings
from farlane.rules.engine.game import Game
from farlane.rules.melee.foe_details import read_details
from farlane.wording import listing
from farlane.world.draft import Progress
from farlane.world.money import CREDIT
from farlane.world.pirates import Intent
from farlane.world.sea import Hands, Rig, Terrain
from farlane.world.ship import DriveName

# By the title of each plot. The first is the outcomes.
Plots = dict[str, Odds]
Values = dict[str, Any]

OUTCOMES = "Outcomes"
_SPACES = ("usual", "planetary", "interplanetary")
_MOST_SWEPT = 21
BUDGET = 2  # for all the runs of a sweep, in answers that each take as long as one may
_STEPS_A_RUN = 1000
_SWEEP = re.compile(r"\s*([\w. -]+?)\s*=\s*([+-]?[0-9]{1,9})\s*(?:\.\.|to)\s*([+-]?[0-9]{1,9})\s*")


class StudyInput(NamedTuple):
    name: str
    title: str
    shape: Literal["number", "numbers", "text", "switch", "choice"]
    default: Any = None  # with none, it has to be given
    example: str = ""  # what the lab starts with, where there is no default
    choices: tuple[str, ...] = ()
    positional: bool = False


class Effort(NamedTuple):
    progress: Progress
    share: float  # of the work that one answer may take by itself


class Study(NamedTuple):
    title: str
    summary: str
    terms: tuple[StudyInput, ...]
    work: Callable[[Rulebook, Values, Effort], Plots]
    slow: bool = False
    # More values for its work, if the rules are those of a campaign.
    from_campaign: Callable[[Game], Values] | None = None


def _transit(book: Rulebook, v: Values, effort: Effort) -> Plots:
    if not v["hexes"] and v["drive"] != "wormhole":
        raise Refusal("Say how many hexes the leg covers: 1 or more.")
    return {OUTCOMES: transit_odds(book, v["drive"], v["hexes"], v["blind"], v["technology"])}


def _voyage(book: Rulebook, v: Values, effort: Effort) -> Plots:
    found = open_water_forecast(book, **v, share=effort.share)
    weather = {"no storm": 1 - found.storm, "a storm": found.storm}
    return {OUTCOMES: found.arrival.with_outcomes(weather), "Day of arrival": found.in_brief}


def _fight(book: Rulebook, v: Values, effort: Effort) -> Plots:
    terms = {name: value for name, value in v.items() if name not in ("enemy", "rounds")}
    setup = FightSetup(enemies=tuple(v["enemy"]), **terms)
    report = fight_report(
        book, setup, rounds=v["rounds"], progress=effort.progress, share=effort.share
    )
    length = {"Rounds": report.rounds} if report.rounds else {}
    return {OUTCOMES: report.odds, "Hull left": report.hull_left, **length}


def _duel(book: Rulebook, v: Values, effort: Effort) -> Plots:
    """Each side is a line of text or, from the app's form, ``FoeDetails``."""
    sides = {side: v[side] for side in ("first", "second")}
    details = {
        side: read_details(x, book) if isinstance(x, str) else x for side, x in sides.items()
    }
    a, b = (each.fighter(side.capitalize()) for side, each in details.items())
    plots = {OUTCOMES: duel_odds(a, b, book, effort.share)}
    if v["rounds"]:
        plots["Rounds"] = duel_rounds(a, b, book, effort.share)
    return plots


def _distress(book: Rulebook, v: Values, effort: Effort) -> Plots:
    credits = v["credits"] * CREDIT
    return {OUTCOMES: distress_odds(book, v["turns"], credits, v["given"], v.get("present"))}


_ROUNDS = StudyInput("rounds", "How long it lasts, too", "switch", False, "yes")

STUDIES = {
    "dice": Study(
        "Dice",
        "The chance of each total or, as in 2d6+1>=8, of reaching a target.",
        (StudyInput("expression", "Dice", "text", example="2d6+1D", positional=True),),
        lambda book, v, effort: {OUTCOMES: roll_odds(read_roll(v["expression"]))},
    ),
    "table": Study(
        "Table",
        "The chance of each result of a table, before any follow-up roll. Add +1 for a modifier.",
        (StudyInput("table", "Table", "text", example="transit.mishap", positional=True),),
        lambda book, v, effort: {OUTCOMES: table_odds(book.table_to_roll(v["table"]))},
    ),
    "transit": Study(
        "Transit",
        "The chance that one leg is clean.",
        (
            StudyInput("hexes", "Hexes", "number", 0, "3"),
            StudyInput("technology", "Technology", "number", 0),
            StudyInput("drive", "Drive", "choice", "transit", choices=get_args(DriveName)),
            StudyInput("blind", "Blind, or an untried wormhole pair", "switch", False),
        ),
        _transit,
    ),
    "voyage": Study(
        "Voyage",
        "The day of arrival over open Æther, and the chance of a storm.",
        (
            StudyInput("hexes", "Hexes", "number", example="8"),
            StudyInput("terrain", "Terrain", "choice", "space", choices=get_args(Terrain)),
            StudyInput("vessel", "Vessel", "text", "", "Small merchant"),
            StudyInput("space", "Space", "choice", "usual", choices=_SPACES),
            StudyInput("current", "Current", "choice", "none", choices=tuple(CURRENTS)),
            StudyInput("hands", "Rowers", "choice", "trained", choices=get_args(Hands)),
            StudyInput("rig", "Drive in use", "choice", "best", choices=get_args(Rig)),
            StudyInput("through_storms", "Sail on after each storm", "switch", False),
        ),
        _voyage,
        slow=True,
    ),
    "pirates": Study(
        "Encounter",
        "One move between orbits, in a system with pirates.",
        (StudyInput("base", "The orbit holds their base", "switch", False),),
        lambda book, v, effort: {OUTCOMES: pirate_odds(book, v["base"])},
    ),
    "fight": Study(
        "Ship fight",
        "A fight between undamaged ships, by default tactics.",
        (
            StudyInput("hull", "The crew's Hull", "number", example="25"),
            StudyInput("enemy", "Each enemy's Hull", "numbers", example="25"),
            StudyInput("intent", "They mean to", "choice", "destroy", choices=get_args(Intent)),
            StudyInput("piloting", "Piloting", "number", 0),
            StudyInput("gunnery", "Gunnery", "number", 0),
            StudyInput("reactions", "Reactions", "number", 1),
            StudyInput("turrets", "Turrets", "number", 1),
            StudyInput("other_components", "Other components", "number", 4),
            StudyInput("enemy_damage", "Enemy damage", "number", 1),
            _ROUNDS,
        ),
        _fight,
        slow=True,
    ),
    "parry": Study(
        "Parry",
        "One attack, with the parry dice taken as available.",
        (
            StudyInput("attacker", "Attacker's Combat", "number", example="1"),
            StudyInput("defender", "Defender's Combat", "number", example="3"),
            StudyInput("spend", "Parry dice spent", "number", example="2"),
        ),
        lambda book, v, effort: {
            OUTCOMES: parry_odds(v["attacker"], v["defender"], v["spend"], book)
        },
    ),
    "duel": Study(
        "Duel",
        'Who wins a duel, by default tactics. A fighter is like "Ada: combat 2, cutlass, shield".',
        (
            StudyInput("first", "One fighter", "text", example="Ada: combat 2, cutlass"),
            StudyInput("second", "The other", "text", example="Red Jo: combat 1, blade, shield"),
            _ROUNDS,
        ),
        _duel,
        slow=True,
    ),
    "distress": Study(
        "Distress",
        "What comes first, in so many turns of signalling.",
        (
            StudyInput("turns", "Turns", "number", 1, "3"),
            StudyInput("credits", "Credits in hand", "number", 20),
            StudyInput("given", "Facts for house rules, as in hull = 10 and not core", "text", ""),
        ),
        _distress,
        from_campaign=lambda game: {"present": present_facts(game)},
    ),
}


class Sweep(NamedTuple):
    name: str  # one of the study's terms, or a rule
    first: int
    last: int


class StudyResult(NamedTuple):
    rules: str  # whose rules these are
    value: int | None  # of the number that is swept
    plots: Plots


def read_sweep(text: str) -> Sweep:
    found = _SWEEP.fullmatch(text)
    if not found:
        raise Refusal(f"“{text}” is not a sweep. Write it like piloting=0..3.")
    sweep = Sweep(found[1].lower().replace("-", "_"), int(found[2]), int(found[3]))
    if not 0 < sweep.last - sweep.first < _MOST_SWEPT:
        raise Refusal(f"A sweep runs upwards, over 2 to {_MOST_SWEPT} numbers.")
    return sweep


def run_study(
    study: Study,
    values: Values,
    books: dict[str, Rulebook],
    sweep: Sweep | None,
    progress: Progress,
    budget: float = BUDGET,
) -> Iterator[StudyResult]:
    """For each rulebook in turn, each value of the sweep."""
    swept = range(sweep.first, sweep.last + 1) if sweep else [None]
    runs = [
        (label, value, _with_swept_value(study, book, values, sweep, value))
        for label, book in books.items()
        for value in swept
    ]

    def overall(before: int, done: int, total: int) -> None:
        part = min(_STEPS_A_RUN, done * _STEPS_A_RUN // max(total, 1))
        progress(before * _STEPS_A_RUN + part, len(runs) * _STEPS_A_RUN)

    for before, (label, value, setup) in enumerate(runs):
        overall(before, 0, 1)
        effort = Effort(partial(overall, before), min(1, budget / len(runs)))
        yield StudyResult(label, value, study.work(*setup, effort))


def _with_swept_value(
    study: Study, book: Rulebook, values: Values, sweep: Sweep | None, value: int | None
) -> tuple[Rulebook, Values]:
    if sweep is None:
        return book, values
    name = sweep.name
    shapes = {term.name: term.shape for term in study.terms if term.shape in ("number", "numbers")}
    if name in shapes:
        each = [value] * len(values[name]) if shapes[name] == "numbers" else value
        return book, values | {name: each}
    if "." not in name:
        known = listing([*shapes, "a rule such as fight.shot_target"], "or")
        raise Refusal(f"“{name}” is not a number to sweep here. Use {known}.")
    return with_settings(book, {setting_named(book, name).name: str(value)}), values
