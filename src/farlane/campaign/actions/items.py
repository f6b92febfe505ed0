"""Buy, sell, hand out and stow items."""

from farlane.campaign.file import Act
from farlane.rules.crew import items
from farlane.world.crew import Item, Member


def hand_out(act: Act, item: Item, member: Member) -> None:
    act.set_title(f"{item.name} to {member.name}")
    items.hand_out(act.game, act.source, item, member)


def stow(act: Act, member: Member, name: str) -> None:
    act.set_title(f"Stow {member.name}'s {name}")
    items.stow(act.game, act.source, member, name)


def buy(act: Act, name: str) -> None:
    act.set_title("At the market", "play")
    items.buy(act.game, act.source, name)


def sell(act: Act, item: Item) -> None:
    act.set_title("At the market", "play")
    items.sell(act.game, act.source, item)
