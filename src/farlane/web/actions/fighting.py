"""Starting and overruling fights."""

from farlane.campaign.actions import fighting
from farlane.campaign.file import Act
from farlane.web.actions import Handler
from farlane.web.forms import Form


def _ship_fight(act: Act, form: Form) -> None:
    fighting.ship_fight(
        act,
        fighting.read_hulls(form.text("hulls")),
        damage=form.number("damage", act.game.book.pirates.gun_damage),
        intent=form.text("intent"),
        aimed=form.flag("aimed"),
        surprised=form.flag("surprised"),
    )


def _deck_fight(act: Act, form: Form) -> None:
    terms = {name: form.flag(name) for name in ("ashore", "attacking", "pirates")}
    fighting.deck_fight(act, form.text("foes").splitlines(), form.text("title"), **terms)


ACTIONS: dict[str, Handler] = {
    "encounter": lambda act, form: fighting.encounter(act, form.text("attitude")),
    "ship-fight": _ship_fight,
    "duel": lambda act, form: fighting.duel(
        act, form.text("first"), form.text("second"), form.flag("earnest")
    ),
    "deck-fight": _deck_fight,
    "enemy": lambda act, form: fighting.edit_enemy(act, form.number("number"), form.typed()),
    "fighter": lambda act, form: fighting.edit_fighter(act, form.number("number"), form.typed()),
}
