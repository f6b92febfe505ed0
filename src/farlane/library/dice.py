"""Roll dice or a table. Plain dice load nothing of the rules, so that they answer at once."""

from random import SystemRandom
from typing import Any

from farlane.dice.notation import looks_like_dice
from farlane.dice.play import Answerer, PlaySource, remarks_on, roll_text
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Ask, Audience
from farlane.dice.typed_rolls import read_roll, split_label
from farlane.library.arguments import DiceFaces, RulesSource, as_faces, as_rulebook, checked
from farlane.library.results import Result

_ROLL = Ask("roll", "your roll", Audience.CREW)


class RollResult(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("rolls",)
    IN_JSON_IF_SET = ("dice", "table", "result", "text", "effects", "label", "target", "success")
    total: int
    faces: list[int]
    rolls: list[str]  # each in words
    remarks: list[str]
    dice: str | None = None
    table: str | None = None
    result: str | None = None
    text: str | None = None
    effects: tuple[str, ...] | None = None
    label: str | None = None
    target: int | None = None
    success: bool | None = None  # of a throw against a target


@checked
def roll(
    what: str, *, seed: int | str | None = None, dice: DiceFaces = None, rules: RulesSource = None
) -> RollResult:
    """Roll dice such as "2d6+1" or "2D>=8", or on a table such as "pirates.reaction+1"."""
    seeded = SeededSource(SystemRandom().random() if seed is None else str(seed))
    answerer = Answerer(seeded, faces=as_faces(dice))
    source = PlaySource(answerer)
    bare, label = split_label(what)
    found = None if rules is None and looks_like_dice(bare) else _on_table(what, rules, source)
    remarks = []
    if found is None:
        typed = read_roll(what)
        typed.make(_ROLL, source)
        total = next((line.roll.total for line in source.lines if line.roll), typed.dice.low)
        found = {"dice": typed.dice.text, "total": total, "target": typed.target}
        found["success"] = typed.succeeds(total)
        remarks = [typed.reading] if typed.reading else []
    rolls = [line.roll for line in source.lines if line.roll]
    return RollResult(
        **found,
        label=label or None,
        faces=[face for each in rolls for face in each.faces],
        rolls=list(map(roll_text, rolls)),
        remarks=remarks + remarks_on(answerer.faces),
    )


def _on_table(what: str, rules: RulesSource, source: PlaySource) -> dict[str, Any] | None:
    from farlane.rulebook.phrases import roll_row
    from farlane.rules.engine.casting import with_stand_in_names, without_braces
    from farlane.rules.story.events import table_for

    book = as_rulebook(rules)
    table = table_for(what, book)
    if table is None:
        return None
    rolled = roll_row(_ROLL, table, book, source)
    row = without_braces(with_stand_in_names(rolled, book, source), table)
    total = next((line.roll.total for line in source.lines if line.roll), table.dice.low)
    found = {"table": table.name, "result": row.result, "text": row.text, "effects": row.effects}
    return found | {"total": total}
