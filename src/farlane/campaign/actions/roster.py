"""Edit the crew and the ship."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from farlane.campaign.fields import edited
from farlane.campaign.file import Act
from farlane.campaign.writing import Passage, home_of
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rules import crew, ledger, recruiting
from farlane.rules.game import Game
from farlane.wording import count, listed_as, listing, suggestion
from farlane.world.crew import Member
from farlane.world.money import CREDIT
from farlane.world.ship import Component, Ship

MOST_MEMBERS = 500


def check_skills(member: Member, book: Rulebook) -> None:
    best = book.crew.best_ship_skill
    for skill in ("piloting", "gunnery"):
        if (value := getattr(member, skill)) > best:
            raise Refusal(
                f"{skill.capitalize()} never passes +{best}, so {member.name} cannot have +{value}."
            )


def save_member(act: Act, before: Member, after: Member) -> None:
    game = act.game
    check_skills(after, game.book)
    if after.leader and after.dead and not before.leader:
        raise Refusal(f"{after.name} is dead, and cannot lead.")
    others = [member for member in game.records.all(Member) if member.id != after.id]
    if after.station != before.station and after.station != "none":
        _take_station(game, after, others)
    if after.leader:
        for other in others:
            game.change(game.records.get(Member, other.id) or other, leader=False)
    game.records.put(after)
    if after.dead and not before.dead:
        act.player.push(crew.die(game, act.source, after))


def _take_station(game: Game, member: Member, others: list[Member]) -> None:
    """Whoever has held a full station longest makes way."""
    if not member.fit:
        raise Refusal(f"Only the fit take stations, and {member.name} is not fit.")
    turrets = sum(part.role == "turret" for part in game.ship.components)
    if member.station != "pilot" and not turrets:
        raise Refusal(f"{game.ship.name} has no turret to work.")
    seats = turrets if member.station == "gunner" else 1
    holders = [other for other in others if other.station == member.station]
    for relieved in holders[: max(0, len(holders) + 1 - seats)]:
        game.change(relieved, station="none")


def enlist(act: Act, members: Sequence[Member], *, replace: bool = False) -> None:
    """Add members all at once, in place of the whole crew if ``replace``."""
    game = act.game
    for old in game.records.all(Member) if replace else ():
        game.records.delete(old)
    if len(members) + len(game.living) > MOST_MEMBERS:
        raise Refusal(f"A crew may have {MOST_MEMBERS} members at most.")
    led = any(member.leader for member in game.living)
    for member in members:
        check_skills(member, game.book)
        game.records.add(structs.replace(member, leader=member.leader and not led))
        led = led or member.leader
    act.call(f"Add {members[0].name if len(members) == 1 else count(len(members), 'member')}")
    act.source.tell(f"Aboard: {listing(member.name for member in members)}.")


def enlist_typed(act: Act, members: Sequence[Member], *, replace: bool = False) -> None:
    """From the user's own list, whose notes are their writing."""
    enlist(act, members, replace=replace)
    for member in act.game.records.latest(Member, len(members)):
        title, home = f"A note on {member.name}", home_of(member)
        act.writing += (
            Passage(form="text", title=title, home=home, text=note.text, secret=note.secret)
            for note in member.notes
        )


def roll_member(act: Act) -> None:
    enlist(act, [recruiting.roll_member(act.game.book, act.source, act.game.living)])


def roll_crew(act: Act) -> None:
    enlist(act, act.game.kind.roll_crew(act.game, act.source), replace=True)


def save_ship(act: Act, before: Ship, after: Ship) -> None:
    """A new base Hull carries the present Hull with it, unless that was set too."""
    if after.hull == before.hull:
        whole = before.hull == before.base_hull
        after = structs.replace(
            after, hull=after.base_hull if whole else min(after.hull, after.base_hull)
        )
    if after.hull > after.base_hull:
        raise Refusal(f"Hull cannot be {after.hull}, above the base Hull of {after.base_hull}.")
    act.game.records.put(after)
    act.game.kind.ship_changed(act.game)


def roll_ship(act: Act) -> None:
    game = act.game
    debt = game.kind.roll_ship(game, act.source)
    ship = game.ship
    act.call(f"A new ship: {ship.name}")
    owed = debt * CREDIT - game.company.ship_debt
    ledger.post(game, act.source, f"The loan on {ship.name}", ship_debt=owed)


def component_number(game: Game, text: str) -> int:
    """Its number on the sheet, from 1, by its name or by that number."""
    names = [part.name for part in game.ship.components]
    if name := listed_as(text, names):
        return names.index(name) + 1
    if text.lstrip("#").isdecimal() and 1 <= int(text.lstrip("#")) <= len(names):
        return int(text.lstrip("#"))
    raise Refusal(f"{game.ship.name} has no component “{text}”.{suggestion(text, names)}")


def add_component(act: Act, typed: Mapping[str, str]) -> None:
    """It costs nothing. One named as in the shipyard's catalogue does what that says."""
    game = act.game
    listed = game.book.part_named(typed.get("name", ""))
    part = edited(
        Component(name="", role=listed.role if listed else "other"), {"name": "", **typed}
    )
    game.change(game.ship, components=(*game.ship.components, part))
    act.call(f"Fit {part.name}")


def edit_component(act: Act, number: int, typed: Mapping[str, str] | None) -> None:
    """With nothing ``typed``, the component is taken out."""
    game = act.game
    parts = list(game.ship.components)
    old = parts[component_number(game, f"#{number}") - 1]
    parts[number - 1 : number] = [] if typed is None else [edited(old, typed)]
    if not any(part.role == "engines" for part in parts):
        raise Refusal("A ship always has engines. Mark them as not working instead.")
    game.change(game.ship, components=tuple(parts))
    act.call(f"{'Remove' if typed is None else 'Edit'} {old.name}")
