"""Write Markdown in which users' text stays text, in Obsidian too."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

from farlane.control_characters import NOT_IN_XML, without_controls

_MARKS = re.compile(r"[\\`*_\[\]<>#$~^]|&(?=#?\w+;)|=(?==)|(?<==)=|%(?=%)|(?<=%)%|^[-+=]")
_NUMBERED = re.compile(r"^([0-9]+)([.)])(?= |$)")
# What Farlane shows as text, but Obsidian would load, run, link or hide.
_LIVE = re.compile(r"<|(?<=!)\[|\[\[+|%%+|`{3,}|~{3,}|(?<![^\s(])#(?=[^\s#])")


def _printable(text: str) -> str:
    return without_controls(text, also=rf"\u2028\u2029{NOT_IN_XML}")


def escaped(text: str) -> str:
    """On one line, and safe in a heading, a link or a table's cell."""
    line = _printable(" ".join(text.split()))
    marked = _NUMBERED.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", line))
    # Obsidian's dice plug-in splits a row at a bar even after a backslash.
    return marked.replace("|", "&#124;")


def paragraphs(text: str) -> str:
    return "\n\n".join(escaped(line) for line in text.splitlines() if line.strip())


def safe_markdown(markdown: str) -> str:
    """A user's own Markdown, which keeps its emphasis, lists and links."""
    text = _printable(markdown).strip()
    return _LIVE.sub(lambda found: "".join(f"&#{ord(mark)};" for mark in found[0]), text)


def quote(markdown: str, title: str) -> str:
    """A callout in Obsidian, and a quotation anywhere else."""
    lines = [f"[!warning] {title}", *markdown.split("\n")]
    return "\n".join(f"> {line}".rstrip() for line in lines)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Nothing, if there are no rows. The cells are Markdown already."""
    lines = [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows)]
    return "\n".join(lines) if len(lines) > 2 else ""


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def section(title: str, *blocks: str, level: int = 2) -> str:
    """Nothing, if there is nothing in it."""
    return joined(f"{'#' * level} {title}", *blocks) if any(blocks) else ""


def joined(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def front_matter(properties: Mapping[str, object]) -> str:
    """JSON's values are YAML's too, and keep a hex such as 0101 from being read as a number."""
    lines = (
        # Obsidian takes a property in double square brackets for a link.
        f"{key}: {_printable(json.dumps(value, ensure_ascii=False)).replace('[[', '[ [')}"
        for key, value in properties.items()
        if value not in (None, "", [])
    )
    return "\n".join(["---", *lines, "---"])
