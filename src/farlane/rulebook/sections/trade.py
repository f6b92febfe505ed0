"""The hold, goods and markets."""

from typing import Annotated

from farlane.rulebook.sections.base import Section, rule


class HoldRules(Section, frozen=True):
    hull_per_lot: Annotated[int, rule("Base Hull for each lot of the hold", "ours", 1, 999)]


class Good(Section, frozen=True, kw_only=True):
    price: int  # of a lot, where it is neither made nor lacked
    text: str = ""
    # Other names for it. A world that is said to live on one sells it under that name.
    varieties: tuple[str, ...] = ()
    # Worlds' tags and trade codes.
    made_on: tuple[str, ...] = ()
    never_made_on: tuple[str, ...] = ()
    lacked_on: tuple[str, ...] = ()
    useless_on: tuple[str, ...] = ()
    banned_on: tuple[str, ...] = ()


class MarketRules(Section, frozen=True):
    goods: Annotated[dict[str, Good], rule("Goods in space", "ours")]
    sea_goods: Annotated[dict[str, Good], rule("Goods on the Æther sea", "ours")]
