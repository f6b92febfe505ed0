"""Work out odds, and print them with bars."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any, get_args

import click

from farlane.campaign.advice import in_brief
from farlane.cli import options
from farlane.cli.common import campaign_command
from farlane.cli.options import given
from farlane.cli.output import progress_bar, say, say_result, say_table
from farlane.errors import Refusal
from farlane.library.campaign import Campaign
from farlane.library.campaign import open as open_campaign
from farlane.library.odds import Chances, OddsReport, VoyageOdds, odds_of
from farlane.library.studies import ONLY_RULES, STUDIES
from farlane.odds.fortunes import Fortunes
from farlane.odds.result import Odds
from farlane.odds.sea import CURRENTS
from farlane.odds.side_by_side import aligned
from farlane.odds.studies import OUTCOMES, Study, StudyInput, StudyResult, read_sweep
from farlane.wording import percent
from farlane.world.draft import no_progress
from farlane.world.sea import Hands, Rig, Terrain

_BAR_WIDTH = 30
_LONGEST_NAME = 56

_study_options = options.together(
    options.rules,
    click.option(
        "--try", "try_", multiple=True, metavar="RULE=VALUE", help="As if this rule were so."
    ),
    click.option("--compare", is_flag=True, help="Set the standard rules beside yours."),
    click.option("--sweep", metavar="NAME=0..3", help="For each value of one number, or one rule."),
    options.as_json,
)


@click.group()
def odds() -> None:
    """Work out exact odds.

    Where that would take too long, the answer is simulated, and says so. --rules takes a rule pack
    or a campaign.

    \b
    farlane odds fight --hull 25 --enemy 25 --sweep piloting=0..3
    farlane odds fight --hull 25 --enemy 25 --try fight.shot_target=4 --compare
    """


def _study(name: str, /, try_: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    tried = dict(rule.partition("=")[::2] for rule in try_)
    flags = {key: value for key, value in flags.items() if value is not None}
    table = _SweepTable(read_sweep(flags["sweep"]).name) if flags.get("sweep") else None
    each = table.say_row if table and not as_json else None
    # The rows show the progress, and a bar would be drawn over them.
    with nullcontext(no_progress) if each else progress_bar("Working it out") as progress:
        report = odds_of(name, try_=tried, progress=progress, each=each, **flags)
    say_result(report, _say_report)


def _parameter(term: StudyInput) -> click.Parameter:
    if term.positional:
        return click.Argument(
            [term.name], nargs=-1, required=True, callback=lambda c, p, v: " ".join(v)
        )
    shapes: dict[str, dict[str, Any]] = {
        "number": {"type": int, "metavar": "N"},
        "numbers": {"type": int, "metavar": "N", "multiple": True},
        "text": {},
        "switch": {"is_flag": True},
        "choice": {"type": click.Choice(term.choices, case_sensitive=False)},
    }
    settings = shapes[term.shape]
    if term.default is None:
        settings.update(required=True)
    else:
        settings.update(default=term.default, show_default=True)
    return click.Option([f"--{term.name.replace('_', '-')}"], help=f"{term.title}.", **settings)


def _study_command(name: str, study: Study) -> click.Command:
    parameters = list(map(_parameter, study.terms))
    settings = options.LITERAL if study.terms[0].positional else {}
    command = click.command(name, help=study.summary, params=parameters, context_settings=settings)
    return command(_study_options(lambda **flags: _study(name, **flags)))


def _choice(name: str, choices: tuple[str, ...], help: str) -> options.Decorator:
    return click.option(name, type=click.Choice(choices, case_sensitive=False), help=help)


@click.command()
@click.argument("file", type=options.PATH, required=False)
@click.argument("to", metavar="[TO]", required=False)
@click.option("--from", "from_", metavar="PLACE", help="On a campaign's chart. [default: the ship]")
@click.option("--vessel", default="", metavar="NAME", help="[default: the crew's, or the usual]")
@click.option("--hexes", type=int, metavar="N", help="With no campaign: the length of the voyage.")
@_choice("--terrain", get_args(Terrain), "Of every hex. [default: space]")
@_choice("--space", ("planetary", "interplanetary"), "[default: interplanetary, unless oared]")
@_choice("--current", tuple(CURRENTS), "All the way. [default: none]")
@_choice("--hands", get_args(Hands), "The rowers. [default: trained]")
@_choice("--rig", get_args(Rig), "The drive in use. [default: best]")
@click.option("--through-storms", is_flag=True, help="Sail on after each storm. This is simulated.")
@_study_options
def voyage(file: Path | None, to: str | None, from_: str | None, **flags: Any) -> None:
    """The spread of arrival days on the Æther sea, and the chance of a storm.

    Day 1 is the day of setting out. A storm that drives the ship off its course is an outcome of
    its own, unless --through-storms. Encounters and lost Hull are not counted.

    \b
    farlane odds voyage --hexes 12 --vessel warship --terrain nebula
    farlane odds voyage sea.farlane "Raven Keep" --through-storms
    """
    if file is None and flags["hexes"] is None:
        raise Refusal("Say how long the voyage is, with --hexes, or give a campaign and a place.")
    if file is None:
        _study("voyage", **flags)
        return
    own = {key: flags.pop(key) for key in ("vessel", "through_storms")}
    del flags["as_json"]
    if to is None or any(flags.values()) or flags["hexes"] is not None:
        raise Refusal("Give a campaign and where to sail to, or else --hexes and the other flags.")
    say_result(open_campaign(file).odds_voyage(to, from_=from_ or "", **own), _say_report)


def _say_advice(advice: dict[str, Chances]) -> None:
    if advice:
        say_table(["Option", "Odds"], ((key, in_brief(chances)) for key, chances in advice.items()))
    else:
        say("No decision in an encounter or a fight is waiting.")


@campaign_command(text=_say_advice)
def now(campaign: Campaign) -> dict[str, Chances]:
    """What each option of a campaign's waiting question does to the crew's chances."""
    return campaign.odds_now()


odds.add_command(now)
for _name, _each in STUDIES.items():
    odds.add_command(voyage if _name == voyage.name else _study_command(_name, _each))


def _say_report(report: OddsReport) -> None:
    if isinstance(report, VoyageOdds):
        found = report.forecast
        _say_beside(f"{report.title}: the day of arrival", {"Chance": found.in_brief})
        unless = ", unless a storm blows it off course" if found.blown else ""
        say(f"It takes {found.usually}{unless}. The chance of a storm is {percent(found.storm)}.")
    elif report.sweep:
        outcomes = (run.plots[OUTCOMES] for run in report.runs)
        say(max(outcomes, key=lambda odds: odds.margin).accuracy, dim=True)
    else:
        firsts = {run.rules: run.plots[OUTCOMES] for run in report.runs}
        if fortunes := {rules: o for rules, o in firsts.items() if isinstance(o, Fortunes)}:
            _say_net_worth(fortunes)
        for number, title in enumerate(report.runs[0].plots):
            if number:
                say()
            _say_beside(title, {run.rules: run.plots[title] for run in report.runs})


def _bar(share: float, width: int = _BAR_WIDTH) -> str:
    return ("█" if "utf" in (sys.stdout.encoding or "").lower() else "#") * round(share * width)


def _say_beside(title: str, columns: dict[str, Odds]) -> None:
    """The same outcomes under each heading."""
    lines = aligned(list(columns.values()))
    most, width = max(max(chances) for chances in lines.values()), _BAR_WIDTH // len(columns)
    rows = []
    for name, chances in lines.items():
        cells = (cell for c in chances for cell in (percent(c), _bar(c / most, width)))
        rows.append([name[:_LONGEST_NAME], *cells])
    say_table([title, *(cell for heading in columns for cell in (f">{heading}", ""))], rows)
    for accuracy in dict.fromkeys(odds.accuracy for odds in columns.values()):
        say(accuracy, dim=True)


def _say_net_worth(columns: dict[str, Fortunes]) -> None:
    spreads = [fortunes.milestones() for fortunes in columns.values()]
    most, width = max(1, *(s.median for each in spreads for s in each)), _BAR_WIDTH // len(columns)
    rows = []
    for same_turn in zip(*spreads, strict=True):
        rows.append(row := [str(same_turn[0].turn)])
        for s in same_turn:
            row += (
                f"{s.median:,.0f}",
                f"{s.low:,.0f} to {s.high:,.0f}",
                _bar(s.median / most, width),
            )
    names = list(columns) if len(columns) > 1 else ["Median"]
    say(f"Net worth in credits, on {given('chart')} charts", bold=True)
    say_table([">Turn", *(cell for n in names for cell in (f">{n}", ">Middle half", ""))], rows)
    say()


class _SweepTable:
    """Prints each row as soon as it is known, and the headings again when they change."""

    def __init__(self, swept: str) -> None:
        self._swept, self._rules = swept, ""
        self._names: list[str] = []

    def say_row(self, run: StudyResult) -> None:
        odds = run.plots[OUTCOMES]
        same_rules = run.rules == self._rules
        names = list(dict.fromkeys([*(self._names if same_rules else ()), *odds.outcomes]))[:8]
        if not same_rules and run.rules != ONLY_RULES:
            say(run.rules, bold=True)
        if not same_rules or names != self._names:
            self._rules, self._names = run.rules, names
            say(self._line([self._swept, *names], names[0]), bold=True)
        chances = [odds.outcomes.get(name, 0) for name in names]
        cells = [percent(chance) if odds.exact else f"~{percent(chance)}" for chance in chances]
        say(self._line([str(run.value), *cells], _bar(chances[0])))

    def _line(self, cells: list[str], last: str) -> str:
        widths = (max(len(heading), 7) for heading in (self._swept, *self._names))
        return "  ".join([*map(str.rjust, cells, widths), last]).rstrip()
