"""The crew's action in a ship fight: its orders, its sights, and each turret's fire."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.references import mid_sentence
from farlane.rules.ship_fight.state import (
    EnemyState,
    FightEnding,
    FightState,
    Matchup,
    Offence,
    enemies_left,
    with_enemy,
)
from farlane.wording import capitalised, count
from farlane.world.pirates import Volley

ORDERS = Ask("fight.orders", "The crew's action", Audience.CREW)
FLEE = Ask("fight.flee", "Throw to get away", Audience.CREW, "You are clear", "They keep up")
_OPEN_FIRE = Option("fight", "Fight", "Roll for sights, then fire or aim")
_HOLD_ON = Option("fight", "Hold on", "Nothing aboard can fire")
_HOLD_FIRE = Option("hold", "Hold fire")


class _Turret(Struct, frozen=True):
    index: int  # among the ship's components
    modifier: int
    gunner: int  # a member's id, or 0 if it fires by itself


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


def crew_action(
    result: CrewResult, last: bool, primed: bool, offence: Offence, matchup: Matchup, source: Source
) -> CrewResult:
    result = crew_part(result, last, primed, offence, matchup, source)
    while result.volley:
        result = _fire_on(result, result.volley, offence, matchup, source)
    return result


def crew_part(
    result: CrewResult, last: bool, primed: bool, offence: Offence, matchup: Matchup, source: Source
) -> CrewResult:
    if result.volley:
        return _fire_on(result, result.volley, offence, matchup, source)
    if not primed:
        return replace(_prime(result, matchup, source), ending="boarded" if last else None)
    return (_last_orders if last else _orders)(result, offence, matchup, source)


def _orders(before: CrewResult, offence: Offence, matchup: Matchup, source: Source) -> CrewResult:
    foes, flee = before.foes, flee_option(offence, before.foes, matchup)
    ways_out = [*flee, *jettison_option(offence, foes, matchup), surrender_option(matchup)]
    options = [_OPEN_FIRE if offence.turrets else _HOLD_ON, *ways_out]
    order = source.choose(ORDERS, options, "flee" if before.fleeing and flee else "fight")
    if order == "surrender":
        return replace(before, ending="surrendered")
    if order == "jettison":
        return replace(before, ending="jettisoned")
    if order == "flee" and offence.flee is not None:
        needed, dice = _flee_target(foes, matchup), matchup.book.skills.dice + offence.flee
        clear = needed is None or source.throw(FLEE.by(matchup.stations.pilot_id), dice, needed)
        return CrewResult(foes, before.aimed, True, "fled" if clear else None)
    turrets = tuple(index for index, _ in offence.turrets)
    return _with_volley(before, Volley(turrets, enemies_left(foes)))


def _last_orders(
    before: CrewResult, offence: Offence, matchup: Matchup, source: Source
) -> CrewResult:
    """The last attack is at the coupling ship, and at no other."""
    number, modifier = enemies_left(before.foes)[0], matchup.rules.last_attack_modifier
    which = "The best" if matchup.rules.last_attack_one_turret else "Each"
    terms = f"{which} {matchup.words.turret}, at {modifier:+}"
    fire = Option("fight", "Make the last attack", terms)
    wait = Option("wait", "Get ready for the boarders", "Fire no more")
    options = [*([fire] if offence.turrets else []), wait, surrender_option(matchup)]
    label = f"{capitalised(matchup.enemies[number].name)} is {matchup.words.coupling}"
    order = source.choose(Ask("fight.last-attack", label, Audience.CREW), options)
    if order == "surrender":
        return replace(before, ending="surrendered")
    turrets = _last_to_fire(before.aimed, offence, matchup) if order == "fight" else ()
    return _with_volley(before, Volley(turrets, sights=(number,), last=True))


def _last_to_fire(aimed: int, offence: Offence, matchup: Matchup) -> tuple[int, ...]:
    """Every turret that can or, under the switch, the one that is likeliest to hit."""
    rules = matchup.rules
    adds = {n: skill + (aimed >> n & 1) * rules.aim_bonus for n, skill in offence.turrets}
    if adds and rules.last_attack_one_turret:
        return (max(adds, key=adds.__getitem__),)
    return tuple(adds)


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
    turret = _manned(index, offence, matchup)
    if turret and not volley.last:
        result = _turret_action(result, turret, hits, sights, matchup, source)
    elif turret and result.foes[sights[0]].hits:
        turret = replace(turret, modifier=turret.modifier + matchup.rules.last_attack_modifier)
        result = _shoot(result, turret, hits, sights[0], matchup, source)
    return _with_volley(result, rest)


def _manned(index: int, offence: Offence, matchup: Matchup) -> _Turret | None:
    for number, (each, modifier) in enumerate(offence.turrets):
        if each == index:
            return _Turret(index, modifier, matchup.stations.firing(number))
    return None


def surrender_option(matchup: Matchup) -> Option:
    rules = matchup.rules
    terms = f"{rules.surrender_percent}% of your credits and {count(rules.surrender_items, 'item')}"
    if matchup.cargo.surrendered:
        terms += f", with {matchup.cargo.surrendered}"
    return Option("surrender", "Surrender", f"Lose {terms}. No one is hurt")


def flee_option(offence: Offence, foes: tuple[EnemyState, ...], matchup: Matchup) -> list[Option]:
    if offence.flee is None:
        return []
    needed, dice = _flee_target(foes, matchup), matchup.book.skills.dice + offence.flee
    terms = "They cannot follow" if needed is None else f"{dice} against {needed}, as each action"
    return [Option("flee", "Flee", terms)]


def jettison_option(
    offence: Offence, foes: tuple[EnemyState, ...], matchup: Matchup
) -> list[Option]:
    """For a ship that can run, has pursuers, and has enough aboard for them to stop for."""
    lots = matchup.cargo.jettisoned
    if not lots or offence.flee is None or _flee_target(foes, matchup) is None:
        return []
    return [Option("jettison", "Throw out cargo and run", f"Lose {lots}. You are sure to get away")]


def _flee_target(foes: tuple[EnemyState, ...], matchup: Matchup) -> int | None:
    pursuers, rules = sum(foe.engines for foe in foes if foe.hits), matchup.rules
    return rules.flee_target + (pursuers - 1) * rules.flee_per_pursuer if pursuers else None


def _prime(before: CrewResult, matchup: Matchup, source: Source) -> CrewResult:
    turrets = matchup.words.the_turrets
    source.tell(f"The crew, caught off guard, spends its action priming {turrets}.")
    return before


def _in_sights(number: int, matchup: Matchup, source: Source) -> bool:
    label = f"Sights on {mid_sentence(matchup.enemies[number].name)}"
    ask = Ask("fight.sights", label, Audience.CREW, "In sights", "Out of sights")
    return source.throw(ask, matchup.rules.sights_dice, matchup.rules.sights_target)


def _turret_action(
    result: CrewResult,
    turret: _Turret,
    hits: int,
    sights: Sequence[int],
    matchup: Matchup,
    source: Source,
) -> CrewResult:
    """By default it fires at the enemy with the fewest hits, then the easiest, then the first."""
    foes, bit = result.foes, 1 << turret.index
    targets = [number for number in sights if foes[number].hits]
    targets.sort(key=lambda number: (foes[number].hits, matchup.difficulty(number)))
    options = _turret_options(foes, targets, bool(result.aimed & bit), matchup)
    ask = Ask("fight.turret", matchup.part_names[turret.index], Audience.CREW, member=turret.gunner)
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
        Option(
            f"fire:{n}",
            f"Fire at {mid_sentence(enemies[n].name)}",
            f"{count(foes[n].hits, 'hit')} left",
        )
        for n in targets
    ]
    if not aimed:
        gain = f"{matchup.rules.aim_bonus:+} to its next shot, or a shot at the {engines}"
        aim = Option("aim", "Aim", gain)
        return [*fire, aim, _HOLD_FIRE] if fire else [_HOLD_FIRE, aim]
    cripple = [
        Option(
            f"engines:{n}",
            f"Fire at the {engines} of {mid_sentence(enemies[n].name)}",
            "To board it",
        )
        for n in targets
        if foes[n].engines
    ]
    return [*fire, *cripple, _HOLD_FIRE]


def _shoot(
    result: CrewResult,
    turret: _Turret,
    hits: int,
    number: int,
    matchup: Matchup,
    source: Source,
    at_engines: bool = False,
) -> CrewResult:
    index, modifier, foes, rules = turret.index, turret.modifier, result.foes, matchup.rules
    aimed = result.aimed >> index & 1
    modifier += aimed * rules.aim_bonus + at_engines * rules.engines_modifier
    foe, name = foes[number], matchup.enemies[number].name
    label = f"{matchup.part_names[index]} fires at {mid_sentence(name)}"
    ask = Ask("fight.shot", label, Audience.CREW, "A hit", "A miss", member=turret.gunner)
    if source.throw(ask, *matchup.shot_at(number, modifier)):
        left = max(0, foe.hits - hits)
        foe = replace(foe, engines=False) if at_engines else replace(foe, hits=left)
        foes = with_enemy(foes, number, foe)
    still_aimed = result.aimed & ~(1 << index)
    return CrewResult(foes, still_aimed, ending=None if enemies_left(foes) else "won")


def without_next_die(result: CrewResult, volley: Volley) -> CrewResult:
    return _with_volley(result, _without_next(volley))
