"""Maps, print, reports and other tools' files."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from farlane.campaign.region import RegionChoice
from farlane.errors import Refusal
from farlane.library import arguments
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.wording import listing
from farlane.world.draft import Progress

if TYPE_CHECKING:
    from farlane.formats.export_source import Export

Paper = Literal["a4", "letter"]
Layer = Literal["factions", "tech", "pirates", "reach"]

_ENDINGS = {"book": (".pdf",), "handout": (".pdf",), "report": (".html", ".md", ".txt")}
_REPORT_FORMS = {".md": "markdown", ".markdown": "markdown", ".txt": "bbcode", ".bbcode": "bbcode"}
_KNOWN_ENDINGS = {".pdf", ".html", ".md", ".png", ".svg", ".json", ".docx"}


class WrittenFiles(Result, frozen=True):
    out: Path
    files: list[Path]
    left_out: tuple[str, ...]  # what the format could not hold


@arguments.checked_methods
class ExportCommands(CampaignBase):
    def map(
        self,
        out: arguments.FilePath,
        *,
        players: bool = False,
        paper: Paper = "a4",
        dark: bool = False,
        layer: Layer | Sequence[Layer] = "factions",
        hexes: str = "",
        subsector: str = "",
        faction: str = "",
        near: str = "",
        within: int | None = None,
        visited: bool = False,
    ) -> WrittenFiles:
        """Draw the chart as SVG, PNG or PDF, by the ending of ``out``.

        The arguments from ``hexes`` on choose a region. A place must meet all that are given.
        """
        from farlane.formats.write_files import check_target, write_export
        from farlane.publish.exports import MAPS

        path = arguments.as_path(out)
        check_target(path)
        if (format := path.suffix.lower().lstrip(".")) not in MAPS:
            raise Refusal(
                f"A map is written as .svg, .png or .pdf, and {path.name} is none of them."
            )
        layers = tuple(arguments.as_list(layer))
        flags: dict[str, Any] = {"players": players, "paper": paper, "dark": dark, "layers": layers}
        flags["region"] = RegionChoice(hexes, subsector, faction, near, within, visited)
        made = make_export(self._file, format, flags, self._progress)
        return WrittenFiles(path, write_export(made, path, folder=False), made.left_out)

    def export(
        self,
        out: arguments.FilePath,
        *,
        format: str,
        players: bool = False,
        paper: Paper = "a4",
        turns: int | str = "",
        no_dice: bool = False,
        force: bool = False,
        hexes: str = "",
        subsector: str = "",
        faction: str = "",
        near: str = "",
        within: int | None = None,
        visited: bool = False,
    ) -> WrittenFiles:
        """Print a book, handout or report, or write another tool's files.

        A book or a handout can be of a region, which is chosen as for ``map``.
        """
        from farlane.formats.write_files import check_target, write_export
        from farlane.publish.exports import FORMATS

        arguments.check_type("format", format, Literal[tuple(FORMATS)])
        path, folder, endings = arguments.as_path(out), FORMATS[format].folder, _ENDINGS.get(format)
        if not folder:
            check_target(path)
        if endings and path.suffix.lower() in _KNOWN_ENDINGS.difference(endings):
            allowed = listing(endings, "or")
            raise Refusal(f"A {format} is written as {allowed}, not as {path.suffix}.")
        flags: dict[str, Any] = {
            "players": players,
            "paper": paper,
            "turns": str(turns),
            "dice": not no_dice,
        }
        flags |= {"form": _REPORT_FORMS.get(path.suffix.lower(), "html"), "called": path.stem}
        flags["region"] = RegionChoice(hexes, subsector, faction, near, within, visited)
        made = make_export(self._file, format, flags, self._progress)
        written = write_export(made, path, folder=folder, force=force)
        return WrittenFiles(path, written, made.left_out)


def make_export(path: Path, format: str, flags: dict[str, Any], progress: Progress) -> "Export":
    """An export or a map, in memory. ``flags`` are ``ExportOptions``, with the turns as typed."""
    from farlane.formats.export_source import ExportOptions, read_turns
    from farlane.publish.exports import export

    flags = {**flags, "turns": read_turns(flags.get("turns", ""))}
    return export(path, format, ExportOptions(**flags), progress)
