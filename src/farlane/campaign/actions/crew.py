"""Add, edit and improve the crew, or start again with a new one."""

from collections.abc import Sequence

from msgspec import structs

from farlane.campaign.create import launch_crew
from farlane.campaign.file import Act
from farlane.campaign.writing import Passage, home_of
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rules.crew import members, recruiting
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import nearest_planet
from farlane.rules.money import ledger
from farlane.wording import count, listing
from farlane.world.crew import Item, Member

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
        act.steps.push(members.die(game, act.source, after))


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
    act.set_title(f"Add {members[0].name if len(members) == 1 else count(len(members), 'member')}")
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
    enlist(act, act.game.chart_rules.roll_crew(act.game, act.source), replace=True)


def advance(act: Act, member: Member, score: str) -> None:
    act.set_title(f"{member.name} improves", "play")
    members.advance(act.game, act.source, member, score.lower())


def start_anew(act: Act) -> None:
    """A new crew and ship on the same chart. The dead stay on the roll."""
    game = act.game
    act.set_title("A new crew", "play")
    act.steps.drop_everything()
    for record in (*game.living, *game.records.all(Item)):
        game.records.delete(record)
    company, planet = game.company, nearest_planet(game)
    ledger.post(
        game, act.source, "The old crew's debts", debt=-company.debt, ship_debt=-company.ship_debt
    )
    launch_crew(game, act.source, planet.spot if planet else game.position.spot)
