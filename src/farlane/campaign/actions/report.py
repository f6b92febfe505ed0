"""Cut scenes from the play report, and retitle its chapters."""

from collections.abc import Mapping

from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.wording import count
from farlane.world.records import SHORT
from farlane.world.report import ChapterTitle, Cut


def cut(act: Act, scenes: Mapping[str, str], put_back: bool = False) -> None:
    """``scenes`` has their titles, by their keys."""
    records = act.game.records
    cuts = {each.scene: each for each in records.all(Cut)}
    for scene in scenes:
        if put_back and scene in cuts:
            records.delete(cuts[scene])
        elif not put_back and scene not in cuts:
            records.add(Cut(scene=scene))
    (title, *others) = scenes.values()
    what = count(len(scenes), "scene") if others else f"“{act.linked(title, follow=False)}”"
    act.set_title(f"Put {what} back in the report" if put_back else f"Cut {what} from the report")


def retitle(act: Act, entry: int, title: str) -> None:
    """The chapter that starts at ``entry``. With no title, it is titled by its events again."""
    records, title = act.game.records, " ".join(title.split())
    if len(title) > SHORT:
        raise Refusal(f"A chapter's title can have at most {SHORT} characters.")
    text = act.linked(title)
    old = next((each for each in records.all(ChapterTitle) if each.entry == entry), None)
    if old and not title:
        records.delete(old)
    elif old:
        act.game.change(old, text=text)
    elif title:
        records.add(ChapterTitle(entry=entry, text=text))
    act.set_title(f"Title a chapter “{text}”" if title else "Give a chapter its own title back")
