"""An action on 100 × 100 with 10,000 journal entries, against one on a new 10 × 10."""

import shutil
import sys
from functools import partial

from bench import SCRATCH, at_most, peak_bytes, rolled_sector, seconds_each

from farlane.campaign.actions import crew, money, records, travel
from farlane.campaign.actions import turns as turns_actions
from farlane.campaign.file import open_campaign
from farlane.planner.routes import Planner, RouteRequest
from farlane.rules.travel.drives import drive_of
from farlane.world.records import Note
from support.pages import Pages


def prepared(name, side, entries=0, recruits=0):
    path = shutil.copy(rolled_sector(side), SCRATCH / f"{name}.farlane")
    with open_campaign(path) as campaign:
        campaign.db.execute("PRAGMA synchronous = OFF")  # only to set the scene quickly
        with campaign.acting() as act:
            turns_actions.set_mode(act, "pirates", "off")
            for _ in range(recruits):
                crew.roll_member(act)
        for number in range(entries):
            with campaign.acting() as act:
                money.transact(act, f"Odd job {number}", credits=1000)
    return path


def hop(act):
    """Plan and fly to a neighbour: a port if there is one, as a first landing writes its brief."""
    here, drive = act.game.position.spot, drive_of(act.game)
    safe = (to for to in drive.onward(here) if not drive.leg(here, to).throw)
    goal = max(safe, key=lambda to: act.game.place_at(to).civilised)
    travel.fly(act, Planner(act.game, RouteRequest(start=here, goal=goal)).best().path)


ACTIONS = {
    "plan and fly a leg": hop,
    "add a note": lambda act: records.write_note(act, act.game.here, None, Note("A note")),
    "earn a credit": lambda act: money.transact(act, "Wages", credits=1000),
    "play a turn": turns_actions.next_turn,
}


def do_and_undo(path, action):
    with open_campaign(path) as campaign:
        with campaign.acting(tactics=action is not turns_actions.next_turn) as act:
            action(act)
        campaign.undo()


def compare(what, small, large, limit) -> bool:
    quick, slow = seconds_each(small, large, runs=31)
    timely = at_most(f"{what}, {quick * 1000:.1f} and {slow * 1000:.1f} ms", slow / quick, limit)
    return at_most("  memory", peak_bytes(large) / peak_bytes(small), limit) and timely


def main() -> bool:
    new, old = prepared("new", 10), prepared("old", 100, entries=10_000)
    crowded = prepared("crowded", 10, recruits=45)
    met = [
        compare(name, partial(do_and_undo, new, action), partial(do_and_undo, old, action), 2)
        for name, action in ACTIONS.items()
    ]
    # A new campaign has less journal to show, so the page is set against a young one's.
    young = prepared("young", 10, entries=100)
    met.append(compare("show the play screen", Pages(young).get, Pages(old).get, 2))
    turns = (partial(do_and_undo, path, turns_actions.next_turn) for path in (new, crowded))
    met.append(compare("play a turn with a crew of 5, and of 50", *turns, 10))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
