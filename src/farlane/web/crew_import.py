"""Preview a crew list, and bring it in with the preview's corrections."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from farlane.campaign.actions import crew_import
from farlane.campaign.fields import fields_of
from farlane.campaign.file import Act, open_campaign
from farlane.formats.crew.reader import read_crew
from farlane.formats.crew.workbook import crew_text
from farlane.web.endpoints import file_of
from farlane.web.forms import Form, Handler
from farlane.web.rendering import html
from farlane.world.crew import STATS, Member
from farlane.world.crew_list import CrewList


def _corrected(listed: CrewList, form: Form) -> CrewList:
    """The form sends only what was changed. It may be about something since cut from the text."""
    typed = {key: text for key, text in form.typed().items() if listed.thing_for(key)}
    return crew_import.corrected(listed, typed)


def preview(request: Request, form: Form) -> Response:
    """The boxes hold what was read, and the page puts the corrections back in them."""
    with open_campaign(file_of(request)) as campaign, campaign.reading() as game:
        sheet = form.pasted_sheet(crew_text)
        read = read_crew(sheet.text, game.book)
        crew_import.add_leavers(game, read, campaign.with_seats)
        listed = _corrected(read, form)
        page = html(
            "parts/crew_preview.html",
            game=game,
            read=read,
            sheet_remarks=sheet.remarks,
            faults={each.key: crew_import.faults_of(game, each) for each in listed.things},
            guesses={each.key: crew_import.guesses_about(each) for each in listed.things},
            changes=crew_import.changes(game, listed),
            dead=[member.name for member in game.records.all(Member) if member.dead],
            member_fields=fields_of(Member),
            stats=STATS,
            totals=crew_import.TOTALS,
            totals_now=crew_import.totals_now(game),
        )
        return JSONResponse({"preview": page})


def _bring_in(act: Act, form: Form) -> None:
    listed = read_crew(form.pasted_sheet(crew_text).text, act.game.book)
    crew_import.add_leavers(act.game, listed, ())
    for leaver in listed.all("leaver"):  # only those whom the preview showed, and ticked
        leaver.use = form.flag(f"remove.{leaver.values['id']}")
    crew_import.bring_in(act, _corrected(listed, form), replace=form.flag("replace"))


ACTIONS: dict[str, Handler] = {"enlist": _bring_in}
