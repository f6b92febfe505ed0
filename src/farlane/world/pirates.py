"""Pirates, as the crew meets them and fights them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from farlane.world.crew import Member
from farlane.world.records import LONG, SHORT, Name, Record, classed, declare

Attitude = Literal["attack", "extortion", "neutral", "friendly"]
Intent = Literal["destroy", "board"]

MOST_ENEMIES = 12


@classed(open="ship captain party patrol", secret="rival")
class Boarders(Struct, frozen=True, omit_defaults=True):
    """Those who fight on deck for an enemy ship."""

    ship: str
    captain: Member
    party: tuple[Member, ...]  # not counting the captain
    rival: int = 0  # the Person's id, if the captain is a rival
    patrol: bool = False  # a faction's marines, and not pirates


@classed(
    open="name type hull_class base_hull hits damage aimed engines worth components boarders",
    secret="cap",
)
class Vessel(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An enemy ship. Its worth, and the cap on its worth, are in whole credits."""

    name: Name
    type: Annotated[str, Meta(title="Type", max_length=SHORT)] = ""
    hull_class: int
    base_hull: Annotated[int, Meta(title="Base Hull", ge=1, le=999)]
    hits: Annotated[int, Meta(title="Hits left", ge=0, le=999)]
    damage: Annotated[int, Meta(title="Damage", ge=0, le=99)]
    aimed: Annotated[bool, Meta(title="Has aimed")] = False
    engines: Annotated[bool, Meta(title="Engines working")] = True
    worth: Annotated[int, Meta(title="Worth", ge=0, le=10**9)] = 0
    cap: int = 0
    components: tuple[str, ...] = ()
    boarders: Boarders


@declare(
    "encounter",
    open="attitude intent fleet hail demand talked goods data",
    count="in play",
    editable=True,
)
class Encounter(Record, frozen=True, kw_only=True):
    """Pirates who have hailed the crew. It is kept until they part, or a fight begins."""

    attitude: Annotated[Attitude, Meta(title="Attitude")]
    intent: Annotated[Intent, Meta(title="In a fight they mean to")]
    fleet: tuple[Vessel, ...]  # the lead ship first
    hail: Annotated[str, Meta(title="Hail", max_length=LONG)] = ""
    demand: int = 0  # in the small unit
    talked: Annotated[bool, Meta(title="The crew has had its say")] = False
    goods: str = ""  # an item for sale
    data: bool = False  # data on the system is for sale


@classed(open="turrets unsighted sights last")
class Volley(Struct, frozen=True, omit_defaults=True):
    """What is left of the crew's fire in this round."""

    turrets: tuple[int, ...]  # yet to act, by their place among the ship's components
    unsighted: tuple[int, ...] = ()  # enemies yet to be rolled for
    sights: tuple[int, ...] = ()  # enemies in the sights
    last: bool = False  # it is the last attack on a ship that is coupling


@classed(open="critical at_engines")
class EnemyHit(Struct, frozen=True, omit_defaults=True):
    """A hit on the crew's ship, whose saving throw is still to be made."""

    critical: bool = False
    at_engines: bool = False


@declare(
    "fight",
    open="enemies intent round opened primed fleeing aimed waiting volley hit breaking prize",
    secret="faction said",
    count="in play",
    editable=True,
)
class Fight(Record, frozen=True, kw_only=True):
    """The ship fight in play. The crew's Hull and components are on the Ship itself."""

    enemies: tuple[Vessel, ...]  # the destroyed stay listed, with no hits left
    intent: Annotated[Intent, Meta(title="The enemies mean to")]
    round: Annotated[int, Meta(title="Round", ge=0, le=10**6)] = 0
    opened: bool = False  # the round has begun, and its order is still to be rolled
    primed: Annotated[bool, Meta(title="Turrets primed")] = True
    fleeing: Annotated[bool, Meta(title="The crew means to flee")] = False
    aimed: tuple[int, ...] = ()  # turrets, by their place among the ship's components
    waiting: tuple[int, ...] = ()  # yet to act this round: enemies by their place, or the crew
    volley: Volley | None = None
    hit: EnemyHit | None = None
    breaking: int = 0  # components that the last hit has still to destroy
    faction: int = 0  # whose ships they are, if they are not pirates
    prize: int | None = None  # the enemy that the crew is coupling with
    said: tuple[str, ...] = ()  # the rows of wording used so far, so as not to repeat them
