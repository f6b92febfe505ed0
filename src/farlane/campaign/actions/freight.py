"""Take freight or passengers from the quay, or steal freight."""

from farlane.campaign.file import Act
from farlane.rules.trade import freight
from farlane.world.cargo import Cargo


def take(act: Act, number: int) -> None:
    thread = freight.take_freight(act.game, act.source, freight.offer_numbered(act.game, number))
    act.set_title(f"Taken aboard: {thread.ref}", "play")


def steal(act: Act, load: Cargo) -> None:
    act.set_title(f"Stolen by the crew: {load.ref}", "play")
    act.steps.push(freight.steal_freight(act.game, act.source, load))
