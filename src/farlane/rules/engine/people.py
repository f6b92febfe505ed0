"""Find someone for a row to name: a known person who fits, or else a new one, who is kept."""

from collections.abc import Collection

from msgspec import structs

from farlane import references
from farlane.dice.source import Source
from farlane.rulebook.phrases import WORDING
from farlane.rules.engine.game import Game
from farlane.wording import folded
from farlane.world.chart import Place
from farlane.world.linking import linked_name, linker_for
from farlane.world.money import CREDIT
from farlane.world.people import OFFICES, Person
from farlane.world.records import SHORT
from farlane.worldgen.people import office_holder, roll_stranger


def rivals_of(game: Game) -> list[Person]:
    """Those whom open play may bring up."""
    return [p for p in game.records.flagged(Person, "rival") if not (p.hidden or p.dead)]


def someone(
    game: Game, source: Source, role: str, place: Place | None, other_than: Collection[int] = ()
) -> Person:
    """``role`` is an office, ``friend``, ``rival``, ``stranger``, a trade, or empty for anyone."""
    for office in OFFICES:
        if role == office and place and place.civilised:
            holder = office_holder(game, place, office)
            if not (holder.hidden or (holder.id and holder.id in other_than)):
                return holder if holder.id else game.records.add(holder)
    if fitting := [p for p in _known(game, role, place) if p.id not in other_than]:
        return source.pick(WORDING, fitting)
    trade = "" if role in (*OFFICES, "friend", "rival", "stranger") else role
    person = roll_stranger(game, source, trade, place.id if place else 0)
    if role in ("friend", "rival"):
        attitude = "friendly" if role == "friend" else "hostile"
        person = structs.replace(person, attitude=attitude, rival=role == "rival")
    return game.records.add(person)


def _known(game: Game, role: str, place: Place | None) -> list[Person]:
    if role == "rival":
        return rivals_of(game)
    if role in ("stranger", *OFFICES):
        return []
    here = place.id if place else 0
    free = [p for p in game.known(Person) if not (p.dead or p.rival or p.member)]
    if role == "friend":
        friends = [person for person in free if person.goodwill > 0]
        return [person for person in friends if person.place == here] or friends
    locals_ = [person for person in free if person.place == here and person.office == "none"]
    if role:
        return [person for person in locals_ if folded(person.role) == folded(role)]
    # Not one who has a part in something else, or has only just had.
    busy = {id for t in game.open_threads for id in (t.patron, t.opponent, t.person)}
    return [p for p in locals_ if not (p.unmet or p.id in busy) and p.last_seen < game.clock.day]


def local_price(game: Game, amount: int) -> int:
    """What the port charges this crew, by what its master thinks of them. In whole credits."""
    here = game.records.flagged(Person, "place", game.port.id) if game.port else []
    goodwill = sum(
        p.goodwill for p in here if p.office == "portmaster" and not (p.dead or p.hidden)
    )
    percent = 100 - goodwill * game.book.story.goodwill_percent
    return round(amount * percent / 100 / CREDIT) * CREDIT if goodwill else amount


def newcomer(game: Game, name: str) -> str:
    """A reference to someone who has no record yet. If they get one, it is theirs."""
    return Person(id=game.records.new_id(), name=name).ref


def person_named(game: Game, name: str) -> Person:
    """By a reference or a typed name. One who has no record yet is given one."""
    named = references.only_reference(name)
    kind, _, id = named.key.partition(".") if named else ("", "", "")
    words = game.in_words(name)[:SHORT] or "Someone"
    if kind == Person.KIND:
        known = game.records.get(Person, int(id))
    else:
        known = min(game.records.named(Person, words), key=lambda p: p.hidden, default=None)
    if known:
        return known
    person = Person(name=words)
    person = structs.replace(
        person, name=linked_name(linker_for(game.records, words), words, person)
    )
    return game.change(person, id=int(id)) if kind == Person.KIND else game.records.add(person)
