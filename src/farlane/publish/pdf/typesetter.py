"""Run one of our Typst templates. Users' text reaches it as JSON, and is never read as Typst."""

import json
import subprocess
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from farlane.child_processes import module_command
from farlane.control_characters import without_controls
from farlane.draw.export import BACKDROP, PAPER_POINTS
from farlane.draw.fonts import Fonts, fonts_for
from farlane.draw.svg import one_line
from farlane.errors import Refusal
from farlane.file_names import safe_stem
from farlane.formats.export_source import Export, ExportSource
from farlane.unfinished_files import temporary_folder
from farlane.world.records import Noted
from farlane.world.systems import Body

Data = dict[str, Any]
T = TypeVar("T")

_TICK_SECONDS = 0.25
# Weights are in letters of text. So many of a drawing, or bytes of a picture, weigh as one.
_SVG_TO_A_LETTER = 4
_BYTES_TO_A_LETTER = 120
# How much to give Typst at a time. This takes it 150 to 200 MB.
PART_WEIGHT = 1_000_000

# Typst gives up on a document that is nested much deeper than this.
_MARKDOWN = MarkdownIt("js-default", {"maxNesting": 12}).disable("image")
_LINK_SCHEMES = ("https://", "http://", "mailto:")
_LONGEST_ADDRESS = 2000


class Typeset(NamedTuple):
    pdf: bytes
    marks: list[Data]  # whatever the template labelled <marks>


class Typesetter:
    def __init__(self, source: ExportSource, backdrop: tuple[str, bytes] | None) -> None:
        self._source = source
        self._backdrop = {BACKDROP: backdrop[1]} if backdrop else {}
        self._drawings: dict[str, str] = {}
        self._numbers = count()
        self._letters: set[str] = set()  # of all that has been typeset
        self.backdrop_href = BACKDROP if backdrop else ""
        self.width, self.height = PAPER_POINTS[source.options.paper]
        self.title = one_line(source.game.chart.name)

    def add_file(self, svg: str) -> str:
        """Returns the name by which a template finds this drawing."""
        name = f"{next(self._numbers)}.svg"
        self._drawings[name] = svg
        return name

    def drop_files(self, data: object) -> None:
        """Forget the drawings that this names, once they are no longer needed."""
        for name in self._drawings_in(data):
            del self._drawings[name]

    def weight(self, data: object) -> int:
        """A measure of the memory that Typst takes to set this, with the drawings that it names."""
        drawn = sum(map(self._weight_of_drawing, self._drawings_in(data).values()))
        return len(json.dumps(data, ensure_ascii=False)) + drawn

    def _weight_of_drawing(self, svg: str) -> int:
        # Typst reads the backdrop anew for each drawing that shows it.
        picture = self._backdrop.get(BACKDROP, b"") if f'href="{BACKDROP}"' in svg else b""
        return len(svg) // _SVG_TO_A_LETTER + len(picture) // _BYTES_TO_A_LETTER

    def _drawings_in(self, data: object) -> dict[str, str]:
        return {text: self._drawings[text] for text in _texts_in(data) if text in self._drawings}

    def typeset(
        self, template: str, data: Data, waiting: Callable[[], None] = lambda: None
    ) -> Typeset:
        """``waiting`` is called at each tick while Typst works, and may raise to stop it."""
        job = {"title": self.title, "width": self.width, "height": self.height, **data}
        text = json.dumps(_controls_as_spaces(job), ensure_ascii=False)
        texts = {**self._drawings_in(data), "job.json": unicodedata.normalize("NFC", text)}
        letters = set().union(*texts.values())
        self._letters |= letters
        given = {**self._backdrop, **{name: text.encode() for name, text in texts.items()}}
        return _run_template(template, given, fonts_for(*letters), waiting)

    def remarks(self) -> tuple[str, ...]:
        """Of characters that could not be printed."""
        return fonts_for(*self._letters).remarks

    def export(self, kind: str, pdf: bytes, left_out: Iterable[str]) -> Export:
        name = f"{safe_stem(self._source.title)} {kind}.pdf"
        return Export({name: pdf}, (*left_out, *self.remarks()))


def in_batches(items: Iterable[T], weight: Callable[[T], int]) -> Iterator[list[T]]:
    """A batch ends with the item that makes it weigh ``PART_WEIGHT`` or more."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= PART_WEIGHT:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _texts_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _texts_in(each)


def _run_template(
    template: str, given: dict[str, bytes], fonts: Fonts, waiting: Callable[[], None]
) -> Typeset:
    templates = files("farlane.publish.pdf") / "templates"
    sources = {source.name: source.read_bytes() for source in templates.iterdir()}
    with temporary_folder() as folder:
        for name, data in {**sources, **given}.items():
            (folder / name).write_bytes(data)
        main = folder / f"{template}.typ"
        _typeset(main, fonts, waiting)
        marks = json.loads(main.with_suffix(".marks").read_bytes())
        return Typeset(main.with_suffix(".pdf").read_bytes(), marks)


def _typeset(main: Path, fonts: Fonts, waiting: Callable[[], None]) -> None:
    """In a process of its own, which can be stopped, and gives back the memory that Typst keeps."""
    own_fonts = ["own-fonts"] if fonts.computers_own else []
    command = module_command("farlane.publish.pdf.run_typst", str(main), *own_fonts)
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            faults = _when_done(process, waiting)
        finally:
            process.kill()
    if process.returncode:
        cause = faults.decode(errors="replace").strip().rpartition("\n")[2] or "out of memory"
        raise Refusal(
            f"The pages could not be typeset ({cause}). "
            "Close other programs and try again, or print a smaller region."
        )


def _when_done(process: "subprocess.Popen[bytes]", waiting: Callable[[], None]) -> bytes:
    while True:
        try:
            return process.communicate(timeout=_TICK_SECONDS)[1]
        except subprocess.TimeoutExpired:
            waiting()


def copy_and_date(source: ExportSource) -> Data:
    clock = source.game.clock
    return {
        "copy": "Players’ copy" if source.options.players else "Referee’s copy, with secrets",
        "date": f"Day {clock.day:,}, turn {clock.turn:,}",
    }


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
