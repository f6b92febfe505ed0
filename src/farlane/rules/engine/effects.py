"""Carry out one effect of a table's row.

``rulebook/effects.py`` lists the effects, and each feature registers what its own do.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from farlane.dice.notation import dice
from farlane.dice.source import Ask, Source
from farlane.rulebook.effects import VERBS, read_effect
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.game import Game
from farlane.rules.engine.registry import Registry
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.world.crew import Member
from farlane.world.money import CREDIT


class Effect(NamedTuple):
    game: Game
    source: Source
    context: EventContext
    verb: str
    argument: str
    subject: str = ""  # the name of the member whom it befalls
    skipped: bool = False

    def amount(self, label: str, text: str = "") -> int:
        """Roll its dice, unless the table has skipped them."""
        if self.skipped:
            return 0
        ask = Ask(f"effect.{self.verb}", label, self.context.audience, detail=self.context.reason)
        if self.subject:
            ask = ask.about(self.subject, self.context.reason).by(self.context.thrower)
        return self.source.roll(ask, dice(text or self.argument))

    def money(self, label: str) -> int:
        return self.amount(label) * CREDIT

    @property
    def reason(self) -> str:
        return self.context.reason or "Settled at the table"


Handler = Callable[[Effect], Steps | None]
MemberHandler = Callable[[Effect, Member], Steps | None]

EFFECTS = Registry[str, Handler]()


def register_effects(handlers: Mapping[str, Handler]) -> None:
    for verb, handler in handlers.items():
        EFFECTS.add(verb, handler)


def register_member_effects(handlers: Mapping[str, MemberHandler]) -> None:
    """These befall the member whom the row is about, unless that member is dead or ashore."""
    register_effects({verb: partial(_on_the_member, each) for verb, each in handlers.items()})


def _on_the_member(handler: MemberHandler, effect: Effect) -> Steps | None:
    member = effect.game.records.get(Member, effect.context.member)
    if member is None or member.dead or member.ashore:
        return ()
    return handler(effect._replace(subject=member.ref), member)


@register_step
class ApplyEffect(Step, frozen=True, tag="event.apply"):
    effect: str
    context: EventContext = EventContext()

    @property
    def applies_a_result(self) -> bool:
        return True

    def run(self, game: Game, source: Source) -> Steps:
        effect = Effect(game, source, self.context, *read_effect(self.effect))
        return EFFECTS[effect.verb](effect) or ()

    def skip(self, game: Game, source: Source) -> Steps:
        verb, argument = read_effect(self.effect)
        if not VERBS[verb].dice_are_its_price:
            return ()
        return EFFECTS[verb](Effect(game, source, self.context, verb, argument, skipped=True)) or ()
