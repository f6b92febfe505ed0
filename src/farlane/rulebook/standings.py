"""Which part of a rule is published, which is a ruling, and which is ours.

A number has the standing that its section declares, and a table has its own. Here is what those
cannot say. None of it is saved, so an old campaign shows the same.
"""

from fnmatch import fnmatchcase

from farlane.dice.tables import Standing
from farlane.rulebook.book import Rulebook

_ENGINEER = "Ruling: the engineer’s throw follows, as for a transit."
_HALVINGS = "Ruling: halvings multiply, and then whole hexes are added."
_ONLY_WITH_A_PRESENCE = "only in a system where pirates have a presence"

# By the name of a number or switch. The first pattern that fits counts.
_NOTES = {
    "transit.dice": (
        "Ruling: the engineer who then throws is the fit member with the best Technology."
    ),
    "transit.blind_throw": "Ruling: a ship may jump to an empty hex.",
    "fold.dice": _ENGINEER,
    "wormhole.dice": _ENGINEER,
    "wormhole.untried_throw": (
        "Ruling: any wormhole reaches any other, and a pair is known, both ways, after one "
        "clean passage."
    ),
    "distress.debt_factor": "Ruling: a crew that cannot pay the whole fee keeps what it has.",
    "sector.core_generations": "Published: several generations.",
    "sector.wormhole_percent": "Ruling: some anomalies are wormholes.",
    "shipyard.core_age": "Ruling: a core system’s hex and all its neighbours are one faction’s.",
    "shipyard.level_five_sells": "All of them, even the drive. Published: that is a secret.",
    "shipyard.level_five_sells_components": "Published: they keep the secret of their drive.",
    "havens.base_*": f"Ruling: {_ONLY_WITH_A_PRESENCE}, and never at an anomaly.",
    "pirates.check_dice": (
        f"Ruling: {_ONLY_WITH_A_PRESENCE}, and arriving is a move to the main world’s orbit."
    ),
    "pirates.demand": (
        "Ruling: 1,000 of that unit is a credit, and a crew that will not pay is attacked too."
    ),
    "pirates.worth_factor": (
        "Published: 100,000, in a unit that we rule to be a thousandth of a credit."
    ),
    "fight.tougher_from": (
        "Published: Toughness is 2 up to Hull 20, 3 from 25 to 35, and 4 from 40. The ruling is "
        "that 21–24 and 36–39 are 3."
    ),
    "fight.large_modifier": "Ruling: it lowers the number needed, and not the roll.",
    "fight.enemy_shot_dice": "Ruling: an enemy need not be in sights to fire.",
    "fight.aim_bonus": "Ruling: it does not stack.",
    "fight.engines_modifier": (
        "Ruling: each such shot needs its own action of aiming, and the crew can make one too."
    ),
    "fight.last_attack_modifier": (
        "Ruling: every turret that can fires at the coupling ship, with no roll for sights."
    ),
    "fight.save_dice": (
        "Ruling: the weapon’s damage is added, and a total that equals Toughness fails."
    ),
    "fight.critical_on_save": (
        "The author’s rule has the attack’s die, and the author’s example the save’s."
    ),
    "duel.parry_scores": "Ruling: the defender sees the attack’s total before choosing.",
    "duel.riposte_dice": "Ruling: a riposte can be parried and answered in its turn.",
    "duel.bare_parry_percent": "Ruling: it is rounded down.",
    "duel.parry_ranged": "Ruling: hands and shields cannot parry them, any more than weapons can.",
    "sea.planetary_reach": "Ruling: only the planets that the crew knows of count.",
    "sea.vessels.Raft.spaceworthy": "Ruling: it is refused, though the published table lists it.",
    "sea.vessels.*.keeps_to_planets": (
        "Ruling: one that is caught outside must head back, and risks its hull each day."
    ),
    "sea.poor_crew_percent": f"{_HALVINGS} Farlane’s: a hungry crew is a poor one.",
    "sea.across_wind_percent": "Ruling: that is four of the six headings. Halvings multiply.",
    "sea.reserve_percent": "Published: reserves give half rate. The ruling is which rate.",
    "sea.terrain_percent.*": f"{_HALVINGS} The hex being entered counts.",
    "sea.current_bonus": (
        "Ruling: it is added after any halvings, and a barred or becalmed ship stays at 0."
    ),
    "sea.days_before_rest": "Ruling: a day spent waiting for the wind is no rest.",
}

_TABLE_NOTES = {
    "aether.terrain.alone": "",
    "aether.terrain.*": (
        "Ruling: the neighbour is the hex that the ship comes from or, when mapping ahead, any "
        "known one."
    ),
    "aether.planet": (
        "Ruling: it is rolled on 2d6. The published heading says d12, but the rows run from 2 "
        "to 12."
    ),
    "haven.planet": "Ruling: a moon base at a moonless planet adds a small moon.",
    "haven.giant": "Ruling: a moon base at a moonless planet adds a small moon.",
    "pirates.reaction": "Ruling: a crew that will not pay is attacked, like one that cannot.",
    "*distress.answer": (
        "Ruling: the nearest planet is the closest civilised one, blacklisted or not. "
        "Farlane’s: the wording."
    ),
}

# These rolls are published, though the tables that they roll on are ours.
_TRIGGER_NOTES = {
    "travel-event": "Ruling: it happens on the first jump. Farlane’s: the table.",
    "injury": "Farlane’s: the table.",
}


def _note_in(notes: dict[str, str], name: str) -> str:
    return next((note for pattern, note in notes.items() if fnmatchcase(name, pattern)), "")


def is_house(path: tuple[str, ...], book: Rulebook) -> bool:
    group = book.house.numbers
    for key in path[:-1]:
        group = group.get(key, {})
    return path[-1] in group


def number_standing(path: tuple[str, ...], value: object, declared: Standing) -> Standing:
    """Of one thing said of an entry, which need not have the standing of its whole catalogue."""
    if path == ("sea", "terrain_percent", "storm"):
        return "ruling"
    if path[:2] == ("shipyard", "catalogue") and value:
        published = path[-1] in ("breakthrough", "any_level_five", "drive")
        return "published" if published else declared
    return declared


def number_note(name: str, value: object) -> str:
    return "" if name.endswith("keeps_to_planets") and not value else _note_in(_NOTES, name)


def component_note(listed: object) -> str:
    """What is published of a standard component. Its price and its effects are ours."""
    if breakthrough := getattr(listed, "breakthrough", ""):
        return f"Published: below level 5 it takes a breakthrough in {breakthrough}."
    if getattr(listed, "any_level_five", False):
        return "Published: any level 5 ship may have it."
    return "Published: its reach, days and risks." if getattr(listed, "drive", None) else ""


def table_note(name: str, book: Rulebook) -> str:
    return "" if name in book.house.tables else _note_in(_TABLE_NOTES, name)


def trigger_standing(key: str, book: Rulebook) -> Standing:
    """A standard trigger mostly has the standing of the table that it came with."""
    if is_house(("triggers", key), book):
        return "house"
    if key in _TRIGGER_NOTES:
        return "published"
    return book.standard.tables[book.triggers[key].table].standing


def trigger_note(key: str, book: Rulebook) -> str:
    return "" if is_house(("triggers", key), book) else _TRIGGER_NOTES.get(key, "")
