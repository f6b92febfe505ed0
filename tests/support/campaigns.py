"""Campaign files to test on."""

import os
import sqlite3
from contextlib import closing, contextmanager
from io import BytesIO

from msgspec import structs
from PIL import Image

from farlane.campaign.actions.journal import write
from farlane.campaign.database import transaction
from farlane.campaign.file import open_campaign
from farlane.campaign.stored_records import StoredRecords
from farlane.formats.export_source import ExportOptions
from farlane.formats.pictures import read_picture
from farlane.publish.exports import export
from farlane.world.draft import no_progress
from farlane.world.turns import Habits
from support.commands import farlane

# A line of five points, with a spur to one that has no planet.
JUMPS = "From,To\nHaven,Brine\nBrine,Cinder\nCinder,Dusk\nDusk,Ember\nBrine,(Gap)\n"

# Alder, Birch and Cedar touch. Cedar to Dogwood is 2 hexes, Dogwood to Elm 3, and Far is cut off.
SECTOR = {
    "Alder": "0101",
    "Birch": "0102",
    "Cedar": "0103",
    "Dogwood": "0105",
    "Elm": "0108",
    "Far": "0808",
}


ODD_NAMES = ["<b>", "=1+1", "#x", "a|b", "../x", "[[x]]", "CON", "con", '"Maw" & Co', "Index"]

_PERILS = """
[tables."own.perils"]
title = "Perils: a|b"
dice = "d66"
rows = [
    { roll = "11-36", result = "Lose {1d6} <crates> | [[x]]" },
    { roll = "41-66", result = "Calm", effects = ["days 1"] },
]
"""


def network(folder, *flags):
    """On JUMPS, at Haven, with no travel events."""
    (folder / "jumps.csv").write_text(JUMPS)
    file = folder / "network.farlane"
    farlane("new", file, "--from", folder / "jumps.csv", "--start", "Haven", "--seed", 1, *flags)
    without_threads(file)
    with_style(file, "free")
    farlane("set", file, "step", "travel-event", "mode=off")
    return file


def sector(folder, *flags):
    """On SECTOR, at Alder, with routes from Cedar to Dogwood to Elm, and no pirates."""
    rows = "".join(f"{label}\t{name}\tA867977-C\n" for name, label in SECTOR.items())
    (folder / "wood.tab").write_text(f"Hex\tName\tUWP\n{rows}")
    routes = '<Route Start="0103" End="0105"/><Route Start="0105" End="0108"/>'
    (folder / "wood.xml").write_text(f"<Sector><Routes>{routes}</Routes></Sector>")
    file = folder / "sector.farlane"
    farlane("new", file, "--from", folder / "wood.tab", "--start", "Alder", "--seed", 1, *flags)
    without_threads(file)
    with_style(file, "free")
    farlane("set", file, "step", "pirates", "mode=off")
    return file


def with_style(file, style):
    """As if the campaign had begun so, and it is no step of undo. None is not yet asked."""
    with open_campaign(file) as campaign, transaction(campaign.db):
        records = StoredRecords(campaign.db)
        records.put(structs.replace(records.get(Habits), style=style))


def refereed_freely(file):
    with game_in(file) as game:
        style = game.habits.style
    if style is None:
        with_style(file, "free")


def small_crew(folder):
    """On SECTOR. Ada fights and talks, Bo shoots and mends, and Cy flies. Cedar is hidden."""
    file = sector(folder, "--no-crew")
    sheets = {
        "Ada": ["leader=yes", "combat=2", "savvy=2", "weapons=Blade", "reactions=3"],
        "Bo": ["combat=1", "gunnery=2", "technology=2", "weapons=Blade", "station=gunner"],
        "Cy": ["piloting=1", "station=pilot"],
    }
    for name, fields in sheets.items():
        farlane("add", file, "member", name, *fields)
    farlane("hide", file, "place", "Cedar")
    return file


def without_threads(file):
    """So that no scene comes up by itself."""
    with open_campaign(file) as campaign, transaction(campaign.db):
        records = StoredRecords(campaign.db)  # outside any action, as if it had begun so
        habits = records.get(Habits)
        records.put(structs.replace(habits, modes={**habits.modes, "threads": "off"}))
        campaign.db.execute("DELETE FROM records WHERE kind = 'thread'")


def with_odd_names(folder):
    """Awkward names, a house table, a trip, a picture, and secrets that all say SECRET."""
    names = [*ODD_NAMES, "SECRETBASE"]
    rows = "".join(f"{1 + n // 6:02}{1 + n % 6:02}\t{name}\t\t\n" for n, name in enumerate(names))
    (folder / "odd.tab").write_text(f"Hex\tName\tZone\tBases\n{rows}")
    (folder / "pack.toml").write_text(_PERILS)
    file = folder / "played.farlane"
    sources = ["--from", folder / "odd.tab", "--rules", folder / "pack.toml"]
    farlane("new", file, *sources, "--start", "0101", "--seed", 424242)
    farlane("set", file, "place", "SECRETBASE", "hidden=yes")
    farlane("set", file, "chart", "name=../<Odd> & ends")
    farlane("note", file, "0101", "SECRET note", "--secret")
    farlane("note", file, "0101", "An *open* note <script>x</script> ![](http://x.invalid/y)")
    farlane("add", file, "faction", "a|b")
    farlane("add", file, "border", "a|b", "0101", "0102")
    farlane("add", file, "member", "../x")
    farlane("move", file, "0102")
    farlane("pay", file, "1", "=1+1 | <b>")
    picture = BytesIO()
    Image.new("RGB", (4, 4), "red").save(picture, "PNG")
    with open_campaign(file) as campaign:
        with campaign.acting() as act:
            write(act, "We *landed*.", picture=read_picture(picture.getvalue(), "red.png"))
        with campaign.acting() as act:
            write(act, "SECRET prose", secret=True)
    return file


@contextmanager
def game_in(file):
    with open_campaign(file) as campaign, campaign.reading() as game:
        yield game


def players_see(file):
    """All of it, as their JSON."""
    (data,) = export(file, "json", ExportOptions(players=True), no_progress).files.values()
    return data.decode()


@contextmanager
def as_an_ordinary_user():
    """Root can write anywhere."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


def records_in(file):
    """Every record as it is stored, read without Farlane's help."""
    with closing(sqlite3.connect(file)) as db:
        return db.execute("SELECT * FROM records ORDER BY kind, id").fetchall()
