"""What is known of a system before it is rolled."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from farlane.rules.setting.names import Namer
from farlane.rules.setting.stock import NO_TAGS, Entry, Tags
from farlane.rules.setting.teller import Teller
from farlane.world.chart import Place
from farlane.world.systems import OrbitKind


class Known(Struct, frozen=True, kw_only=True):
    """What an imported file says. None is for what it leaves to the dice."""

    allowed: Mapping[str, Sequence[Entry]] = {}
    bound: Sequence[Entry] = ()
    kind: OrbitKind | None = None
    settled: bool | None = None
    belts: int | None = None
    giants: int | None = None
    worlds: int | None = None
    species: str = ""
    remarks: tuple[str, ...] = ()  # sentences for the paragraph


class Site(Struct, frozen=True, kw_only=True):
    place: Place
    culture: str
    teller: Teller
    namer: Namer
    tags: Tags = NO_TAGS  # claimed, capital
    known: Known = Known()
