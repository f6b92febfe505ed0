"""What an export is made from, and what it gives."""

import re
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from farlane.campaign import journal
from farlane.campaign.earlier import EarlierRecords
from farlane.campaign.file import CampaignFile
from farlane.campaign.journal import JournalEntry
from farlane.campaign.players_names import PlayersNames
from farlane.campaign.players_view import (
    PlayersRecords,
    players_entries,
    players_game,
)
from farlane.campaign.region import Region, RegionChoice, find_region
from farlane.campaign.scenes import Story, open_story
from farlane.campaign.stored_records import StoredRecords
from farlane.draw.window import Overlay
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.world.draft import Progress, no_progress
from farlane.world.reference_names import ReferenceNames

ReportForm = Literal["html", "markdown", "bbcode"]

_LAST_TURN = 10**7


class ExportOptions(Struct, frozen=True, kw_only=True):
    players: bool = False
    paper: Literal["a4", "letter"] = "a4"
    region: RegionChoice = RegionChoice()  # for a book, a handout or a map
    # For a report:
    form: ReportForm = "html"
    turns: tuple[int, int] | None = None  # the first and the last
    dice: bool = True
    called: str = ""  # the name of its file, and so of its pictures' folder
    # For a map:
    dark: bool = False
    layers: tuple[str, ...] = ("factions",)


def read_turns(text: str) -> tuple[int, int] | None:
    """``3``, ``3-5`` or ``3-``. Nothing, or ``all``, is every turn."""
    if text.strip().lower() in ("", "all"):
        return None
    found = re.fullmatch(r"\s*([0-9]{1,7})\s*((?:[-–]|to|\.\.)\s*([0-9]{0,7}))?\s*", text)
    if not found or int(found[3] or _LAST_TURN) < int(found[1]):
        raise Refusal(f"“{text}” is not a run of turns. Write it like 4, or 3-5.")
    return int(found[1]), int(found[3] or _LAST_TURN) if found[2] else int(found[1])


class ExportSource(Struct, frozen=True, kw_only=True):
    """For the players it holds only their view, so that an export cannot let a secret out."""

    game: Game
    options: ExportOptions
    story: Callable[[], list[JournalEntry]]  # the journal, oldest first, without edits
    scenes: Callable[[], Story]  # the players' journal, as a report tells it
    after_turn: Callable[[int], Game]  # the players' view as it was: see ``EarlierRecords``
    picture: Callable[[str], tuple[str, bytes] | None]  # by key: its media type and its bytes
    progress: Progress = no_progress
    region: Region | None = None  # or else the whole chart

    @property
    def title(self) -> str:
        """The chart's name and any region's, so that one file does not pass for another."""
        name = self.game.chart.name
        return f"{name}, {self.region.title}" if self.region else name

    @property
    def overlay(self) -> Overlay:
        if self.options.players:
            return Overlay(players=True)
        return Overlay(layers=frozenset(["factions", "pirates"]))


class Export(Struct, frozen=True):
    # By path within the export, with "/" between folders. The first is the main one.
    files: dict[str, bytes]
    left_out: tuple[str, ...] = ()  # what the format could not hold, a sentence each


def source_of(
    campaign: CampaignFile, game: Game, options: ExportOptions, progress: Progress = no_progress
) -> ExportSource:
    """Use it inside ``campaign.reading()``."""

    def story() -> list[JournalEntry]:
        if options.players:
            return players_entries(campaign.db)
        return ReferenceNames(StoredRecords(campaign.db)).worded(journal.story(campaign.db))

    def after_turn(turn: int) -> Game:
        names = PlayersNames(StoredRecords(campaign.db))
        return Game(PlayersRecords(EarlierRecords(campaign.db, turn), names), shown.book)

    shown = players_game(game) if options.players else game
    return ExportSource(
        game=shown,
        options=options,
        story=story,
        scenes=lambda: open_story(campaign.db),
        after_turn=after_turn,
        picture=campaign.picture,
        progress=progress,
        region=find_region(shown, options.region) if options.region else None,
    )
