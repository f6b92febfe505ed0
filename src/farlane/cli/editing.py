"""Change anything in a campaign."""

from pathlib import Path

import click

from farlane.campaign.actions import chart, fights, money, records, ship, turns
from farlane.campaign.fields import read_number, read_switch
from farlane.campaign.file import Act
from farlane.cli import options
from farlane.cli.acting import acting
from farlane.errors import Refusal
from farlane.library.lookup import kind_named, need, picture_at, thing
from farlane.world.chart import Chart, Place, read_size
from farlane.world.money import LedgerEntry


@click.command("set", context_settings=options.LITERAL)
@options.file
@options.what
@options.words
@options.as_json
def set_values(file: Path, what: str, words: tuple[str, ...], as_json: bool) -> None:
    """Change anything: chart, crew, ship, ledger, date or turn.

    A key that a thing doesn't have is answered with those it has. field.NAME=TEXT sets a custom
    field on it.

    \b
    farlane set FILE place Regina name=Queen blacklisted=yes at=1911
    farlane set FILE member Ada combat=+2 station=pilot "field.Eyes=grey"
    farlane set FILE ship hull=18 traits=Fuel-efficient
    farlane set FILE component Engines working=no
    farlane set FILE ledger credits=18 debt=4 "reason=Moving in"
    farlane set FILE entry 12 "reason=Docking fees" credits=-3
    farlane set FILE crew story-points=2
    farlane set FILE clock day=120 turn=9
    farlane set FILE chart name=Home size=12x12 backdrop=galaxy.png
    farlane set FILE enemy 1 hits=2 aimed=yes
    farlane set FILE fighter 3 stamina=4
    farlane set FILE step upkeep mode=ask position=1
    farlane set FILE dice by-hand=ship,crew odds=no
    """
    names, typed = options.assignments(words)
    if not typed:
        raise Refusal("Say what to change, as key=value. See “farlane set --help”.")
    with acting(file, as_json) as act:
        if what == "ledger":
            reason = typed.pop("reason", "")
            money.set_totals(act, typed, reason)
        elif what == "component":
            number = ship.component_number(act.game, *need(names, 1, what))
            ship.edit_component(act, number, typed)
        elif what == "step":
            _set_step(act, need(names, 1, what)[0], typed)
        elif what in ("enemy", "fighter"):
            number = read_number(need(names, 1, what)[0], f"The {what}'s number")
            (fights.edit_enemy if what == "enemy" else fights.edit_fighter)(act, number, typed)
        elif what == "dice":
            _set_dice(act, typed)
        else:
            _set_record(act, what, names, typed)


def _set_record(act: Act, what: str, names: list[str], typed: dict[str, str]) -> None:
    game = act.game
    record = thing(
        game, kind_named(what, ("ledger", "component", "step", "dice", "enemy", "fighter")), names
    )
    if isinstance(record, LedgerEntry):
        money.correct_entry(act, record, {k.replace("-", "_"): v for k, v in typed.items()})
        return
    if isinstance(record, Place) and (where := typed.pop("at", None) or typed.pop("hex", None)):
        chart.move_place(act, record, game.find_spot(where))
    if isinstance(record, Chart) and "size" in typed:
        chart.resize(act, *read_size(typed.pop("size")))
    if isinstance(record, Chart) and "backdrop" in typed:
        path = typed.pop("backdrop")
        chart.set_backdrop(act, picture_at(path) if path else None)
    if typed:
        records.edit(act, game.records.get(type(record), record.id) or record, typed)


def _set_step(act: Act, name: str, typed: dict[str, str]) -> None:
    if "mode" in typed:
        turns.set_mode(act, name, typed.pop("mode").lower())
    if typed:
        to = read_number(typed.pop("position"), "Position", 1, 999) if "position" in typed else None
        turns.edit_chore(act, turns.chore_number(act.game, name), typed, to)


def _set_dice(act: Act, typed: dict[str, str]) -> None:
    for key, text in typed.items():
        if key == "by-hand":
            whose = {"all": "ship,crew,world,enemy", "none": ""}.get(text.lower(), text)
            turns.throw_by_hand(act, whose.replace(",", " ").split())
        elif key == "odds":
            turns.show_odds(act, read_switch(text, "Odds"))
        else:
            raise Refusal(f"“dice” has by-hand and odds, and no “{key}”.")
