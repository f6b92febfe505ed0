"""The vault's pages for the crew, its ships, its standing and its ledger."""

from farlane.formats.markdown import (
    bullets,
    escaped,
    joined,
    paragraphs,
    section,
    table,
)
from farlane.publish import sheets
from farlane.publish.sheets import CompanyList, ItemLine, MemberSheet, ShipSheet
from farlane.publish.vault import pages
from farlane.rules.engine.game import Game
from farlane.world.crew import SKILLS, STATS
from farlane.world.records import Concealable


def member_page(game: Game, sheet: MemberSheet, ship_link: str) -> bytes:
    member = sheet.member
    properties = {"type": "member", "species": member.species, "class": member.calling}
    skipped = [*STATS, *SKILLS] if member.healing else [*STATS, *SKILLS, "healing"]
    return pages.page(
        sheet.name,
        {**properties, "tags": ["crew", "dead"] if member.dead else ["crew"]},
        f"Of the crew of {ship_link}.",
        table(list(sheet.scores), [[str(score) for score in sheet.scores.values()]]),
        pages.editable_facts(game, member, but=[*skipped, "weapons", "gear"]),
        section("Carries", *(_listed_thing(line.item, _item_words(line)) for line in sheet.items)),
        pages.notes_section(member),
    )


def ship_page(game: Game, place_link: str, crew_links: list[str]) -> bytes:
    sheet = ShipSheet(game)
    ship = sheet.ship
    carried = sheets.company_lists(game, "carried")
    return pages.page(
        ship.name,
        {"type": "ship", "hull": ship.hull},
        f"Now at {place_link}.",
        *_ship_sections(game, sheet),
        section("Crew", bullets(crew_links)),
        *(section(each.listing.heading, *_rows(each)) for each in carried),
        pages.notes_section(ship),
    )


def laid_up_page(game: Game, sheet: ShipSheet) -> bytes:
    return pages.page(
        sheet.ship.name,
        {"type": "ship", "hull": sheet.ship.hull, "tags": ["laid-up"]},
        f"Laid up at {escaped(sheet.place)}.",
        *_ship_sections(game, sheet),
        pages.notes_section(sheet.ship),
    )


def _ship_sections(game: Game, sheet: ShipSheet) -> list[str]:
    skipped = ["place"] if game.chart.kind == "void" else ["place", "drive", "drive_damage"]
    held = (_listed_thing(cargo, f"- {escaped(label)}") for cargo, label in sheet.cargo)
    return [
        pages.editable_facts(
            game, sheet.ship, skipped if sheet.sailing else [*skipped, "provisions"]
        ),
        section("Components", bullets(map(escaped, sheet.components))),
        section("Hold", f"{sheet.hold}.", *held),
    ]


def standing_page(title: str, lists: list[CompanyList]) -> bytes:
    sections = (section(each.listing.heading, *_rows(each) or ["None yet."]) for each in lists)
    return pages.page(title, {"type": "rivals"}, *sections)


def _rows(listed: CompanyList) -> list[str]:
    blocks = []
    for row in listed.rows:
        withheld = row.secret and not row.record.hidden
        text = "" if withheld else row.text
        if row.name and listed.listing.group == "standing":
            words = joined(f"### {escaped(row.name)}", paragraphs(text))
        else:
            words = f"- {escaped(': '.join(filter(None, (row.label, text))))}"
        secret = pages.for_referee(paragraphs(row.text)) if withheld else ""
        blocks.append(_listed_thing(row.record, joined(words, secret)))
    return blocks


def _item_words(line: ItemLine) -> str:
    return f"- {escaped(f'{line.label} ({line.does})' if line.does else line.label)}"


def _listed_thing(record: Concealable, words: str) -> str:
    whole = joined(words, pages.fields_and_notes(record))
    return pages.for_referee(whole) if record.hidden else whole


def ledger_page(game: Game) -> bytes:
    unit, rows = game.book.unit, []
    for entry, balance in sheets.ledger_lines(game):
        debts = sheets.signed(entry.debt, unit), sheets.signed(entry.ship_debt, unit)
        money = sheets.signed(entry.credits, unit), unit.figure(balance), *debts
        rows.append([str(entry.turn), str(entry.day), escaped(entry.reason), *money])
    return pages.page(
        "Ledger",
        {"type": "ledger", "credits": unit.number(game.company.credits)},
        pages.facts(sheets.company_totals(game).items()),
        table(["Turn", "Day", "Reason", "Credits", "Balance", "Debt", "Ship debt"], rows),
        pages.notes_section(game.company),
    )
