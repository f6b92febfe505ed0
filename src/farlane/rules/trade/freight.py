"""A port's quay, where freight and passengers wait for a ship.

The board follows from the campaign's seed, the port and the period, so looking changes nothing.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from msgspec import Struct, structs

from farlane import references
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.dice.tables import Row
from farlane.errors import Refusal
from farlane.rulebook.phrases import WORDING
from farlane.rules.engine.casting import with_stand_in_names
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import ports_reached, rings
from farlane.rules.engine.steps import Steps
from farlane.rules.ship import cargo
from farlane.rules.story.people import change_attitude
from farlane.rules.story.threads import end_thread, take_thread
from farlane.rules.trade.markets import good_of
from farlane.wording import count, listing
from farlane.world.cargo import Cargo
from farlane.world.chart import Place, is_charted
from farlane.world.factions import is_closed
from farlane.world.freight import Consignment
from farlane.world.money import CREDIT, TENTH
from farlane.world.paths import Path
from farlane.world.people import ATTITUDES, Person
from farlane.world.records import SHORT, clamped
from farlane.world.threads import Thread
from farlane.worldgen.chance import happens, shuffled
from farlane.worldgen.people import office_holder, roll_person, successor
from farlane.worldgen.place_tags import goods_of, place_tags
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import TaggedRow, closest_fits

_PORTS_WEIGHED = 5
_RUSH_PORTS_WEIGHED = 8
_RUSH_RINGS = 6
_STORIES_REMEMBERED = 40


class FreightOffer(Struct, frozen=True, kw_only=True):
    """One line of the board."""

    number: int
    table: str
    row: Row
    patron: Person  # with the id 0, if they are not saved yet
    destination: Place
    lots: int
    passengers: bool
    fee: int
    days_allowed: int
    safe_days: int
    quick_days: int = 0  # by the risky way, for a rush

    @property
    def rush(self) -> bool:
        return self.safe_days > self.days_allowed

    @property
    def size(self) -> str:
        return count(self.lots, "passenger" if self.passengers else "lot")

    @property
    def timing(self) -> str:
        allowed = f"Due within {count(self.days_allowed, 'day')}."
        risky = f", and a risky one {self.quick_days}" if self.rush else ""
        return f"{allowed} The safe way takes {self.safe_days}{risky}."


def why_no_freight(game: Game) -> str:
    port = game.port
    if port is None:
        return "There is no quay here. Freight and passengers wait in ports."
    if port.blacklisted:
        return f"The crew is blacklisted on {game.name_of(port)}, and no one will ship with them."
    if is_closed(game.records, port):
        return f"The port of {game.name_of(port)} is closed, and nothing may leave its quay."
    return ""


def why_not_taken(game: Game, offer: FreightOffer) -> str:
    if cargo.is_holed(game):
        return "The hold is holed, and nothing can be loaded until it is repaired."
    if offer.lots > (room := cargo.room(game)):
        return f"It needs room for {count(offer.lots, 'lot')}, and the hold has room for {room}."
    return ""


def next_board_day(game: Game) -> int:
    return (_period(game) + 1) * game.book.freight.board_days


def _period(game: Game) -> int:
    return game.clock.day // game.book.freight.board_days


def quay_board(game: Game, rush: bool = True) -> list[FreightOffer]:
    """What is still on offer where the ship is. An offer keeps its number when others are taken."""
    if why_no_freight(game) or game.port is None:
        return []
    quay = _Quay(game, game.port)
    here = game.records.flagged(Consignment, "port", game.port.id)
    taken = {each.number for each in here if each.period == _period(game)}
    offers = chain(quay.ordinary_offers(), quay.rush_offers() if rush else ())
    return [offer for offer in offers if offer.number not in taken]


class _Quay:
    """Rolls one port's board. Each offer has dice of its own, so that none shifts another."""

    def __init__(self, game: Game, port: Place) -> None:
        self.game, self.port, self.rules = game, port, game.book.freight
        self._tags = place_tags(game, port)
        self._recharging = max(0, game.position.charged_on - game.clock.day)
        earlier = (each for each in game.records.all(Consignment) if each.period < _period(game))
        self._told = {each.story for each in list(earlier)[-_STORIES_REMEMBERED:]}
        self._posted: set[str] = set()

    def ordinary_offers(self) -> Iterator[FreightOffer]:
        game, rules = self.game, self.rules
        ways = sorted(game.chart_rules.rolled_trips(game), key=len)
        ports = (port for port, _ in ports_reached(game, ways))
        near = list(filter(_is_known_port, ports))[:_PORTS_WEIGHED]
        if not near:
            return
        for number in range(1, rules.offers + 1):
            source = _dice(game, number)
            goal = source.pick(WORDING, near)
            kind = "passenger" if happens(rules.passenger_chance, source) else "cargo"
            if way := game.chart_rules.way_to(game, goal.spot):
                yield self._offer(number, f"freight.{kind}", goal, way, source)

    def rush_offers(self) -> Iterator[FreightOffer]:
        game, rules, source = self.game, self.rules, _dice(self.game, "rush")
        wanted = sum(happens(rules.rush_chance, source) for _ in range(rules.rush_offers))
        near = chain.from_iterable(islice(rings(game, self.port.spot), _RUSH_RINGS))
        ports = shuffled(islice(filter(_is_known_port, near), _RUSH_PORTS_WEIGHED), source)
        days = partial(game.chart_rules.days_for, game)
        found = ((p, *ways) for p in ports if (ways := game.chart_rules.short_cut_to(game, p.spot)))
        worth_it = ((port, safe, quick) for port, safe, quick in found if days(quick) < days(safe))
        for number, (port, safe, quick) in enumerate(islice(worth_it, wanted), rules.offers + 1):
            offer = self._offer(number, "freight.rush", port, quick, _dice(game, number))
            yield structs.replace(
                offer,
                fee=_rounded(offer.fee * rules.rush_percent // 100 + rules.rush_bonus),
                days_allowed=min(days(quick) + rules.rush_spare_days, days(safe) - 1),
                safe_days=days(safe),
                quick_days=days(quick),
            )

    def _offer(
        self, number: int, table: str, destination: Place, way: Path, source: Source
    ) -> FreightOffer:
        game, rules = self.game, self.rules
        row = self._story(table, source)
        passengers = table == "freight.passenger" or "role" in row.facts
        usual = 1 if passengers else source.roll(WORDING, rules.lots)
        lots = clamped(Cargo, "quantity", int(TaggedRow(row).number("lots", usual, 1, 9999)))
        days = game.chart_rules.days_for(game, way)
        fee = lots * self._fee_for_a_lot(way, days - self._recharging)
        fee = rules.per_offer + (fee * rules.passenger_percent // 100 if passengers else fee)
        return FreightOffer(
            number=number,
            table=table,
            row=row,
            patron=self._patron(number, str(row.facts.get("role", "")), passengers),
            destination=destination,
            lots=lots,
            passengers=passengers,
            fee=_rounded(fee),
            days_allowed=max(1, days * rules.deadline_percent // 100 + rules.spare_days),
            safe_days=days,
        )

    def _fee_for_a_lot(self, way: Path, days: int) -> int:
        """By what any ship pays for fuel, so that a thrifty one keeps its saving."""
        rules, fuel = self.rules, self.game.book.fuel
        charged = fuel.on_hex_charts or not self.game.chart.hexed
        fare = fuel.flat_fare if fuel.flat else fuel.per_jump * (len(way) - 1)
        share = fare * CREDIT * rules.fuel_percent // 100
        burnt = charged and self.game.chart.kind != "aether"
        return rules.per_lot + rules.per_lot_day * days + (share if burnt else 0)

    def _story(self, table: str, source: Source) -> Row:
        """One that suits the port and the tone and, while there is such a one, is fresh."""
        tone, every = self.game.book.story.tone, self.game.table_to_play(table).rows
        rows = [row for row in every if TaggedRow(row).fits(self._tags)] or list(every)
        rows = [r for r in rows if tone in ("mixed", r.facts.get("tone", tone))] or rows
        for stale in (self._posted, self._told):
            rows = [row for row in rows if _story_key(table, row) not in stale] or rows
        tagged = {TaggedRow(row, row.width): row for row in rows}
        row = tagged[TableRoller(self.game.book, source).pick(closest_fits(tagged, self._tags))]
        self._posted.add(_story_key(table, row))
        return row

    def _patron(self, number: int, role: str, passenger: bool) -> Person:
        """Freight is the port's fixer's, unless they will not deal with the crew."""
        game = self.game
        fixer = office_holder(game, self.port, "fixer")
        if not (passenger or fixer.hidden or fixer.attitude == "hostile"):
            return fixer
        role, home = (role, 0) if passenger else ("shipper", self.port.id)
        return successor(game, lambda n: roll_person(game.book, _dice(game, number, n), role, home))


def _dice(game: Game, *what: object) -> Source:
    port = game.port.id if game.port else 0
    return SeededSource(game.records.seed(), "quay", port, _period(game), *what)


def _is_known_port(place: Place) -> bool:
    return place.civilised and is_charted(place)


def _story_key(table: str, row: Row) -> str:
    return f"{table} {row.low}"


def _rounded(fee: int) -> int:
    return (fee + TENTH // 2) // TENTH * TENTH


def worded(game: Game, offer: FreightOffer, text: str) -> str:
    """Some text of its row, with references in place of its braces."""
    names = {
        "patron": offer.patron.ref,
        "origin": game.port.ref if game.port else "",
        "place": game.port.ref if game.port else "",
        "destination": offer.destination.ref,
        "ship": game.ship.ref,
        "goods": goods_of(game, game.port),
    }
    row = Row(low=1, high=1, result=text)
    return with_stand_in_names(row, game.book, _dice(game, offer.number, "words"), **names).result


def _as_a_name(text: str) -> str:
    return references.shortened(text, SHORT) or "Freight"


def offer_numbered(game: Game, number: int) -> FreightOffer:
    if why := why_no_freight(game):
        raise Refusal(why)
    board = {offer.number: offer for offer in quay_board(game)}
    if number not in board:
        left = f"Those left are numbered {listing(map(str, board))}." if board else "None is left."
        raise Refusal(f"There is no offer {number} on the quay. {left}")
    return board[number]


def steal_freight(game: Game, source: Source, load: Cargo) -> Steps:
    """The crew makes off with someone's freight, which fails its thread and makes an enemy."""
    thread = game.records.get(Thread, load.thread)
    if thread is None:
        raise Refusal(f"{load.ref} is the crew’s own already.")
    if load.passengers:
        raise Refusal(f"Passengers cannot be stolen. To put them off, drop “{thread.ref}”.")
    good = good_of(game, load) or game.book.market.other_goods
    game.change(load, thread=0, counts_as=good)
    source.tell(thread.guard(f"The crew makes off with {cargo.lots_of(load)}."))
    following = end_thread(game, source, structs.replace(thread, judged=True), "failed")
    if patron := game.records.get(Person, thread.patron):
        memory = thread.guard(f"You made off with their freight: {thread.ref}.")
        change_attitude(game, source, patron, -len(ATTITUDES), memory, thread.hidden)
    return following


def take_freight(game: Game, source: Source, offer: FreightOffer) -> Thread:
    if why := why_no_freight(game) or why_not_taken(game, offer):
        raise Refusal(why)
    assert game.port
    # The fixer may have been saved since the board was read, by an offer that was taken first.
    is_fixer = offer.patron.office == "fixer"
    patron = office_holder(game, game.port, "fixer") if is_fixer else offer.patron
    offer = structs.replace(offer, patron=patron if patron.id else game.records.add(patron))
    say, row, passengers = partial(worded, game, offer), offer.row, offer.passengers
    load = str(row.facts.get("load", "{patron}" if passengers else "Freight"))
    thread = Thread(
        id=game.records.new_id(),
        name=_as_a_name(say(row.result)),
        kind="passage" if passengers else "freight",
        about=say(row.text),
        aim="Set down the passengers" if passengers else "Unload the freight",
        destination=offer.destination.id,
        reward=clamped(Thread, "reward", offer.fee),
        patron=offer.patron.id,
        origin=game.port.id,
    )
    if passengers and offer.lots == 1:
        thread = structs.replace(thread, aim=f"Set down {offer.patron.ref}")
    game.records.put(
        Consignment(
            id=thread.id,
            port=game.port.id,
            period=_period(game),
            number=offer.number,
            story=_story_key(offer.table, row),
            lots=offer.lots,
            rush=offer.rush,
            passengers=passengers,
            delivered=say(str(row.facts.get("delivered", ""))),
        )
    )
    name = _as_a_name(say(load))
    cargo.load(game, Cargo(name=name, quantity=offer.lots, thread=thread.id, passengers=passengers))
    thread = take_thread(game, source, thread, offer.days_allowed)
    if not passengers:  # the players know only those whom the open journal names
        source.tell(thread.guard(f"It is shipped by {offer.patron.ref}."), kind="books")
    pays = thread.guard(f"It pays {game.book.unit.text(thread.reward)} on arrival. ", "reward")
    room = f"With {offer.size} aboard for it, the hold has room for {cargo.room(game)}."
    source.tell(thread.guard(pays + room), kind="books")
    return thread
