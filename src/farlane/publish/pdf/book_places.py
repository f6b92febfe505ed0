"""The book's factions, its entry for each place and its worlds, and its index."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import structs

from farlane.draw.export import Tile
from farlane.draw.geometry import View, centre, square
from farlane.draw.svg import Pen, circle
from farlane.formats.export_source import ExportSource
from farlane.publish.brief_sheets import Briefs
from farlane.publish.faction_sheets import faction_sheet, open_and_secret_facts
from farlane.publish.pdf.drawings import ChartDrawings, system_diagram
from farlane.publish.pdf.place_summaries import (
    all_routes,
    concealment,
    orbit_kind,
    places_of,
    port_facts,
    sort_key,
)
from farlane.publish.pdf.typesetter import Data, filled, notes_data
from farlane.publish.sheets import that_hold
from farlane.wording import capitalised, count, listing
from farlane.world.chart import Faction, Place, Route, WormholePair, principal_first
from farlane.world.hexes import Spot, distance
from farlane.world.records import Noted
from farlane.world.systems import Body, Pirates, Society, System
from farlane.worldgen.profiles import imported_today

_PHYSICAL = ("size", "gravity", "atmosphere", "climate", "water", "life", "terrain", "minerals")

# Whole briefs add a half to the pages of a book.
MOST_PLACES_WITH_WHOLE_BRIEFS = 150
# In points: the part of the chart that is shown round a place with no worlds to draw.
_VICINITY = 240, 108
_PROFILE = ("UWP", "Bases", "Remarks", "PBG", "Allegiance")


class BookPlaces:
    def __init__(
        self, source: ExportSource, drawings: ChartDrawings, tiles: Sequence[Tile]
    ) -> None:
        game, self._region, self._players = source.game, source.region, source.options.players
        self._briefs = None if self._players else Briefs(game)
        self._game, self._chart, self._drawings, self._tiles = game, game.chart, drawings, tiles
        self._position = game.position
        printed = places_of(drawings.printed.game)
        self.with_systems = sorted(printed, key=lambda pair: sort_key(pair[0].name))
        self._at: dict[Spot, list[Place]] = {}
        for place in principal_first([place for place, _ in printed]):
            self._at.setdefault(place.spot, []).append(place)
        self._ids = {place.id for place, _ in printed}
        self._routes: dict[Spot, list[Route]] = defaultdict(list)
        for route in all_routes(game, self._at):
            self._routes[route.a].append(route)
            self._routes[route.b].append(route)

    def covers(self, place: int) -> bool:
        """Whether what is at the place with this id, or at none, belongs in the book."""
        return not (self._region and place) or place in self._ids

    def factions(self) -> list[Data]:
        factions = self._game.records.all(Faction)
        if self._region:
            spots = self._region.places | self._region.hexes
            factions = [each for each in factions if not spots.isdisjoint(each.territory)]
        return list(map(self._faction, sorted(factions, key=lambda each: sort_key(each.name))))

    def _faction(self, faction: Faction) -> Data:
        held = [place for spot in faction.territory for place in self._at.get(spot, ())]
        size = count(len(held), "place") if held else ""
        if held and self._region:
            size += " in this book"
        elif held and self._chart.hexed:
            size += f" in {count(len(faction.territory), 'hex', 'hexes')}"
        sheet = faction_sheet(self._game, faction, self._players)
        shown, secrets = open_and_secret_facts(faction, sheet)
        return {
            "id": faction.id,
            "name": faction.name,
            "swatch": self._swatch(faction),
            "size": size,
            "concealed": "hidden from the players" if faction.hidden else "",
            "description": faction.description,
            "facts": filled(shown),
            "secrets": filled(secrets) + _withheld(faction),
            "places": [
                {"id": place.id, "name": place.name}
                for place in sorted(held, key=lambda place: sort_key(place.name))
            ],
            "remarks": notes_data(faction),
        }

    def _swatch(self, faction: Faction) -> str:
        pen = Pen(f"wash-{faction.colour} border-{faction.colour}", 2.4)
        return self._drawings.add_file(square((0, 0), 10), [pen.path(circle((0, 0), 8.5))])

    def entry(self, place: Place, system: System | None) -> Data:
        holder = self._game.faction_at(place.spot)
        told = system.main_world.paragraph if system else ""
        facts = [capitalised(place.kind), *port_facts(place)]
        if place.stars and not system:
            facts.insert(1, " + ".join(place.stars))
        if place.spot == self._position.spot:
            facts.append("the ship is here")
        columns = imported_today(self._game, place)
        return {
            "id": place.id,
            "name": place.name,
            "label": self._chart.label(place.spot),
            "chart-page": self._chart_page(place.spot),
            "facts": facts,
            "concealed": concealment(place),
            "faction": holder and {"id": holder.id, "name": holder.name},
            "brief": self._brief(place, system),
            "diagram": self._system_diagram(system) if system else self._vicinity(place),
            "description": "" if place.description == told else place.description,
            "profile": [[key, columns[key]] for key in _PROFILE if columns.get(key)],
            "system": system and _system_data(system),
            "routes": self._routes_from(place.spot),
            "secrets": _withheld(place),
            "remarks": notes_data(place),
        }

    def _brief(self, place: Place, system: System | None) -> Data | None:
        brief = self._briefs and self._briefs.of(place, system)
        if not brief:
            return None
        whole = brief.kept or not self.shortens_briefs
        trouble = " ".join(filter(None, (brief.trouble, brief.since, *brief.factions)))
        gist = [("Trouble", trouble), ("Secret", brief.secret)]
        return {"pitch": brief.pitch, "rows": brief.sections() if whole else gist}

    @property
    def shortens_briefs(self) -> bool:
        return self._briefs is not None and len(self.with_systems) > MOST_PLACES_WITH_WHOLE_BRIEFS

    def _chart_page(self, spot: Spot) -> str | None:
        at = centre(self._chart, spot)
        return next((tile.label for tile in self._tiles if tile.core.holds(at)), None)

    def _system_diagram(self, system: System) -> str:
        here = system.spot == self._position.spot
        orbit = (self._position.orbit or system.main_orbit) if here else None
        return self._drawings.add_file(*system_diagram(system, orbit))

    def _vicinity(self, place: Place) -> str:
        drawings = self._drawings
        width, height = (side / drawings.readable for side in _VICINITY)
        x, y = centre(self._chart, place.spot)
        overlay = structs.replace(drawings.overlay, selected=place.spot)
        view = View(x - width / 2, y - height / 2, width, height).slid_into(drawings.whole)
        return str(drawings.chart(view, drawings.readable, overlay=overlay)["file"])

    def _routes_from(self, spot: Spot) -> list[Data]:
        routes = [self._route(route, route.other_end(spot)) for route in self._routes[spot]]
        return sorted(routes, key=lambda route: sort_key(route["name"]))

    def _route(self, route: Route, end: Spot) -> Data:
        there = self._at[end][0] if end in self._at else None
        hexes = count(distance(route.a, route.b), "hex", "hexes").replace(" ", "\N{NO-BREAK SPACE}")
        wormhole = isinstance(route, WormholePair)
        facts = {
            "by wormhole": wormhole,
            hexes: self._chart.hexed and not wormhole,
            "recorded by the crew": route.recorded,
        }
        inside = self._chart.box.holds(end)
        return {
            "id": there and there.id,
            "name": there.name if there else self._game.name_at(end) if inside else "off the chart",
            "facts": ", ".join(that_hold(facts)),
            "secret": route.hidden,
            "remarks": notes_data(route),
        }

    def index(self) -> list[Data]:
        """Every place, and every world that is not simply named after its place."""
        rows = [
            {
                "id": place.id,
                "name": name,
                "within": None if name == place.name else place.name,
                "label": self._chart.label(place.spot) or self._chart_page(place.spot),
                "initial": _initial(name),
            }
            for place, system in self.with_systems
            for name in (place.name, *(_named_worlds(system, place.name) if system else ()))
        ]
        return sorted(rows, key=lambda row: (row["initial"], sort_key(str(row["name"]))))


def _initial(name: str) -> str:
    first = sort_key(name)[:1]
    # Georgian has capitals, but does not start words with them.
    return first.title() if first.isalpha() else "#"


def _withheld(record: Noted) -> list[list[str]]:
    titles = record.DECLARED.withholdable
    facts = [titles[fact].lower() for fact in record.withheld if fact in titles]
    return [["Kept from the players", f"{capitalised(listing(facts))}."]] if facts else []


def _system_data(system: System) -> Data:
    orbits = [
        {
            **_body(orbit.body, main=orbit.number == system.main_orbit),
            "number": orbit.number,
            "kind": orbit_kind(orbit),
            "moons": [_body(moon, main=False) for moon in orbit.notable_moons],
            "minor_moons": orbit.minor_moons_line,
        }
        for orbit in system.orbits
    ]
    stars = [f"{star.spectrum} {star.description}".strip() for star in system.stars]
    return {
        "stars": " · ".join([*stars, "a core system"] if system.core else stars),
        "main": orbits[system.main_orbit - 1],
        "orbits": orbits,
        "pirates": _pirates(system.pirates),
    }


def _named_worlds(system: System, name: str) -> Iterator[str]:
    """Those whose name is not just the system's, or their planet's, and a number."""
    for orbit in system.orbits:
        if not orbit.body.name.startswith(name):
            yield orbit.body.name
        stems = name, orbit.body.name
        yield from (moon.name for moon in orbit.moons if not moon.name.startswith(stems))


def _body(body: Body, main: bool) -> Data:
    """A world that no one lives on gets a line of facts, and the rest a table."""
    physical = [[capitalised(key), getattr(body, key)] for key in _PHYSICAL if getattr(body, key)]
    social = _social(body.society, body.paragraph) if body.society else []
    secrets = {"Hook": body.hook, "Secret": body.secret}
    tabled = main or bool(social)
    return {
        "name": body.name,
        "main": main,
        "paragraph": body.paragraph or " ".join(filter(None, (body.form, body.sight))),
        "facts": [*physical, *social] if tabled else [],
        "brief": "" if tabled else _in_brief(body),
        "secrets": filled(secrets),
        "remarks": notes_data(body),
    }


def _in_brief(body: Body) -> str:
    """The facts that its paragraph does not give in so many words."""
    told = body.paragraph.lower()
    facts = ((key, getattr(body, key).lower()) for key in _PHYSICAL)
    untold = (_fact(key, text) for key, text in facts if text and text not in told)
    return capitalised("; ".join(filter(None, untold)))


def _fact(key: str, text: str) -> str:
    if text == "none":
        return "airless" if key == "atmosphere" else ""
    if key in ("size", "climate", "terrain") or key in text:
        return text
    return f"{key}: {text}" if key in ("water", "life") else f"{text} {key}"


def _social(society: Society, told: str) -> list[list[str]]:
    facts = {
        "People": society.people,
        "Population": society.population,
        "Tech level": ", ".join(filter(None, (str(society.tech_level), society.age))),
        "Invented": capitalised(", ".join(society.breakthroughs)),
        "Port": society.port,
        "Rulers": society.government,
        "Law": society.law,
        "Trade": society.trade,
        "Aliens": "" if society.aliens in told else society.aliens,
        "Custom": "" if society.custom in told else society.custom,
        "Trouble": "" if society.trouble in told else society.trouble,
    }
    return filled(facts)


def _pirates(pirates: Pirates) -> list[Data]:
    said = []
    if pirates.present or pirates.found:
        text = "Present in force." if pirates.present else "None to speak of."
        said.append({"title": "Pirates", "text": text, "secret": not pirates.found})
    for base in pirates.bases:
        text = f"{base.name}, in orbit {base.orbit} ({base.site}). {base.description}".strip()
        said.append({"title": "Pirate base", "text": text, "secret": not base.found})
    return said
