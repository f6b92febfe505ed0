"""What a market remembers of the crew's deals, and what the crew remembers of its prices."""

from typing import Literal

from msgspec import Struct

from farlane.world.money import divided_up
from farlane.world.records import Record, classed, declare

# Why a price is as it is.
Reason = Literal["", "speciality", "made", "lacked", "contraband", "shortage", "glut"]
HaggleResult = Literal["", "won", "lost"]


class Dealt(Struct, frozen=True):
    """Lots that the crew has bought, less those it has sold, as they stood on a day."""

    lots: int
    day: int


@declare("market", referee_only=True)
class Market(Record, frozen=True, kw_only=True):
    """It has its place's id. Its prices are not stored: they follow from the world and the day."""

    dealt: dict[str, Dealt] = {}  # by good
    haggle: HaggleResult = ""  # on this visit


@classed(open="good names buy sell step stock reason banned")
class Quote(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The price of the next lot of one good, in the small unit. 0 is not traded."""

    good: str
    names: tuple[str, ...] = ()  # the varieties that are sold here, in place of the plain good
    buy: int = 0
    sell: int = 0
    step: int = 0  # by which each lot moves both prices
    stock: int = 0
    reason: Reason = ""
    banned: bool = False

    def cost_of(self, lots: int) -> int:
        return lots * self.buy + self.step * lots * (lots - 1) // 2

    def proceeds_of(self, lots: int) -> int:
        return lots * self.sell - self.step * lots * (lots - 1) // 2

    @property
    def demand(self) -> int:
        """The lots that the market will take before its price comes to nothing."""
        return divided_up(self.sell, self.step) if self.sell else 0


@declare("prices", open="day quotes makes lacks strict closed")
class PriceList(Record, frozen=True, kw_only=True):
    """It has its place's id. The saved one is as the crew last saw it."""

    day: int | None = None  # None if the crew has only heard what the world is known for
    quotes: tuple[Quote, ...] = ()
    makes: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    strict: bool = False  # its customs
    closed: bool = False

    def quote(self, good: str) -> Quote | None:
        return next((quote for quote in self.quotes if quote.good == good), None)
