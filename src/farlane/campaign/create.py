"""Make a new campaign. The file appears whole or not at all, and never replaces another."""

import re
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from msgspec import Struct, structs

from farlane import limits
from farlane.campaign import journal
from farlane.campaign.agenda import Agenda
from farlane.campaign.database import SCHEMA, connect, faults_as_refusals, transaction
from farlane.campaign.editions import start_campaign
from farlane.campaign.meeting import note_who_was_met
from farlane.campaign.search import index as search_index
from farlane.campaign.stored_records import StoredRecords
from farlane.campaign.stored_rules import as_records
from farlane.dice.play import Answerer, Line, PlaySource
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rules.crew.items import sign_on
from farlane.rules.engine.arrivals import put_ship_at
from farlane.rules.engine.game import Game
from farlane.rules.engine.procedures import USUAL_CHECKLIST
from farlane.rules.factions.turns import found_factions
from farlane.rules.money import ledger
from farlane.rules.sea.lookout import sea_mapper
from farlane.rules.sea.vessels import spaceworthy
from farlane.rules.story.people import tie_the_crew
from farlane.rules.story.plots import ports_in_reach
from farlane.rules.story.rumours import hear_rumour
from farlane.rules.story.threads import begin_goal, begin_thread
from farlane.rules.story.triggers import chart_rolled
from farlane.typed_text import check_characters
from farlane.unfinished_files import unfinished_file
from farlane.world.chart import Chart, ChartKind, Place, check_size, read_size
from farlane.world.crew import Company
from farlane.world.draft import Draft, Progress, no_progress
from farlane.world.hexes import Spot
from farlane.world.linking import linked_chart
from farlane.world.money import CREDIT
from farlane.world.records import Record
from farlane.world.sea import Sea
from farlane.world.threads import Thread
from farlane.world.turns import Clock, Habits
from farlane.worldgen.imported_worlds import complete_chart
from farlane.worldgen.networks import roll_network
from farlane.worldgen.sectors import roll_sector

_BLANK_DRAWING = (1600, 1100)
_USUAL_POINTS = 24


class NewCampaign(Struct, frozen=True, kw_only=True):
    book: Rulebook
    kind: ChartKind = "void"
    size: str = ""  # "10x10", or a number of points
    seed: str = ""
    name: str = ""
    draft: Draft | None = None  # a chart read from a file
    blank: bool = False
    as_explored: bool = False
    start: str = ""
    crew: bool = True
    opening: str = ""  # the plot that a ready-made campaign begins with
    # On the Æther sea.
    vessel: str = ""
    open_seas: bool = False


def create_campaign(path: Path, recipe: NewCampaign, progress: Progress = no_progress) -> None:
    with new_file(path) as unfinished, closing(connect(unfinished, "rwc")) as db:
        fill_campaign(db, recipe, progress)
        with transaction(db):
            search_index.build(db)


def fill_campaign(
    db: sqlite3.Connection, recipe: NewCampaign, progress: Progress = no_progress
) -> None:
    """Make a campaign of an empty database."""
    check_characters(recipe.name, "A name", limits.NAME_CHARACTERS)
    check_characters(recipe.seed, "A seed")
    seed = recipe.seed or str(secrets.randbelow(10**9))
    chart = _chart_records(recipe, seed, progress)
    if recipe.as_explored:
        chart = (structs.replace(r, unexplored=True) if isinstance(r, Place) else r for r in chart)
    db.executescript(SCHEMA)
    with transaction(db):
        start_campaign(db, seed)
        records = StoredRecords(db)
        habits = Habits(checklist=USUAL_CHECKLIST, default_style="turns")
        fixed = [Clock(), Company(), Agenda(), habits]
        records.fill(chain(chart, fixed, as_records(recipe.book)))
        lines = _begin(Game(records, recipe.book), recipe, seed, progress)
        first = journal.JournalEntry(
            id=0, kind="play", title="The campaign begins", day=0, turn=0, lines=lines
        )
        journal.write(db, first, step=0)


