"""A faction's name, aim, quarrel and secret."""

from collections.abc import Callable

from msgspec import structs

from farlane.rules.setting.chance import ROLLING
from farlane.rules.setting.names import Namer
from farlane.rules.setting.stock import Tags
from farlane.rules.setting.summary import Outline
from farlane.rules.setting.teller import Teller
from farlane.rules.setting.vicinity import REACH, with_article
from farlane.world.chart import COLOURS, Faction
from farlane.world.hexes import Spot, distance, neighbours

PLANS = ("aim", "quarrel", "secret")


def found_faction(
    id: int, land: list[Spot], capital: str, culture: str, teller: Teller, namer: Namer
) -> Faction:
    kind = teller.deal("faction.kind")
    name = namer.after(kind, culture, {"capital": capital})
    slots = {**namer.slots(culture), "capital": capital, "name": with_article(name)}
    about = teller.fill(str(kind.facts.get("about", "{Name} is ruled from {capital}.")), slots)
    description = f"{about} {teller.say('faction.manner', kind.tags, slots)}"
    return Faction(
        id=id, name=name, culture=culture, description=description, territory=tuple(land)
    )


def coloured(faction: Faction, faction_at: Callable[[Spot], Faction | None]) -> Faction:
    """In a colour that none of the factions it touches has."""
    touching = (faction_at(near) for spot in faction.territory for near in neighbours(spot))
    taken = {other.colour for other in touching if other}
    colours = [(faction.id - 1 + step) % COLOURS + 1 for step in range(COLOURS)]
    return structs.replace(faction, colour=next((c for c in colours if c not in taken), colours[0]))


class Council:
    """Looks out from a faction's borders, and decides what it wants."""

    def __init__(
        self,
        faction: Faction,
        outline_at: Callable[[Spot], Outline | None],
        faction_at: Callable[[Spot], Faction | None],
    ) -> None:
        self._faction, self._outline_at, self._faction_at = faction, outline_at, faction_at
        self._beyond = _rings(faction.territory)
        self._worlds = [o for o in map(outline_at, faction.territory) if o and "settled" in o.tags]

    def planned(self, teller: Teller, namer: Namer) -> Faction:
        """With a new aim, quarrel and secret, but for any that the user wrote."""
        faction = self._faction
        names = self._names(teller)
        kind = teller.stock("faction.kind").row_for(faction.name)
        tags: Tags = frozenset(f"has-{slot}" for slot in names).union(kind.tags if kind else ())
        slots = {**namer.slots(faction.culture), **names}
        plans = {}
        for key in PLANS:
            stock, before = teller.stock(f"faction.{key}"), getattr(faction, key)
            row = stock.row_for(before)
            if row:
                teller.spend(stock.name, row)
            if (row or not before) and stock.fitting(tags).entries:
                plans[key] = teller.say(stock.name, tags, slots)
        return structs.replace(faction, **plans)

    def _names(self, teller: Teller) -> dict[str, str]:
        names = {"name": with_article(self._faction.name)}
        outside = [o for o in map(self._outline_at, self._beyond) if o]
        free = [o for o in outside if not self._faction_at(o.spot)]
        wonders = [*filter(None, map(self._outline_at, self._faction.territory)), *outside]
        choices = {
            "capital": self._worlds[:1],
            "holding": self._worlds[1:],
            "prize": [o for o in free if "settled" in o.tags][:3],
            "nebula": [o for o in wonders if "nebula-hex" in o.tags][:1],
            "wormhole": [o for o in wonders if "wormhole" in o.tags][:1],
        }
        if rival := next(filter(None, map(self._faction_at, self._beyond)), None):
            names["rival"] = with_article(rival.name)
            theirs = [o for o in outside if "settled" in o.tags and self._held_by(o, rival)][:1]
            choices["theirs"] = theirs
            if theirs and self._worlds[1:]:
                there = theirs[0].spot
                choices["border"] = [min(self._worlds[1:], key=lambda o: distance(o.spot, there))]
        picked = {s: teller.source.pick(ROLLING, found) for s, found in choices.items() if found}
        return names | {slot: outline.name for slot, outline in picked.items()}

    def _held_by(self, outline: Outline, faction: Faction) -> bool:
        holder = self._faction_at(outline.spot)
        return holder is not None and holder.id == faction.id


def _rings(land: tuple[Spot, ...]) -> list[Spot]:
    """The hexes within reach of a territory, nearest first."""
    seen, edge, found = set(land), list(land), []
    for _ in range(REACH):
        edge = list(dict.fromkeys(n for spot in edge for n in neighbours(spot) if n not in seen))
        seen.update(edge)
        found += edge
    return found
