"""Print a study of the odds: alone, beside the standard rules, or over a sweep."""

from itertools import groupby
from pathlib import Path
from typing import Any

import click

from farlane.cli import options
from farlane.cli.bars import bar, odds_document, say_beside
from farlane.cli.output import progress_bar, say, say_json, say_table
from farlane.odds.studies import OUTCOMES, StudyResult, Sweep, Values, read_sweep, run_study
from farlane.rulebook.book import Rulebook
from farlane.rulebook.settings import with_settings
from farlane.wording import percent

lab_options = options.together(
    options.rules,
    click.option(
        "--try", "tried", multiple=True, metavar="RULE=VALUE", help="As if this rule were so."
    ),
    click.option("--compare", is_flag=True, help="Set the standard rules beside yours."),
    click.option("--sweep", metavar="NAME=0..3", help="For each value of one number, or one rule."),
    options.as_json,
)


def tried_rules(pack: Path | None, tried: tuple[str, ...]) -> Rulebook:
    return with_settings(options.rulebook(pack), dict(rule.partition("=")[::2] for rule in tried))


def say_study(
    name: str, values: Values, book: Rulebook, compare: bool, sweep: str | None, as_json: bool
) -> None:
    books = {"Standard": book.standard, "Yours": book} if compare else {"Chance": book}
    swept = read_sweep(sweep) if sweep else None
    with progress_bar("Working it out") as progress:
        found = run_study(name, values, books, swept, progress)
    if as_json:
        say_json(_document(found))
    elif swept:
        _say_sweep(swept, found)
    else:
        _say_plots(found)


def _document(found: list[StudyResult]) -> dict[str, Any]:
    """The keys at the top are for the user's rules, at the first value of any sweep."""

    def one(finding: StudyResult) -> dict[str, Any]:
        plots = {t.lower().replace(" ", "_"): odds_document(o) for t, o in finding.plots.items()}
        return {**plots.pop("outcomes"), **plots}

    def under(runs: list[StudyResult]) -> dict[str, Any]:
        swept = [{"value": run.value, **one(run)} for run in runs if run.value is not None]
        return one(runs[0]) | ({"sweep": swept} if swept else {})

    *others, ours = (under(list(runs)) for _, runs in groupby(found, lambda run: run.rules))
    return ours | ({"standard": others[0]} if others else {})


def _say_plots(found: list[StudyResult]) -> None:
    for number, title in enumerate(found[0].plots):
        if number:
            say()
        say_beside(title, {finding.rules: finding.plots[title] for finding in found})


def _say_sweep(sweep: Sweep, found: list[StudyResult]) -> None:
    for rules, group in groupby(found, lambda run: run.rules):
        runs = [(run.value, run.plots[OUTCOMES]) for run in group]
        names = list(dict.fromkeys(name for _, odds in runs for name in odds.outcomes))[:8]
        if rules != "Chance":
            say(rules, bold=True)
        rows = (
            [
                value,
                *(percent(odds.outcomes.get(n, 0)) for n in names),
                bar(odds.outcomes.get(names[0], 0)),
            ]
            for value, odds in runs
        )
        say_table([f">{sweep.name}", *(f">{name}" for name in names), names[0]], rows)
        say(max((odds for _, odds in runs), key=lambda odds: odds.margin).accuracy, dim=True)
