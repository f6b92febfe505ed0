"""Rules from a file: a pack over the standard rules, or a campaign's own."""

from pathlib import Path

from msgspec import structs

from farlane.campaign.database import is_database
from farlane.campaign.file import open_campaign
from farlane.formats.text import decode, read_bytes
from farlane.rulebook.book import Rulebook
from farlane.rulebook.packs import lay_over, read_pack
from farlane.rulebook.standard_pack import standard


def read_rules(path: Path) -> Rulebook:
    if not is_database(path):
        return lay_over(standard(), read_pack(decode(read_bytes(path))))
    with open_campaign(path) as campaign, campaign.reading() as game:
        return structs.replace(game.book, tables=dict(game.book.tables))
