"""The referee's page for tonight, as text."""

from collections.abc import Iterable

from farlane.cli.common import method_command
from farlane.cli.output import say, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.tonight import OpenThread, Tonight
from farlane.wording import percent

# The command that lists all of each.
_THE_REST = {
    "deadlines": "threads",
    "threads": "threads",
    "clocks": "factions and farlane countdowns",
    "changes": "tray",
    "debts": "debts",
}


def _thread_line(thread: OpenThread) -> str:
    chance = thread.on_time_chance
    in_time = "" if chance is None else f"{percent(chance)} in time."
    title = f"{thread.title}{' (hidden)' if thread.hidden else ''}."
    return " ".join(filter(None, (title, thread.next, in_time, thread.outlook)))


def _say_tonight(page: Tonight) -> None:
    def section(title: str, name: str, lines: Iterable[str]) -> None:
        for number, line in enumerate(lines):
            if not number:
                say(f"\n{title}", bold=True)
            say_wrapped(line, "  ")
        if more := page.left_out.get(name):
            say(f"  And {more:,} more. See farlane {_THE_REST[name]}.")

    say(f"Tonight: day {page.day}, at {page.place}", bold=True)
    changes = (f"{each.id}. {each.change}? {each.news}" for each in page.changes)
    clocks = (f"{c.name}: {c.progress} of {c.steps}. {c.outcome}" for c in page.clocks)
    debts = (
        f"{d.creditor or 'A creditor'} expects {d.expected:,} of {d.amount:,} by day {d.by_day}."
        for d in page.debts
    )
    news = (
        f"Day {n.day}{' (secret)' if n.secret else '' if n.heard else ' (not heard)'}: {n.text}"
        for n in page.news
    )
    section("To approve, with farlane tray", "changes", changes)
    section("Deadlines", "deadlines", map(_thread_line, page.deadlines))
    section("Other open threads", "threads", map(_thread_line, page.threads))
    section("Clocks, full or nearly", "clocks", clocks)
    section("Debts coming due", "debts", debts)
    section("Latest news", "news", news)
    for world in page.worlds:
        rows = (f"{title}: {text}" for title, text in world.brief.rows())
        section(f"{world.place}: {world.brief.pitch}", "worlds", (world.why, *rows))


tonight = method_command(Campaign.tonight, text=_say_tonight)
