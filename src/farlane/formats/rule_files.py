"""Rules from a file: a pack over the standard rules, or a campaign's own."""

from pathlib import Path

from msgspec import structs

from farlane.campaign.database import is_database
from farlane.campaign.file import open_campaign
from farlane.errors import Refusal
from farlane.formats.tables.reading import read_table_text
from farlane.formats.text import decode, read_bytes
from farlane.rulebook.book import Rulebook, with_house_rules
from farlane.rulebook.drafting import DraftTable, pasted_row
from farlane.rulebook.packs import lay_over, read_pack
from farlane.rulebook.standard_pack import standard


def pasted_table(text: str, dice: str = "", name: str = "") -> tuple[DraftTable, list[str]]:
    """A table from a book, a blog or a file, and what was made of it."""
    brought = read_table_text(text, dice)
    rows = tuple(pasted_row(row.roll, row.text) for row in brought.rows)
    return DraftTable(name=name, title=brought.title, dice=brought.dice, rows=rows), brought.report


def read_rules(path: Path) -> Rulebook:
    if not is_database(path):
        if not (text := decode(read_bytes(path))).strip():
            raise Refusal(f"{path} is empty, so it is neither a rule pack nor a campaign.")
        return lay_over(standard(), read_pack(text))
    with open_campaign(path) as campaign, campaign.reading() as game:
        # The tables are read now, while the file is open.
        usual, house = game.book.standard, game.book.house
        return with_house_rules(
            structs.replace(usual, tables=dict(usual.tables)),
            structs.replace(house, tables=dict(house.tables)),
        )
