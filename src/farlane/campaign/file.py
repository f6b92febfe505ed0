"""An open campaign. One action is one transaction, one journal entry and one step of undo."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from farlane.campaign import history, journal
from farlane.campaign.agenda import Player
from farlane.campaign.database import opened, transaction
from farlane.campaign.journal import Entry, EntryKind
from farlane.campaign.rules_kept import kept_book
from farlane.campaign.stored import StoredRecords
from farlane.dice.seeded import Seeded
from farlane.dice.typed import Hand, Typed
from farlane.errors import Refusal
from farlane.rules.game import Game
from farlane.world.draft import Progress, no_progress
from farlane.world.pictures import Picture


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The campaign was changed elsewhere, so this was not done. "
            "Look at how things stand now, then try again."
        )


class Act:
    """An action under way. Whatever it does gives it a title, with ``call``."""

    def __init__(self, db: sqlite3.Connection, game: Game, hand: Hand) -> None:
        self.db = db
        self.game = game
        self.player = Player(db, game, hand)
        # For what is done at once: it tells the journal, and never waits for an answer.
        self.source = Typed(hand.varied(tactics=True))
        self.progress: Progress = no_progress  # it may raise, to cancel the action whole
        self.title = ""
        self.kind: EntryKind = "edit"
        self.entry: Entry | None = None  # once it is done, if it changed anything

    def call(self, title: str, kind: EntryKind = "edit") -> None:
        self.title, self.kind = title, kind

    def keep_picture(self, picture: Picture) -> str:
        key = sha256(picture.data).hexdigest()[:32]
        row = (key, picture.media_type, picture.data)
        self.db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", row)
        return key


def _resume_heading(act: Act, heading: str) -> None:
    """An answer that follows shopping, say, must not read as part of the shopping."""
    again = f"{heading} (continued)"
    if heading and act.kind == "more" and journal.last_heading(act.db) not in (heading, again):
        act.call(again, "play")


class Campaign:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    @property
    def revision(self) -> int:
        """Goes up with every action, undo and redo."""
        return int(self.db.execute("SELECT revision FROM campaign").fetchone()[0])

    @property
    def seed(self) -> str:
        return str(self.db.execute("SELECT seed FROM campaign").fetchone()[0])

    def picture(self, key: str) -> tuple[str, bytes] | None:
        """Its media type and its bytes."""
        sql = "SELECT media_type, data FROM pictures WHERE key = ?"
        found: tuple[str, bytes] | None = self.db.execute(sql, (key,)).fetchone()
        return found

    def snapshot(self) -> "Campaign":
        """A copy in memory, which holds no lock on the file. Close its ``db`` when done."""
        copy = sqlite3.connect(":memory:", isolation_level=None)
        self.db.backup(copy)
        return Campaign(copy)

    def _game(self, action: int | None = None) -> Game:
        records = StoredRecords(self.db, action)
        return Game(records, kept_book(records))

    @contextmanager
    def reading(self) -> Iterator[Game]:
        """The game as it stands at one moment."""
        with transaction(self.db, "DEFERRED"):
            yield self._game()

    @contextmanager
    def acting(
        self,
        seen: int | None = None,
        *,
        faces: Iterable[int] | None = None,
        tactics: bool = False,
        step: int | None = None,
    ) -> Iterator[Act]:
        """``seen`` is the revision that the user was looking at. ``step`` joins an earlier undo."""
        with transaction(self.db):
            number = self._next_revision(seen)
            game = self._game(number)
            began = game.clock
            act = Act(self.db, game, Hand(Seeded(self.seed, number), faces=faces, tactics=tactics))
            resumed = act.player.frames[0].heading if act.player.frames else ""
            yield act
            # The action may have changed the rules, or who throws the dice.
            game.book, act.player.hand.by_hand = kept_book(game.records), game.habits.by_hand
            _resume_heading(act, resumed)
            act.player.play(act.title if act.kind == "play" else resumed)
            lines = (*act.source.lines, *act.player.lines)
            changed = self.db.execute(
                "SELECT 1 FROM changes WHERE action = ?", (number,)
            ).fetchone()
            if not (lines or changed):
                return
            kind = "more" if act.kind == "edit" and act.player.lines else act.kind
            act.entry = Entry(
                id=number,
                kind=kind,
                title=act.title,
                day=began.day,
                turn=game.clock.turn,
                lines=lines,
                path=tuple(act.player.path),
            )
            history.forget_undone(self.db)
            journal.write(self.db, act.entry, step or number)
            self._set_revision(number)

    def undo(self, seen: int | None = None) -> str:
        """Returns the title of what was undone."""
        return self._cross(seen, False, "There is nothing to undo: this is where it all began.")

    def redo(self, seen: int | None = None) -> str:
        return self._cross(seen, True, "There is nothing to redo.")

    def _cross(self, seen: int | None, undone: bool, nothing: str) -> str:
        with transaction(self.db):
            number = self._next_revision(seen)
            title = history.next_title(self.db, undone)
            if not title:
                raise Refusal(nothing)
            history.cross(self.db, undone)
            self._set_revision(number)
            return title

    def _next_revision(self, seen: int | None) -> int:
        if seen not in (None, self.revision):
            raise Stale
        return self.revision + 1

    def _set_revision(self, number: int) -> None:
        self.db.execute("UPDATE campaign SET revision = ?", (number,))


@contextmanager
def open_campaign(path: Path, name: str = "") -> Iterator[Campaign]:
    """``name`` is what messages call it, if that is not the name of the file."""
    with opened(path, name or path.name) as db:
        yield Campaign(db)
