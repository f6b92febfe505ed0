"""Play turns, and answer what is waiting."""

from pathlib import Path

import click

from farlane.campaign.actions import questions, turns
from farlane.campaign.agenda import Agenda
from farlane.campaign.file import Act, open_campaign
from farlane.campaign.record_lookup import by_name
from farlane.cli import options
from farlane.cli.acting import acting, conclude
from farlane.cli.prompting import Prompt, option_key
from farlane.errors import Refusal
from farlane.world.crew import Member


@click.command()
@options.file
@options.auto
@options.faces
@options.as_json
def turn(file: Path, auto: bool, faces: list[int] | None, as_json: bool) -> None:
    """Play the next campaign turn, as far as its first decision."""
    with acting(file, as_json, faces, auto) as act:
        turns.next_turn(act)


@click.command()
@options.file
@options.auto
@click.option("--round", "one_round", is_flag=True, help="Play a fight on to its next round.")
@click.option("--choose", metavar="OPTION", help="Take this option, by its number or its words.")
@click.option("--skip", is_flag=True, help="Skip the step that is waiting.")
@click.option(
    "--stop", is_flag=True, help="Call off the trip, job, fight or turn that it is part of."
)
@click.option("--settle", metavar="TEXT", help="It was settled at the table, like this.")
@click.option(
    "--effect",
    "effects",
    multiple=True,
    metavar="EFFECT",
    help='What came of it, such as "credits 7" or "Ada: hurt 2". May be repeated.',
)
@options.faces
@options.as_json
def play(
    file: Path,
    auto: bool,
    one_round: bool,
    choose: str | None,
    skip: bool,
    stop: bool,
    settle: str | None,
    effects: tuple[str, ...],
    faces: list[int] | None,
    as_json: bool,
) -> None:
    """Answer what is waiting, at a prompt or by default tactics.

    \b
    farlane play reach.farlane
    farlane play reach.farlane --choose 2 --dice 5,3
    farlane play reach.farlane --settle "We held the bridge" --effect "credits 7"
    """
    settling = settle is not None or bool(effects)
    if sum((choose is not None, one_round, skip, stop or settling)) > 1:
        raise Refusal("Give one answer: --choose, --round, --skip, or --settle and --stop.")
    if choose is None and not (skip or stop or settling or one_round):
        _play_on(file, auto, faces, as_json)
        return
    with acting(file, as_json, faces, auto) as act:
        if choose is not None:
            questions.choose(act, option_key(questions.waiting(act), choose))
        elif one_round:
            questions.play_on(act, "round")
        elif settling:
            _settle(act, settle or "", effects, stop)
        else:
            (questions.skip if skip else questions.call_off)(act)


def _settle(act: Act, text: str, effects: tuple[str, ...], whole: bool) -> None:
    def about(effect: str) -> tuple[str, int]:
        name, colon, rest = effect.partition(":")
        if not colon or name.lower().startswith(("rival ", "item ", "equip ")):
            return effect, 0
        return rest.strip(), by_name(act.game, Member, name).id

    within = act.player.frames[0].within if whole and act.player.frames else ()
    procedure = within[-1] if within else ""
    questions.settle(
        act, questions.Settlement(text=text, effects=list(map(about, effects)), procedure=procedure)
    )


def _play_on(file: Path, auto: bool, faces: list[int] | None, as_json: bool) -> None:
    with open_campaign(file) as campaign:
        with campaign.reading() as game:
            idle = game.the(Agenda).question is None
        if idle:
            conclude(campaign, file, as_json, remarks=["Nothing is waiting."])
            return
        prompt = Prompt(campaign, faces, quiet=as_json)
        if auto or faces is not None:
            prompt.do(questions.play_on, tactics=auto)
        if not auto:
            prompt.run()
        conclude(campaign, file, as_json, prompt.entries, prompt.remarks)
