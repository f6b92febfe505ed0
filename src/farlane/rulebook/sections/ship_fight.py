"""Pirate encounters and ship fights."""

from typing import Annotated

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule


class PirateRules(Section, frozen=True):
    check_dice: Annotated[Dice, rule("Dice of the check on each move between orbits", "published")]
    found_on: Annotated[int, rule("Pirates find the ship on this or less", "published")]
    found_at_base_on: Annotated[
        int, rule("In their base's orbit, pirates find the ship on this or less", "published")
    ]
    demand: Annotated[Dice, rule("Price of safe passage, in the small unit", "published")]
    vessels: Annotated[Dice, rule("Vessels in a fleet", "published")]
    hull_class: Annotated[Dice, rule("A vessel's hull class", "published")]
    worth_dice: Annotated[Dice, rule("Added to a vessel's hull class, for its worth", "published")]
    worth_factor: Annotated[int, rule("Credits for each point of worth", "ruling", 0, 10**6)]
    base_hulls: Annotated[tuple[int, ...], rule("Base Hull of class 1, 2, 3…", "ours")]
    gun_damage: Annotated[int, rule("Damage of a pirate gun", "ours", 0, 99)]
    fittings: Annotated[tuple[str, ...], rule("What a vessel buys first, in order", "ours")]
    extras: Annotated[
        tuple[str, ...], rule("What a vessel may buy with the rest of its worth", "ours")
    ]
    party: Annotated[tuple[int, ...], rule("Boarders with a captain of class 1, 2, 3…", "ours")]
    boarding_percent: Annotated[int, rule("Fleets in 100 that mean to board", "ours", 0, 100)]
    rival_percent: Annotated[
        int, rule("Fleets in 100 led by a rival captain, if there is one", "ours", 0, 100)
    ]
    raiders: Annotated[Dice, rule("Vessels in a raid", "ours")]
    ambush_dice: Annotated[Dice, rule("Dice for a raid to come by surprise", "ours")]
    ambush_on: Annotated[int, rule("The crew is surprised on this or less", "ours")]
    plead_modifier: Annotated[int, rule("To the throw to talk down an attack", "ours", -99, 99)]
    haggle_percent: Annotated[int, rule("Percent that haggling takes off", "ours", 0, 100)]
    data_price: Annotated[int, rule("Credits for data on a system", "ours", 0, 9999)]
    goods_percent: Annotated[int, rule("Percent of its price that an item costs", "ours", 0, 999)]


class FightRules(Section, frozen=True):
    least_toughness: Annotated[int, rule("Toughness of the smallest ships", "published", 0, 99)]
    tougher_from: Annotated[
        tuple[int, ...], rule("Base Hulls at which Toughness rises by 1", "ruling")
    ]
    hull_per_hit: Annotated[int, rule("Hull for each hit", "published", 1, 999)]
    reaction_dice: Annotated[Dice, rule("Dice of the reaction roll", "ruling")]
    sights_dice: Annotated[Dice, rule("Dice to get an enemy in sights", "published")]
    sights_target: Annotated[int, rule("An enemy is in sights on", "published")]
    shot_dice: Annotated[Dice, rule("Dice of the crew's shot", "published")]
    shot_target: Annotated[int, rule("The crew's shot hits on", "published")]
    large_hull: Annotated[int, rule("Base Hull from which an enemy is large", "published", 1)]
    large_modifier: Annotated[int, rule("Modifier for a large enemy", "published", -99, 99)]
    large_modifies_roll: Annotated[
        bool, rule("A large enemy's modifier goes on the roll, not on the number needed", "ruling")
    ]
    enemy_shot_dice: Annotated[Dice, rule("Dice of an enemy's shot", "published")]
    enemy_target: Annotated[int, rule("An enemy hits on this, plus Piloting", "published")]
    helpless_target: Annotated[
        int, rule("With no pilot or no engines, the ship is hit on", "published")
    ]
    aim_bonus: Annotated[int, rule("Aiming adds", "published", -99, 99)]
    engines_modifier: Annotated[int, rule("A shot at the engines adds", "published", -99, 99)]
    last_attack_modifier: Annotated[int, rule("The last attack adds", "published", -99, 99)]
    last_attack_one_turret: Annotated[
        bool, rule("Only one turret makes the last attack, not every one", "ruling")
    ]
    save_dice: Annotated[Dice, rule("Dice of the saving throw", "published")]
    save_adds_damage: Annotated[bool, rule("The save adds the weapon's damage", "ruling")]
    save_holds_on_tie: Annotated[
        bool, rule("The save fails only when it beats Toughness", "ruling")
    ]
    critical_on: Annotated[int, rule("Natural roll that destroys one more component", "published")]
    critical_on_save: Annotated[
        bool,
        rule(
            "The natural roll that destroys a component is the save's, not the attack's",
            "published",
        ),
    ]
    flee_target: Annotated[int, rule("The pilot's throw gets away from one ship on", "ours")]
    flee_per_pursuer: Annotated[int, rule("Each further pursuer adds", "ours", 0, 99)]
    surrender_percent: Annotated[int, rule("Percent of credits lost by surrender", "ours", 0, 100)]
    surrender_items: Annotated[int, rule("Items lost by surrender", "ours", 0, 99)]
    wreck_percent: Annotated[int, rule("Percent of its worth that a wreck yields", "ours", 0, 100)]
    prize_percent: Annotated[int, rule("Percent of its worth that a prize yields", "ours", 0, 100)]
    escape_percent: Annotated[
        int, rule("Lead captains in 100 who escape their wreck, as rivals", "ours", 0, 100)
    ]
