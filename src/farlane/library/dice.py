"""Roll dice or a table. Plain dice load nothing of the rules, so that they answer at once."""

from random import SystemRandom
from typing import Any

from farlane.dice.notation import dice as read_dice
from farlane.dice.notation import looks_like_dice
from farlane.dice.play import Answerer, PlaySource, remarks_on, roll_text
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Ask, Audience
from farlane.library.arguments import DiceFaces, RulesSource, as_faces, as_rulebook, checked
from farlane.library.results import Result

_ROLL = Ask("roll", "your roll", Audience.CREW)


class RollResult(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("rolls",)
    IN_JSON_IF_SET = ("dice", "table", "result", "text", "effects")
    total: int
    faces: list[int]
    rolls: list[str]  # each in words
    remarks: list[str]
    dice: str | None = None
    table: str | None = None
    result: str | None = None
    text: str | None = None
    effects: tuple[str, ...] | None = None


@checked
def roll(
    what: str, *, seed: int | str | None = None, dice: DiceFaces = None, rules: RulesSource = None
) -> RollResult:
    """Roll dice such as "2d6+1", or on a table such as "town.event"."""
    seeded = SeededSource(SystemRandom().random() if seed is None else str(seed))
    answerer = Answerer(seeded, faces=as_faces(dice))
    source = PlaySource(answerer)
    found = None if rules is None and looks_like_dice(what) else _on_table(what, rules, source)
    if found is None:
        rolled = read_dice(what)
        found = {"dice": rolled.text, "total": source.roll(_ROLL, rolled)}
    rolls = [line.roll for line in source.lines if line.roll]
    faces = [face for each in rolls for face in each.faces]
    remarks = remarks_on(answerer.faces)
    return RollResult(**found, faces=faces, rolls=list(map(roll_text, rolls)), remarks=remarks)


def _on_table(what: str, rules: RulesSource, source: PlaySource) -> dict[str, Any] | None:
    from farlane.rules.engine.casting import with_stand_in_names, without_braces
    from farlane.rules.story.events import table_for

    book = as_rulebook(rules)
    table = table_for(what, book)
    if table is None:
        return None
    row = without_braces(with_stand_in_names(source.roll_on(_ROLL, table), book, source), table)
    total = next((line.roll.total for line in source.lines if line.roll), table.dice.low)
    found = {"table": table.name, "result": row.result, "text": row.text, "effects": row.effects}
    return found | {"total": total}
