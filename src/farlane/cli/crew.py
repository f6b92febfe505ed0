"""The crew, its experience and its stash."""

import click

from farlane.cli import options
from farlane.cli.common import method_command, say_notes
from farlane.cli.output import say, say_table, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.crew import CrewDetail
from farlane.library.status import ThrowChance
from farlane.publish.sheets import CompanyList, ItemLine, ListRow, MemberSheet, ShipSheet
from farlane.wording import percent


def _say_crew(crew: CrewDetail) -> None:
    for member in crew.member_sheets:
        _say_member(member)
    for sheet in (crew.ship_sheet, *crew.laid_up_sheets):
        _say_ship(sheet)
    say(f"Story points: {crew.story_points}")
    for each in crew.lists.values():
        _say_list(each)


def _say_ship(sheet: ShipSheet) -> None:
    ship, laid_up = sheet.ship, f" · laid up at {sheet.place}" if sheet.laid_up else ""
    say(f"{ship.name}{ship.type and ', '}{ship.type}{laid_up}", bold=True)
    say(f"  {' · '.join([f'Hull {ship.hull}/{ship.base_hull}', *sheet.features])}")
    say_wrapped(", ".join(sheet.components), "  ")
    held = ", ".join(c.label + (" [hidden]" if c.cargo.hidden else "") for c in sheet.cargo)
    say_wrapped(f"Hold: {sheet.hold}{held and ' · '}{held}", "  ")
    say_notes(ship, "  ")


def _say_member(sheet: MemberSheet) -> None:
    member = sheet.member
    say(" · ".join([sheet.name, *sheet.duties, *sheet.health]), bold=True)
    say_wrapped(" · ".join(sheet.about.values()), "  ")
    scores = sheet.scores | {"Stamina": member.stamina, "Experience": member.experience}
    say_wrapped(", ".join(f"{title} {score}" for title, score in scores.items()), "  ")
    say_wrapped(", ".join(map(_item_words, sheet.items)), "  ")
    say_notes(member, "  ")


def _item_words(line: ItemLine) -> str:
    remarks = "; ".join(filter(None, (line.does, "hidden" if line.item.hidden else "")))
    return f"{line.label} [{remarks}]" if remarks else line.label


def _say_list(listed: CompanyList) -> None:
    if listed.listing.group == "carried":
        labels = ", ".join((row.label or row.text) + _mark(row) for row in listed.rows)
        say_wrapped(f"{listed.listing.heading}: {labels or 'empty'}")
        return
    noun = (listed.listing.only or listed.declared.noun).capitalize()
    for row in listed.rows:
        lead = f"{noun}: {row.name}." if row.name else f"{noun} #{row.record.id}:"
        say_wrapped(f"{lead} {row.text}{_mark(row)}")


def _mark(row: ListRow) -> str:
    return " [hidden]" if row.record.hidden else " [secret]" if row.secret else ""


def _say_chances(chances: list[ThrowChance]) -> None:
    if chances:
        say_table(["Member", ">Chance"], [(each.name, percent(each.chance)) for each in chances])
    else:
        say("No one is fit to throw.")


_TERMS = options.together(
    click.argument("score"),
    click.option("--modifier", type=int, default=0, metavar="N", help="Added to the throw."),
    click.option("--target", type=int, metavar="N", help="[default: the rules' own]"),
)

throw = method_command(
    Campaign.throw,
    _TERMS,
    click.option("--by", metavar="MEMBER", help="Who throws."),
    click.option("--secret", is_flag=True, help="Keep it from the players."),
    options.dice,
)
chances = method_command(Campaign.chances, _TERMS, text=_say_chances)
crew = method_command(
    Campaign.crew, text=_say_crew, help="Show the crew, the ship, the stash, rivals and rumours."
)
advance = method_command(Campaign.advance, click.argument("member"), click.argument("score"))
anew = method_command(Campaign.anew)
stash = method_command(
    Campaign.stash,
    click.argument("verb", type=click.Choice(["buy", "sell", "give", "stow"])),
    click.argument("item"),
    click.argument("member", required=False),
    click.option("--quantity", type=click.IntRange(1, 9999), default=1, help="How many of it."),
)
