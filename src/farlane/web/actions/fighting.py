"""Starting and overruling fights."""

from farlane.campaign.actions import fights
from farlane.campaign.file import Act
from farlane.web.actions import Handler
from farlane.web.forms import Form


def _ship_fight(act: Act, form: Form) -> None:
    fights.ship_fight(
        act,
        fights.read_hulls(form.text("hulls")),
        damage=form.number("damage", act.game.book.pirates.gun_damage),
        intent=form.text("intent"),
        aimed=form.flag("aimed"),
        surprised=form.flag("surprised"),
    )


def _deck_fight(act: Act, form: Form) -> None:
    terms = {name: form.flag(name) for name in ("ashore", "attacking", "pirates")}
    fights.deck_fight(act, form.text("foes").splitlines(), form.text("title"), **terms)


ACTIONS: dict[str, Handler] = {
    "encounter": lambda act, form: fights.encounter(act, form.text("attitude")),
    "ship-fight": _ship_fight,
    "duel": lambda act, form: fights.duel(
        act, form.text("first"), form.text("second"), form.flag("earnest")
    ),
    "deck-fight": _deck_fight,
    "enemy": lambda act, form: fights.edit_enemy(act, form.number("number"), form.typed()),
    "fighter": lambda act, form: fights.edit_fighter(act, form.number("number"), form.typed()),
}
