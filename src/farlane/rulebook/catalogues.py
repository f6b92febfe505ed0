"""The catalogues of gear, components and goods: find an entry, describe it, and house-rule it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from farlane.rulebook.book import HouseRules, Rulebook, with_house_rules
from farlane.rulebook.packs import apply_pack
from farlane.rulebook.plain_data import to_plain
from farlane.rulebook.sections.campaign import Gear
from farlane.rulebook.sections.shipyard import BONUS_TITLES, Bonus, ListedComponent
from farlane.rulebook.sections.trade import Good
from farlane.rulebook.standings import component_note, is_house
from farlane.wording import count, folded, listed_as, listing
from farlane.world.chart import ChartKind

Catalogue = Literal["gear", "component", "good"]
CataloguePath = tuple[str, str]  # a section of the rulebook, and its key
Listed = Gear | ListedComponent | Good

GEAR_KINDS = {
    "melee": "Melee weapon",
    "ranged": "Ranged weapon",
    "armour": "Armour",
    "shield": "Shield",
    "tool": "Tool",
    "valuable": "Valuable",
}

_GEAR, _COMPONENTS = ("gear", "catalogue"), ("shipyard", "catalogue")
_SEA_GEAR, _SEA_COMPONENTS = ("sea", "gear"), ("sea", "fittings")
_GOODS, _SEA_GOODS = ("market", "goods"), ("market", "sea_goods")


class CatalogueEntry(NamedTuple):
    path: CataloguePath
    name: str
    listed: Listed
    usual: Listed | None  # as the standard rules have it, or None for one of the user's own
    house: bool  # the user added it or changed it

    @property
    def full_name(self) -> str:
        """Such as ``gear.catalogue.Knife``."""
        return ".".join((*self.path, self.name))

    @property
    def summary(self) -> str:
        return describe(self.listed)

    @property
    def note(self) -> str:
        return "" if self.house else component_note(self.listed)


def paths_of(catalogue: Catalogue, chart: ChartKind) -> tuple[CataloguePath, ...]:
    """What is sold on this kind of chart. New entries go in the first."""
    if catalogue == "good":
        return (_SEA_GOODS,) if chart == "aether" else (_GOODS,)
    if chart == "aether":
        return (_SEA_GEAR, _GEAR) if catalogue == "gear" else (_SEA_COMPONENTS,)
    return (_GEAR,) if catalogue == "gear" else (_COMPONENTS,)


def entries(book: Rulebook, *paths: CataloguePath) -> Iterator[CatalogueEntry]:
    for section, key in paths:
        usual = getattr(getattr(book.standard, section), key)
        for name, listed in getattr(getattr(book, section), key).items():
            house = is_house((section, key, name), book)
            yield CatalogueEntry((section, key), name, listed, usual.get(name), house)


def entry_named(book: Rulebook, name: str, *paths: CataloguePath) -> CatalogueEntry | None:
    for path in paths:
        known = {entry.name: entry for entry in entries(book, path)}
        if found := listed_as(name, known):
            return known[found]
    return None


def entries_named(book: Rulebook, name: str) -> list[CatalogueEntry]:
    """In any catalogue, by the name or the full name."""
    every = entries(book, _GEAR, _COMPONENTS, _SEA_GEAR, _SEA_COMPONENTS, _GOODS, _SEA_GOODS)
    return [each for each in every if folded(name) in (folded(each.name), folded(each.full_name))]


def with_entry(book: Rulebook, path: CataloguePath, name: str, listed: Listed) -> Rulebook:
    section, key = path
    book, written = without_house_entry(book, path, name), to_plain(listed)
    usual = getattr(getattr(book, section), key).get(name)
    if isinstance(usual, ListedComponent):
        # A pack cannot take a key away, so a standard bonus that is gone is written as 0.
        written["bonuses"] = dict.fromkeys(usual.bonuses, 0) | written["bonuses"]
    return apply_pack(book, {section: {key: {name: written}}})


def without_house_entry(book: Rulebook, path: CataloguePath, name: str) -> Rulebook:
    """A standard entry is as it was, and one of the user's own is gone."""
    section, key = path
    numbers = to_plain(book.house.numbers)  # a deep copy
    numbers.get(section, {}).get(key, {}).pop(name, None)
    numbers[section] = {k: value for k, value in numbers.get(section, {}).items() if value != {}}
    numbers = {k: group for k, group in numbers.items() if group}
    return with_house_rules(book, HouseRules(numbers, book.house.tables))


def describe(listed: Listed) -> str:
    """Such as ``Ranged weapon, 2d6 damage, 4 credits.``"""
    price = count(listed.price, "credit")
    if isinstance(listed, Good):
        also = f" Also sold as {listing(listed.varieties, 'or')}." if listed.varieties else ""
        return f"{price} a lot.{also}"
    if isinstance(listed, Gear):
        facts = (
            GEAR_KINDS[listed.kind],
            listed.damage and f"{listed.damage} damage",
            listed.protection and f"protection {listed.protection}",
            listed.helps and f"+1 to {listed.helps.capitalize()}",
        )
        return f"{', '.join(fact for fact in facts if fact)}, {price}."
    what = "Drive" if listed.drive else listed.role.replace("other", "component").capitalize()
    most = f", up to {listed.most} on a ship" if listed.most > 1 else ""
    bonuses = (_describe_bonus(bonus, n) for bonus, n in listed.bonuses.items() if n)
    return " ".join((f"{what}, {price}{most}.", *bonuses))


def _describe_bonus(bonus: Bonus, amount: int) -> str:
    return f"{BONUS_TITLES[bonus]}." if bonus == "survey" else f"{BONUS_TITLES[bonus]}: {amount}."
