"""Waypoints stay in the page's address, and count until the ship has reached them.

The address also says which journal entry they were set after. So undoing a trip brings them back,
and a trip that ends early keeps those that are still ahead.
"""

import sqlite3

from starlette.datastructures import QueryParams

from farlane.campaign import journal
from farlane.web.forms import Form
from farlane.world.hexes import Spot


class QueryWithWaypoints(Form):
    def __init__(self, data: QueryParams, db: sqlite3.Connection) -> None:
        super().__init__(data)
        self._db = db

    def spots(self, name: str) -> tuple[Spot, ...]:
        spots, after = super().spots(name), self.text("via_after")
        if name != "via" or not (spots and after.isdecimal() and len(after) < 16):
            return spots
        reached = journal.spots_reached(self._db, int(after))
        return tuple(spot for spot in spots if spot not in reached)

    def link(self, **changes: object) -> str:
        if "via" in changes:
            changes["via_after"] = changes["via"] and str(next(journal.newest_first(self._db)).id)
        return super().link(**changes)
