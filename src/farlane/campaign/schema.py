"""The shape of a campaign file."""

APPLICATION_ID = 0x46524C4E  # "FRLN"
FORMAT_VERSION = 2

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};

-- One row. The revision and the last id never rewind, not even on undo.
-- The stamp is new with each revision, so two copies that were played apart never share one.
-- The edition tells which release's new numbers, tables and procedures the campaign has.
CREATE TABLE campaign (
    seed TEXT NOT NULL, revision INTEGER NOT NULL, last_id INTEGER NOT NULL,
    stamp TEXT NOT NULL, edition INTEGER NOT NULL
);

-- The body is JSON. The other columns are copied from it, to find it by.
CREATE TABLE records (
    kind TEXT NOT NULL, id INTEGER NOT NULL,
    name TEXT, folded TEXT, x INTEGER, y INTEGER, x2 INTEGER, y2 INTEGER,
    body BLOB NOT NULL,
    UNIQUE (kind, id)
);
CREATE INDEX records_by_name ON records (kind, folded) WHERE folded IS NOT NULL;
CREATE INDEX records_by_corner ON records (kind, x, y, x2, y2) WHERE x IS NOT NULL;
CREATE INDEX records_by_far_corner ON records (kind, x2, y2, x, y) WHERE x2 != x OR y2 != y;

-- The journal. An action's id is the revision that it made. Those of one step are undone together.
-- Its writing is the passages that the user wrote in it.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY, step INTEGER NOT NULL, undone INTEGER NOT NULL,
    title TEXT NOT NULL, day INTEGER NOT NULL, turn INTEGER NOT NULL,
    kind TEXT NOT NULL, lines BLOB NOT NULL, path BLOB NOT NULL, writing BLOB NOT NULL
);
CREATE INDEX actions_by_step ON actions (undone, step);

-- Each record as it was on the other side of an action: before it or, while it is undone, after it.
-- A null body means that it did not exist.
CREATE TABLE changes (
    action INTEGER NOT NULL, kind TEXT NOT NULL, id INTEGER NOT NULL,
    name TEXT, folded TEXT, x INTEGER, y INTEGER, x2 INTEGER, y2 INTEGER,
    body BLOB,
    UNIQUE (action, kind, id)
);

CREATE TABLE pictures (key TEXT PRIMARY KEY, media_type TEXT NOT NULL, data BLOB NOT NULL);
"""
