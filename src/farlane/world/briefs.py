"""A world's brief: one local conflict, in half a page, for the referee."""

from typing import Annotated

from msgspec import Meta

from farlane.world.records import LONG, Record, declare

# The fields that hold its three people, with their titles.
PARTS = {"ally": "Ally", "opponent": "Opponent", "wild_card": "Wild card"}
# The same fields, and its three sites, by the slots that name them in a table.
SLOTS_OF_PARTS = {"ally": "ally", "opponent": "opponent", "wild": "wild_card"}
SITES = ("scene", "seat", "outside")
FACTS = ("air", "gravity", "climate", "people", "tech", "ruler", "law", "port")


@declare("brief", referee_only=True)
class Brief(Record, frozen=True, kw_only=True):
    """It has the id of its Place. Until it is kept, it is worked out whenever it is looked at."""

    pitch: Annotated[str, Meta(title="Pitch", max_length=LONG)] = ""
    # These two may be told to the players.
    landing: Annotated[str, Meta(title="Landing, to read aloud", max_length=LONG)] = ""
    welcome: Annotated[str, Meta(title="Who meets the ship", max_length=LONG)] = ""
    trouble: Annotated[str, Meta(title="Trouble", max_length=LONG)] = ""
    job: Annotated[str, Meta(title="Job", max_length=LONG)] = ""
    site_1: Annotated[str, Meta(title="First site", max_length=LONG)] = ""
    site_2: Annotated[str, Meta(title="Second site", max_length=LONG)] = ""
    site_3: Annotated[str, Meta(title="Third site", max_length=LONG)] = ""
    custom: Annotated[str, Meta(title="Custom", max_length=LONG)] = ""
    secret: Annotated[str, Meta(title="Secret", max_length=LONG)] = ""
    found_out: Annotated[str, Meta(title="When it is found out", max_length=LONG)] = ""
    ending: Annotated[str, Meta(title="If it is put right", max_length=LONG)] = ""
    clue_1: Annotated[str, Meta(title="First clue", max_length=LONG)] = ""
    clue_2: Annotated[str, Meta(title="Second clue", max_length=LONG)] = ""
    clue_3: Annotated[str, Meta(title="Third clue", max_length=LONG)] = ""
    clock_1: Annotated[str, Meta(title="Clock, first", max_length=LONG)] = ""
    clock_2: Annotated[str, Meta(title="Clock, second", max_length=LONG)] = ""
    clock_3: Annotated[str, Meta(title="Clock, last", max_length=LONG)] = ""
    title: str = ""  # for its thread
    # By line, for those that are still as they were rolled: the tags that scenes choose by.
    line_tags: dict[str, tuple[str, ...]] = {}
    ally: int = 0
    opponent: int = 0
    wild_card: int = 0
    world: dict[str, str] = {}  # the facts of a place that has no system
    frame: str = ""  # the table of its conflict
    basis: int = 0  # a checksum of the tags that it was written for
    rerolls: int = 0
    landed: bool = False
    thread: int = 0  # once its trouble has been taken on

    @property
    def clock(self) -> tuple[str, str, str]:
        return self.clock_1, self.clock_2, self.clock_3

    def tags_of(self, line: str) -> tuple[str, ...]:
        return self.line_tags.get(line, ())
