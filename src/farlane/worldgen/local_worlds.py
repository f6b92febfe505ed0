"""The inhabited world at a place: its system's, or one that is made to suit its description."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from farlane import references
from farlane.dice.seeded import SeededSource
from farlane.rulebook.phrases import WORDING
from farlane.wording import capitalised, folded
from farlane.world.briefs import FACTS, Brief
from farlane.world.chart import Place
from farlane.world.systems import Body, Society, System
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.hooks import trade_of
from farlane.worldgen.imported_facts import imported_facts
from farlane.worldgen.table_roller import roller_of
from farlane.worldgen.tagged_tables import NO_TAGS, TaggedRow, Tags
from farlane.worldgen.traits import TRAIT_TABLES, tags_of

# Each fact's trait, in the order in which they are rolled.
_TRAITS = {
    "air": "atmosphere",
    "gravity": "gravity",
    "climate": "climate",
    "tech": "age",
    "people": "population",
    "port": "port",
    "ruler": "government",
    "law": "law",
}
_TABLES = {fact: TRAIT_TABLES[trait] for fact, trait in _TRAITS.items()}
_OF_CHART = {"sea": {"sea", "old"}, "space": {"space", "wired", "tl4", "high", "human"}}
_WITHOUT_GROUND = {"air": "Sealed habitats", "gravity": "Spin or none", "climate": "Indoors"}


class LocalWorld(NamedTuple):
    facts: dict[str, str]  # by the keys in ``FACTS``
    tags: Tags
    trade: str  # as in the middle of a sentence
    said: str  # what the campaign already says of it, for rows to take their cue from
    body: Body | None = None  # None if it was made


def has_cue(row: TaggedRow, said: str, fact: str = "cue") -> bool:
    """Whether any of the phrases that the row lists under this fact is in ``said``."""
    return any(phrase in said for phrase in row.listed(fact))


class LocalWorlds:
    """One of these reads each table once, however many places it is asked about."""

    def __init__(self, atlas: EditableAtlas, without: Container[str] = ()) -> None:
        """``without`` names traits of a system's world whose tags are not needed."""
        self._atlas, self._without = atlas, without
        self.roller = roller_of(atlas)
        self._chart_tag = "sea" if atlas.chart.kind == "aether" else "space"

    def at(self, place: Place, system: System | None = None) -> LocalWorld | None:
        """None if no one lives there. ``system`` saves reading it again."""
        if system := system or self._atlas.records.get(System, place.id):
            return self._of_system(system)
        if place.civilised or (place.kind == "planet" and "People" in place.fields):
            return self._made(place)
        return None

    def _of_system(self, system: System) -> LocalWorld | None:
        for orbit in (system.orbit(system.main_orbit), *system.orbits):
            for body, kind in ((orbit.body, orbit.kind), *((moon, "moon") for moon in orbit.moons)):
                if society := body.society:
                    tags = tags_of(body, kind, self.roller, self._without)
                    trade = trade_of(body, self.roller)
                    said = _plain(society.trouble, society.custom)
                    return LocalWorld(_facts_of(body, society), tags, trade, said, body)
        return None

    def _made(self, place: Place) -> LocalWorld:
        roller = self.roller
        roller.source = SeededSource(self._atlas.records.seed(), f"world {place.id}")
        said = _plain(place.description, *place.fields.values())
        settings = self._settings(place, said)
        given = {f: str(row.facts[f]) for row in settings[::-1] for f in FACTS if f in row.facts}
        given |= dict(self._written(place, said))
        tags = NO_TAGS.union({"settled", "main"}, *(row.tags for row in settings))
        tags |= _OF_CHART[self._chart_tag]
        rows = {fact: roller.table(_TABLES[fact]).read(text) for fact, text in given.items()}
        tags = tags.union(*(row.tags for row in rows.values()))
        if "people" in rows and rows["people"].typed:
            tags |= {"town"}  # it says who they are, and not how many
        for fact, table in _TABLES.items():
            if fact not in given:
                row = self._draw(table, tags)
                given[fact], tags = roller.fill(row.text), tags | row.tags
        facts = {fact: given[fact] for fact in FACTS}
        return LocalWorld(facts, tags, self._trade(place, said, tags), said)

    def _settings(self, place: Place, said: str) -> list[TaggedRow]:
        """The rows that the description calls for, and at least one that gives the air."""
        tags = frozenset({self._chart_tag, place.kind})
        rows = self.roller.table("brief.setting").fitting(tags).rows
        cued = [row for row in rows if row.facts.get("always") or has_cue(row, said)]
        whole = next((row for row in cued if "air" in row.facts), None)
        plain = [row for row in rows if row.facts.get("plain")]
        if whole is None and plain:
            whole = self.roller.source.pick(WORDING, plain)
        return ([whole] if whole else []) + [row for row in cued if "air" not in row.facts]

    def _written(self, place: Place, said: str) -> Iterator[tuple[str, str]]:
        """What the place's own text, file, fields and kept brief say. The later ones win."""
        if self._chart_tag == "space" and (powers := self.named_in("network.power", said)):
            yield "ruler", capitalised(powers[0])
        allowed = imported_facts(place, self.roller).allowed
        fields = {folded(name): text for name, text in place.fields.items() if text}
        for fact, trait in _TRAITS.items():
            if rows := allowed.get(trait):
                yield fact, self.roller.source.pick(WORDING, rows).text
        if kept := self._atlas.records.get(Brief, place.id):
            yield from ((fact, text) for fact, text in kept.world.items() if fact in FACTS)
        for fact, trait in _TRAITS.items():
            if text := fields.get(fact) or fields.get(trait):
                yield fact, text

    def _draw(self, table: str, tags: Tags) -> TaggedRow:
        """A place with a market is never given a row that says it has none."""
        rows = self.roller.candidates(table, tags).rows
        open_rows = [row for row in rows if "no-market" not in row.tags]
        return self.roller.source.pick(WORDING, open_rows or rows)

    def _trade(self, place: Place, said: str, tags: Tags) -> str:
        table = "aether.goods" if self._chart_tag == "sea" else "network.goods"
        source = SeededSource(self._atlas.records.seed(), f"trade {place.id}")
        goods = source.pick(WORDING, self.roller.candidates(table, tags).rows)
        return next(iter(self.named_in(table, said)), goods.text)

    def named_in(self, table: str, said: str) -> list[str]:
        """The rows of this table that are in ``said``, in the order in which they come."""
        found = [row.text for row in self.roller.table(table).rows if _plain(row.text) in said]
        return sorted(found, key=lambda text: said.index(_plain(text)))


def _plain(*texts: str) -> str:
    return references.plain(" ".join(texts)).lower().replace("’", "'")


def _facts_of(body: Body, society: Society) -> dict[str, str]:
    people = society.population
    if society.people and society.people != "Humans":
        people += f" ({society.people.lower()})"
    facts = {
        "air": body.atmosphere,
        "gravity": body.gravity,
        "climate": body.climate,
        "people": people,
        "tech": society.age or f"Level {society.tech_level}",
        "ruler": society.government,
        "law": society.law,
        "port": society.port,
    }
    return {fact: text or _WITHOUT_GROUND.get(fact, "Unknown") for fact, text in facts.items()}
