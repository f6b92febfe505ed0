"""Pages for the crew, the ship, the ledger, and rivals and rumours."""

from collections.abc import Iterator

from farlane.formats.markdown import bullets, escaped, joined, paragraphs, section, table
from farlane.formats.sums import signed
from farlane.formats.vault_pages.blocks import facts, for_referee, notes, own, page, scores, sheet
from farlane.rules.game import Game
from farlane.world.crew import SKILLS, STATS, Item, Member, Rival, Rumour
from farlane.world.money import LedgerEntry
from farlane.world.records import Concealable

_SCORES = (*STATS, *SKILLS)


def member_page(member: Member, ship: str) -> bytes:
    """``ship`` is a link."""
    properties = {"type": "member", "species": member.species, "class": member.calling}
    unsaid = (*_SCORES, *["healing"] * (not member.healing))
    return page(
        member.name,
        {**properties, "tags": ["crew", *["dead"] * member.dead]},
        f"Of the crew of {ship}.",
        scores(member, _SCORES),
        facts(sheet(member, but=unsaid)),
        own(member),
    )


def ship_page(game: Game, where: str, crew: list[str]) -> bytes:
    """``where`` and ``crew`` are links."""
    ship = game.ship
    parts = (escaped(part.name) + " (destroyed)" * (not part.working) for part in ship.components)
    stash = (
        _with_notes(item, f"- {escaped(item.name)}" + " (broken)" * item.broken)
        for item in game.records.all(Item)
    )
    return page(
        ship.name,
        {"type": "ship", "hull": ship.hull},
        f"Now at {where}.",
        facts(sheet(ship, but=() if game.chart.kind == "void" else ("drive", "drive_damage"))),
        section("Components", bullets(parts)),
        section("Crew", bullets(crew)),
        section("Stash", *stash),
        own(ship),
    )


def ledger_page(game: Game) -> bytes:
    company, unit = game.company, game.book.unit
    totals = [
        ("Credits", company.credits),
        ("Debt", company.debt),
        ("Ship debt", company.ship_debt),
    ]
    standing = [(title, unit.figure(amount)) for title, amount in totals]
    return page(
        "Ledger",
        {"type": "ledger", "credits": unit.number(company.credits)},
        facts([*standing, ("Story points", company.story_points)]),
        table(["Turn", "Day", "Reason", "Credits", "Balance", "Debt", "Ship debt"], _entries(game)),
        own(company),
    )


def _entries(game: Game) -> Iterator[list[str]]:
    unit, balance = game.book.unit, 0
    for entry in game.records.all(LedgerEntry):
        balance += entry.credits
        debts = signed(entry.debt, unit), signed(entry.ship_debt, unit)
        money = signed(entry.credits, unit), unit.figure(balance), *debts
        yield [str(entry.turn), str(entry.day), escaped(entry.reason), *money]


def rivals_page(game: Game) -> bytes:
    rivals = [
        _with_notes(rival, joined(f"### {escaped(rival.name)}", paragraphs(rival.grudge)))
        for rival in game.records.all(Rival)
    ]
    rumours = [_with_notes(each, f"- {escaped(each.text)}") for each in game.records.all(Rumour)]
    return page(
        "Rivals and rumours",
        {"type": "rivals"},
        section("Rivals", *rivals or ["None yet."]),
        section("Rumours", *rumours or ["None yet."]),
    )


def _with_notes(record: Concealable, words: str) -> str:
    whole = joined(words, facts(record.fields.items()), notes(record.notes))
    return for_referee(whole) if record.hidden else whole
