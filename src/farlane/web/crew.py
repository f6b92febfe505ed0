"""The crew, its experience and its items."""

from farlane.campaign.actions import crew, items
from farlane.web.forms import Form, Handler
from farlane.world.crew import Item, Member


def _quantity(form: Form) -> int:
    return form.number("quantity", 1)


ACTIONS: dict[str, Handler] = {
    "roll-member": lambda act, form: crew.roll_member(act),
    "roll-crew": lambda act, form: crew.roll_crew(act),
    "advance": lambda act, form: crew.advance(act, form.one(act.game, Member), form.text("score")),
    "anew": lambda act, form: crew.start_anew(act),
    "hand-out": lambda act, form: items.hand_out(
        act, form.one(act.game, Item), form.one(act.game, Member, "member"), _quantity(form)
    ),
    "stow": lambda act, form: items.stow(act, form.one(act.game, Item), _quantity(form)),
    "buy": lambda act, form: items.buy(act, form.text("name")),
    "sell": lambda act, form: items.sell(act, form.one(act.game, Item), _quantity(form)),
}
