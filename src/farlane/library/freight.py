"""Freight and passengers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from farlane.errors import Refusal
from farlane.library import actions
from farlane.library.arguments import checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.library.status import ActionResult
from farlane.rules.engine.game import Game

if TYPE_CHECKING:
    from farlane.rules.trade.freight import FreightOffer


class FreightListing(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("terms", "timing")
    number: int
    title: str
    about: str
    patron: str
    destination: str
    lots: int
    passengers: bool
    fee: float
    rush: bool
    days_allowed: int
    safe_days: int
    quick_days: int | None  # by the risky way, for a rush
    refused: str  # why it cannot be taken now, if it cannot
    terms: str
    timing: str


class Quay(Result, frozen=True, kw_only=True):
    port: str | None
    closed: str  # why there is no board, if there is none
    room: int
    changes_on: int  # the day of the next board
    offers: list[FreightListing]


def quay_of(game: Game, board: "Sequence[FreightOffer]") -> Quay:
    from farlane.rules.ship.cargo import room
    from farlane.rules.trade import freight

    unit = game.book.unit
    offers = [
        FreightListing(
            number=offer.number,
            title=game.in_words(freight.worded(game, offer, offer.row.result)),
            about=game.in_words(freight.worded(game, offer, offer.row.text)),
            patron=offer.patron.name,
            destination=offer.destination.name,
            lots=offer.lots,
            passengers=offer.passengers,
            fee=unit.number(offer.fee),
            rush=offer.rush,
            days_allowed=offer.days_allowed,
            safe_days=offer.safe_days,
            quick_days=offer.quick_days if offer.rush else None,
            refused=freight.why_not_taken(game, offer),
            terms=f"{offer.size} to {offer.destination.name}, for {unit.text(offer.fee)}",
            timing=offer.timing,
        )
        for offer in board
    ]
    return Quay(
        port=game.port.name if game.port else None,
        closed=freight.why_no_freight(game),
        room=room(game),
        changes_on=freight.next_board_day(game),
        offers=offers,
    )


@checked_methods
class FreightCommands(CampaignBase):
    def freight(self, verb: str = "", number: int | None = None) -> Quay | ActionResult:
        """The freight and passengers on the port's quay. ``freight("take", 2)`` takes one."""
        from farlane.rules.trade.freight import quay_board

        if not verb and number is None:
            with self._reading() as game:
                return quay_of(game, quay_board(game))
        if verb.lower() != "take" or number is None:
            raise Refusal("To take an offer, say “take” and its number, as in: take 2.")
        return self._do(lambda act: actions.freight.take(act, number))
