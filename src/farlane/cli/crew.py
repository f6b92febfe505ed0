"""Look at the crew, its ship and its ledger."""

from pathlib import Path

import click

from farlane.cli import options
from farlane.cli.acting import looking
from farlane.cli.output import say, say_json, say_table, say_wrapped
from farlane.cli.reports import say_notes, whole
from farlane.world.crew import SKILLS, STATS, Item, Member, Rival, Rumour
from farlane.world.money import SUMS, LedgerEntry
from farlane.world.sea import Sailing


@click.command()
@options.file
@options.as_json
def crew(file: Path, as_json: bool) -> None:
    """Show the crew, the ship, the stash, rivals and rumours."""
    with looking(file) as game:
        members, ship, company = game.records.all(Member), game.ship, game.company
        stash, rivals = game.records.all(Item), game.records.all(Rival)
        rumours = game.records.all(Rumour)
        drive = [] if game.records.get(Sailing) else [f"{ship.drive} drive"]
    if as_json:
        lists = {"members": members, "stash": stash, "rivals": rivals, "rumours": rumours}
        say_json(
            {k: whole(v) for k, v in lists.items()}
            | {"ship": whole(ship), "story_points": company.story_points}
        )
        return
    for member in members:
        _say_member(member)
    say(f"{ship.name}, {ship.type or 'ship'}", bold=True)
    say(f"  {' · '.join([f'Hull {ship.hull}/{ship.base_hull}', *drive, *ship.traits])}")
    say_wrapped(", ".join(c.name + " (destroyed)" * (not c.working) for c in ship.components), "  ")
    say_notes(ship, "  ")
    say(f"Story points: {company.story_points}")
    say_wrapped(f"Stash: {', '.join(i.name + ' (broken)' * i.broken for i in stash) or 'empty'}")
    for rival in rivals:
        say_wrapped(f"Rival: {rival.name}. {rival.grudge}")
    for rumour in rumours:
        say_wrapped(f"Rumour #{rumour.id}: {rumour.text}")


def _say_member(member: Member) -> None:
    state = {
        "leader": member.leader,
        member.station: member.station != "none",
        f"healing for {member.healing}": member.healing,
        "dead": member.dead,
    }
    about = [member.species, member.background, member.calling, member.motivation]
    say(
        f"{member.name}{''.join(f' · {word}' for word, holds in state.items() if holds)}", bold=True
    )
    say_wrapped(" · ".join(filter(None, about)), "  ")
    scores = (*STATS, *SKILLS, "stamina", "experience")
    say_wrapped(", ".join(f"{s.capitalize()} {getattr(member, s)}" for s in scores), "  ")
    say_wrapped(", ".join(member.weapons + member.gear), "  ")
    say_notes(member, "  ")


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
