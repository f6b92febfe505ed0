"""Keep freight and passengers in step with their thread. ``trade/freight.py`` offers them."""

from msgspec import structs

from farlane.dice.source import Source
from farlane.rules.engine.game import Game
from farlane.wording import count
from farlane.world.cargo import Cargo
from farlane.world.freight import Consignment
from farlane.world.money import TENTH
from farlane.world.people import Person
from farlane.world.threads import Thread, ThreadState


def carried_for(game: Game, thread: Thread) -> list[Cargo]:
    return game.records.flagged(Cargo, "thread", thread.id)


def is_rush(game: Game, thread: Thread) -> bool:
    consignment = game.records.get(Consignment, thread.id)
    return bool(consignment and consignment.rush)


def load_of(game: Game, thread: Thread) -> str:
    """“freight”, “passengers”, or nothing for a thread that did not come from a quay."""
    consignment = game.records.get(Consignment, thread.id)
    if consignment is None:
        return ""
    return "passengers" if consignment.passengers else "freight"


def is_all_lost(game: Game, thread: Thread) -> bool:
    consignment = game.records.get(Consignment, thread.id)
    return bool(consignment and consignment.lots and not carried_for(game, thread))


def cut_fee(game: Game, source: Source, thread: Thread) -> Thread:
    """It pays only for the lots that are left."""
    consignment = game.records.get(Consignment, thread.id)
    left = sum(cargo.quantity for cargo in carried_for(game, thread))
    if consignment is None or not 0 < left < consignment.lots:
        return thread
    fee = thread.reward
    # A lot at a time, so that it rounds alike however the losses were grouped.
    for lots in range(consignment.lots, left, -1):
        fee = fee * (lots - 1) // lots // TENTH * TENTH
    game.change(consignment, lots=left)
    words = f"“{thread.ref}” will now pay {game.book.unit.text(fee)}, for {count(left, 'lot')}."
    source.tell(thread.guard(words, "reward"), kind="books")
    return game.change(thread, reward=fee)


def hand_over(game: Game, source: Source, thread: Thread, state: ThreadState) -> Thread:
    """The thread is ending, so its load leaves the hold. Returns the thread as it is to end."""
    consignment = game.records.get(Consignment, thread.id)
    if consignment is None or not consignment.lots:
        return thread
    if state == "done":
        thread = cut_fee(game, source, thread)
        patron = game.records.get(Person, thread.patron)
        if not (consignment.passengers and (patron is None or patron.dead)):
            words = thread.guard(consignment.delivered)
            source.tell(words, delivered=thread.ref, load=load_of(game, thread))
        # An agent ships freight every day, and is impressed only by a rush.
        if not (consignment.rush or consignment.passengers):
            thread = structs.replace(thread, judged=True)
    elif carried_for(game, thread):
        words = "Its passengers will go" if consignment.passengers else "Its freight will go"
        source.tell(thread.guard(f"{words} by another ship, and the room is free."), kind="books")
    if state == "dropped":
        thread = structs.replace(thread, settled=True)  # reopened, it has nothing to deliver
    clear_away(game, thread, thread.destination if state == "done" else 0)
    return thread


def clear_away(game: Game, thread: Thread, place: int = 0) -> None:
    """A passenger is left at ``place``, or else in this port, or else where they came from."""
    for cargo in carried_for(game, thread):
        game.records.delete(cargo)
    consignment = game.records.get(Consignment, thread.id)
    if consignment is None or not consignment.lots:
        return
    game.change(consignment, lots=0)
    person = game.records.get(Person, thread.patron)
    if consignment.passengers and person and not (person.place or person.member):
        game.change(person, place=place or (game.port.id if game.port else thread.origin))
