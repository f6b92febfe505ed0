"""The ship's state today: its wind, what holds it, where it is, and those in words."""

from fractions import Fraction

from farlane.dice.source import Source
from farlane.rules.engine.arrivals import port_to_put_in_at
from farlane.rules.engine.game import Game
from farlane.rules.sea import provisions
from farlane.rules.sea.lookout import look_out
from farlane.rules.sea.navigation import boat_of
from farlane.rules.sea.rates import duration, is_storm_bound
from farlane.rules.sea.weather import Wind
from farlane.wording import capitalised, count
from farlane.world.hexes import Spot
from farlane.world.sea import Sailing
from farlane.worldgen.sea.sea_map import SeaMap

_TRACK_KEPT = 60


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
