"""The keys of a crew list, in each way that people write them."""

import re
from functools import lru_cache

from farlane.formats.spreadsheet import heading_key, spellings

# Each field, and what else people call it.
SCORES = {
    "reactions": "Reaction,React,Rea",
    "speed": "Spd,Move,Movement",
    "combat": "Combat Skill,CS,Com",
    "toughness": "Tough,Tou,Tgh",
    "savvy": "Sav",
    "luck": "",
    "piloting": "",
    "gunnery": "",
    "technology": "Tech",
    "stamina": "",
    "experience": "XP,Exp,Experience Points",
}
FLAGS = {
    "leader": "Captain,Crew Leader,The Captain,The Leader",
    "robot": "Bot",
    "shield": "",
    "martial_artist": "",
    "caster": "Magic User,Cleric,Magic-user or cleric",
    "dead": "Deceased,KIA,Killed,Killed in action,RIP",
}
DETAILS = {
    "name": "Character,Character Name,Crew Member,Member",
    "species": "Race,Species Type",
    "background": "",
    "motivation": "",
    "calling": "Class",
    "healing": "Turns Healing,Sick Bay,Med Bay,Injured,Recovery",
    "station": "",
    "status": "Stats,Scores,Profile,Statline",  # labels for words that speak for themselves
    "weapons": "Weapon",
    "gear": "Equipment,Items,Item,Kit,Armour,Armor,Gadgets,Implants",
    "notes": "Note",
}
TOTALS = {
    "credits": "Credit,Cr,Wealth,Money,Cash,Funds",
    "debt": "Debts,Crew Debt",
    "ship_debt": "Ship's Debt,Ship Loan",
    "story_points": "Story Point,Story Pts",
    "rumours": "Rumour,Rumors,Rumor,Quest Rumours,Quest Rumors,Quest Rumour,Quest Rumor",
    "hull": "Hull Points,Ship Hull",
}
SECTIONS = {
    "ship": "The Ship,Our Ship,Starship,Ship Name,Ship Details,Vessel",
    "traits": "Trait,Ship Traits,Ship Trait",
    "components": "Upgrades,Ship Components,Ship Upgrades",
    "stash": "The Stash,Crew Stash,Ship Stash,Stashed Items,Loot",
    "fallen": "The Fallen,The Dead,Casualties,In Memoriam,Graveyard,Roll of the Dead",
    "others": "Rivals,Patrons,Contacts,Enemies,Quests,Worlds,Log,Campaign Log,Campaign Notes",
}
KEYS = spellings(SCORES | FLAGS | DETAILS | TOTALS | SECTIONS)
# Too short to be keys wherever they stand: C4 may be in someone's bag.
_LETTERS = spellings(
    {"reactions": "R", "speed": "S,Sp,M", "combat": "C", "toughness": "T", "savvy": "Sv,Sa"}
    | {"luck": "L,Lk"}
)


@lru_cache(maxsize=1024)
def field_of(key: str) -> str:
    return KEYS.get(heading_key(re.sub(r"(?i)(?<=weapon) [0-9]$", "", key)), "")


def score_of(key: str) -> str:
    """The score that a word or a letter stands for."""
    return field_of(key) if field_of(key) in SCORES else _LETTERS.get(heading_key(key), "")
