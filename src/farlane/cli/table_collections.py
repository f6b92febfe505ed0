"""Print the preview of many tables."""

from itertools import groupby

from farlane.cli.output import say, say_wrapped
from farlane.library.table_collections import TableFound, TablesPreview
from farlane.wording import count


def say_found(found: TablesPreview) -> None:
    for place, tables in groupby(found.tables, lambda each: (each.collection, each.group)):
        say(" › ".join(filter(None, place)), bold=True)
        for each in tables:
            say(f"  [{'x' if each.taken else ' '}] {each.title}: {_summary(each)}")
            say_wrapped("\n".join(each.remarks), " " * 6)
    credits = dict.fromkeys(each.credit for each in found.tables if each.credit)
    say_wrapped("\n".join([*found.remarks, *credits]))
    say(f"{count(sum(each.taken for each in found.tables), 'table')} would be brought in.")


def _summary(table: TableFound) -> str:
    if table.state == "refused":
        return f"cannot be used ({table.file})"
    return f"{count(table.rows, 'row')}{f' on {table.dice}' if table.dice else ''} ({table.name})"
