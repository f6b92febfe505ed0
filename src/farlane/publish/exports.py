"""Every export, by name."""

from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from farlane.campaign.catching_up import catch_up_copy
from farlane.campaign.database import faults_as_refusals
from farlane.campaign.file import open_campaign
from farlane.campaign.json_export import to_json
from farlane.errors import Refusal
from farlane.file_names import safe_stem
from farlane.formats.export_source import Export, ExportOptions, source_of
from farlane.world.draft import Progress

# These tell of every faction, so the distant ones take their turns first.
_CAUGHT_UP = ("book", "markdown")


class ExportFormat(NamedTuple):
    title: str
    summary: str
    maker: str  # a module under farlane and its function, imported only when it is wanted
    folder: bool = False


FORMATS = {
    "handout": ExportFormat(
        "Handout", "One page: the chart and its key.", "publish.pdf.handout:handout"
    ),
    "book": ExportFormat(
        "Book", "Chart, factions, every place, and crew and ship sheets.", "publish.pdf.book:book"
    ),
    "report": ExportFormat(
        "Play report", "The story, ready to post.", "publish.report.render:play_report"
    ),
    "markdown": ExportFormat(
        "Markdown folder",
        "Linked pages that open as an Obsidian vault.",
        "publish.vault.folder:markdown_vault",
        True,
    ),
    "traveller": ExportFormat(
        "Traveller Map",
        "A sector file with its metadata.",
        "formats.traveller.writer:traveller_sector",
    ),
    "foundry": ExportFormat(
        "Foundry VTT",
        "A scene picture, its grid, and roll tables.",
        "formats.foundry:foundry_folder",
        True,
    ),
    "json": ExportFormat(
        "JSON", "The whole campaign, which loads back.", "publish.players_json:players_json"
    ),
}
MAPS = ("pdf", "png", "svg")


def export(path: Path, name: str, options: ExportOptions, progress: Progress) -> Export:
    """``name`` is one of ``FORMATS`` or of ``MAPS``. A report never holds a secret."""
    if options.region and name not in (*MAPS, "book", "handout"):
        raise Refusal("Only a book, a handout or a map can be of a region. Leave the region out.")
    if name == "report":
        options = structs.replace(options, players=True)
    with open_campaign(path) as campaign:
        if name == "json" and not options.players:
            return Export({f"{safe_stem(path.stem)}.json": to_json(campaign)})
        snapshot = campaign.snapshot()
    # From a copy, so that play goes on while a long book is typeset.
    if name in _CAUGHT_UP and not options.players:
        catch_up_copy(snapshot)
    with closing(snapshot.db), faults_as_refusals(path.name), snapshot.reading() as game:
        source = source_of(snapshot, game, options, progress)
        if name in MAPS:
            from farlane.publish.pdf.map import chart_map

            return chart_map(source, name)
        module, _, function = FORMATS[name].maker.partition(":")
        made = getattr(import_module(f"farlane.{module}"), function)(source)
        return made if isinstance(made, Export) else Export({f"{safe_stem(path.stem)}.json": made})
