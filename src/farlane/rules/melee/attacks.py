"""Weapons, and one attack with its parry and wound. Duels and deck fights are made of these."""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from farlane import references
from farlane.dice.distribution import ways
from farlane.dice.notation import Dice
from farlane.dice.source import Ask, Audience, Option, Source
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.counts_as import damage_of, gear_of, is_weapon, sounds_ranged
from farlane.rulebook.sections.campaign import Gear
from farlane.wording import count, listed_as, listing
from farlane.world.crew import Member
from farlane.world.records import classed

BARE_HANDS = "Bare hands"
AS_A_CLUB = ", as a club"  # after the name of a gun
BEAST = "Beast"  # the species of a foe that is one
AttackOutcome = Literal["missed", "parried", "hit"]


class Weapon(Struct, frozen=True):
    name: str
    damage: Dice
    ranged: bool = False

    @property
    def power(self) -> int:
        """Its lowest damage plus its highest, by which weapons are compared."""
        return self.damage.usual_low + self.damage.usual_high


class CombatProfile(Struct, frozen=True, kw_only=True):
    """What a character brings to a fight, worked out from their sheet."""

    name: str
    crew: bool  # the players make this fighter's decisions
    combat: int
    reactions: int
    parry_dice: int  # when they are all back; none for someone with nothing to parry with
    bare_handed: bool
    soak: int  # off each wound, for armour and Toughness
    close: Weapon  # for hand-to-hand, or the one weapon of a duel
    gun: Weapon | None = None
    member: int = 0  # their id, if they are of the crew

    @property
    def shoots(self) -> bool:
        """Whether they would rather keep their distance."""
        return self.gun is not None and self.gun.power >= self.close.power


def _gear(member: Member, name: str, book: Rulebook) -> Gear | None:
    return gear_of(name, member.counts_as.get(name, ""), book)


def weapons_of(member: Member, book: Rulebook) -> list[Weapon]:
    """The hardest-hitting first. One that counts as nothing known is judged by its words."""
    weapons = []
    for name in dict.fromkeys((*member.weapons, *member.gear)):
        gear, words = _gear(member, name, book), references.plain(name)
        if is_weapon(gear) or (not gear and name in member.weapons):
            ranged = gear.kind == "ranged" if gear else sounds_ranged(words, book)
            weapons.append(Weapon(name, damage_of(words, gear, book), ranged))
    return sorted(weapons, key=lambda weapon: -weapon.power)


def disarmed(member: Member) -> Member:
    """For a brawl, where no weapon, shield or armour counts. A beast cannot put down its claws."""
    return replace(
        member, weapons=member.weapons if is_beast(member) else (), gear=(), shield=False
    )


def is_beast(member: Member) -> bool:
    return member.species == BEAST and not member.id


def _bare_hands(member: Member, book: Rulebook) -> Weapon:
    rules = book.duel
    return Weapon(BARE_HANDS, rules.martial_damage if member.martial_artist else rules.bare_damage)


def deck_profile(member: Member, crew: bool, book: Rulebook) -> CombatProfile:
    """There is no room to shoot in hand-to-hand, so a gun is only a club there."""
    weapons = weapons_of(member, book)
    gun = next((weapon for weapon in weapons if weapon.ranged), None)
    close = [weapon for weapon in weapons if not weapon.ranged]
    close += [Weapon(gun.name + AS_A_CLUB, book.duel.club_damage)] if gun else []
    best = max([*close, _bare_hands(member, book)], key=lambda weapon: weapon.power)
    return _profile(member, crew, book, best, gun, armed=bool(weapons))


def duel_profile(member: Member, crew: bool, book: Rulebook, weapon: str = "") -> CombatProfile:
    """With the weapon named, or else their best melee weapon, their gun or their hands."""
    carried = [*sorted(weapons_of(member, book), key=lambda w: w.ranged), _bare_hands(member, book)]
    by_name = {each.name: each for each in carried}
    name = listed_as(weapon, by_name) if weapon else carried[0].name
    if not name:
        raise Refusal(f"{member.name} has no “{weapon}”. Choose {listing(by_name, 'or')}.")
    return _profile(member, crew, book, by_name[name], None, armed=name != BARE_HANDS)


def _profile(
    member: Member, crew: bool, book: Rulebook, close: Weapon, gun: Weapon | None, armed: bool
) -> CombatProfile:
    listed = (*member.weapons, *member.gear)
    carried = [gear for name in listed if (gear := _gear(member, name, book))]
    shield = member.shield or any(gear.kind == "shield" for gear in carried)
    armour = max((gear.protection for gear in carried), default=0)
    bare_handed = not (armed or shield)
    parry_dice = max(0, member.combat) + (book.duel.shield_dice if shield else 0)
    return CombatProfile(
        name=member.name,
        crew=crew,
        combat=member.combat,
        reactions=member.reactions,
        parry_dice=0 if bare_handed and not member.martial_artist else parry_dice,
        bare_handed=bare_handed,
        soak=armour + member.toughness - book.duel.plain_toughness,
        close=close,
        gun=gun,
        member=member.id if crew else 0,
    )


@classed(open="result spent wound due total")
class AttackResult(Struct, frozen=True, omit_defaults=True):
    """An attack as far as it has gone."""

    result: AttackOutcome
    spent: int = 0  # the defender's parry dice
    wound: int = 0
    due: Literal["", "parry", "damage"] = ""  # its next die
    total: int = 0  # what a parry must reach


