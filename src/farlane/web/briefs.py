"""The brief on a place's tab."""

from farlane.campaign.actions import briefs
from farlane.campaign.file import Act
from farlane.campaign.record_lookup import by_id
from farlane.web.forms import Form, Handler
from farlane.world.chart import Place


def _place(act: Act, form: Form) -> Place:
    return by_id(act.game, Place, form.number("id"))


ACTIONS: dict[str, Handler] = {
    "edit-brief": lambda act, form: briefs.edit(act, _place(act, form), form.typed()),
    "reroll-brief": lambda act, form: briefs.reroll(act, _place(act, form)),
    "take-on-trouble": lambda act, form: briefs.take_on(act, _place(act, form)),
}
