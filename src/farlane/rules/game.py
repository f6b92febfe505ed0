"""A campaign in play, as the rules see it."""

from typing import Any

from msgspec import structs

from farlane.rulebook.book import Rulebook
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
        return place if place and place.civilised and not self.position.in_space else None

    def pass_days(self, days: int) -> None:
        self.change(self.clock, day=self.clock.day + days)
