"""The user's own prose and pictures in the journal, and putting back what was set aside."""

from io import BytesIO

from farlane.campaign import journal
from farlane.campaign.actions import charting, editing, worlds
from farlane.campaign.fields import edited
from farlane.campaign.file import Act
from farlane.campaign.journal import Prose
from farlane.campaign.writing import holder, place_prose, prose_passage, set_aside, set_notes
from farlane.errors import Refusal
from farlane.rules.setting.parts import Where
from farlane.world.pictures import Picture
from farlane.world.records import Note, Noted, Record
from farlane.world.systems import Body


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
    prose = edited(Prose(after=after, secret=secret, picture=key), {"text": text})
    act.writing.append(prose_passage(act.game.records.add(prose)))
    act.call("Write in the journal")


def put_back(act: Act, id: int) -> None:
    """Where it was. If that is gone, it goes in the journal, where only the referee sees it."""
    records = act.game.records
    passage = set_aside(records, id)
    home, found = passage.home, holder(records, passage.home)
    records.delete(passage)
    if passage.form == "prose":
        records.add(place_prose(act.db, passage))
    elif passage.form == "backdrop":
        charting.set_backdrop(act, _picture(act, passage.picture))
    elif isinstance(found, Body) and passage.field:
        where = Where(home.id, orbit=home.orbit, moon=home.moon)
        worlds.set_traits(act, where, {passage.field: passage.text})
    elif isinstance(found, Record) and passage.field:
        editing.edit(act, found, {passage.field: passage.text})
    elif isinstance(found, Noted | Body):
        set_notes(records, home, (*found.notes, Note(passage.text, passage.secret)))
    else:
        records.add(Prose(after=journal.story_end(act.db), text=passage.text, secret=True))
        act.call("Put back in the journal, as a secret")
        return
    act.writing.clear()  # undoing this sets it aside again
    act.call(f"Put back: {passage.title}")


def _picture(act: Act, key: str) -> Picture:
    from PIL import Image

    sql = "SELECT media_type, data FROM pictures WHERE key = ?"
    media_type, data = act.db.execute(sql, (key,)).fetchone()
    with Image.open(BytesIO(data)) as image:
        return Picture(media_type, data, *image.size)
