"""Users' Markdown, notes and custom fields as plain data for the templates to set."""

from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from farlane.formats.printing.press import Data
from farlane.world.records import Noted
from farlane.world.systems import Body

_FOLLOWED = ("https://", "http://", "mailto:")
_LONGEST_ADDRESS = 2000


@cache
def _reader() -> MarkdownIt:
    # Typst gives up on a document that is nested much deeper than this.
    return MarkdownIt("js-default", {"maxNesting": 12}).disable("image")


def tree_of(markdown: str) -> list[Data | str]:
    return _children(SyntaxTreeNode(_reader().parse(markdown)), 0)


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
        followed = address.startswith(_FOLLOWED) and len(address) < _LONGEST_ADDRESS
        data["address"] = address if followed else None
    return data


def remarks(record: Noted | Body) -> Data:
    withheld = record.withheld if isinstance(record, Noted) else ()
    texts = [*record.fields.values(), *(note.text for note in record.notes)]
    return {
        # Roughly, in lines of a column.
        "length": sum(1 + len(line) // 50 for text in texts for line in text.splitlines()),
        "fields": [
            {"name": name, "text": text, "secret": f"field.{name}" in withheld}
            for name, text in record.fields.items()
        ],
        "notes": [{"tree": tree_of(note.text), "secret": note.secret} for note in record.notes],
    }
