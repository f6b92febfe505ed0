"""Pirates, as the crew meets them."""

from msgspec import Struct

from farlane.world.crew import Member


class Boarders(Struct, frozen=True, omit_defaults=True):
    """Those who fight on deck for a pirate ship."""

    ship: str
    captain: Member
    party: tuple[Member, ...]  # not counting the captain
    rival: int = 0  # the Rival's id, if the captain is one
