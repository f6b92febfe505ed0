"""Gear, experience, and the way the table plays."""

from farlane.campaign.actions import crew, items, ship, turns
from farlane.campaign.file import Act
from farlane.web.actions import Handler
from farlane.web.forms import Form
from farlane.world.crew import Item, Member


def _chore(act: Act, form: Form) -> None:
    if "number" not in form:
        turns.add_chore(act, form.typed())
    elif form.flag("delete"):
        turns.remove_chore(act, form.number("number"))
    else:
        turns.edit_chore(act, form.number("number"), form.typed(), form.number("to", 0) or None)


ACTIONS: dict[str, Handler] = {
    "advance": lambda act, form: crew.advance(act, form.one(act.game, Member), form.text("score")),
    "hand-out": lambda act, form: items.hand_out(
        act, form.one(act.game, Item), form.one(act.game, Member, "member")
    ),
    "stow": lambda act, form: items.stow(act, form.one(act.game, Member), form.text("name")),
    "buy": lambda act, form: items.buy(act, form.text("name")),
    "sell": lambda act, form: items.sell(act, form.one(act.game, Item)),
    "fit": lambda act, form: ship.fit(act, form.text("name")),
    "strip": lambda act, form: ship.strip(act, f"#{form.number('number')}"),
    "by-hand": lambda act, form: turns.throw_by_hand(act, " ".join(form.texts("whose")).split()),
    "show-odds": lambda act, form: turns.show_odds(act, form.flag("shown")),
    "mode": lambda act, form: turns.set_mode(act, form.text("name"), form.text("mode")),
    "chore": _chore,
    "new-procedures": lambda act, form: turns.take_up(
        act, () if form.flag("none") else form.texts("wanted")
    ),
}
