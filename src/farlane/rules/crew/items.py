"""Items, in the stash or carried: gaining, losing, breaking, moving, buying and selling them."""

from collections.abc import Sequence

from msgspec import structs

from farlane import references
from farlane.dice.source import Ask, Audience, LineKind, Source
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.counts_as import gear_of, is_weapon, suggested_gear
from farlane.rules.crew.ashore import why_out_of_reach
from farlane.rules.crew.size import check_room
from farlane.rules.engine.effects import Effect, register_effects, register_member_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.people import local_price
from farlane.rules.money import ledger
from farlane.wording import folded, listed_as, listing, suggestion
from farlane.world.crew import Item, Member
from farlane.world.linking import linked_name, linker_for
from farlane.world.money import CREDIT
from farlane.world.records import SHORT
from farlane.worldgen.goods import good_named

WHICH = Ask("stash.which", "From the stash", Audience.WORLD)


def new_item(game: Game, name: str, holder: int = 0, weapon: bool | None = None) -> Item:
    """It counts as what its name suggests. ``weapon`` is the list that a sheet has it in."""
    name = references.shortened(name, SHORT)
    counts_as = suggested_gear(game.in_words(name), game.book, weapon)
    if weapon is None:
        weapon = is_weapon(gear_of(name, counts_as, game.book))
    item = Item(name=name, counts_as=counts_as, weapon=weapon, holder=holder)
    name = linked_name(linker_for(game.records, name), name, item)
    return game.records.add(structs.replace(item, name=name))


def sign_on(game: Game, sheet: Member) -> Member:
    """Keep a new member, and an item for each thing that their sheet lists."""
    if not sheet.dead:
        check_room(game)
    member = game.records.add(structs.replace(sheet, weapons=(), gear=()))
    set_carried(game, member, sheet.weapons, sheet.gear)
    return member


def set_carried(game: Game, member: Member, weapons: Sequence[str], gear: Sequence[str]) -> None:
    """Items that are still listed stay as they are. Any other with writing on it is stowed."""
    left = game.carried_by(member)
    for name, weapon in [(name, True) for name in weapons] + [(name, False) for name in gear]:
        kept = next((i for i in left if folded(game.in_words(i.name)) == folded(name)), None)
        if kept is None:
            new_item(game, name, member.id, weapon)
            continue
        left.remove(kept)
        if kept.weapon != weapon:
            listed = game.book.gear_named(kept.counts_as)
            counts_as = kept.counts_as if listed else suggested_gear(name, game.book, weapon)
            game.change(kept, weapon=weapon, counts_as=counts_as)
    for item in left:
        if item.notes or item.fields or item.hidden:
            game.change(item, holder=0)
        else:
            game.records.delete(item)


def equipped(sheet: Member, name: str, book: Rulebook) -> Member:
    """For a foe, or for someone who has yet to sign on."""
    if is_weapon(book.gear_named(name)):
        return structs.replace(sheet, weapons=(*sheet.weapons, name))
    return structs.replace(sheet, gear=(*sheet.gear, name))


def gain(game: Game, source: Source, name: str) -> None:
    tell_stowed(source, new_item(game, name))


def tell_stowed(source: Source, item: Item) -> None:
    source.tell(f"Into the stash: {_so_many(item)}.", kind="gain", stowed=_so_many(item))


def _check_quantity(item: Item, quantity: int) -> None:
    if not 1 <= quantity <= item.quantity:
        raise Refusal(f"The crew has {item.quantity:,} of that {item.name}, not {quantity:,}.")


def _some_of(game: Game, item: Item, quantity: int = 1) -> Item:
    """The item itself or, if there are more than that, a record of just so many."""
    _check_quantity(item, quantity)
    if quantity == item.quantity:
        return item
    game.change(item, quantity=item.quantity - quantity)
    return game.records.add(structs.replace(item, quantity=quantity))


def _any_item(game: Game, source: Source, broken: bool | None = None) -> Item | None:
    items = [item for item in game.stash if broken in (None, item.broken)]
    return source.pick(WHICH, items, lambda item: item.ref) if items else None


def _use_up(game: Game, item: Item, quantity: int = 1) -> str:
    """Returns what went, in words."""
    _check_quantity(item, quantity)
    if quantity < item.quantity:
        game.change(item, quantity=item.quantity - quantity)
    else:
        game.records.delete(item)
    return _so_many(structs.replace(item, quantity=quantity))


def lose_one(game: Game, source: Source) -> None:
    if item := _any_item(game, source):
        lost = _use_up(game, item)
        source.tell(f"Lost from the stash: {lost}.", lost=lost)
    else:
        source.tell("There is nothing left in the stash to lose.", kind="books")


