"""Each released format's step to the next.

Nothing else knows of old formats but ``rulebook/format_1_dice.py``, which rule packs need too.
"""

import sqlite3

from farlane.campaign.migrations import format_1
from farlane.campaign.migrations.saved_data import SavedData

# By the format that it starts from. Each has ``REWRITES``, ``NEW_COLUMNS`` and ``migrate(saved)``.
MIGRATIONS = {1: format_1}


def add_columns(db: sqlite3.Connection, version: int) -> None:
    """Give a file today's tables. An export is loaded straight into those."""
    for start, migration in MIGRATIONS.items():
        for statement in migration.NEW_COLUMNS if start >= version else ():
            db.execute(statement)


def migrate(saved: SavedData, version: int) -> None:
    for start, migration in MIGRATIONS.items():
        if start >= version:
            migration.migrate(saved)
