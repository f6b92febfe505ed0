"""Add, change and delete the catalogues' gear, components and goods, as house rules."""

import re
from collections.abc import Mapping
from typing import Any, get_args, get_type_hints

from msgspec import structs

from farlane.campaign.fields import read_choice, read_line, read_number, read_switch
from farlane.campaign.file import Act
from farlane.campaign.stored_rules import keep_house_rules
from farlane.dice.distribution import affordable
from farlane.dice.notation import Dice, dice
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.catalogues import (
    GEAR_KINDS,
    Catalogue,
    CatalogueEntry,
    Listed,
    describe,
    entry_named,
    paths_of,
    with_entry,
    without_house_entry,
)
from farlane.rulebook.counts_as import NOTHING, PLAIN_GEAR, is_weapon
from farlane.rulebook.sections.campaign import Gear
from farlane.rulebook.sections.shipyard import BONUS_TITLES, ListedComponent
from farlane.rulebook.sections.trade import Good
from farlane.rules.engine.game import Game
from farlane.wording import folded, listed_as, listing, suggestion
from farlane.world.cargo import Cargo
from farlane.world.crew import Item
from farlane.world.ship import Role

HELPED_SKILLS = tuple(filter(None, get_args(get_type_hints(Gear)["helps"])))

_WORLD_LISTS = ("made_on", "never_made_on", "lacked_on", "useless_on", "banned_on")
_LISTS = ("varieties", *_WORLD_LISTS)
_KEYS = {
    "good": ("name", "price", "text", *_LISTS),
    "gear": ("name", "kind", "price", "damage", "protection", "helps", "text"),
    "component": ("name", "price", "age", "role", "most", "text", *BONUS_TITLES),
}
_TEXT_CHARACTERS = 1_000
_MOST_DAMAGE = 999


def save(act: Act, catalogue: Catalogue, name: str, typed: Mapping[str, str]) -> None:
    """Change the entry of that name, or add it if there is none."""
    typed = {folded(key): text for key, text in typed.items()}
    if _find(act.game, catalogue, name):
        change(act, catalogue, name, typed)
    elif "name" in typed:
        raise Refusal(f"The catalogue has no “{name}” to rename.")
    else:
        add(act, catalogue, {"name": name, **typed})


def add(act: Act, catalogue: Catalogue, typed: Mapping[str, str]) -> None:
    game, book = act.game, act.game.book
    name = _new_name(game, catalogue, typed.get("name", ""))
    _check_keys(catalogue, typed)
    needed = ("kind", "price") if catalogue == "gear" else ("price",)
    if missing := [f"a {key}" for key in needed if not typed.get(key, "").strip()]:
        raise Refusal(f"{name} is new to the catalogue, and needs {listing(missing)}.")
    blank: Listed = Gear(kind="tool", price=0)
    if catalogue == "good":
        blank = Good(price=1)
    if catalogue == "component":
        # Every yard has reached the first age.
        blank = ListedComponent(age=next(iter(book.shipyard.ages), ""), price=0, text="")
    listed = _edited(blank, typed, book)
    book = with_entry(book, paths_of(catalogue, game.chart.kind)[0], name, listed)
    _adopt(act, book, "House rule", f"New in the catalogue: {name}. {describe(listed)}")
    _count_as(game, name, name, listed)


def change(act: Act, catalogue: Catalogue, name: str, typed: Mapping[str, str]) -> None:
    book, entry = act.game.book, existing(act.game, catalogue, name)
    _check_keys(catalogue, typed)
    listed, name = _edited(entry.listed, typed, book), entry.name
    if typed.get("name", name) != name:
        if entry.usual:
            raise Refusal(f"{name} is standard, and keeps its name. Add one of your own instead.")
        name = _new_name(act.game, catalogue, typed["name"], entry)
        book = without_house_entry(book, entry.path, entry.name)
    if (name, listed) != (entry.name, entry.listed):
        was = f" (it was {entry.name})" if name != entry.name else ""
        news = f"Changed in the catalogue: {name}{was}. {describe(listed)}"
        _adopt(act, with_entry(book, entry.path, name, listed), "House rule", news)
        _count_as(act.game, entry.name, name, listed)


def _count_as(game: Game, was: str, name: str, listed: Listed) -> None:
    """What the crew has of that name, or that counted as it, counts as this entry from now on."""

    def meant(own: str, counts_as: str) -> bool:
        by_its_name = counts_as != NOTHING and (not counts_as or counts_as in PLAIN_GEAR)
        return folded(own if by_its_name else counts_as) == folded(was)

    if isinstance(listed, Gear):
        for item in game.records.all(Item):
            if meant(item.name, item.counts_as):
                game.change(item, counts_as=name, weapon=is_weapon(listed))
    elif isinstance(listed, Good):
        for cargo in game.records.all(Cargo):
            if folded(cargo.counts_as) == folded(was):
                game.change(cargo, counts_as=name)
    elif was != name:
        parts = game.ship.components
        counted = (
            structs.replace(p, counts_as=name) if meant(p.name, p.counts_as) else p for p in parts
        )
        game.change(game.ship, components=tuple(counted))


def reset(act: Act, entry: CatalogueEntry) -> None:
    """Put a standard entry back. One of the user's own is deleted."""
    if not entry.house:
        return
    news = f"{entry.name} is gone from the catalogue."
    if entry.usual:
        news = f"{entry.name} is back to the standard. {describe(entry.usual)}"
    book = without_house_entry(act.game.book, entry.path, entry.name)
    _adopt(act, book, "Drop a house rule", news)


