"""Hooks and secrets, which must stay true of a world and of its neighbours."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from farlane.rulebook.phrases import Slots
from farlane.world.chart import Faction, Place
from farlane.world.hexes import Spot, distance, from_slant, slant, span, steps_within
from farlane.world.systems import Body, Orbit, System
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.known_facts import Site
from farlane.worldgen.stars import star_tags
from farlane.worldgen.tagged_tables import TableRoller, TaggedRow, Tags
from farlane.worldgen.traits import MOON, tags_of


class PlaceSummary(NamedTuple):
    """As much of a place as someone else's story needs."""

    id: int
    spot: Spot
    name: str
    tags: tuple[str, ...]
    trade: str = ""


def summarise_place(place: Place, system: System | None, teller: TableRoller) -> PlaceSummary:
    if system is None or place.kind != "system":
        # A nebula's or an anomaly's tag is not that of an anomaly in orbit.
        tags = (f"{place.kind}-hex", *(["wormhole"] if place.wormhole else []))
        return PlaceSummary(place.id, place.spot, in_sentence(place.name), tags)
    world = tags_of(system.main_world, system.orbit(system.main_orbit).kind, teller)
    tags = ("system", *world, *(["pirates"] if system.pirates.present else []))
    trade = trade_of(system.main_world, teller)
    return PlaceSummary(place.id, place.spot, in_sentence(place.name), tags, trade)


def trade_of(body: Body, teller: TableRoller) -> str:
    if not (body.society and body.society.trade):
        return ""
    words = teller.stock("society.trade").read(body.society.trade).words
    return body.society.trade if "{" in words else words


def in_sentence(name: str) -> str:
    return f"t{name[1:]}" if name.startswith("The ") else name


_AWAY = ("one hex", "two hexes", "three hexes")
REACH = len(_AWAY)
_STEPS = sorted(steps_within(REACH), key=lambda step: span(*step))


class Vicinity:
    def __init__(
        self,
        spot: Spot,
        outline_at: Callable[[Spot], PlaceSummary | None],
        faction_at: Callable[[Spot], Faction | None],
    ) -> None:
        self.spot, self._outline_at, self._faction_at = spot, outline_at, faction_at
        row = slant(spot)
        self._hexes = [from_slant(spot.x + across, row + down) for across, down in _STEPS]

    @cached_property
    def neighbours(self) -> list[PlaceSummary]:
        """Nearest first."""
        return list(filter(None, map(self._outline_at, self._hexes)))

    @cached_property
    def powers(self) -> dict[str, str]:
        """``faction`` holds this hex, and ``rival`` is the nearest that does not."""
        own = self._faction_at(self.spot)
        near = filter(None, map(self._faction_at, self._hexes))
        rival = next((other for other in near if not own or other.id != own.id), None)
        named = {"faction": own, "rival": rival}
        return {slot: with_article(faction.name) for slot, faction in named.items() if faction}

    @property
    def tags(self) -> Tags:
        own = "claimed" if "faction" in self.powers else "unclaimed"
        return frozenset({own, *(["rivalled"] if "rival" in self.powers else [])})

    def suiting(self, row: TaggedRow) -> list[PlaceSummary]:
        """The neighbours of which the row's ``there`` is true."""
        wanted = row.conditions("there")
        if "{there_trade}" in row.text.lower():
            wanted += (frozenset({"settled"}),)
        return [n for n in self.neighbours if not any(w.isdisjoint(n.tags) for w in wanted)]

    def tell(self, table: str, tags: Tags, slots: Slots, teller: TableRoller) -> tuple[str, int]:
        """A row that is true here, and the id of the neighbour it speaks of, or 0."""

        def usable(row: TaggedRow) -> object:
            return not _speaks_of_neighbour(row) or self.suiting(row)

        tags |= self.tags
        row = teller.spend(table, teller.fresh(table, teller.lot(table, tags), usable))
        if not usable(row) or not row.fits(tags):
            return "", 0
        there = None
        if _speaks_of_neighbour(row):
            there = teller.source.pick(ROLLING, self.suiting(row)[:3])
        text = teller.fill(row.text, {**slots, **self.powers, **self._about(there)})
        return text, there.id if there else 0

    def still_true(self, text: str, row: TaggedRow, tags: Tags, names: Mapping[str, str]) -> bool:
        """Whether a row that was told here could be told again in the same words."""
        theres = self.suiting(row) if _speaks_of_neighbour(row) else [None]
        return row.fits(tags | self.tags) and any(
            _mentions(text, row, {**names, **self.powers, **self._about(there)}) for there in theres
        )

    def _about(self, there: PlaceSummary | None) -> dict[str, str]:
        if there is None:
            return {}
        away = _AWAY[distance(self.spot, there.spot) - 1]
        return {"there": there.name, "there_trade": there.trade, "away": away}


