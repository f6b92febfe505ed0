"""The journal as a story, and the writing that is set aside."""

from starlette.responses import Response

from farlane.campaign import journal
from farlane.campaign.writing import Passage
from farlane.web.endpoints import PageRequest, page_route

_PAGE = 120


def _story(visit: PageRequest) -> Response:
    query = visit.query
    entries = journal.read(
        visit.campaign.db,
        _PAGE + 1,
        before=query.number("before", 0) or None,
        search=query.text("search").strip(),
        edits=query.flag("edits") or bool(query.text("search")),
    )
    return visit.page(
        "story.html",
        entries=entries[-_PAGE:],
        earlier=len(entries) > _PAGE,
        set_aside=len(visit.game.records.all(Passage)),
    )


def _set_aside(visit: PageRequest) -> Response:
    return visit.page("set_aside.html", passages=visit.game.records.all(Passage)[::-1])


routes = [page_route("journal", _story), page_route("set-aside", _set_aside)]
