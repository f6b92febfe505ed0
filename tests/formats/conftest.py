from io import BytesIO

import pytest
from PIL import Image

from farlane.campaign.actions.journal import write
from farlane.campaign.file import open_campaign
from farlane.formats.export_source import ExportOptions, source_of
from farlane.formats.pictures import read_picture
from support.commands import farlane

ODD_NAMES = ["<b>", "=1+1", "#x", "a|b", "../x", "[[x]]", "CON", "con", '"Maw" & Co', "Index"]

PACK = """
[tables."own.perils"]
title = "Perils: a|b"
dice = "d66"
rows = [
    { roll = "11-36", result = "Lose {1d6} <crates> | [[x]]" },
    { roll = "41-66", result = "Calm", effects = ["days 1"] },
]
"""


@pytest.fixture
def exported():
    def export(make, file, **wishes):
        with open_campaign(file) as campaign, campaign.reading() as game:
            return make(source_of(campaign, game, ExportOptions(**wishes)))

    return export


@pytest.fixture(scope="session")
def odd_names():
    return ODD_NAMES


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """Awkward names, a house table, a trip, a picture, and secrets that all say SECRET."""
    folder = tmp_path_factory.mktemp("played")
    names = [*ODD_NAMES, "SECRETBASE"]
    rows = "".join(f"{1 + n // 6:02}{1 + n % 6:02}\t{name}\t\t\n" for n, name in enumerate(names))
    (folder / "odd.tab").write_text(f"Hex\tName\tZone\tBases\n{rows}")
    (folder / "pack.toml").write_text(PACK)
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
