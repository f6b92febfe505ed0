"""The hold, goods and markets."""

from typing import Annotated

from msgspec import Meta

from farlane.dice.notation import Dice
from farlane.rulebook.sections.base import Section, rule


class HoldRules(Section, frozen=True):
    hull_per_lot: Annotated[int, rule("Base Hull for each lot of the hold", "ours", 1, 999)]
    spoil_days: Annotated[
        int, rule("Days in which a holed hold spoils a lot of each cargo, or 0", "ours", 0, 999)
    ]
    ransom_percent: Annotated[
        int, rule("Cargo that pirates take, in percent of their demand", "ours", 1, 999)
    ]
    unlisted_worth: Annotated[
        int, rule("Credits at which pirates value a lot of freight", "ours", 1, 999)
    ]
    jettison_percent: Annotated[
        int, rule("Percent of the cargo that is thrown out to get away", "ours", 0, 100)
    ]
    least_jettisoned: Annotated[int, rule("Fewest lots that pursuers stop for", "ours", 1, 9999)]
    wreck_lots: Annotated[Dice, rule("Lots in a wreck", "ours")]
    prize_lots: Annotated[Dice, rule("Lots in a ship taken by boarding", "ours")]
    derelict_lots: Annotated[Dice, rule("Lots in a derelict at sea", "ours")]


class Good(Section, frozen=True, kw_only=True):
    price: Annotated[int, Meta(ge=1, le=999_999)]  # of a lot, where it is neither made nor lacked
    text: str = ""
    # Other names for it. A world that is said to live on one sells it under that name.
    varieties: tuple[str, ...] = ()
    # Worlds' tags and trade codes.
    made_on: tuple[str, ...] = ()
    never_made_on: tuple[str, ...] = ()
    lacked_on: tuple[str, ...] = ()
    useless_on: tuple[str, ...] = ()
    banned_on: tuple[str, ...] = ()


class MarketSize(Section, frozen=True, kw_only=True):
    stock: Annotated[int, Meta(ge=0, le=9999)]  # lots of each good that the world makes
    step_percent: Annotated[int, Meta(ge=0, le=100)]  # by which each lot moves a price
    others: Annotated[int, Meta(ge=0, le=99)]  # goods that it has a few lots of, besides


class MarketSizes(Section, frozen=True, kw_only=True):
    small: MarketSize
    ordinary: MarketSize
    large: MarketSize


class MarketRules(Section, frozen=True):
    most_made: Annotated[int, rule("Goods that a world's traits have it make", "ours", 0, 99)]
    most_lacked: Annotated[int, rule("Goods that a world's traits have it lack", "ours", 0, 99)]
    made_percent: Annotated[int, rule("Percent of a good's price where it is made", "ours", 1, 999)]
    lacked_percent: Annotated[
        int, rule("Percent of a good's price where it is lacked", "ours", 1, 999)
    ]
    contraband_percent: Annotated[
        int, rule("Percent of a good's price where it is banned", "ours", 1, 999)
    ]
    shortage_percent: Annotated[
        int, rule("Percent of a good's price in a shortage", "ours", 1, 999)
    ]
    glut_percent: Annotated[int, rule("Percent of a good's price in a glut", "ours", 1, 999)]
    blockade_percent: Annotated[int, rule("Percent that a blockade moves prices", "ours", 0, 99)]
    drift_percent: Annotated[int, rule("Most percent that prices drift by month", "ours", 0, 90)]
    margin_percent: Annotated[int, rule("Percent that a dealer takes, each way", "ours", 0, 90)]
    haggle_percent: Annotated[
        int, rule("Percent that haggling takes off a dealer's margin", "ours", 0, 90)
    ]
    days_to_recover: Annotated[int, rule("Days for a market to get over one lot", "ours", 1, 9999)]
    other_goods: Annotated[str, rule("What a world's own unlisted goods count as", "ours")]
    customs_modifier: Annotated[int, rule("Added to the throw to pass customs", "ours", -9, 9)]
    strict_customs_modifier: Annotated[
        int, rule("Added to the customs throw where laws are strict", "ours", -9, 9)
    ]
    sizes: Annotated[MarketSizes, rule("Markets, by size", "ours")]
    goods: Annotated[dict[str, Good], rule("Goods in space", "ours")]
    sea_goods: Annotated[dict[str, Good], rule("Goods on the Æther sea", "ours")]


class RouteRules(Section, frozen=True):
    pay_per_hex: Annotated[int, rule("Credits a hex for a route the crew charted", "ours", 0, 999)]
    offers: Annotated[int, rule("Routes that a port has for sale", "ours", 0, 9)]
    price_per_hex: Annotated[
        int, rule("Credits a hex that a port asks for a route", "ours", 1, 999)
    ]
    jump_price: Annotated[int, rule("Credits that a port asks for a new jump", "ours", 1, 9999)]
    sea_chart_reach: Annotated[int, rule("Hexes that a local sea chart reaches", "ours", 1, 9)]
    sea_hexes_bought: Annotated[
        int, rule("New hexes of a sea chart that a credit buys", "ours", 1, 999)
    ]
    sea_hexes_sold: Annotated[int, rule("Hexes the crew charts to earn a credit", "ours", 1, 999)]
