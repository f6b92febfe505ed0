"""The user's own prose and pictures in the journal."""

from farlane.campaign import journal
from farlane.campaign.fields import edited
from farlane.campaign.file import Act
from farlane.campaign.journal import Prose
from farlane.errors import Refusal
from farlane.world.pictures import Picture


def write(
    act: Act,
    text: str,
    *,
    picture: Picture | None = None,
    secret: bool = False,
    after: int | None = None,
) -> None:
    """At the end of the story, or after the entry numbered ``after``."""
    if not (text.strip() or picture):
        raise Refusal("There is nothing to add. Write something, or choose a picture.")
    if after is None:
        after = journal.story_end(act.db)
    elif [entry.id for entry in journal.read(act.db, 1, before=after + 1, edits=False)] != [after]:
        raise Refusal(f"The story has no entry {after} to write after.")
    key = act.keep_picture(picture) if picture else ""
    act.game.records.add(edited(Prose(after=after, secret=secret, picture=key), {"text": text}))
    act.call("Write in the journal")
