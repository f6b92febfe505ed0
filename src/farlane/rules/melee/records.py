"""The duel and the deck fight in play. A campaign has at most one of each."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from farlane.dice.tables import Outcome
from farlane.rulebook.sections.melee import DeckPlan
from farlane.rules.engine.casting import EventContext
from farlane.rules.melee.attacks import AttackResult
from farlane.rules.ship.prizes import Prize
from farlane.world.crew import Member
from farlane.world.records import Record, classed, declare

Order = Literal["hold", "charge", "fall back", "challenge"]
DeckEnding = Literal["won", "routed", "lost", "gave up"]
DeckActKind = Literal[
    "ambush", "orders", "reaction", "turn", "blow", "shot", "counter", "riposte", "duel", "nerve"
]

WINS = ("won", "routed")


@classed(open="sheet crew stamina parry_dice luck compartment ready weapon brawling")
class Fighter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Change one in mid-fight with ``in_play.edit_fighter`` or ``edit_duellist``."""

    sheet: Member  # a crew member's is read again at every step
    crew: bool = False
    stamina: Annotated[int, Meta(title="Stamina left", ge=0, le=99)]
    parry_dice: Annotated[int, Meta(title="Parry dice left", ge=0, le=99)]
    luck: Annotated[int, Meta(title="Luck left", ge=0, le=6)] = 0
    compartment: Annotated[str, Meta(title="Compartment")] = ""
    ready: bool = False  # to strike the first enemy who comes in
    weapon: str = ""  # in a duel
    brawling: bool = False  # so their sheet is read without what they carry

    @property
    def name(self) -> str:
        return self.sheet.name


@declare(
    "duel", open="fighters earnest round first turn riposte blow", secret="said", count="in play"
)
class Duel(Record, frozen=True, kw_only=True):
    fighters: tuple[Fighter, Fighter]
    earnest: bool = False
    round: int = 0
    first: int = 0  # whose turn opens each round
    turn: int | None = None
    riposte: int | None = None
    blow: AttackResult | None = None  # the attack that is under way
    said: tuple[str, ...] = ()  # the rows of wording used so far, so as not to repeat them

    @property
    def acting(self) -> int | None:
        return self.turn if self.riposte is None else self.riposte


@classed(
    open="title ashore attacking pirates patrol brawl outdoors",
    secret="rival won lost context prize",
)
class Stakes(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a deck fight is about, and what follows from winning or losing it."""

    title: str
    ashore: bool = False
    attacking: bool = False  # the crew are the intruders
    pirates: bool = False  # who rob the crew, or leave loot and perhaps a rival
    patrol: bool = False  # those boarders are a faction's marines, who call it a seizure
    brawl: bool = False  # fists only, and no one is killed
    outdoors: bool = False  # that brawl is in the open
    rival: int = 0  # the id of the rival who leads the enemy
    won: Outcome = Outcome()
    lost: Outcome = Outcome()
    context: EventContext = EventContext()
    prize: Prize | None = None  # the ship that the crew takes if it wins


@classed(open="kind actor target modifier turns blow")
class DeckAct(Struct, frozen=True, omit_defaults=True):
    """Something still to happen in this round. Fighters are given by their index."""

    kind: DeckActKind
    actor: int = -1
    target: int = -1
    modifier: int = 0  # to the attack
    turns: int = 0  # still to come in single combat
    blow: AttackResult | None = None  # as far as it has gone


@declare(
    "deck-fight",
    open="stakes plan fighters patients repel round order refuges challenged shaken queue ending",
    secret="said",
    count="in play",
)
class DeckFight(Record, frozen=True, kw_only=True):
    stakes: Stakes
    plan: DeckPlan
    fighters: tuple[Fighter, ...]  # the crew, then the enemy with their leader first
    patients: tuple[str, ...] = ()  # in the sick bay
    repel: int = 0  # what the ship's components add to the ambush throw
    round: int = 0
    order: Order = "hold"
    refuges: tuple[str, ...] = ()  # where the crew has fallen back to, the latest last
    challenged: bool = False
    shaken: bool = False  # the enemy has lost someone since its nerve was last tested
    queue: tuple[DeckAct, ...] = (DeckAct("ambush"),)
    ending: DeckEnding | None = None
    said: tuple[str, ...] = ()  # the rows of wording used so far, so as not to repeat them

    @property
    def acting(self) -> int | None:
        return self.queue[0].actor if self.queue and self.queue[0].actor >= 0 else None

    @property
    def leader(self) -> int:
        """The index of the enemy's leader."""
        return next(n for n, fighter in enumerate(self.fighters) if not fighter.crew)

    def standing(self, crew: bool) -> list[int]:
        return [n for n, f in enumerate(self.fighters) if f.stamina and f.crew is crew]

    def with_fighter(self, who: int, **changes: Any) -> "DeckFight":
        fighters = list(self.fighters)
        fighters[who] = structs.replace(fighters[who], **changes)
        return structs.replace(self, fighters=tuple(fighters))

    def then(self, *acts: DeckAct) -> "DeckFight":
        """With these at the head of the queue."""
        return structs.replace(self, queue=acts + self.queue)
