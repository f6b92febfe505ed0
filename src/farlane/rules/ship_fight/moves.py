"""The rules of a ship fight, one move at a time: a round's order, each side's fire, and damage.

A move is given only the part of the state that it needs, and returns a small result. So the odds
can work out a move's results once, and reuse them wherever that part is the same. An action with
several dice is made of parts. The odds run them together, and play saves the state after each.
"""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules.ship_fight.state import (
    CREW,
    LAST_ATTACK,
    Defence,
    EnemyState,
    FightEnding,
    FightState,
    Matchup,
    Offence,
    enemies_left,
    set_bits,
    with_enemy,
)
from farlane.wording import capitalised, count
from farlane.world.pirates import EnemyHit, Volley

ORDERS = Ask("fight.orders", "The crew's action", Audience.CREW)
FLEE = Ask("fight.flee", "Throw to get away", Audience.CREW, "You are clear", "They keep up")
COUPLE = Ask("fight.couple", "Board them?", Audience.CREW)
COMPONENT = Ask("fight.component", "Component destroyed", Audience.SHIP)

_OPEN_FIRE = Option("fight", "Fight", "Roll for sights, then fire or aim")
_HOLD_ON = Option("fight", "Hold on", "Nothing aboard can fire")
_HOLD_FIRE = Option("hold", "Hold fire")


class MoveResult(Hashable, Protocol):
    def after(self, state: FightState) -> FightState: ...


# A rule, and the arguments that it takes before the matchup and the source.
Move = tuple[Callable[..., MoveResult], tuple[Hashable, ...]]


class _TurnOrder(Struct, frozen=True):
    waiting: tuple[int, ...]
    prize: int | None = None

    def after(self, state: FightState) -> FightState:
        return replace(state, waiting=self.waiting, prize=self.prize)


class _BoardingBegins(Struct, frozen=True):
    def after(self, state: FightState) -> FightState:
        return replace(state, ending="boarding")


class CrewResult(Struct, frozen=True):
    """What came of the crew's action."""

    foes: tuple[EnemyState, ...]
    aimed: int
    fleeing: bool = False
    ending: FightEnding | None = None
    volley: Volley | None = None  # if the action is not over

    def after(self, state: FightState) -> FightState:
        foes, acted = self.foes, self.volley is None
        waiting = [n for n in state.waiting[acted:] if n < 0 or foes[n].hits]
        return replace(
            state,
            foes=foes,
            aimed=self.aimed,
            primed=True,
            fleeing=self.fleeing,
            waiting=tuple(waiting),
            volley=self.volley,
            ending=self.ending,
        )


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


def play_move(state: FightState, matchup: Matchup, source: Source) -> FightState:
    rule, arguments = next_move(state, matchup)
    return rule(*arguments, matchup, source).after(state)


def play_part(state: FightState, matchup: Matchup, source: Source) -> FightState:
    """As ``play_move``, but only as far as its first die."""
    rule, arguments = next_move(state, matchup)
    return _PARTS.get(rule, rule)(*arguments, matchup, source).after(state)


def next_move(state: FightState, matchup: Matchup) -> Move:
    working, foes = state.working, state.foes
    if state.breaking:
        return _lose_component, (working,)
    if not state.waiting:
        if state.prize is not None:
            return _board, ()
        if matchup.coupling(working):
            return _couple, ()
        enemies = enemies_left(foes)
        crippled = tuple([number for number in enemies if not foes[number].engines])
        return _open_round, (enemies, crippled, bool(working & matchup.engines))
    actor = state.waiting[0]
    if actor < 0:
        before = CrewResult(foes, state.aimed, state.fleeing, volley=state.volley)
        return _crew_action, (before, actor == LAST_ATTACK, state.primed, matchup.offence(working))
    name, _, damage = matchup.enemies[actor]
    so_far = EnemyResult(foes[actor].aimed, hit=state.hit)
    last, defence = state.prize is not None, matchup.defence(working)
    return _enemy_action, (so_far, name, damage, last, defence, state.hull > 0)


