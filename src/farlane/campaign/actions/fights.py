"""Start a fight by hand, and overrule one that is under way."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from farlane.campaign.actions.foes import FoeGroup, duellist, party_of
from farlane.campaign.actions.questions import procedure_name
from farlane.campaign.fields import differences, edited, field_named, read_number
from farlane.campaign.file import Act
from farlane.campaign.record_lookup import by_name
from farlane.errors import Refusal
from farlane.references import mid_sentence
from farlane.rules.melee import in_play
from farlane.rules.melee.deck_steps import start_deck_fight, usual_title
from farlane.rules.melee.duel_steps import start_duel
from farlane.rules.melee.foe_details import FoeDetails
from farlane.rules.melee.records import Duel, Fighter
from farlane.rules.pirates.encounter_steps import start_encounter
from farlane.rules.pirates.staged_fights import start_fight
from farlane.wording import count
from farlane.world.chart import Faction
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


def duel(act: Act, first: str | FoeDetails, second: str | FoeDetails, earnest: bool) -> None:
    a, b = duellist(act, first), duellist(act, second)
    act.set_title(f"{a.ref} against {mid_sentence(b.ref)}", "play")
    act.steps.push(start_duel(act.game, act.source, a, b, earnest))


def deck_fight(act: Act, foes: Sequence[str | FoeGroup], title: str = "", **terms: bool) -> None:
    _check_no_melee(act, "duel", "deck")
    party = party_of(act, foes)
    title = act.linked(title)
    act.set_title(title.strip() or usual_title(terms.get("brawl", False)), "play")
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
