"""Make links of the names on a page. ``world/name_links.py`` marks them as they are worded."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, wraps
from html import unescape
from typing import Protocol, TypeVar

from markupsafe import escape
from starlette.responses import HTMLResponse, Response

from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.web.addresses import address_for
from farlane.world.name_links import CODE_LENGTH, MARK, NameLink, marking_names

_TAG = re.compile(r"(<[^>]*>)")
_NO_LINKS_IN = ("a", "button", "textarea", "select", "datalist", "label", "title", "svg")
_WATCHED_TAG = re.compile(rf"<(/?)({'|'.join(_NO_LINKS_IN)}|summary)[\s>]")


class _HasAGame(Protocol):
    @property
    def game(self) -> Game: ...


Visit = TypeVar("Visit", bound=_HasAGame)


def with_name_links(view: Callable[[Visit], Response]) -> Callable[[Visit], Response]:
    """For a view that gives a page. Its links lead only to what its ``game`` knows."""

    @wraps(view)
    def linked(visit: Visit) -> Response:
        try:
            with marking_names() as codes:
                response = view(visit)
        except Refusal as refusal:
            refusal.args = (MARK.sub("", str(refusal)),)
            raise
        if not codes:
            return response
        html = _Linker(visit.game, codes).linked(bytes(response.body).decode())
        return HTMLResponse(html, response.status_code)

    return linked


class _Linker:
    def __init__(self, game: Game, codes: dict[NameLink, str]) -> None:
        self._links = {code: link for link, code in codes.items()}
        self._address = cache(lambda key: address_for(game, key))
        self._within: Counter[str] = Counter()

    def linked(self, html: str) -> str:
        """Templates escape every < and > of users' text, so these are all our own tags."""
        parts = _TAG.split(html)
        for number, part in enumerate(parts):
            if number % 2 and (tag := _WATCHED_TAG.match(part)):
                self._within[tag[2]] += -1 if tag[1] else 1
            if not part.isascii() and MARK.search(part):
                plain = number % 2 or any(self._within[name] for name in _NO_LINKS_IN)
                parts[number] = MARK.sub("", part) if plain else self._text(part)
        return "".join(parts)

    def _text(self, html: str) -> str:
        pieces, done = [], 0
        for mark in MARK.finditer(html):
            pieces.append(self._ending_in_a_link(html[done : mark.start()], mark[0]))
            done = mark.end()
        linked = "".join([*pieces, html[done:]])
        # One element, so that a flex box does not spread the words and their links apart.
        return f'<span class="linked">{linked}</span>' if "<" in linked else linked

    def _ending_in_a_link(self, html: str, mark: str) -> str:
        if (link := self._links.get(mark[:CODE_LENGTH])) is None:
            return html
        text, address = unescape(html), self._address(link.key)
        before, name = text[: -len(link.words)], text[-len(link.words) :]
        if not address or name.lower() != link.words.lower():
            return html
        # A fold's title is a button to a screen reader, and may not hold a link.
        tag, attribute = ("span", "data-href") if self._within["summary"] else ("a", "href")
        stop = ' tabindex="-1"' if tag == "a" else ""
        opening = f'<{tag} class="name" {attribute}="{escape(address)}"{stop}>'
        return f"{escape(before)}{opening}{escape(name)}</{tag}>"
