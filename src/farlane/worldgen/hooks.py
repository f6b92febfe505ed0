"""Hooks and secrets, which must stay true of a world and of its neighbours."""

import re
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from msgspec import structs

from farlane.references import nameless, styled
from farlane.rulebook.phrases import Slots
from farlane.world.chart import Faction, Place
from farlane.world.hexes import Spot, distance, from_slant, slant, span, steps_within
from farlane.world.systems import Body, Orbit, System, world_ref
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.sites import Site
from farlane.worldgen.stars import star_tags
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import TaggedRow, Tags
from farlane.worldgen.traits import MOON, tags_of

_AWAY = ("one hex", "two hexes", "three hexes")
REACH = len(_AWAY)

# Parts that each suit some neighbour may not all suit the same one.
_TRIES = 8

SECRETS = "hook.secret"
_HOOKS = ("hook.world", "hook.outpost", "hook.wild")
# A hook may name the system's first orbit of each of these kinds.
_LANDMARKS = {"gas giant": "giant", "belt": "belt", "anomaly": "oddity", "dwarf": "dwarf"}


@cache
def _offsets(column: int) -> list[Spot]:
    """To each hex within reach, nearest first. They differ between even and odd columns."""
    row = slant(Spot(column, 0))
    steps = sorted(steps_within(REACH), key=lambda step: span(*step))
    return [Spot(across, from_slant(column + across, row + down).y) for across, down in steps]


class PlaceSummary(NamedTuple):
    """What the hooks of its neighbours may say of a place."""

    id: int
    spot: Spot
    name: str  # a reference
    tags: tuple[str, ...]
    trade: str = ""


def summarise_place(place: Place, system: System | None, roller: TableRoller) -> PlaceSummary:
    if system is None or place.kind != "system":
        # "-hex" tells an anomaly that fills a hex from one in orbit.
        tags = (f"{place.kind}-hex", *(["wormhole"] if place.wormhole else []))
        return PlaceSummary(place.id, place.spot, styled(place.ref, "s"), tags)
    world = tags_of(system.main_world, system.orbit(system.main_orbit).kind, roller)
    tags = ("system", *world, *(["pirates"] if system.pirates.present else []))
    trade = trade_of(system.main_world, roller)
    return PlaceSummary(place.id, place.spot, styled(place.ref, "s"), tags, trade)


SummaryAt = Callable[[Spot], PlaceSummary | None]
FactionAt = Callable[[Spot], Faction | None]


class Vicinity:
    """The places and factions within ``REACH`` of a hex."""

    def __init__(self, spot: Spot, summary_at: SummaryAt, faction_at: FactionAt) -> None:
        self.spot, self._summary_at, self._faction_at = spot, summary_at, faction_at
        x, y = spot
        self._hexes = [Spot(x + across, y + down) for across, down in _offsets(x % 2)]
        self._matches: dict[tuple[Tags, ...], list[PlaceSummary]] = {}

    @cached_property
    def neighbours(self) -> list[PlaceSummary]:
        """Nearest first."""
        return list(filter(None, map(self._summary_at, self._hexes)))

    @cached_property
    def _factions(self) -> dict[str, str]:
        """``faction`` holds this hex, and ``rival`` is the nearest that does not."""
        own = self._faction_at(self.spot)
        near = filter(None, map(self._faction_at, self._hexes))
        rival = next((other for other in near if not own or other.id != own.id), None)
        named = {"faction": own, "rival": rival}
        return {slot: styled(faction.ref, "t") for slot, faction in named.items() if faction}

    @property
    def tags(self) -> Tags:
        own = "claimed" if "faction" in self._factions else "unclaimed"
        return frozenset({own, *(["rivalled"] if "rival" in self._factions else [])})

    def _matching(self, row: TaggedRow) -> list[PlaceSummary]:
        """The neighbours of which the row's ``there`` is true."""
        wanted = row.conditions("there")
        if "{there_trade}" in row.text.lower():
            wanted += (frozenset({"settled"}),)
        if wanted not in self._matches:
            found = self.neighbours
            for either in wanted:
                found = [each for each in found if not either.isdisjoint(each.tags)]
            self._matches[wanted] = found
        return self._matches[wanted]

    def roll_text(
        self, table: str, tags: Tags, slots: Slots, roller: TableRoller
    ) -> tuple[str, int]:
        """A row that is true here, and the id of the neighbour it speaks of, or 0."""

        def usable(row: TaggedRow) -> object:
            return not _speaks_of_neighbour(row) or self._matching(row)

        tags |= self.tags
        pool = roller.candidates(table, tags)
        for _ in range(_TRIES):
            frame = roller.mark_used(table, roller.pick_unused(table, pool, usable))
            row = roller.compose(frame, tags, usable)
            if usable(row) and row.fits(tags):
                break
        else:
            return "", 0
        there = None
        if _speaks_of_neighbour(row):
            there = roller.source.pick(ROLLING, self._matching(row)[:3])
        text = roller.filled(table, row, {**slots, **self._factions, **self._about(there)})
        return text, there.id if there else 0

    def still_true(self, text: str, row: TaggedRow, tags: Tags, names: Mapping[str, str]) -> bool:
        """Whether the row that gave this text could give the same words here now."""
        subjects = self._matching(row) if _speaks_of_neighbour(row) else [None]
        return row.fits(tags | self.tags) and any(
            _mentions(text, row, {**names, **self._factions, **self._about(there)})
            for there in subjects
        )

    def _about(self, there: PlaceSummary | None) -> dict[str, str]:
        if there is None:
            return {}
        away = _AWAY[distance(self.spot, there.spot) - 1]
        return {"there": there.name, "there_trade": there.trade, "away": away}


