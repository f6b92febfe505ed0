"""What a character brings to a fight, worked out from their sheet."""

import re

from msgspec import Struct

from farlane.dice.notation import Dice, dice, is_dice
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.wording import folded, listed_as, listing
from farlane.world.crew import Member

BARE_HANDS = "Bare hands"

_OWN_DAMAGE = re.compile(r"\(([^()]*\d[^()]*)\)\s*$")


class Weapon(Struct, frozen=True):
    name: str
    damage: Dice
    ranged: bool = False

    @property
    def heft(self) -> int:
        """Twice its middling damage, by which weapons are compared."""
        return self.damage.low + self.damage.high


class Profile(Struct, frozen=True, kw_only=True):
    name: str
    crew: bool  # the players make this fighter's decisions
    combat: int
    reactions: int
    parry_dice: int  # when they are all back; none for someone with nothing to parry with
    bare_handed: bool
    soak: int  # off each wound, for armour and Toughness
    close: Weapon  # for hand-to-hand, or the one weapon of a duel
    gun: Weapon | None = None

    @property
    def shoots(self) -> bool:
        """Whether they would rather keep their distance."""
        return self.gun is not None and self.gun.heft >= self.close.heft


def weapon_named(name: str, book: Rulebook) -> Weapon:
    """One in no catalogue is judged by its words, and may give its damage: ``Maul (2d6)``."""
    rules, gear = book.duel, book.gear_named(name)
    if gear and gear.kind in ("melee", "ranged"):
        return Weapon(name, gear.damage or rules.unlisted_damage, gear.kind == "ranged")
    own = _OWN_DAMAGE.search(name)
    rolled = dice(own[1]) if own and is_dice(own[1]) else None
    ranged = has_word(name, rules.ranged_words) and not has_word(name, rules.melee_words)
    return Weapon(name, rolled if rolled and rolled.sides else rules.unlisted_damage, ranged)


def has_word(name: str, words: tuple[str, ...]) -> bool:
    """At the end of a word, so that a handgun is a gun and a bowie knife is no bow."""
    endings = tuple(folded(word) + plural for word in words for plural in ("", "s"))
    return any(word.endswith(endings) for word in re.findall(r"\w+", folded(name)))


def _kinds(member: Member, book: Rulebook) -> dict[str, str]:
    carried = {name: book.gear_named(name) for name in (*member.weapons, *member.gear)}
    return {name: gear.kind if gear else "" for name, gear in carried.items()}


def weapons_of(member: Member, book: Rulebook) -> list[Weapon]:
    """The hardest-hitting first."""
    names = [
        name
        for name, kind in _kinds(member, book).items()
        if kind in ("melee", "ranged") or (not kind and name in member.weapons)
    ]
    return sorted((weapon_named(name, book) for name in names), key=lambda weapon: -weapon.heft)


def _hands(member: Member, book: Rulebook) -> Weapon:
    rules = book.duel
    return Weapon(BARE_HANDS, rules.martial_damage if member.martial_artist else rules.bare_damage)


def deck_profile(member: Member, crew: bool, book: Rulebook) -> Profile:
    """There is no room to shoot in hand-to-hand, so a gun is only a club there."""
    weapons = weapons_of(member, book)
    gun = next((weapon for weapon in weapons if weapon.ranged), None)
    close = [weapon for weapon in weapons if not weapon.ranged]
    close += [Weapon(f"{gun.name} butt", book.duel.club_damage)] if gun else []
    best = max([*close, _hands(member, book)], key=lambda weapon: weapon.heft)
    return _profile(member, crew, book, best, gun, armed=bool(weapons))


def duel_profile(member: Member, crew: bool, book: Rulebook, weapon: str = "") -> Profile:
    """With the weapon named, or else their best melee weapon, their gun or their hands."""
    carried = [*sorted(weapons_of(member, book), key=lambda w: w.ranged), _hands(member, book)]
    by_name = {each.name: each for each in carried}
    name = listed_as(weapon, by_name) if weapon else carried[0].name
    if not name:
        raise Refusal(f"{member.name} has no “{weapon}”. Choose {listing(by_name, 'or')}.")
    return _profile(member, crew, book, by_name[name], None, armed=name != BARE_HANDS)


def _profile(
    member: Member, crew: bool, book: Rulebook, close: Weapon, gun: Weapon | None, armed: bool
) -> Profile:
    shield = member.shield or "shield" in _kinds(member, book).values()
    carried = (book.gear_named(name) for name in (*member.weapons, *member.gear))
    armour = max((gear.protection for gear in carried if gear), default=0)
    bare_handed = not (armed or shield)
    parry_dice = max(0, member.combat) + shield * book.duel.shield_dice
    return Profile(
        name=member.name,
        crew=crew,
        combat=member.combat,
        reactions=member.reactions,
        parry_dice=0 if bare_handed and not member.martial_artist else parry_dice,
        bare_handed=bare_handed,
        soak=armour + member.toughness - book.duel.plain_toughness,
        close=close,
        gun=gun,
    )
