"""Items in the stash: gaining, losing, breaking, handing out, buying and selling them."""

from farlane.dice.source import Ask, Audience, Source
from farlane.errors import Refusal
from farlane.rules.crew.recruiting import equipped
from farlane.rules.engine.effects import Effect, register_effects, register_member_effects
from farlane.rules.engine.game import Game
from farlane.rules.money import ledger
from farlane.wording import listed_as, listing, suggestion
from farlane.world.crew import Item, Member
from farlane.world.money import CREDIT
from farlane.world.records import SHORT

WHICH = Ask("stash.which", "From the stash", Audience.WORLD)


def gain(game: Game, source: Source, name: str) -> None:
    game.records.add(Item(name=name[:SHORT]))
    source.tell(f"Into the stash: {name}.", kind="gain")


def _any_item(game: Game, source: Source, broken: bool | None = None) -> Item | None:
    items = [item for item in game.records.all(Item) if broken in (None, item.broken)]
    return source.pick(WHICH, items, lambda item: item.name) if items else None


def lose_one(game: Game, source: Source) -> None:
    if item := _any_item(game, source):
        game.records.delete(item)
        source.tell(f"Lost from the stash: {item.name}.")


def set_one_broken(game: Game, source: Source, broken: bool) -> None:
    if item := _any_item(game, source, not broken):
        game.change(item, broken=broken)
        source.tell(f"{'Broken' if broken else 'Mended'}: {item.name}.")


def plunder(game: Game, source: Source, reason: str) -> None:
    ledger.forfeit(game, source, reason, game.company.credits)
    items = game.records.all(Item)
    for item in items:
        game.records.delete(item)
    if items:
        source.tell(f"The stash is looted: {listing(item.name for item in items)}.")


def hand_out(game: Game, source: Source, item: Item, member: Member) -> None:
    if member.dead:
        raise Refusal(f"{member.name} is dead. Give the {item.name} to someone else.")
    if item.broken:
        raise Refusal(f"The {item.name} is broken. Mend it in port first.")
    game.records.delete(item)
    game.records.put(equipped(member, item.name, game.book))
    source.tell(f"{member.name} takes the {item.name} from the stash.")


def stow(game: Game, source: Source, member: Member, name: str) -> None:
    for field in ("weapons", "gear"):
        carried = list(getattr(member, field))
        if found := listed_as(name, carried):
            carried.remove(found)
            game.change(member, **{field: tuple(carried)})
            return gain(game, source, found)
    near = suggestion(name, member.weapons + member.gear)
    raise Refusal(f"{member.name} carries no “{name}”.{near}")


def resale_value(game: Game, item: Item) -> int:
    """In the small unit, and nothing for what is broken or is in no catalogue."""
    gear = game.book.gear_named(item.name)
    if gear is None or item.broken:
        return 0
    share = 100 if gear.kind == "valuable" else game.book.gear.resale_percent
    return gear.price * share // 100 * CREDIT


def _need_market(game: Game) -> None:
    if game.port is None:
        raise Refusal("There is no market here. Buy and sell in a civilised port.")


def sell(game: Game, source: Source, item: Item) -> None:
    _need_market(game)
    if not (value := resale_value(game, item)):
        raise Refusal(f"No one here will pay for the {item.name}. Record a sale in the ledger.")
    game.records.delete(item)
    ledger.post(game, source, f"Sold the {item.name}", credits=value)


def buy(game: Game, source: Source, name: str) -> None:
    _need_market(game)
    catalogue, unit = game.book.market, game.book.unit
    known = listed_as(name, catalogue)
    if not known:
        raise Refusal(f"The market has no “{name}”.{suggestion(name, catalogue)}")
    price, credits = catalogue[known].price * CREDIT, game.company.credits
    if price > credits:
        raise Refusal(f"{known} costs {unit.text(price)}, and the crew has {unit.figure(credits)}.")
    ledger.post(game, source, f"Bought the {known}", credits=-price)
    game.records.add(Item(name=known))


def _equip(e: Effect, member: Member) -> None:
    e.game.records.put(equipped(member, e.argument, e.game.book))
    e.source.tell(f"{member.name} gains: {e.argument}.")


register_member_effects({"equip": _equip})
register_effects(
    {
        "item": lambda e: gain(e.game, e.source, e.argument),
        "lose-item": lambda e: lose_one(e.game, e.source),
        "break-item": lambda e: set_one_broken(e.game, e.source, True),
        "fix-item": lambda e: set_one_broken(e.game, e.source, False),
        "plunder": lambda e: plunder(e.game, e.source, e.reason),
    }
)
