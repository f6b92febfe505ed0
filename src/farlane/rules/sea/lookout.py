"""What the crew sees of the sea: the hex that it is in, and the large things next to it."""

import re
from functools import partial

from farlane.dice.source import Source
from farlane.rules.engine.game import Game
from farlane.rules.story.triggers import world_rolled
from farlane.wording import count, listing
from farlane.world.chart import Place, is_charted
from farlane.world.hexes import Spot, distance, neighbours, within
from farlane.world.sea import HEADINGS
from farlane.worldgen.sea.features import LEARNED, PORTS, unlearned
from farlane.worldgen.sea.mapping import SeaMapper
from farlane.worldgen.sea.sea_map import SeaMap, stands_out

_NOTHING_NEW = "Your chart was already as good."
_OPENINGS = {
    "People": "It is home to",
    "Monsters": "Strangers are warned of",
    "Ruler": "It is ruled by",
    "Garrison": "It is held by",
    "Home of": "It is the home of",
    "Hoard": "In the hoard you see",
    "Fate": "Its story is soon pieced together:",
    "Cargo": "In the hold you find",
}


def sea_mapper(game: Game, source: Source) -> SeaMapper:
    """House rules for new worlds write on each feature it rolls. Their effects are not played."""
    wanted = any(trigger.when == "world" for trigger in game.book.triggers.values())
    return SeaMapper(game, source, partial(world_rolled, game, source) if wanted else None)


def look_out(game: Game, source: Source, coming: Spot | None = None) -> bool:
    """Hexes are rolled as they come into sight. Says whether the crew found anything new."""
    mapper = sea_mapper(game, source)
    sea_map, here = mapper.sea_map, game.position.spot
    mapper.roll_hex(here, coming)
    for spot in sea_map.beside(here):
        mapper.roll_hex(spot, here)
    for spot in sea_map.beside(here) if coming else ():
        if not sea_map.is_known(spot):
            sea_map.change(spot, unsold=True)
    sea_map.change(here, fog="visited")
    news = [visit(sea_map, place, source) for place in sea_map.places(here)]
    news += [_sight(sea_map, here, spot, source) for spot in sea_map.beside(here)]
    return any(news)


def _a_kind(place: Place) -> str:
    """Of a place that the crew has just seen."""
    extra = " with a wormhole" if place.wormhole and place.kind != "wormhole" else ""
    return f"a {place.kind}{place.guard(extra, 'wormhole')}"


def visit(sea_map: SeaMap, place: Place, source: Source) -> bool:
    if place.visited and is_charted(place):
        return False
    found = sea_map.save(place, hidden=False, unexplored=False, visited=True)
    verb = "comes to" if is_charted(place) else "discovers"
    look = place.guard(place.description and f" {place.description}", "description")
    words = f"The crew {verb} {place.ref}, {_a_kind(place)}.{look}"
    source.tell(words, kind="discovery", place=place.ref)
    if place.kind in PORTS:
        learn(sea_map, found, source)
    return not is_charted(place)


def learn(sea_map: SeaMap, place: Place, source: Source) -> Place:
    """Who and what is there: known of a port on arrival, and of a lair or wreck by going in."""
    learned = (title for title in LEARNED.get(place.kind, ()) if title in place.fields)
    facts = (place.guard(_in_words(place, title), f"field.{title}") for title in learned)
    source.tell(" ".join(facts))
    withheld = tuple(fact for fact in place.withheld if fact not in unlearned(place.kind))
    return sea_map.save(place, withheld=withheld)


def _in_words(place: Place, title: str) -> str:
    words = place.fields[title].rstrip(".")
    if title == "Trade" and (trade := re.fullmatch(r"Sells (.+); wants (.+)", words)):
        return f"The market sells {trade[1]}, and wants {trade[2]}."
    if title not in _OPENINGS:
        return f"{title}: {words}."
    # A ruler's line opens with a name.
    return f"{_OPENINGS[title]} {words if title == 'Ruler' else words[:1].lower() + words[1:]}."


def learn_of_wormhole(sea_map: SeaMap, spot: Spot) -> None:
    if (place := sea_map.mouth(spot)) and "wormhole" in place.withheld:
        sea_map.save(place, withheld=tuple(fact for fact in place.withheld if fact != "wormhole"))


def _sight(sea_map: SeaMap, here: Spot, spot: Spot, source: Source) -> bool:
    sights = []
    if not sea_map.is_known(spot) and sea_map.change(spot, fog="seen").terrain == "storm":
        sights.append("a standing storm")
    for place in sea_map.places(spot):
        if place.unexplored and stands_out(sea_map, place):
            sea_map.save(place, unexplored=False)
            sights.append(f"{place.ref}, {_a_kind(place)},")
    if sights:
        heading = HEADINGS[neighbours(here).index(spot)]
        source.tell(f"The lookout sights {' and '.join(sights)} to the {heading}.")
    return bool(sights)


def learn_route(game: Game, source: Source) -> None:
    """Someone who knows these waters fills in the crew's chart near the ship."""
    mapper = sea_mapper(game, source)
    sea_map, here = mapper.sea_map, game.position.spot
    reach = game.book.routes.sea_chart_reach
    near = [spot for spot in within(here, reach) if sea_map.box.holds(spot)]
    new = [spot for spot in near if not sea_map.is_known(spot)]
    for spot in sorted(new, key=lambda spot: distance(here, spot)):
        mapper.roll_hex(spot)
        sea_map.change(spot, fog="seen")
    places = (place for spot in near for place in sea_map.places(spot))
    unseen = (place for place in places if place.unexplored and not place.hidden)
    found = [sea_map.save(place, unexplored=False) for place in unseen]
    news = [count(len(new), "hex", "hexes")] if new else []
    news += [f"{place.ref} ({_a_kind(place)})" for place in found]
    if news:
        source.tell(f"The chart gains {listing(news)}.")
    else:
        source.tell(_NOTHING_NEW, aside=_NOTHING_NEW)
