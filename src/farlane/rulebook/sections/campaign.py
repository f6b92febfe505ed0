"""Crew, money, turns, and the triggers that roll tables."""

from typing import Annotated, Literal, get_args

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule
from farlane.world.chart import ChartKind
from farlane.world.turns import Mode

Moment = Literal[
    "turn",
    "trip",
    "mishap",
    "arrival",
    "adrift",
    "injury",
    "world",
    "day",
    "month",
    "border",
    "thread",
    "clock",
]


class Trigger(Section, frozen=True, kw_only=True):
    """When this happens, roll on this table and apply the row."""

    title: str
    when: Moment
    table: str
    condition: str = ""  # such as "credits < 5 and not blacklisted"
    mode: Mode = "auto"
    secret: bool = False  # the players see what its effects do, and not why
    # On other kinds of chart it is off until the table turns it on.
    charts: tuple[ChartKind, ...] = get_args(ChartKind)


class MoneyRules(Section, frozen=True):
    small_unit: Annotated[bool, rule("Count in the small unit, where a jump is 2,000", "ruling")]
    starting_credits: Annotated[int, rule("Credits of a new crew", "ours", 0, 10**6)]


class DebtRules(Section, frozen=True):
    interest_percent: Annotated[int, rule("Percent interest on a debt, a month", "ours", 0, 100)]
    interest_limit_percent: Annotated[
        int, rule("Interest stops at this percent of what was borrowed", "ours", 0, 1000)
    ]
    patience_days: Annotated[int, rule("Days between a creditor’s demands", "ours", 1, 9999)]
    expected_percent: Annotated[
        int, rule("Percent of a debt to repay between demands, to be left in peace", "ours", 0, 100)
    ]
    least_pressed: Annotated[int, rule("The least debt that is worth a demand", "ours", 0, 9999)]
    reserve: Annotated[int, rule("Credits kept back when a turn repays debt", "ours", 0, 9999)]


class SavingsRules(Section, frozen=True):
    share_price: Annotated[int, rule("Credits for a share in a port", "ours", 1, 9999)]
    dividend_percent: Annotated[
        int, rule("Percent of its price that a share pays a month", "ours", 0, 100)
    ]
    resale_percent: Annotated[
        int, rule("Percent of its price that a share sells for", "ours", 0, 100)
    ]
    troubled_resale_percent: Annotated[
        int,
        rule(
            "Percent that a share sells for, if its port is closed or has blacklisted the crew",
            "ours",
            0,
            100,
        ),
    ]
    shares_in_a_port: Annotated[int, rule("Most shares in one port", "ours", 0, 999)]
    shares_in_all: Annotated[int, rule("Most shares in all", "ours", 0, 999)]
    goal: Annotated[int, rule("Credits of a first payment towards a goal", "ours", 1, 9999)]
    retirement: Annotated[int, rule("Credits for a member to retire on", "ours", 1, 9999)]


class CrewRules(Section, frozen=True):
    size: Annotated[int, rule("Members of a new crew", "ours", 1, 30)]
    berths: Annotated[
        int, rule("From this many members, a recruit is turned away by default", "ours", 1, 999)
    ]
    fewest_hands: Annotated[
        int, rule("Below this many members, ports offer to replace the dead", "ours", 0, 30)
    ]
    signing_fee: Annotated[
        int, rule("Credits to sign on a hand in place of the dead", "ours", 0, 9999)
    ]
    best_ship_skill: Annotated[int, rule("Piloting and Gunnery never pass", "published", 0, 9)]
    advance_costs: Annotated[dict[str, int], rule("Experience to raise each score by 1", "ours")]
    advance_limits: Annotated[dict[str, int], rule("The most that experience buys", "ours")]


class StartingShip(Section, frozen=True):
    type: Annotated[str, rule("Type of a new crew's ship", "ours")]
    hull: Annotated[int, rule("Base Hull of a new crew's ship", "ours", 1, 999)]
    turrets: Annotated[int, rule("Turrets of a new crew's ship", "ours", 0, 9)]
    components: Annotated[tuple[str, ...], rule("Other components of a new crew's ship", "ours")]


class TurnRules(Section, frozen=True):
    days: Annotated[int, rule("Days a turn takes if the ship stays", "ours", 0, 999)]
    crew_per_credit: Annotated[int, rule("Members fed by each credit of upkeep", "ours", 1, 99)]
    ship_instalment: Annotated[int, rule("Credits paid off the ship a turn", "ours", 0, 9999)]
    longest_stay: Annotated[
        int, rule("Turns in one place before default tactics leave", "ours", 1, 999)
    ]
    rolled_trip: Annotated[int, rule("Most legs to a rolled destination", "ours", 1, 99)]
    fresh_events: Annotated[int, rule("Recent events that the computer avoids", "ours", 0, 99)]
    job_offers: Annotated[int, rule("Jobs on offer a turn", "ours", 1, 6)]
    rumours_for_a_lead: Annotated[int, rule("Rumours that add up to a lead", "ours", 1, 99)]
    rival_dice: Annotated[Dice, rule("A rival acts on this roll at or under their number", "ours")]


class RepairRules(Section, frozen=True):
    hull_per_credit: Annotated[int, rule("Hull that a credit repairs", "ours", 1, 999)]
    engines: Annotated[int, rule("Credits to rebuild the engines", "ours", 0, 9999)]
    component: Annotated[int, rule("Credits to rebuild another component", "ours", 0, 9999)]
    drive: Annotated[int, rule("Credits to mend a point of drive damage", "ours", 0, 9999)]
    item: Annotated[int, rule("Credits to mend a broken item", "ours", 0, 9999)]


class DistressRules(Section, frozen=True):
    debt_factor: Annotated[int, rule("An unpaid tow is owed this many times", "published", 0, 99)]
    tow_days: Annotated[int, rule("Days a tow takes", "ours", 0, 999)]


class Gear(Section, frozen=True, kw_only=True):
    kind: Literal["melee", "ranged", "armour", "shield", "tool", "valuable"]
    price: int
    text: str = ""
    damage: Dice | None = None  # a weapon's, in Stamina
    protection: int = 0  # what armour takes off each wound
    # A tool gives its carrier +1 to this skill in jobs and events.
    helps: Literal["", "combat", "savvy", "technology", "piloting", "gunnery", "luck"] = ""


class GearRules(Section, frozen=True):
    resale_percent: Annotated[int, rule("Percent of its price that gear sells for", "ours", 0, 100)]
    catalogue: Annotated[dict[str, Gear], rule("Weapons and gear", "ours")]
