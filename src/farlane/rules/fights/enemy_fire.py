"""An enemy's action, and what a hit does to the crew's ship."""

from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Source
from farlane.rules.fights.matchup import Defence, Matchup
from farlane.rules.fights.state import Foe, State, bits, with_foe
from farlane.wording import count

COMPONENT = Ask("fight.component", "Component destroyed", Audience.SHIP)


class _Shot(Enum):
    MISS = "A miss"
    HIT = "A hit"
    CRITICAL = "A hit, and a bad one"


class Blow(Struct, frozen=True):
    """What came of an enemy's action."""

    aimed: bool = False
    loss: int = 0  # of Hull
    breaks: int = 0  # components, still to be picked
    disables: int = 0  # the bits of components destroyed outright
    fatal: bool = False

    def after(self, state: State) -> State:
        if self.fatal:
            return replace(state, ending="destroyed")
        foes, number = state.foes, state.waiting[0]
        if (foe := foes[number]).aimed != self.aimed:
            foes = with_foe(foes, number, Foe(foe.hits, self.aimed, foe.engines))
        return replace(
            state,
            hull=max(0, state.hull - self.loss),
            working=state.working & ~self.disables,
            foes=foes,
            waiting=state.waiting[1:],
            breaking=self.breaks,
        )


def enemy_action(
    name: str,
    damage: int,
    aimed: bool,
    last: bool,
    defence: Defence,
    has_hull: bool,
    matchup: Matchup,
    source: Source,
) -> Blow:
    """``last`` is the last attack of an enemy that the crew is coupling with."""
    rules, words = matchup.rules, matchup.words
    at_engines = matchup.intent == "board" and not last
    if at_engines and not defence.engines:
        return Blow(aimed)
    if at_engines and not aimed:
        source.tell(f"{name} takes aim at your {words.engines}.")
        return Blow(aimed=True)
    modifier = aimed * rules.aim_bonus + last * rules.last_attack_modifier
    modifier += at_engines * rules.engines_modifier
    label = f"{name} fires at your {words.engines}" if at_engines else f"{name} fires"
    shot = _fire(label, modifier, defence.hit_on, matchup, source)
    if shot is _Shot.MISS:
        return Blow()
    if not has_hull:
        return Blow(fatal=True)
    loss, breaks = _save(damage, defence.armour, matchup, source)
    breaks += shot is _Shot.CRITICAL
    if at_engines and breaks:
        return Blow(loss=loss, disables=matchup.engines)
    return Blow(loss=loss, breaks=breaks)


def _fire(label: str, modifier: int, needed: int, matchup: Matchup, source: Source) -> _Shot:
    rules = matchup.rules

    def result(total: int) -> _Shot:
        if total < needed:
            return _Shot.MISS
        critical = not rules.critical_on_save and total - modifier >= rules.critical_on
        return _Shot.CRITICAL if critical else _Shot.HIT

    ask = Ask("fight.enemy-shot", f"{label}, against {needed}", Audience.ENEMY)
    return source.classed(ask, rules.enemy_shot_dice + modifier, result, lambda shot: shot.value)


def _save(damage: int, armour: int, matchup: Matchup, source: Source) -> tuple[int, int]:
    """The Hull lost, and the number of components."""
    rules = matchup.rules
    modifier = damage * rules.save_adds_damage - armour
    fails_on = matchup.toughness + rules.save_holds_on_tie

    def harm(total: int) -> tuple[int, int]:
        critical = rules.critical_on_save and total - modifier >= rules.critical_on
        return max(0, total), (total >= fails_on) + critical

    ask = Ask("fight.save", f"Saving throw, which fails on {fails_on}+", Audience.SHIP)
    return source.classed(ask, rules.save_dice + modifier, harm, _in_words)


def _in_words(harm: tuple[int, int]) -> str:
    loss, breaks = harm
    return f"{loss} Hull and {count(breaks, 'component')}" if breaks else f"Saved: {loss} Hull"


class Breakage(Struct, frozen=True):
    working: int

    def after(self, state: State) -> State:
        return replace(state, working=self.working, breaking=state.breaking - 1)


def lose_component(working: int, matchup: Matchup, source: Source) -> Breakage:
    if not working:
        return Breakage(working)
    return Breakage(working & ~(1 << source.pick(COMPONENT, bits(working), matchup.part_name)))
