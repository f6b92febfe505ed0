"""Flying, turns, answers and free actions."""

from farlane.campaign.actions import crew, journal, money, questions, ship, travel, turns
from farlane.campaign.fields import read_choice
from farlane.campaign.file import Act
from farlane.rules.travel.drives import drives_aboard
from farlane.web.actions import Handler
from farlane.web.forms import Form

_AMOUNTS = {"days": "days", "hull": "hull", "experience": "crew-xp", "story_points": "story"}


def _fly(act: Act, form: Form) -> dict[str, str]:
    travel.fly(
        act,
        form.spots("path"),
        read_choice(form.text("drive"), "The drive", ("", *drives_aboard(act.game))) or None,
    )
    return {"via": ""}


def _roll_destination(act: Act, form: Form) -> dict[str, str]:
    travel.roll_destination(act)
    return {"at": ""}


def _throw(act: Act, form: Form) -> None:
    """Enter in an empty box leaves it to the computer."""
    if faces := form.text("faces").strip():
        questions.throw(act, faces)
    else:
        questions.roll(act)


def _settle(act: Act, form: Form) -> None:
    effects = [(f"{verb} {n}", 0) for name, verb in _AMOUNTS.items() if (n := form.number(name, 0))]
    effects += [(f"item {n.strip()}", 0) for n in form.text("items").split(",") if n.strip()]
    effects += [(f"rival {form.text('rival')}", 0)] * bool(form.text("rival").strip())
    effects += [(effect, 0) for effect in form.texts("effect")]
    effects += [
        (fate, int(id)) for id, fate in form.typed("fate.").items() if fate and id.isdecimal()
    ]
    settlement = questions.Settlement(
        text=form.text("text"),
        credits=act.game.book.unit.read(form.text("credits").strip() or "0"),
        effects=effects,
        procedure=form.text("procedure"),
    )
    questions.settle(act, settlement)


def _roll_freely(act: Act, form: Form) -> None:
    what = form.text("what").strip() or "2d6"
    journal.roll_into_journal(
        act, what, form.text("label"), secret=form.flag("secret"), applied=form.flag("applied")
    )


def _deal(act: Act, form: Form) -> None:
    dealing = read_choice(form.text("dealing"), "A dealing", tuple(money.DEALINGS))
    money.deal(act, dealing, form.text("amount"), form.text("reason"))


ACTIONS: dict[str, Handler] = {
    "fly": _fly,
    "roll-destination": _roll_destination,
    "turn": lambda act, form: turns.next_turn(act),
    "signal": lambda act, form: travel.signal(act),
    "roll": lambda act, form: questions.roll(act),
    "toss-up": lambda act, form: questions.toss_up(act),
    "throw": _throw,
    "choose": lambda act, form: questions.choose(act, form.text("option")),
    "play-round": lambda act, form: questions.play_on(act, "round"),
    "play-fight": lambda act, form: questions.play_on(act, "fight"),
    "skip": lambda act, form: questions.skip(act),
    "call-off": lambda act, form: questions.call_off(act, form.text("procedure")),
    "settle": _settle,
    "free-roll": _roll_freely,
    "move-ship": lambda act, form: travel.move_ship(act, form.spot()),
    "wait": lambda act, form: turns.pass_time(act, form.number("days"), form.text("reason")),
    "deal": _deal,
    "repair": lambda act, form: ship.repair(act, form.text("key")),
    "adrift": lambda act, form: travel.set_adrift(act),
    "anew": lambda act, form: crew.start_anew(act),
}
