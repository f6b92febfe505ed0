"""Every kind of record that a campaign file can hold."""

import msgspec

from farlane.campaign.agenda import Agenda
from farlane.campaign.record_lookup import KINDS
from farlane.campaign.stored_records import decoder
from farlane.campaign.stored_rules import RULE_RECORDS
from farlane.campaign.writing import Passage
from farlane.errors import Refusal
from farlane.rules.melee.records import DeckFight, Duel
from farlane.world.chart import WormholePair
from farlane.world.records import Record
from farlane.world.sea import SEA_RECORDS
from farlane.world.ship import Position
from farlane.world.systems import System
from farlane.world.turns import Habits, RecentEvents

_OTHERS: tuple[type[Record], ...] = (
    Agenda,
    Habits,
    RecentEvents,
    *RULE_RECORDS,
    Passage,
    Position,
    System,
    WormholePair,
    Duel,
    DeckFight,
    *SEA_RECORDS,
)

ALL_KINDS: dict[str, type[Record]] = {**KINDS, **{kind.KIND: kind for kind in _OTHERS}}


def read_record(kind: str, id: int, body: bytes) -> Record:
    """One that may have come from outside, with any fault in it put into words."""
    if kind not in ALL_KINDS:
        raise Refusal(f"It has a record of an unknown kind, “{kind[:40]}”.")
    try:
        record: Record = decoder(ALL_KINDS[kind]).decode(body)
    except msgspec.DecodeError as error:
        raise Refusal(f"The {kind} numbered {id} cannot be read: {error}.") from None
    if record.id != id:
        raise Refusal(f"The {kind} numbered {id} has another number inside it.")
    if isinstance(record, System) and not (
        record.stars and 0 < record.main_orbit <= len(record.orbits)
    ):
        raise Refusal(f"The system numbered {id} lacks its stars or its main world.")
    return record
