"""The ship's state today, the six ways out of its hex, and both in words."""

from fractions import Fraction
from typing import NamedTuple

from farlane.dice.source import Source
from farlane.rules.engine.arrivals import port_to_put_in_at
from farlane.rules.engine.game import Game
from farlane.rules.sea import provisions
from farlane.rules.sea.lookout import look_out
from farlane.rules.sea.navigation import CoursePlotter, boat_of, known_far_mouth
from farlane.rules.sea.rates import Rate, barred, duration, fraction_words, is_storm_bound, rate
from farlane.rules.sea.weather import Wind
from farlane.wording import capitalised, count, listing
from farlane.world.hexes import Spot, neighbours
from farlane.world.sea import HEADINGS, POINTS, Sailing, SeaHex, terrain_words
from farlane.worldgen.sea.currents import feeders
from farlane.worldgen.sea.sea_map import SeaMap, is_charted

_TRACK_KEPT = 60

_FOG = {"unknown": "Has not seen it", "seen": "Has it on the chart", "visited": "Has been there"}


def todays_wind(game: Game) -> Wind | None:
    """None until it has been rolled."""
    sailing = game.the(Sailing)
    current = sailing.weather and sailing.day == game.clock.day
    return Wind(sailing.weather, sailing.downwind) if current else None


def is_storm(game: Game) -> bool:
    wind = todays_wind(game)
    return bool(wind and is_storm_bound(boat_of(game), wind, game.book.sea))


def day_spent(game: Game) -> Fraction:
    return Fraction(game.the(Sailing).spent) if todays_wind(game) else Fraction(0)


def in_port(game: Game) -> bool:
    return bool(game.port) and game.the(Sailing).towards is None


def progress_to(game: Game, spot: Spot) -> Fraction:
    """Progress is lost on turning for another hex."""
    sailing = game.the(Sailing)
    return Fraction(sailing.progress if sailing.towards == spot else 0)


def is_exposed(game: Game) -> bool:
    """An oared vessel outside planetary space, in anything but a calm."""
    rules, wind = game.book.sea, todays_wind(game)
    vessel = rules.vessels.get(game.the(Sailing).vessel)
    if not (vessel and vessel.keeps_to_planets and wind) or wind.effects(rules).calm:
        return False
    return not SeaMap(game).is_planetary(game.position.spot)


def why_held(game: Game) -> str:
    """Why the ship can go nowhere today."""
    if why := game.grounded:
        return f"{game.name_of(game.ship)} cannot sail: {why}"
    if is_storm(game):
        return "There is no steering in a storm"
    if game.the(Sailing).rest_due and todays_wind(game):
        return "The crew must rest a full day"
    return ""


def move_through(
    game: Game, source: Source, passed: list[Spot], coming: Spot | None = None
) -> None:
    """Put the ship in the last of these hexes, and look about."""
    position = game.position
    track = (*(position.track or [position.spot]), *passed)[-_TRACK_KEPT:]
    port = port_to_put_in_at(game, track[-1], position.bound_for)
    game.change(position, spot=track[-1], in_space=False, track=track, feature=port)
    news = look_out(game, source, coming)
    sailing = game.the(Sailing)
    game.change(sailing, towards=None, progress="0", eventful=sailing.eventful or news)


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


class Bearing(NamedTuple):
    """One of the six ways out of the ship's hex."""

    heading: int
    spot: Spot
    ahead: str
    rate: Rate
    progress: Fraction

    @property
    def point(self) -> str:
        return POINTS[self.heading]

    @property
    def name(self) -> str:
        return HEADINGS[self.heading]

    @property
    def days(self) -> Fraction | None:
        """At today's rate. None if the way is barred."""
        return (1 - self.progress) / self.rate.hexes if self.rate.hexes else None

    @property
    def time(self) -> str:
        return duration(self.days) if self.days else "barred"

    @property
    def reason(self) -> str:
        made = (
            f"; {fraction_words(self.progress)} of the way is made"
            if self.progress and self.days
            else ""
        )
        return self.rate.reason + made


def compass(game: Game) -> list[Bearing]:
    """Clockwise from north."""
    here, wind = game.position.spot, todays_wind(game)
    held = why_held(game) or ("" if wind else "Today's weather has not been rolled")
    plotter = None if held else CoursePlotter(game)

    def bearing(heading: int, spot: Spot) -> Bearing:
        if not game.chart.box.holds(spot):
            return Bearing(heading, spot, "The edge", barred("The chart ends there"), Fraction(0))
        made = barred(held)
        if plotter and wind:
            made = rate(plotter.boat, plotter.way(here, spot), wind, plotter.rules)
            if made.hexes and not plotter.known(spot):
                made = made._replace(reason=f"{made.reason}, if it is open space")
        ahead = capitalised(hex_words(game, spot))
        return Bearing(heading, spot, ahead, made, progress_to(game, spot))

    return [bearing(heading, spot) for heading, spot in enumerate(neighbours(here))]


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


def state_of_ship(game: Game) -> list[str]:
    """Short phrases: how much of the day is left, when the crew must rest, and the stores."""
    sailing, spent = game.the(Sailing), day_spent(game)
    until_rest = max(1, game.book.sea.days_before_rest - sailing.days_out)
    rest = "Rest is due" if sailing.rest_due else f"Must rest in {count(until_rest, 'day')}"
    phrases = [f"{capitalised(duration(1 - spent))} of the day left"] if 0 < spent < 1 else []
    phrases.append("In port" if in_port(game) and not sailing.rest_due else rest)
    if provisions.are_counted(game):
        food = f"Provisions for {count(sailing.provisions, 'day')}"
        phrases.append(food if sailing.provisions else "No provisions")
    return phrases


def warning(game: Game) -> str:
    if is_storm(game):
        if in_port(game):
            return "A storm is blowing. The ship is safe while it stays in port."
        return "A storm! There is no steering: the ship will drift downwind."
    if is_exposed(game):
        return (
            "An oared vessel outside planetary space risks its hull each day, and must head back."
        )
    if boat_of(game).crippled and not game.grounded:
        return f"With its {game.words.engines} gone, the ship goes on by its other drive."
    if provisions.are_low(game) and not why_held(game):
        return "The stores are low, and a night in port will fill them."
    return ""
