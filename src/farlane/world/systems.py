"""Star systems: their stars, orbits, worlds, peoples and pirates.

A trait is the text of a table's row, or whatever the user typed in its place. A world keeps the
keys of its rows too, so that it still finds them after they have been reworded.
The players see pirates and their bases only once they are found.
"""

from typing import Literal

from msgspec import Struct, structs

from farlane import references
from farlane.world.hexes import Spot
from farlane.world.records import Note, Record, classed, declare

OrbitKind = Literal[
    "terrestrial", "dwarf", "gas giant", "belt", "deep-space station", "artificial world", "anomaly"
]
PLANETS: tuple[OrbitKind, ...] = ("terrestrial", "dwarf", "gas giant")

MOST_STARS = 6
MOST_ORBITS = 40
MOST_MOONS = 26

# Among a part's locks, this one holds all of it.
WHOLE = "*"


@classed(secret="locked rows")
class SystemPart(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # The traits that a reroll keeps: those the user locked, picked or typed.
    locked: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()  # the keys of those that its traits were rolled or picked from

    def keeps(self, key: str) -> bool:
        return key in self.locked or WHOLE in self.locked


@classed(open="spectrum description luminosity")
class Star(SystemPart, frozen=True, kw_only=True):
    spectrum: str  # such as "G2 V"
    description: str = ""  # such as "yellow sun"
    luminosity: float = 1.0  # in suns


@classed(
    open="people culture population tech_level age breakthrough generations port government law "
    "dwelling trade custom trouble aliens"
)
class Society(SystemPart, frozen=True, kw_only=True):
    people: str = ""
    culture: str = ""  # the style of its names
    population: str = ""
    tech_level: int = 4
    age: str = ""  # such as "Middle Interstellar"
    breakthrough: str = ""  # "None", or one or more with commas between
    generations: int = 1  # since it was settled
    port: str = ""
    government: str = ""
    law: str = ""
    dwelling: str = ""
    trade: str = ""
    custom: str = ""
    trouble: str = ""
    aliens: str = ""  # who they are, where the people are not all human

    @property
    def breakthroughs(self) -> tuple[str, ...]:
        """In lower case: automation, gravitics, plasma shields, torpedoes, or the user's own."""
        named = (name.strip().lower() for name in self.breakthrough.split(","))
        return tuple(name for name in named if name not in ("", "none"))


@classed(
    open="id name form size gravity atmosphere climate water life terrain minerals sight scale "
    "society paragraph notes fields",
    secret="hook hook_place secret added outdated",
)
class Body(SystemPart, frozen=True, kw_only=True):
    """What fills an orbit, or a moon. A trait that its kind lacks is empty."""

    id: int = 0  # within its system
    name: str
    form: str = ""  # what sort of giant, belt, habitat or anomaly it is
    size: str = ""
    gravity: str = ""
    atmosphere: str = ""
    climate: str = ""
    water: str = ""
    life: str = ""
    terrain: str = ""
    minerals: str = ""
    sight: str = ""
    scale: int = 3  # how large to draw it, from 1 to 10
    society: Society | None = None
    paragraph: str = ""
    added: str = ""  # the user's own sentences, which end each paragraph that is rolled
    outdated: bool = False  # a trait has changed since its locked paragraph was written
    hook: str = ""
    hook_place: int = 0  # the id of the neighbour that the hook speaks of, if any
    secret: str = ""
    notes: tuple[Note, ...] = ()
    fields: dict[str, str] = {}


def is_featureless(body: Body) -> bool:
    """Whether there is nothing to say of it. Such a moon is only a name in a list."""
    rolled = body.society or body.sight or body.hook or body.secret or body.paragraph
    written = body.notes or body.fields or body.added or body.locked
    return not (rolled or written) and body.life in ("", "None")


def world_ref(place_id: int, body: Body) -> str:
    """As a record's ``ref``. A world that goes by its system's name refers to that."""
    if references.only_reference(body.name):
        return body.name
    return references.reference(f"world.{place_id}.{body.id}", body.name)


@classed(open="number kind body moons flux distance")
class Orbit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    kind: OrbitKind
    body: Body
    moons: tuple[Body, ...] = ()
    flux: float = 1.0  # starlight, where a temperate world gets about 1
    distance: float = 1.0  # in astronomical units

    @property
    def notable_moons(self) -> list[Body]:
        return [moon for moon in self.moons if not is_featureless(moon)]

    @property
    def minor_moons(self) -> list[Body]:
        return [moon for moon in self.moons if is_featureless(moon)]

    @property
    def minor_moons_line(self) -> str:
        names = [moon.name for moon in self.minor_moons]
        title = "Minor moons" if len(names) > 1 else "Minor moon"
        return f"{title}: {', '.join(names)}" if names else ""


@classed(open="orbit site name description found")
class PirateBase(Struct, frozen=True, kw_only=True, omit_defaults=True):
    orbit: int
    site: str
    name: str
    description: str = ""
    found: bool = False


@classed(open="present found truce bases")
class Pirates(Struct, frozen=True, kw_only=True, omit_defaults=True):
    present: bool = False
    found: bool = False  # the crew knows whether they are present
    truce: bool = False  # they leave the crew alone
    bases: tuple[PirateBase, ...] = ()

    def base_in(self, orbit: int) -> PirateBase | None:
        return next((base for base in self.bases if base.orbit == orbit), None)


@declare("system", open="spot stars orbits main_orbit pirates core wormhole", secret="locked")
class System(Record, frozen=True, kw_only=True):
    """It has the id and the spot of its Place."""

    spot: Spot
    stars: tuple[Star, ...]
    orbits: tuple[Orbit, ...]  # never empty, and numbered from 1 outwards
    main_orbit: int = 1
    pirates: Pirates = Pirates()
    core: bool = False
    wormhole: bool = False
    locked: tuple[str, ...] = ()

    def extent(self) -> tuple[Spot, Spot]:
        return self.spot, self.spot

    def keeps(self, key: str) -> bool:
        return key in self.locked or WHOLE in self.locked

    def orbit(self, number: int) -> Orbit:
        return self.orbits[number - 1]

    def with_body(self, number: int, moon: int, body: Body) -> "System":
        """In place of that orbit's body or, counting from 1, of one of its moons."""
        orbit = self.orbit(number)
        bodies = [orbit.body, *orbit.moons]
        bodies[moon] = body
        orbit = structs.replace(orbit, body=bodies[0], moons=tuple(bodies[1:]))
        orbits = (*self.orbits[: number - 1], orbit, *self.orbits[number:])
        return structs.replace(self, orbits=orbits)

    @property
    def bodies(self) -> list[Body]:
        return [body for orbit in self.orbits for body in (orbit.body, *orbit.moons)]

    @property
    def main_world(self) -> Body:
        return self.orbit(self.main_orbit).body

    @property
    def society(self) -> Society | None:
        return self.main_world.society

    @property
    def tech_level(self) -> int | None:
        return self.society.tech_level if self.society else None

    @property
    def age(self) -> str:
        return self.society.age if self.society else ""

    @property
    def breakthroughs(self) -> tuple[str, ...]:
        return self.society.breakthroughs if self.society else ()
