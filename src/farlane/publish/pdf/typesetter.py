"""Run one of our Typst templates. Users' text reaches it as JSON, and is never read as Typst."""

import json
import subprocess
import unicodedata
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from farlane.child_processes import module_command
from farlane.control_characters import without_controls
from farlane.draw.export import BACKDROP, PAPER_POINTS
from farlane.draw.fonts import Fonts, fonts_for
from farlane.errors import Refusal
from farlane.formats.export_source import Export, ExportSource
from farlane.publish.files import backdrop_of, file_stem
from farlane.unfinished_files import temporary_folder
from farlane.world.records import Noted
from farlane.world.systems import Body

Data = dict[str, Any]

_TICK_SECONDS = 0.25

# Typst gives up on a document that is nested much deeper than this.
_MARKDOWN = MarkdownIt("js-default", {"maxNesting": 12}).disable("image")
_LINK_SCHEMES = ("https://", "http://", "mailto:")
_LONGEST_ADDRESS = 2000


class Typesetter:
    def __init__(self, source: ExportSource) -> None:
        self._source = source
        backdrop = backdrop_of(source)
        self._files = {BACKDROP: backdrop[1]} if backdrop else {}
        self._letters: set[str] = set()  # of the drawings
        self.backdrop_href = BACKDROP if backdrop else ""
        self.width, self.height = PAPER_POINTS[source.options.paper]

    def add_file(self, svg: str) -> str:
        """Returns the name by which a template finds this drawing."""
        name = f"{len(self._files)}.svg"
        self._files[name] = svg.encode()
        self._letters.update(svg)
        return name

    def export(
        self,
        template: str,
        data: Data,
        left_out: Iterable[str],
        waiting: Callable[[], None] = lambda: None,
    ) -> Export:
        """``waiting`` is called at each tick while Typst works, and may raise to stop it."""
        game, players = self._source.game, self._source.options.players
        job = {
            "title": game.chart.name,
            "width": self.width,
            "height": self.height,
            "copy": "Players’ copy" if players else "Referee’s copy, with secrets",
            "date": f"Day {game.clock.day:,}, turn {game.clock.turn:,}",
            **data,
        }
        text = json.dumps(_controls_as_spaces(job), ensure_ascii=False)
        text = unicodedata.normalize("NFC", text)
        fonts = fonts_for(text, *self._letters)
        pdf = self._compiled(template, text, fonts, waiting)
        name = f"{file_stem(game.chart.name)}-{template}.pdf"
        return Export({name: pdf}, (*left_out, *fonts.remarks))

    def _compiled(
        self, template: str, job: str, fonts: Fonts, waiting: Callable[[], None]
    ) -> bytes:
        templates = files("farlane.publish.pdf") / "templates"
        sources = {source.name: source.read_bytes() for source in templates.iterdir()}
        with temporary_folder() as folder:
            for name, data in {**sources, **self._files, "job.json": job.encode()}.items():
                (folder / name).write_bytes(data)
            main = folder / f"{template}.typ"
            _typeset(main, fonts, waiting)
            return main.with_suffix(".pdf").read_bytes()


def _typeset(main: Path, fonts: Fonts, waiting: Callable[[], None]) -> None:
    """In a process of its own, which can be stopped, and gives back the memory that Typst keeps."""
    own_fonts = ["own-fonts"] if fonts.computers_own else []
    paths = str(main), str(main.with_suffix(".pdf"))
    command = module_command("farlane.publish.pdf.run_typst", *paths, *own_fonts)
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            faults = _when_done(process, waiting)
        finally:
            process.kill()
    if process.returncode:
        cause = faults.decode(errors="replace").strip().rpartition("\n")[2] or "out of memory"
        raise Refusal(
            f"The pages could not be typeset ({cause}). "
            "Close other programs and try again, or print the map alone."
        )


def _when_done(process: "subprocess.Popen[bytes]", waiting: Callable[[], None]) -> bytes:
    while True:
        try:
            return process.communicate(timeout=_TICK_SECONDS)[1]
        except subprocess.TimeoutExpired:
            waiting()


def filled(facts: dict[str, str]) -> list[list[str]]:
    """Each title and its text, but for those with no text."""
    return [[title, text] for title, text in facts.items() if text]


def notes_data(record: Noted | Body) -> Data:
    """Custom fields, and notes with their Markdown parsed, for templates/notes.typ."""
    withheld = record.withheld if isinstance(record, Noted) else ()
    texts = [*record.fields.values(), *(note.text for note in record.notes)]
    return {
        # Roughly, in lines of a column.
        "length": sum(1 + len(line) // 50 for text in texts for line in text.splitlines()),
        "fields": [
            {"name": name, "text": text, "secret": f"field.{name}" in withheld}
            for name, text in record.fields.items()
        ],
        "notes": [
            {"tree": _markdown_tree(note.text), "secret": note.secret} for note in record.notes
        ],
    }


def _markdown_tree(markdown: str) -> list[Data | str]:
    return _children(SyntaxTreeNode(_MARKDOWN.parse(markdown)), 0)


def _controls_as_spaces(data: object) -> object:
    """A font has no picture of a control character."""
    if isinstance(data, dict):
        return {_controls_as_spaces(key): _controls_as_spaces(each) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return [_controls_as_spaces(each) for each in data]
    return without_controls(data, keep=r"\n", put=" ") if isinstance(data, str) else data


def _children(node: SyntaxTreeNode, depth: int) -> list[Data | str]:
    return [_node(child, depth + 1) for child in node.children]


def _node(node: SyntaxTreeNode, depth: int) -> Data | str:
    if node.type == "text":
        return node.content
    if depth > 16:
        return "".join(token.content for token in node.to_tokens())
    data: Data = {"type": node.type, "children": _children(node, depth)}
    if node.type in ("code_inline", "code_block", "fence"):
        data["text"] = node.content.rstrip("\n")
    elif node.type == "ordered_list":
        data["start"] = int(node.attrs.get("start", 1))
    elif node.type == "link":
        address = str(node.attrs["href"])
        followed = address.startswith(_LINK_SCHEMES) and len(address) < _LONGEST_ADDRESS
        data["address"] = address if followed else None
    return data
