"""Look at the sector as it would be if every distant faction had taken its turns."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from farlane.campaign.database import transaction
from farlane.campaign.file import CampaignFile
from farlane.campaign.stored_records import StoredRecords
from farlane.rules.engine.game import Game
from farlane.rules.factions.turns import catch_up, is_behind
from farlane.world.chart import Faction
from farlane.world.factions import turns_of


@contextmanager
def reading_caught_up(file: CampaignFile) -> Iterator[Game]:
    """As ``file.reading()``. The turns are played on a copy in memory, so the file is untouched."""
    with file.reading() as game:
        turns = turns_of(game.records)
        behind = [f.id for f in game.records.all(Faction) if is_behind(game, f, turns)]
        if not behind:
            yield game
            return
    copy = file.snapshot()
    with closing(copy.db):
        ahead = Game(StoredRecords(copy.db), game.book)
        with transaction(copy.db):
            # One at a time, which is how each will catch up when it comes to matter.
            for faction in filter(None, (ahead.records.get(Faction, id) for id in behind)):
                catch_up(ahead, [faction])
        with copy.reading() as game:
            yield game
