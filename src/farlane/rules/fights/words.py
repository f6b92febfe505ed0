"""What the parts of a ship are called, and how it goes."""

from msgspec import Struct, structs


class Words(Struct, frozen=True):
    ship: str
    engines: str
    turret: str
    pilot: str
    fly: str
    sick_bay: str


SPACE = Words(
    ship="ship", engines="engines", turret="turret", pilot="pilot", fly="fly", sick_bay="sick bay"
)
SEA = Words(
    ship="ship",
    engines="rigging",
    turret="artillery piece",
    pilot="at the helm",
    fly="sail",
    sick_bay="orlop",
)
OARED = structs.replace(SEA, engines="oars")