def skip_move(state: FightState, matchup: Matchup) -> FightState:
    """Leave out the next die, and the shot or the harm that it was for."""
    if volley := state.volley:
        rest = _without_next(volley)
        return _with_volley(CrewResult(state.foes, state.aimed), rest).after(state)
    if state.hit:
        return EnemyResult().after(state)
    if state.breaking:
        return replace(state, breaking=state.breaking - 1)
    if state.between_rounds:
        if matchup.coupling(state.working):
            return replace(state, waiting=(LAST_ATTACK,))
        return replace(state, waiting=(*enemies_left(state.foes), CREW))
    if not state.waiting or state.waiting[0] == LAST_ATTACK:
        return replace(state, ending="boarded" if state.waiting else "boarding")
    primed = state.primed or state.waiting[0] == CREW
    return replace(state, waiting=state.waiting[1:], primed=primed)


def _open_round(
    enemies: tuple[int, ...],
    crippled: tuple[int, ...],
    engines: bool,
    matchup: Matchup,
    source: Source,
) -> _TurnOrder:
    if crippled and engines and matchup.stations.piloting is not None:
        prize = _prize_wanted(crippled, matchup, source)
        if prize is not None:
            return _TurnOrder((prize,), prize)
    reactions, dice = matchup.stations.reactions, matchup.rules.reaction_dice
    ask = Ask("fight.reaction", f"Reaction, {reactions} or under", Audience.CREW)
    first = source.roll_under(ask, dice, reactions, "The crew acts first", "The crew acts last")
    return _TurnOrder((CREW, *enemies) if first else (*enemies, CREW))


def _prize_wanted(crippled: tuple[int, ...], matchup: Matchup, source: Source) -> int | None:
    risk = f"It makes one last attack, at {matchup.rules.last_attack_modifier:+}"
    options = [Option(str(n), f"Couple with {matchup.enemies[n].name}", risk) for n in crippled]
    key = source.choose(COUPLE, [*options, Option("fight", "Stand off")], "fight")
    return None if key == "fight" else int(key)


def _couple(matchup: Matchup, source: Source) -> _TurnOrder:
    return _TurnOrder((LAST_ATTACK,))


def _board(matchup: Matchup, source: Source) -> _BoardingBegins:
    return _BoardingBegins()


def _crew_action(
    result: CrewResult, last: bool, primed: bool, offence: Offence, matchup: Matchup, source: Source
) -> CrewResult:
    result = _crew_part(result, last, primed, offence, matchup, source)
    while result.volley:
        result = _fire_on(result, result.volley, offence, matchup, source)
    return result


def _crew_part(
    result: CrewResult, last: bool, primed: bool, offence: Offence, matchup: Matchup, source: Source
) -> CrewResult:
    if result.volley:
        return _fire_on(result, result.volley, offence, matchup, source)
    if not primed:
        return replace(_prime(result, matchup, source), ending="boarded" if last else None)
    return (_last_orders if last else _orders)(result, offence, matchup, source)


def _orders(before: CrewResult, offence: Offence, matchup: Matchup, source: Source) -> CrewResult:
    foes, flee = before.foes, flee_option(offence, before.foes, matchup)
    options = [_OPEN_FIRE if offence.turrets else _HOLD_ON, *flee, surrender_option(matchup)]
    order = source.choose(ORDERS, options, "flee" if before.fleeing and flee else "fight")
    if order == "surrender":
        return replace(before, ending="surrendered")
    if order == "flee" and offence.flee is not None:
        needed, dice = _flee_target(foes, matchup), matchup.book.skills.dice + offence.flee
        clear = needed is None or source.throw(FLEE, dice, needed)
        return CrewResult(foes, before.aimed, True, "fled" if clear else None)
    turrets = tuple(index for index, _ in offence.turrets)
    return _with_volley(before, Volley(turrets, enemies_left(foes)))


