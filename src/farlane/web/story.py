"""The journal as a story."""

from starlette.responses import Response

from farlane.campaign import journal
from farlane.web.visits import Visit, showing

_PAGE = 120


def _story(visit: Visit) -> Response:
    query = visit.query
    entries = journal.read(
        visit.campaign.db,
        _PAGE + 1,
        before=query.number("before", 0) or None,
        search=query.text("search").strip(),
        edits=query.flag("edits") or bool(query.text("search")),
    )
    return visit.page("story.html", entries=entries[-_PAGE:], earlier=len(entries) > _PAGE)


routes = [showing("journal", _story)]
