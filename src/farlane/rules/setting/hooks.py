"""Give worlds their secrets and hooks, and replace any that are no longer true."""

from msgspec import structs

from farlane.rules.setting.schedule import MOON, tags_of
from farlane.rules.setting.site import Site
from farlane.rules.setting.stars import star_tags
from farlane.rules.setting.stock import Tags
from farlane.rules.setting.summary import in_sentence, trade_of
from farlane.rules.setting.vicinity import Vicinity
from farlane.world.systems import Body, Orbit, System

SECRETS = "hook.secret"
_HOOKS = ("hook.world", "hook.outpost", "hook.wild")
# A story may name the system's first orbit of each of these kinds.
_LANDMARKS = {"gas giant": "giant", "belt": "belt", "anomaly": "oddity", "dwarf": "dwarf"}


def hook_table(body: Body, main: bool) -> str:
    if body.society is None:
        return "hook.wild"
    return "hook.world" if main else "hook.outpost"


class Plotter:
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
