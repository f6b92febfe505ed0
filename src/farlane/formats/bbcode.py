"""Markdown as a forum's BBCode, in the few tags that every forum has."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

_LOOKS_LIKE_A_TAG = re.compile(r"\[(?=/?[a-z*][a-z0-9]*[\]=\s:])", re.IGNORECASE)
_LINK_SCHEMES = ("https://", "http://", "mailto:")
# Forums disagree about sizes, and many have no tables, rules or struck text.
_TAGS = {
    "strong_open": "[b]",
    "strong_close": "[/b]",
    "em_open": "[i]",
    "em_close": "[/i]",
    "blockquote_open": "[quote]",
    "blockquote_close": "[/quote]\n\n",
    "bullet_list_open": "[list]\n",
    "bullet_list_close": "[/list]\n\n",
    "ordered_list_open": "[list=1]\n",
    "ordered_list_close": "[/list]\n\n",
    "list_item_open": "[*]",
    "list_item_close": "\n",
    "paragraph_close": "\n\n",
    "softbreak": "\n",
    "hardbreak": "\n",
    "hr": "* * *\n\n",
    "s_open": "(struck out: ",
    "s_close": ")",
    "thead_open": "[i]",
    "thead_close": "[/i]\n[list]\n",
    "table_close": "[/list]\n\n",
}


def to_bbcode(markdown: str) -> str:
    """A picture is a line that names its file, which the user attaches there."""
    written = "".join(_blocks(MarkdownIt("js-default").parse(markdown)))
    return re.sub(r"\n+(\[/quote\])|\n+(\n\[(?:\*|/list)\])", r"\1\2", written).rstrip() + "\n"


def _blocks(tokens: list[Token]) -> Iterable[str]:
    cells: list[str] | None = None
    for before, token in zip([*tokens[:1], *tokens], tokens, strict=False):
        if token.type == "tr_open":
            cells = []
        elif cells is None:
            yield _block(token)
        elif token.type == "inline":
            cells.append(_inline(token))
        elif token.type == "tr_close":
            yield _row(cells, heading=before.type == "th_close")
            cells = None


def _row(cells: list[str], heading: bool) -> str:
    if heading:
        return " · ".join(cells)
    return f"[*]{' · '.join(filter(None, [f'[b]{cells[0]}[/b]', *cells[1:]]))}\n"


def _block(token: Token) -> str:
    if token.type == "inline":
        return _inline(token)
    if token.type in ("fence", "code_block"):
        return f"[code]{_text(token.content.rstrip())}[/code]\n\n"
    major = token.tag in ("h1", "h2")
    if token.type == "heading_open":
        return "[b][u]" if major else "[b]"
    if token.type == "heading_close":
        return "[/u][/b]\n\n" if major else "[/b]\n\n"
    return _TAGS.get(token.type, "")


def _inline(parent: Token) -> str:
    written, linked = [], False
    for token in parent.children or ():
        if token.type == "link_open":
            linked = (address := str(token.attrs["href"])).startswith(_LINK_SCHEMES)
            written.append(f"[url={address}]" if linked else "")
        elif token.type == "link_close":
            written.append("[/url]" if linked else "")
        elif token.type == "image":
            file = unquote(str(token.attrs["src"])).rpartition("/")[2]
            written.append(_text(f"({token.content}: attach {file} here.)"))
        else:
            written.append(_TAGS.get(token.type) or _text(token.content))
    return "".join(written)


def _text(words: str) -> str:
    """BBCode has no escape, so an invisible character breaks what would be read as a tag."""
    return _LOOKS_LIKE_A_TAG.sub("[\u2060", words)
