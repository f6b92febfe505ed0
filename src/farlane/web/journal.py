"""The journal as a story, writing and rolling into it, its chapters, and what is set aside."""

import time

from starlette.responses import Response

from farlane.campaign import journal
from farlane.campaign.actions import journal as actions
from farlane.campaign.actions import records, report
from farlane.campaign.file import Act
from farlane.campaign.journal import Prose
from farlane.campaign.players_view import players_game
from farlane.campaign.scenes import open_story
from farlane.campaign.writing import WrittenPassage
from farlane.publish.report import contents, recap
from farlane.publish.report.chapters import chapters_of
from farlane.web.endpoints import PageRequest, page_route
from farlane.web.forms import Form, Handler
from farlane.web.name_links import with_name_links

_PAGE = 120
_CHAPTERS_ON_A_PAGE = 8
_BREAK_SECONDS = 4 * 3600


@with_name_links
def _journal(visit: PageRequest) -> Response:
    """``entry`` names the one to open at."""
    query, db = visit.query, visit.campaign.db
    wanted, before = query.number("entry", 0), query.number("before", 0)
    if wanted and not before and wanted + _PAGE // 2 < journal.story_end(db):
        before = wanted + _PAGE // 2
    named = journal.read(db, 1, before=wanted + 1) if wanted > 0 else []
    names_an_edit = any(entry.kind == "edit" for entry in named)
    entries = journal.read(
        db,
        _PAGE + 1,
        before=before or None,
        search=query.text("search").strip(),
        edits=query.flag("edits") or bool(query.text("search")) or names_an_edit,
    )
    return visit.page(
        "journal.html",
        entries=entries[-_PAGE:],
        earlier=len(entries) > _PAGE,
        later=bool(before),
        named=named[0].id if named else None,
        set_aside=len(visit.game.records.all(WrittenPassage)),
    )


def _set_aside(visit: PageRequest) -> Response:
    return visit.page("set_aside.html", passages=visit.game.records.all(WrittenPassage)[::-1])


def _chapters(visit: PageRequest) -> Response:
    story, before = open_story(visit.campaign.db), visit.query.number("before", 0)
    chapters = chapters_of(players_game(visit.game), story)
    chapters = [chapter for chapter in chapters if not before or chapter.number < before]
    shown = [(c, contents.scenes_of(c, story.cuts)) for c in chapters[-_CHAPTERS_ON_A_PAGE:]]
    return visit.page(
        "chapters.html",
        chapters=[(c, scenes) for c, scenes in shown if scenes or c.episodes or c.retitled],
        earlier=shown[0][0].number if len(chapters) > len(shown) else 0,
    )


def _recap(visit: PageRequest) -> Response:
    """It is read out at the table, so it is the players'. ``away`` asks for it only after a break.

    That is the seconds since this browser had the campaign open or, if it never did, nothing.
    """
    if "away" in visit.query:
        unchanged = int(time.time() - visit.path.stat().st_mtime)
        away = visit.query.number("away") if visit.query.text("away") else unchanged
        if away < _BREAK_SECONDS or not journal.story_end(visit.campaign.db):
            return Response(status_code=204)
    so_far = recap.story_so_far(visit.campaign, visit.game, players=True)
    return visit.page("parts/recap_text.html", so_far=so_far, headings=recap.HEADINGS)


routes = [
    page_route("journal", _journal),
    page_route("chapters", _chapters),
    page_route("recap", _recap),
    page_route("set-aside", _set_aside),
]


def _write(act: Act, form: Form) -> None:
    after = form.number("after") if "after" in form else None
    text, secret = form.text("text"), form.flag("secret")
    actions.write(act, text, picture=form.picture(), secret=secret, after=after)


def _rewrite(act: Act, form: Form) -> None:
    records.edit(act, form.one(act.game, Prose), form.typed())
    if (picture := form.picture()) or form.flag("no_picture"):
        actions.set_picture(act, form.one(act.game, Prose), picture)


def _roll_freely(act: Act, form: Form) -> None:
    what = form.text("pick") or form.text("what").strip() or "2d6"
    secret, applied = form.flag("secret"), form.flag("applied")
    actions.roll_into_journal(act, what, form.text("label"), secret=secret, applied=applied)


def _cut(act: Act, form: Form) -> None:
    chapters = chapters_of(players_game(act.game), open_story(act.db))
    scenes = contents.scene_titles(chapters, form.texts("scene"))
    report.cut(act, scenes, form.flag("put_back"))


ACTIONS: dict[str, Handler] = {
    "cut-scene": _cut,
    "retitle-chapter": lambda act, form: report.retitle(
        act, form.number("entry"), form.text("title")
    ),
    "write": _write,
    "rewrite": _rewrite,
    "put-back": lambda act, form: actions.put_back(act, form.number("id")),
    "free-roll": _roll_freely,
}
