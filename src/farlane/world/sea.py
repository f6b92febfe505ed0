"""The Æther sea."""

from msgspec import Struct

from farlane.world.records import Record

SEA_RECORDS: tuple[type[Record], ...] = ()

# For campaign/disclosure.py: the fields of each that players may see, and those they may not.
DISCLOSURE: dict[type[Struct], tuple[str, str]] = {}


def known_to_players(record: Struct) -> bool:
    """False for a record of the sea that the crew has not found yet."""
    return True
