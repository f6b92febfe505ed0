"""Users' Markdown as HTML. Raw HTML stays text, and nothing is loaded from elsewhere."""

from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup


@cache
def _reader() -> MarkdownIt:
    return MarkdownIt("js-default", {"breaks": True}).disable("image")


def to_html(text: str) -> Markup:
    return Markup(_reader().render(text))
