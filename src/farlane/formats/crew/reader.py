"""Read a crew from pasted text: blocks of lines, or a spreadsheet with a Name column."""

from collections.abc import Sequence

from msgspec import Struct, structs

from farlane.errors import Refusal
from farlane.formats.crew.member import KEYS, KnownWords, MemberDraft, is_score, names_score
from farlane.formats.crew.typed_text import BlockReader
from farlane.formats.spreadsheet import Spreadsheet, SpreadsheetRow, find_spreadsheet
from farlane.formats.text import TextLine, line_numbers, lines_of, listed_faults, quoted
from farlane.rulebook.book import Rulebook
from farlane.wording import count, folded, listing
from farlane.world.crew import Member

MOST_CHARACTERS = 200_000
MOST_MEMBERS = 200
_MOST_FAULTS = 100
_TOTALS = ("total", "totals")


class CrewList(Struct):
    members: list[Member]
    report: list[str]


def read_crew(text: str, book: Rulebook) -> CrewList:
    """Gear is known by the catalogue in ``book``."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"A crew list can have {MOST_CHARACTERS:,} characters. Paste less at once.")
    if "\0" in text:
        raise Refusal("That is a binary file, not a crew list. Paste text, or save it as CSV.")
    lines = lines_of(text)
    if sheet := _find_table(lines):
        totals = [row.number for row in sheet.rows if folded(row.cells.get("name", "")) in _TOTALS]
        rows = [row for row in sheet.rows if row.number not in totals]
        return _crew(book, *_read_rows(rows), sheet.titles + totals)
    if find_spreadsheet(lines, KEYS, lambda headings: sum(map(is_score, headings)) > 1):
        raise Refusal("That table has no Name column. Add one, with a row for each member.")
    blocks = BlockReader(lines, KnownWords(book))
    return _crew(book, blocks.drafts, blocks.faults, blocks.skipped)


def _find_table(lines: Sequence[TextLine]) -> Spreadsheet | None:
    sheet = find_spreadsheet(lines, KEYS, lambda headings: "name" in headings)
    if sheet is None or any(names_score(row.cells.get("name", "")) for row in sheet.rows):
        return None  # "Name", a tab and a name can begin a block too
    typed = len(sheet.headings) == 1 and any(":" in line.text for line in lines)
    return None if typed else sheet


def _read_rows(rows: list[SpreadsheetRow]) -> tuple[dict[int, MemberDraft], dict[int, str]]:
    drafts = {row.number: MemberDraft() for row in rows}
    faults: dict[int, str] = {}
    for row in rows:
        causes = [f"{quoted(cell)} is under no heading" for cell in row.extra[:1]]
        for heading, cell in row.cells.items():
            try:
                drafts[row.number].enter(heading, cell)
            except Refusal as refusal:
                causes.append(str(refusal))
        if causes:
            faults[row.number] = "; ".join(causes)
    return drafts, faults


def _crew(
    book: Rulebook, drafts: dict[int, MemberDraft], faults: dict[int, str], skipped: list[int]
) -> CrewList:
    if len(drafts) > MOST_MEMBERS:
        raise Refusal(f"That lists {len(drafts):,} members, and {MOST_MEMBERS} are allowed.")
    nameless = (number for number, draft in drafts.items() if "name" not in draft.values)
    faults = dict.fromkeys(nameless, "this member has no name") | faults
    if faults:
        listed = listed_faults(faults, _MOST_FAULTS)
        raise Refusal(f"{listed} No one was added. Mend the list, and try again.")
    if not drafts:
        raise Refusal(
            "There is no one in that list. Give a name, then lines such as “Combat: +1”, "
            "with a blank line between members."
        )
    crew = CrewList([draft.member(book) for draft in drafts.values()], [])
    crew.report = [f"Read {count(len(drafts), 'member')}.", *_one_leader(crew.members)]
    if unscored := [draft.values["name"] for draft in drafts.values() if not draft.scored]:
        crew.report.append(f"No score was read for {listing(unscored)}: the usual ones are used.")
    guessed = (draft for draft in drafts.values() if draft.guessed_species)
    if guesses := [f"{draft.guessed_species} for {draft.values['name']}" for draft in guessed]:
        crew.report.append(f"Taken as a species: {listing(guesses)}.")
    if custom := list(dict.fromkeys(key for member in crew.members for key in member.fields)):
        crew.report.append(f"Kept as custom fields: {listing(custom)}.")
    if skipped:
        crew.report.append(f"Passed over {line_numbers(skipped)}, which named no member.")
    return crew


def _one_leader(members: list[Member]) -> list[str]:
    """The first living leader stays one."""
    leaders = [index for index, member in enumerate(members) if member.leader and not member.dead]
    for index in leaders[1:]:
        members[index] = structs.replace(members[index], leader=False)
    names = [members[index].name for index in leaders]
    return [f"{listing(names)} are marked as leader. {names[0]} leads."] if names[1:] else []
