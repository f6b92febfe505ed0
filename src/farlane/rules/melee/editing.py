"""Overrule a fight in play: change a fighter's state, or clear the fight away."""

from typing import Any, TypeVar

from msgspec.structs import replace

from farlane.errors import Refusal
from farlane.rules.game import Game
from farlane.rules.melee.arms import deck_profile
from farlane.rules.melee.plan import ways_of
from farlane.rules.melee.records import DeckFight, Duel, Fighter
from farlane.rules.melee.sheets import deck_in_play, duel_in_play, pair_of
from farlane.wording import listed_as, listing

Fight = TypeVar("Fight", Duel, DeckFight)


def edit_duellist(
    game: Game, who: int, *, stamina: int | None = None, parry_dice: int | None = None
) -> Fighter:
    """``who`` is 0 or 1. What is left out stays as it is."""
    duel = _in_play(duel_in_play(game), "duel", who)
    changes = _scores(duel.fighters[who], pair_of(game, duel)[who].parry_dice, stamina, parry_dice)
    a, b = (replace(f, **changes) if n == who else f for n, f in enumerate(duel.fighters))
    return game.change(duel, fighters=(a, b)).fighters[who]


def edit_fighter(
    game: Game,
    who: int,
    *,
    stamina: int | None = None,
    parry_dice: int | None = None,
    luck: int | None = None,
    compartment: str | None = None,
) -> Fighter:
    """``who`` is their place among the deck fight's fighters. What is left out stays as it is."""
    fight = _in_play(deck_in_play(game), "deck fight", who)
    if fight.ending:
        raise Refusal("The deck fight is over. Undo its last step to change how it went.")
    fighter = fight.fighters[who]
    most_dice = deck_profile(fighter.sheet, fighter.crew, game.book).parry_dice
    changes = _scores(fighter, most_dice, stamina, parry_dice, luck)
    if compartment is not None:
        rooms = ways_of(fight.plan).rooms
        changes["compartment"] = listed_as(compartment, rooms)
        if not changes["compartment"]:
            raise Refusal(f"No one can fight in “{compartment}”. Choose {listing(rooms, 'or')}.")
    fight = fight.with_fighter(who, **changes)
    game.records.put(fight)
    return fight.fighters[who]


def _in_play(fight: Fight | None, kind: str, who: int) -> Fight:
    if fight is None:
        raise Refusal(f"No {kind} is going on. Start one first.")
    if not 0 <= who < len(fight.fighters):
        raise Refusal(f"There is no such fighter in this {kind}.")
    return fight


def _scores(
    fighter: Fighter,
    most_dice: int,
    stamina: int | None,
    parry_dice: int | None,
    luck: int | None = None,
) -> dict[str, Any]:
    sheet, changes = fighter.sheet, {}
    if stamina and not sheet.fit:
        raise Refusal(f"{sheet.name} is not fit to fight. Change that on their sheet first.")
    for field, title, value, most in (
        ("stamina", "Stamina", stamina, sheet.stamina),
        ("parry_dice", "parry dice", parry_dice, most_dice),
        ("luck", "Luck", luck, sheet.luck),
    ):
        if value is not None and not 0 <= value <= most:
            raise Refusal(f"{sheet.name} can have 0 to {most} {title}, not {value}.")
        if value is not None:
            changes[field] = value
    return changes


def tidy(game: Game, procedure: str = "") -> None:
    """Delete the record of the "duel" or the "deck" fight that was called off, or of both."""
    for name, record in (("duel", game.records.get(Duel)), ("deck", game.records.get(DeckFight))):
        if record and procedure in ("", name):
            game.records.delete(record)
