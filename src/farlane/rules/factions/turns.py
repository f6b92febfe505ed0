"""The factions' turns. Those near the crew take each as it comes, and the rest catch up later."""

from collections.abc import Sequence
from typing import ClassVar

from farlane.dice.source import Audience, Source
from farlane.rulebook.phrases import WORDING, fill_braces
from farlane.rules.engine.arrivals import Arrival, when_ship_arrives
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.engine.time import DaysPassed, when_days_pass
from farlane.rules.factions.aims import dice_for, row_of_aim, slots_of, with_aim, with_leader
from farlane.rules.factions.changes import lift_disruptions
from farlane.rules.factions.clocks import is_waiting, move_clock
from farlane.rules.factions.countdowns import TickCountdowns, is_due
from farlane.rules.factions.news import HearNews, fresh_line, publish, waiting_news
from farlane.rules.factions.surroundings import Surroundings, nearby_factions
from farlane.rules.factions.troubles import trouble_turn, troubled_worlds
from farlane.rules.story.events import is_declined
from farlane.wording import count
from farlane.world.chart import Faction, Place
from farlane.world.factions import Countdown, Disruption, FactionTurns, Proposal, turns_of
from farlane.world.news import News
from farlane.worldgen.faction_founding import Founder
from farlane.worldgen.tagged_tables import TaggedRow

FACTIONS = "factions"
# At sea, so many of the newest places are looked through for ports.
_NEW_PLACES = 30
_LATELY = 40  # lines of news
# Of a faction's older turns than these, only a full clock is news when it catches up.
_TOLD = 3


def is_behind(game: Game, faction: Faction, turns: FactionTurns) -> bool:
    """It has turns to take, or no aim yet."""
    return faction.turns < turns.played or (not faction.aim and game.mode_of(FACTIONS) != "off")


def catch_up(game: Game, factions: Sequence[Faction], hurried: bool = False) -> list[Step]:
    """Returns the house rules' rolls for clocks that filled. ``hurried`` is for ``_hurry``."""
    turns, rules = turns_of(game.records), game.book.factions
    ids = [faction.id for faction in factions if is_behind(game, faction, turns)]
    for faction in filter(None, (game.records.get(Faction, id) for id in ids)):
        with_aim(game, faction)
    first = min((faction.turns for faction in factions), default=turns.played)
    rolls: list[Step] = []
    for turn in range(max(first, turns.played - rules.most_turns) + 1, turns.played + 1):
        day = _day_of(game, turn)
        for id in ids:
            # Read anew, as another's turn may have moved its border.
            if (mover := game.records.get(Faction, id)) and mover.turns < turn:
                rolls += _take_turn(game, mover, turn, day, hurried and id == ids[0])
    if ids:
        lift_disruptions(game, dice_for(game, "lifted", turns.played, ids[0]), turns.day)
    return rolls


def caught_up(game: Game, faction: Faction) -> Faction:
    """For one that has come to matter. It gets an aim even if the factions' turns are off."""
    catch_up(game, [faction])
    return with_aim(game, game.records.get(Faction, faction.id) or faction)


def _day_of(game: Game, turn: int) -> int:
    turns = turns_of(game.records)
    return max(0, turns.day - (turns.played - turn) * game.book.factions.turn_days)


def _take_turn(game: Game, faction: Faction, turn: int, day: int, hurried: bool) -> list[Step]:
    faction = game.change(with_aim(game, with_leader(game, faction)), turns=turn)
    if not faction.aim or is_waiting(game, faction):
        return []
    source, near = dice_for(game, faction.id, "turn", turn), Surroundings(game, faction)
    modifier = -1 if near.opposed else 0
    row = TaggedRow(source.roll_on(WORDING, game.book.table("faction.turn"), modifier))
    steps = int(row.number("steps", 0, -8, 8))
    if hurried and (least := _hurry(game, faction, turn)):
        steps = max(steps, least)
    if faction.progress >= faction.steps:  # by the user's hand
        steps = 0
    elif faction.progress + steps < faction.steps and turns_of(game.records).played - turn < _TOLD:
        line = _report(game, source, near, steps, hindered="rival" in row.tags)
        publish(game, line, day, place=faction.target, faction=faction.id)
    return move_clock(game, faction, steps, day)


def _hurry(game: Game, faction: Faction, turn: int) -> int:
    """The least that the nearest clock moves, so that a new campaign soon sees a change."""
    turns, left = turns_of(game.records), game.book.factions.first_change - turn + 1
    if left < 1 or turns.changed or turns.is_typed(faction, "aim"):
        return 0
    return (faction.steps - faction.progress) // left