def existing(game: Game, catalogue: Catalogue, name: str) -> CatalogueEntry:
    if entry := _find(game, catalogue, name):
        return entry
    raise Refusal(f"The catalogue has no “{name}”.")


def _find(game: Game, catalogue: Catalogue, name: str) -> CatalogueEntry | None:
    return entry_named(game.book, name, *paths_of(catalogue, game.chart.kind))


def _adopt(act: Act, book: Rulebook, title: str, news: str) -> None:
    act.set_title(title, "play")
    act.source.tell(news)
    keep_house_rules(act.game.records, book.house)


def _new_name(
    game: Game, catalogue: Catalogue, text: str, renamed: CatalogueEntry | None = None
) -> str:
    if not (name := read_line(text, "A name")):
        raise Refusal("The name cannot be empty.")
    if catalogue != "component" and set(name) & set(",;"):
        raise Refusal("Leave commas and semicolons out of the name. They separate things in lists.")
    if (taken := _find(game, catalogue, name)) and taken != renamed:
        raise Refusal(f"The catalogue has “{taken.name}”. Change that one, or use another name.")
    return name


def _check_keys(catalogue: Catalogue, typed: Mapping[str, str]) -> None:
    keys = _KEYS[catalogue]
    if wrong := [key for key in typed if key not in keys]:
        hint = suggestion(wrong[0], keys) or f" It has {listing(keys)}."
        raise Refusal(f"There is no “{wrong[0]}” to set there.{hint}")


def _edited(listed: Listed, typed: Mapping[str, str], book: Rulebook) -> Listed:
    values = {key: _read(key, text.strip(), book) for key, text in typed.items() if key != "name"}
    if isinstance(listed, Good):
        return _checked_good(structs.replace(listed, **values), book)
    if isinstance(listed, Gear):
        return _checked_gear(structs.replace(listed, **values))
    bonuses = listed.bonuses | {key: values.pop(key) for key in BONUS_TITLES if key in values}
    return structs.replace(listed, **values, bonuses={k: n for k, n in bonuses.items() if n})


def _read(key: str, text: str, book: Rulebook) -> Any:
    match key:
        case "price":
            return read_number(text, "The price", 0, 999_999)
        case "text":
            return read_line(text, "The description", _TEXT_CHARACTERS)
        case _ if key in _LISTS:
            words = re.split("[,;]" if key == "varieties" else "[,; ]", text)
            lines = (read_line(word, "A name") for word in words)
            return tuple(filter(None, lines))
        case "kind":
            return read_choice(text, "The kind", tuple(GEAR_KINDS))
        case "damage":
            return _read_damage(text) if text else None
        case "protection":
            return read_number(text or "0", "Protection", 0, 99)
        case "helps":
            return text and read_choice(text, "The skill that it helps", HELPED_SKILLS)
        case "age":
            ages = book.shipyard.ages
            return listed_as(read_choice(text, "The age", tuple(map(folded, ages))), ages)
        case "role":
            return read_choice(text, "The role", get_args(Role))
        case "most":
            return read_number(text, "How many a ship may have", 1, 99)
        case "survey":
            return int(read_switch(text, f"“{BONUS_TITLES['survey']}”"))
    title = next(title for bonus, title in BONUS_TITLES.items() if bonus == key)
    return read_number(text or "0", f"“{title}”", -9_999, 9_999)


def _read_damage(text: str) -> Dice:
    try:
        damage = dice(text)
    except Refusal as refusal:
        raise Refusal(f"The damage must be dice. {refusal}") from None
    if damage.high < 1:
        raise Refusal(f"{damage} never does any damage. Use dice such as 1d6+1.")
    # Default tactics weigh every result of a weapon's dice.
    if damage.usual_high > _MOST_DAMAGE or not affordable(damage):
        raise Refusal(f"{damage} is too much damage. Use fewer dice, up to {_MOST_DAMAGE} in all.")
    return damage


def _checked_gear(gear: Gear) -> Gear:
    """Refuses what would have no effect in play."""
    weapon = gear.kind in ("melee", "ranged")
    if weapon and not gear.damage:
        raise Refusal("A weapon needs its damage, such as 1d6+1.")
    if gear.damage and not weapon:
        raise Refusal("Only a weapon does damage. Make it melee or ranged, or empty the damage.")
    if weapon and gear.helps:
        raise Refusal("A weapon cannot help a skill. Make it a tool, or leave the skill empty.")
    if gear.kind == "armour" and not gear.protection:
        raise Refusal("Armour needs its protection, such as 1.")
    return gear


def world_tags(book: Rulebook) -> list[str]:
    """Those that the standard goods go by, as a guide."""
    goods = (*book.standard.market.goods.values(), *book.standard.market.sea_goods.values())
    return sorted({tag for good in goods for key in _WORLD_LISTS for tag in getattr(good, key)})


def _checked_good(good: Good, book: Rulebook) -> Good:
    if good.price < 1:
        raise Refusal("A lot must cost 1 credit or more.")
    known = world_tags(book)
    spelt = {
        key: tuple(listed_as(t, known) or t for t in getattr(good, key)) for key in _WORLD_LISTS
    }
    return structs.replace(good, **spelt)
