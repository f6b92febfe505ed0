"""Each turn, the trouble of one world near the crew worsens or ends."""

from itertools import chain, islice

from farlane.dice.source import Source
from farlane.rulebook.phrases import WORDING, Slots
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.rules.factions import changes
from farlane.rules.factions.clocks import propose
from farlane.rules.factions.news import fresh_line, fresh_news_row, publish
from farlane.world.briefs import Brief
from farlane.world.chart import ChangeKind, Place
from farlane.world.factions import TROUBLE_AT_WORST, TROUBLE_OVER, Change, Proposal, turns_of
from farlane.world.threads import Thread
from farlane.worldgen.chance import happens
from farlane.worldgen.factions import outcome_of

_RINGS = 4
_WORLDS = 8
_SAME_WORLD_PERCENT = 75


def troubled_worlds(game: Game) -> list[int]:
    """The ids of the nearest ports."""
    near = chain([game.here], *islice(rings(game, game.position.spot), _RINGS))
    return [place.id for place in near if place and place.civilised and not place.hidden][:_WORLDS]


def trouble_turn(game: Game, source: Source, worlds: list[int], day: int) -> None:
    turns = turns_of(game.records)
    waiting = {each.change.place for each in game.records.all(Proposal)}
    unsettled = (id for id in worlds if turns.troubles.get(id) != TROUBLE_OVER)
    open_ = [id for id in unsettled if id not in waiting and not _is_taken_on(game, id)]
    begun = [id for id in open_ if id in turns.troubles]
    ids = begun if begun and happens(_SAME_WORLD_PERCENT, source) else open_
    if not ids or (place := game.records.get(Place, source.pick(WORDING, ids))) is None:
        return
    stage, slots = turns.troubles.get(place.id, 0), {"target": place.ref}
    ends = source.roll_on(WORDING, game.book.table("faction.trouble")).facts.get("ends")
    stage = TROUBLE_OVER if stage >= TROUBLE_AT_WORST or (stage and ends) else stage + 1
    game.change(turns, troubles={**turns.troubles, place.id: stage})
    _tell_the_referee(game, place, stage, day)
    if stage == TROUBLE_OVER:
        calmed = turns.troubles[place.id] >= TROUBLE_AT_WORST
        opening = fresh_news_row(game, source, "news.trouble-ends").text
        _change(game, source, place, "calm" if calmed else "nothing", slots, opening, day)
    elif stage == TROUBLE_AT_WORST:
        row = fresh_news_row(game, source, "news.trouble-breaks")
        _change(game, source, place, outcome_of(row), slots, row.text, day)
    else:
        line = fresh_line(game, source, "news.trouble-worsens", slots, f"stage-{stage}")
        publish(game, line, day, place=place.id)


def _is_taken_on(game: Game, id: int) -> bool:
    brief = game.records.get(Brief, id)
    thread = brief and game.records.get(Thread, brief.thread)
    return bool(thread and thread.state == "open")


def _tell_the_referee(game: Game, place: Place, stage: int, day: int) -> None:
    """What has really happened is that turn of its brief's clock, if the brief has been kept."""
    brief = game.records.get(Brief, place.id)
    if brief is None or stage == TROUBLE_OVER:
        return
    if turn := brief.clock[stage - 1]:
        publish(
            game, f"The brief of {place.ref} moves on: {turn}", day, place=place.id, secret=True
        )


def _change(
    game: Game, source: Source, place: Place, kind: ChangeKind, slots: Slots, opening: str, day: int
) -> None:
    change = changes.possible_change(game, "unrest" if kind == "any" else kind, place, None)
    change = change or Change(kind="nothing", place=place.id)
    propose(game, changes.with_news(game, source, change, slots, opening), day)
