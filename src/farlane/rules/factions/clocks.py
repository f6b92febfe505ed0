"""Move a faction's clock, and settle a full one: at once, or by way of the tray."""

from msgspec import structs

from farlane.dice.source import Source
from farlane.references import styled
from farlane.rules.engine.casting import EventContext
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step
from farlane.rules.factions import changes
from farlane.rules.factions.aims import dice_for, new_aim, row_of_aim, slots_of
from farlane.rules.factions.news import fresh_news_row, publish
from farlane.rules.factions.surroundings import Surroundings
from farlane.rules.story.triggers import triggered
from farlane.wording import capitalised
from farlane.world.chart import ChangeKind, Faction
from farlane.world.factions import Change, Proposal, turns_of
from farlane.worldgen.chance import shuffled
from farlane.worldgen.factions import outcome_of

# What may happen in place of what was intended, at a faction's own place and at another.
_AT_HOME: tuple[ChangeKind, ...] = ("open", "calm", "route", "shortage")
_ABROAD: tuple[ChangeKind, ...] = ("claim", "blockade", "close", "unrest")


def is_waiting(game: Game, faction: Faction) -> bool:
    """Its clock is full, and what comes of that is in the tray."""
    full = faction.progress >= faction.steps
    return full and any(each.change.faction == faction.id for each in game.records.all(Proposal))


def move_clock(game: Game, faction: Faction, steps: int, day: int) -> list[Step]:
    """Returns the house rules' rolls, if it fills."""
    waiting = is_waiting(game, faction)
    faction = game.change(faction, progress=max(0, min(faction.steps, faction.progress + steps)))
    if faction.progress < faction.steps:
        if waiting:
            withdraw_proposals(game, faction)
        return []
    if waiting or not faction.aim:
        return []
    game.change(turns_of(game.records), changed=True)
    source = dice_for(game, faction.id, "outcome", faction.turns, faction.target)
    propose(game, _outcome(game, source, faction), day)
    secret = faction.hidden or not faction.revealed
    return triggered(game, "clock", context=EventContext(faction=faction.id), secret=secret)


def withdraw_proposals(game: Game, faction: Faction) -> None:
    for proposal in game.records.all(Proposal):
        if proposal.change.faction == faction.id:
            game.records.delete(proposal)


def _outcome(game: Game, source: Source, faction: Faction) -> Change:
    near = Surroundings(game, faction)
    change = Change(kind="nothing", faction=faction.id)
    if target := near.target:
        others = shuffled(_AT_HOME if target.spot in faction.territory else _ABROAD, source)
        kinds = others if faction.outcome == "any" else [faction.outcome, *others]
        possible = (changes.possible_change(game, kind, target, faction) for kind in kinds)
        change = next(filter(None, possible), structs.replace(change, place=target.id))
    row = row_of_aim(game, faction)
    opening = str(row.facts.get("done", "")) if row and outcome_of(row) == change.kind else ""
    opening = opening or fresh_news_row(game, source, "news.achieved").text
    return changes.with_news(game, source, change, slots_of(game, near), opening)


def propose(game: Game, change: Change, day: int) -> None:
    if why := changes.why_it_must_wait(game, change):
        game.records.add(Proposal(change=change, day=day, why=why))
    else:
        _carry_out(game, change, day)


def _carry_out(game: Game, change: Change, day: int) -> None:
    changes.make(game, change, day)
    _move_on(game, change.faction, day)


def _move_on(game: Game, id: int, day: int) -> None:
    if faction := game.records.get(Faction, id):
        game.records.put(turns_of(game.records).without_aim_of(faction))
        if (faction := new_aim(game, faction)).aim:
            text = f"{capitalised(styled(faction.ref, 't'))} has a new aim. {faction.aim}"
            publish(game, text, day, place=faction.target, faction=id, secret=True)


def settle(game: Game, proposal: Proposal, accepted: bool) -> None:
    """After a no, a faction starts again: on the same aim if the user wrote it, or on another."""
    game.records.delete(proposal)
    change, day = proposal.change, game.clock.day
    faction = game.records.get(Faction, change.faction)
    if accepted:
        _carry_out(game, change, day)
    elif faction and turns_of(game.records).is_typed(faction, "aim"):
        game.change(faction, progress=0)
    else:
        _move_on(game, change.faction, day)
