"""Which members have a seat, and the token of each seat's link.

None of this is in the campaign's file, so no export, backup or step of undo can carry a token.
"""

import os
import secrets
from collections.abc import Container, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from farlane import limits, private_files
from farlane.errors import Refusal

_MOST_BYTES = 2**16


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Seating(Struct):
    kept: bool = False  # it outlasts sharing, and so a restart
    # Where the campaign was last shared, and the token of its plain link.
    host: str = ""
    port: int = 0
    plain: str = ""
    tokens: dict[int, str] = {}  # by the id of the member

    def link(self, token: str) -> str:
        """Nothing, until the campaign has been shared."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}/{token}/" if self.port else ""

    def member_with(self, token: str) -> int | None:
        given = token.encode(errors="replace")
        tokens = self.tokens.items()
        return next((id for id, own in tokens if secrets.compare_digest(given, own.encode())), None)


class Seats:
    """One campaign's seats. The app and the command line both read and write them here."""

    def __init__(self, campaign: Path, seed: str) -> None:
        """The seed tells a campaign from another that has taken its name."""
        name = sha256(os.fsencode(campaign.resolve()) + b"\0" + seed.encode()).hexdigest()[:32]
        self._path = private_files.state_folder() / f"seats-{name}.json"
        self._sharing_lock = self._path.with_suffix(".lock")

    @property
    def shared(self) -> bool:
        return private_files.is_locked(self._sharing_lock)

    def read(self) -> Seating:
        try:
            saved = private_files.read_private(self._path, _MOST_BYTES)
            seating = msgspec.json.decode(saved, type=Seating)
        except msgspec.DecodeError:
            return Seating()
        return seating if seating.kept or self.shared else Seating()

    def seated(self) -> frozenset[int]:
        """Those whose throws wait for their players, which they do only while it is shared."""
        return frozenset(self.read().tokens if self.shared else ())

    @contextmanager
    def changing(self) -> Iterator[Seating]:
        try:
            with private_files.locked(self._path.with_name("seats.lock")):
                yield (seating := self.read())
                private_files.write_private(self._path, msgspec.json.encode(seating))
        except OSError as error:
            raise Refusal(
                f"Farlane cannot keep seats in {self._path.parent}: {error.strerror or error}. "
                "Set FARLANE_STATE to a folder of your own."
            ) from None

    def give(self, members: Iterable[int], crew: Container[int]) -> None:
        """New links, in place of any that they had. One given ahead of sharing is kept."""
        with self.changing() as seating:
            seating.tokens |= {member: new_token() for member in members}
            seating.kept = seating.kept or not self.shared
            if len(seating.tokens) > limits.SEATS:
                # A deleted member's seat waits for an undo, but is on no list to be revoked from.
                seating.tokens = {id: token for id, token in seating.tokens.items() if id in crew}
            if len(seating.tokens) > limits.SEATS:
                raise Refusal(f"A campaign has {limits.SEATS} seats at most. Revoke one first.")

    def revoke(self, member: int) -> None:
        with self.changing() as seating:
            seating.tokens.pop(member, None)

    def keep(self, kept: bool) -> None:
        with self.changing() as seating:
            seating.kept = kept

    @contextmanager
    def sharing(self) -> Iterator[None]:
        """The plain link works even if there is nowhere to keep seats."""
        if self.shared:
            raise Refusal("Another Farlane is sharing this campaign. Stop sharing there first.")
        self._drop_unless_kept()  # a Farlane that was killed has left its seats behind
        with ExitStack() as held:
            with suppress(OSError):
                held.enter_context(private_files.locked(self._sharing_lock))
            yield
        self._drop_unless_kept()

    def _drop_unless_kept(self) -> None:
        if not self.read().kept:
            with suppress(OSError):
                self._path.unlink(missing_ok=True)