def _report(game: Game, source: Source, near: Surroundings, steps: int, hindered: bool) -> str:
    """What can be seen of a turn. It hints at the aim, and never states it."""
    faction, slots = near.faction, slots_of(game, near)
    abroad = near.target and near.target.spot not in faction.territory
    tags = ["abroad" if abroad else "home"]
    if near.target and near.target.civilised:
        tags.append("port")
    if steps <= 0:
        table = "news.hindered" if hindered and near.rival else "news.setback"
        return fresh_line(game, source, table, slots, *tags)
    passes_halfway = faction.progress < faction.steps // 2 <= faction.progress + steps
    if passes_halfway and (row := row_of_aim(game, faction)) and "sign" in row.facts:
        sign = fill_braces(str(row.facts["sign"]), game.book, source, slots)
        # A clock that has been set back passes half way twice.
        if all(news.text != sign for news in game.records.latest(News, _LATELY)):
            return sign
    return fresh_line(game, source, "news.progress", slots, *tags)


@register_step
class FactionsMove(Step, frozen=True, tag="factions.turn"):
    NEEDS_NO_CREW: ClassVar[bool] = True
    turns: int
    day: int  # of the last of them

    def run(self, game: Game, source: Source) -> Steps:
        question = f"Do the factions take {count(self.turns, 'turn')}?"
        if is_declined(game, source, FACTIONS, "factions.wanted", question, "Yes", Audience.WORLD):
            return ()
        rules, tray = game.book.factions, len(game.records.all(Proposal))
        worlds = troubled_worlds(game)
        rolls: list[Step] = []
        for to_come in reversed(range(min(self.turns, rules.most_turns))):
            day, turns = self.day - to_come * rules.turn_days, turns_of(game.records)
            turn = game.change(turns, played=turns.played + 1, day=day).played
            rolls += catch_up(game, nearby_factions(game), hurried=True)
            trouble_turn(game, dice_for(game, "trouble", turn), worlds, day)
        _tell_of_the_tray(game, source, tray)
        return rolls


def _tell_of_the_tray(game: Game, source: Source, before: int) -> None:
    if (waiting := len(game.records.all(Proposal))) > before:
        changes = count(waiting, "change")
        source.tell(f"The tray holds {changes} for your yes or no.", secret=True, kind="books")


@register_step
class LiftDisruptions(Step, frozen=True, tag="factions.lift"):
    def run(self, game: Game, source: Source) -> Steps:
        lift_disruptions(game, source, game.clock.day)
        return ()


@when_days_pass
def sector_moves(game: Game, passed: DaysPassed) -> Steps:
    if passed.until <= passed.since:
        return ()
    records, days = game.records, game.book.factions.turn_days
    steps: list[Step] = []
    if (turns := passed.times(days)) and game.mode_of(FACTIONS) != "off":
        steps.append(FactionsMove(turns, passed.until // days * days))
    if steps or any(each.ends <= passed.until for each in records.all(Disruption)):
        steps.append(LiftDisruptions())
    if any(is_due(each, passed.since, passed.until) for each in records.all(Countdown)):
        steps.append(TickCountdowns(passed.since, passed.until))
    return [*steps, HearNews()] if steps or (game.port and waiting_news(game)) else ()


def found_factions(game: Game, source: Source) -> None:
    """On a chart that Farlane has just rolled, and the crew has been put on."""
    game.records.put(FactionTurns(rolled=True))
    if game.chart.kind == "jump":
        Founder(game, source).on_a_network()
    elif game.chart.kind == "aether":
        _found_at_sea(game, source, game.records.all(Place))
    catch_up(game, nearby_factions(game))


def _found_at_sea(game: Game, source: Source, places: list[Place]) -> None:
    turns = game.change(turns_of(game.records), newest_port=max([0, *(p.id for p in places)]))
    Founder(game, source).at_sea(p for p in places if p.civilised and not turns.is_typed(p))


def _new_at_sea(game: Game) -> list[Place]:
    """A sea that is mapped as it is explored gains its factions with its ports."""
    turns = turns_of(game.records)
    if game.chart.kind != "aether" or not turns.rolled:
        return []
    newest = game.records.latest(Place, _NEW_PLACES)
    return [place for place in newest if place.id > turns.newest_port and place.civilised]


@register_step
class FactionsCatchUp(Step, frozen=True, tag="factions.catch-up"):
    def run(self, game: Game, source: Source) -> Steps:
        if ports := _new_at_sea(game):
            known = {faction.id for faction in game.records.latest(Faction, len(ports))}
            _found_at_sea(game, source, ports)
            for faction in game.records.latest(Faction, len(ports)):
                if faction.id not in known:
                    game.change(faction, turns=turns_of(game.records).played)
        tray = len(game.records.all(Proposal))
        rolls = catch_up(game, nearby_factions(game))
        _tell_of_the_tray(game, source, tray)
        return rolls


@when_ship_arrives("news")
def catch_up_and_listen(game: Game, arrival: Arrival) -> Steps:
    turns = turns_of(game.records)
    if _new_at_sea(game) or any(is_behind(game, f, turns) for f in nearby_factions(game)):
        return [FactionsCatchUp(), HearNews()]
    return [HearNews()] if game.port and waiting_news(game) else ()
