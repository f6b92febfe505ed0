"""Refuse a fight that the rules cannot have."""

from collections.abc import Sequence
from typing import get_args

from farlane.errors import Refusal
from farlane.wording import listing
from farlane.world.pirates import MOST_ENEMIES, Intent, Vessel
from farlane.world.ranges import range_of


def check_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refusal(f"{name} cannot be {value}. Give a number from {low} to {high}.")


def check_enemies(hulls: Sequence[int], damage: int, intent: str) -> None:
    if not hulls:
        raise Refusal("A fight needs an enemy. Give the Hull of at least one.")
    check_range("The number of enemies", len(hulls), 1, MOST_ENEMIES)
    for hull in hulls:
        check_range("An enemy's Hull", hull, *range_of(Vessel, "base_hull"))
    check_range("An enemy's damage", damage, *range_of(Vessel, "damage"))
    if intent not in get_args(Intent):
        raise Refusal(f"“{intent}” is not an intent. Use {listing(get_args(Intent), 'or')}.")
