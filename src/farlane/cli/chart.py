"""Look at where things stand, and at places. Nothing here changes it."""

from pathlib import Path

import click

from farlane.campaign.file import open_campaign
from farlane.cli import options
from farlane.cli.acting import conclude, looking
from farlane.cli.output import say, say_json, say_table, say_wrapped
from farlane.cli.reports import say_notes, whole
from farlane.cli.sea_reports import waters_at
from farlane.cli.systems import say_system, system_document
from farlane.rules.engine.game import Game
from farlane.rules.travel.drives import drive_of
from farlane.wording import capitalised, folded, listing
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.systems import System

_KEYS = {"Waters": "terrain", "The crew": "crew"}


@click.command()
@options.file
@options.as_json
def status(file: Path, as_json: bool) -> None:
    """Say where things stand."""
    with open_campaign(file) as campaign:
        conclude(campaign, file, as_json)


@click.command()
@options.file
@click.option("--search", default="", metavar="TEXT", help="Only names with this in them.")
@options.as_json
def places(file: Path, search: str, as_json: bool) -> None:
    """List the places on the chart."""
    with looking(file) as game:
        chart = game.chart
        found = [place for place in game.records.all(Place) if folded(search) in folded(place.name)]
    found.sort(key=lambda place: place.spot if chart.hexed else (folded(place.name),))
    if as_json:
        keys = ("name", "kind", "civilised", "blacklisted", "wormhole", "tech_level")
        say_json([{"hex": chart.label(p.spot), **{k: getattr(p, k) for k in keys}} for p in found])
    elif found:
        rows = ((chart.label(p.spot) or "", p.name, p.kind, ", ".join(_marks(p))) for p in found)
        say_table(["Hex" * chart.hexed, "Name", "Kind", ""], rows)
    else:
        say("No place has such a name." if search else "The chart has no places yet.")


def _marks(place: Place) -> list[str]:
    marks = {
        f"tech level {place.tech_level}": place.tech_level is not None,
        "uncivilised": not place.civilised and place.kind in ("system", "point"),
        "wormhole": place.wormhole and place.kind != "wormhole",
        f"{place.zone} zone": place.zone != "none",
        "blacklisted": place.blacklisted,
    }
    return [mark for mark, holds in marks.items() if holds]


@click.command()
@options.file
@click.argument("place")
@options.as_json
def show(file: Path, place: str, as_json: bool) -> None:
    """Show one place in full, secrets and all.

    PLACE is a name in any letter case, or a hex label.
    """
    with looking(file) as game:
        spot = game.find_spot(place)
        waters = waters_at(game, spot)
        if waters and not game.place_at(spot):
            _show_waters(game, spot, waters, as_json)
            return
        found = game.find_place(place)
        system, faction = game.records.get(System, found.id), game.faction_at(found.spot)
        label, ways = game.chart.label(found.spot), [] if waters else _charted_ways(game, found)
    if as_json:
        extra: dict[str, object] = {
            "hex": label,
            "faction": faction and faction.name,
            "routes": ways,
        }
        extra |= {"waters": _keyed(waters)} if waters else {}
        say_json({**whole(found), **extra, **(system_document(system) if system else {})})
        return
    say(f"{found.name}{f' ({label})' if label else ''}", bold=True)
    say(", ".join([found.kind.capitalize(), *([faction.name] if faction else []), *_marks(found)]))
    say_wrapped(found.description)
    if found.imported:
        say_wrapped(
            "From its file: " + "; ".join(f"{k} {v}" for k, v in found.imported.items() if v)
        )
    if system:
        say_system(system)
    if ways:
        say_wrapped(f"\nRoutes to {listing('{to} ({kind})'.format(**way) for way in ways)}.")
    _say_facts(waters)
    say_notes(found)


def _keyed(facts: dict[str, str]) -> dict[str, str]:
    return {_KEYS.get(title, title.lower()): words for title, words in facts.items()}


def _say_facts(facts: dict[str, str]) -> None:
    for title, words in facts.items():
        say_wrapped(f"{title}: {words}")


def _show_waters(game: Game, spot: Spot, waters: dict[str, str], as_json: bool) -> None:
    """A hex of the sea that has no feature."""
    if as_json:
        say_json(
            {"name": game.name_at(spot), "hex": game.chart.label(spot), "waters": _keyed(waters)}
        )
    else:
        say(capitalised(game.name_at(spot)), bold=True)
        _say_facts(waters)


def _charted_ways(game: Game, place: Place) -> list[dict[str, str]]:
    drive = drive_of(game, "transit")
    legs = ((to, drive.leg(place.spot, to)) for to in drive.onward(place.spot))
    return [{"to": game.name_at(to), "kind": leg.kind} for to, leg in legs if leg and not leg.blind]
