"""What an item, a component or a trait counts as in the rules, and what its name suggests."""

import re
from collections.abc import Collection

from farlane.dice.notation import Dice, dice, is_dice
from farlane.errors import Refusal
from farlane.references import plain
from farlane.rulebook.book import Rulebook
from farlane.rulebook.sections.campaign import Gear
from farlane.wording import count, folded, listed_as, listing, suggestion
from farlane.world.crew import Item
from farlane.world.ship import FUEL_EFFICIENT

NOTHING = "nothing"
# For things that are in no catalogue.
PLAIN_GEAR = {
    "melee weapon": Gear(kind="melee", price=0),
    "ranged weapon": Gear(kind="ranged", price=0),
    "shield": Gear(kind="shield", price=0),
    "armour": Gear(kind="armour", price=0, protection=1),
    NOTHING: Gear(kind="tool", price=0),
}
TRAITS = (FUEL_EFFICIENT, NOTHING)

_WORDS = {"shield": ("shield", "buckler"), "armour": ("armour", "armor")}
_OWN_DAMAGE = re.compile(r"\(([^()]*\d[^()]*)\)\s*$")


def gear_of(name: str, counts_as: str, book: Rulebook) -> Gear | None:
    return PLAIN_GEAR.get(counts_as) or book.gear_named(counts_as or plain(name))


def is_weapon(gear: Gear | None) -> bool:
    return gear is not None and gear.kind in ("melee", "ranged")


def has_word(name: str, words: Collection[str]) -> bool:
    """At the end of a word, so that a handgun is a gun and a bowie knife is no bow."""
    endings = tuple(folded(word) + plural for word in words for plural in ("", "s"))
    return any(word.endswith(endings) for word in re.findall(r"\w+", folded(name)))


def sounds_ranged(name: str, book: Rulebook) -> bool:
    return has_word(name, book.duel.ranged_words) and not has_word(name, book.duel.melee_words)


def damage_of(name: str, gear: Gear | None, book: Rulebook) -> Dice:
    """A weapon that is in no catalogue may give its own, as in ``Maul (2d6)``."""
    if gear and gear.damage:
        return gear.damage
    own = _OWN_DAMAGE.search(name)
    rolled = dice(own[1]) if own and is_dice(own[1]) else None
    return rolled if rolled and rolled.sides else book.duel.unlisted_damage


def _ending_in(name: str, known: Collection[str]) -> str:
    """The longest of ``known`` that the name ends with, as "Old toolkit (rusty)" does Toolkit."""
    words = f" {folded(name.partition(' (')[0])}"
    endings = (each for each in known if words.endswith(f" {folded(each)}"))
    return max(endings, key=len, default="")


def suggested_gear(name: str, book: Rulebook, weapon: bool | None = None) -> str:
    """``weapon`` is whether a sheet lists it under Weapons, if it is on one."""
    market, rules = book.all_gear, book.duel
    if listed := listed_as(name, market):
        return listed
    if plain := next((kind for kind, words in _WORDS.items() if has_word(name, words)), ""):
        return plain
    bare = name.partition(" (")[0].rpartition(" ")[2]
    if weapon or (weapon is None and has_word(bare, (*rules.ranged_words, *rules.melee_words))):
        return "ranged weapon" if sounds_ranged(name, book) else "melee weapon"
    gear = [each for each in market if market[each].kind in ("tool", "armour", "shield")]
    return _ending_in(name, gear)


def suggested_component(name: str, book: Rulebook) -> str:
    fitted = [each for each, part in book.wares.items() if not part.drive]
    return "" if book.part_named(name) else _ending_in(name, fitted)


def suggested_trait(name: str) -> str:
    words = set(re.findall(r"\w+", folded(name)))
    thrifty = "fuel" in words and any(word.startswith(("effici", "econom")) for word in words)
    return (
        FUEL_EFFICIENT if thrifty and words.isdisjoint(("not", "no", "poor", "bad", "low")) else ""
    )


def read_counts_as(text: str, known: Collection[str]) -> str:
    """Empty leaves it to the thing's name."""
    if (found := listed_as(text, known)) or not text.strip():
        return found
    near = suggestion(text, known) or f" Use {listing(list(known)[:6], 'or')}."
    raise Refusal(f"Nothing in the rules is called “{text}”.{near} Or add it to the catalogues.")


def gear_choices(book: Rulebook) -> list[str]:
    return [*PLAIN_GEAR, *book.all_gear]


def component_choices(book: Rulebook) -> list[str]:
    return [NOTHING, *(name for name, part in book.wares.items() if not part.drive)]


def what_it_does(item: Item, book: Rulebook) -> str:
    """Such as ``as Rifle: ranged weapon, 2d6``. Nothing, for a keepsake."""
    gear = gear_of(item.name, item.counts_as, book)
    if gear is None and item.weapon:
        gear = PLAIN_GEAR["ranged weapon" if sounds_ranged(item.name, book) else "melee weapon"]
    if gear is None or item.counts_as == NOTHING:
        return ""
    does = {
        "armour": f"armour, {gear.protection} off each wound",
        "shield": f"shield, {count(book.duel.shield_dice, 'more parry die', 'more parry dice')}",
        "tool": f"tool, +1 {gear.helps.capitalize()}" if gear.helps else "tool",
        "valuable": "valuable",
    }.get(gear.kind) or f"{gear.kind} weapon, {damage_of(item.name, gear, book)}"
    other = item.counts_as not in ("", *PLAIN_GEAR) and folded(item.counts_as) != folded(item.name)
    return f"as {item.counts_as}: {does}" if other else does
