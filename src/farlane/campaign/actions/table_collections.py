"""Bring many tables into a campaign in one action, and take a whole collection out again."""

from collections.abc import Collection, Sequence

from farlane.campaign.file import Act
from farlane.campaign.stored_rules import keep_house_rules
from farlane.errors import Refusal
from farlane.rulebook.book import HouseRules, Rulebook, with_house_rules
from farlane.rulebook.check import faults_in
from farlane.rulebook.table_collections import (
    FoundTable,
    TableCollection,
    collections_of,
    with_tables,
)
from farlane.rules.engine.game import Game
from farlane.wording import count, folded, listed_as, short_listing


def bring(act: Act, found: Sequence[FoundTable], wanted: Collection[str]) -> None:
    """``found`` has been checked. What is told is secret, as tables may hold surprises."""
    taken = {t.name for t in found if t.name in wanted and t.state not in ("refused", "same")}
    if not taken:
        return
    book = with_tables(act.game.book, found, taken)
    act.set_title(f"Bring in {count(len(taken), 'table')}", "play")
    for each in collections_of(book.house.tables[t.name] for t in found if t.name in taken):
        told = f"Brought in {count(len(each.tables), 'table')}, under “{each.title}”."
        act.source.tell(" ".join([told, *each.credits]), secret=True)
    if replaced := [f"“{t.title}”" for t in found if t.name in taken and t.state == "differs"]:
        act.source.tell(f"Replaced {short_listing(replaced)}.", secret=True)
    keep_house_rules(act.game.records, book.house)


def collection_called(book: Rulebook, title: str) -> TableCollection | None:
    found = collections_of(book.house.tables.values())
    title = listed_as(title, [each.title for each in found])
    return next((each for each in found if each.title == title), None)


def remove(act: Act, title: str) -> None:
    game = act.game
    if not (gone := collection_called(game.book, title)):
        raise Refusal(f"There is no collection of tables called “{title}”.")
    kept = {n: t for n, t in game.book.house.tables.items() if t.collection != gone.title}
    book = with_house_rules(game.book, HouseRules(game.book.house.numbers, kept))
    if faults := faults_in(book, kept) + stranded_steps(game, book):
        raise Refusal(f"“{gone.title}” is still in use. Change this first: {faults[0]}")
    tables = count(len(gone.tables), "table")
    act.set_title(f"Remove {tables}", "play")
    act.source.tell(f"Removed “{gone.title}”, with its {tables}.", secret=True)
    names = {table.name for table in gone.tables if table.name not in book.tables}
    favourites = tuple(name for name in game.habits.favourite_tables if name not in names)
    game.change(game.habits, favourite_tables=favourites)
    keep_house_rules(game.records, book.house)


def stranded_steps(game: Game, book: Rulebook) -> list[str]:
    """The steps of the turn that roll a table which ``book`` would take away."""
    return [
        f"the step “{chore.name}” rolls {table}."
        for chore in game.habits.checklist
        if (table := folded(chore.table)) in game.book.tables and table not in book.tables
    ]
