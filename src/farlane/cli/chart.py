"""List the places on the chart, and show one."""

import click

from farlane.cli.common import campaign_command, say_notes
from farlane.cli.options import given
from farlane.cli.output import say, say_table, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.chart import WATERS_KEYS, PlaceDetail, PlaceListing
from farlane.wording import capitalised, listing
from farlane.world.systems import Body


def _say_places(places: list[PlaceListing]) -> None:
    if places:
        rows = ((p.hex or "", p.name, p.kind, ", ".join(_marks(p))) for p in places)
        say_table(["Hex" if places[0].hex else "", "Name", "Kind", ""], rows)
    else:
        say("No place has such a name." if given("search") else "The chart has no places yet.")


def _marks(place: PlaceListing | PlaceDetail) -> list[str]:
    marks = {
        f"tech level {place.tech_level}": place.tech_level is not None,
        "uncivilised": not place.civilised and place.kind in ("system", "point"),
        "wormhole": place.wormhole and place.kind != "wormhole",
        f"{place.zone} zone": place.zone != "none",
        "blacklisted": place.blacklisted,
    }
    return [mark for mark, holds in marks.items() if holds]


@campaign_command(text=_say_places)
@click.option("--search", default="", metavar="TEXT", help="Only names with this in them.")
def places(campaign: Campaign, search: str) -> list[PlaceListing]:
    """List the places on the chart."""
    return campaign.places(search=search)


def _say_place(place: PlaceDetail) -> None:
    if place.kind:
        say(f"{place.name} ({place.hex})" if place.hex else place.name, bold=True)
        say(", ".join(filter(None, [place.kind.capitalize(), place.faction, *_marks(place)])))
    else:
        say(capitalised(place.name), bold=True)
    say_wrapped(place.description)
    if place.imported:
        columns = (f"{heading} {cell}" for heading, cell in place.imported.items() if cell)
        say_wrapped(f"From its file: {'; '.join(columns)}")
    if place.orbits:
        _say_system(place)
    if place.routes:
        say_wrapped(f"\nRoutes to {listing(f'{way.to} ({way.kind})' for way in place.routes)}.")
    titles = {key: title for title, key in WATERS_KEYS.items()}
    for key, words in (place.waters or {}).items():
        say_wrapped(f"{titles.get(key, capitalised(key))}: {words}")
    say_notes(place)


def _say_system(system: PlaceDetail) -> None:
    suns = listing(f"{star.spectrum} {star.description}".strip() for star in system.suns)
    say(f"\n{'A core system. ' if system.core else ''}Stars: {suns}")
    for orbit in system.orbits:
        main = " · main world" if orbit.number == system.main_orbit else ""
        say(f"{orbit.number}. {orbit.name} · {orbit.body.form or orbit.kind}{main}", bold=True)
        _say_body(orbit.body, "   ")
        for moon in orbit.notable_moons:
            say(f"   Moon: {moon.name}")
            _say_body(moon, "      ")
        if orbit.minor_moons:
            say_wrapped(orbit.minor_moons_line, "   ")
    say(f"Pirates (secret): {'a large presence' if system.pirates.present else 'none to speak of'}")
    for base in system.pirates.bases:
        where = f"Base in orbit {base.orbit}"
        say_wrapped(f"{where}: {base.name} ({base.site}). {base.description}", "   ")


def _say_body(body: Body, indent: str) -> None:
    if body.paragraph:
        say_wrapped(body.paragraph, indent)
    if body.outdated:
        say_wrapped("(Its traits have changed since that was written. It may need a look.)", indent)
    for title, text in (("Hook", body.hook), ("Secret", body.secret)):
        if text:
            say_wrapped(f"{title}: {text}", indent)
    say_notes(body, indent)


@campaign_command(text=_say_place)
@click.argument("place")
def show(campaign: Campaign, place: str) -> PlaceDetail:
    """Show one place in full, secrets and all.

    PLACE is a name in any letter case, or a hex label.
    """
    return campaign.show(place)
