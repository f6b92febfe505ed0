"""The journal as a story, writing and rolling into it, and the writing that is set aside."""

from starlette.responses import Response

from farlane.campaign import journal
from farlane.campaign.actions import journal as actions
from farlane.campaign.file import Act
from farlane.campaign.writing import Passage
from farlane.web.endpoints import PageRequest, page_route
from farlane.web.forms import Form, Handler

_PAGE = 120


def _journal(visit: PageRequest) -> Response:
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


routes = [page_route("journal", _journal), page_route("set-aside", _set_aside)]


def _write(act: Act, form: Form) -> None:
    after = form.number("after") if "after" in form else None
    text, secret = form.text("text"), form.flag("secret")
    actions.write(act, text, picture=form.picture(), secret=secret, after=after)


def _roll_freely(act: Act, form: Form) -> None:
    what = form.text("what").strip() or "2d6"
    secret, applied = form.flag("secret"), form.flag("applied")
    actions.roll_into_journal(act, what, form.text("label"), secret=secret, applied=applied)


ACTIONS: dict[str, Handler] = {
    "write": _write,
    "put-back": lambda act, form: actions.put_back(act, form.number("id")),
    "free-roll": _roll_freely,
}
