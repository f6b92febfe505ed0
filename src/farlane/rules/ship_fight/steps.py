"""Play a ship fight in a campaign, one move to a step, then its salvage, boarding or wreck."""

from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Source
from farlane.references import mid_sentence
from farlane.rulebook.phrases import Slots, fill_braces
from farlane.rules.engine.casting import Cast, slots_for
from farlane.rules.engine.effects import ApplyEffect
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import PacedStep, Step, Steps, register_clear_up, register_step
from farlane.rules.factions.standing import fight_ended
from farlane.rules.melee.deck_steps import Boarding
from farlane.rules.money import ledger
from farlane.rules.ship.prizes import prize_of
from farlane.rules.ship_fight import campaign_state
from farlane.rules.ship_fight.moves import play_part, skip_move
from farlane.rules.ship_fight.state import FightEnding, FightState, Matchup, hits_in, set_bits
from farlane.rules.story.revenge import reckoning
from farlane.rules.story.rivals import add_rival
from farlane.rules.story.tone import fresh_row, phrase_in_tone
from farlane.rules.story.triggers import triggered
from farlane.rules.trade import losses
from farlane.rules.trade.salvage import cargo_in
from farlane.wording import count, listing
from farlane.world.money import CREDIT
from farlane.world.people import Person
from farlane.world.pirates import Encounter, Fight, Vessel
from farlane.world.ship import LaidUpShip
from farlane.worldgen.chance import happens


def begin_fight(game: Game, source: Source, fight: Fight) -> Steps:
    clear_away_pirates(game)
    game.records.put(fight)
    enemies = listing(f"{mid_sentence(v.name)} ({count(v.hits, 'hit')})" for v in fight.enemies)
    odds = f"{game.ship.ref} faces {enemies}."
    source.tell(f"To stations! {odds}", aside=odds)
    source.tell(campaign_state.describe_stations(game), kind="books")
    return [FightMove(opens_round=True)]


def clear_away_pirates(game: Game) -> None:
    """Delete the encounter or the fight. A ship that can no longer fly is left adrift."""
    if encounter := game.records.get(Encounter):
        game.records.delete(encounter)
    if fight := game.records.get(Fight):
        _leave_fight(game, fight)


def _leave_fight(game: Game, fight: Fight) -> None:
    game.records.delete(fight)
    if not (game.ship.hull and game.ship.working("engines")):
        game.change(game.position, in_space=True)


register_clear_up(("encounter", "fight"), clear_away_pirates)


@register_step
class FightMove(PacedStep, frozen=True, tag="fight.move"):
    """The Fight record says whose move it is."""

    PROCEDURE: ClassVar[str] = "fight"

    def run(self, game: Game, source: Source, skipped: bool = False) -> Steps:
        if (fight := game.records.get(Fight)) is None:
            return ()
        matchup = campaign_state.matchup_of(game, fight)
        before = campaign_state.state_of(fight, matchup)
        if before.ending:
            return [FightOver(before.ending)]
        if before.between_rounds and not fight.opened:
            fight = game.change(fight, round=fight.round + 1, opened=True)
            source.tell(f"Round {fight.round}.", kind="round", subject=f"Round {fight.round}")
            return [FightMove()]
        fight = replace(fight, opened=False)
        after = skip_move(before, matchup) if skipped else play_part(before, matchup, source)
        said = _tell_changes(game, source, fight, matchup, before, after)
        campaign_state.save_state(game, replace(fight, said=said), after)
        return [FightOver(after.ending) if after.ending else FightMove(after.between_rounds)]

    def skip(self, game: Game, source: Source) -> Steps:
        return self.run(game, source, skipped=True)


