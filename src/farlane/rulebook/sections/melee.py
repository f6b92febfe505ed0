"""Duels and deck fights."""

from typing import Annotated

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule
from farlane.world.records import classed


class DuelRules(Section, frozen=True):
    parry_scores: Annotated[tuple[Dice, ...], rule("Parry with 1, 2, 3… dice", "published")]
    shield_dice: Annotated[int, rule("More parry dice with a shield", "published", 0, 9)]
    riposte_dice: Annotated[int, rule("Parry dice that a riposte costs", "published", 1, 9)]
    bare_parry_percent: Annotated[
        int, rule("Percent of the damage taken after a bare-handed parry", "published", 0, 100)
    ]
    parry_ranged: Annotated[bool, rule("Ranged attacks can be parried", "published")]
    first_dice: Annotated[Dice, rule("Dice to strike first, plus the lead in Reactions", "ours")]
    first_target: Annotated[int, rule("The challenger strikes first on", "ours", -99, 99)]
    bare_damage: Annotated[Dice, rule("Damage of bare hands", "ours")]
    martial_damage: Annotated[Dice, rule("Damage of a Martial Artist's bare hands", "ours")]
    club_damage: Annotated[Dice, rule("Damage of a gun swung as a club", "ours")]
    unlisted_damage: Annotated[Dice, rule("Damage of a weapon in no catalogue", "ours")]
    ranged_words: Annotated[tuple[str, ...], rule("Words that make such a weapon ranged", "ours")]
    melee_words: Annotated[tuple[str, ...], rule("Words that make it melee even so", "ours")]
    plain_toughness: Annotated[
        int, rule("Each point of Toughness over this takes 1 off a wound", "ours", 0, 9)
    ]
    least_wound: Annotated[int, rule("The least that a hit takes off Stamina", "ours", 0, 99)]
    riposte_worth: Annotated[
        int, rule("Default tactics value a riposte at this percent of a parry", "ours", 0, 999)
    ]


@classed(open="name box doors paces cover spared")
class Compartment(Section, frozen=True, kw_only=True):
    name: str
    box: tuple[int, int, int, int]  # left, top, width and height, in any unit
    doors: tuple[str, ...] = ()  # a door need be listed on one side only
    paces: int = 4  # of Speed, to come in
    cover: int = 0  # off shots at those who hold it
    spared: bool = False  # no one fights here, and it is where the healing lie


@classed(open="compartments vessel")
class DeckPlan(Section, frozen=True, kw_only=True):
    """Intruders start in the first compartment, and defenders in the second."""

    compartments: tuple[Compartment, ...]
    vessel: bool = True


class DeckRules(Section, frozen=True):
    reaction_dice: Annotated[Dice, rule("Act first on this roll at or under Reactions", "ours")]
    paces_to_attack: Annotated[int, rule("Paces to spare to attack after moving", "ours", 0, 12)]
    charge_bonus: Annotated[int, rule("To a hand-to-hand attack in a charge", "ours", 0, 9)]
    ready_bonus: Annotated[int, rule("To the attack of one who waits at the door", "ours", 0, 9)]
    rally: Annotated[int, rule("Stamina regained by falling back", "ours", 0, 99)]
    lucky_stamina: Annotated[int, rule("Stamina left after a narrow escape", "ours", 1, 99)]
    challenge_rounds: Annotated[
        int, rule("Rounds of single combat before the rest wade in", "ours", 0, 20)
    ]
    nerve_dice: Annotated[Dice, rule("Dice of the enemy's nerve, plus their lead", "ours")]
    nerve_target: Annotated[int, rule("The enemy's nerve holds on", "ours", -99, 99)]
    nerve_leaderless: Annotated[
        int, rule("Off the enemy's nerve with their leader down", "ours", 0, 99)
    ]
    nerve_charged: Annotated[
        int, rule("Off the enemy's nerve when they are charged", "ours", 0, 99)
    ]
    nerve_pursuing: Annotated[
        int, rule("To the enemy's nerve once the crew falls back", "ours", 0, 99)
    ]
    most_rounds: Annotated[int, rule("Rounds before intruders give up", "ours", 1, 50)]
    rival_dice: Annotated[Dice, rule("Dice for a rival after beating pirates", "ours")]
    rival_target: Annotated[int, rule("A rival is gained on", "ours", -99, 99)]
    robot_words: Annotated[tuple[str, ...], rule("Words that make a rolled foe a robot", "ours")]
    beast_words: Annotated[tuple[str, ...], rule("Words that make a rolled foe a beast", "ours")]
    ship: Annotated[DeckPlan, rule("The plan of a ship", "ours")]
    ashore: Annotated[DeckPlan, rule("The plan of a fight ashore", "ours")]
    brawl: Annotated[DeckPlan, rule("The plan of a brawl indoors", "ours")]
    outdoor_brawl: Annotated[DeckPlan, rule("The plan of a brawl outdoors", "ours")]
