"""Add, edit and improve the crew, or start again with a new one."""

from collections.abc import Sequence

from msgspec import structs

from farlane.campaign.create import begin_story, launch_crew
from farlane.campaign.fields import with_links
from farlane.campaign.file import Act
from farlane.campaign.writing import WrittenPassage, home_of
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rules.crew import members, recruiting
from farlane.rules.crew.items import set_carried, sign_on
from farlane.rules.crew.size import check_room
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import nearest_planet
from farlane.rules.money import ledger
from farlane.rules.story import freight
from farlane.typed_text import check_characters
from farlane.wording import count, listing
from farlane.world.cargo import Cargo
from farlane.world.crew import Member
from farlane.world.money import Debt, Shares
from farlane.world.records import SHORT
from farlane.world.ship import LaidUpShip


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
    if not after.dead and (before.dead or not before.id):
        check_room(game)
    for name in {*after.weapons, *after.gear} - {*before.weapons, *before.gear}:
        check_characters(name, "An item's name", SHORT)
    if after.leader and after.dead and not before.leader:
        raise Refusal(f"{after.name} is dead, and cannot lead.")
    others = [member for member in game.records.all(Member) if member.id != after.id]
    if after.station != before.station and after.station != "none":
        _take_station(game, after, others)
    if after.ashore:
        after = structs.replace(after, station="none")
    if after.leader:
        for other in others:
            game.change(game.records.get(Member, other.id) or other, leader=False)
    lists = after.weapons, after.gear
    after = game.change(after, weapons=(), gear=())
    if lists != (before.weapons, before.gear):
        set_carried(game, after, *lists)
    if not before.id:
        _tell_of_joining(act, [after])
    if after.dead and not before.dead:
        act.set_title(f"The death of {after.ref}", "play")
        act.steps.push(members.die(game, act.source, after))
    elif before.dead and not after.dead:
        act.set_title(f"{after.ref} lives", "play")
        act.source.tell(f"{after.ref} is alive after all.")


def _tell_of_joining(act: Act, joined: Sequence[Member]) -> None:
    if len(joined) == 1:
        act.set_title(f"{joined[0].ref} signs on", "play")
        recruiting.tell_of_joining(act.source, joined[0])
    else:
        act.set_title(f"{count(len(joined), 'member')} sign on", "play")
        names = listing(member.ref for member in joined)
        act.source.tell(f"Aboard: {names}.", joined=names)


def dismiss(game: Game, member: Member) -> None:
    """What they carry goes with them, but for anything with writing on it, which is stowed."""
    set_carried(game, member, (), ())
    game.records.delete(member)


def _take_station(game: Game, member: Member, others: list[Member]) -> None:
    """Whoever has held a full station longest makes way."""
    if member.ashore:
        raise Refusal(f"{member.name} is ashore, and takes no station until fetched.")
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
    """Add members all at once, in place of the living crew if ``replace``."""
    game = act.game
    for old in game.living if replace else ():
        dismiss(game, old)
    led = any(member.leader for member in game.living)
    joined = []
    for member in members:
        check_skills(member, game.book)
        leads = member.leader and not (led or member.dead)
        joined.append(sign_on(game, structs.replace(member, leader=leads)))
        led = led or leads
    if living := [member for member in joined if not member.dead]:
        _tell_of_joining(act, living)
    if replace:  # moving in is no part of the story
        act.set_title(f"Add {count(len(joined), 'member')}")


def enlist_typed(act: Act, members: Sequence[Member]) -> None:
    """From the user's own list, whose notes are their writing."""
    enlist(act, [_with_links(act, member) for member in members])
    for member in act.game.records.latest(Member, len(members)):
        title, home = f"A note on {member.ref}", home_of(member)
        act.writing += (
            WrittenPassage(form="text", title=title, home=home, text=note.text, secret=note.secret)
            for note in member.notes
        )


def _with_links(act: Act, member: Member) -> Member:
    notes = (structs.replace(n, text=act.linked(n.text, follow=False)) for n in member.notes)
    blank = Member(name="")
    return with_links(act.game.records, blank, structs.replace(member, notes=tuple(notes)))


def roll_member(act: Act) -> None:
    enlist(act, [recruiting.roll_member(act.game.book, act.source, act.game.living)])


def roll_crew(act: Act) -> None:
    enlist(act, act.game.chart_rules.roll_crew(act.game, act.source), replace=True)


def advance(act: Act, member: Member, score: str) -> None:
    act.set_title(f"{member.ref} improves", "play")
    members.advance(act.game, act.source, member, score.lower())


def start_anew(act: Act) -> None:
    """A new crew and ship on the same chart. The dead stay on the roll."""
    game = act.game
    act.set_title("A new crew", "play")
    act.steps.drop_everything()
    game.change(game.clock, in_turn=False)
    for member in game.living:
        dismiss(game, member)
    for owned in (*game.stash, *game.records.all(Cargo), *game.records.all(LaidUpShip)):
        game.records.delete(owned)
    company, planet = game.company, nearest_planet(game)
    ledger.set_totals(game, act.source, "The old crew's money", credits=0)
    ledger.post(
        game, act.source, "The old crew's debts", debt=-company.debt, ship_debt=-company.ship_debt
    )
    for record in (*game.records.all(Debt), *game.records.all(Shares)):
        game.records.delete(record)
    for thread in game.open_threads:
        thread = freight.hand_over(game, act.source, thread, "dropped")
        game.change(thread, state="dropped", ended=game.clock.day)
    start, port = (planet.spot, planet.id) if planet else (game.position.spot, 0)
    launch_crew(game, act.source, start, port=port)
    begin_story(game, act.source)
