import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from farlane.campaign.actions import turns
from farlane.campaign.file import Stale, open_campaign
from support.campaigns import records_in
from support.commands import document, farlane, refusal
from support.pages import Pages


def rolls(file):
    return [
        line["roll"]["total"] for e in document("log", file) for line in e["lines"] if line["roll"]
    ]


def test_undo_goes_back_to_the_start_and_redo_to_the_end(sector):
    start = records_in(sector)
    farlane("travel", sector, "Elm", "--prefer", "fastest", "--auto")
    farlane("remove", sector, "place", "Birch")
    end = records_in(sector)
    for _ in range(2):
        farlane("undo", sector)
    assert records_in(sector) == start
    for _ in range(2):
        farlane("redo", sector)
    assert records_in(sector) == end
    assert "nothing to redo" in refusal("redo", sector)


def test_redo_brings_back_the_same_dice_and_doing_it_again_rolls_new_ones(sector):
    farlane("roll", "d1000000", "--into", sector)
    first = rolls(sector)
    farlane("undo", sector)
    assert rolls(sector) == []
    farlane("redo", sector)
    assert rolls(sector) == first
    farlane("undo", sector)
    farlane("roll", "d1000000", "--into", sector)
    assert len(rolls(sector)) == 1 and rolls(sector) != first
    assert "nothing to redo" in refusal("redo", sector)


def test_all_the_answers_at_one_prompt_are_one_step_of_undo(sector):
    farlane("set", sector, "dice", "by-hand=ship")
    farlane("travel", sector, "Cedar", "--prefer", "fastest")
    waiting = records_in(sector)
    told = farlane("play", sector, typing="9 9\n6 6\nc\n1\n")
    assert "arrives at Cedar" in told
    farlane("undo", sector)
    assert records_in(sector) == waiting


def test_a_throw_stands_when_the_rules_change_under_it(sector):
    farlane("set", sector, "dice", "by-hand=ship")
    farlane("travel", sector, "Cedar", "--prefer", "fastest")
    assert document("play", sector, "--choose", "trouble")["waiting"]["key"] == "transit.engineer"
    changed = document("rules", sector, "set", "transit.blind_throw=11")
    assert changed["waiting"]["key"] == "transit.engineer"
    assert farlane("log", sector).count("Trouble in the drive") == 1


def test_an_action_on_a_stale_revision_is_refused(sector):
    with open_campaign(sector) as campaign:
        seen = campaign.stamp
        farlane("wait", sector, 1)
        with pytest.raises(Stale), campaign.acting(seen) as act:
            turns.pass_time(act, 5)
    assert document("status", sector)["day"] == 1


def test_a_page_is_refused_when_its_file_is_replaced_by_one_played_elsewhere(network, tmp_path):
    elsewhere = shutil.copy(network, tmp_path / "elsewhere")
    farlane("earn", network, 1, "Here")
    farlane("earn", elsewhere, 2, "There")
    assert document("status", network)["revision"] == document("status", elsewhere)["revision"]
    pages = Pages(network)
    seen = pages.get("revision").text
    shutil.move(elsewhere, network)
    assert pages.do("undo", revision=seen).status_code == 409
    assert document("log", network)[-1]["title"] == "There"


def test_two_old_copies_with_the_same_revision_are_told_apart(saved):
    here = saved.campaign("job-find")
    pages = Pages(here)
    seen = pages.get("revision").text
    with closing(sqlite3.connect(here)) as db, db:
        db.execute("UPDATE actions SET title = 'Played elsewhere' WHERE id = 3")
    assert pages.do("undo", revision=seen).status_code == 409
    assert pages.do("undo").status_code == 200


def test_looking_at_a_campaign_never_changes_its_file(sector, tmp_path):
    before = sector.read_bytes()
    for command in ("status", "places", "log", "crew", "ledger", "check", "rules", "play"):
        farlane(command, sector)
    farlane("route", sector, "Alder", "Elm")
    farlane("map", sector, "-o", tmp_path / "map.svg")
    assert sector.read_bytes() == before


def test_the_same_seed_and_commands_give_the_same_campaign_under_any_hash_seed(tmp_path):
    script = (
        "import sys; from farlane.cli.main import farlane as f; file = sys.argv[1]\n"
        "f(['new', file, '--size', '5x5', '--seed', '9'], standalone_mode=False)\n"
        "for words in (['travel', '--roll'], ['turn'], ['encounter']):\n"
        "    f([*words, file, '--auto'], standalone_mode=False)"
    )
    files = [tmp_path / f"{seed}.farlane" for seed in (1, 2)]
    for file in files:
        environment = {**os.environ, "PYTHONHASHSEED": file.stem}
        subprocess.run(
            [sys.executable, "-c", script, file], env=environment, check=True, capture_output=True
        )
    assert records_in(files[0]) == records_in(files[1])
    assert document("log", files[0]) == document("log", files[1])
