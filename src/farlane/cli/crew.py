"""Look at the crew, its ship and its ledger."""

from pathlib import Path

import click

from farlane.cli import options
from farlane.cli.acting import looking
from farlane.cli.output import say, say_json, say_table, say_wrapped
from farlane.cli.reports import say_notes, whole
from farlane.publish.sheets import (
    CompanyList,
    MemberSheet,
    ShipSheet,
    company_lists,
    member_sheets,
)
from farlane.world.money import SUMS, LedgerEntry


@click.command()
@options.file
@options.as_json
def crew(file: Path, as_json: bool) -> None:
    """Show the crew, the ship, the stash, rivals and rumours."""
    with looking(file) as game:
        members, sheet, lists = member_sheets(game), ShipSheet(game), company_lists(game)
        ship, story_points = sheet.ship, game.company.story_points
    if as_json:
        say_json(
            {
                "members": whole([each.member for each in members]),
                **{
                    each.listing.heading.lower(): whole([row.record for row in each.rows])
                    for each in lists
                },
                "ship": whole(ship),
                "story_points": story_points,
            }
        )
        return
    for member in members:
        _say_member(member)
    say(f"{ship.name}, {ship.type or 'ship'}", bold=True)
    say(f"  {' · '.join([f'Hull {ship.hull}/{ship.base_hull}', *sheet.features])}")
    say_wrapped(", ".join(sheet.components), "  ")
    say_notes(ship, "  ")
    say(f"Story points: {story_points}")
    for each in lists:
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


@click.command()
@options.file
@options.as_json
def ledger(file: Path, as_json: bool) -> None:
    """List every change of credits and debt, with its reason."""
    with looking(file) as game:
        entries, company, unit = game.records.all(LedgerEntry), game.company, game.book.unit
    if as_json:
        lines = [whole(e) | {key: unit.number(getattr(e, key)) for key in SUMS} for e in entries]
        say_json({key: unit.number(getattr(company, key)) for key in SUMS} | {"entries": lines})
        return
    rows = [
        (
            f"#{e.id}",
            e.day,
            *(f"{unit.number(n):+,}" if (n := getattr(e, k)) else "" for k in SUMS),
            e.reason,
        )
        for e in entries
    ]
    totals = ("", "", *(unit.figure(getattr(company, key)) for key in SUMS), "Now")
    say_table(["", ">Day", ">Credits", ">Debt", ">On the ship", "Reason"], [*rows, totals])
