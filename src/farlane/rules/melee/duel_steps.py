"""Play a duel between any two characters in a campaign."""

from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import PacedStep, Steps, register_step
from farlane.rules.melee.attacks import AttackResult, disarmed, duel_profile, without_next_die
from farlane.rules.melee.deck_aftermath import injury_rolls
from farlane.rules.melee.duel import DuelState, Pair, duel_part, next_turn
from farlane.rules.melee.foes import check_pair
from farlane.rules.melee.in_play import (
    deck_in_play,
    duel_in_play,
    duel_state,
    index_in,
    pair_of,
    save_duel,
)
from farlane.rules.melee.narration import Narrator
from farlane.rules.melee.records import DeckFight, Duel, Fighter
from farlane.rules.story.tone import phrase_in_tone
from farlane.world.crew import Member


def start_duel(
    game: Game,
    source: Source,
    first: Member,
    second: Member,
    earnest: bool = False,
    weapons: tuple[str, str] = ("", ""),
) -> Steps:
    """A member with id 0 is a foe. Those in a deck fight bring their wounds from it."""
    check_pair(first, second)
    if away := [member.name for member in (first, second) if member.ashore]:
        raise Refusal(f"{away[0]} is ashore, and takes no part in fights until fetched.")
    if game.records.get(Duel):
        raise Refusal("A duel is already going on. Finish it, or call it off, first.")
    fight = deck_in_play(game)
    if fight and not earnest and any(index_in(fight, m) is not None for m in (first, second)):
        raise Refusal("There is no time to practise in a deck fight. Make the duel in earnest.")
    a, b = (
        _duellist(game.sheet_of(member), weapon, fight, game.book)
        for member, weapon in zip((first, second), weapons, strict=True)
    )
    game.records.put(Duel(fighters=(a, b), earnest=earnest))
    table = "duel.earnest" if earnest else "duel.practice"
    source.tell(phrase_in_tone(table, game, source, {"first": a.name, "second": b.name}))
    return [DuelStep()]


def _duellist(member: Member, weapon: str, fight: DeckFight | None, book: Rulebook) -> Fighter:
    brawling = bool(fight and fight.stakes.brawl and not fight.ending)
    if brawling:
        member, weapon = disarmed(member), ""
    profile, index = duel_profile(member, bool(member.id), book, weapon), index_in(fight, member)
    stamina = member.stamina if fight is None or index is None else fight.fighters[index].stamina
    if not stamina:
        raise Refusal(f"{member.name} is already down. Choose someone else.")
    return Fighter(
        sheet=member,
        crew=profile.crew,
        stamina=stamina,
        parry_dice=profile.parry_dice,
        weapon=profile.close.name,
        brawling=brawling,
    )


@register_step
class DuelStep(PacedStep, frozen=True, tag="duel.step"):
    """The next die of the duel in play."""

    PROCEDURE: ClassVar[str] = "duel"
    NEEDS_NO_CREW: ClassVar[bool] = True

    def run(self, game: Game, source: Source) -> Steps:
        if (duel := duel_in_play(game)) is None:
            return ()
        before, pair = duel_state(duel), pair_of(game, duel)
        if before.winner is None:
            state, blow = duel_part(before, duel.blow, pair, game.book, source)
            duel = _with_state(replace(duel, blow=blow), state)
            if blow and not blow.due:
                duel = _tell_attack(duel, pair, before.striker, blow, game, source)
        return _continue_or_end(game, source, duel)

    def skip(self, game: Game, source: Source) -> Steps:
        """The die is not thrown. With no roll to strike first, the challenger does."""
        if (duel := duel_in_play(game)) is None:
            return ()
        if duel.blow and duel.blow.due:
            return _continue_or_end(game, source, replace(duel, blow=without_next_die(duel.blow)))
        state = next_turn(duel_state(duel), pair_of(game, duel))
        return _continue_or_end(game, source, _with_state(replace(duel, blow=None), state))


def _with_state(duel: Duel, state: DuelState) -> Duel:
    a, b = (
        replace(fighter, stamina=state.stamina[n], parry_dice=state.dice[n])
        for n, fighter in enumerate(duel.fighters)
    )
    first = (state.turn or 0) if duel.turn is None else duel.first
    rounds = duel.round + (duel.turn != state.turn == first)
    return replace(
        duel, fighters=(a, b), round=rounds, first=first, turn=state.turn, riposte=state.riposte
    )


def _tell_attack(
    duel: Duel, pair: Pair, striker: int, blow: AttackResult, game: Game, source: Source
) -> Duel:
    attacker, defender = duel.fighters[striker], duel.fighters[1 - striker]
    table = "" if duel.earnest or defender.stamina else "duel.touch"
    narrator = Narrator(game, source, duel)
    narrator.blow(attacker, defender, pair[striker].close, blow, table)
    return replace(duel, said=narrator.said)


def _continue_or_end(game: Game, source: Source, duel: Duel) -> Steps:
    on_deck = save_duel(game, duel)
    if (won := duel_state(duel).winner) is None:
        new_round = duel.turn == duel.first and duel.riposte is None and duel.blow is None
        return [DuelStep(opens_round=new_round and duel.round > 1)]
    winner, loser = duel.fighters[won], duel.fighters[1 - won]
    table = "duel.earnest-won" if duel.earnest else "duel.practice-won"
    source.tell(phrase_in_tone(table, game, source, {"winner": winner.name, "loser": loser.name}))
    game.records.delete(duel)
    hurt = duel.earnest and loser.crew and loser.sheet.fit and loser not in on_deck
    return injury_rolls(game, loser.sheet.id, loser.brawling) if hurt else ()
