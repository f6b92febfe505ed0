"""A faction's leader and its aim, each made when it is first needed."""

from functools import partial

from msgspec import structs

from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.references import styled
from farlane.rulebook.phrases import WORDING, Slots, fill_braces
from farlane.rules.engine.game import Game
from farlane.rules.factions.changes import possible_change
from farlane.rules.factions.news import fresh_news_row
from farlane.rules.factions.surroundings import Surroundings
from farlane.world.chart import Faction, Place
from farlane.world.people import Person
from farlane.world.records import SHORT
from farlane.worldgen.factions import aimed, kind_tags, outcome_of, target_of
from farlane.worldgen.people import roll_person, successor
from farlane.worldgen.table_roller import roller_of
from farlane.worldgen.tagged_tables import TaggedRow

_PLAN_TRIES = 8
# Of each sort of place, only so many of the nearest are aimed at.
_TARGETS = 4


def dice_for(game: Game, *purpose: object) -> Source:
    """The same whenever they are asked for, so that looking ahead agrees with what happens."""
    return SeededSource(game.records.seed(), "factions", *purpose)


def leader_of(game: Game, faction: Faction) -> Person:
    """One who has not been saved yet has the id 0, and is the same each time."""
    leader = game.records.get(Person, faction.leader)
    if leader and not leader.dead:
        return leader
    return successor(game, partial(_rolled_leader, game, faction))


def _rolled_leader(game: Game, faction: Faction, number: int) -> Person:
    titles = roller_of(game).candidates("faction.leader", kind_tags(faction, roller_of(game))).rows
    title = dice_for(game, faction.id, "title").pick(WORDING, titles).text
    role = f"{title} of {styled(game.name_of(faction), 't')}"
    source = dice_for(game, faction.id, "leader", number)
    person = roll_person(game.book, source, role if len(role) <= SHORT else title, faction.capital)
    return structs.replace(person, faction=faction.id)


def with_leader(game: Game, faction: Faction) -> Faction:
    leader = leader_of(game, faction)
    return faction if leader.id else game.change(faction, leader=game.records.add(leader).id)


def with_aim(game: Game, faction: Faction) -> Faction:
    """An aim that it has is kept, and given a target if it lacks one."""
    if not faction.aim:
        return new_aim(game, faction)
    if game.records.get(Place, faction.target):
        return faction
    named = game.records.get(Place, target_of(faction))
    ports = [named] if named else [p for p in Surroundings(game, faction).places if p.civilised]
    return game.change(faction, target=ports[0].id) if ports else faction


def new_aim(game: Game, faction: Faction) -> Faction:
    """One that can come true, if the tables have any. With no place near, it has none."""
    source = dice_for(game, faction.id, "aim", faction.turns, faction.target)
    near = Surroundings(game, faction)
    by_relation: dict[str, list[Place]] = {}
    for place in near.places:
        by_relation.setdefault(near.relation_to(place), []).append(place)
    tags = {*by_relation, *kind_tags(faction, roller_of(game))}
    if not by_relation:
        return game.change(faction, aim="", target=0, progress=0, outcome="any", revealed=False)
    for _ in range(_PLAN_TRIES):
        row = fresh_news_row(game, source, "faction.plan", tags)
        sorts = [sort for need in row.needs for sort in sorted(need) if sort in by_relation]
        places = [p for sort in sorts or by_relation for p in by_relation[sort][:_TARGETS]]
        target = source.pick(WORDING, [p for p in places if p.id != faction.target] or places)
        aim = fill_braces(row.text, game.book, source, {"target": styled(target.ref, "s")})
        if possible_change(game, outcome_of(row), target, faction):
            break
    return game.change(aimed(faction, aim, row), target=target.id)


def row_of_aim(game: Game, faction: Faction) -> TaggedRow | None:
    """The row that gave its aim, unless the user wrote that."""
    for name in ("faction.plan", "faction.aim"):
        rows = roller_of(game).table(name).rows
        if found := next((row for row in rows if row.matches(faction.aim)), None):
            return found
    return None


def slots_of(game: Game, near: Surroundings) -> Slots:
    """The names in a line of news about a faction."""
    faction, target, rival = near.faction, near.target, near.rival
    leader = game.records.get(Person, faction.leader)
    return {
        "faction": styled(faction.ref, "t"),
        "target": styled(target.ref, "s") if target else "the frontier",
        "leader": leader.ref if leader and not leader.hidden else "its leader",
        **({"rival": styled(rival.ref, "t")} if rival else {}),
    }
