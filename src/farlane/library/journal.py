"""Read the journal, write and roll into it, and put back writing that was set aside."""

from collections.abc import Iterable
from typing import Annotated

from farlane.campaign import journal
from farlane.campaign.fields import read_number
from farlane.campaign.writing import WrittenPassage
from farlane.errors import Refusal
from farlane.library import actions, arguments
from farlane.library.arguments import DiceFaces, FilePath, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result, extended
from farlane.library.status import ActionResult, LogEntry, log_entry
from farlane.wording import folded

Id = Annotated[int, range(10**12 + 1)]


class JournalRoll(ActionResult, frozen=True, kw_only=True):
    total: int | None = None  # None while the roll waits for real dice
    result: str | None = None  # a table's row, or Success or Failure against a target

    def _left_out(self) -> Iterable[str]:
        return *super()._left_out(), *(("total", "result") if self.total is None else ())


class SetAside(Result, frozen=True):
    id: int
    form: str
    title: str
    text: str
    picture: str
    secret: bool


class ThrownAway(Result, frozen=True):
    thrown_away: int


@checked_methods
class JournalCommands(CampaignBase):
    def log(
        self,
        *,
        last: Annotated[int, range(1, 10**9 + 1)] | None = None,
        search: str = "",
        story: bool = False,
    ) -> list[LogEntry]:
        """The journal, oldest first. ``story`` leaves out edits and other bookkeeping."""
        with self._open() as file, file.reading():
            return list(map(log_entry, journal.read(file.db, last, search=search, edits=not story)))

    def write(
        self,
        text: str = "",
        *,
        picture: FilePath | None = None,
        after: Id | None = None,
        secret: bool = False,
    ) -> ActionResult:
        """Write prose, in Markdown, or put a picture in the journal."""
        shown = None if picture is None else arguments.picture_in(picture)
        return self._do(
            lambda act: actions.journal.write(act, text, picture=shown, secret=secret, after=after)
        )

    def roll(
        self, what: str, *, apply: bool = False, secret: bool = False, dice: DiceFaces = None
    ) -> JournalRoll:
        """Roll dice or a table into the journal. ``apply`` plays the row's effects too."""
        with self._acting(dice=dice) as act:
            actions.journal.roll_into_journal(act, what, secret=secret, applied=apply)
        lines = act.entry.lines if act.entry else ()
        first = next((line.roll for line in lines if line.roll), None)
        told = next((line.text for line in lines if not line.roll), None)
        on_a_table = any(line.kind == "row" for line in lines[:1])
        result = (first and first.meaning) or (told if on_a_table else None)
        found = {"total": first.total, "result": result} if first else {}
        return extended(self._result_of(act), JournalRoll, **found)

    def set_aside(
        self, *, put_back: Id | None = None, throw_away: int | str | None = None
    ) -> list[SetAside] | ActionResult | ThrownAway:
        """List writing that was undone, put a piece back, or throw away a piece or "all"."""
        if put_back is not None and throw_away is not None:
            raise Refusal("Give --put-back or --throw-away, not both.")
        if put_back is not None:
            return self._do(lambda act: actions.journal.put_back(act, put_back))
        if throw_away is not None:
            number = str(throw_away).lstrip("#")
            ids = None if folded(number) == "all" else [read_number(number, "What to throw away")]
            with self._open() as file:
                return ThrownAway(file.throw_away(ids, self._seen))
        with self._reading() as game:
            keys = SetAside.__struct_fields__
            return [
                SetAside(*(getattr(p, key) for key in keys))
                for p in game.records.all(WrittenPassage)
            ]
