"""A port's board, where offers stay until they are taken or lapse."""

from collections.abc import Iterator, Sequence
from typing import Any

from farlane.dice.source import Option, Source
from farlane.rulebook.phrases import WORDING
from farlane.rules.engine.game import Game
from farlane.rules.engine.people import rivals_of
from farlane.rules.money.debts import CREDITORS
from farlane.rules.story import plots
from farlane.rules.story.events import describe_chance
from farlane.rules.story.threads import goal_of
from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.crew import Member, Rumour
from farlane.world.people import Person
from farlane.world.records import Record
from farlane.world.systems import System
from farlane.world.threads import Offer, Thread
from farlane.worldgen.chance import happens
from farlane.worldgen.people import office_holder

_OWN_AFFAIRS_PERCENT = 50


def board_at(game: Game, port: Place) -> list[Offer]:
    """A lead first, then the jobs that are done on the spot, then the threads."""
    offers = (each for each in game.records.flagged(Offer, "place", port.id) if _stands(game, each))
    return sorted(offers, key=lambda offer: (not offer.rumours, offer.thread is not None))


def _stands(game: Game, offer: Offer) -> bool:
    """Not if it has lapsed, or names someone or somewhere that is now dead, hidden or deleted."""
    if offer.lapses < game.clock.day:
        return False
    named: list[tuple[type[Record], int]] = [(Rumour, id) for id in offer.rumours]
    if thread := offer.thread:
        named += [(Place, thread.destination), (Member, thread.owner)]
        named += [(Person, id) for id in (thread.patron, thread.opponent, thread.person)]
    return all(_can_be_named(game.records.get(kind, id)) for kind, id in named if id)


def _can_be_named(thing: Record | None) -> bool:
    return bool(thing) and not (getattr(thing, "hidden", False) or getattr(thing, "dead", False))


def clear_lapsed(game: Game) -> None:
    for offer in game.records.all(Offer):
        if not _stands(game, offer):
            game.records.delete(offer)


def post(game: Game, port: Place, **what: Any) -> Offer:
    lapses = game.clock.day + game.book.story.offer_days
    return game.records.add(Offer(place=port.id, lapses=lapses, **what))


def threads_wanted(game: Game, port: Place) -> int:
    """A hostile fixer has none for the crew."""
    if game.mode_of("threads") == "off" or office_holder(game, port, "fixer").attitude == "hostile":
        return 0
    return min(game.book.story.thread_offers, (game.book.turn.job_offers + 1) // 2)


def post_threads(game: Game, source: Source, port: Place) -> None:
    """The first is a contract. Any other may be an affair of the crew's own."""
    posted = [offer.thread for offer in board_at(game, port) if offer.thread]
    lacking = threads_wanted(game, port) - len(posted)
    if lacking <= 0 or not plots.ports_in_reach(game):
        return
    for _ in range(lacking):
        has_contract = any(each.kind == "contract" for each in posted)
        index, seed, matter = "thread.contract", Thread(name=""), ""
        is_own = has_contract and happens(_OWN_AFFAIRS_PERCENT, source)
        if is_own and (affairs := list(_own_affairs(game, port))):
            index, seed, matter = source.pick(WORDING, affairs)
        plot = plots.pick_plot(game, source, game.book.table(index), seed)
        thread, days = plots.draft_thread(game, source, plot, seed, matter)
        post(game, port, thread=thread, days_allowed=days)
        posted.append(thread)


def _own_affairs(game: Game, port: Place) -> Iterator[tuple[str, Thread, str]]:
    """Goals, feuds, debts and pirate bases that no thread is about yet."""
    offered = (offer.thread for offer in game.records.all(Offer) if offer.thread)
    threads = [*game.records.all(Thread), *offered]
    for member in game.aboard:
        secret = "motivation" in member.withheld
        if member.motivation and not secret and all(each.owner != member.id for each in threads):
            yield "thread.goal", Thread(name="", owner=member.id), goal_of(member)
    for rival in rivals_of(game):
        if not any(each.opponent == rival.id and each.state == "open" for each in threads):
            yield "thread.feud", Thread(name="", opponent=rival.id), ""
    unpressed = game.company.debt and game.mode_of(CREDITORS) == "off"
    if unpressed and not any(t.kind == "debt" and t.state == "open" for t in threads):
        yield "thread.debt", Thread(name="", kind="debt"), ""
    system = game.records.get(System, port.id)
    for base in system.pirates.bases if system and not system.pirates.truce else ():
        if base.found and not any((t.target, t.base) == (port.id, base.orbit) for t in threads):
            yield "thread.base", Thread(name="", target=port.id, base=base.orbit), ""


def option_for(game: Game, key: str, offer: Offer) -> Option:
    if offer.thread:
        return Option(
            key, offer.thread.name, f"{offer.thread.about} {_terms(game, offer, offer.thread)}"
        )
    assert offer.job
    label = f"Lead: {offer.job.result}" if offer.rumours else offer.job.result
    chance = f" {describe_chance(game, offer.job.trial)}." if offer.job.trial else ""
    return Option(key, label, offer.job.text + chance)


def _terms(game: Game, offer: Offer, thread: Thread) -> str:
    unit, place = game.book.unit, game.records.get(Place, thread.destination)
    within = f", within {count(offer.days_allowed, 'day')}" if offer.days_allowed else ""
    terms = [
        f"First to {game.name_of(place)}{within}." if place else "",
        f"It pays {unit.text(thread.reward)}." if thread.reward else "",
        f"Failure costs {unit.figure(thread.penalty)}." if thread.penalty else "",
    ]
    return " ".join(filter(None, terms))


def usual_choice(game: Game, board: Sequence[Offer]) -> int | None:
    """Default tactics take a thread if they have room, and no two deadlines that pull apart."""
    stories = (thread for thread in game.open_threads if thread.kind not in ("freight", "passage"))
    taken = [thread for thread in stories if thread.destination and not thread.hidden]
    pressed = {thread.destination for thread in taken if thread.deadline}
    if len(taken) < game.book.story.threads_in_hand:
        for number, offer in enumerate(board):
            if offer.thread and not (offer.days_allowed and pressed - {offer.thread.destination}):
                return number
    return next((number for number, offer in enumerate(board) if offer.job), None)
