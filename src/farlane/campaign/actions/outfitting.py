"""Spend experience, and buy, sell and hand out gear and components."""

from farlane.campaign.actions.roster import component_number
from farlane.campaign.file import Act
from farlane.rules import crew, shipyard, stash
from farlane.world.crew import Item, Member


def advance(act: Act, member: Member, score: str) -> None:
    act.call(f"{member.name} improves", "play")
    crew.advance(act.game, act.source, member, score.lower())


def hand_out(act: Act, item: Item, member: Member) -> None:
    act.call(f"{item.name} to {member.name}")
    stash.hand_out(act.game, act.source, item, member)


def stow(act: Act, member: Member, name: str) -> None:
    act.call(f"Stow {member.name}'s {name}")
    stash.stow(act.game, act.source, member, name)


def buy(act: Act, name: str) -> None:
    act.call("At the market", "play")
    stash.buy(act.game, act.source, name)


def sell(act: Act, item: Item) -> None:
    act.call("At the market", "play")
    stash.sell(act.game, act.source, item)


def fit(act: Act, name: str) -> None:
    act.call("At the shipyard", "play")
    shipyard.fit(act.game, act.source, name)


def strip(act: Act, component: str) -> None:
    act.call("At the shipyard", "play")
    shipyard.strip(act.game, act.source, component_number(act.game, component) - 1)
