"""Run an action on a campaign file, and say what came of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from farlane.campaign.file import Act, CampaignFile, open_campaign
from farlane.campaign.journal import JournalEntry
from farlane.cli.output import progress_bar, say, say_json, say_wrapped
from farlane.cli.reports import entry_document, say_question, say_standing, status_document
from farlane.dice.telling import line_text, remarks_on
from farlane.rules.engine.game import Game


@contextmanager
def looking(file: Path) -> Iterator[Game]:
    with open_campaign(file) as campaign, campaign.reading() as game:
        yield game


@contextmanager
def acting(
    file: Path,
    as_json: bool,
    faces: list[int] | None = None,
    auto: bool = False,
    extra: Callable[[JournalEntry], dict[str, Any]] | None = None,
) -> Iterator[Act]:
    """``extra`` adds keys to the JSON document, from what the action wrote in the journal."""
    with open_campaign(file) as campaign:
        with campaign.acting(faces=faces, tactics=auto) as act, progress_bar("Working") as bar:
            act.progress = bar
            yield act
        entries = [act.entry] if act.entry else []
        if not as_json:
            say_entry(act.entry)
        keys = extra(act.entry) if extra and act.entry else {}
        brief = act.kind == "edit" and not act.player.question
        conclude(campaign, file, as_json, entries, remarks_on(act.player.hand.faces), brief, keys)


def say_entry(entry: JournalEntry | None) -> None:
    if entry is None:
        say("Nothing changed.")
        return
    if entry.kind != "more":
        say(entry.title, bold=True)
    for line in entry.lines:
        say_wrapped(line_text(line), "  ")


def conclude(
    campaign: CampaignFile,
    file: Path,
    as_json: bool,
    entries: Sequence[JournalEntry] = (),
    remarks: Sequence[str] = (),
    brief: bool = False,
    keys: dict[str, Any] | None = None,
) -> None:
    """Where things stand now."""
    with campaign.reading() as game:
        if as_json:
            happened = [entry_document(entry) for entry in entries]
            news = {"entries": happened, "remarks": remarks} if entries or remarks else {}
            say_json(status_document(campaign, game) | news | (keys or {}))
            return
        for remark in remarks:
            say(remark)
        if not brief:
            say_standing(game)
            say_question(game, file)
