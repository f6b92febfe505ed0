"""The players' app on a loopback socket, with a client for each seat."""

import html
import re
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import httpx2 as httpx

import farlane
from farlane.web.player_server import PlayerServer
from support.pages import Pages

TABS = ("place", "journal", "sheet", "notebook", "story", "standing", "crew", "ship", "trade")


def as_read(page):
    """Without its escapes, or the links that are put round names."""
    return html.unescape(re.sub(r'<(a|span) class="name"[^>]*>(.*?)</\1>', r"\2", page))


class Phone:
    def __init__(self, client, link):
        self.client, self.link = client, link

    def get(self, address="", **query):
        return self.client.get(self.link + address, params=query)

    def reads(self, *tabs, **query):
        pages = [self.get(tab=tab, **query) for tab in tabs or TABS]
        assert not any(page.is_server_error for page in pages)  # or it would seem to keep secrets
        return " ".join(as_read(page.text) for page in pages)

    def do(self, action, **form):
        form = {"revision": self.get("revision").text, **form}
        return self.client.post(f"{self.link}do/{action}", data=form)

    def edit(self, revision=None, **fields):
        seen = {"revision": revision} if revision else {}
        return self.do("sheet", **seen, **{f"f.{name}": text for name, text in fields.items()})


@contextmanager
def sharing(file, *given):
    """Yields the campaign, the referee's pages, the plain link, and each seat by its name."""
    server, campaign = PlayerServer(any_port=True), farlane.open(file)
    with ExitStack() as stack:
        server.start(file, "127.0.0.1")
        stack.callback(server.stop)
        client = stack.enter_context(httpx.Client(timeout=30))
        seats = campaign.seats(give=list(given)).seats
        yield SimpleNamespace(
            file=file,
            server=server,
            campaign=campaign,
            referee=Pages(file, broadcast=server),
            plain=Phone(client, server.link),
            ids={member.name: member.id for member in campaign.crew().members},
            **{seat.member.lower(): Phone(client, seat.link) for seat in seats},
        )
