"""An open campaign. One action is one transaction, one journal entry and one step of undo."""

import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path

from msgspec import structs

from farlane import references
from farlane.campaign import journal, proposals, undo, writing
from farlane.campaign.agenda import StepRunner
from farlane.campaign.database import (
    FORMAT_VERSION,
    format_of,
    open_database,
    private_copy,
    shrink,
    stored_picture,
    transaction,
)
from farlane.campaign.editions import is_current
from farlane.campaign.folder import backups_folder
from farlane.campaign.journal import EntryKind, JournalEntry
from farlane.campaign.meeting import note_who_was_met
from farlane.campaign.missed_changes import STAMPS_KEPT, MissedChanges
from farlane.campaign.search import index as search_index
from farlane.campaign.seats import Seats
from farlane.campaign.stored_records import StoredRecords, WordedRecords
from farlane.campaign.stored_rules import stored_rulebook
from farlane.dice.play import Answerer, PlaySource
from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.typed_text import check_characters
from farlane.unfinished_files import clear_leftovers
from farlane.world.draft import Progress, no_progress
from farlane.world.linking import linked
from farlane.world.records import Picture, Records
from farlane.world.reference_names import ReferenceNames
from farlane.world.seats import SeatProposal


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The campaign was changed elsewhere, so this was not done. "
            "Look at how things stand now, then try again."
        )


class Act:
    """An action under way. Whatever it does gives it a title, with ``set_title``."""

    def __init__(self, db: sqlite3.Connection, game: Game, answerer: Answerer) -> None:
        self.db = db
        self.game = game
        self.steps = StepRunner(db, game, answerer)
        # For what is done at once: it tells the journal, and never waits for an answer.
        self.source = PlaySource(answerer.varied(tactics=True))
        self.progress: Progress = no_progress  # it may raise, to cancel the action whole
        self.title = ""
        self.kind: EntryKind = "edit"
        # What the user wrote, which undo must not lose.
        self.writing: list[writing.WrittenPassage] = []
        self.facts = journal.EntryFacts()
        self.by = ""  # the member whose player is acting, from a seat
        self.known: Records = game.records  # those that typed text can refer to
        self.about_play = False  # though an edit, it makes no sense once play has moved on
        self.entry: JournalEntry | None = None  # in words, once it is done, if it changed anything

    def set_title(self, title: str, kind: EntryKind = "edit") -> None:
        self.title, self.kind = title, kind

    def linked(self, text: str, *, follow: bool = True, before: str = "") -> str:
        """Typed text as it is stored, with references for the things that it names."""
        check_characters(references.plain(text), "A text")
        return linked(self.known, text, follow=follow, before=before)

    def keep_picture(self, picture: Picture) -> str:
        key = sha256(picture.data).hexdigest()[:32]
        row = (key, picture.media_type, picture.data)
        self.db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", row)
        return key


class _PlayAroundAct:
    """Notes how play stood before an action, and carries it on afterwards."""

    def __init__(self, act: Act, answerer: Answerer, seated: frozenset[int]) -> None:
        self._act, self._answerer = act, answerer
        self.first_day = act.game.clock.day
        act.steps.catch_up()
        answerer.seated = seated
        self._heading = act.steps.frames[0].heading if act.steps.frames else ""
        self._question = act.steps.question
        self._still_seated = _still_seated(act)
        self._proposals = list(act.game.records.all(SeatProposal))
        self._answered = False

    def play_on(self) -> None:
        """Play the steps that are due, as far as the next question."""
        act, answerer = self._act, self._answerer
        answerer.by_hand = act.game.habits.by_hand  # the action may have changed it
        if act.kind == "edit":
            answerer.seated = {*answerer.seated, *self._still_seated}
        self._answered = act.kind == "more"
        heading = act.title if act.kind == "play" else self._heading
        _resume_heading(act, self._heading)
        act.steps.play(heading)

    def clear_up(self, entry: JournalEntry) -> None:
        game = self._act.game
        proposals.drop_lapsed(game, self._question, self._proposals, self._answered)
        note_who_was_met(game, entry.lines, self._act.steps.question)


def _still_seated(act: Act) -> set[int]:
    """An edit never throws the dice that were waiting for a player, even if their seat is gone."""
    ask = act.steps.question.ask if act.steps.question else None
    by_seat = ask and ask.member and ask.audience not in act.game.habits.by_hand
    return {ask.member} if ask and by_seat and not act.steps.frames[0].step.PACED else set()


