"""Looking things up on a campaign's chart."""

from farlane.errors import Refusal
from farlane.wording import listing, suggestion
from farlane.world.chart import Chart, Faction, Place, Route
from farlane.world.hexes import Spot, around
from farlane.world.records import R, Records


class Atlas:
    def __init__(self, records: Records) -> None:
        self.records = records

    def the(self, kind: type[R]) -> R:
        """The record of a kind that every campaign has one of."""
        record = self.records.get(kind)
        if record is None:
            raise Refusal(f"This campaign is damaged: it has no {kind.KIND}. Go back to a copy.")
        return record

    @property
    def chart(self) -> Chart:
        return self.the(Chart)

    def place_at(self, spot: Spot) -> Place | None:
        return next(iter(self.records.inside(Place, around(spot))), None)

    def routes_at(self, spot: Spot, kind: type[Route] = Route) -> list[Route]:
        return self.records.inside(kind, around(spot))

    def route_between(self, a: Spot, b: Spot, kind: type[Route] = Route) -> Route | None:
        return next((route for route in self.routes_at(a, kind) if route.other_end(a) == b), None)

    def faction_at(self, spot: Spot) -> Faction | None:
        near = self.records.crossing(Faction, around(spot))
        return next((faction for faction in near if spot in faction.territory), None)

    def name_at(self, spot: Spot) -> str:
        if place := self.place_at(spot):
            return place.name
        label = self.chart.label(spot)
        return f"empty hex {label}" if label else "deep space"

    def address(self, spot: Spot) -> str:
        """Words that ``find_spot`` reads back as this spot and no other."""
        return self.chart.label(spot) or f"{spot.x},{spot.y}"

    def find_spot(self, text: str) -> Spot:
        """By hex label, which may be an empty hex's, or by name in any letter case."""
        chart = self.chart
        spot = chart.hex_at(text) if chart.hexed else _point(text)
        if spot and self.address(spot) == text.strip() and chart.box.holds(spot):
            return spot
        name = text.strip()
        found = self.records.named(Place, name)
        if not found and name[:1] + name[-1:] == "()":
            found = self.records.named(Place, name[1:-1])
        if len(found) > 1:
            matches = listing(f"{place.name} ({self.address(place.spot)})" for place in found)
            raise Refusal(f"“{name}” could be {matches}. Give the hex in place of the name.")
        if found:
            return found[0].spot
        if spot is None:
            near = suggestion(name, self.records.names(Place))
            raise Refusal(f"There is no place called “{name}” on this chart.{near}")
        if not chart.box.holds(spot):
            first, last = self.address(Spot(1, 1)), self.address(Spot(chart.columns, chart.rows))
            raise Refusal(f"{name} is off the chart, which runs from {first} to {last}.")
        return spot

    def find_place(self, text: str) -> Place:
        spot = self.find_spot(text)
        if place := self.place_at(spot):
            return place
        raise Refusal(f"There is nothing at {self.address(spot)}. Add a place there first.")


def _point(text: str) -> Spot | None:
    x, _, y = text.strip().partition(",")
    digits = x + y
    plain = x and y and digits.isascii() and digits.isdigit() and len(digits) < 16
    return Spot(int(x), int(y)) if plain else None
