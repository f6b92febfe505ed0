"""The quay, on the Trade tab."""

from typing import Any

from farlane.campaign.actions import freight
from farlane.library.freight import quay_of
from farlane.rules.engine.game import Game
from farlane.rules.trade.freight import quay_board
from farlane.web.forms import Handler
from farlane.world.cargo import Cargo


def freight_context(game: Game) -> dict[str, Any]:
    """For ``trade/freight.html``, which reads it as ``panel.freight``."""
    board = quay_board(game)
    return {
        "quay": quay_of(game, board),
        "destinations": {offer.number: offer.destination for offer in board},
    }


ACTIONS: dict[str, Handler] = {
    "take-freight": lambda act, form: freight.take(act, form.number("number")),
    "steal-freight": lambda act, form: freight.steal(act, form.one(act.game, Cargo)),
}
