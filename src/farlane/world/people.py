"""People outside the crew. A rival is a person with a grudge."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from farlane.world.records import (
    LINKED,
    LONG,
    SHORT,
    Concealable,
    LinkedName,
    Listing,
    declare,
    link_to,
)

Regard = Literal["hostile", "wary", "neutral", "friendly", "loyal"]
ATTITUDES: tuple[Regard, ...] = get_args(Regard)
# Every port has one of each: someone who runs it, and someone who has work.
Office = Literal["none", "portmaster", "fixer"]
OFFICES: tuple[Office, ...] = ("portmaster", "fixer")


@declare(
    "person",
    open="name role place faction attitude want manner rival grudge pirate dead office memories "
    "portrait last_seen member",
    secret="hold combat toughness stamina unmet",
    withholdable={
        "grudge": "Grudge",
        "want": "What they want",
        "attitude": "Attitude",
        "faction": "Faction",
        "place": "Where they are",
    },
    addable=True,
    unknown="someone",
    listing=Listing(
        "standing",
        "Rivals",
        "Someone with a grudge…",
        detail="grudge",
        only="rival",
        marks={"pirate": ", a pirate"},
    ),
    order=90,
)
class Person(Concealable, frozen=True, kw_only=True):
    name: LinkedName
    role: Annotated[str, Meta(title="Role", max_length=SHORT, extra=LINKED)] = ""
    place: Annotated[int, link_to("place", "At")] = 0
    faction: Annotated[int, link_to("faction", "Faction")] = 0
    attitude: Annotated[Regard, Meta(title="Attitude")] = "neutral"
    office: Annotated[Office, Meta(title="Office in port")] = "none"
    manner: Annotated[str, Meta(title="Manner", max_length=SHORT, extra=LINKED)] = ""
    want: Annotated[str, Meta(title="Wants", max_length=LONG)] = ""
    hold: Annotated[str, Meta(title="Secret hold over someone", max_length=LONG)] = ""
    grudge: Annotated[str, Meta(title="Grudge", max_length=LONG)] = ""
    rival: Annotated[bool, Meta(title="A rival")] = False
    pirate: Annotated[bool, Meta(title="A pirate captain, who may come back")] = False
    dead: Annotated[bool, Meta(title="Dead")] = False
    # The players learn of them when the open journal first names them.
    unmet: Annotated[bool, Meta(title="Not met yet")] = False
    combat: Annotated[int, Meta(title="Combat", ge=-3, le=6)] = 0
    toughness: Annotated[int, Meta(title="Toughness", ge=1, le=9)] = 3
    stamina: Annotated[int, Meta(title="Stamina", ge=1, le=99)] = 10
    memories: tuple[str, ...] = ()  # of what the crew did, oldest first
    portrait: str = ""  # a picture's key
    last_seen: int = 0  # the day
    member: int = 0  # their id in the crew, if they have joined it

    @property
    def goodwill(self) -> int:
        """From −2 for hostile to +2 for loyal."""
        return ATTITUDES.index(self.attitude) - 2
