"""Roll, pick, type or lock any part of a star system."""

from collections.abc import Mapping
from functools import partial

from farlane.campaign.actions import chart, questions
from farlane.campaign.actions.records import linked_note, renoted
from farlane.campaign.fields import edited, field_key, with_field
from farlane.campaign.file import Act
from farlane.campaign.writing import Home, WrittenPassage, note_passages
from farlane.rules.engine.game import Game
from farlane.rules.pirates.orbits import MoveToOrbit
from farlane.rules.story.triggers import chart_rolled, world_rolled
from farlane.world.chart import Faction, Place
from farlane.world.linking import linked_fields
from farlane.world.records import Note
from farlane.world.systems import world_ref
from farlane.worldgen import system_editor
from farlane.worldgen.system_parts import Where, body_at, place_of, system_of

_LONG_TEXTS = ("paragraph", "hook", "secret", "sight")


def _home(game: Game, where: Where) -> Home:
    _, system = system_of(game, where.place)
    return Home(Place.KIND, where.place, body_at(system, where).id)


def _named(game: Game, where: Where) -> str:
    if not where.orbit:
        name = place_of(game, where.place).ref
        return f"star {where.star} of {name}" if where.star else name
    name = world_ref(where.place, body_at(system_of(game, where.place)[1], where))
    return f"the people of {name}" if where.society else name


def _trait_named(game: Game, where: Where, key: str) -> str:
    return f"{key.replace('_', ' ')} of {_named(game, where)}" if key else _named(game, where)


def set_traits(act: Act, where: Where, typed: Mapping[str, str]) -> None:
    """What is typed or picked is locked too. ``field.NAME`` is a world's custom field."""
    game = act.game
    act.set_title(f"Edit {_named(game, where)}")
    for key, text in typed.items():
        if where.orbit and text.strip() and (key.startswith("field.") or key in _LONG_TEXTS):
            title = f"{key.removeprefix('field.').capitalize()}, of {_named(game, where)}"
            home, secret = _home(game, where), place_of(game, where.place).hidden
            act.writing.append(
                WrittenPassage(
                    form="text", title=title, home=home, text=text, field=key, secret=secret
                )
            )
        if key.startswith("field."):
            body = body_at(system_of(game, where.place)[1], where)
            fields = with_field(body.fields, key.removeprefix("field."), text)
            fields = linked_fields(fields, partial(act.linked, follow=False), body.fields)
            system_editor.annotate(game, where, body.notes, fields)
        elif key == "name" and _is_namesake(game, where):
            place = place_of(game, where.place)
            chart.save_place(act, place, edited(place, {"name": text}))
        else:
            system_editor.set_trait(game, where, field_key(key), text, act.source)


def _is_namesake(game: Game, where: Where) -> bool:
    """A system that goes by its main world's name goes on doing so."""
    place, system = system_of(game, where.place)
    is_main_world = where == Where(place.id, orbit=system.main_orbit)
    return is_main_world and game.in_words(system.main_world.name) == place.name


def lock(act: Act, where: Where, key: str, locked: bool) -> None:
    """One trait or, with no ``key``, the whole of that part."""
    act.set_title(f"{'Lock' if locked else 'Unlock'} {_trait_named(act.game, where, key)}")
    if key:
        system_editor.lock_trait(act.game, where, field_key(key), locked)
    else:
        system_editor.lock_whole(act.game, where, locked)


def reroll(act: Act, where: Where, key: str = "") -> None:
    act.set_title(f"Roll {_trait_named(act.game, where, key)} again")
    if key:
        system_editor.reroll_trait(act.game, where, field_key(key), act.source)
    else:
        system_editor.reroll(act.game, where, act.source)
    if not key and where == Where(where.place):
        act.steps.push(world_rolled(act.game, act.source, place_of(act.game, where.place)))


def reroll_sector(act: Act) -> None:
    act.set_title("Roll every unlocked system again")
    system_editor.reroll_sector(act.game, act.source, act.progress)
    chart_rolled(act.game, act.source)


def reroll_faction(act: Act, faction: Faction) -> None:
    act.set_title(f"Roll new plans for {faction.ref}")
    system_editor.reroll_faction(act.game, faction.id, act.source)


def add_part(act: Act, where: Where) -> None:
    """A moon for that orbit or, with no orbit, a new outermost one."""
    act.set_title(f"Add {'a moon' if where.orbit else 'an orbit'} to {_named(act.game, where)}")
    if where.orbit:
        system_editor.add_moon(act.game, where, act.source)
    else:
        system_editor.add_orbit(act.game, where.place, act.source)


def remove_part(act: Act, where: Where) -> None:
    act.set_title(f"Delete {_named(act.game, where)}")
    remove = system_editor.remove_moon if where.moon else system_editor.remove_orbit
    remove(act.game, where, act.source)


def write_note(act: Act, where: Where, number: int | None, note: Note | None) -> None:
    body = body_at(system_of(act.game, where.place)[1], where)
    note = linked_note(act, body.notes, number, note)
    system_editor.annotate(act.game, where, renoted(body.notes, number, note), body.fields)
    old = body.notes[number - 1] if number else None
    act.writing += note_passages(_home(act.game, where), _named(act.game, where), old, note)
    act.set_title(f"Note on {_named(act.game, where)}")


def reveal_pirates(act: Act, where: Where, found: bool) -> None:
    """The base in that orbit or, with no orbit, whether the system has pirates at all."""
    if where.orbit:
        system_editor.reveal_base(act.game, where.place, where.orbit, found)
    else:
        system_editor.reveal_presence(act.game, where.place, found)
    act.set_title(f"{'Reveal' if found else 'Hide'} the pirates of {_named(act.game, where)}")


def move_to_orbit(act: Act, orbit: int) -> None:
    questions.begin(act, f"To orbit {orbit}", [MoveToOrbit(orbit)])
