"""Inside a star system."""

from pathlib import Path

import click

from farlane.campaign.actions import systems
from farlane.campaign.actions.records import checked_note
from farlane.campaign.file import Act
from farlane.cli import options
from farlane.cli.acting import acting, looking
from farlane.cli.output import say_json, say_table
from farlane.cli.reports import whole
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.worldgen.system_parts import Where, traits

_PART = click.IntRange(0, 999)
_ALL = "all"


@click.command()
@options.file
@click.argument("number", type=int)
@options.auto
@options.faces
@options.as_json
def orbit(file: Path, number: int, auto: bool, faces: list[int] | None, as_json: bool) -> None:
    """Move the ship to another orbit of its system."""
    with acting(file, as_json, faces, auto) as act:
        systems.move_to_orbit(act, number)


@click.command()
@options.file
@click.argument("words", nargs=-1, metavar="[PLACE] [TRAIT=VALUE]...")
@click.option("--star", type=_PART, default=0, metavar="N", help="One of its stars.")
@click.option("--orbit", type=_PART, default=0, metavar="N", help="What is in this orbit.")
@click.option("--moon", type=_PART, default=0, metavar="N", help="A moon of that orbit.")
@click.option("--people", is_flag=True, help="The society of that world or moon.")
@click.option("--lock", multiple=True, metavar="TRAIT|all", help="Keep it through any roll.")
@click.option("--unlock", multiple=True, metavar="TRAIT|all")
@click.option("--roll", multiple=True, metavar="TRAIT|all", help="Roll it again.")
@click.option("--add", is_flag=True, help="Add an orbit or, with --orbit, a moon.")
@click.option("--delete", is_flag=True, help="Delete that orbit or moon.")
@click.option("--note", metavar="TEXT", help="Add a note to that world or moon.")
@click.option("--reveal/--hide", "found", default=None, help="Its pirates, or that orbit's base.")
@options.as_json
def system(
    file: Path,
    words: tuple[str, ...],
    star: int,
    orbit: int,
    moon: int,
    people: bool,
    lock: tuple[str, ...],
    unlock: tuple[str, ...],
    roll: tuple[str, ...],
    add: bool,
    delete: bool,
    note: str | None,
    found: bool | None,
    as_json: bool,
) -> None:
    """List, roll, pick, type or lock the traits of a system.

    What you type is locked, and a roll keeps what is locked. With no PLACE, "--roll all" rolls
    every unlocked system again.

    \b
    farlane system FILE Regina --orbit 3
    farlane system FILE Regina --orbit 3 climate=Frozen
    farlane system FILE Regina --orbit 3 --lock all
    farlane system FILE Regina --roll all
    """
    names, typed = options.assignments(words)
    if not names and roll == (_ALL,):
        with acting(file, as_json) as act:
            systems.reroll_sector(act)
        return

    def where_in(game: Game) -> Where:
        if (moon or people) and not orbit:
            raise Refusal("--moon and --people are of one world. Say which, with --orbit.")
        return Where(game.find_place(" ".join(names)).id, star, orbit, moon, people)

    if not (typed or lock or unlock or roll or add or delete or note or found is not None):
        with looking(file) as game:
            _say_traits(game, where_in(game), as_json)
        return
    with acting(file, as_json) as act:
        where = where_in(act.game)
        _revise(act, where, typed, lock, unlock, roll)
        if note:
            systems.write_note(act, where, None, checked_note(note, secret=False))
        if found is not None:
            systems.reveal_pirates(act, where, found)
        if add or delete:
            (systems.add_part if add else systems.remove_part)(act, where)


def _revise(
    act: Act,
    where: Where,
    typed: dict[str, str],
    lock: tuple[str, ...],
    unlock: tuple[str, ...],
    roll: tuple[str, ...],
) -> None:
    for keys, locked in ((unlock, False), (lock, True)):
        for key in keys:
            systems.lock(act, where, "" if key == _ALL else key, locked)
    if typed:
        systems.set_traits(act, where, typed)
    for key in roll:
        systems.reroll(act, where, "" if key == _ALL else key)


def _say_traits(game: Game, where: Where, as_json: bool) -> None:
    listed = traits(game, where)
    if as_json:
        say_json(whole(listed))
    else:
        say_table(["Trait", "", "Value"], ((t.key, "locked" * t.locked, t.value) for t in listed))
