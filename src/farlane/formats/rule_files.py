"""Rules from a file: a pack over the standard rules, or a campaign's own."""

from pathlib import Path

from msgspec import structs

from farlane.campaign.database import is_database
from farlane.campaign.file import open_campaign
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook, with_house_rules
from farlane.rulebook.packs import apply_pack, read_pack
from farlane.rulebook.standard_pack import standard
from farlane.user_files import decode, read_bytes


def read_rules(path: Path) -> Rulebook:
    if not is_database(path):
        if not (text := decode(read_bytes(path))).strip():
            raise Refusal(f"{path} is empty, so it is neither a rule pack nor a campaign.")
        return apply_pack(standard(), read_pack(text))
    with open_campaign(path) as campaign, campaign.reading() as game:
        # The tables are read now, while the file is open.
        usual, house = game.book.standard, game.book.house
        return with_house_rules(
            structs.replace(usual, tables=dict(usual.tables)),
            structs.replace(house, tables=dict(house.tables)),
        )
