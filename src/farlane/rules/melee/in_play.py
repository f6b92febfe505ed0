"""The duel or deck fight in play: read it with the crew's sheets as they are now, or edit it."""

from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import register_clear_up
from farlane.rules.melee import attacks
from farlane.rules.melee.attacks import BARE_HANDS, CombatProfile
from farlane.rules.melee.deck_tactics import map_of
from farlane.rules.melee.duel import DuelState, Pair
from farlane.rules.melee.records import DeckFight, Duel, Fighter
from farlane.wording import listed_as, listing
from farlane.world.crew import Member
from farlane.world.pirates import Fight

AnyFight = TypeVar("AnyFight", Duel, DeckFight)


def is_fighting(game: Game) -> bool:
    """Whether a fight of any kind is going on, between ships or between people."""
    return any(game.records.get(kind) for kind in (Fight, DeckFight, Duel))


def deck_in_play(game: Game) -> DeckFight | None:
    if (fight := game.records.get(DeckFight)) is None:
        return None
    fighters = [_reread(game, fighter) for fighter in fight.fighters]
    profiles = [attacks.deck_profile(f.sheet, f.crew, game.book) for f in fighters]
    return replace(fight, fighters=tuple(map(_with_dice_capped, fighters, profiles)))


def duel_in_play(game: Game) -> Duel | None:
    if (duel := game.records.get(Duel)) is None:
        return None
    a, b = (_reread(game, fighter) for fighter in duel.fighters)
    pair = pair_of(game, replace(duel, fighters=(a, b)))
    return replace(duel, fighters=(_with_dice_capped(a, pair[0]), _with_dice_capped(b, pair[1])))


def _reread(game: Game, fighter: Fighter) -> Fighter:
    """Someone who has died, gone to the sick bay or been removed is out of the fight."""
    if not fighter.crew:
        return fighter
    member = game.records.get(Member, fighter.sheet.id)
    sheet = game.sheet_of(member) if member else replace(fighter.sheet, dead=True)
    sheet = attacks.disarmed(sheet) if fighter.brawling else sheet
    carried = (BARE_HANDS, *(weapon.name for weapon in attacks.weapons_of(sheet, game.book)))
    return replace(
        fighter,
        sheet=sheet,
        stamina=min(fighter.stamina, sheet.stamina) if sheet.fit else 0,
        luck=min(fighter.luck, sheet.luck),
        weapon=fighter.weapon if fighter.weapon in carried else "",
    )


def _with_dice_capped(fighter: Fighter, profile: CombatProfile) -> Fighter:
    return replace(fighter, parry_dice=min(fighter.parry_dice, profile.parry_dice))


def index_in(fight: DeckFight | None, member: Member) -> int | None:
    """Where they are among the fighters of a deck fight that has not ended."""
    fighters = enumerate(fight.fighters if fight and not fight.ending else ())
    who = member.id or member.name
    return next((n for n, each in fighters if (each.sheet.id or each.name) == who), None)


def save_duel(game: Game, duel: Duel) -> list[Fighter]:
    """Returns those who are in a deck fight too. Their wounds go into it, however the duel ends."""
    game.records.put(duel)
    on_deck = []
    for fighter in duel.fighters:
        fight = deck_in_play(game)
        if fight and (index := index_in(fight, fighter.sheet)) is not None:
            game.records.put(fight.with_fighter(index, stamina=fighter.stamina))
            on_deck.append(fighter)
    return on_deck


def pair_of(game: Game, duel: Duel) -> Pair:
    a, b = (attacks.duel_profile(f.sheet, f.crew, game.book, f.weapon) for f in duel.fighters)
    return a, b


def duel_state(duel: Duel) -> DuelState:
    a, b = duel.fighters
    return DuelState((a.stamina, b.stamina), (a.parry_dice, b.parry_dice), duel.turn, duel.riposte)


def edit_duellist(
    game: Game, who: int, *, stamina: int | None = None, parry_dice: int | None = None
) -> Fighter:
    """``who`` is 0 or 1. What is left out stays as it is."""
    duel = _checked_in_play(duel_in_play(game), "duel", who)
    fighter, most_dice = duel.fighters[who], pair_of(game, duel)[who].parry_dice
    changes = _checked_scores(fighter, most_dice, stamina=stamina, parry_dice=parry_dice)
    a, b = (replace(f, **changes) if n == who else f for n, f in enumerate(duel.fighters))
    save_duel(game, replace(duel, fighters=(a, b)))
    return (a, b)[who]


def edit_fighter(
    game: Game,
    who: int,
    *,
    stamina: int | None = None,
    parry_dice: int | None = None,
    luck: int | None = None,
    compartment: str | None = None,
) -> Fighter:
    """``who`` is their index among the deck fight's fighters. What is left out stays as it is."""
    fight = _checked_in_play(deck_in_play(game), "deck fight", who)
    if fight.ending:
        raise Refusal("The deck fight is over. Undo its last step to change how it went.")
    fighter = fight.fighters[who]
    most_dice = attacks.deck_profile(fighter.sheet, fighter.crew, game.book).parry_dice
    changes = _checked_scores(fighter, most_dice, stamina=stamina, parry_dice=parry_dice, luck=luck)
    if compartment is not None:
        rooms = map_of(fight.plan).rooms
        changes["compartment"] = listed_as(compartment, rooms)
        if not changes["compartment"]:
            raise Refusal(f"No one can fight in “{compartment}”. Choose {listing(rooms, 'or')}.")
    fight = fight.with_fighter(who, **changes)
    game.records.put(fight)
    return fight.fighters[who]


def _checked_in_play(fight: AnyFight | None, kind: str, who: int) -> AnyFight:
    if fight is None:
        raise Refusal(f"No {kind} is going on. Start one first.")
    if not 0 <= who < len(fight.fighters):
        raise Refusal(f"There is no such fighter in this {kind}.")
    return fight


def _checked_scores(fighter: Fighter, most_dice: int, **scores: int | None) -> dict[str, Any]:
    sheet = fighter.sheet
    changes = {score: value for score, value in scores.items() if value is not None}
    if changes.get("stamina") and not sheet.fit:
        raise Refusal(f"{sheet.name} is not fit to fight. Change that on their sheet first.")
    for score, title, most in (
        ("stamina", "Stamina", sheet.stamina),
        ("parry_dice", "parry dice", most_dice),
        ("luck", "Luck", sheet.luck),
    ):
        if score in changes and not 0 <= changes[score] <= most:
            if not most:
                raise Refusal(f"{sheet.name} can have no {title}. Change their sheet first.")
            raise Refusal(f"{sheet.name} can have 0 to {most} {title}, not {changes[score]}.")
    return changes


def _delete(kind: type[Duel | DeckFight], game: Game) -> None:
    if record := game.records.get(kind):
        game.records.delete(record)


register_clear_up(("duel",), partial(_delete, Duel))
register_clear_up(("deck",), partial(_delete, DeckFight))