def _resume_heading(act: Act, heading: str) -> None:
    """An answer that follows shopping, say, must not read as part of the shopping."""
    if not (heading and act.kind == "more"):
        return
    last, facts = journal.latest_play(act.db)
    if heading not in (last, facts.resumes):
        act.set_title(f"{heading} (continued)", "play")
        secret = journal.latest_play(act.db, heading)[1].secret
        act.facts = journal.EntryFacts(resumes=heading, secret=secret)


@contextmanager
def _refusals_in_words(game: Game) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.args = (game.in_words(str(refusal)),)
        raise


def _entry_of(act: Act, number: int, day: int) -> JournalEntry:
    places = map(act.game.place_at, act.steps.path)
    return JournalEntry(
        id=number,
        kind="more" if act.kind == "edit" and act.steps.lines else act.kind,
        title=act.title,
        day=day,
        turn=act.game.clock.turn,
        lines=(*act.source.lines, *act.steps.lines),
        path=tuple(act.steps.path),
        facts=structs.replace(
            act.facts, stops=tuple(p.ref if p else "" for p in places), by=act.by
        ),
    )


@contextmanager
def _stale_if_refused(missed: MissedChanges | None) -> Iterator[None]:
    """An answer is likely to be refused by a question that it was not meant for."""
    try:
        yield
    except Refusal:
        if missed and missed.play_moved_on():
            raise Stale from None
        raise


def _clashes(act: Act, entry: JournalEntry, missed: MissedChanges) -> bool:
    if (act.kind != "edit" or act.about_play) and missed.play_moved_on():
        return True
    return missed.repeats(entry, act.writing) or missed.overwritten_by(entry.id)


def _game_of(records: StoredRecords) -> Game:
    return Game(records, stored_rulebook(records))


@cache
def _clear_leftovers_once(campaign: Path) -> None:
    clear_leftovers(campaign.parent)
    clear_leftovers(backups_folder(campaign))


