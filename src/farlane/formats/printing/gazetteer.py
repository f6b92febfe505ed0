"""The book's factions, its entry for each place, and its index."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import structs

from farlane.campaign.disclosure import WITHHOLDABLE
from farlane.draw.geometry import centre
from farlane.draw.ink import Pen
from farlane.draw.scene import View, square
from farlane.draw.shapes import circle
from farlane.draw.tiles import Tile
from farlane.formats.printing.glosses import concealment, places_of, standing
from farlane.formats.printing.naming import sort_key
from farlane.formats.printing.notes import remarks
from farlane.formats.printing.orrery import orrery
from farlane.formats.printing.plates import Plates
from farlane.formats.printing.press import Data
from farlane.formats.printing.ways import ways_of
from farlane.formats.printing.worlds import named_worlds, system_data
from farlane.rules.game import Game
from farlane.wording import capitalised, count, listing
from farlane.world.chart import Faction, Place, Route, WormholePair
from farlane.world.hexes import Spot, distance
from farlane.world.records import Noted
from farlane.world.systems import System

# In points: the part of the chart that is shown round a place with no worlds to draw.
_VICINITY = 240, 108
_PROFILE = ("UWP", "Bases", "Remarks", "PBG", "Allegiance")


class Gazetteer:
    def __init__(self, game: Game, plates: Plates, tiles: Sequence[Tile]) -> None:
        self._game, self._chart, self._plates, self._tiles = game, game.chart, plates, tiles
        self._position = game.position
        self.places = sorted(places_of(game), key=lambda pair: sort_key(pair[0].name))
        self._at = {place.spot: place for place, _ in self.places}
        self._factions = sorted(game.records.all(Faction), key=lambda each: sort_key(each.name))
        self._routes: dict[Spot, list[Route]] = defaultdict(list)
        for route in ways_of(game, self._at):
            self._routes[route.a].append(route)
            self._routes[route.b].append(route)

    def factions(self) -> list[Data]:
        return [self._faction(faction) for faction in self._factions]

    def _faction(self, faction: Faction) -> Data:
        held = [self._at[spot] for spot in faction.territory if spot in self._at]
        size = [count(len(held), "place")] * bool(held)
        size += [count(len(faction.territory), "hex", "hexes")] * bool(held and self._chart.hexed)
        secrets = {"Aim": faction.aim, "Quarrel": faction.quarrel, "Secret": faction.secret}
        return {
            "id": faction.id,
            "name": faction.name,
            "swatch": self._swatch(faction),
            "size": " in ".join(size),
            "concealed": "hidden from the players" * faction.hidden,
            "description": faction.description,
            "secrets": [[title, text] for title, text in secrets.items() if text]
            + _withheld(faction),
            "places": [
                {"id": place.id, "name": place.name}
                for place in sorted(held, key=lambda place: sort_key(place.name))
            ],
            "remarks": remarks(faction),
        }

    def _swatch(self, faction: Faction) -> str:
        pen = Pen(f"wash-{faction.colour} border-{faction.colour}", 2.4)
        return self._plates.keep(square((0, 0), 10), [pen.path(circle((0, 0), 8.5))])

    def entry(self, place: Place, system: System | None) -> Data:
        holder = self._game.faction_at(place.spot)
        told = system.main_world.paragraph if system else ""
        here = ["the ship is here"] * (place.spot == self._position.spot)
        stars = [" + ".join(place.stars)] * bool(place.stars and not system)
        return {
            "id": place.id,
            "name": place.name,
            "label": self._chart.label(place.spot),
            "sheet": self._sheet(place.spot),
            "facts": [capitalised(place.kind), *stars, *standing(place), *here],
            "concealed": concealment(place),
            "faction": holder and {"id": holder.id, "name": holder.name},
            "diagram": self._orrery(system) if system else self._vicinity(place),
            "description": "" if place.description == told else place.description,
            "profile": [[key, place.imported[key]] for key in _PROFILE if place.imported.get(key)],
            "system": system and system_data(system),
            "routes": self._ways(place),
            "secrets": _withheld(place),
            "remarks": remarks(place),
        }

    def _sheet(self, spot: Spot) -> str | None:
        at = centre(self._chart, spot)
        return next((tile.label for tile in self._tiles if tile.core.holds(at)), None)

    def _orrery(self, system: System) -> str:
        here = system.spot == self._position.spot
        orbit = (self._position.orbit or system.main_orbit) if here else None
        return self._plates.keep(*orrery(system, orbit))

    def _vicinity(self, place: Place) -> str:
        plates = self._plates
        width, height = (side / plates.readable for side in _VICINITY)
        x, y = centre(self._chart, place.spot)
        overlay = structs.replace(plates.overlay, selected=place.spot)
        view = View(x - width / 2, y - height / 2, width, height).slid_into(plates.whole)
        return str(plates.chart(view, plates.readable, overlay=overlay)["file"])

    def _ways(self, place: Place) -> list[Data]:
        ways = [self._way(route, route.other_end(place.spot)) for route in self._routes[place.spot]]
        return sorted(ways, key=lambda way: sort_key(way["name"]))

    def _way(self, route: Route, end: Spot) -> Data:
        there = self._at.get(end)
        hexes = count(distance(route.a, route.b), "hex", "hexes").replace(" ", "\N{NO-BREAK SPACE}")
        facts = [hexes] * self._chart.hexed
        facts = ["by wormhole"] if isinstance(route, WormholePair) else facts
        facts += ["recorded by the crew"] * route.recorded
        inside = self._chart.box.holds(end)
        return {
            "id": there and there.id,
            "name": there.name if there else self._game.name_at(end) if inside else "off the chart",
            "facts": ", ".join(facts),
            "secret": route.hidden,
            "remarks": remarks(route),
        }

    def index(self) -> list[Data]:
        """Every place, and every world that is not simply named after its place."""
        rows = [
            {
                "id": place.id,
                "name": name,
                "within": None if name == place.name else place.name,
                "label": self._chart.label(place.spot) or self._sheet(place.spot),
                "initial": _initial(name),
            }
            for place, system in self.places
            for name in (place.name, *(named_worlds(system, place.name) if system else ()))
        ]
        return sorted(rows, key=lambda row: (row["initial"], sort_key(str(row["name"]))))


def _initial(name: str) -> str:
    first = sort_key(name)[:1]
    # Georgian has capitals, but does not start words with them.
    return first.title() if first.isalpha() else "#"


def _withheld(record: Noted) -> list[list[str]]:
    titles = WITHHOLDABLE.get(type(record), {})
    facts = [titles[fact].lower() for fact in record.withheld if fact in titles]
    return [["Kept from the players", f"{capitalised(listing(facts))}."]] if facts else []
