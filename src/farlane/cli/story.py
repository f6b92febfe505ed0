"""People and threads."""

import click

from farlane.cli import options
from farlane.cli.common import method_command
from farlane.cli.output import say, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.story import PersonListing, ThreadListing


def _say_details(each: PersonListing | ThreadListing) -> None:
    for title, text in (each.facts | each.fields).items():
        say_wrapped(f"{title}: {text}", "  ")
    for note in each.notes:
        say_wrapped(f"Note{' (secret)' if note.secret else ''}: {note.text}", "  ")


def _say_people(people: list[PersonListing]) -> None:
    for person in people:
        say(f"{person.name} · {person.line}{' [hidden]' if person.hidden else ''}", bold=True)
        _say_details(person)
    if not people:
        say("No one yet. Add someone with: farlane add FILE person --roll")


def _say_threads(threads: list[ThreadListing]) -> None:
    for thread in threads:
        say(f"{thread.title} · {thread.kind}{' [hidden]' if thread.hidden else ''}", bold=True)
        for text in filter(None, (thread.next, thread.about)):
            say_wrapped(text, "  ")
        _say_details(thread)
    if not threads:
        say("No thread is open. Look for one with: farlane work FILE")


people = method_command(
    Campaign.people,
    click.option("--at", metavar="PLACE", help="Only the people of this place."),
    options.players,
    text=_say_people,
)
threads = method_command(
    Campaign.threads,
    click.option("--all", is_flag=True, help="Those that have ended, too."),
    options.players,
    text=_say_threads,
)
take_on = method_command(
    Campaign.take_on,
    click.argument("what"),
    click.argument("name"),
    click.option("--orbit", type=int, help="Of the hook's world or the base, if not the first."),
    options.auto_and_dice,
    name="take-on",
    help="""Make a thread of a hook, rumour, aim, base, feud or goal.

    \b
    farlane take-on FILE hook Regina
    farlane take-on FILE rumour 512
    farlane take-on FILE aim "The League"
    farlane take-on FILE base Regina --orbit 4
    farlane take-on FILE feud "Red Jo"
    farlane take-on FILE goal Ada
    """,
)
scene = method_command(Campaign.scene, click.argument("thread"), options.auto_and_dice)
work = method_command(Campaign.work, options.auto_and_dice)
hire = method_command(Campaign.hire, click.argument("person"))
