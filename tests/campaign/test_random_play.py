import pytest

from farlane.campaign.actions import crew, fleet, questions, ship, travel, turns
from farlane.campaign.check import faults
from farlane.campaign.file import open_campaign
from farlane.campaign.undo import next_title
from farlane.rules.ship.repairs import needed_repairs
from support.commands import farlane
from support.wandering import Wanderer


def records(campaign):
    return campaign.db.execute("SELECT * FROM records ORDER BY kind, id").fetchall()


def get_under_way(campaign):
    """By the rules alone: wait, signal and repair. Only a crew that is all dead starts anew."""
    for _ in range(60):
        with campaign.acting(tactics=True) as act:
            game = act.game
            if act.steps.question:
                questions.play_on(act)
            elif not game.grounded:
                return True
            elif not game.living and "no one" in game.grounded:
                crew.start_anew(act)
            elif game.port and any(member.ashore == game.port.id for member in game.living):
                fleet.fetch(act)
            elif game.port and any(repair.essential for repair in needed_repairs(game)):
                ship.repair(act)
            elif game.adrift and not game.position.signalling:
                travel.signal(act)
            else:
                turns.next_turn(act)
    return False


@pytest.mark.parametrize(
    ("chart", "size", "seed"), [("void", "6x6", 1), ("jump", "12", 2), ("aether", "6x6", 3)]
)
@pytest.mark.long
def test_a_thousand_random_actions_never_stick_and_all_undo(tmp_path, chart, size, seed):
    file = tmp_path / "random.farlane"
    farlane("new", file, "--chart", chart, "--size", size, "--seed", seed)
    with open_campaign(file) as on_disk:
        campaign = on_disk.snapshot()
    start, wanderer = records(campaign), Wanderer(campaign, seed)
    for number in range(1, 1601):
        wanderer.act()
        if number % 100 == 0:
            assert get_under_way(campaign), f"stuck after {number} actions"
    assert wanderer.done > 1000
    assert faults(campaign) == []
    while next_title(campaign.db, undone=False):
        campaign.undo()
    assert records(campaign) == start