def _last_orders(
    before: CrewResult, offence: Offence, matchup: Matchup, source: Source
) -> CrewResult:
    """Every turret that can fires at the coupling ship, and at no other."""
    number, modifier = enemies_left(before.foes)[0], matchup.rules.last_attack_modifier
    fire = Option("fight", "Make the last attack", f"Each {matchup.words.turret}, at {modifier:+}")
    wait = Option("wait", "Get ready for the boarders", "Fire no more")
    options = [*([fire] if offence.turrets else []), wait, surrender_option(matchup)]
    label = f"{capitalised(matchup.enemies[number].name)} is {matchup.words.coupling}"
    order = source.choose(Ask("fight.last-attack", label, Audience.CREW), options)
    if order == "surrender":
        return replace(before, ending="surrendered")
    turrets = tuple(index for index, _ in offence.turrets if order == "fight")
    return _with_volley(before, Volley(turrets, sights=(number,), last=True))


def _with_volley(result: CrewResult, volley: Volley) -> CrewResult:
    """The action is over when no turret is left, or nothing is left to fire at."""
    foes, aimed = result.foes, result.aimed
    if result.ending or (volley.last and not foes[volley.sights[0]].hits):
        return CrewResult(foes, aimed, ending=result.ending)
    if volley.turrets:
        return CrewResult(foes, aimed, volley=volley)
    return CrewResult(foes, aimed, ending="boarded" if volley.last else None)


def _without_next(volley: Volley) -> Volley:
    if volley.unsighted:
        return Volley(volley.turrets, volley.unsighted[1:], volley.sights)
    return Volley(volley.turrets[1:], (), volley.sights, volley.last)


def _fire_on(
    result: CrewResult, volley: Volley, offence: Offence, matchup: Matchup, source: Source
) -> CrewResult:
    """The next roll for sights, or else the next turret, unless it can no longer fire."""
    rest = _without_next(volley)
    if volley.unsighted:
        number = volley.unsighted[0]
        if result.foes[number].hits and _in_sights(number, matchup, source):
            rest = Volley(rest.turrets, rest.unsighted, (*rest.sights, number))
        return _with_volley(result, rest)
    index, hits, sights = volley.turrets[0], offence.hits, volley.sights
    skill = dict(offence.turrets).get(index)
    if skill is not None and not volley.last:
        result = _turret_action(result, (index, skill), hits, sights, matchup, source)
    elif skill is not None and result.foes[sights[0]].hits:
        turret = index, skill + matchup.rules.last_attack_modifier
        result = _shoot(result, turret, hits, sights[0], matchup, source)
    return _with_volley(result, rest)


def surrender_option(matchup: Matchup) -> Option:
    rules = matchup.rules
    terms = f"{rules.surrender_percent}% of your credits and {count(rules.surrender_items, 'item')}"
    return Option("surrender", "Surrender", f"Lose {terms}. No one is hurt")


def flee_option(offence: Offence, foes: tuple[EnemyState, ...], matchup: Matchup) -> list[Option]:
    if offence.flee is None:
        return []
    needed, dice = _flee_target(foes, matchup), matchup.book.skills.dice + offence.flee
    terms = "They cannot follow" if needed is None else f"{dice} against {needed}, as each action"
    return [Option("flee", "Flee", terms)]


def _flee_target(foes: tuple[EnemyState, ...], matchup: Matchup) -> int | None:
    pursuers, rules = sum(foe.engines for foe in foes if foe.hits), matchup.rules
    return rules.flee_target + (pursuers - 1) * rules.flee_per_pursuer if pursuers else None


def _prime(before: CrewResult, matchup: Matchup, source: Source) -> CrewResult:
    turrets = matchup.words.the_turrets
    source.tell(f"The crew, caught off guard, spends its action priming {turrets}.")
    return before


def _in_sights(number: int, matchup: Matchup, source: Source) -> bool:
    label = f"Sights on {matchup.enemies[number].name}"
    ask = Ask("fight.sights", label, Audience.CREW, "In sights", "Out of sights")
    return source.throw(ask, matchup.rules.sights_dice, matchup.rules.sights_target)


