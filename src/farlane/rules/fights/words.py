"""What the parts of a ship are called, and how it goes."""

from msgspec import Struct, structs


class Words(Struct, frozen=True, kw_only=True):
    ship: str = "ship"
    engines: str = "engines"
    turret: str = "turret"
    a_turret: str = "a turret"
    some_turrets: str = "turrets"
    the_turrets: str = "the turrets"
    pilot: str = "pilot"
    fly: str = "fly"
    sick_bay: str = "sick bay"
    coupling: str = "coupling"


SPACE = Words()
SEA = Words(
    engines="rigging",
    turret="piece of artillery",
    a_turret="the artillery",
    some_turrets="the artillery",
    the_turrets="the artillery",
    pilot="at the helm",
    fly="sail",
    sick_bay="orlop",
    coupling="grappling",
)
OARED = structs.replace(SEA, engines="oars")
