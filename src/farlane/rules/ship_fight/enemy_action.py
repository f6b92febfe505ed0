"""An enemy's action in a ship fight: its shot, the saving throw, and the components lost."""

from enum import Enum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Source
from farlane.rules.ship_fight.state import (
    Defence,
    EnemyState,
    FightState,
    Matchup,
    set_bits,
    with_enemy,
)
from farlane.wording import count
from farlane.world.pirates import EnemyHit

COMPONENT = Ask("fight.component", "Where the damage falls", Audience.SHIP)


class EnemyResult(Struct, frozen=True):
    """What came of an enemy's action."""

    aimed: bool = False
    loss: int = 0  # of Hull
    breaks: int = 0  # components, still to be picked
    disables: int = 0  # the bits of components destroyed outright
    fatal: bool = False
    hit: EnemyHit | None = None  # if the action is not over

    def after(self, state: FightState) -> FightState:
        if self.fatal:
            return replace(state, ending="destroyed", hit=None)
        foes, number = state.foes, state.waiting[0]
        if (foe := foes[number]).aimed != self.aimed:
            foes = with_enemy(foes, number, EnemyState(foe.hits, self.aimed, foe.engines))
        return replace(
            state,
            hull=max(0, state.hull - self.loss),
            working=state.working & ~self.disables,
            foes=foes,
            waiting=state.waiting if self.hit else state.waiting[1:],
            hit=self.hit,
            breaking=self.breaks,
        )


class ComponentLoss(Struct, frozen=True):
    working: int  # the components that are left

    def after(self, state: FightState) -> FightState:
        return replace(state, working=self.working, breaking=state.breaking - 1)


class _Shot(Enum):
    MISS = "A miss"
    HIT = "A hit"
    CRITICAL = "A hit, and a bad one"


def enemy_action(result: EnemyResult, *rest: Any) -> EnemyResult:
    result = enemy_part(result, *rest)
    return enemy_part(result, *rest) if result.hit else result


def enemy_part(
    before: EnemyResult,
    name: str,
    damage: int,
    last: bool,
    defence: Defence,
    has_hull: bool,
    matchup: Matchup,
    source: Source,
) -> EnemyResult:
    """Its shot, or the saving throw. ``last`` is for an enemy that the crew is coupling with."""
    rules, words, aimed = matchup.rules, matchup.words, before.aimed
    if hit := before.hit:
        loss, breaks = _saving_throw(damage, defence.armour, matchup, source)
        if hit.at_engines and (breaks or hit.critical):
            return EnemyResult(loss=loss, disables=matchup.engines)
        return EnemyResult(loss=loss, breaks=breaks + hit.critical)
    at_engines = matchup.intent == "board" and not last
    if at_engines and not defence.engines:
        return EnemyResult(aimed)
    if at_engines and not aimed:
        source.tell(f"{name} takes aim at your {words.engines}.")
        return EnemyResult(aimed=True)
    modifier = aimed * rules.aim_bonus + last * rules.last_attack_modifier
    modifier += at_engines * rules.engines_modifier
    label = f"{name} fires at your {words.engines}" if at_engines else f"{name} fires"
    shot = _enemy_shot(label, modifier, defence.hit_on, matchup, source)
    if shot is _Shot.MISS:
        return EnemyResult()
    if not has_hull:
        return EnemyResult(fatal=True)
    return EnemyResult(hit=EnemyHit(shot is _Shot.CRITICAL, at_engines))


def _enemy_shot(label: str, modifier: int, needed: int, matchup: Matchup, source: Source) -> _Shot:
    rules = matchup.rules

    def classify(total: int) -> _Shot:
        if total < needed:
            return _Shot.MISS
        critical = not rules.critical_on_save and total - modifier >= rules.critical_on
        return _Shot.CRITICAL if critical else _Shot.HIT

    ask = Ask("fight.enemy-shot", f"{label}, against {needed}", Audience.ENEMY)
    dice = rules.enemy_shot_dice + modifier
    return source.roll_grouped(ask, dice, classify, lambda shot: shot.value)


def _saving_throw(damage: int, armour: int, matchup: Matchup, source: Source) -> tuple[int, int]:
    """The Hull lost, and the number of components."""
    rules = matchup.rules
    modifier = damage * rules.save_adds_damage - armour
    fails_on = matchup.toughness + rules.save_holds_on_tie

    def harm(total: int) -> tuple[int, int]:
        critical = rules.critical_on_save and total - modifier >= rules.critical_on
        return max(0, total), (total >= fails_on) + critical

    label = f"Saving throw, which fails on {fails_on}+"
    detail = "Throw low. The total is the Hull lost, and if it fails a component is lost too."
    ask = Ask("fight.save", label, Audience.SHIP, detail=detail)
    return source.roll_grouped(ask, rules.save_dice + modifier, harm, _describe_harm)


def _describe_harm(harm: tuple[int, int]) -> str:
    loss, breaks = harm
    return f"{loss} Hull and {count(breaks, 'component')}" if breaks else f"Saved: {loss} Hull"


def lose_component(working: int, matchup: Matchup, source: Source) -> ComponentLoss:
    if not working:
        return ComponentLoss(working)
    lost = source.pick(COMPONENT, set_bits(working), matchup.part_names.__getitem__)
    return ComponentLoss(working & ~(1 << lost))
