"""What a system's Place says of it, and what its neighbours know."""

from typing import Any, NamedTuple

from msgspec import structs

from farlane.rules.setting.schedule import tags_of
from farlane.rules.setting.teller import Teller
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.systems import Body, System


class Outline(NamedTuple):
    """As much of a place as someone else's story needs."""

    id: int
    spot: Spot
    name: str
    tags: tuple[str, ...]
    trade: str = ""


def outline(place: Place, system: System | None, teller: Teller) -> Outline:
    if system is None or place.kind != "system":
        # A nebula's or an anomaly's tag is not that of an anomaly in orbit.
        tags = (f"{place.kind}-hex", *(["wormhole"] if place.wormhole else []))
        return Outline(place.id, place.spot, in_sentence(place.name), tags)
    world = tags_of(system.main_world, system.orbit(system.main_orbit).kind, teller)
    tags = ("system", *world, *(["pirates"] if system.pirates.present else []))
    trade = trade_of(system.main_world, teller)
    return Outline(place.id, place.spot, in_sentence(place.name), tags, trade)


def trade_of(body: Body, teller: Teller) -> str:
    if not (body.society and body.society.trade):
        return ""
    words = teller.stock("society.trade").read(body.society.trade).words
    return body.society.trade if "{" in words else words


def in_sentence(name: str) -> str:
    return f"t{name[1:]}" if name.startswith("The ") else name


def summary(system: System, teller: Teller) -> dict[str, Any]:
    society = system.society
    port = teller.stock("society.port").read(society.port).tags if society else {"no-market"}
    trouble = teller.stock("society.trouble").read(society.trouble).tags if society else ()
    return {
        "description": system.main_world.paragraph,
        "stars": tuple(star.spectrum for star in system.stars),
        "tech_level": system.tech_level,
        "civilised": "no-market" not in port,
        "wormhole": system.wormhole,
        "zone": "red" if "red" in port else "amber" if "amber" in trouble else "none",
    }


def in_step(place: Place, before: System | None, after: System, teller: Teller) -> Place:
    """The place, changed where its system has. What a file or the user put there stays."""
    was, now = summary(before, teller) if before else {}, summary(after, teller)
    changes = {key: value for key, value in now.items() if value != was.get(key)}
    if place.description not in ("", was.get("description")):
        changes.pop("description", None)
    elif not place.description:
        changes["description"] = now["description"]
    if place.imported or place.zone != was.get("zone", "none"):
        changes.pop("zone", None)
    if place.wormhole and not was.get("wormhole"):
        changes.pop("wormhole", None)
    if place.imported.get("UWP", "")[4:5].isalnum():
        # On a file's worlds, people are enough to make a port.
        changes.pop("civilised", None)
        if before and bool(before.society) != bool(after.society):
            changes["civilised"] = bool(after.society)
    return structs.replace(place, **changes)
