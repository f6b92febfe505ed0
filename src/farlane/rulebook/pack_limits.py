"""The limits on what a rule pack holds, which are those of anything typed or pasted."""

from collections.abc import Iterator
from typing import Any

from farlane import limits

_PARTS_OF_TEXTS = ("tables", "triggers", "name", "description")


def past_limits(pack: dict[str, Any]) -> Iterator[str]:
    """Each fault, after the keys that lead to it."""
    for part, written in pack.items():
        yield from _faults(written, part, names=part not in _PARTS_OF_TEXTS)


def _faults(written: object, where: str, names: bool) -> Iterator[str]:
    """With ``names``, all but a ``text`` may become a record's name in play."""
    noun, most = ("name", limits.NAME_CHARACTERS) if names else ("text", limits.TEXT_CHARACTERS)
    if isinstance(written, str) and len(written) > most:
        yield f"{where}: A {noun} may have {most:,} characters, not {len(written):,}."
    elif isinstance(written, list | tuple):
        if where.endswith(".rows") and len(written) > limits.TABLE_ROWS:
            yield f"{where}: A table may have {limits.TABLE_ROWS:,} rows at most. Split it up."
            return
        for number, part in enumerate(written, 1):
            yield from _faults(part, f"{where} {number}", names)
    elif isinstance(written, dict):
        for key, part in written.items():
            yield from _faults(key, where, names)
            yield from _faults(part, f"{where}.{key[:40]}", names and key != "text")
