"""Which traits each kind of body has, in the order in which they are rolled."""

from collections.abc import Iterator

from farlane.rules.setting.agreeing import Rolled
from farlane.rules.setting.stock import NO_TAGS, Entry, Tags
from farlane.rules.setting.teller import Teller
from farlane.world.systems import Body, Orbit

MOON = "moon"

ZONE = Rolled("zone", "Distance", "orbit.zone")
SIGHT = Rolled("sight", "Sight", "world.sight", dealt=True)
_MINERALS = Rolled("minerals", "Minerals", "world.minerals")
_SOLID = (
    Rolled("size", "Size", "world.size"),
    Rolled("gravity", "Gravity", "world.gravity"),
    Rolled("atmosphere", "Atmosphere", "world.atmosphere"),
    Rolled("climate", "Climate", "world.climate"),
    Rolled("water", "Water", "world.water"),
    Rolled("life", "Life", "world.life"),
    Rolled("terrain", "Terrain", "world.terrain"),
    _MINERALS,
)
PHYSICAL: dict[str, tuple[Rolled, ...]] = {
    "terrestrial": _SOLID,
    "dwarf": _SOLID,
    MOON: _SOLID,
    "gas giant": (Rolled("form", "Form", "orbit.giant"),),
    "belt": (Rolled("form", "Form", "orbit.belt"), _MINERALS),
    "deep-space station": (Rolled("form", "Form", "orbit.station", dealt=True),),
    "artificial world": (Rolled("form", "Form", "orbit.artificial", dealt=True),),
    "anomaly": (Rolled("form", "Form", "orbit.anomaly", dealt=True),),
}
_KIND_TAGS: dict[str, Tags] = {
    "terrestrial": frozenset({"terrestrial", "solid"}),
    "dwarf": frozenset({"dwarf", "solid"}),
    MOON: frozenset({"moon", "solid"}),
    "gas giant": frozenset({"giant", "sealed"}),
    "belt": frozenset({"belt", "sealed"}),
    "deep-space station": frozenset({"station", "built", "sealed"}),
    "artificial world": frozenset({"artificial", "built", "sealed"}),
    "anomaly": frozenset({"anomaly", "sealed"}),
}

CULTURE = Rolled("culture", "Style of names", "names.culture")
# An outpost is too small a place for the last two.
SOCIAL = (
    Rolled("people", "People", "society.people"),
    Rolled("tech_level", "Tech level", "tech.level"),
    Rolled("age", "Age", "tech.age"),
    Rolled("breakthrough", "Breakthrough", "tech.breakthrough"),
    Rolled("generations", "Generations settled", "society.generations"),
    Rolled("population", "Population", "society.population"),
    Rolled("port", "Port", "society.port"),
    Rolled("government", "Government", "society.government", dealt=True),
    Rolled("law", "Law", "society.law"),
    Rolled("dwelling", "They live in", "society.dwelling", dealt=True),
    Rolled("trade", "Ships come for", "society.trade", dealt=True),
    Rolled("custom", "Custom", "society.custom", dealt=True),
    Rolled("trouble", "Trouble", "society.trouble", dealt=True),
)
OUTPOST = SOCIAL[:-2]


def kind_tags(kind: str) -> Tags:
    return _KIND_TAGS[kind]


def zone_at(flux: float, teller: Teller) -> Entry:
    """Each zone starts at its ``flux``, and runs inwards to the next."""
    zones = sorted(teller.stock(ZONE.table).entries, key=lambda zone: -least_flux(zone))
    return next((zone for zone in zones if flux >= least_flux(zone)), zones[-1])


def least_flux(zone: Entry) -> float:
    return zone.number("flux", 1, 0.0001, 1000)


def rows_of(body: Body, kind: str, teller: Teller) -> dict[str, Entry]:
    """The rows that a body's traits, and its society's, were rolled or picked from."""
    return {
        trait.key: teller.stock(trait.table).read(value)
        for trait, value in _values(body, kind)
        if value
    }


def _values(body: Body, kind: str) -> Iterator[tuple[Rolled, str]]:
    for trait in (*PHYSICAL[kind], SIGHT):
        yield trait, getattr(body, trait.key)
    if body.society:
        for trait in SOCIAL:
            yield trait, str(getattr(body.society, trait.key))


def tags_of(body: Body, kind: str, teller: Teller) -> Tags:
    rows = rows_of(body, kind, teller).values()
    return kind_tags(kind).union(*(row.tags for row in rows), peopled(body))


def peopled(body: Body) -> Tags:
    return frozenset({"settled" if body.society else "empty"})


def host_tags(orbit: Orbit) -> Tags:
    """What a moon knows of its planet."""
    if orbit.kind == "gas giant":
        return frozenset({"of-giant"})
    return frozenset({"of-small"}) if orbit.body.scale < 5 else NO_TAGS
