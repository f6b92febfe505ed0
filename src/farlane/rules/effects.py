"""Carry out one effect of a table's row. ``rulebook/effects.py`` lists them."""

from collections.abc import Callable
from typing import NamedTuple

from farlane.dice.notation import dice
from farlane.dice.source import Ask, Source
from farlane.rulebook.effects import read_effect
from farlane.rules import crew, damage, distress, ledger, standing, stash, wandering
from farlane.rules.events import Consult, Context, moment
from farlane.rules.game import Game
from farlane.rules.pirates.encounters import Hail, pirate_mode
from farlane.rules.pirates.raids import Raid
from farlane.rules.recruiting import equipped, roll_member
from farlane.rules.sea import stores
from farlane.rules.step import Steps
from farlane.wording import count
from farlane.world.crew import Member, Rival
from farlane.world.money import CREDIT


class _Effect(NamedTuple):
    game: Game
    source: Source
    context: Context
    verb: str
    argument: str

    def amount(self, label: str, text: str = "") -> int:
        ask = Ask(f"effect.{self.verb}", label, self.context.audience, detail=self.context.reason)
        if self.verb in _ON_THE_MEMBER and (
            member := self.game.records.get(Member, self.context.member)
        ):
            ask = ask.about(member.name, self.context.reason)
        return self.source.roll(ask, dice(text or self.argument))

    def money(self, label: str) -> int:
        return self.amount(label) * CREDIT

    @property
    def reason(self) -> str:
        return self.context.reason or "Settled at the table"


def apply(text: str, context: Context, game: Game, source: Source) -> Steps:
    effect = _Effect(game, source, context, *read_effect(text))
    if effect.verb not in _ON_THE_MEMBER:
        return _ON_THE_GAME[effect.verb](effect) or ()
    member = game.records.get(Member, context.member)
    return (_ON_THE_MEMBER[effect.verb](effect, member) or ()) if member and not member.dead else ()


def _credits(e: _Effect) -> None:
    amount = e.money("Credits")
    ledger.post(e.game, e.source, e.reason, credits=max(amount, -e.game.company.credits))


def _debt(e: _Effect) -> None:
    amount = e.money("Debt")
    ledger.post(e.game, e.source, e.reason, debt=max(amount, -e.game.company.debt))


def _days(e: _Effect) -> None:
    if (days := e.amount("Days lost")) > 0:
        e.game.pass_days(days)
        e.source.tell(f"{count(days, 'day')} lost. It is day {e.game.clock.day}.")


def _crew_experience(e: _Effect) -> None:
    amount = e.amount("Experience")
    for member in e.game.fit:
        e.game.change(member, experience=crew.raised(member, "experience", amount, e.game.book))
    e.source.tell(f"Everyone fit gains {amount} experience.", kind="books")


def _recruit(e: _Effect) -> None:
    member = e.game.records.add(roll_member(e.game.book, e.source, e.game.living))
    e.source.tell(f"{member.name} joins the crew: {member.species}, {member.calling}.")


def _score(e: _Effect, member: Member, score: str, amount: str) -> None:
    title = score.capitalize()
    value = crew.raised(member, score, e.amount(title, amount), e.game.book)
    e.game.change(member, **{score: value})
    e.source.tell(
        f"{member.name}'s {title} is now {value}.",
        kind="books" if score == "experience" else "story",
    )


def _equip(e: _Effect, member: Member) -> None:
    e.game.records.put(equipped(member, e.argument, e.game.book))
    e.source.tell(f"{member.name} gains: {e.argument}.")


_ON_THE_GAME: dict[str, Callable[[_Effect], Steps | None]] = {
    "credits": _credits,
    "bill": lambda e: ledger.bill(e.game, e.source, e.reason, max(0, e.money("The bill"))),
    "debt": _debt,
    "plunder": lambda e: stash.plunder(e.game, e.source, e.reason),
    "days": _days,
    "hull": lambda e: damage.change_hull(e.game, e.source, e.amount("Hull")),
    "drive": lambda e: damage.damage_drive(e.game, e.source, e.amount("Drive damage")),
    "break": lambda e: damage.break_component(e.game, e.source, e.argument),
    "mend": lambda e: damage.mend_component(e.game, e.source),
    "stray": lambda e: wandering.stray(e.game, e.source, e.amount("How far off course")),
    "chart": lambda e: e.game.kind.learn_route(e.game, e.source),
    "tow": lambda e: distress.tow(e.game, e.source, max(0, e.money("The fee for the tow"))),
    "raid": lambda e: [Raid(e.context)],
    "pirates": lambda e: [Hail() if pirate_mode(e.game) == "auto" else Raid(e.context)],
    "provisions": lambda e: stores.change(e.game, e.source, e.amount("Days of provisions")),
    "heal": lambda e: crew.heal(e.game, e.source, e.amount("Turns of healing")),
    "crew-xp": _crew_experience,
    "recruit": _recruit,
    "item": lambda e: stash.gain(e.game, e.source, e.argument),
    "lose-item": lambda e: stash.lose_one(e.game, e.source),
    "break-item": lambda e: stash.set_one_broken(e.game, e.source, True),
    "fix-item": lambda e: stash.set_one_broken(e.game, e.source, False),
    "story": lambda e: standing.change_story_points(e.game, e.source, e.amount("Story points")),
    "rumour": lambda e: standing.hear_rumour(e.game, e.source),
    "rival": lambda e: standing.gain_rival(e.game, e.source, e.argument),
    "peace": lambda e: standing.make_peace(
        e.game, e.source, e.game.records.get(Rival, e.context.rival)
    ),
    "blacklist": lambda e: standing.blacklist(e.game, e.source),
    "pardon": lambda e: standing.pardon(e.game, e.source),
    "roll": lambda e: [Consult(e.argument, e.context)],
}

_ON_THE_MEMBER: dict[str, Callable[[_Effect, Member], Steps | None]] = {
    "injury": lambda e, member: moment(e.game, "injury", member.id),
    "hurt": lambda e, member: crew.hurt(e.game, e.source, member, e.amount("Turns of healing")),
    "die": lambda e, member: crew.die(e.game, e.source, member),
    "xp": lambda e, member: _score(e, member, "experience", e.argument),
    "score": lambda e, member: _score(e, member, *e.argument.split(" ", 1)),
    "equip": _equip,
}
