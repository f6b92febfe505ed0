"""Edit, buy, sell, hand out and stow items."""

from msgspec import structs

from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.rulebook.counts_as import (
    gear_choices,
    gear_of,
    is_weapon,
    read_counts_as,
    suggested_gear,
)
from farlane.rules.crew import items
from farlane.rules.engine.game import Game
from farlane.wording import listed_as
from farlane.world.crew import Item, Member


def with_lists(game: Game, member: Member) -> Member:
    """With their weapons and gear listed as a user would type them."""
    sheet = game.sheet_of(member)
    weapons, gear = (tuple(map(game.in_words, names)) for names in (sheet.weapons, sheet.gear))
    return structs.replace(member, weapons=weapons, gear=gear)


def save_item(act: Act, before: Item, after: Item) -> None:
    """A new name is no reason to count as something else, unless it counted as nothing yet."""
    game, book = act.game, act.game.book
    counts_as = after.counts_as
    if counts_as != before.counts_as:
        counts_as = read_counts_as(counts_as, gear_choices(book))
    elif after.name != before.name and not counts_as:
        counts_as = listed_as(before.name, book.all_gear)
    if not counts_as and (after.name, after.counts_as) != (before.name, before.counts_as):
        counts_as = suggested_gear(game.in_words(after.name), book, after.weapon or None)
    weapon = is_weapon(gear_of(after.name, counts_as, book)) if counts_as else after.weapon
    game.change(after, counts_as=counts_as, weapon=weapon)


def hand_out(act: Act, item: Item, member: Member, quantity: int = 1) -> None:
    act.set_title(f"{item.ref} to {member.ref}")
    items.hand_out(act.game, act.source, item, member, quantity)


def stow(act: Act, item: Item, quantity: int = 1) -> None:
    if (member := act.game.records.get(Member, item.holder)) is None:
        raise Refusal(f"The {item.name} is in the stash already.")
    act.set_title(f"Stow {member.ref}'s {item.ref}")
    items.stow(act.game, act.source, item, quantity)


def buy(act: Act, name: str, quantity: int = 1) -> None:
    act.set_title("At the market", "play")
    items.buy(act.game, act.source, name, quantity)


def sell(act: Act, item: Item, quantity: int = 1) -> None:
    act.set_title("At the market", "play")
    items.sell(act.game, act.source, item, quantity)
