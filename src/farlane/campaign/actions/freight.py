"""Take freight or passengers from the quay."""

from farlane.campaign.file import Act
from farlane.rules.trade import freight


def take(act: Act, number: int) -> None:
    thread = freight.take_freight(act.game, act.source, freight.offer_numbered(act.game, number))
    act.set_title(f"Taken aboard: {thread.ref}", "play")
