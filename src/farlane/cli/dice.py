"""Roll dice or a table. Plain dice load nothing of the rules, so that they answer at once."""

from pathlib import Path
from random import SystemRandom
from typing import Any

import click

from farlane.cli import options
from farlane.cli.output import say, say_json, say_wrapped
from farlane.dice.notation import dice, looks_like_dice
from farlane.dice.seeded import Seeded
from farlane.dice.source import Ask, Audience
from farlane.dice.telling import remarks_on, roll_text
from farlane.dice.typed import Hand, Typed
from farlane.errors import Refusal

_ROLL = Ask("roll", "your roll", Audience.CREW)


@click.command(context_settings=options.LITERAL)
@click.argument("words", nargs=-1, required=True, metavar="EXPRESSION|TABLE")
@click.option("--seed", metavar="N", help="The same seed gives the same roll.")
@click.option(
    "--into", "file", type=options.PATH, metavar="FILE", help="Roll into this campaign's journal."
)
@click.option("--apply", "applied", is_flag=True, help="With --into, play the row's effects too.")
@click.option("--secret", is_flag=True, help="With --into, for the referee alone.")
@options.faces
@options.rules
@options.as_json
def roll(
    words: tuple[str, ...],
    seed: str | None,
    file: Path | None,
    applied: bool,
    secret: bool,
    faces: list[int] | None,
    pack: Path | None,
    as_json: bool,
) -> None:
    """Roll dice, or on a table.

    \b
    farlane roll 2d6+1D
    farlane roll "(1d4+2)*100000"
    farlane roll transit.mishap --dice 6,3,4
    farlane roll town.event --into reach.farlane --apply
    """
    text = " ".join(words)
    if file:
        if seed or pack:
            raise Refusal("A campaign has its own dice and rules. Leave out --seed and --rules.")
        _roll_into(file, text, applied, secret, faces, as_json)
        return
    hand = Hand(Seeded(SystemRandom().random() if seed is None else seed), faces=faces)
    source = Typed(hand)
    plain_dice = pack is None and looks_like_dice(text)
    document = _dice(text, source) if plain_dice else _by_the_book(text, pack, source)
    if as_json:
        say_json(document | {"remarks": remarks_on(hand.faces)})
        return
    say(str(document.get("result", document["total"])), bold=True)
    if document.get("text"):
        say_wrapped(document["text"])
    for remark in (
        *(roll_text(line.roll) for line in source.lines if line.roll),
        *remarks_on(hand.faces),
    ):
        say(remark, dim=True)


def _faces(source: Typed) -> list[int]:
    return [face for line in source.lines if line.roll for face in line.roll.faces]


def _dice(text: str, source: Typed) -> dict[str, Any]:
    rolled = dice(text)
    return {"dice": rolled.text, "total": source.roll(_ROLL, rolled), "faces": _faces(source)}


def _by_the_book(text: str, pack: Path | None, source: Typed) -> dict[str, Any]:
    from farlane.rules.engine.casting import read_out
    from farlane.rules.story.events import table_for

    book = options.rulebook(pack)
    table = table_for(text, book)
    if table is None:
        return _dice(text, source)
    row = read_out(source.consult(_ROLL, table), book, source)
    total = next((line.roll.total for line in source.lines if line.roll), table.dice.low)
    found = {"table": table.name, "result": row.result, "text": row.text, "effects": row.effects}
    return found | {"total": total, "faces": _faces(source)}


def _roll_into(
    file: Path, text: str, applied: bool, secret: bool, faces: list[int] | None, as_json: bool
) -> None:
    from farlane.campaign.actions import journal
    from farlane.cli.acting import acting

    def outcome(entry: Any) -> dict[str, Any]:
        first = next((line.roll for line in entry.lines if line.roll), None)
        return {"total": first.total, "result": first.meaning or None} if first else {}

    with acting(file, as_json, faces, extra=outcome) as act:
        journal.roll_into_journal(act, text, secret=secret, applied=applied)
