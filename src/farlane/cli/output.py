"""Printing. Users' text stays text: nothing in it can steer the terminal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from farlane.cli.options import given
from farlane.control_characters import without_controls

T = TypeVar("T")


def say(text: str = "", *, err: bool = False, **style: Any) -> None:
    safe = without_controls(text)
    click.echo(click.style(safe, **style) if style else safe, err=err)


def say_wrapped(text: str, indent: str = "") -> None:
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 100)
    for line in text.splitlines():
        say(textwrap.fill(line, width, initial_indent=indent, subsequent_indent=indent))


def say_result(result: T, say_text: Callable[[T], None]) -> None:
    """Print what the library answered: as JSON if ``--json`` was given, or else as text."""
    if not given("as_json"):
        say_text(result)
        return
    import json

    from farlane.library.results import as_data

    click.echo(json.dumps(as_data(result), indent=2))


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that starts with ``>`` puts its column to the right."""
    from rich.cells import cell_len

    right = [heading.startswith(">") for heading in headings]
    cells = [[heading.lstrip(">") for heading in headings]]
    cells += [[" ".join(without_controls(str(cell)).split()) for cell in row] for row in rows]
    widths = [max(cell_len(row[column]) for row in cells) for column in range(len(headings))]
    for number, row in enumerate(cells):
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (g + c if r else c + g for c, g, r in zip(row, gaps, right, strict=True))
        click.secho("  ".join(padded).rstrip(), bold=not number)


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[[int, int], None]]:
    """Shown on a terminal's standard error, and only once the work has taken a moment."""
    import sys
    import time

    began, bar = time.monotonic(), None

    def report(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and sys.stderr.isatty() and time.monotonic() - began > 0.4:
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True)
            bar.add_task(what)
            bar.start()
        if bar:
            bar.update(bar.task_ids[0], completed=done, total=total)

    try:
        yield report
    finally:
        if bar:
            bar.stop()
