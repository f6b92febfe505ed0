"""Start a fight by hand, and overrule one that is under way."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import structs

from farlane.campaign.actions.questions import procedure_name
from farlane.campaign.fields import differences, edited, field_named, read_number
from farlane.campaign.file import Act
from farlane.campaign.record_lookup import by_name
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.melee import in_play
from farlane.rules.melee.deck_steps import start_deck_fight
from farlane.rules.melee.duel_steps import start_duel
from farlane.rules.melee.foes import read_fighter, roll_foes, roll_leader
from farlane.rules.melee.in_play import deck_in_play
from farlane.rules.melee.records import Duel, Fighter
from farlane.rules.pirates.encounter_steps import start_encounter, start_fight
from farlane.wording import count, folded
from farlane.world.chart import Faction
from farlane.world.crew import Member
from farlane.world.linking import linked_name, linker_for
from farlane.world.people import Person
from farlane.world.pirates import Encounter, Fight


def _check_no_melee(act: Act, *procedures: str) -> None:
    for procedure in procedures:
        if any(procedure in frame.within for frame in act.steps.frames):
            name = procedure_name(procedure)
            raise Refusal(f"A {name} is going on. Finish it, or call it off, first.")


def encounter(act: Act, attitude: str = "") -> None:
    _check_no_melee(act, "duel", "deck")
    act.set_title("Pirates", "play")
    act.steps.push(start_encounter(act.game, attitude))


def read_hulls(text: str) -> list[int]:
    return [read_number(word, "An enemy's Hull") for word in re.split(r"[\s,;]+", text) if word]


def ship_fight(act: Act, hulls: Sequence[int], faction: str = "", **terms: Any) -> None:
    """``terms`` are those of ``start_fight``. A faction sends one patrol ship, if none is given."""
    _check_no_melee(act, "duel", "deck")
    if faction.strip():
        terms["faction"] = by_name(act.game, Faction, faction).id
        hulls = hulls or [act.game.book.factions.patrol_hull]
    act.set_title(f"A fight with {count(len(hulls), 'ship')}", "play")
    act.steps.push(start_fight(act.game, hulls, **terms))


def _fighter(act: Act, text: str) -> Member:
    """Someone by name, a foe described as ``Name: combat +1, blade``, or a rolled one."""
    game = act.game
    if not text.strip():
        return roll_leader("duellist", game.book, act.source)
    if foe := _foe_on_deck(game, text):
        return foe
    if re.search(r"[:,+]|\s[0-9]", text) and not game.records.named(Member, text):
        return _typed_foe(act, text, "The stranger")
    try:
        return by_name(game, Member, text)
    except Refusal as refusal:
        with suppress(Refusal):
            return _as_a_foe(act, by_name(game, Person, text))
        hint = "Describe a foe like this: “Red Jo: combat +2, cutlass”."
        raise Refusal(f"{refusal} {hint}") from None


def _as_a_foe(act: Act, person: Person) -> Member:
    """With their own fighting scores, and rolled arms."""
    if person.dead:
        raise Refusal(f"{person.ref} is dead.")
    (armed,) = roll_foes(1, "foe", act.game.book, act.source)
    scores = {score: getattr(person, score) for score in ("combat", "toughness", "stamina")}
    return structs.replace(armed, name=person.ref, calling=person.role, background="", **scores)


def _typed_foe(act: Act, text: str, name: str) -> Member:
    """One who has a known person's name is that person."""
    game = act.game
    if known := game.records.named(Person, text):
        return _as_a_foe(act, known[0])
    foe = read_fighter(text, name, game.book)
    rivals = (rival.ref for rival in game.records.named(Person, foe.name))
    name = next(rivals, "") or linked_name(linker_for(game.records, foe.name), foe.name, foe)
    return structs.replace(foe, name=name)


def _foe_on_deck(game: Game, text: str) -> Member | None:
    """By their whole name or, if it is no one else's, by a word of it."""
    fight = deck_in_play(game)
    named = [(folded(game.in_words(f.name)), f) for f in (fight.fighters if fight else ())]
    found = [fighter for name, fighter in named if name == folded(text)]
    found = found or [fighter for name, fighter in named if f" {folded(text)} " in f" {name} "]
    return found[0].sheet if len(found) == 1 and not found[0].crew else None


def duel(act: Act, first: str, second: str, earnest: bool) -> None:
    a, b = _fighter(act, first), _fighter(act, second)
    act.set_title(f"{a.ref} against {b.ref}", "play")
    act.steps.push(start_duel(act.game, act.source, a, b, earnest))


def deck_fight(act: Act, foes: Sequence[str], title: str = "", **terms: bool) -> None:
    """Each of ``foes`` describes one, or says how many to roll, as in ``4 dock guards``."""
    _check_no_melee(act, "duel", "deck")
    book, party = act.game.book, list[Member]()
    for line in filter(None, map(str.strip, foes)):
        if rolled := re.fullmatch(r"([0-9]{1,6})\s*([^:,]*)", line):
            kind = rolled[2].removesuffix("s") or "thug"
            party += roll_foes(int(rolled[1]), kind, book, act.source)
        else:
            party.append(_typed_foe(act, line, f"Foe {len(party) + 1}"))
    title = act.linked(title)
    act.set_title(title.strip() or "A deck fight", "play")
    act.steps.push(start_deck_fight(act.game, party, title, **terms))


def edit_enemy(act: Act, number: int, typed: Mapping[str, str]) -> None:
    """Enemy ships count from 1."""
    game = act.game
    fight, met = game.records.get(Fight), game.records.get(Encounter)
    ships = list(fight.enemies if fight else met.fleet if met else ())
    if not 1 <= number <= len(ships):
        raise Refusal(f"There is no enemy {number}. The crew faces {count(len(ships), 'ship')}.")
    old = ships[number - 1]
    ships[number - 1] = edited(old, typed)
    act.set_title(f"Overrule: {old.name}", "more")
    for difference in differences(act.game, old, ships[number - 1]):
        act.source.tell(f"{old.name}, by the table's ruling. {difference}")
    if fight:
        game.change(fight, enemies=tuple(ships))
    elif met:
        game.change(met, fleet=tuple(ships))


def edit_fighter(act: Act, number: int, typed: Mapping[str, str]) -> None:
    """In the duel if there is one, or else in the deck fight. Fighters count from 1."""
    fields = {key: field_named(Fighter, key) for key in typed}
    changes = {field.name: field.read(typed[key]) for key, field in fields.items()}
    if act.game.records.get(Duel) is None:
        fighter = in_play.edit_fighter(act.game, number - 1, **changes)
    elif set(changes) <= {"stamina", "parry_dice"}:
        fighter = in_play.edit_duellist(act.game, number - 1, **changes)
    else:
        raise Refusal("A duellist has only stamina and parry-dice to change.")
    act.set_title(f"Overrule: {fighter.name}", "more")
    for field in fields.values():
        change = f"{field.title}: {field.shown(fighter, act.game)}"
        act.source.tell(f"{fighter.name}, by the table's ruling. {change}")
