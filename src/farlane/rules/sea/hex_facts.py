"""A hex of the sea in words: what it is called, and what is known of it."""

from farlane.rules.engine.game import Game
from farlane.rules.sea.navigation import known_far_mouth
from farlane.wording import capitalised, listing
from farlane.world.chart import is_charted
from farlane.world.hexes import Spot
from farlane.world.sea import HEADINGS, SeaHex, terrain_words
from farlane.worldgen.sea.currents import feeders
from farlane.worldgen.sea.sea_map import SeaMap

_FOG = {"unknown": "Has not seen it", "seen": "Has it on the chart", "visited": "Has been there"}


def hex_name(game: Game, spot: Spot) -> str:
    """As ``hex_words``, but a charted place needs no hex number."""
    place = game.place_meant(spot)
    return game.name_of(place) if place and is_charted(place) else hex_words(game, spot)


def hex_words(game: Game, spot: Spot) -> str:
    """``Ostra (0304)`` or ``nebula 0304``, as far as the crew knows."""
    sea_map, label = SeaMap(game), game.chart.label(spot)
    place, found = game.place_meant(spot), sea_map.hex(spot)
    if place and is_charted(place):
        # While reading, the text is in words already, and needs no guard.
        name, where = game.name_of(place), f" ({label})"
        return name + (place.guard(where) if name == place.ref else where)
    return f"{terrain_words(found.terrain if found and sea_map.is_known(spot) else None)} {label}"


def hex_facts(game: Game, spot: Spot) -> dict[str, str]:
    sea_map = SeaMap(game)
    found = sea_map.hex(spot)
    facts = {
        "Waters": capitalised(terrain_words(found.terrain)) if found else "Unknown",
        "Space": "Planetary" if sea_map.is_planetary(spot) else "Interplanetary",
        "Current": _current(sea_map, found) if found else "",
        "Wormhole": _wormhole(sea_map, spot) if sea_map.mouth(spot) else "",
        "The crew": _FOG[found.fog if found else "unknown"],
    }
    return {title: words for title, words in facts.items() if words}


def _current(sea_map: SeaMap, found: SeaHex) -> str:
    if found.flow is None:
        return "" if found.current == "none" else "Its flow is not yet known"
    flow = f"Flows {HEADINGS[found.flow]}{'' if found.onward else ', and dies away'}"
    if found.current != "confluence":
        return flow
    sources = [str(sea_map.atlas.chart.label(spot)) for spot in feeders(sea_map, found.spot)]
    fed = f", fed from {listing(sources)}" if sources else ""
    return f"A confluence{fed}. {flow}"


def _wormhole(sea_map: SeaMap, spot: Spot) -> str:
    pair = sea_map.pair_at(spot)
    far = sea_map.mouth(pair.other_end(spot)) if pair else None
    # The players' copy of a place has no wormhole if that fact is withheld.
    if not far:
        return "No one knows where it leads"
    secret = "" if known_far_mouth(sea_map, spot) else ", as the crew has yet to learn"
    return f"Leads to {far.name} ({sea_map.atlas.chart.label(far.spot)}){secret}"
