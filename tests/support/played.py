"""The campaigns that ``tools/make_fixtures.py`` plays and saves, and what they must hold."""

import json
import sqlite3
from contextlib import closing

from farlane.campaign.record_kinds import ALL_KINDS
from farlane.rules.engine.steps import STEPS
from support.commands import document
from support.keepsakes import contents

# These were saved by 0.1.0 while they waited on the step that each is named after, and played on.
# That step no longer asks anything, so only a migrated campaign's history can hold it.
MIGRATED = ("sea-ride-out", "fight-over")
CAMPAIGNS = ("void", "jump", "aether", *MIGRATED)
REDONE_CREDITS = 5  # that each campaign earned in an action which was then undone
EXPORTED = "jump"  # the one that is kept as a JSON export too

# A step is saved only if it asks a question, or is queued behind one that does. None of these
# asks, and each is only ever put at the head of the queue. The tool plays every one, with all
# dice thrown by hand and every procedure asked about, and fails if it is saved after all.
NEVER_SAVED = {
    "call-off": "A distress signal puts two at the head, and each only drops other steps.",
    "deck.aftermath": "It is all that follows a deck fight, and queues the rolls for injury.",
    "fight.stage": "It is all that starts a fight, and the enemy is made with the computer's dice.",
    "pirates.move": "It is all that a move of orbit starts, and queues the check for pirates.",
    "sea.meet": "It is all that follows the throw for an encounter, and queues the table's roll.",
    "sea.reach": "It is all that follows a move into a hex, and queues what happens there.",
    "sea.set-sail": "It is all that starts a course, and queues the sailing.",
    "sea.wormhole": "It comes first on entering one, and the far mouth is the computer's to pick.",
    "trip.set-out": "It is all that starts a trip, and queues the first leg.",
    "turn.start": "It is all that starts a turn, and queues the checklist.",
}

_READINGS = ("people", "threads", "factions", "news", "tray", "countdowns", "cargo", "ships")
_READINGS += ("debts", "savings", "set-aside", "chapters")


def reading_of(file):
    """All that the command line tells of a campaign."""
    return contents(file) | {command: document(command, file) for command in _READINGS}


def every_tag_and_kind():
    return {tag for tag, _ in STEPS.items()} | set(ALL_KINDS)


def saved_in(file):
    """The tags and kinds in its records and its undo history, read without Farlane's help."""
    forms = "SELECT kind, body FROM records UNION ALL SELECT kind, body FROM changes"
    with closing(sqlite3.connect(file)) as db:
        kinds = db.execute(f"SELECT DISTINCT kind FROM ({forms}) WHERE body NOTNULL").fetchall()
        agendas = db.execute(f"SELECT body FROM ({forms}) WHERE kind = 'agenda' AND body NOTNULL")
        frames = [frame for (body,) in agendas for frame in json.loads(body).get("frames", ())]
    return {kind for (kind,) in kinds} | {frame["saved_step"]["step"] for frame in frames}
