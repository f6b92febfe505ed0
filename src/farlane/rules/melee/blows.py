"""One attack, with its parry and its wound. Duels and deck fights are both made of these."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from farlane.dice.distribution import ways
from farlane.dice.notation import Dice
from farlane.dice.source import Ask, Audience, Option, Source
from farlane.rulebook.book import Rulebook
from farlane.rules.melee.arms import Profile, Weapon
from farlane.wording import count

Result = Literal["missed", "parried", "hit"]

PARRY = "duel.parry"
RIPOSTE = "duel.riposte"


class Blow(NamedTuple):
    result: Result
    spent: int = 0  # the defender's parry dice
    wound: int = 0


def audience(fighter: Profile) -> Audience:
    return Audience.CREW if fighter.crew else Audience.ENEMY


def attack(
    attacker: Profile,
    weapon: Weapon,
    defender: Profile,
    dice_left: int,
    book: Rulebook,
    source: Source,
    modifier: int = 0,
    riposte: bool = False,
) -> Blow:
    verb = "ripostes against" if riposte else "fires at" if weapon.ranged else "attacks"
    label = f"{attacker.name} {verb} {defender.name}"
    ask = Ask("duel.attack", label, audience(attacker), "A hit", "A miss", weapon.name)
    skill = attacker.combat + modifier
    if dice_left > 0 and (book.duel.parry_ranged or not weapon.ranged):
        result, spent = exchange(
            ask,
            skill,
            defender,
            lambda n: _spend(defender, dice_left, n, book, source),
            book,
            source,
        )
    else:
        hit = source.throw(ask, book.skills.dice + skill, book.skills.target)
        result, spent = "hit" if hit else "missed", 0
    if result == "missed" or (result == "parried" and not defender.bare_handed):
        return Blow(result, spent)
    percent = book.duel.bare_parry_percent if result == "parried" else 100
    return Blow(result, spent, _wound(attacker, weapon, defender, percent, book, source))


def exchange(
    ask: Ask,
    skill: int,
    defender: Profile,
    spend: Callable[[int], int],
    book: Rulebook,
    source: Source,
) -> tuple[Result, int]:
    """An attack that can be parried. ``spend`` sees its total, and gives the dice to spend."""
    target = book.skills.target
    total = source.classed(
        ask, book.skills.dice + skill, lambda total: total if total >= target else None, _meaning
    )
    if total is None:
        return "missed", 0
    if not (spent := spend(total)):
        return "hit", 0
    label = f"{defender.name} parries with {count(spent, 'die', 'dice')}"
    ask = Ask("duel.parry-score", label, audience(defender), "Parried", "It gets through")
    score = book.duel.parry_scores[spent - 1] + defender.combat
    return "parried" if source.throw(ask, score, total) else "hit", spent


def _meaning(total: int | None) -> str:
    return "A miss" if total is None else f"A hit with {total}, unless it is parried"


def _spend(defender: Profile, left: int, total: int, book: Rulebook, source: Source) -> int:
    rules = book.duel
    options, best = _parries(
        rules.parry_scores, defender.combat, left, total, rules.riposte_dice, rules.riposte_worth
    )
    if not best:
        source.tell(f"{defender.name} has too few parry dice to reach {total}.", kind="books")
    if not best or not defender.crew:
        return best
    label = f"{defender.name} has {count(left, 'parry die', 'parry dice')}, and needs {total}"
    ask = Ask(PARRY, label, Audience.CREW, detail="Dice come back on the fighter's own turn.")
    return int(source.choose(ask, options, str(best)))


@lru_cache(maxsize=4096)
def _parries(
    scores: tuple[Dice, ...], combat: int, left: int, total: int, cost: int, worth: int
) -> tuple[tuple[Option, ...], int]:
    """What can be spent, and the default: the best chance, counting a riposte, for the fewest."""
    options, values = [Option("0", "Take the hit", "Keeps every die")], [0.0]
    for spent, score in enumerate(scores[:left], 1):
        totals = ways(score)
        chance = sum(n for t, n in totals.items() if t + combat >= total) / sum(totals.values())
        spare = left - spent >= cost
        after = "can riposte" if spare else "no riposte"
        detail = f"{score + combat} against {total}; {after if chance else 'cannot reach it'}"
        options.append(Option(str(spent), f"Parry with {count(spent, 'die', 'dice')}", detail))
        values.append(chance * (100 + spare * worth))
    return tuple(options), values.index(max(values))


def _wound(
    attacker: Profile,
    weapon: Weapon,
    defender: Profile,
    percent: int,
    book: Rulebook,
    source: Source,
) -> int:
    least, soak = book.duel.least_wound, defender.soak
    return source.classed(
        Ask("duel.damage", f"Damage: {weapon.name}", audience(attacker)),
        weapon.damage,
        lambda total: max(least, total - soak) * percent // 100,
        lambda wound: f"{defender.name} loses {wound} Stamina",
    )


def ripostes(defender: Profile, blow: Blow, dice_left: int, book: Rulebook, source: Source) -> bool:
    """Whether a defender who is still standing, with ``dice_left`` after it, answers the blow."""
    cost = book.duel.riposte_dice
    if blow.result != "parried" or dice_left < cost:
        return False
    if not defender.crew:
        return True
    price = f"Costs {cost} of {count(dice_left, 'parry die', 'parry dice')}"
    options = (Option("yes", "Riposte", price), Option("no", "Stay on guard", "Keeps every die"))
    ask = Ask(RIPOSTE, f"Does {defender.name} riposte?", Audience.CREW)
    return source.choose(ask, options) == "yes"
