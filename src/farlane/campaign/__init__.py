"""Actions, the journal, undo and the SQLite file."""
