"""Every way out of a campaign, by name."""

from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

from farlane.campaign.archive import to_json
from farlane.campaign.database import in_words
from farlane.campaign.file import open_campaign
from farlane.draw.export import render
from farlane.draw.scene import Overlay
from farlane.file_names import safe_stem
from farlane.formats.material import Export, Material, Wishes, material_of
from farlane.world.draft import Progress


class Format(NamedTuple):
    title: str
    summary: str
    maker: str  # a module of this package and its function, loaded when it is wanted
    folder: bool = False


FORMATS = {
    "handout": Format("Handout", "One page: the chart and its key.", "printing.handout:handout"),
    "book": Format(
        "Book", "Chart, factions, every place, and crew and ship sheets.", "printing.book:book"
    ),
    "report": Format("Play report", "The story, ready to post.", "report.writing:report"),
    "markdown": Format(
        "Markdown folder",
        "Linked pages that open as an Obsidian vault.",
        "vault:markdown_vault",
        True,
    ),
    "traveller": Format(
        "Traveller Map", "A sector file with its metadata.", "traveller.writing:traveller_sector"
    ),
    "foundry": Format(
        "Foundry VTT", "A scene picture, its grid, and roll tables.", "foundry:foundry_folder", True
    ),
    "json": Format("JSON", "The whole campaign, which loads back.", "players_copy:players_json"),
}
MAPS = ("pdf", "png", "svg")


def export(path: Path, name: str, wishes: Wishes, progress: Progress) -> Export:
    """``name`` is one of ``FORMATS`` or of ``MAPS``. A report never holds a secret."""
    if name == "report":
        wishes = structs.replace(wishes, players=True)
    with open_campaign(path) as campaign:
        if name == "json" and not wishes.players:
            return Export({f"{safe_stem(path.stem)}.json": to_json(campaign)})
        snapshot = campaign.snapshot()
    # From a copy in memory, so that play goes on while a long book is set.
    with closing(snapshot.db), in_words(path.name), snapshot.reading() as game:
        material = material_of(snapshot, game, wishes, progress)
        if name in MAPS:
            return _map(material, name)
        module, _, function = FORMATS[name].maker.partition(":")
        made = getattr(import_module(f"farlane.formats.{module}"), function)(material)
        return made if isinstance(made, Export) else Export({f"{safe_stem(path.stem)}.json": made})


def _map(material: Material, form: Any) -> Export:
    game, wishes = material.game, material.wishes
    drawn = render(
        game,
        form,
        theme="screen" if wishes.dark else "paper",
        paper=wishes.paper,
        overlay=Overlay(layers=frozenset(wishes.layers), players=wishes.players),
        backdrop=material.picture(game.chart.backdrop),
        progress=material.progress,
    )
    return Export({f"{safe_stem(game.chart.name)}.{form}": drawn})