class CampaignFile:
    def __init__(self, db: sqlite3.Connection, path: Path | None = None, name: str = "") -> None:
        """With no ``path``, it is already as this release saves it."""
        self.db = self._file = db
        self._path, self._name = path, name
        self.last_stamp = ""  # of the last change that was made through this object
        self._look_again()

    def _look_again(self) -> None:
        """An earlier release's file is read through an upgraded copy, until an action is made."""
        if self._path and not is_current(self._file):
            from farlane.campaign.upgrading import upgraded_copy

            self.db = upgraded_copy(self._path, self._name)

    def close_copy(self) -> None:
        if self.db is not self._file:
            self.db.close()
            self.db = self._file

    @property
    def revision(self) -> int:
        """Goes up with every action, undo and redo."""
        return int(self.db.execute("SELECT revision FROM campaign").fetchone()[0])

    @property
    def stamp(self) -> str:
        """Differs for every revision, even from that of a copy which was played elsewhere."""
        revision, tags = self.db.execute("SELECT revision, stamp FROM campaign").fetchone()
        return f"{revision}-{tags.partition(' ')[0]}"

    @property
    def seed(self) -> str:
        return str(self.db.execute("SELECT seed FROM campaign").fetchone()[0])

    @property
    def seated(self) -> frozenset[int]:
        """The members whose throws wait for their players."""
        return Seats(self._path, self.seed).seated() if self._path else frozenset()

    @property
    def with_seats(self) -> frozenset[int]:
        """The members who have a seat, even if the campaign is not being shared just now."""
        return frozenset(Seats(self._path, self.seed).read().tokens if self._path else ())

    def picture(self, key: str) -> tuple[str, bytes] | None:
        return stored_picture(self.db, key)

    def snapshot(self) -> "CampaignFile":
        """A copy, which holds no lock on the file. Close its ``db`` when done."""
        return CampaignFile(private_copy(self.db))

    @contextmanager
    def reading(self) -> Iterator[Game]:
        """The game as it stands at one moment, with its text in words."""
        with transaction(self.db, "DEFERRED"):
            yield _game_of(WordedRecords(self.db))

    @contextmanager
    def acting(
        self,
        seen: str | None = None,
        *,
        faces: Iterable[int] | None = None,
        tactics: bool = False,
        step: int | None = None,
        merge: bool = False,
    ) -> Iterator[Act]:
        """``seen`` is the stamp that the user was looking at. ``step`` joins an earlier undo.

        With ``merge``, a change that the user has not seen refuses only what clashes with it.
        """
        with self._changing(None if merge else seen) as number:
            missed = self._missed_since(seen) if merge else None
            game = self._game_for_action(number)
            answerer = Answerer(SeededSource(self.seed, number), faces=faces, tactics=tactics)
            act = Act(self.db, game, answerer)
            play = _PlayAroundAct(act, answerer, self.seated)
            with _stale_if_refused(missed), _refusals_in_words(game):
                yield act
                self._reread_rules(game)
                play.play_on()
            entry = _entry_of(act, number, play.first_day)
            if missed and _clashes(act, entry, missed):
                raise Stale
            play.clear_up(entry)
            if entry.lines or self._changed_a_record(number):
                self._write_entry(act, entry, step or number)
                if missed:  # the user has still not seen what they missed
                    self.last_stamp = f"{seen} {number}"

    def _game_for_action(self, number: int) -> Game:
        """``ScratchCampaign`` overrides this and ``_reread_rules``, to play from its cache."""
        return _game_of(StoredRecords(self.db, number))

    def _reread_rules(self, game: Game) -> None:
        """An action may have changed them."""
        game.book = stored_rulebook(game.records)

    def _changed_a_record(self, action: int) -> bool:
        sql = "SELECT 1 FROM changes WHERE action = ?"
        return self.db.execute(sql, (action,)).fetchone() is not None

    def _write_entry(self, act: Act, entry: JournalEntry, undo_step: int) -> None:
        act.entry = ReferenceNames(act.game.records).worded(entry)
        undo.forget_undone(self.db, act.writing)
        journal.write(self.db, entry, undo_step, act.writing)
        self._set_revision(entry.id, continues=True)

    def _missed_since(self, seen: str | None) -> MissedChanges | None:
        if seen is None or seen == self.stamp:
            return None
        if (missed := MissedChanges.since(self.db, seen)) is None:
            raise Stale
        return missed

    def undo(self, seen: str | None = None) -> str:
        """Returns what was undone, in words."""
        return self._undo_or_redo(seen, redo=False)

    def redo(self, seen: str | None = None) -> str:
        return self._undo_or_redo(seen, redo=True)

    def _undo_or_redo(self, seen: str | None, redo: bool) -> str:
        with self._changing(seen) as number:
            title = undo.next_title(self.db, undone=redo)
            if not title:
                what = "redo" if redo else "undo: this is where it all began"
                raise Refusal(f"There is nothing to {what}.")
            returned = undo.undo_or_redo(self.db, undone=redo, revision=number)
            self._set_revision(number)
        if not returned:
            return title
        how = "as a secret" if all(each.secret for each in returned) else "in the open"
        return f"{title.rstrip('.')}. What you wrote after it is back, {how}."

    def throw_away(self, ids: Collection[int] | None, seen: str | None = None) -> int:
        """Writing that was set aside, or with None all of it. It is not a step of undo."""
        with self._changing(seen) as number:
            records = StoredRecords(self.db)
            if ids is None:
                passages = records.all(writing.WrittenPassage)
            else:
                passages = [writing.set_aside(records, id) for id in ids]
            writing.throw_away(self.db, passages)
            self._set_revision(number)
        shrink(self.db)
        return len(passages)

    @contextmanager
    def _changing(self, seen: str | None) -> Iterator[int]:
        """One transaction, which first upgrades an earlier release's file. Yields its revision."""
        if self._path:
            _clear_leftovers_once(self._path)
        outdated = self.db is not self._file
        self.close_copy()
        with ExitStack() as on_failure:
            if outdated:
                on_failure.callback(self._look_again)
            with transaction(self.db):
                if self._path and not is_current(self.db):
                    self._upgrade(self._path, on_failure)
                if seen not in (None, self.stamp):
                    raise Stale
                yield self.revision + 1
                search_index.update(self.db)
            on_failure.pop_all()
        if outdated:
            shrink(self.db)

    def _upgrade(self, path: Path, on_failure: ExitStack) -> None:
        from farlane.campaign.backups import back_up_before_migration
        from farlane.campaign.upgrading import upgrade

        if (version := format_of(self.db)) < FORMAT_VERSION:
            on_failure.callback(back_up_before_migration(path, version).unlink, missing_ok=True)
        upgrade(self.db)

    def _set_revision(self, number: int, continues: bool = False) -> None:
        """An action ``continues`` the history, and so keeps the stamps before its own."""
        (earlier,) = self.db.execute("SELECT stamp FROM campaign").fetchone()
        tags = [os.urandom(8).hex(), *(earlier.split() if continues else ())]
        sql = "UPDATE campaign SET revision = ?, stamp = ?"
        self.db.execute(sql, (number, " ".join(tags[:STAMPS_KEPT])))
        self.last_stamp = self.stamp


@contextmanager
def open_campaign(path: Path, name: str = "") -> Iterator[CampaignFile]:
    """``name`` is what messages call it, if that is not the name of the file."""
    with open_database(path, name or path.name) as db:
        campaign = CampaignFile(db, path, name or path.name)
        try:
            yield campaign
        finally:
            campaign.close_copy()
