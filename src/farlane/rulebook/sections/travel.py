"""Skill throws, drives and fuel."""

from typing import Annotated

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule


class SkillRules(Section, frozen=True):
    dice: Annotated[Dice, rule("Dice of a skill throw", "ruling")]
    target: Annotated[int, rule("A skill throw succeeds on", "ruling")]
    own: Annotated[tuple[str, ...], rule("The campaign’s own skills", "ours")]
    earlier_names: Annotated[dict[str, str], rule("What a renamed skill is now called", "ours")]


class DriveRules(Section, frozen=True):
    days: Annotated[int, rule("Days a leg takes", "published", 0, 999)]
    recharge_days: Annotated[int, rule("Days to recharge", "published", 0, 999)]
    dice: Annotated[Dice, rule("Dice of the mishap throw", "published")]


class TransitRules(DriveRules, frozen=True):
    reach: Annotated[int, rule("Hexes a transit can cover", "published", 1, 12)]
    route_throws: Annotated[
        tuple[int, ...],
        rule("Mishap throw on a route of 1, 2, 3… hexes (0 is no throw)", "published"),
    ]
    blind_throw: Annotated[int, rule("Mishap throw on a blind leg", "published", 0)]
    only_marked_routes: Annotated[
        bool, rule("Adjacent places share a safe route only where one is marked", "published")
    ]


class FoldRules(DriveRules, frozen=True):
    reach: Annotated[int, rule("Hexes a fold can cover", "published", 1, 20)]
    throws: Annotated[
        tuple[int, ...], rule("Mishap throw at 1, 2, 3… hexes (0 is no throw)", "published")
    ]


class WormholeRules(DriveRules, frozen=True):
    untried_throw: Annotated[int, rule("Mishap throw on an untried pair", "published", 0)]


class JumpRules(Section, frozen=True):
    days: Annotated[int, rule("Days a jump takes on a network", "ours", 0, 999)]


class FuelRules(Section, frozen=True):
    per_jump: Annotated[int, rule("Credits a jump", "published", 0, 9999)]
    efficient_discount: Annotated[
        int, rule("Credits off a trip for a fuel-efficient ship", "published", 0, 9999)
    ]
    flat: Annotated[bool, rule("Charge a flat fare for a trip of any length", "published")]
    flat_fare: Annotated[int, rule("The flat fare", "published", 0, 9999)]
    on_hex_charts: Annotated[bool, rule("Charge fuel on hex charts too", "ruling")]
