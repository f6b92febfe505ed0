"""Keep a fight's copies of the crew's sheets true, since those can be edited at any time."""

from msgspec.structs import replace

from farlane.rules.game import Game
from farlane.rules.melee.arms import BARE_HANDS, Profile, deck_profile, duel_profile, weapons_of
from farlane.rules.melee.duel import Bout, Pair
from farlane.rules.melee.records import DeckFight, Duel, Fighter
from farlane.world.crew import Member


def _reread(game: Game, fighter: Fighter) -> Fighter:
    """Someone who has died, gone to the sick bay or been removed is out of the fight."""
    if not fighter.crew:
        return fighter
    sheet = game.records.get(Member, fighter.sheet.id) or replace(fighter.sheet, dead=True)
    carried = (BARE_HANDS, *(weapon.name for weapon in weapons_of(sheet, game.book)))
    return replace(
        fighter,
        sheet=sheet,
        stamina=min(fighter.stamina, sheet.stamina) if sheet.fit else 0,
        luck=min(fighter.luck, sheet.luck),
        weapon=fighter.weapon if fighter.weapon in carried else "",
    )


def _capped(fighter: Fighter, profile: Profile) -> Fighter:
    return replace(fighter, parry_dice=min(fighter.parry_dice, profile.parry_dice))


def deck_in_play(game: Game) -> DeckFight | None:
    if (fight := game.records.get(DeckFight)) is None:
        return None
    fighters = (_reread(game, fighter) for fighter in fight.fighters)
    capped = (_capped(f, deck_profile(f.sheet, f.crew, game.book)) for f in fighters)
    return replace(fight, fighters=tuple(capped))


def duel_in_play(game: Game) -> Duel | None:
    if (duel := game.records.get(Duel)) is None:
        return None
    a, b = (_reread(game, fighter) for fighter in duel.fighters)
    pair = pair_of(game, replace(duel, fighters=(a, b)))
    return replace(duel, fighters=(_capped(a, pair[0]), _capped(b, pair[1])))


def pair_of(game: Game, duel: Duel) -> Pair:
    a, b = (duel_profile(f.sheet, f.crew, game.book, f.weapon) for f in duel.fighters)
    return a, b


def bout_of(duel: Duel) -> Bout:
    a, b = duel.fighters
    return Bout((a.stamina, b.stamina), (a.parry_dice, b.parry_dice), duel.turn, duel.riposte)
