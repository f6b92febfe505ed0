"""Roll, keep, edit and hire people."""

from collections.abc import Mapping
from itertools import chain, islice

from msgspec import structs

from farlane.campaign.fields import edited, with_ids_and_sums, with_links
from farlane.campaign.file import Act
from farlane.campaign.record_lookup import by_name
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.rules.factions.aims import leader_of
from farlane.rules.story import people
from farlane.wording import folded, has_words
from farlane.world.chart import Faction, Place
from farlane.world.crew import Member
from farlane.world.people import Person
from farlane.world.records import Picture
from farlane.worldgen.people import people_at, roll_stranger

_PORTS_SEARCHED = 500


def save_person(act: Act, before: Person, after: Person) -> None:
    game = act.game
    if (after.grudge and not before.grudge) or (after.pirate and not before.pirate):
        after = structs.replace(after, rival=True)
    place = game.records.get(Place, after.place)
    if not before.id and place and (place.hidden or place.unexplored):
        after = structs.replace(after, unmet=True)
    if after.rival and not before.rival and after.attitude == before.attitude:
        after = structs.replace(after, attitude="hostile")
    if after.office != "none" and (after.office, after.place) != (before.office, before.place):
        for other in game.records.flagged(Person, "office", after.office):
            if other.place == after.place:
                game.change(other, office="none")
    game.records.put(structs.replace(after, dead=after.dead and (before.dead or not before.id)))
    if after.dead and before.id and not before.dead:
        act.set_title(f"The death of {after.ref}", "play")
        people.kill(game, act.source, structs.replace(after, dead=False))


def roll_person(act: Act, typed: Mapping[str, str], at: Place | None = None) -> None:
    """Where the ship is, unless ``at`` or ``typed`` says otherwise."""
    game, at = act.game, at or act.game.here
    rolled = roll_stranger(game, act.source, place=at.id if at else 0)
    rolled = structs.replace(rolled, id=game.records.new_id())
    person = edited(rolled, with_ids_and_sums(game, Person, typed))
    person = with_links(game.records, rolled, person)
    place = game.records.get(Place, person.place)
    save_person(act, rolled, structs.replace(person, unmet=place != game.here))
    act.set_title(f"Add {person.ref}")
    act.source.tell(f"{person.ref}, {person.role}. {person.manner}.", kind="edit")


def keep_people(act: Act, place: Place) -> None:
    """Save a port's two, so that they can be edited."""
    people.keep_people(act.game, place)
    act.set_title(f"Keep the people of {place.ref}")


def find_person(act: Act, name: str) -> Person:
    """One of a port's two, or a faction's leader, is saved when they are first asked for."""
    game = act.game
    try:
        return by_name(game, Person, name)
    except Refusal:
        if is_part_of_a_name(game, name):
            raise  # it could be more than one of them
        if person := _keep_leader_called(game, name) or _keep_local_called(game, name):
            return person
        raise


def is_part_of_a_name(game: Game, words: str) -> bool:
    """Of a person who is saved."""
    return any(has_words(game.in_words(name), words) for name in game.records.names(Person))


def _keep_leader_called(game: Game, name: str) -> Person | None:
    for faction in game.records.all(Faction):
        leader = leader_of(game, faction)
        if not leader.id and folded(leader.name) == folded(name):
            leader = game.records.add(leader)
            game.change(faction, leader=leader.id)
            return leader
    return None


def _keep_local_called(game: Game, name: str) -> Person | None:
    """At the ship's own port a part of the name will do. Anywhere else it must be whole."""
    here = game.here
    nearest_first = chain(
        [here] if here else [], chain.from_iterable(rings(game, game.position.spot))
    )
    for place in islice(nearest_first, _PORTS_SEARCHED):
        for person in people_at(game, place):
            whole = folded(person.name) == folded(name)
            if not person.id and (whole or (place == here and has_words(person.name, name))):
                return game.records.add(person)
    return None


def hire(act: Act, person: Person) -> None:
    game = act.game
    if person.dead or game.records.get(Member, person.member):
        raise Refusal(f"{person.ref} is {'dead' if person.dead else 'in the crew already'}.")
    if person.hidden:
        raise Refusal(f"{person.ref} is hidden from the players. Reveal them first.")
    act.set_title(f"{person.ref} signs on", "play")
    people.hire(game, act.source, structs.replace(person, unmet=False))


def set_portrait(act: Act, person: Person, picture: Picture | None) -> None:
    act.game.change(person, portrait=act.keep_picture(picture) if picture else "")
    act.set_title(f"{'Give a portrait to' if picture else 'Take the portrait from'} {person.ref}")
