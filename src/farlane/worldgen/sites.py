"""Where a roll is being made: the place on the chart, and the body's part in its system."""

from msgspec import Struct

from farlane.world.chart import Place
from farlane.world.systems import Society
from farlane.worldgen.imported_facts import NO_FACTS, ImportedFacts
from farlane.worldgen.names import Namer
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import NO_TAGS, Tags


class Site(Struct, frozen=True):
    """The place whose system is being rolled, with what rolls its tables and names."""

    place: Place
    culture: str
    roller: TableRoller
    namer: Namer
    tags: Tags = NO_TAGS  # such as claimed and capital
    known: ImportedFacts = NO_FACTS


class Placement(Struct, frozen=True, kw_only=True):
    """Where in its system a body is, as far as that affects its rolls."""

    site: Site
    kind: str
    tags: Tags  # those of its stars and its zone, and "main" or "lesser"
    sun: str
    host: str = ""  # the planet that a moon goes round
    parent: Society | None = None  # the main world's, which an outpost takes after

    @property
    def main(self) -> bool:
        return "main" in self.tags

    @property
    def known(self) -> ImportedFacts:
        return self.site.known if self.main else NO_FACTS