def _tell_changes(
    game: Game,
    source: Source,
    fight: Fight,
    matchup: Matchup,
    before: FightState,
    after: FightState,
) -> tuple[str, ...]:
    """Returns the rows of wording that the fight has now used."""
    words, ship, said = matchup.words, matchup.ship, fight.said

    def fresh_line(table: str, vessel: Vessel) -> str:
        nonlocal said
        row, said = fresh_row(table, game, source, said)
        return fill_braces(row.result, game.book, source, _slots_of(vessel, game, source))

    for vessel, was, foe in zip(fight.enemies, before.foes, after.foes, strict=True):
        if was.engines and not foe.engines:
            source.tell(f"{vessel.name} loses its {words.engines}. It can be boarded.", kind="gain")
        if was.hits > foe.hits > 0:
            line = fresh_line("fight.scored", vessel)
            left = f"{count(foe.hits, 'hit')} left."
            source.tell(f"{line} {left}", aside=left)
        elif was.hits > foe.hits:
            source.tell(f"A kill! {fresh_line('fight.wreck', vessel)}", kind="gain")
    if after.hull < before.hull:
        line = fresh_line("fight.struck", fight.enemies[before.waiting[0]])
        hits = count(hits_in(after.hull, matchup.rules), "hit")
        left = f" ({hits})" if after.hull else f": the next hit destroys the {words.ship}"
        source.tell(f"{line} Hull falls to {after.hull} of {ship.base_hull}{left}.")
    for index in set_bits(before.working & ~after.working):
        source.tell(f"{matchup.part_names[index]} destroyed.")
    was_hit_on, hit_on = (matchup.defence(state.working).hit_on for state in (before, after))
    if hit_on != was_hit_on:
        source.tell(f"{ship.ref} is now hit on {hit_on}+.", kind="books")
    return said


def vessel_line(table: str, vessel: Vessel, game: Game, source: Source, **slots: str) -> str:
    """A line from a table, in which {vessel} and {captain} are this ship's."""
    return phrase_in_tone(table, game, source, {**_slots_of(vessel, game, source), **slots})


def _slots_of(vessel: Vessel, game: Game, source: Source) -> Slots:
    names = {"vessel": vessel.name, "captain": vessel.boarders.captain.name}
    return {**slots_for(game, source, Cast()), **names}


@register_step
class FightOver(Step, frozen=True, tag="fight.over"):
    PROCEDURE: ClassVar[str] = "fight"
    ending: FightEnding

    def run(self, game: Game, source: Source) -> Steps:
        if (fight := game.records.get(Fight)) is None:
            return ()
        for number, enemy in enumerate(fight.enemies):
            if not enemy.hits and (number == 0 or enemy.boarders.rival):
                _captains_fate(game, source, enemy)
        following = self._play_ending(game, source, fight)
        fight_ended(game, source, fight, self.ending)
        _leave_fight(game, fight)
        return following

    def skip(self, game: Game, source: Source) -> Steps:
        if fight := game.records.get(Fight):
            _leave_fight(game, fight)
        return ()

    def _play_ending(self, game: Game, source: Source, fight: Fight) -> Steps:
        vessel = campaign_state.deck_opponent(fight)
        if vessel is None or self.ending == "won":
            source.tell(f"The fight is won, in round {fight.round}.")
            ledger.post(game, source, "Salvage", credits=_spoils(game, fight) * CREDIT)
            return [ApplyEffect(effect) for effect in _cargo_won(game, fight)]
        if self.ending == "jettisoned":
            return jettison(game, source, vessel)
        if self.ending == "fled":
            source.tell(f"{vessel_line('fight.fled', vessel, game, source)} You have got away.")
            return ()
        if self.ending == "surrendered":
            return surrender(game, source, vessel)
        if self.ending == "destroyed":
            return _destroyed(game, source, vessel)
        attacking = self.ending == "boarding"
        table = "fight.going-across" if attacking else "fight.coupling"
        source.tell(vessel_line(table, vessel, game, source))
        spoils = _spoils(game, fight)
        prize = prize_of(game, vessel, (_spoils(game, fight, vessel) - spoils) * CREDIT)
        won = [f"credits {spoils}"] if spoils else []
        won += _cargo_won(game, fight, vessel if attacking else None)
        return [Boarding(vessel.boarders, attacking, tuple(won), prize if attacking else None)]


