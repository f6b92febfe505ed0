"""Every kind of record that a campaign file can hold."""

import msgspec

# Imported for the kinds that they declare. record_lookup.py imports those of world/.
from farlane.campaign import agenda, record_lookup, stored_rules, writing  # noqa: F401
from farlane.campaign.stored_records import decoder
from farlane.errors import Refusal
from farlane.rules.melee import records  # noqa: F401
from farlane.validation import in_plain_words
from farlane.world.records import DECLARED_KINDS, Record
from farlane.world.systems import System

ALL_KINDS = dict(DECLARED_KINDS)


def read_record(kind: str, id: int, body: bytes) -> Record:
    """One that may have come from outside, with any fault in it put into words."""
    if kind not in ALL_KINDS:
        raise Refusal(f"It has a record of an unknown kind, “{kind[:40]}”.")
    try:
        record: Record = decoder(ALL_KINDS[kind]).decode(body)
    except msgspec.DecodeError as error:
        raise Refusal(f"The {kind} numbered {id} cannot be read. {in_plain_words(error)}") from None
    if record.id != id:
        raise Refusal(f"The {kind} numbered {id} has another number inside it.")
    if isinstance(record, System) and not (
        record.stars and 0 < record.main_orbit <= len(record.orbits)
    ):
        raise Refusal(f"The system numbered {id} lacks its stars or its main world.")
    return record