def with_article(faction: str) -> str:
    return f"the {faction.removeprefix('The ').removeprefix('the ')}"


def _speaks_of_neighbour(row: TaggedRow) -> bool:
    return "{there" in row.text or "{There" in row.text


def _mentions(text: str, row: TaggedRow, names: Mapping[str, str]) -> bool:
    template = row.text.lower()
    return all(
        re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE)
        for slot, name in names.items()
        if f"{{{slot}}}" in template
    )


SECRETS = "hook.secret"
_HOOKS = ("hook.world", "hook.outpost", "hook.wild")
# A story may name the system's first orbit of each of these kinds.
_LANDMARKS = {"gas giant": "giant", "belt": "belt", "anomaly": "oddity", "dwarf": "dwarf"}


def hook_table(body: Body, main: bool) -> str:
    if body.society is None:
        return "hook.wild"
    return "hook.world" if main else "hook.outpost"


class HookWriter:
    def __init__(self, system: System, site: Site, near: Vicinity) -> None:
        self._system, self._site, self._near = system, site, near
        others = [orbit for orbit in system.orbits if orbit.number != system.main_orbit]
        self._names = {
            _LANDMARKS[orbit.kind]: orbit.body.name
            for orbit in reversed(others)
            if orbit.kind in _LANDMARKS
        }
        if bases := system.pirates.bases:
            self._names["lair"] = system.orbit(bases[0].orbit).body.name
            self._names["base"] = in_sentence(bases[0].name)
        self._tags = star_tags(system.stars, site.teller).union(
            (f"has-{slot}" for slot in self._names), ["pirates"] if system.pirates.present else []
        )
        self._names["main"] = system.main_world.name

    def system(self) -> System:
        return structs.replace(self._system, orbits=tuple(map(self._orbit, self._system.orbits)))

    def _orbit(self, orbit: Orbit) -> Orbit:
        body = self._wanting(orbit.body, orbit.kind, orbit.number == self._system.main_orbit)
        moons = tuple(self._wanting(moon, MOON, False) for moon in orbit.moons)
        return structs.replace(orbit, body=body, moons=moons)

    def _wanting(self, body: Body, kind: str, main: bool) -> Body:
        keys = [key for key in ("secret", "hook") if main or getattr(body, key)]
        if body.society and "hook" not in keys:
            keys.append("hook")
        for key in keys:
            if not (body.keeps(key) or self._system.keeps(key)) and not self._holds(
                body, kind, main, key
            ):
                body = self.told(body, kind, main, key)
        return body

    def told(self, body: Body, kind: str, main: bool, key: str) -> Body:
        """The body with a new ``hook`` or ``secret``."""
        site = self._site
        culture = body.society.culture if body.society else site.culture
        slots = {**site.namer.slots(culture), **self._names_for(body)}
        table = SECRETS if key == "secret" else hook_table(body, main)
        if (said := getattr(body, key)) and (before := site.teller.stock(table).row_for(said)):
            site.teller.spend(table, before)
        text, there = self._near.tell(table, self._tags_for(body, kind, main), slots, site.teller)
        if key == "secret":
            return structs.replace(body, secret=text)
        return structs.replace(body, hook=text, hook_place=there)

    def _holds(self, body: Body, kind: str, main: bool, key: str) -> bool:
        text = getattr(body, key)
        table = SECRETS if key == "secret" else hook_table(body, main)
        row = self._site.teller.stock(table).row_for(text) if text else None
        if row is None:
            # What no table could have said is the user's.
            stocks = map(self._site.teller.stock, _HOOKS)
            return bool(text) and not any(stock.row_for(text) for stock in stocks)
        return self._near.still_true(
            text, row, self._tags_for(body, kind, main), self._names_for(body)
        )

    def _names_for(self, body: Body) -> dict[str, str]:
        return {**self._names, "name": body.name, "trade": trade_of(body, self._site.teller)}

    def _tags_for(self, body: Body, kind: str, main: bool) -> Tags:
        teller = self._site.teller
        secret = teller.stock(SECRETS).row_for(body.secret) if body.secret else None
        seat = self._site.tags | {"main"} if main else {"lesser"}
        return self._tags.union(tags_of(body, kind, teller), secret.tags if secret else (), seat)
