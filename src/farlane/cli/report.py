"""The story so far, and editing the play report."""

import click

from farlane.cli import options
from farlane.cli.common import campaign_command, method_command
from farlane.cli.output import say, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.report import ChapterListing, Recap


def _say_recap(so_far: Recap) -> None:
    from farlane.publish.report.recap import HEADINGS

    say_wrapped(so_far.where)
    for part, heading in HEADINGS.items():
        if lines := getattr(so_far, part):
            say(f"\n{heading}", bold=True)
            say_wrapped("\n".join(lines), "  ")


recap = method_command(
    Campaign.recap,
    click.option("--players", is_flag=True, help="Leave out everything secret."),
    text=_say_recap,
)


def _say_chapters(listed: list[ChapterListing]) -> None:
    for chapter in listed:
        say(f"{chapter.number}. {chapter.title}", bold=True)
        say(f"   {chapter.setting}")
        for scene in chapter.scenes:
            title = ": ".join(filter(None, (scene.setting, scene.title)))
            say(f"   {scene.key:<8} {'(cut) ' if scene.cut else ''}{title}")


chapters = method_command(Campaign.chapters, text=_say_chapters)


@campaign_command()
@click.argument("scenes", nargs=-1, required=True)
@click.option("--put-back", is_flag=True, help="Tell them in the report again.")
def cut(campaign: Campaign, scenes: tuple[str, ...], put_back: bool) -> object:
    """Leave scenes out of the play report. They stay in the journal.

    Give their numbers, such as 12.3, as “chapters” lists them.
    """
    return campaign.cut(*scenes, put_back=put_back)


retitle = method_command(
    Campaign.retitle,
    click.argument("chapter", type=click.IntRange(0, 10**9 - 1)),
    click.argument("title", default=""),
    context_settings=options.LITERAL,
)
