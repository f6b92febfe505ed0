"""An answer about a voyage."""

from typing import NamedTuple

from msgspec import structs

from farlane.odds.result import Odds
from farlane.wording import count

BLOWN, STUCK, LATER = "blown off course", "no way on", "later"


class Forecast(NamedTuple):
    arrival: Odds  # by the day of the voyage, counted from 1
    storm: float

    @property
    def days(self) -> dict[int, float]:
        return {int(day): p for day, p in self.arrival.outcomes.items() if day.isdecimal()}

    @property
    def blown(self) -> float:
        return self.arrival.outcomes.get(BLOWN, 0)

    def day_by(self, share: float) -> int | None:
        """The day by which this share of the voyages that arrive have done so."""
        left = share * sum(self.days.values())
        return next((day for day, p in self.days.items() if (left := left - p) <= 1e-9), None)

    @property
    def usually(self) -> str:
        """The days that eight voyages in ten take, of those that arrive."""
        soon, late = self.day_by(0.1), self.day_by(0.9)
        if soon is None or late is None:
            return "too many days to say"
        return count(late, "day") if soon == late else f"{soon} to {late} days"

    @property
    def likely_days(self) -> dict[int, float]:
        """Every day but the very unlikely first and last ones."""
        first, last = self.day_by(0.001), self.day_by(0.995)
        days = self.days
        return (
            {}
            if first is None or last is None
            else {d: days.get(d, 0) for d in range(first, last + 1)}
        )

    @property
    def in_brief(self) -> Odds:
        """With the unlikely days gathered together."""
        likely, days = self.likely_days, self.days
        others = {k: p for k, p in self.arrival.outcomes.items() if not k.isdecimal()}
        rest = sum(chance for day, chance in days.items() if day not in likely)
        listed = {str(day): p for day, p in likely.items()} | (
            {"another day": rest} if rest else {}
        )
        return structs.replace(self.arrival, outcomes=listed | others)
