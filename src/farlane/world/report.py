"""How the user has edited the play report. Neither record changes the journal."""

from farlane.world.records import Record, declare


@declare("cut", referee_only=True)
class Cut(Record, frozen=True, kw_only=True):
    scene: str  # see ``campaign/scenes.py``


@declare("chapter-title", referee_only=True)
class ChapterTitle(Record, frozen=True, kw_only=True):
    """A chapter always starts at its entry, so further play cannot lose the title."""

    entry: int
    text: str