def set_one_broken(game: Game, source: Source, broken: bool) -> None:
    if item := _any_item(game, source, not broken):
        item = game.change(_some_of(game, item), broken=broken)
        source.tell(f"{'Broken' if broken else 'Mended'}: {item.ref}.")
    else:
        source.tell(
            f"There is nothing in the stash to {'break' if broken else 'mend'}.", kind="books"
        )


def tell_of_items(
    source: Source, opening: str, items: Sequence[Item], kind: LineKind = "story"
) -> None:
    """Hidden items get a line of their own, so that the players still read of the others."""
    for hidden in (False, True):
        if names := [_so_many(item) for item in items if item.hidden == hidden]:
            source.tell(f"{opening}: {listing(names)}.", kind=kind)


def _so_many(item: Item) -> str:
    return f"{item.ref} ×{item.quantity:,}" if item.quantity > 1 else item.ref


def plunder(game: Game, source: Source, reason: str) -> None:
    ledger.forfeit(game, source, reason, game.company.credits)
    items = game.stash
    for item in items:
        game.records.delete(item)
    tell_of_items(source, "The stash is looted", items)


def _check_at_hand(game: Game, *members: Member | None) -> None:
    for member in filter(None, members):
        if why := why_out_of_reach(game, member.name, member.ashore):
            raise Refusal(f"{why}. Go there first, or edit what they carry.")


def hand_out(game: Game, source: Source, item: Item, member: Member, quantity: int = 1) -> None:
    if member.dead:
        raise Refusal(f"{member.name} is dead. Give the {item.name} to someone else.")
    if item.broken:
        raise Refusal(f"The {item.name} is broken. Mend it in port first.")
    if item.holder == member.id:
        raise Refusal(f"{member.name} has the {item.name} already.")
    giver = game.records.get(Member, item.holder)
    _check_at_hand(game, member, giver)
    item = game.change(_some_of(game, item, quantity), holder=member.id)
    source.tell(
        f"{member.ref} takes the {_so_many(item)} from {giver.ref if giver else 'the stash'}."
    )


def stow(game: Game, source: Source, item: Item, quantity: int = 1) -> None:
    _check_at_hand(game, game.records.get(Member, item.holder))
    item = game.change(_some_of(game, item, quantity), holder=0)
    tell_stowed(source, item)


def resale_value(game: Game, item: Item) -> int:
    """For one, in the small unit, and nothing for what is broken or is in no catalogue."""
    gear = gear_of(item.name, item.counts_as, game.book)
    if gear is None or item.broken:
        return 0
    share = 100 if gear.kind == "valuable" else game.book.gear.resale_percent
    return gear.price * share // 100 * CREDIT


def _need_market(game: Game) -> None:
    if why := game.why_no_market:
        raise Refusal(why)


def sell(game: Game, source: Source, item: Item, quantity: int = 1) -> None:
    _need_market(game)
    if not (value := resale_value(game, item)):
        raise Refusal(f"No one here will pay for the {item.name}. Record a sale in the ledger.")
    ledger.post(game, source, f"Sold the {_use_up(game, item, quantity)}", credits=value * quantity)


def buy(game: Game, source: Source, name: str, quantity: int = 1) -> None:
    _need_market(game)
    catalogue, unit = game.book.gear_for_sale, game.book.unit
    known = listed_as(name, catalogue)
    if not known and (named := good_named(game, name)):
        raise Refusal(f"{named.name} is cargo, and goes by the lot. Buy it with “farlane cargo”.")
    if not known:
        raise Refusal(f"The market has no “{name}”.{suggestion(name, catalogue)}")
    price = local_price(game, catalogue[known].price * CREDIT) * quantity
    credits = game.company.credits
    if price > credits:
        raise Refusal(f"{known} costs {unit.text(price)}, and the crew has {unit.figure(credits)}.")
    item = game.change(new_item(game, known), quantity=quantity)
    ledger.post(game, source, f"Bought the {_so_many(item)}", credits=-price)


def _equip(e: Effect, member: Member) -> None:
    e.source.tell(f"{member.ref} gains: {new_item(e.game, e.argument, member.id).ref}.")


register_member_effects({"equip": _equip})
register_effects(
    {
        "item": lambda e: gain(e.game, e.source, e.argument),
        "lose-item": lambda e: lose_one(e.game, e.source),
        "break-item": lambda e: set_one_broken(e.game, e.source, True),
        "fix-item": lambda e: set_one_broken(e.game, e.source, False),
    }
)