def _begin(game: Game, recipe: NewCampaign, seed: str, progress: Progress) -> tuple[Line, ...]:
    """Finish the chart, and put the crew on it. Returns the journal's first lines."""
    source = PlaySource(Answerer(SeededSource(seed, "crew")))
    # A sea has no places yet. It applies house rules to each as it is rolled.
    chart_rolled(game, SeededSource(seed, "worlds"))
    if game.chart.kind == "aether" and not recipe.blank:
        sea_mapper(game, SeededSource(seed, "sea")).roll_sea(recipe.as_explored, progress)
    if recipe.name:
        game.change(game.chart, name=recipe.name)
    start = game.find_spot(recipe.start) if recipe.start else None
    port = game.find_place_if_any(recipe.start) if recipe.start else None
    launch_crew(game, source, start, recipe.crew, recipe.vessel, port.id if port else 0)
    if not (recipe.draft or recipe.blank):
        found_factions(game, SeededSource(seed, "factions"))
    story = PlaySource(Answerer(SeededSource(seed, "story")))
    begin_story(game, story, recipe.opening)
    note_who_was_met(game, story.lines, None)
    # The report may quote the referee's file, and name its other sheets.
    report = [Line(text, secret=True) for text in (recipe.draft.report if recipe.draft else ())]
    return (*report, *source.lines, *story.lines)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A scratch file to build a campaign in, which takes the name ``path`` once it is whole."""
    taken = Refusal(f"{path} already exists, and is never overwritten. Choose another name.")
    if path.exists():
        raise taken
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}. Make it first, or choose another.")
    if Path(f"{path}-journal").exists():  # SQLite would play it back into the new campaign
        raise Refusal(
            f"{path}-journal belongs to an earlier campaign of that name, which was stopped in "
            "mid-action. Keep it beside that campaign, and choose another name."
        )
    with unfinished_file(path.parent) as unfinished:
        with faults_as_refusals(path.name):
            yield unfinished
        try:
            _take_free_name(unfinished, path)
        except FileExistsError:
            raise taken from None


def _take_free_name(unfinished: Path, path: Path) -> None:
    try:
        path.hardlink_to(unfinished)  # in one step, so that a kill leaves no empty file there
    except OSError:  # the name is taken, or this disk has no links
        path.touch(exist_ok=False)
        unfinished.replace(path)


def _chart_records(recipe: NewCampaign, seed: str, progress: Progress) -> Iterable[Record]:
    book = recipe.book
    if recipe.kind == "aether" and not recipe.draft:
        return _empty_sea(recipe)
    if recipe.draft:
        return complete_chart(linked_chart(recipe.draft), book, seed, progress)
    if recipe.kind == "jump" and not recipe.blank:
        network = roll_network(_points(recipe.size), book, SeededSource(seed, "network"))
        return complete_chart(network, book, seed, progress)
    columns, rows = _BLANK_DRAWING if recipe.kind == "jump" else _hexes(recipe.size)
    if recipe.blank:
        return [Chart(name="Uncharted space", kind=recipe.kind, columns=columns, rows=rows)]
    return roll_sector(columns, rows, book, seed, progress)


def _empty_sea(recipe: NewCampaign) -> list[Record]:
    spaceworthy(recipe.vessel, recipe.book.sea)  # refuses before any mapping is done
    columns, rows = _hexes(recipe.size)
    chart = Chart(name="Uncharted waters", kind="aether", columns=columns, rows=rows)
    return [chart, Sea(open_seas=recipe.open_seas)]


def _hexes(size: str) -> tuple[int, int]:
    columns, rows = read_size(size or "10x10")
    check_size(columns, rows)
    return columns, rows


def _points(size: str) -> int:
    """A number of points or, from a size in hexes, about as many as such a sector has stars."""
    if re.fullmatch(r"\s*[0-9]{1,9}\s*", size):
        return int(size)
    columns, rows = _hexes(size)
    return min(limits.JUMP_POINTS, max(2, columns * rows // 4)) if size else _USUAL_POINTS


def launch_crew(
    game: Game,
    source: Source,
    start: Spot | None,
    with_crew: bool = True,
    vessel: str = "",
    port: int = 0,
) -> None:
    """Put a new ship, crew and purse on the chart."""
    game.chart_rules.launch(game, source, start, vessel)
    if port:
        put_ship_at(game, game.position.spot, port)
    if not with_crew:
        return  # they are bringing their own, with its own purse and past
    for member in game.chart_rules.roll_crew(game, source):
        sign_on(game, member)
    if game.here:
        source.tell(f"{game.ship.ref} lies at {game.here.ref}.")
    ledger.set_totals(game, source, "Savings", credits=game.book.money.starting_credits * CREDIT)


def begin_story(game: Game, source: Source, opening: str = "") -> None:
    """A rolled crew has its ties, and a thread: an opening, or else its leader's goal."""
    if not game.living or game.mode_of("threads") == "off":
        return
    tie_the_crew(game, source)
    if opening:
        begin_thread(game, source, opening, Thread(name=""))
        hear_rumour(game, source)
    elif ports_in_reach(game):
        begin_goal(game, source, game.living[0])
