"""Freight and passengers that the crew has taken from a port's quay."""

from farlane.world.records import Record, declare


@declare("consignment", referee_only=True)
class Consignment(Record, frozen=True, kw_only=True):
    """It has its thread's id. It outlasts the thread, so that the quay does not offer it again."""

    port: int
    period: int  # of the quay's board
    number: int  # on that board
    story: str  # its row's table and lowest total
    lots: int  # that the thread's fee is for, or 0 once they have left the hold
    rush: bool = False
    passengers: bool = False
    delivered: str = ""  # what is told on arrival
