"""The crew, its experience and its items."""

from typing import Any

from farlane.campaign.actions import crew, items
from farlane.formats.crew.reader import read_crew
from farlane.formats.crew.workbook import crew_text
from farlane.rules.engine.game import Game
from farlane.web.forms import Form, Handler
from farlane.world.crew import Item, Member


def preview(game: Game, form: Form) -> dict[str, Any]:
    sheet = form.pasted_sheet(crew_text)
    listed = read_crew(sheet.text, game.book)
    listed.report[:0] = sheet.remarks
    for member in listed.members:
        crew.check_skills(member, game.book)
    return {"crew": listed, "game": game}


def _quantity(form: Form) -> int:
    return form.number("quantity", 1)


ACTIONS: dict[str, Handler] = {
    "roll-member": lambda act, form: crew.roll_member(act),
    "roll-crew": lambda act, form: crew.roll_crew(act),
    "enlist": lambda act, form: crew.enlist_typed(
        act,
        read_crew(form.pasted_sheet(crew_text).text, act.game.book).members,
        replace=form.flag("replace"),
    ),
    "advance": lambda act, form: crew.advance(act, form.one(act.game, Member), form.text("score")),
    "anew": lambda act, form: crew.start_anew(act),
    "hand-out": lambda act, form: items.hand_out(
        act, form.one(act.game, Item), form.one(act.game, Member, "member"), _quantity(form)
    ),
    "stow": lambda act, form: items.stow(act, form.one(act.game, Item), _quantity(form)),
    "buy": lambda act, form: items.buy(act, form.text("name")),
    "sell": lambda act, form: items.sell(act, form.one(act.game, Item), _quantity(form)),
}
