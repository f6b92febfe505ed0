"""What the parts of a fighting ship are called."""

from msgspec import Struct


class Words(Struct, frozen=True):
    ship: str
    engines: str
    turret: str
    pilot: str


SPACE = Words(ship="ship", engines="engines", turret="turret", pilot="pilot")
