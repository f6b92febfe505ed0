"""Exact odds."""

from pathlib import Path
from typing import Any

import click

from farlane.cli import options
from farlane.cli.bars import odds_document
from farlane.cli.odds_voyage import voyage
from farlane.cli.output import say, say_json, say_table
from farlane.cli.studying import lab_options, say_study, tried_rules
from farlane.odds.studies import STUDIES, Study, StudyInput


@click.group()
def odds() -> None:
    """Work out exact odds.

    Where that would take too long, the answer is simulated, and says so. --rules takes a rule pack
    or a campaign.

    \b
    farlane odds fight --hull 25 --enemy 25 --sweep piloting=0..3
    farlane odds fight --hull 25 --enemy 25 --try fight.shot_target=4 --compare
    """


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
    given = (
        {"required": True}
        if term.default is None
        else {"default": term.default, "show_default": True}
    )
    flag = f"--{term.name.replace('_', '-')}"
    return click.Option([flag], help=f"{term.title}.", **shapes[term.shape], **given)


def _study_command(name: str, study: Study) -> click.Command:
    @click.command(
        name,
        help=study.summary,
        params=list(map(_parameter, study.terms)),
        context_settings=options.LITERAL if study.terms[0].positional else {},
    )
    @lab_options
    def command(
        pack: Path | None,
        tried: tuple[str, ...],
        compare: bool,
        sweep: str | None,
        as_json: bool,
        **values: Any,
    ) -> None:
        say_study(name, values, tried_rules(pack, tried), compare, sweep, as_json)

    return command


@odds.command()
@options.file
@options.as_json
def now(file: Path, as_json: bool) -> None:
    """What each option of a campaign's waiting question does to the crew's chances."""
    from farlane.campaign.advice import advice_on, in_brief

    advice = advice_on(file, exact=True)
    if as_json:
        say_json({key: odds_document(chances) for key, chances in advice.items()})
    elif advice:
        say_table(["Option", "Odds"], ((key, in_brief(chances)) for key, chances in advice.items()))
    else:
        say("No decision in an encounter or a fight is waiting.")


for _name, _study in STUDIES.items():
    odds.add_command(voyage if _name == voyage.name else _study_command(_name, _study))
