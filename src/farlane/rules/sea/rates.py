"""How fast a vessel enters a hex, and why; and how a day's sailing adds up."""

from fractions import Fraction
from typing import NamedTuple
from unicodedata import numeric

from farlane.rulebook.sections.sea import Carried, SeaRules
from farlane.rules.sea.weather import Wind
from farlane.wording import count
from farlane.world.sea import Rig, Terrain, opposite

_GLYPHS = {Fraction(numeric(glyph)).limit_denominator(8): glyph for glyph in "½⅓⅔¼¾⅙⅚⅛⅜⅝⅞"}
_STRAYING = {
    "leaving": "An oared vessel keeps to planetary space unless the weather is calm",
    "astray": "An oared vessel that is caught outside planetary space must head for it",
}


class Boat(NamedTuple):
    vessel: str
    weakness: str = ""  # of its rowers: poor, short or hungry
    rig: Rig = "best"


class HexCrossing(NamedTuple):
    """All that matters about entering one hex from the next."""

    heading: int
    terrain: Terrain = "space"  # a known wormhole's hex counts as space, unless it is a storm
    planetary: bool = False
    current: int = 0  # 1 with the flow, and -1 against it
    straying: str = ""  # from planetary space: "leaving" it, or "astray" and not heading back


class Rate(NamedTuple):
    hexes: Fraction  # a day; 0 if the way is barred
    reason: str


def figure(number: Fraction) -> str:
    """``4½``."""
    whole, part = divmod(number, 1)
    if not part:
        return str(whole)
    return f"{whole or ''}{_GLYPHS[part]}" if part in _GLYPHS else f"{float(number):.3g}"


def share(part: Fraction) -> str:
    """``¾``, or else ``56%``."""
    return _GLYPHS.get(part) or f"{min(99, max(1, round(part * 100)))}%"


def duration(days: Fraction) -> str:
    if days >= 1:
        return f"{figure(Fraction(round(days * 24), 24))} {'days' if days > 1 else 'day'}"
    return count(max(1, round(days * 24)), "hour")


def barred(reason: str) -> Rate:
    return Rate(Fraction(0), reason)


def rate(boat: Boat, way: HexCrossing, wind: Wind, rules: SeaRules) -> Rate:
    """By the better of the vessel's drives, unless it has been told which to use."""
    vessel, weather = rules.vessels[boat.vessel], wind.effects(rules)
    if weather.storm:
        return barred("There is no steering in a storm")
    if vessel.keeps_to_planets and way.straying and not weather.calm:
        return barred(_STRAYING[way.straying])
    drives = {"sails": (vessel.sails, _under_sail), "oars": (vessel.oars, _under_oars)}
    aboard = {rig: drive for rig, drive in drives.items() if drive[0] != "none"}
    chosen = [aboard[boat.rig]] if boat.rig in aboard else list(aboard.values())
    chosen.sort(key=lambda drive: drive[0] != "full")
    rates = [under(boat, carried, way, wind, rules) for carried, under in chosen]
    return max(rates, key=lambda each: each.hexes, default=barred("It has neither sails nor oars"))


def _under_sail(
    boat: Boat, carried: Carried, way: HexCrossing, wind: Wind, rules: SeaRules
) -> Rate:
    weather = wind.effects(rules)
    if not weather.sail_percent:
        return barred("Sails do not draw in a calm")
    if way.heading == opposite(wind.downwind):
        return barred("Sails cannot go straight into the wind")
    across = 100 if way.heading == wind.downwind else rules.across_wind_percent
    strength = f"a {wind.weather.lower()} wind"
    shares = [(across, "off the wind"), (weather.sail_percent, f"for {strength}")]
    return _reckon(boat, carried, "sail", way, shares, [(weather.sail_bonus, strength)], rules)


def _under_oars(
    boat: Boat, carried: Carried, way: HexCrossing, wind: Wind, rules: SeaRules
) -> Rate:
    shares = [(rules.poor_crew_percent, f"for a {boat.weakness} crew")] if boat.weakness else []
    return _reckon(boat, carried, "oars", way, shares, [], rules)


def _reckon(
    boat: Boat,
    carried: Carried,
    drive: str,
    way: HexCrossing,
    shares: list[tuple[int, str]],
    bonuses: list[tuple[int, str]],
    rules: SeaRules,
) -> Rate:
    """Halvings multiply, and then whole hexes are added."""
    vessel = rules.vessels[boat.vessel]
    hexes = Fraction(vessel.planetary if way.planetary else vessel.interplanetary)
    if carried == "reserve":
        hexes, drive = Fraction(vessel.planetary * rules.reserve_percent, 100), f"reserve {drive}"
    plain = carried == "full" and vessel.sails != vessel.oars  # its one usual drive
    words = [f"{figure(hexes)} a day{'' if plain else f' under {drive}'}"]
    terrain = rules.terrain_percent.get(way.terrain, 100), f"for {way.terrain}"
    for percent, why in (*shares, terrain):
        if percent != 100:
            hexes *= Fraction(percent, 100)
            words.append(f"{'halved' if percent == 50 else f'{percent}%'} {why}")
    for bonus, why in (*bonuses, (way.current * rules.current_bonus, "the current")):
        if bonus and hexes > 0:
            hexes += bonus
            words.append(f"+{bonus} for {why}" if bonus > 0 else f"−{-bonus} against {why}")
    reason = ", ".join(words)
    return Rate(hexes, reason) if hexes > 0 else barred(f"No headway: {reason}")


def sail_on(progress: Fraction, spent: Fraction, hexes: Fraction) -> tuple[Fraction, Fraction]:
    """Progress and the share of the day spent, once the hex is entered (1) or the day is over."""
    needed = (1 - progress) / hexes
    if spent + needed <= 1:
        return Fraction(1), spent + needed
    return progress + hexes * (1 - spent), Fraction(1)


def nightfall(days_out: int, rest_due: bool, in_port: bool, rules: SeaRules) -> tuple[int, bool]:
    """The days out and whether rest is due, after a day that was not one of rest."""
    days_out = 0 if in_port else days_out + 1
    return days_out, rest_due or days_out >= rules.days_before_rest