def _captains_fate(game: Game, source: Source, wreck: Vessel) -> None:
    name, rival = wreck.boarders.captain.name, game.records.get(Person, wreck.boarders.rival)
    if happens(game.book.fight.escape_percent, source):
        if rival is None:
            grudge = vessel_line("fight.grudge", wreck, game, source)
            add_rival(game, name, grudge, pirate=not wreck.boarders.patrol)
        source.tell(
            f"{name} got clear of {mid_sentence(wreck.name)} in one of its boats, and is a rival."
        )
    elif rival:
        game.change(rival, rival=False, dead=True)
        source.tell(
            f"{name} was lost with {mid_sentence(wreck.name)}, and is a rival no more.", killed=name
        )


def _spoils(game: Game, fight: Fight, prize: Vessel | None = None) -> int:
    """In whole credits: from every wreck, and from a ship taken by boarding."""
    rules = game.book.fight
    worth = sum(vessel.worth * rules.wreck_percent for vessel in fight.enemies if not vessel.hits)
    worth += prize.worth * rules.prize_percent if prize else 0
    return max(0, worth * (100 + game.bonus("salvage")) // 100 // 100)


def _cargo_won(game: Game, fight: Fight, prize: Vessel | None = None) -> list[str]:
    """As effects: from a ship taken by boarding, and from every wreck."""
    rules = game.book.hold
    holds = [(prize, rules.prize_lots)] if prize else []
    holds += [(vessel, rules.wreck_lots) for vessel in fight.enemies if not vessel.hits]
    return [effect for vessel, dice in holds for effect in cargo_in(game, vessel.name, dice)]


def jettison(game: Game, source: Source, pursuer: Vessel) -> Steps:
    following = losses.lose(game, source, losses.to_jettison(game), "Thrown out astern")
    source.tell(f"{vessel_line('freight.jettisoned', pursuer, game, source)} You have got away.")
    return following


def surrender(game: Game, source: Source, vessel: Vessel) -> Steps:
    rules, boarders = game.book.fight, vessel.boarders
    table = "faction.seizure" if boarders.patrol else "fight.surrender"
    source.tell(vessel_line(table, vessel, game, source))
    share = -(-game.company.credits * rules.surrender_percent // (100 * CREDIT)) * CREDIT
    ledger.forfeit(game, source, f"Surrender to {mid_sentence(vessel.name)}", share)
    taken = losses.dearest(game, rules.surrender_percent)
    following = losses.lose(game, source, taken, "Taken from the hold")
    in_stash = sum(item.quantity for item in game.stash)
    items = [ApplyEffect("lose-item")] * min(rules.surrender_items, in_stash)
    feud = reckoning(game, boarders.captain.name, robbed=True, patrol=boarders.patrol)
    return [*items, *following, *feud]


def _destroyed(game: Game, source: Source, vessel: Vessel) -> Steps:
    ship = game.ship
    source.tell(vessel_line("fight.lost", vessel, game, source))
    ways_on = (
        "Survivors can signal for a tow and rebuild the wreck on debt, "
        "or you can start anew on this chart."
    )
    if others := listing(other.ref for other in game.records.all(LaidUpShip)):
        ways_on += f" The crew still owns {others}."
    source.tell(f"{ship.ref} is destroyed. {ways_on}", aside=ways_on)
    game.change(ship, hull=0, components=tuple(replace(p, working=False) for p in ship.components))
    injuries = (roll for member in game.aboard for roll in triggered(game, "injury", member.id))
    lost = losses.lose_with_ship(game, source)
    victors = vessel.boarders
    feud = reckoning(game, victors.captain.name, robbed=False, patrol=victors.patrol)
    return [*injuries, *lost, *feud]
