"""The crew, its experience and its stash."""

from typing import Any

import click

from farlane.cli.common import campaign_command, say_notes
from farlane.cli.output import say, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.look import CrewDetail
from farlane.library.status import Status
from farlane.publish.sheets import CompanyList, MemberSheet


def _say_crew(crew: CrewDetail) -> None:
    ship, sheet = crew.ship, crew.ship_sheet
    for member in crew.member_sheets:
        _say_member(member)
    say(f"{ship.name}, {ship.type or 'ship'}", bold=True)
    say(f"  {' · '.join([f'Hull {ship.hull}/{ship.base_hull}', *sheet.features])}")
    say_wrapped(", ".join(sheet.components), "  ")
    say_notes(ship, "  ")
    say(f"Story points: {crew.story_points}")
    for each in crew.lists.values():
        _say_list(each)


def _say_member(sheet: MemberSheet) -> None:
    member = sheet.member
    say(" · ".join([sheet.name, *sheet.duties, *sheet.health]), bold=True)
    say_wrapped(" · ".join(sheet.about.values()), "  ")
    scores = sheet.scores | {"Stamina": member.stamina, "Experience": member.experience}
    say_wrapped(", ".join(f"{title} {score}" for title, score in scores.items()), "  ")
    say_wrapped(sheet.carries, "  ")
    say_notes(member, "  ")


def _say_list(listed: CompanyList) -> None:
    if listed.listing.group == "carried":
        labels = ", ".join(row.label or row.text for row in listed.rows)
        say_wrapped(f"{listed.listing.heading}: {labels or 'empty'}")
        return
    noun = listed.declared.noun.capitalize()
    for row in listed.rows:
        lead = f"{noun}: {row.name}." if row.name else f"{noun} #{row.record.id}:"
        say_wrapped(f"{lead} {row.text}")


@campaign_command(text=_say_crew)
def crew(campaign: Campaign) -> CrewDetail:
    """Show the crew, the ship, the stash, rivals and rumours."""
    return campaign.crew()


@campaign_command()
@click.argument("member")
@click.argument("score")
def advance(campaign: Campaign, **flags: Any) -> Status:
    """Spend a member's experience to raise a score by 1."""
    return campaign.advance(**flags)


@campaign_command()
def anew(campaign: Campaign, **flags: Any) -> Status:
    """Start again on the same chart, with a new crew and ship."""
    return campaign.anew(**flags)


@campaign_command()
@click.argument("verb", type=click.Choice(["buy", "sell", "give", "stow"]))
@click.argument("item")
@click.argument("member", required=False)
def stash(campaign: Campaign, **flags: Any) -> Status:
    """Buy or sell an item, give it to a member, or stow one of theirs."""
    return campaign.stash(**flags)
