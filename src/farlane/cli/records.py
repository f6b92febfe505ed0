"""Set, add and remove anything, write notes on it, and hide or reveal it."""

from typing import Any

import click

from farlane.campaign.record_lookup import KINDS_BY_WORD
from farlane.cli import options
from farlane.cli.common import campaign_command
from farlane.cli.output import say_table, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.crew_import import CrewPreview
from farlane.library.status import Status
from farlane.world.crew import STATS


@campaign_command("set", context_settings=options.LITERAL)
@options.what
@options.words
def set_values(campaign: Campaign, what: str, words: tuple[str, ...]) -> Status:
    """Change anything: chart, crew, ship, ledger, date or turn.

    A key that a thing doesn't have is answered with those it has. field.NAME=TEXT sets a custom
    field on it.

    \b
    farlane set FILE place Regina name=Queen blacklisted=yes at=1911
    farlane set FILE member Ada combat=+2 station=pilot "field.Eyes=grey"
    farlane set FILE ship hull=18 traits=Fuel-efficient
    farlane set FILE component Engines working=no
    farlane set FILE item "Grandfather's gun" counts-as=Rifle quantity=2
    farlane set FILE trait Frugal counts-as=Fuel-efficient
    farlane set FILE ledger credits=18 debt=4 "reason=Moving in"
    farlane set FILE entry 12 "reason=Docking fees" credits=-3
    farlane set FILE crew story-points=2
    farlane set FILE clock day=120 turn=9
    farlane set FILE chart name=Home size=12x12 backdrop=galaxy.png
    farlane set FILE enemy 1 hits=2 aimed=yes
    farlane set FILE fighter 3 stamina=4
    farlane set FILE step upkeep mode=ask position=1
    farlane set FILE play style=turns
    farlane set FILE skill Stealth name=Sneaking
    farlane set FILE dice by-hand=ship,crew odds=no ask-who=yes
    """
    return campaign.set(what, *options.assignments(words))


def _say_preview(crew: CrewPreview) -> None:
    rows = []
    for member in crew.members:
        scores = (getattr(member, stat) for stat in STATS)
        carried = ", ".join(member.weapons + member.gear)
        rows.append((member.name, member.species, *scores, member.healing or "", carried))
    if rows:
        stats = (f">{stat.capitalize()}" for stat in STATS)
        say_table(["Name", "Species", *stats, ">Healing", "Carries"], rows)
    for member in crew.members:
        marks = [mark for mark in ("leader", "dead") if getattr(member, mark)]
        notes = [f"note “{' / '.join(note.text.splitlines())}”" for note in member.notes]
        if marks or notes:
            say_wrapped(f"{member.name}: {'; '.join(marks + notes)}")
    if crew.stash:
        say_wrapped(f"Stash: {', '.join(item.label for item in crew.stash)}")
    say_wrapped("\n".join(f"Rumour: {text}" for text in crew.rumours))
    say_wrapped("\n".join([*crew.report, *crew.changes]))


@campaign_command(text=_say_preview, context_settings=options.LITERAL)
@options.what
@options.words
@click.option("--roll", is_flag=True, help="Roll a member, a whole crew, a ship or a person.")
@click.option(
    "--from", "from_", type=options.PATH, metavar="LIST", help="A crew list: text or a sheet."
)
@click.option("--replace", is_flag=True, help="The list takes the place of those aboard.")
@click.option("--preview", is_flag=True, help="Only show how the list is read.")
def add(campaign: Campaign, what: str, words: tuple[str, ...], **flags: Any) -> object:
    """Add a place, route, border, member, item or anything else.

    On a jump network, at= is a position on the drawing, such as 400,250. A crew list may have
    the ship, money and stash too. Correct how it is read with NAME.KEY=VALUE.

    \b
    farlane add FILE place Haven at=0304 kind=system
    farlane add FILE route Haven Regina
    farlane add FILE faction "The League" colour=3
    farlane add FILE border "The League" 0304 0305 Regina
    farlane add FILE member Ada combat=+1 weapons=Rifle,Blade
    farlane add FILE member --roll
    farlane add FILE crew --from crew.txt --replace
    farlane add FILE crew --from crew.txt Teek.species=Avian Jammer.use=no ship.hull=20
    farlane add FILE ship --roll
    farlane add FILE ship "Spare Key" at=Regina base-hull=30
    farlane add FILE item|rival|rumour|component NAME
    farlane add FILE person "Ida Voss" at=Regina role=surgeon attitude=friendly
    farlane add FILE person --roll at=Regina
    farlane add FILE thread "Medicine" destination=Regina deadline=40 reward=12
    farlane add FILE skill Stealth
    farlane add FILE step "Check the mail" table=d6
    """
    return campaign.add(what, *options.assignments(words), **flags)


@campaign_command(context_settings=options.LITERAL)
@options.what
@click.argument("names", nargs=-1)
@click.option("--note", type=int, metavar="N", help="Remove only its note with this number.")
def remove(campaign: Campaign, what: str, names: tuple[str, ...], **flags: Any) -> Status:
    """Delete something. Undo brings it back.

    \b
    farlane remove FILE place Haven
    farlane remove FILE route Haven Regina
    farlane remove FILE border 0304 0305
    farlane remove FILE skill Stealth
    farlane remove FILE member Ada --note 2
    """
    return campaign.remove(what, *names, **flags)


@campaign_command(context_settings=options.LITERAL)
@click.argument("place")
@click.argument("text")
@click.option("--secret", is_flag=True, help="For the referee alone.")
@click.option(
    "--on", type=click.Choice(list(KINDS_BY_WORD)), default="place", help="What PLACE names."
)
def note(campaign: Campaign, **flags: Any) -> Status:
    """Add a note, in Markdown, to a place or anything else.

    \b
    farlane note FILE Regina "The duke owes us" --secret
    farlane note FILE Ada "Afraid of cats" --on member
    farlane note FILE Regina:Jenghe "Tolls" --on route
    """
    return campaign.note(**flags)


_what_to_disclose = options.together(
    options.what,
    click.argument("names", nargs=-1),
    click.option("--fact", multiple=True, help="Only this fact or custom field of it."),
    click.option("--note", type=int, metavar="N", help="Only its note with this number."),
)


@campaign_command()
@_what_to_disclose
def hide(campaign: Campaign, what: str, names: tuple[str, ...], **flags: Any) -> Status:
    """Keep a place, or anything else, from the players."""
    return campaign.hide(what, *names, **flags)


@campaign_command()
@_what_to_disclose
def reveal(campaign: Campaign, what: str, names: tuple[str, ...], **flags: Any) -> Status:
    """Show the players a place, a fact, a note or a spreadsheet's column.

    \b
    farlane reveal FILE place Regina --fact description
    farlane reveal FILE column Notes
    """
    return campaign.reveal(what, *names, **flags)
