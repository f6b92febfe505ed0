"""Play a turn, pass time, and choose which steps are played and whose dice are thrown."""

from farlane.campaign.actions import turns
from farlane.campaign.file import Act
from farlane.web.forms import Form, Handler


def _turn(act: Act, form: Form) -> None:
    turns.settle_style(act, form.text("style"))
    turns.next_turn(act)


def _chore(act: Act, form: Form) -> None:
    if "number" not in form:
        turns.add_chore(act, form.typed())
    elif form.flag("delete"):
        turns.remove_chore(act, form.number("number"))
    else:
        turns.edit_chore(act, form.number("number"), form.typed(), form.number("to", 0) or None)


ACTIONS: dict[str, Handler] = {
    "turn": _turn,
    "style": lambda act, form: turns.set_style(act, form.text("style")),
    "wait": lambda act, form: turns.pass_time(act, form.number("days"), form.text("reason")),
    "by-hand": lambda act, form: turns.throw_by_hand(act, " ".join(form.texts("whose")).split()),
    "show-odds": lambda act, form: turns.show_odds(act, form.flag("shown")),
    "ask-who": lambda act, form: turns.ask_who_throws(act, form.flag("asked")),
    "mode": lambda act, form: turns.set_mode(act, form.text("name"), form.text("mode")),
    "chore": _chore,
    "new-procedures": lambda act, form: turns.take_up(
        act, () if form.flag("none") else form.texts("wanted")
    ),
}
