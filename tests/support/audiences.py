"""Everything that the players get, and what the referee reads, as text."""

import re
from io import BytesIO

from pypdf import PdfReader

import farlane
from farlane.formats.export_source import ExportOptions
from farlane.publish.exports import export
from farlane.world.chart import Place
from farlane.world.draft import no_progress
from support.campaigns import game_in, players_see
from support.pages import Pages


def text_of(name, data):
    if name.endswith(".pdf"):
        text = "".join(page.extract_text() for page in PdfReader(BytesIO(data)).pages)
        return re.sub(r"[\s\xad\u200b-]", "", text)  # a word may be broken over two lines
    return "" if name.endswith(".png") else name + data.decode()


def exported(file, name, **wishes):
    files = export(file, name, ExportOptions(**wishes), no_progress).files
    return " ".join(text_of(*each) for each in files.items())


def players_pages(file, most_places=None):
    pages = Pages(file)
    with game_in(file) as game:
        spots = [f"{place.spot.x},{place.spot.y}" for place in game.records.all(Place)][
            :most_places
        ]
    layers = "factions tech pirates reach"
    yield from (pages.get("as-players/", tab=tab) for tab in ("story", "ship", "crew", "standing"))
    yield from (pages.get("as-players/", at=at, layers=layers, revise="yes") for at in spots)
    yield pages.get("as-players/window", view="0 0 1500 1500 1", layers=layers)
    yield from (
        pages.get("as-players/search", words=words) for words in ("y", "xyzz", "Deep", "0101")
    )


def players_find(file):
    campaign = farlane.open(file)
    return [campaign.find(words, players=True, most=500) for words in ("xyzz", "zzs", "the")]


def all_the_players_get(file, pages=True):
    """But for the PDFs, which are slow to make."""
    texts = [players_see(file), exported(file, "markdown", players=True)]
    texts += (exported(file, "report", dice=dice) for dice in (True, False))
    texts.append(exported(file, "svg", players=True, layers=("factions", "pirates")))
    texts += (str(found) for found in players_find(file))
    if pages:
        texts += (page.text for page in players_pages(file, most_places=3))
    return "\n".join(texts)


def report_of(file, **wishes):
    """In Markdown, without its escapes."""
    return exported(file, "report", form="markdown", **wishes).replace("\\", "")
