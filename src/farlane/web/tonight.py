"""The referee's page for tonight."""

from starlette.responses import Response

from farlane.library.tonight import tonight_of
from farlane.web.endpoints import PageRequest, page_route
from farlane.web.name_links import with_name_links


@with_name_links
def _tonight(visit: PageRequest) -> Response:
    return visit.page("tonight.html", tonight=tonight_of(visit.game))


routes = [page_route("tonight", _tonight)]
