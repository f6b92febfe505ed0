"""What an export is made from, and what it gives."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from farlane.campaign import journal
from farlane.campaign.file import Campaign
from farlane.campaign.journal import Entry
from farlane.campaign.players import players_entries, players_game
from farlane.draw.scene import Overlay
from farlane.rules.game import Game
from farlane.world.draft import Progress, no_progress


class Wishes(Struct, frozen=True, kw_only=True):
    players: bool = False
    paper: Literal["a4", "letter"] = "a4"
    # For a report:
    markdown: bool = False
    turns: tuple[int, int] | None = None  # the first and the last
    dice: bool = True


class Material(Struct, frozen=True, kw_only=True):
    """For the players it holds only their view, so that an export cannot let a secret out."""

    game: Game
    wishes: Wishes
    story: Callable[[], list[Entry]]  # the journal, oldest first, without edits
    picture: Callable[[str], tuple[str, bytes] | None]  # by key: its media type and its bytes
    progress: Progress = no_progress

    @property
    def overlay(self) -> Overlay:
        players = self.wishes.players
        return Overlay(layers=frozenset(["factions", *["pirates"] * (not players)]), players=players)


class Export(Struct, frozen=True):
    # By path within the export, with "/" between folders. The first is the main one.
    files: dict[str, bytes]
    left_out: tuple[str, ...] = ()  # what the format could not hold, a sentence each


def material_of(
    campaign: Campaign, game: Game, wishes: Wishes, progress: Progress = no_progress
) -> Material:
    """Use it inside ``campaign.reading()``."""

    def story() -> list[Entry]:
        entries = journal.read(campaign.db, edits=False)
        return players_entries(game, entries) if wishes.players else entries

    shown = players_game(game) if wishes.players else game
    return Material(
        game=shown, wishes=wishes, story=story, picture=campaign.picture, progress=progress
    )
