"""Factions' turns, borders and the news."""

from typing import Annotated

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule


class FactionRules(Section, frozen=True):
    turn_days: Annotated[int, rule("Days between the factions' turns", "ours", 1, 9999)]
    nearby: Annotated[int, rule("Nearest factions that take each turn as it comes", "ours", 1, 99)]
    most_turns: Annotated[int, rule("Most turns that are played at one time", "ours", 1, 120)]
    first_change: Annotated[
        int, rule("The turn by which a clock has filled, or 0 for no hurry", "ours", 0, 99)
    ]
    disruption_days: Annotated[Dice, rule("Days of a closure, blockade or shortage", "ours")]
    headlines: Annotated[int, rule("Lines of news that are told on arrival", "ours", 0, 20)]
    standing_weight: Annotated[int, rule("What a step of standing adds at a border", "ours", 0, 9)]
    law_weight: Annotated[
        int, rule("What lax law adds at a border, and strict law takes", "ours", 0, 9)
    ]
    border_days: Annotated[int, rule("Days before a faction stops the ship again", "ours", 0, 999)]
    patrol_hull: Annotated[int, rule("Hull of a faction's patrol ship", "ours", 1, 999)]
    points_per_faction: Annotated[
        int, rule("Points of a network for each faction", "ours", 2, 9999)
    ]
    capitals_apart: Annotated[int, rule("Fewest hexes between capitals at sea", "ours", 3, 999)]