def hook_table(body: Body, main: bool) -> str:
    if body.society is None:
        return "hook.wild"
    return "hook.world" if main else "hook.outpost"


def _table_for(key: str, body: Body, main: bool) -> str:
    return SECRETS if key == "secret" else hook_table(body, main)


class HookWriter:
    def __init__(self, system: System, site: Site, near: Vicinity) -> None:
        self._system, self._site, self._near = system, site, near
        others = [orbit for orbit in system.orbits if orbit.number != system.main_orbit]
        self._names = {
            _LANDMARKS[orbit.kind]: world_ref(system.id, orbit.body)
            for orbit in reversed(others)
            if orbit.kind in _LANDMARKS
        }
        if bases := system.pirates.bases:
            self._names["lair"] = world_ref(system.id, system.orbit(bases[0].orbit).body)
            self._names["base"] = styled(bases[0].name, "s")
        self._tags = star_tags(system.stars, site.roller) | {f"has-{slot}" for slot in self._names}
        if system.pirates.present:
            self._tags |= {"pirates"}
        self._names["main"] = world_ref(system.id, system.main_world)

    def refreshed(self) -> System:
        """The system with hooks and secrets where they are missing or no longer true."""
        return structs.replace(self._system, orbits=tuple(map(self._orbit, self._system.orbits)))

    def _orbit(self, orbit: Orbit) -> Orbit:
        body = self._checked(orbit.body, orbit.kind, orbit.number == self._system.main_orbit)
        moons = tuple(self._checked(moon, MOON, False) for moon in orbit.moons)
        return structs.replace(orbit, body=body, moons=moons)

    def _checked(self, body: Body, kind: str, main: bool) -> Body:
        if not (main or body.society or body.secret or body.hook):
            return body
        for key in ("secret", "hook"):
            wanted = main or getattr(body, key) or (key == "hook" and body.society)
            locked = body.keeps(key) or self._system.keeps(key)
            if wanted and not locked and not self._is_true(body, kind, main, key):
                body = self.rewritten(body, kind, main, key)
        return body

    def rewritten(self, body: Body, kind: str, main: bool, key: str) -> Body:
        """The body with a new ``hook`` or ``secret``."""
        site = self._site
        culture = body.society.culture if body.society else site.culture
        slots = {**site.namer.slots(culture), **self._names_for(body)}
        table = _table_for(key, body, main)
        if old := getattr(body, key):
            site.roller.mark_text_used(table, old)
        tags = self._tags_for(body, kind, main, key)
        text, there = self._near.roll_text(table, tags, slots, site.roller)
        if key == "secret":
            return structs.replace(body, secret=text)
        return structs.replace(body, hook=text, hook_place=there)

    def _is_true(self, body: Body, kind: str, main: bool, key: str) -> bool:
        text = getattr(body, key)
        table = _table_for(key, body, main)
        row = self._site.roller.table(table).row_for(text) if text else None
        if row is None:
            # What no table could have given is the user's.
            tables = map(self._site.roller.table, _HOOKS)
            return bool(text) and not any(each.row_for(text) for each in tables)
        tags = self._tags_for(body, kind, main, key)
        return self._near.still_true(text, row, tags, self._names_for(body))

    def _names_for(self, body: Body) -> dict[str, str]:
        name = world_ref(self._system.id, body)
        return {**self._names, "name": name, "trade": trade_of(body, self._site.roller)}

    def _tags_for(self, body: Body, kind: str, main: bool, key: str) -> Tags:
        """A hook has the secret's tags too, so that it can be a clue."""
        roller = self._site.roller
        secret = key == "hook" and body.secret and roller.table(SECRETS).row_for(body.secret)
        role = self._site.tags | {"main"} if main else {"lesser"}
        return self._tags.union(tags_of(body, kind, roller), secret.tags if secret else (), role)


def trade_of(body: Body, roller: TableRoller) -> str:
    if not (body.society and body.society.trade):
        return ""
    words = roller.table("society.trade").read(body.society.trade, body.society.rows).words
    return body.society.trade if "{" in words else words


def _speaks_of_neighbour(row: TaggedRow) -> bool:
    return "{there" in row.text or "{There" in row.text


def _mentions(text: str, row: TaggedRow, names: Mapping[str, str]) -> bool:
    template, text = row.text.lower(), nameless(text)
    return all(
        re.search(rf"(?<!\w){re.escape(nameless(name))}(?!\w)", text, re.IGNORECASE)
        for slot, name in names.items()
        if f"{{{slot}}}" in template
    )