class Attack(NamedTuple):
    attacker: CombatProfile
    weapon: Weapon
    defender: CombatProfile
    dice_left: int  # the defender's
    modifier: int = 0
    riposte: bool = False


def audience(fighter: CombatProfile) -> Audience:
    return Audience.CREW if fighter.crew else Audience.ENEMY


def whole_attack(attack: Attack, book: Rulebook, source: Source) -> AttackResult:
    blow = attack_part(attack, None, book, source)
    while blow.due:
        blow = attack_part(attack, blow, book, source)
    return blow


def attack_part(
    attack: Attack, blow: AttackResult | None, book: Rulebook, source: Source
) -> AttackResult:
    """Its next die: the attack itself, the parry or the damage."""
    if blow is None:
        return roll_to_hit(attack, book, source)
    if blow.due == "damage":
        return AttackResult(blow.result, blow.spent, _roll_wound(attack, blow, book, source))
    spent = _choose_parry(attack.defender, attack.dice_left, book, source, blow.total)
    return roll_parry(attack.defender, spent, blow.total, book, source)


def without_next_die(blow: AttackResult) -> AttackResult:
    """A hit that is not parried still lands. One with no roll for damage does none."""
    return replace(blow, due="damage" if blow.due == "parry" else "")


def roll_to_hit(attack: Attack, book: Rulebook, source: Source) -> AttackResult:
    attacker, weapon, defender, dice_left, modifier, riposte = attack
    verb = "ripostes against" if riposte else "fires at" if weapon.ranged else "attacks"
    label = f"{attacker.name} {verb} {references.mid_sentence(defender.name)}"
    ask = Ask("duel.attack", label, audience(attacker), "A hit", "A miss", weapon.name)
    ask = ask.by(attacker.member)
    dice, target = book.skills.dice + (attacker.combat + modifier), book.skills.target
    if dice_left <= 0 or (weapon.ranged and not book.duel.parry_ranged):
        hit = source.throw(ask, dice, target)
        return AttackResult("hit", due="damage") if hit else AttackResult("missed")
    total = source.roll_grouped(ask, dice, lambda n: n if n >= target else None, _describe_total)
    if total is None:
        return AttackResult("missed")
    return AttackResult("hit", due="parry", total=total)


def roll_parry(
    defender: CombatProfile, spent: int, total: int, book: Rulebook, source: Source
) -> AttackResult:
    if not spent:
        return AttackResult("hit", due="damage")
    label = f"{defender.name} parries with {count(spent, 'die', 'dice')}"
    ask = Ask("duel.parry-score", label, audience(defender), "Parried", "It gets through")
    ask = ask.by(defender.member)
    if source.throw(ask, book.duel.parry_scores[spent - 1] + defender.combat, total):
        return AttackResult("parried", spent, due="damage" if defender.bare_handed else "")
    return AttackResult("hit", spent, due="damage")


def _roll_wound(attack: Attack, blow: AttackResult, book: Rulebook, source: Source) -> int:
    weapon, defender = attack.weapon, attack.defender
    percent = book.duel.bare_parry_percent if blow.result == "parried" else 100
    return source.roll_grouped(
        Ask(
            "duel.damage",
            f"Damage: {weapon.name}",
            audience(attack.attacker),
            member=attack.attacker.member,
        ),
        weapon.damage,
        lambda total: max(book.duel.least_wound, total - defender.soak) * percent // 100,
        lambda wound: f"{defender.name} loses {wound} Stamina",
    )


def _describe_total(total: int | None) -> str:
    return "A miss" if total is None else f"A hit with {total}, unless it is parried"


def _choose_parry(
    defender: CombatProfile, left: int, book: Rulebook, source: Source, total: int
) -> int:
    rules = book.duel
    options, best = _parry_options(
        rules.parry_scores, defender.combat, left, total, rules.riposte_dice, rules.riposte_worth
    )
    if not best:
        source.tell(f"{defender.name} has too few parry dice to reach {total}.", kind="books")
    if not best or not defender.crew:
        return best
    label = f"{defender.name} has {count(left, 'parry die', 'parry dice')}, and needs {total}"
    detail = "Dice come back on the fighter's own turn."
    ask = Ask("duel.parry", label, Audience.CREW, detail=detail, member=defender.member)
    return int(source.choose(ask, options, str(best)))


@lru_cache(maxsize=4096)
def _parry_options(
    scores: tuple[Dice, ...], combat: int, left: int, total: int, cost: int, worth: int
) -> tuple[tuple[Option, ...], int]:
    """The options, and the default: the fewest dice with the best chance, valuing a riposte."""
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


def ripostes(
    defender: CombatProfile, blow: AttackResult, dice_left: int, book: Rulebook, source: Source
) -> bool:
    """Whether a defender who is still standing strikes back, with ``dice_left`` to pay for it."""
    cost = book.duel.riposte_dice
    if blow.result != "parried" or dice_left < cost:
        return False
    if not defender.crew:
        return True
    price = f"Costs {cost} of {count(dice_left, 'parry die', 'parry dice')}"
    options = (Option("yes", "Riposte", price), Option("no", "Stay on guard", "Keeps every die"))
    ask = Ask(
        "duel.riposte",
        f"Does {references.mid_sentence(defender.name)} riposte?",
        Audience.CREW,
        member=defender.member,
    )
    return source.choose(ask, options) == "yes"
