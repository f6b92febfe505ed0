"""How fast a vessel enters a hex, and why; and how a day's sailing adds up."""

from fractions import Fraction
from typing import NamedTuple
from unicodedata import numeric

from farlane.rulebook.sections.sea import Carried, SeaRules, VesselRates
from farlane.rules.sea.weather import Wind
from farlane.wording import capitalised, count
from farlane.world.sea import Rig, Terrain, opposite

_GLYPHS = {Fraction(numeric(glyph)).limit_denominator(8): glyph for glyph in "½⅓⅔¼¾⅙⅚⅛⅜⅝⅞"}
DRIVE_KINDS = {
    "labour": "Worked like oars",
    "wind": "Bound by wind and weather",
    "free": "Free of wind and weather",
}
_NO_STEERING = "There is no steering in a storm"
_STRAYING = {
    "leaving": "An oared vessel keeps to planetary space unless the weather is calm",
    "astray": "An oared vessel that is caught outside planetary space must head for it",
}


class Boat(NamedTuple):
    vessel: str
    weakness: str = ""  # of its rowers: poor, short or hungry
    rig: Rig = "best"
    crippled: bool = False  # it has lost its main drive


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


def rates_in_words(vessel: VesselRates, rules: SeaRules) -> tuple[str, str]:
    """Its hexes a day near planets, and beyond."""
    return figure(rules.full_rate(vessel, True)), figure(rules.full_rate(vessel, False))


def describe_vessel(name: str, rules: SeaRules) -> str:
    """Such as ``Sails 18″, reserve oars. Hexes a day: 3 near planets and 9 beyond.``"""
    vessel = rules.vessels[name]

    def words(rig: Rig, carried: Carried) -> str:
        drive, inches = vessel.name_of(rig).lower(), vessel.inches_of(rig)
        kind = f" ({DRIVE_KINDS[vessel.drive_kind].lower()})" if rig == "other" else ""
        size = f" {inches}″" if inches else ""
        return f"reserve {drive}" if carried == "reserve" else drive + size + kind

    drives = ", ".join(words(*each) for each in vessel.drives.items()) or "no drive"
    near, beyond = rates_in_words(vessel, rules)
    keeps = " It keeps to planetary space." if vessel.keeps_to_planets else ""
    return f"{capitalised(drives)}. Hexes a day: {near} near planets and {beyond} beyond.{keeps}"


def fraction_words(part: Fraction) -> str:
    """``¾``, or else ``56%``."""
    return _GLYPHS.get(part) or f"{min(99, max(1, round(part * 100)))}%"


def duration(days: Fraction) -> str:
    if days >= 1:
        return f"{figure(Fraction(round(days * 24), 24))} {'days' if days > 1 else 'day'}"
    return count(max(1, round(days * 24)), "hour")


def barred(reason: str) -> Rate:
    return Rate(Fraction(0), reason)


def usable_drives(boat: Boat, rules: SeaRules) -> dict[Rig, Carried]:
    """Those that are left or, if it has been told to use one of them, only that."""
    drives = list(rules.vessels[boat.vessel].drives.items())[boat.crippled :]
    left = {rig: grade for rig, grade in drives if grade == "full" or rules.reserve_percent}
    return {boat.rig: left[boat.rig]} if boat.rig in left else left


def is_storm_bound(boat: Boat, wind: Wind, rules: SeaRules) -> bool:
    """A storm takes the helm from every ship but one whose drive no weather binds."""
    if not wind.effects(rules).storm:
        return False
    vessel = rules.vessels.get(boat.vessel)
    return not (vessel and "free" in map(vessel.kind_of, usable_drives(boat, rules)))


def rate(boat: Boat, way: HexCrossing, wind: Wind, rules: SeaRules) -> Rate:
    """By the best of the vessel's drives, unless it has been told which to use."""
    if is_storm_bound(boat, wind, rules):
        return barred(_NO_STEERING)
    if (
        rules.vessels[boat.vessel].keeps_to_planets
        and way.straying
        and not wind.effects(rules).calm
    ):
        return barred(_STRAYING[way.straying])
    rates = [_rate_by(boat, rig, way, wind, rules) for rig in usable_drives(boat, rules)]
    return max(rates, key=lambda each: each.hexes, default=barred("It has neither sails nor oars"))


def _rate_by(boat: Boat, rig: Rig, way: HexCrossing, wind: Wind, rules: SeaRules) -> Rate:
    vessel, weather = rules.vessels[boat.vessel], wind.effects(rules)
    kind = vessel.kind_of(rig)
    if kind == "free":
        return _reckon(vessel, rig, way, [], [], rules)
    if weather.storm:
        return barred(_NO_STEERING)
    if kind == "labour":
        weak = [(rules.poor_crew_percent, f"for a {boat.weakness} crew")] if boat.weakness else []
        return _reckon(vessel, rig, way, weak, [], rules)
    name, own = vessel.name_of(rig), rig == "other"
    if not weather.sail_percent:
        return barred(f"{name} cannot work in a calm" if own else "Sails do not draw in a calm")
    if way.heading == opposite(wind.downwind):
        return barred(f"{name} cannot go straight into the wind")
    across = 100 if way.heading == wind.downwind else rules.across_wind_percent
    strength = f"a {wind.weather.lower()} wind"
    shares = [(across, "off the wind"), (weather.sail_percent, f"for {strength}")]
    return _reckon(vessel, rig, way, shares, [(weather.sail_bonus, strength)], rules)


def _base_rate(vessel: VesselRates, rig: Rig, planetary: bool, rules: SeaRules) -> Rate:
    drive = "sail" if rig == "sails" else vessel.name_of(rig).lower()
    if vessel.drives[rig] == "reserve":
        full = rules.full_rate(vessel, planetary or not rules.reserves_use_local_rate)
        hexes = full * Fraction(rules.reserve_percent, 100)
        return Rate(hexes, f"{figure(hexes)} a day under reserve {drive}")
    hexes = rules.full_rate(vessel, planetary, rig)
    plain = rig != "other" and [*vessel.drives.values()].count("full") == 1
    return Rate(hexes, f"{figure(hexes)} a day{'' if plain else f' under {drive}'}")


def _reckon(
    vessel: VesselRates,
    rig: Rig,
    way: HexCrossing,
    shares: list[tuple[int, str]],
    bonuses: list[tuple[int, str]],
    rules: SeaRules,
) -> Rate:
    """Halvings multiply, and then whole hexes are added."""
    hexes, base = _base_rate(vessel, rig, way.planetary, rules)
    words = [base]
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
