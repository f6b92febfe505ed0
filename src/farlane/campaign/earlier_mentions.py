"""When a thing is hidden, text that named it before it existed is made to refer to it."""

import msgspec

from farlane.campaign.file import Act
from farlane.campaign.record_lookup import EDITABLE
from farlane.campaign.stored_records import decoder
from farlane.dice.play import Line
from farlane.world.linking import has_a_proper_name, linker_for, with_names_linked
from farlane.world.records import Record
from farlane.world.systems import System

_KINDS = {**EDITABLE, System.KIND: System}


def _hidden_name(record: Record) -> str:
    hidden = getattr(record, "hidden", False) and has_a_proper_name(record)
    return record.display_name if hidden else ""


def link_earlier_mentions(act: Act, before: Record, thing: Record) -> None:
    """They read as they did, so it does no harm that undo leaves those in the journal linked."""
    if _hidden_name(thing) in ("", _hidden_name(before)):
        return
    db, game = act.db, act.game
    name = game.in_words(thing.display_name).removeprefix("The ")
    written = msgspec.json.encode(name)[1:-1]
    sql = "SELECT kind, body FROM records WHERE instr(body, ?)"
    for kind, body in db.execute(sql, (written,)).fetchall():
        if kind in _KINDS:
            linker = linker_for(game.records, body.decode()).only(thing.key)
            game.records.put(with_names_linked(decoder(_KINDS[kind]).decode(body), linker, False))
    sql = "SELECT id, title, lines FROM actions WHERE instr(lines, ?) OR instr(title, ?)"
    for id, title, body in db.execute(sql, (written, name)).fetchall():
        linker = linker_for(game.records, f"{title} {body.decode()}").only(thing.key)
        lines = [
            with_names_linked(line, linker, False) if line.key in ("", "free-roll") else line
            for line in msgspec.json.decode(body, type=list[Line])
        ]
        row = linker.linked(title, lambda key: False), msgspec.json.encode(lines), id
        db.execute("UPDATE actions SET title = ?, lines = ? WHERE id = ?", row)
