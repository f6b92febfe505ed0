"""The manual, which is the project's ``docs`` folder, as pages of the app."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from farlane.campaign.search_words import Query
from farlane.web.endpoints import page_for

CONTENTS = "README.md"

_PACKAGE = Path(__file__).parents[1]
# A wheel and the bundled program hold a copy. In a checkout it is beside the source.
FOLDER = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parents[1] / "docs"
_FOR_PROGRAMMERS = ("commands.md", "python.md", "architecture.md", "performance.md")
_MOST_FOUND = 25
_EXCERPT = 200


class Section(NamedTuple):
    anchor: str
    heading: str
    paragraphs: list[str]


class ManualPage(NamedTuple):
    html: Markup
    sections: list[Section]

    @property
    def title(self) -> str:
        return self.sections[0].heading


class ManualHit(NamedTuple):
    address: str
    page: str
    heading: str
    excerpt: str


@cache
def files() -> dict[str, Path]:
    """Only these are served, so no address can lead out of the folder."""
    found = (file for file in FOLDER.rglob("*") if file.suffix in (".md", ".png"))
    return {file.relative_to(FOLDER).as_posix(): file for file in sorted(found)}


@cache
def manual_page(name: str) -> ManualPage:
    """Headings get the anchors that GitHub gives them, so that one link works in both."""
    reader, sections, used = MarkdownIt("js-default"), list[Section](), Counter[str]()
    tokens = reader.parse(files()[name].read_text(encoding="utf-8"))
    for before, token in pairwise(tokens):
        if before.type == "table_open" or token.type == "fence":  # they may scroll sideways
            (token if token.type == "fence" else before).attrSet("tabindex", "0")
        if token.type != "inline":
            continue
        words = "".join(
            child.content or " " * ("break" in child.type) for child in token.children or ()
        )
        if before.type == "heading_open":
            slug = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            before.attrSet("id", anchor := f"{slug}-{used[slug]}" if used[slug] else slug)
            used[slug] += 1
            sections.append(Section(anchor, words, []))
        else:
            sections[-1].paragraphs.append(words)
    return ManualPage(Markup(reader.renderer.render(tokens, reader.options, {})), sections)


def search(typed: str) -> list[ManualHit]:
    """The sections that have every word. Those with them in a heading come first."""
    query = Query(typed)
    hits = query.words_found
    ranked = []
    for name in (name for name in files() if name.endswith(".md") and name != CONTENTS):
        page = manual_page(name)
        for anchor, heading, paragraphs in page.sections:
            if query.fits(page.title, heading, *paragraphs):
                best = max(paragraphs, key=lambda text: (hits(text), len(text) > 30), default="")
                excerpt = shorten(best, _EXCERPT, placeholder=" …")
                rank = name in _FOR_PROGRAMMERS, -hits(heading), -hits(page.title), -hits(best)
                ranked.append((rank, ManualHit(f"{name}#{anchor}", page.title, heading, excerpt)))
    return [found for _, found in sorted(ranked)[:_MOST_FOUND]]


def _manual(request: Request) -> Response:
    name, query = request.path_params["name"] or CONTENTS, request.query_params.get("q", "").strip()
    if name not in files():
        raise HTTPException(404)
    if name.endswith(".png"):
        return FileResponse(files()[name], media_type="image/png")
    found = search(query) if query else []
    return page_for(request, "manual.html", shown=manual_page(name), query=query, found=found)


routes = [Route("/manual/{name:path}", _manual)]
