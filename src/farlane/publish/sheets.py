"""What a member's sheet, the ship's sheet and the company's lists and ledger say.

The command line, the pages, the book, the vault and the report each lay these out in their own way.
Keep the imports light, since ``farlane crew`` loads this.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from farlane.campaign.record_lookup import EDITABLE
from farlane.rulebook.counts_as import what_it_does
from farlane.rules.engine.game import Game
from farlane.rules.sea.rates import rates_in_words
from farlane.rules.ship.cargo import aboard, capacity_of
from farlane.wording import capitalised, count
from farlane.world.cargo import Cargo
from farlane.world.chart import Place
from farlane.world.crew import SKILLS, STATS, Item, Member
from farlane.world.money import LedgerEntry, Unit
from farlane.world.records import Concealable, Declaration, ListGroup, Listing, Record
from farlane.world.sea import Sailing
from farlane.world.seats import NotebookEntry
from farlane.world.ship import LaidUpShip, Ship

_TIES = {"kin": "Kin of", "friends": "A friend of", "at odds": "At odds with"}


class ItemLine:
    def __init__(self, game: Game, item: Item) -> None:
        self.item, self.does = item, what_it_does(item, game.book)
        self.label = _label(item, item.DECLARED.listing)


class MemberSheet:
    def __init__(self, game: Game, member: Member) -> None:
        self.member, self.name = game.sheet_of(member), member.name
        self.items = [ItemLine(game, item) for item in game.carried_by(member)]
        self.items.sort(key=lambda line: not line.item.weapon)
        about = {
            "Species": member.species,
            "Class": member.calling,
            "Background": member.background,
            "Motivation": member.motivation,
        }
        self.about = {title: text for title, text in about.items() if text}
        other = game.records.get(Member, member.tied_to)
        self.tie = other and f"{_TIES[member.tie]} {other.name}"
        self.about |= {"Tie": self.tie} if self.tie else {}
        self.stats = {capitalised(stat): getattr(member, stat) for stat in STATS}
        self.skills = {capitalised(skill): getattr(member, skill) for skill in SKILLS}
        self.scores: dict[str, int] = self.stats | self.skills | self.member.skills
        self.carries = ", ".join(line.label for line in self.items)
        self.duties = that_hold({"leader": member.leader, member.station: member.station != "none"})
        healing = f"healing for {count(member.healing, 'turn')}"
        self.health = ["dead"] if member.dead else that_hold({healing: member.healing})
        self.ashore = _place_name(game, member.ashore) if member.ashore and not member.dead else ""
        self.duties += [f"ashore at {self.ashore}"] if self.ashore else []
        talents = {
            "robot": member.robot,
            "martial artist": member.martial_artist,
            "caster": member.caster,
        }
        self.roles = [*self.duties, *that_hold(talents), *self.health]


def member_sheets(game: Game) -> list[MemberSheet]:
    """In the order of joining."""
    return [MemberSheet(game, member) for member in game.records.all(Member)]


def leader_first(sheets: list[MemberSheet]) -> list[MemberSheet]:
    """And the dead last."""
    return sorted(sheets, key=lambda sheet: (sheet.member.dead, not sheet.member.leader))


def _place_name(game: Game, id: int) -> str:
    place = game.records.get(Place, id)
    return place.name if place else "an unknown place"


class CargoLine(NamedTuple):
    cargo: Cargo
    label: str  # such as "3 lots of Grain"


def _cargo_line(cargo: Cargo) -> CargoLine:
    if cargo.passengers:
        return CargoLine(cargo, f"{cargo.name} ({count(cargo.quantity, 'passenger')})")
    freight = " (freight)" if cargo.thread else ""
    return CargoLine(cargo, f"{count(cargo.quantity, 'lot')} of {cargo.name}{freight}")


def _sea_facts(game: Game, ship: Ship, sailing: Sailing) -> Iterator[str]:
    if sailing.vessel != ship.type:
        yield f"Sails as a {sailing.vessel.lower()}"
    if rates := game.book.sea.vessels.get(sailing.vessel):
        near, beyond = rates_in_words(rates, game.book.sea)
        yield f"{near} {'hex' if near == '1' else 'hexes'} a day near planets and {beyond} beyond"
    yield f"Provisions for {count(sailing.provisions, 'day')}"


class ShipSheet:
    """Of the ship that is under way, or of one that is laid up or for sale."""

    def __init__(self, game: Game, laid_up: LaidUpShip | None = None) -> None:
        self.ship: Ship = laid_up or game.ship
        ship, self.laid_up = self.ship, laid_up
        self.sailing = game.records.get(Sailing)
        if laid_up and self.sailing:
            self.sailing = Sailing(vessel=laid_up.vessel, provisions=laid_up.provisions)
        place = laid_up and game.records.get(Place, laid_up.place)
        self.spot = place.spot if place else game.position.spot
        waits = laid_up and laid_up.place
        self.place = _place_name(game, waits) if waits else game.name_at(self.spot)
        self.sea_facts = list(_sea_facts(game, ship, self.sailing)) if self.sailing else []
        for_sale = laid_up and not laid_up.id
        self.cargo = [] if for_sale else list(map(_cargo_line, aboard(game, ship.id)))
        self.lots = sum(line.cargo.quantity for line in self.cargo)
        self.capacity = capacity_of(ship, game.book)
        over = ", overloaded" if self.lots > self.capacity else ""
        self.hold = f"{self.lots} of {count(self.capacity, 'lot')}{over}"
        drive = [] if self.sailing else [f"{ship.drive_words} drive"]
        self.features = [*drive, *ship.traits]
        self.components = [
            part.name if part.working else f"{part.name} (destroyed)" for part in ship.components
        ]


def laid_up_sheets(game: Game) -> list[ShipSheet]:
    return [ShipSheet(game, ship) for ship in game.records.all(LaidUpShip)]


def waiting_at(game: Game, place: Place) -> tuple[list[Member], list[LaidUpShip]]:
    ashore = game.records.flagged(Member, "ashore", place.id)
    return [m for m in ashore if not m.dead], game.records.flagged(LaidUpShip, "place", place.id)


class ListRow(NamedTuple):
    record: Concealable
    name: str  # empty if the kind is titled by a text, as a rumour is
    label: str  # the name with its number and marks, such as "Locket (broken)"
    text: str  # the listing's detail or, with no name, the title
    secret: bool  # the record or its text is kept from the players


class CompanyList(NamedTuple):
    declared: Declaration
    listing: Listing
    rows: list[ListRow]


def company_lists(game: Game, group: ListGroup | None = None) -> list[CompanyList]:
    """A list for each kind of record that declares one, such as the stash or the rivals."""
    lists = [
        CompanyList(kind.DECLARED, listing, _rows(game.records.all(kind), listing))
        for kind in EDITABLE.values()
        if (listing := kind.DECLARED.listing) and group in (None, listing.group)
    ]
    return [each for each in lists if each.rows or not each.listing.optional]


def notebook_of(game: Game) -> list[tuple[NotebookEntry, str]]:
    """Newest first, each with who wrote it."""
    authors = {member.id: f"{member.name}’s player" for member in game.records.all(Member)}
    authors[0] = "The referee"
    entries = reversed(game.records.all(NotebookEntry))
    return [(entry, authors.get(entry.author, "A player")) for entry in entries]


def _rows(records: Sequence[Record], listing: Listing) -> list[ListRow]:
    listed = (each for each in records if getattr(each, listing.only, True))
    return [_row(each, listing) for each in listed if not getattr(each, listing.unless, None)]


def _label(record: Any, listing: Listing | None) -> str:
    marks = listing.marks.items() if listing else ()
    many = f" ×{record.quantity:,}" if getattr(record, "quantity", 1) > 1 else ""
    return f"{record.name}{many}" + "".join(words for key, words in marks if getattr(record, key))


def _row(record: Any, listing: Listing) -> ListRow:
    titled_by = record.DECLARED.titled_by
    name, field = (record.name, listing.detail) if titled_by == "name" else ("", titled_by)
    text = str(getattr(record, field)) if field else ""
    label = name and _label(record, listing)
    return ListRow(record, name, label, text, record.hidden or field in record.withheld)


def company_totals(game: Game) -> dict[str, str]:
    company, figure = game.company, game.book.unit.figure
    return {
        "Credits": figure(company.credits),
        "Debt": figure(company.debt),
        "Ship debt": figure(company.ship_debt),
        "Story points": str(company.story_points),
    }


def ledger_lines(game: Game) -> Iterator[tuple[LedgerEntry, int]]:
    """Each entry, with the credits in hand after it."""
    balance = 0
    for entry in game.records.all(LedgerEntry):
        balance += entry.credits
        yield entry, balance


def signed(amount: int, unit: Unit) -> str:
    """``+3`` or ``−1.5``. Nothing, if there is no change."""
    return f"{'+' if amount > 0 else '−'}{unit.figure(abs(amount))}" if amount else ""


def that_hold(facts: Mapping[str, object]) -> list[str]:
    """The keys whose values are true."""
    return [words for words, holds in facts.items() if holds]
