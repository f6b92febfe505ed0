"""Editing a void sector."""

from collections.abc import Collection, Iterator

from msgspec import structs

from farlane.campaign.chart_editors import jump
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.records import Note
from farlane.world.systems import WHOLE, Body, System
from farlane.worldgen.system_editor import (
    refresh_cores,
    refresh_hooks,
    reroll_place,
    roll_place,
    set_trait,
)
from farlane.worldgen.system_parts import Where

link = jump.link
resize = jump.resize


def new_place(act: Act, wanted: Place) -> Place:
    return roll_place(act.game, wanted.spot, wanted.kind, act.source, wanted.name)


def place_changed(act: Act, before: Place, after: Place) -> None:
    if after.kind != before.kind:
        _change_kind(act, after, retell=after.description == before.description)
        return
    jump.place_changed(act, before, after)
    system = act.game.records.get(System, after.id)
    rewritten = after.description != before.description
    if system and rewritten and before.description == system.main_world.paragraph:
        # A system's description is its main world's paragraph, so there is only ever one.
        typed = act.game.in_words(after.description)
        act.game.change(after, description=before.description)
        set_trait(
            act.game, Where(after.id, orbit=system.main_orbit), "paragraph", typed, act.source
        )
    if after.wormhole != before.wormhole:
        refresh_hooks(act.game, [after.spot], act.source)


def _without_worlds(act: Act, place: Place, system: System) -> Place:
    """What the user wrote on the worlds becomes notes on the place."""
    if WHOLE in system.locked or any(WHOLE in body.locked for body in system.bodies):
        raise Refusal(
            f"{place.name} is locked, and making it a {place.kind} would delete its worlds. "
            "Unlock the system and its worlds first."
        )
    notes = [note for body in system.bodies for note in _writing_on(body)]
    kept = " What was written on them is kept in its notes." if notes else ""
    worlds = count(len(system.bodies), "world")
    act.set_title(f"{place.ref} is now a {place.kind}, and loses its {worlds}.{kept}")
    act.game.records.delete(system)
    unseen = not place.visited  # the players had not read them
    kept_notes = (structs.replace(note, secret=note.secret or unseen) for note in notes)
    return structs.replace(place, notes=(*place.notes, *kept_notes))


def _writing_on(body: Body) -> Iterator[Note]:
    typed = (key for key in ("paragraph", "sight", "hook", "secret") if key in body.locked)
    texts = [Note(getattr(body, key), secret=key in ("hook", "secret")) for key in typed]
    fields = (Note(f"{name}: {text}") for name, text in body.fields.items())
    for note in (*body.notes, Note(body.added), *texts, *fields):
        if note.text:
            yield Note(f"**{body.name}.** {note.text}", note.secret)


def _change_kind(act: Act, place: Place, retell: bool) -> None:
    """A system that becomes a nebula loses its stars, and a nebula that becomes one gains some."""
    game = act.game
    if system := game.records.get(System, place.id):
        place = _without_worlds(act, place, system)
    if game.position.spot == place.spot:
        game.change(game.position, orbit=None)
    words = "" if retell else place.description
    game.change(place, description=words, stars=(), tech_level=None, civilised=False)
    rolled = reroll_place(game, place.id, act.source)
    game.change(rolled, description=words or rolled.description)
    refresh_hooks(game, [place.spot], act.source)


def chart_changed(act: Act, spots: Collection[Spot]) -> None:
    """Core systems follow from borders, and hooks must stay true of their neighbours."""
    refresh_cores(act.game, spots)
    refresh_hooks(act.game, spots, act.source)
