"""The shape of all that a campaign stores: a line for each field, with its type and default.

Paths are those that a migration edits by. No class is named, so classes can be renamed freely.
"""

import json
from pathlib import Path

import msgspec
from msgspec import inspect

from farlane.campaign.journal import JournalEntry
from farlane.campaign.record_kinds import ALL_KINDS
from farlane.rulebook.book import Numbers
from farlane.rulebook.plain_data import to_plain
from farlane.rules.engine.steps import STEPS

FIXTURES = Path(__file__).parents[1] / "fixtures"
LAST_RELEASED = 1  # the tools refuse to change the fixtures of this format or an earlier one


def pin_of(version):
    return FIXTURES / f"format-{version}" / "shape.txt"


def pinned(version):
    lines = pin_of(version).read_text("utf-8").splitlines()
    return dict(line.split(": ", 1) for line in lines)


def is_released(version):
    return version <= LAST_RELEASED


def stored_shape():
    """By path."""
    steps = {f"step/{tag}": kind for tag, kind in STEPS.items()}
    roots = {**ALL_KINDS, **steps, "entry": JournalEntry, "rules": Numbers}
    found = {}
    for path, kind in roots.items():
        found[path] = _described(inspect.type_info(kind), path, found)
    # Prose is a record of its own, and joins its entry when the journal is read.
    return {path: found[path] for path in sorted(found) if not path.startswith("entry/prose")}


def _described(info, path, found):
    """Its type in words. The fields within it are added to ``found``."""
    match info:
        case inspect.Metadata():
            return _described(info.type, path, found)
        case inspect.StructType():
            for field in info.fields:
                inner = f"{path}/{field.encode_name}"
                found[inner] = _described(field.type, inner, found) + _default(field)
            return "object"
        case inspect.NamedTupleType():
            return f"[{', '.join(field.name for field in info.fields)}]"
        case inspect.UnionType():
            return " | ".join(sorted(_described(each, path, found) for each in info.types))
        case inspect.TupleType():
            return f"[{', '.join(_described(t, f'{path}/*', found) for t in info.item_types)}]"
        case inspect.CollectionType():
            return f"list of {_described(info.item_type, f'{path}/*', found)}"
        case inspect.DictType():
            return f"dict of {_described(info.value_type, f'{path}/*', found)}"
        case inspect.LiteralType():
            return " | ".join(sorted(map(json.dumps, info.values)))
        case inspect.EnumType():
            return " | ".join(sorted(json.dumps(member.value) for member in info.cls))
    limits = (name for name in ("ge", "le", "min_length", "max_length") if hasattr(info, name))
    bounds = "".join(f" {n} {getattr(info, n)}" for n in limits if getattr(info, n) is not None)
    return type(info).__name__.removesuffix("Type").lower().replace("custom", "dice") + bounds


def _default(field):
    if field.required:
        return ""
    made = field.default is msgspec.NODEFAULT
    return f" = {json.dumps(to_plain(field.default_factory() if made else field.default))}"


def breaks(old, new):
    """The paths at which something saved in the old shape would be misread in the new one."""
    changed = [path for path in old if old[path] != new.get(path)]
    needed = [
        path
        for path in new.keys() - old.keys()
        if " = " not in new[path] and path.rpartition("/")[0].removesuffix("/*") in old
    ]
    # A campaign is given the standard value of any rule that it lacks.
    return sorted([*changed, *(path for path in needed if not _is_rule(path) or "*" in path)])


def additions(old, new):
    """What an earlier release would drop. It refuses a rule that it does not know."""
    return sorted(path for path in new.keys() - old.keys() if not _is_rule(path))


def _is_rule(path):
    return path.startswith("rules/")
