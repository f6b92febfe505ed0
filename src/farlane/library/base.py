"""How a ``Campaign`` reads and changes its file. Each call opens it anew, so no lock is held."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from farlane.campaign.file import Act, CampaignFile, open_campaign
from farlane.dice.play import remarks_on
from farlane.errors import Refusal
from farlane.library.arguments import DiceFaces, as_faces, checked_methods
from farlane.library.results import extended
from farlane.library.status import ActionResult, LogEntry, Status, log_entry, status_of
from farlane.rules.engine.game import Game
from farlane.world.draft import Progress, no_progress


@checked_methods
class CampaignBase:
    def __init__(
        self, path: Path, progress: Progress = no_progress, seen: str | None = None
    ) -> None:
        """With ``seen``, a status's stamp, a change is refused if the campaign has moved on."""
        self.path, self.closed = path, False
        self.last_stamp = ""  # of the last change that was made through this object
        self._progress, self._seen = progress, seen
        self._absolute = path.absolute()  # the working folder may change

    def close(self) -> None:
        """Every action is saved as it is made, so this only refuses further calls."""
        self.closed = True

    def status(self) -> Status:
        """Where things stand."""
        with self._open() as file, file.reading() as game:
            return status_of(file, game)

    def undo(self) -> ActionResult:
        """Take back the last action."""
        with self._open() as file:
            title = file.undo(self._seen)
        return self._status_after([], [f"Undone: {title}"])

    def redo(self) -> ActionResult:
        """Bring back what was undone, with the same dice."""
        with self._open() as file:
            title = file.redo(self._seen)
        return self._status_after([], [f"Redone: {title}"])

    @property
    def _file(self) -> Path:
        if self.closed:
            raise Refusal(f"{self.path.name} has been closed. Open it again with farlane.open.")
        return self._absolute

    @contextmanager
    def _open(self) -> Iterator[CampaignFile]:
        with open_campaign(self._file) as file:
            yield file
            self.last_stamp = file.last_stamp or self.last_stamp

    @contextmanager
    def _reading(self) -> Iterator[Game]:
        with self._open() as file, file.reading() as game:
            yield game

    @contextmanager
    def _as_seen(self, players: bool) -> Iterator[Game]:
        from farlane.campaign.players_view import players_game

        with self._reading() as game:
            yield players_game(game) if players else game

    @contextmanager
    def _acting(self, auto: bool = False, dice: DiceFaces = None) -> Iterator[Act]:
        with (
            self._open() as file,
            file.acting(self._seen, faces=as_faces(dice), tactics=auto) as act,
        ):
            act.progress = self._progress
            yield act

    def _do(
        self, action: Callable[[Act], object], auto: bool = False, dice: DiceFaces = None
    ) -> ActionResult:
        with self._acting(auto, dice) as act:
            action(act)
        return self._result_of(act)

    def _result_of(self, act: Act) -> ActionResult:
        return self._status_after(
            [log_entry(act.entry)] if act.entry else [],
            remarks_on(act.steps.answerer.faces),
            is_edit=act.kind == "edit",
            nothing_changed=act.entry is None,
        )

    def _status_after(
        self, entries: list[LogEntry], remarks: Sequence[str], **more: bool
    ) -> ActionResult:
        return extended(self.status(), ActionResult, entries=entries, remarks=remarks, **more)
