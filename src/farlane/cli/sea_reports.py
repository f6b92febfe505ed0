"""The Æther sea as JSON and as text. On another kind of chart there is nothing to say."""

from typing import Any

from farlane.rules.engine.game import Game
from farlane.world.hexes import Spot
from farlane.world.sea import POINTS, Sailing, opposite


def sea_document(game: Game) -> dict[str, Any]:
    sailing = game.records.get(Sailing)
    if sailing is None:
        return {}
    from farlane.rules.sea.status import compass, day_spent, in_port, todays_wind

    wind = todays_wind(game)
    headings = [
        {
            "heading": bearing.point,
            "hex": game.chart.label(bearing.spot) if game.chart.box.holds(bearing.spot) else None,
            "hexes_a_day": float(bearing.rate.hexes),
            "days": bearing.days and float(bearing.days),
            "reason": bearing.reason,
        }
        for bearing in compass(game)
    ]
    kept = ("vessel", "hands", "rig", "provisions", "days_out", "rest_due")
    return {
        "sea": {
            **{key: getattr(sailing, key) for key in kept},
            "weather": wind and wind.weather,
            "wind_from": wind and POINTS[opposite(wind.downwind)],
            "day_spent": float(day_spent(game)),
            "in_port": in_port(game),
            "headings": headings,
        }
    }


def sea_lines(game: Game) -> list[str]:
    if game.records.get(Sailing) is None:
        return []
    from farlane.rules.sea.status import state_of_ship, todays_wind, warning

    wind = todays_wind(game)
    facts = [wind.words if wind else "The weather is not yet rolled", *state_of_ship(game)]
    return list(filter(None, [" · ".join(facts), warning(game)]))


def waters_at(game: Game, spot: Spot) -> dict[str, str]:
    if game.records.get(Sailing) is None:
        return {}
    from farlane.rules.sea.status import hex_facts

    return hex_facts(game, spot)