def _turret_action(
    result: CrewResult,
    turret: tuple[int, int],
    hits: int,
    sights: Sequence[int],
    matchup: Matchup,
    source: Source,
) -> CrewResult:
    """By default it fires at the enemy with the fewest hits, then the easiest, then the first."""
    foes, bit = result.foes, 1 << turret[0]
    targets = [number for number in sights if foes[number].hits]
    targets.sort(key=lambda number: (foes[number].hits, matchup.difficulty(number)))
    options = _turret_options(foes, targets, bool(result.aimed & bit), matchup)
    ask = Ask("fight.turret", matchup.part_names[turret[0]], Audience.CREW)
    order = source.choose(ask, options) if len(options) > 1 else options[0].key
    if order == "hold":
        return result
    if order == "aim":
        return replace(result, aimed=result.aimed | bit)
    at, _, number = order.partition(":")
    return _shoot(result, turret, hits, int(number), matchup, source, at_engines=at == "engines")


def _turret_options(
    foes: tuple[EnemyState, ...], targets: Sequence[int], aimed: bool, matchup: Matchup
) -> list[Option]:
    enemies, engines = matchup.enemies, matchup.words.engines
    fire = [
        Option(f"fire:{n}", f"Fire at {enemies[n].name}", f"{count(foes[n].hits, 'hit')} left")
        for n in targets
    ]
    if not aimed:
        gain = f"{matchup.rules.aim_bonus:+} to its next shot, or a shot at the {engines}"
        aim = Option("aim", "Aim", gain)
        return [*fire, aim, _HOLD_FIRE] if fire else [_HOLD_FIRE, aim]
    cripple = [
        Option(f"engines:{n}", f"Fire at the {engines} of {enemies[n].name}", "To board it")
        for n in targets
        if foes[n].engines
    ]
    return [*fire, *cripple, _HOLD_FIRE]


def _shoot(
    result: CrewResult,
    turret: tuple[int, int],
    hits: int,
    number: int,
    matchup: Matchup,
    source: Source,
    at_engines: bool = False,
) -> CrewResult:
    (index, modifier), foes, rules = turret, result.foes, matchup.rules
    aimed = result.aimed >> index & 1
    modifier += aimed * rules.aim_bonus + at_engines * rules.engines_modifier
    foe, name = foes[number], matchup.enemies[number].name
    label = f"{matchup.part_names[index]} fires at {name}"
    ask = Ask("fight.shot", label, Audience.CREW, "A hit", "A miss")
    if source.throw(ask, *matchup.shot_at(number, modifier)):
        left = max(0, foe.hits - hits)
        foe = replace(foe, engines=False) if at_engines else replace(foe, hits=left)
        foes = with_enemy(foes, number, foe)
    still_aimed = result.aimed & ~(1 << index)
    return CrewResult(foes, still_aimed, ending=None if enemies_left(foes) else "won")


def _enemy_action(result: EnemyResult, *rest: Any) -> EnemyResult:
    result = _enemy_part(result, *rest)
    return _enemy_part(result, *rest) if result.hit else result


def _enemy_part(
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

    ask = Ask("fight.save", f"Saving throw, which fails on {fails_on}+", Audience.SHIP)
    return source.roll_grouped(ask, rules.save_dice + modifier, harm, _describe_harm)


def _describe_harm(harm: tuple[int, int]) -> str:
    loss, breaks = harm
    return f"{loss} Hull and {count(breaks, 'component')}" if breaks else f"Saved: {loss} Hull"


def _lose_component(working: int, matchup: Matchup, source: Source) -> ComponentLoss:
    if not working:
        return ComponentLoss(working)
    lost = source.pick(COMPONENT, set_bits(working), matchup.part_names.__getitem__)
    return ComponentLoss(working & ~(1 << lost))


_PARTS: dict[Callable[..., MoveResult], Callable[..., MoveResult]] = {
    _crew_action: _crew_part,
    _enemy_action: _enemy_part,
}
