"""The story so far, and editing the play report."""

from typing import TYPE_CHECKING, Annotated

from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.library import actions
from farlane.library.arguments import checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.library.status import ActionResult

if TYPE_CHECKING:
    import sqlite3

    from farlane.publish.report.chapters import Chapter
    from farlane.rules.engine.game import Game


class Recap(Result, frozen=True, kw_only=True):
    where: str
    aims: list[str]
    in_the_way: list[str]
    cost: list[str]
    last: list[str]


class SceneListing(Result, frozen=True, kw_only=True):
    key: str  # what ``cut`` takes
    setting: str
    title: str
    text: str
    cut: bool
    passing: bool  # only a report with dice tells it


class ChapterListing(Result, frozen=True, kw_only=True):
    number: int  # 0 for the prologue
    title: str
    retitled: bool
    turns: tuple[int, int]
    days: tuple[int, int]
    setting: str
    scenes: list[SceneListing]


@checked_methods
class ReportCommands(CampaignBase):
    def recap(self, *, players: bool = False) -> Recap:
        """The story so far, in a few lines."""
        from farlane.publish.report.recap import story_so_far

        with self._open() as file, file.reading() as game:
            return Recap(**story_so_far(file, game, players)._asdict())

    def chapters(self) -> list[ChapterListing]:
        """The play report's chapters, and the scenes in each."""
        with self._open() as file, file.reading() as game:
            chapters, cuts = _chapters(file.db, game)
        listed = (_listing(chapter, cuts) for chapter in chapters)
        return [each for each in listed if each.number or each.scenes or each.retitled]

    def cut(self, *scenes: str, put_back: bool = False) -> ActionResult:
        """Leave scenes out of the play report. They stay in the journal."""
        from farlane.publish.report.contents import scene_titles

        def action(act: Act) -> None:
            titles = scene_titles(_chapters(act.db, act.game)[0], scenes)
            actions.report.cut(act, titles, put_back)

        return self._do(action)

    def retitle(self, chapter: Annotated[int, range(10**9)], title: str = "") -> ActionResult:
        """Give a chapter of the play report a title or, with none, its own title back."""

        def action(act: Act) -> None:
            entries = {each.number: each.entry for each in _chapters(act.db, act.game)[0]}
            if chapter not in entries:
                raise Refusal(
                    f"The report has no chapter {chapter}. "
                    f"Choose from {min(entries)} to {max(entries)}."
                )
            actions.report.retitle(act, entries[chapter], title)

        return self._do(action)


def _chapters(db: "sqlite3.Connection", game: "Game") -> tuple[list["Chapter"], frozenset[str]]:
    """With the scenes that are cut."""
    from farlane.campaign.players_view import players_game
    from farlane.campaign.scenes import open_story
    from farlane.publish.report.chapters import chapters_of

    story = open_story(db)
    return chapters_of(players_game(game), story), story.cuts


def _listing(chapter: "Chapter", cuts: frozenset[str]) -> ChapterListing:
    from farlane.publish.report.contents import scenes_of

    return ChapterListing(
        number=chapter.number,
        title=chapter.title or chapter.name,
        retitled=chapter.retitled,
        turns=chapter.turns,
        days=chapter.days,
        setting=chapter.setting,
        scenes=[SceneListing(**scene._asdict()) for scene in scenes_of(chapter, cuts)],
    )
