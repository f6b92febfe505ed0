"""A hex, and the ship's state, in words."""

from farlane.rules.game import Game
from farlane.rules.sea import stores
from farlane.rules.sea.currents import feeders
from farlane.rules.sea.rates import duration
from farlane.rules.sea.reckoning import day_spent, in_port, is_exposed, is_storm, why_held
from farlane.rules.sea.waters import Waters
from farlane.wording import capitalised, count, listing
from farlane.world.hexes import Spot
from farlane.world.sea import HEADINGS, Sailing, SeaHex, terrain_words

_FOG = {"unknown": "Has not seen it", "seen": "Has it on the chart", "visited": "Has been there"}


def hex_facts(game: Game, spot: Spot) -> dict[str, str]:
    waters = Waters(game)
    found, place = waters.hex(spot), waters.place(spot)
    facts = {
        "Waters": capitalised(terrain_words(found.terrain)) if found else "Unknown",
        "Space": "Planetary" if waters.is_planetary(spot) else "Interplanetary",
        "Current": _current(waters, found) if found else "",
        "Wormhole": _wormhole(waters, spot) if place and place.wormhole else "",
        "The crew": _FOG[found.fog if found else "unknown"],
    }
    return {title: words for title, words in facts.items() if words}


def _current(waters: Waters, found: SeaHex) -> str:
    if found.flow is None:
        return "" if found.current == "none" else "Its flow is not yet known"
    flow = f"Flows {HEADINGS[found.flow]}{'' if found.onward else ', and dies away'}"
    if found.current != "confluence":
        return flow
    sources = [str(waters.game.chart.label(spot)) for spot in feeders(waters, found.spot)]
    return f"A confluence{f', fed from {listing(sources)}' * bool(sources)}. {flow}"


def _wormhole(waters: Waters, spot: Spot) -> str:
    pair = waters.pair_at(spot)
    if pair is None:
        return "No one knows where it leads"
    far = pair.other_end(spot)
    where = f"{waters.game.name_at(far)} ({waters.game.chart.label(far)})"
    return f"Leads to {where}{', as the crew has yet to learn' * pair.hidden}"


def state_of_ship(game: Game) -> list[str]:
    """Short phrases: how much of the day is left, when the crew must rest, and the stores."""
    sailing, spent = game.the(Sailing), day_spent(game)
    until_rest = max(1, game.book.sea.days_before_rest - sailing.days_out)
    rest = "Rest is due" if sailing.rest_due else f"Must rest in {count(until_rest, 'day')}"
    food = f"Provisions for {count(sailing.provisions, 'day')}"
    return [
        *([f"{capitalised(duration(1 - spent))} of the day left"] if 0 < spent < 1 else []),
        "In port" if in_port(game) and not sailing.rest_due else rest,
        *([food if sailing.provisions else "No provisions"] if stores.are_counted(game) else []),
    ]


def warning(game: Game) -> str:
    if is_storm(game):
        if in_port(game):
            return "A storm is blowing. The ship is safe while it stays in port."
        return "A storm! There is no steering: the ship will drift downwind."
    if is_exposed(game):
        return (
            "An oared vessel outside planetary space risks its hull each day, and must head back."
        )
    if stores.are_low(game) and not why_held(game):
        return "The stores are low, and a night in port will fill them."
    return ""
