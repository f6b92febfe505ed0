"""The crew's action: its orders, its sights and each turret in turn, or its last attack."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rules.fights.matchup import Matchup, Offence
from farlane.rules.fights.state import Ending, Foe, State, living, with_foe
from farlane.wording import capitalised, count

ORDERS = Ask("fight.orders", "The crew's action", Audience.CREW)
FLEE = Ask("fight.flee", "Throw to get away", Audience.CREW, "You are clear", "They keep up")

_OPEN_FIRE = Option("fight", "Fight", "Roll for sights, then fire or aim")
_HOLD_ON = Option("fight", "Hold on", "Nothing aboard can fire")
_HOLD_FIRE = Option("hold", "Hold fire")


class Volley(Struct, frozen=True):
    """What came of the crew's action."""

    foes: tuple[Foe, ...]
    aimed: int
    fleeing: bool = False
    ending: Ending | None = None

    def after(self, state: State) -> State:
        foes = self.foes
        return replace(
            state,
            foes=foes,
            aimed=self.aimed,
            primed=True,
            fleeing=self.fleeing,
            waiting=tuple([number for number in state.waiting[1:] if foes[number].hits]),
            ending=self.ending,
        )


def surrender_option(matchup: Matchup) -> Option:
    rules = matchup.rules
    terms = f"{rules.surrender_percent}% of your credits and {count(rules.surrender_items, 'item')}"
    return Option("surrender", "Surrender", f"Lose {terms}. No one is hurt")


def flee_option(offence: Offence, foes: tuple[Foe, ...], matchup: Matchup) -> list[Option]:
    if offence.flee is None:
        return []
    needed, dice = _flee_target(foes, matchup), matchup.book.skills.dice + offence.flee
    terms = "They cannot follow" if needed is None else f"{dice} against {needed}, as each action"
    return [Option("flee", "Flee", terms)]


def _flee_target(foes: tuple[Foe, ...], matchup: Matchup) -> int | None:
    pursuers, rules = sum(foe.engines for foe in foes if foe.hits), matchup.rules
    return rules.flee_target + (pursuers - 1) * rules.flee_per_pursuer if pursuers else None


def crew_action(
    before: Volley, primed: bool, offence: Offence, matchup: Matchup, source: Source
) -> Volley:
    if not primed:
        return _prime(before, matchup, source)
    foes, flee = before.foes, flee_option(offence, before.foes, matchup)
    options = [_OPEN_FIRE if offence.turrets else _HOLD_ON, *flee, surrender_option(matchup)]
    order = source.choose(ORDERS, options, "flee" if before.fleeing and flee else "fight")
    if order == "surrender":
        return replace(before, ending="surrendered")
    if order == "flee" and offence.flee is not None:
        needed = _flee_target(foes, matchup)
        clear = needed is None or source.throw(
            FLEE, matchup.book.skills.dice + offence.flee, needed
        )
        return Volley(foes, before.aimed, True, "fled" if clear else None)
    volley = Volley(foes, before.aimed)
    sights = [n for n in living(foes) if offence.turrets and _in_sights(n, matchup, source)]
    for turret in offence.turrets:
        if not volley.ending:
            volley = _work_turret(volley, turret, offence.hits, sights, matchup, source)
    return volley


def _prime(before: Volley, matchup: Matchup, source: Source) -> Volley:
    source.tell(
        f"The crew, caught off guard, spends its action priming {matchup.words.the_turrets}."
    )
    return before


def _in_sights(number: int, matchup: Matchup, source: Source) -> bool:
    label = f"Sights on {matchup.enemies[number].name}"
    ask = Ask("fight.sights", label, Audience.CREW, "In sights", "Out of sights")
    return source.throw(ask, matchup.rules.sights_dice, matchup.rules.sights_target)


def _work_turret(
    volley: Volley,
    turret: tuple[int, int],
    hits: int,
    sights: Sequence[int],
    matchup: Matchup,
    source: Source,
) -> Volley:
    """By default it fires at the enemy with the fewest hits, then the easiest, then the first."""
    foes, bit = volley.foes, 1 << turret[0]
    targets = [number for number in sights if foes[number].hits]
    targets.sort(key=lambda number: (foes[number].hits, matchup.difficulty(number)))
    options = _turret_options(foes, targets, bool(volley.aimed & bit), matchup)
    ask = Ask("fight.turret", matchup.part_name(turret[0]), Audience.CREW)
    order = source.choose(ask, options) if len(options) > 1 else options[0].key
    if order == "hold":
        return volley
    if order == "aim":
        return replace(volley, aimed=volley.aimed | bit)
    at, _, number = order.partition(":")
    return _shoot(volley, turret, hits, int(number), matchup, source, at_engines=at == "engines")


def _turret_options(
    foes: tuple[Foe, ...], targets: Sequence[int], aimed: bool, matchup: Matchup
) -> list[Option]:
    enemies, engines = matchup.enemies, matchup.words.engines
    fire = [
        Option(f"fire:{n}", f"Fire at {enemies[n].name}", f"{count(foes[n].hits, 'hit')} left")
        for n in targets
    ] or [_HOLD_FIRE]
    if not aimed:
        gain = f"{matchup.rules.aim_bonus:+} to its next shot, or a shot at the {engines}"
        return [*fire, Option("aim", "Aim", gain)]
    cripple = [
        Option(f"engines:{n}", f"Fire at the {engines} of {enemies[n].name}", "To board it")
        for n in targets
        if foes[n].engines
    ]
    return [*fire, *cripple, _HOLD_FIRE] if targets else fire


def _shoot(
    volley: Volley,
    turret: tuple[int, int],
    hits: int,
    number: int,
    matchup: Matchup,
    source: Source,
    at_engines: bool = False,
) -> Volley:
    (place, modifier), foes, rules = turret, volley.foes, matchup.rules
    modifier += (volley.aimed >> place & 1) * rules.aim_bonus + at_engines * rules.engines_modifier
    foe, name = foes[number], matchup.enemies[number].name
    label = f"{matchup.part_name(place)} fires at {name}"
    ask = Ask("fight.shot", label, Audience.CREW, "A hit", "A miss")
    if source.throw(ask, *matchup.shot_at(number, modifier)):
        left = max(0, foe.hits - hits)
        foe = replace(foe, engines=False) if at_engines else replace(foe, hits=left)
        foes = with_foe(foes, number, foe)
    return Volley(foes, volley.aimed & ~(1 << place), ending=None if living(foes) else "won")


def last_attack(
    before: Volley, primed: bool, offence: Offence, matchup: Matchup, source: Source
) -> Volley:
    """Every turret that can fires at the coupling ship, and at no other."""
    number = living(before.foes)[0]
    if not primed:
        return replace(_prime(before, matchup, source), ending="boarded")
    modifier = matchup.rules.last_attack_modifier
    fire = Option("fight", "Make the last attack", f"Each {matchup.words.turret}, at {modifier:+}")
    wait = Option("wait", "Get ready for the boarders", "Fire no more")
    options = [*([fire] if offence.turrets else []), wait, surrender_option(matchup)]
    label = f"{capitalised(matchup.enemies[number].name)} is {matchup.words.coupling}"
    order = source.choose(Ask("fight.last-attack", label, Audience.CREW), options)
    if order == "surrender":
        return replace(before, ending="surrendered")
    volley = Volley(before.foes, before.aimed)
    for place, skill in offence.turrets if order == "fight" else ():
        volley = _shoot(volley, (place, skill + modifier), offence.hits, number, matchup, source)
        if not volley.foes[number].hits:
            return volley
    return replace(volley, ending="boarded")
