"""Pages for the chart's places and factions."""

from collections import defaultdict
from collections.abc import Iterator

from farlane.formats.markdown import bullets, escaped, joined, paragraphs, section, table
from farlane.publish.brief_sheets import Briefs
from farlane.publish.faction_sheets import FactionSheet, open_and_secret_facts
from farlane.publish.vault import pages
from farlane.publish.vault.pages import Links
from farlane.rules.engine.game import Game
from farlane.wording import capitalised, count
from farlane.world.chart import Faction, Place, Route, WormholePair, principal_first
from farlane.world.crew import Member
from farlane.world.hexes import Spot, distance, neighbours
from farlane.world.ship import LaidUpShip
from farlane.world.systems import Body, Orbit, Pirates, System
from farlane.worldgen.profiles import imported_today
from farlane.worldgen.traits import PHYSICAL, SOCIAL

_WORLD_TRAITS = {trait.key: trait.title for traits in PHYSICAL.values() for trait in traits}


class PlacePages:
    def __init__(self, game: Game, links: Links, players: bool) -> None:
        self._briefs = None if players else Briefs(game)
        self._game, self._links, self._chart = game, links, game.chart
        self.all = game.records.all(Place)
        self.places = {place.spot: place for place in reversed(principal_first(self.all))}
        self.factions = game.records.all(Faction)
        self._owners = {spot: f for f in reversed(self.factions) for spot in f.territory}
        self._routes: dict[Spot, list[Route]] = defaultdict(list)
        for route in (*game.records.all(Route), *game.records.all(WormholePair)):
            for end in (route.a, route.b):
                self._routes[end].append(route)
        self._waiting: dict[int, list[Member | LaidUpShip]] = defaultdict(list)
        for member in game.living:
            self._waiting[member.ashore].append(member)
        for ship in game.records.all(LaidUpShip):
            self._waiting[ship.place].append(ship)

    def name_at(self, spot: Spot, *, top: bool = False) -> str:
        if place := self.places.get(spot):
            return self._links.to(pages.key_of(place), top=top)
        on_chart = self._chart.box.holds(spot)
        return escaped(self._game.name_at(spot)) if on_chart else "beyond the chart"

    def _owner_link(self, place: Place, *, top: bool = False) -> str:
        owner = self._owners.get(place.spot)
        return self._links.to(pages.key_of(owner), top=top) if owner else ""

    def table(self) -> str:
        """Of every place, for the index."""
        chart, rows = self._chart, []
        for place in sorted(self.all, key=lambda place: place.name.casefold()):
            kind = capitalised(f"{place.kind}, hidden" if place.hidden else place.kind)
            name = self._links.to(pages.key_of(place), top=True)
            owner = self._owner_link(place, top=True)
            label = chart.label(place.spot)
            rows.append([name, label, kind, owner] if label else [name, kind, owner])
        hex_column = ["Hex"] if chart.hexed else []
        return table(["Place", *hex_column, "Kind", "Faction"], rows)

    def place_page(self, place: Place) -> bytes:
        system, owner = self._game.records.get(System, place.id), self._owners.get(place.spot)
        label = self._chart.label(place.spot)
        properties = {
            "type": place.kind,
            "hex": label,
            "faction": owner and owner.name,
            "tech_level": place.tech_level,
            "tags": _tags("place", place),
        }
        known = {
            "kind": ("Kind", capitalised(place.kind)),
            "spot": ("Hex", label),
            "tech_level": ("Tech level", place.tech_level),
            "system": ("Stars", ", ".join(place.stars)),
        }
        worlds = joined(*self._worlds(system, place)) if system else ""
        waiting = self._waiting[place.id]
        columns = imported_today(self._game, place)
        filed = (pair for pair in columns.items() if pair[0] not in ("Hex", "Name"))
        return pages.page(
            place.name,
            properties,
            self._brief(place, system),
            pages.marked(place, "description", paragraphs(place.description)),
            f"Held by {self._owner_link(place)}." if owner else "",
            pages.editable_facts(self._game, place, ["description", "kind"], known),
            section("Ways on", bullets(self._route_lines(place)), self._secret_route_notes(place)),
            section(
                "Waiting here", bullets(self._links.to(pages.key_of(each)) for each in waiting)
            ),
            pages.notes_section(place),
            section("Worlds", pages.marked(place, "system", worlds)),
            section("From its file", pages.marked(place, "imported", pages.facts(filed))),
        )

    def _brief(self, place: Place, system: System | None) -> str:
        brief = self._briefs and self._briefs.of(place, system)
        lines = [("Pitch", brief.pitch), *brief.rows()] if brief else []
        return pages.for_referee(pages.facts(lines))

    def _route_lines(self, place: Place) -> Iterator[str]:
        routes = self._routes[place.spot]
        for route in routes:
            told = (escaped(note.text) for note in route.notes if not note.secret)
            kind = self._kind_of(route)
            remarks = [kind, "hidden", *told] if route.hidden else [kind, *told]
            yield f"{self.name_at(route.other_end(place.spot))}: {'; '.join(remarks)}"
        ends = {route.other_end(place.spot) for route in routes}
        for spot in neighbours(place.spot) if self._chart.hexed else ():
            if spot in self.places and spot not in ends:
                yield f"{self.name_at(spot)}: next hex"

    def _kind_of(self, route: Route) -> str:
        if isinstance(route, WormholePair):
            return "by wormhole"
        length = count(distance(route.a, route.b), "hex", "hexes")
        return f"route of {length}" if self._chart.hexed else "one jump"

    def _secret_route_notes(self, place: Place) -> str:
        secrets = (
            f"{self.name_at(route.other_end(place.spot))}: {escaped(note.text)}"
            for route in self._routes[place.spot]
            for note in route.notes
            if note.secret
        )
        return pages.for_referee(bullets(secrets))

    def _worlds(self, system: System, place: Place) -> Iterator[str]:
        yield _pirates(system.pirates)
        for orbit in system.orbits:
            main = orbit.number == system.main_orbit
            kind = capitalised(f"{orbit.kind}, the main world" if main else orbit.kind)
            yield f"### {orbit.number}. {escaped(orbit.body.name)}"
            yield f"*{kind}, at {orbit.distance:g} AU.*"
            yield _body(orbit.body, told=place.description)
            yield _base(system.pirates, orbit)
            yield escaped(orbit.minor_moons_line)
            for moon in orbit.notable_moons:
                yield section(f"{escaped(moon.name)} (moon)", _body(moon), level=4)

    def faction_page(self, faction: Faction, sheet: FactionSheet) -> bytes:
        spots = (spot for spot in faction.territory if spot in self.places)
        places = (place for spot in spots for place in self._game.places_at(spot))
        held = (self._links.to(pages.key_of(place)) for place in places)
        shown, secrets = open_and_secret_facts(faction, sheet)
        return pages.page(
            faction.name,
            {"type": "faction", "tags": _tags("faction", faction)},
            pages.marked(faction, "description", paragraphs(faction.description)),
            pages.facts(shown.items()),
            pages.for_referee(pages.facts(secrets.items())),
            section("Places", pages.marked(faction, "territory", bullets(held))),
            pages.notes_section(faction),
        )


def _tags(tag: str, record: Place | Faction) -> list[str]:
    return [tag, "secret"] if record.hidden else [tag]


def _body(body: Body, told: str = "") -> str:
    """``told`` is what the page has said already."""
    traits = [(title, getattr(body, key)) for key, title in _WORLD_TRAITS.items()]
    people = [(t.title, getattr(body.society, t.key)) for t in SOCIAL] if body.society else []
    return joined(
        paragraphs(body.paragraph) if body.paragraph != told else "",
        pages.facts([*traits, *people]),
        joined("Also on record:", pages.facts(body.fields.items())) if body.fields else "",
        pages.notes(body.notes),
        pages.for_referee(pages.facts([("Hook", body.hook), ("Secret", body.secret)])),
    )


def _pirates(pirates: Pirates) -> str:
    if pirates.found:
        return "Pirates work this system." if pirates.present else "There are no pirates here."
    return pages.for_referee("Pirates work this system.") if pirates.present else ""


def _base(pirates: Pirates, orbit: Orbit) -> str:
    base = pirates.base_in(orbit.number)
    if base is None:
        return ""
    words = f"**Pirate base:** {escaped(f'{base.name} ({base.site.lower()}). {base.description}')}"
    return words if base.found else pages.for_referee(words)
