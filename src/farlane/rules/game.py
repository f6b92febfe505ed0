"""A campaign in play, as the rules see it."""

from typing import Any

from msgspec import structs

from farlane.rulebook.book import Rulebook
from farlane.rulebook.sections.shipyard import Bonus
from farlane.rules.fittings import bonus
from farlane.world.atlas import Atlas
from farlane.world.calendar import Clock, Habits
from farlane.world.chart import Place
from farlane.world.crew import Company, Member
from farlane.world.records import R, Records
from farlane.world.ship import Position, Ship


class Game(Atlas):
    def __init__(self, records: Records, book: Rulebook) -> None:
        super().__init__(records)
        self.book = book

    def change(self, record: R, **changes: Any) -> R:
        changed = structs.replace(record, **changes)
        self.records.put(changed)
        return changed

    @property
    def ship(self) -> Ship:
        return self.the(Ship)

    @property
    def position(self) -> Position:
        return self.the(Position)

    @property
    def clock(self) -> Clock:
        return self.the(Clock)

    @property
    def company(self) -> Company:
        return self.the(Company)

    @property
    def habits(self) -> Habits:
        return self.the(Habits)

    @property
    def living(self) -> list[Member]:
        return [member for member in self.records.all(Member) if not member.dead]

    @property
    def fit(self) -> list[Member]:
        return [member for member in self.records.all(Member) if member.fit]

    @property
    def here(self) -> Place | None:
        return self.place_at(self.position.spot)

    @property
    def port(self) -> Place | None:
        """Where the ship is, if there is work, a market and repair to be had there."""
        place = self.here
        return place if place and place.civilised and not self.adrift else None

    @property
    def grounded(self) -> str:
        """Why the ship cannot move, or nothing if it can."""
        ship = self.ship
        if not ship.working("engines"):
            return "its engines are destroyed"
        if ship.hull == 0:
            return "its Hull is at 0"
        # A table that keeps no crew sheets can still fly.
        if not self.fit and self.records.latest(Member, 1):
            return "no one is fit to take the helm"
        return ""

    @property
    def adrift(self) -> bool:
        here = self.here
        return bool(self.grounded) and (self.position.in_space or not (here and here.civilised))

    def bonus(self, kind: Bonus) -> int:
        return bonus(self.ship, self.book, kind)

    def pass_days(self, days: int) -> None:
        self.change(self.clock, day=self.clock.day + days)
