"""The shipyards' catalogue, and what each component does in play."""

from typing import Annotated, Literal

from farlane.rulebook.sections.base import Section, rule
from farlane.world.ship import DriveName, Role

Bonus = Literal[
    "engineer",  # to the engineer's throw
    "recharge",  # days off the drive's recharge
    "fuel",  # credits off a trip
    "upkeep",  # credits off a turn's upkeep
    "healing",  # more turns of healing a turn
    "regrowth",  # Hull regained a turn
    "cargo",  # credits earned at each turn's market; below 0, the crew cannot trade
    "hold",  # more lots in the hold
    "stealth",  # off the number on which pirates find the ship
    "survey",  # above 0, a system's pirates show on arrival
    "gunnery",  # to each shot
    "evasion",  # to the number that enemies need to hit
    "armour",  # off each saving throw's total
    "hits",  # more hits from each successful shot
    "automation",  # turrets that fire with no gunner
    "flee",  # to the throw to get away
    "salvage",  # percent more from a wreck or a prize
    "repel",  # to the ambush at the airlock
]

BONUS_TITLES: dict[Bonus, str] = {
    "gunnery": "Added to each shot",
    "hits": "More hits from each shot that lands",
    "automation": "Turrets that fire with no gunner",
    "evasion": "Added to what enemies need to hit",
    "armour": "Bonus to the hull’s saving throws",
    "flee": "Added to the throw to get away",
    "repel": "Added to the ambush of boarders",
    "salvage": "Percent more from wrecks and prizes",
    "upkeep": "Credits off each turn’s upkeep",
    "cargo": "Credits earned at each turn’s market",
    "hold": "More lots in the hold",
    "healing": "More turns of healing each turn",
    "regrowth": "Hull regained each turn",
    "engineer": "Added to the engineer’s throw",
    "recharge": "Days off the drive’s recharge",
    "fuel": "Credits off a trip’s fuel",
    "stealth": "Off the number on which pirates find the ship",
    "survey": "Shows a system’s pirates on arrival",
}


class ListedComponent(Section, frozen=True, kw_only=True):
    age: str
    price: int
    text: str
    role: Role = "other"
    bonuses: dict[Bonus, int] = {}  # while it works
    lost: dict[Bonus, int] = {}  # while it is destroyed
    # Below level 5 it is sold only by a world with this breakthrough.
    breakthrough: str = ""
    # Any level 5 civilisation has it, though it is of a later age than theirs.
    any_level_five: bool = False
    most: int = 1
    most_at_level_five: int = 0  # where that is more
    drive: DriveName | None = None  # no component, but the ship's drive or a mode of it


class ShipyardRules(Section, frozen=True):
    ages: Annotated[tuple[str, ...], rule("The technology ages, in order", "ours")]
    common_age: Annotated[str, rule("The age of a port that has none of its own", "published")]
    importing_age: Annotated[str, rule("Ports import core goods from this age on", "ruling")]
    level_five_age: Annotated[str, rule("Any level 5 ship may have all up to", "published")]
    core_age: Annotated[str, rule("Goods of this age come from core systems", "published")]
    import_factor: Annotated[
        int, rule("Imported core goods cost this many times", "published", 1, 99)
    ]
    level_five_sells_components: Annotated[
        bool, rule("Level 5 worlds sell their components, other than the drive", "ruling")
    ]
    level_five_sells: Annotated[bool, rule("Level 5 worlds sell level 5 goods", "ruling")]
    hull_per_component: Annotated[int, rule("Base Hull needed for each component", "ours", 1, 99)]
    hull_per_turret: Annotated[int, rule("Base Hull needed for each turret", "ours", 1, 99)]
    resale_percent: Annotated[int, rule("Percent of its price a yard pays back", "ours", 0, 100)]
    hull_prices: Annotated[tuple[int, ...], rule("Price of a bare hull of class 1, 2, 3…", "ours")]
    catalogue: Annotated[dict[str, ListedComponent], rule("Components", "ours")]


class FleetRules(Section, frozen=True):
    for_sale: Annotated[int, rule("Ships that a yard has for sale", "ours", 0, 12)]
    restock_days: Annotated[int, rule("Days before a yard has other ships", "ours", 1, 9999)]
    hull_percent: Annotated[
        int, rule("Percent of a bare hull's price that a used one costs", "ours", 0, 1000)
    ]
    rate_price: Annotated[
        int, rule("At sea, credits for each hex a day of a vessel's rate", "ours", 0, 999)
    ]
    resale_percent: Annotated[
        int, rule("Percent of its price that a yard pays for a ship", "ours", 0, 100)
    ]
    prize_resale_percent: Annotated[
        int, rule("Percent of its price that a yard pays for a kept prize", "ours", 0, 100)
    ]
    loan_percent: Annotated[
        int, rule("Percent of a ship's price that a yard lends", "ours", 0, 100)
    ]
