"""Edit, add and delete any record, with its notes and custom fields."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import structs

from farlane import limits
from farlane.campaign.actions import (
    chart,
    crew,
    factions,
    fleet,
    items,
    people,
    ship,
    threads,
    trade,
)
from farlane.campaign.actions.money import recount
from farlane.campaign.earlier_mentions import link_earlier_mentions
from farlane.campaign.fields import (
    differences,
    edited,
    read_switch,
    with_ids_and_sums,
    with_links,
    with_skill_keys,
)
from farlane.campaign.file import Act
from farlane.campaign.journal import Prose
from farlane.campaign.record_lookup import in_a_title, title_of
from farlane.campaign.writing import home_of, note_passages, prose_passage, text_passages
from farlane.errors import Refusal
from farlane.rules.crew.members import Succession
from farlane.rules.engine.game import Game
from farlane.rules.factions.clocks import withdraw_proposals
from farlane.rules.story import freight
from farlane.wording import listed_as, listing
from farlane.world.cargo import Cargo
from farlane.world.chart import Faction, Place
from farlane.world.crew import Item, Member
from farlane.world.factions import Countdown
from farlane.world.money import LedgerEntry
from farlane.world.news import News
from farlane.world.people import Person
from farlane.world.records import Concealable, Note, Noted, Record
from farlane.world.ship import LaidUpShip, Ship
from farlane.world.threads import Thread

_WITHHOLD = "withhold."
# These facts of a faction start secret, and are revealed together.
_PLANS = frozenset({"aim", "target", "progress", "clock"})

# Kinds with rules of their own about what can be saved, or about what goes with them.
_SAVERS: dict[type[Record], Callable[[Act, Any, Any], None]] = {
    Place: chart.save_place,
    Cargo: trade.save_cargo,
    Countdown: factions.save_countdown,
    Faction: factions.save_faction,
    News: factions.save_news,
    Item: items.save_item,
    LaidUpShip: fleet.save_laid_up,
    Member: crew.save_member,
    Person: people.save_person,
    Ship: ship.save_ship,
    Thread: threads.save_thread,
}


def edit(act: Act, record: Record, typed: Mapping[str, str]) -> None:
    game = act.game
    act.set_title(f"Edit {in_a_title(game, record)}")
    values, facts = _values_and_secrecy(game, type(record), typed)
    if isinstance(record, Member):
        record = items.with_lists(game, record)
    changed = with_links(
        game.records, record, edited(record, with_ids_and_sums(game, type(record), values))
    )
    if isinstance(record, Ship) and isinstance(changed, Ship):
        changed = ship.with_hull_following(record, changed, values)
    _remember_writing(act, record, changed, values)
    changed = _with_facts_withheld(changed, facts)
    for difference in differences(game, record, changed):
        act.source.tell(difference, kind="edit")
    _save(act, record, changed)


def _values_and_secrecy(
    game: Game, kind: type[Record], typed: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """What was typed into its fields, and which of its facts are to be withheld."""
    secrecy = {key: text for key, text in typed.items() if key.startswith(_WITHHOLD)}
    values = {key: text for key, text in typed.items() if key not in secrecy}
    return with_skill_keys(game, kind, values), secrecy


def _remember_writing(act: Act, before: Record, after: Record, typed: Mapping[str, str]) -> None:
    if not (isinstance(before, Prose) and isinstance(after, Prose)):
        act.writing += text_passages(after, title_of(act.game, after), typed)
    elif after.text != before.text or after.secret:
        secret = before.secret or after.secret
        act.writing.append(prose_passage(structs.replace(after, secret=secret)))


def secrecy_of(record: Record) -> dict[str, str]:
    """The facts of a record that can be kept from the players, each with its title."""
    own = record.fields if isinstance(record, Noted) else {}
    return record.DECLARED.withholdable | {f"field.{name}": name for name in own}


def _with_facts_withheld(record: Record, typed: Mapping[str, str]) -> Record:
    for key, text in typed.items():
        record = _withholding(record, key.removeprefix(_WITHHOLD), read_switch(text, key))
    return record


def _withholding(record: Record, fact: str, withheld: bool) -> Noted:
    noted, known = _noted(record), secrecy_of(record)
    spellings = (fact, fact.replace("-", "_"), f"field.{fact}")
    key = next(filter(None, (listed_as(spelling, known) for spelling in spellings)), "")
    if not key:
        facts = listing(known) or "none"
        raise Refusal(f"“{fact}” is not one of its facts to hide. It has {facts}.")
    others = tuple(each for each in noted.withheld if each != key)
    return structs.replace(noted, withheld=(*others, key) if withheld else others)


def disclose(act: Act, record: Record, facts: Sequence[str], note: int | None, shown: bool) -> None:
    """Reveal or hide some facts of a record, or one of its notes, or else the whole of it."""
    hide = "no" if shown else "yes"
    if note is not None:
        notes = _noted(record).notes
        renoted(notes, note, None)  # refuses a number that no note has
        write_note(act, record, note, Note(notes[note - 1].text, secret=not shown))
    elif isinstance(record, Faction) and _PLANS.intersection(facts):
        typed = {f"{_WITHHOLD}{fact}": hide for fact in facts if fact not in _PLANS}
        edit(act, record, {**typed, "revealed": "yes" if shown else "no"})
    elif facts:
        edit(act, record, {f"{_WITHHOLD}{fact}": hide for fact in facts})
    elif isinstance(record, Concealable):
        typed = {"hidden": hide}
        if shown and isinstance(record, Place):
            typed["unexplored"] = "no"
        edit(act, record, typed)
    else:
        noun = record.DECLARED.noun
        raise Refusal(f"The players always know of the {noun}. Hide a fact or a note of it.")
    act.set_title(f"{'Reveal' if shown else 'Hide'} {in_a_title(act.game, record)}")


def _save(act: Act, before: Record, after: Record) -> None:
    if saver := _SAVERS.get(type(after)):
        saver(act, before, after)
    else:
        act.game.records.put(after)
    link_earlier_mentions(act, before, after)


def add(act: Act, kind: type[Record], typed: Mapping[str, str]) -> None:
    if not kind.DECLARED.addable:
        raise Refusal(f"A {kind.KIND} cannot be added this way.")
    title = kind.DECLARED.titled_by
    start: dict[str, Any] = {title: ""}
    if kind is Faction:
        start["colour"] = chart.spare_colour(act.game)
    if kind is Countdown:
        start["hidden"] = True
    blank = fleet.blank_ship(act.game, typed) if kind is LaidUpShip else kind(**start)
    values, facts = _values_and_secrecy(act.game, kind, typed)
    stored = with_ids_and_sums(act.game, kind, values)
    # The empty title is read as if typed, so that a record without one is refused.
    record = with_links(act.game.records, blank, edited(blank, {title: "", **stored}))
    if isinstance(blank, Ship) and isinstance(record, Ship):
        record = ship.with_hull_following(blank, record, values)
    record = _with_facts_withheld(structs.replace(record, id=act.game.records.new_id()), facts)
    if isinstance(record, LaidUpShip):
        record = structs.replace(record, identity=record.id)
    act.set_title(f"Add {in_a_title(act.game, record)}")
    _save(act, blank, record)
    _remember_writing(act, blank, record, values)


def remove(act: Act, record: Record) -> None:
    game = act.game
    if record.DECLARED.count == "one":
        raise Refusal(f"A campaign always has its {record.KIND}. Edit it instead.")
    if record.DECLARED.count == "in play":
        raise Refusal(f"Call off the {record.KIND} instead, from the question that is waiting.")
    act.set_title(f"Delete {in_a_title(game, record)}")
    if isinstance(record, Place):
        chart.clear_place(act, record)
    if isinstance(record, Faction):
        withdraw_proposals(game, record)
    if isinstance(record, Thread):
        freight.clear_away(game, record)
    if isinstance(record, LedgerEntry):
        recount(act, record, None)
    if isinstance(record, Prose):
        act.writing.append(prose_passage(structs.replace(record, text="", picture="")))
    if isinstance(record, Member):
        crew.dismiss(game, record)
        act.steps.push([Succession()] if record.leader else [])
    elif isinstance(record, LaidUpShip):
        fleet.remove_laid_up(act, record)
    else:
        game.records.delete(record)
    if isinstance(record, Faction | Place):
        chart.chart_changed(act, [record.spot] if isinstance(record, Place) else record.territory)


def _noted(record: Record) -> Noted:
    if isinstance(record, Noted):
        return record
    raise Refusal(f"The {record.KIND} has no notes.")


def checked_note(text: str, secret: bool) -> Note:
    text = text.replace("\r\n", "\n").strip()
    if not 0 < len(text) <= limits.TEXT_CHARACTERS:
        raise Refusal(f"A note needs some text, up to {limits.TEXT_CHARACTERS:,} characters.")
    return Note(text, secret)


def renoted(notes: tuple[Note, ...], number: int | None, note: Note | None) -> tuple[Note, ...]:
    """Notes count from 1. No ``number`` adds the note, and no ``note`` deletes it."""
    if number is not None and not 1 <= number <= len(notes):
        raise Refusal(f"There is no note {number} there.")
    at = len(notes) if number is None else number - 1
    if note and number:
        note = structs.replace(note, column=notes[at].column)
    return (*notes[:at], *([note] if note else []), *notes[at + 1 :])


def linked_note(
    act: Act, notes: tuple[Note, ...], number: int | None, note: Note | None
) -> Note | None:
    before = "".join(old.text for old in notes[number - 1 : number]) if number else ""
    return note and structs.replace(note, text=act.linked(note.text, follow=False, before=before))


def write_note(act: Act, record: Record, number: int | None, note: Note | None) -> None:
    notes = _noted(record).notes
    note = linked_note(act, notes, number, note)
    act.game.change(record, notes=renoted(notes, number, note))
    old = notes[number - 1] if number else None
    act.writing += note_passages(home_of(record), title_of(act.game, record), old, note)
    verb = "Note" if number is None else "Edit a note" if note else "Delete a note"
    act.set_title(f"{verb} on {in_a_title(act.game, record)}")
    if note:
        act.source.tell(note.text, secret=note.secret, kind="edit")


def tell_players(act: Act, record: Record, text: str) -> None:
    """Make one of the referee's secrets an open note. Unlike other notes, undo removes it."""
    write_note(act, record, None, Note(act.linked(checked_note(text, secret=False).text)))
    act.writing.clear()
