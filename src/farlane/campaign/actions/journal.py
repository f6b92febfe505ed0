"""Write and roll into the journal, and put back writing that was set aside."""

from io import BytesIO

from msgspec import structs

from farlane.campaign import journal, writing
from farlane.campaign.actions import records as records_actions
from farlane.campaign.actions import systems
from farlane.campaign.actions.backdrop import set_backdrop
from farlane.campaign.database import stored_picture
from farlane.campaign.fields import edited, with_links
from farlane.campaign.file import Act
from farlane.campaign.journal import Prose
from farlane.campaign.search.tables import table_titled
from farlane.campaign.writing import WrittenPassage
from farlane.dice.notation import looks_like_dice
from farlane.dice.source import Audience
from farlane.dice.typed_rolls import split_modifier
from farlane.errors import Refusal
from farlane.rules.story.events import FreeRoll, roll_and_label, table_for
from farlane.wording import folded
from farlane.world.linking import linked
from farlane.world.records import CLASSINGS, Note, Noted, Picture
from farlane.world.systems import Body
from farlane.worldgen.system_parts import Where

_MOST_FAVOURITES = 24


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
    blank = Prose(after=after, secret=secret, picture=key)
    prose = with_links(act.game.records, blank, edited(blank, {"text": text}))
    act.writing.append(writing.prose_passage(act.game.records.add(prose)))
    act.set_title("Write in the journal")


def set_picture(act: Act, prose: Prose, picture: Picture | None) -> None:
    """Add, replace or remove the picture of a passage."""
    if not (picture or prose.text):
        raise Refusal("That would leave nothing. Write something there, or delete the passage.")
    changed = act.game.change(prose, picture=act.keep_picture(picture) if picture else "")
    if changed != prose:
        act.writing.append(writing.prose_passage(changed))
    act.set_title(f"{'Change' if picture else 'Remove'} a picture in the journal")


def put_back(act: Act, id: int) -> None:
    """Where it was. If that is gone, it goes in the journal, where only the referee sees it."""
    records = act.game.records
    passage = writing.set_aside(records, id)
    found, title = writing.holder(records, passage.home), f"Put back: {passage.title}"
    records.delete(passage)
    if passage.form == "text":
        # Not by ``act.linked``: it has been accepted once, whatever its length is now.
        passage = structs.replace(passage, text=linked(records, passage.text, follow=False))
    if passage.form == "prose":
        records.add(writing.place_prose(act.db, passage))
    elif passage.form == "backdrop":
        if replaced := act.game.chart.backdrop:
            writing.put_aside(records, structs.replace(passage, picture=replaced))
        set_backdrop(act, _picture(act, passage.picture))
    elif not isinstance(found, Noted | Body):
        records.add(Prose(after=journal.story_end(act.db), text=passage.text, secret=True))
        title = "Put back in the journal, as a secret"
    elif passage.field and _can_go_in_its_field(passage, found):
        _put_in_its_field(act, passage, found)
    else:
        writing.set_notes(records, passage.home, (*found.notes, Note(passage.text, passage.secret)))
    act.writing.clear()  # undoing this sets it aside again
    act.set_title(title)


def _can_go_in_its_field(passage: WrittenPassage, found: Noted | Body) -> bool:
    """A secret can only if it would stay one there."""
    if not passage.secret or passage.field in CLASSINGS[type(found)].secret:
        return True
    own = passage.field.startswith("field.")
    return isinstance(found, Noted) and (own or passage.field in records_actions.secrecy_of(found))


def _put_in_its_field(act: Act, passage: WrittenPassage, found: Noted | Body) -> None:
    """What the field holds now is set aside in its turn."""
    records, key = act.game.records, passage.field
    own = key.startswith("field.")
    replaced = found.fields.get(key.removeprefix("field."), "") if own else getattr(found, key)
    if replaced not in ("", passage.text):
        secret = isinstance(found, Noted) and key in found.withheld
        writing.put_aside(records, structs.replace(passage, text=replaced, secret=secret))
    typed = {key: act.game.in_words(passage.text)}
    if isinstance(found, Body):
        orbit, moon, _ = next(writing.worlds_at(records, passage.home))
        systems.set_traits(act, Where(passage.home.id, orbit=orbit, moon=moon), typed)
    elif passage.secret and key not in CLASSINGS[type(found)].secret:
        records_actions.edit(act, found, typed | {f"withhold.{key}": "yes"})
    else:
        records_actions.edit(act, found, typed)


def _picture(act: Act, key: str) -> Picture:
    from PIL import Image

    found = stored_picture(act.db, key)
    assert found  # a picture stays in the file while a passage holds it
    media_type, data = found
    with Image.open(BytesIO(data)) as image:
        return Picture(media_type, data, *image.size)


def _dice_or_name(act: Act, what: str) -> tuple[str, str]:
    """With any label that follows it. A table can also be given by its title."""
    book = act.game.book
    bare, label = roll_and_label(what, book)
    if looks_like_dice(bare) or folded(book.split_modifier(bare)[0]) in book.tables:
        return bare, label
    title, modifier = split_modifier(bare)
    if whole := table_titled(act.db, act.game, what):
        return whole, ""
    if name := table_titled(act.db, act.game, bare):
        return name, label
    name = table_titled(act.db, act.game, title)
    # The space keeps "loot -2" from being taken for a table called loot-2.
    return f"{name} {modifier:+}" if name else bare, label


def set_favourite(act: Act, what: str, wanted: bool) -> None:
    game, what = act.game, what.strip()
    kept = game.habits.favourite_tables
    # One whose table has been deleted can still be taken off.
    name = what
    if wanted or what not in kept:
        name = folded(_dice_or_name(act, what)[0])
        table_for(name, game.book)
    if wanted and name not in kept:
        if len(kept) >= _MOST_FAVOURITES:
            raise Refusal(f"There is room for {_MOST_FAVOURITES} favourites. Take one off first.")
        game.change(game.habits, favourite_tables=(*kept, name))
    elif not wanted:
        game.change(game.habits, favourite_tables=tuple(each for each in kept if each != name))
    title = game.book.tables[name].title if name in game.book.tables else name
    act.set_title(f"{'Add a favourite' if wanted else 'Take off a favourite'}: {title}")


def roll_into_journal(
    act: Act, what: str, label: str = "", *, secret: bool = False, applied: bool = False
) -> None:
    what, typed_label = _dice_or_name(act, what)
    label = ": ".join(filter(None, [label.strip(), typed_label]))
    table = table_for(what, act.game.book)
    title = "A secret roll" if secret else f"Roll {table.title if table else what.strip()}"
    act.set_title(title, "play")
    audience = Audience.SECRET if secret else Audience.CREW
    act.facts = journal.EntryFacts(secret=secret)
    act.steps.push(
        [FreeRoll(what.strip(), act.linked(label.strip(), follow=False), audience, applied)]
    )
