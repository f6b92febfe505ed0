"""Look at the sector as it would be if every distant faction had taken its turns."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from farlane.campaign.database import transaction
from farlane.campaign.file import CampaignFile
from farlane.campaign.stored_records import StoredRecords
from farlane.campaign.stored_rules import stored_rulebook
from farlane.rules.engine.game import Game
from farlane.rules.factions.turns import catch_up, is_behind
from farlane.world.chart import Faction
from farlane.world.factions import turns_of


def _behind(game: Game) -> list[int]:
    turns = turns_of(game.records)
    return [each.id for each in game.records.all(Faction) if is_behind(game, each, turns)]


def catch_up_copy(copy: CampaignFile) -> None:
    """Only for a snapshot, as there is no undoing it."""
    records = StoredRecords(copy.db)
    with transaction(copy.db):
        game = Game(records, stored_rulebook(records))
        # One at a time, as each will when it comes to matter.
        for faction in filter(None, (records.get(Faction, id) for id in _behind(game))):
            catch_up(game, [faction])


@contextmanager
def reading_caught_up(file: CampaignFile) -> Iterator[Game]:
    """As ``file.reading()``. The turns are played on a copy, so the file is untouched."""
    with file.reading() as game:
        if not _behind(game):
            yield game
            return
    copy = file.snapshot()
    with closing(copy.db):
        catch_up_copy(copy)
        with copy.reading() as game:
            yield game
