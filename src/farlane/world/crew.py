"""The crew: its members, and what they have in common."""

from typing import Annotated, Literal

from msgspec import Meta, structs

from farlane.wording import folded
from farlane.world.records import (
    LINKED,
    LONG,
    SHORT,
    Concealable,
    LinkedName,
    Listing,
    Noted,
    declare,
    link_to,
)

Station = Literal["none", "pilot", "gunner", "remote"]
Tie = Literal["kin", "friends", "at odds"]

STATS = ("reactions", "speed", "combat", "toughness", "savvy", "luck")
SKILLS = ("piloting", "gunnery", "technology")
OWN_SKILL_RANGE = (-3, 9)


@declare(
    "member",
    open="name species background motivation calling reactions speed combat toughness savvy luck "
    "piloting gunnery technology skills stamina experience healing station weapons gear leader "
    "robot shield martial_artist caster dead tied_to tie funded ashore days_rested",
    secret="counts_as",
    withholdable={"background": "Background", "motivation": "Motivation"},
    addable=True,
    unknown="someone",
    order=50,
)
class Member(Noted, frozen=True, kw_only=True):
    """One of the crew, or a foe.

    The crew's weapons and gear are Items, and are listed here only on a copy from ``sheet_of``.
    """

    name: LinkedName
    species: Annotated[str, Meta(title="Species", max_length=SHORT)] = "Human"
    background: Annotated[str, Meta(title="Background", max_length=SHORT, extra=LINKED)] = ""
    motivation: Annotated[str, Meta(title="Motivation", max_length=SHORT, extra=LINKED)] = ""
    calling: Annotated[str, Meta(title="Class", max_length=SHORT, extra=LINKED)] = ""
    reactions: Annotated[int, Meta(title="Reactions", ge=0, le=6)] = 1
    speed: Annotated[int, Meta(title="Speed", ge=0, le=12)] = 4
    combat: Annotated[int, Meta(title="Combat", ge=-3, le=6)] = 0
    toughness: Annotated[int, Meta(title="Toughness", ge=1, le=9)] = 3
    savvy: Annotated[int, Meta(title="Savvy", ge=-3, le=6)] = 0
    luck: Annotated[int, Meta(title="Luck", ge=0, le=6)] = 0
    piloting: Annotated[int, Meta(title="Piloting", ge=0, le=9)] = 0
    gunnery: Annotated[int, Meta(title="Gunnery", ge=0, le=9)] = 0
    technology: Annotated[int, Meta(title="Technology", ge=0, le=9)] = 0
    skills: dict[str, int] = {}  # the campaign's own, by name
    stamina: Annotated[int, Meta(title="Stamina", ge=1, le=99)] = 10
    experience: Annotated[int, Meta(title="Experience", ge=0, le=9999)] = 0
    healing: Annotated[int, Meta(title="Turns healing", ge=0, le=99)] = 0
    days_rested: int = 0  # between turns, towards the next turn of healing
    station: Annotated[Station, Meta(title="Station")] = "none"
    weapons: Annotated[tuple[str, ...], Meta(title="Weapons")] = ()
    gear: Annotated[tuple[str, ...], Meta(title="Gear")] = ()
    counts_as: dict[str, str] = {}  # by the name of a weapon or of gear
    leader: Annotated[bool, Meta(title="Leader")] = False
    robot: Annotated[bool, Meta(title="Robot")] = False
    shield: Annotated[bool, Meta(title="Shield")] = False
    martial_artist: Annotated[bool, Meta(title="Martial Artist")] = False
    caster: Annotated[bool, Meta(title="Magic-user or cleric")] = False
    dead: Annotated[bool, Meta(title="Dead")] = False
    tied_to: Annotated[int, link_to("member", "Tied to")] = 0
    tie: Annotated[Tie, Meta(title="The two are")] = "friends"
    funded: int = 0  # how many times the crew has paid towards their goal
    ashore: Annotated[int, link_to("place", "Ashore at")] = 0  # 0 is aboard

    @property
    def fit(self) -> bool:
        """Able to take a station, a job or a fight, which no one ashore is."""
        return not (self.dead or self.healing or self.ashore)

    def with_skill(self, skill: str, score: int) -> "Member":
        """For one of the campaign's own skills. A score of 0 is not kept."""
        others = {name: n for name, n in self.skills.items() if folded(name) != folded(skill)}
        return structs.replace(self, skills=others | ({skill: score} if score else {}))


@declare(
    "company",
    open="credits debt ship_debt story_points",
    count="one",
    editable=True,
    word="crew",
    called="the crew",
    order=60,
)
class Company(Noted, frozen=True, kw_only=True):
    """The crew as a whole. Sums of money are in the small unit, and change only by the ledger."""

    credits: int = 0
    debt: int = 0
    ship_debt: int = 0
    story_points: Annotated[int, Meta(title="Story points", ge=0, le=999)] = 0


@declare(
    "item",
    open="name quantity counts_as weapon broken holder",
    addable=True,
    common_name=True,
    unknown="item",
    listing=Listing(
        "carried",
        "Stash",
        "Put something in the stash…",
        unless="holder",
        marks={"broken": " (broken)"},
    ),
    order=80,
)
class Item(Concealable, frozen=True, kw_only=True):
    """Something that the crew owns, in the stash or carried by a member."""

    name: LinkedName
    quantity: Annotated[int, Meta(title="Quantity", ge=1, le=9999)] = 1
    # An entry of the catalogue, or a plain kind such as "shield". Empty, its name decides.
    counts_as: Annotated[str, Meta(title="Counts as", max_length=SHORT)] = ""
    weapon: bool = False  # a sheet lists it under Weapons
    broken: Annotated[bool, Meta(title="Broken")] = False
    holder: int = 0  # a member's id


@declare(
    "rumour",
    open="text place",
    addable=True,
    titled_by="text",
    listing=Listing("standing", "Rumours", "Something overheard…"),
    order=100,
)
class Rumour(Concealable, frozen=True, kw_only=True):
    text: Annotated[str, Meta(title="Rumour", min_length=1, max_length=LONG)]
    place: Annotated[int, link_to("place", "About")] = 0
