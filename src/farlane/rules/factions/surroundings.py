"""Which factions are near the crew, and what lies near a faction."""

from functools import cached_property

from farlane.rules.engine.game import Game
from farlane.world.chart import POINT_SPACING, Faction, Place
from farlane.world.hexes import Box, Spot, around, gap

# In hexes, or in the usual gaps between the points of a network.
_NEAR_THE_CREW = 10
_NEAR_A_BORDER = 3
# A faction with no territory cannot be found by its place, so this many of the newest are read.
_NEWEST = 12


def _grown(game: Game, box: Box, steps: int) -> Box:
    return box.grown(steps if game.chart.hexed else steps * POINT_SPACING * 2 // 3)


def _gap_to_border(spot: Spot, faction: Faction) -> int:
    return min([(spot.x - x) ** 2 + (spot.y - y) ** 2 for x, y in faction.territory])


def nearby_factions(game: Game) -> list[Faction]:
    """Those that take each turn as it comes, nearest first, and then any that have no land."""
    spot = game.position.spot
    near = game.records.crossing(Faction, _grown(game, around(spot), _NEAR_THE_CREW))
    near.sort(key=lambda faction: _gap_to_border(spot, faction))
    landless = [each for each in game.records.latest(Faction, _NEWEST) if not each.territory]
    return [*near[: game.book.factions.nearby], *landless]


class Surroundings:
    """Nothing hidden is among them. A faction with no land is at its target, or near the crew."""

    def __init__(self, game: Game, faction: Faction) -> None:
        self._game, self.faction = game, faction
        self.target = game.records.get(Place, faction.target)
        seat = self.target.spot if self.target else game.position.spot
        self._home = faction.territory or (seat,)
        self._box = _grown(game, around(*self._home), _NEAR_A_BORDER)

    @cached_property
    def _factions(self) -> list[Faction]:
        return self._game.records.crossing(Faction, self._box)

    @cached_property
    def _holders(self) -> dict[Spot, Faction]:
        return {spot: faction for faction in self._factions for spot in faction.territory}

    def holder_of(self, place: Place) -> Faction | None:
        if self._box.holds(place.spot):
            return self._holders.get(place.spot)
        return self._game.faction_at(place.spot)

    @cached_property
    def places(self) -> list[Place]:
        """Nearest its heart first."""
        found = (place for place in self._game.records.inside(Place, self._box) if not place.hidden)
        return sorted(found, key=lambda place: gap(place.spot, self._home[0]))

    @cached_property
    def neighbours(self) -> list[Faction]:
        others = (f for f in self._factions if f.id != self.faction.id and not f.hidden)
        return sorted(others, key=lambda other: _gap_to_border(self._home[0], other))

    @cached_property
    def opposed(self) -> Faction | None:
        """The neighbour that holds its target, or is after it too."""
        if self.target is None:
            return None
        spot, id = self.target.spot, self.target.id
        return next((f for f in self.neighbours if f.target == id or spot in f.territory), None)

    @property
    def rival(self) -> Faction | None:
        return self.opposed or next(iter(self.neighbours), None)

    def relation_to(self, place: Place) -> str:
        """``capital`` or ``holding`` if it is its own, ``theirs``, ``prize``, or ``wild``."""
        holder = self.holder_of(place)
        if not place.civilised:
            return "wild"
        if holder is None:
            return "prize"
        if holder.id != self.faction.id:
            return "theirs"
        return "capital" if place.id == self.faction.capital else "holding"
