"""Campaigns, exports and packs saved in a released format open whole in every later release."""

import json
import lzma
import os
import shutil
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from farlane.campaign import upgrading
from farlane.campaign.agenda import Agenda
from farlane.campaign.database import FORMAT_VERSION
from support import released
from support.campaigns import as_an_ordinary_user, game_in, players_see
from support.commands import document, farlane, refusal, run
from support.keepsakes import contents, lost_from
from support.pages import Pages
from support.stored_shape import FIXTURES, pinned

# Each of these is played within the action that makes it, so no saved campaign can hold one.
NEVER_WAITING = {
    "call-off",
    "deck.aftermath",
    "fight.stage",
    "pirates.move",
    "sea.meet",
    "sea.reach",
    "sea.set-sail",
    "sea.wormhole",
    "trip.set-out",
    "turn.start",
}


# What follows in these takes the computer's dice in another order, or casts no hidden rival.
OTHER_DICE = ("sea-watch", "trip-roll-destination", "deck-skirmish", "event-ruling")
# In these, default tactics now talk to pirates whom they once fought.
OTHER_TACTICS = ("pirates-raid", "trip-regroup")


def format_of(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def undo_everything(file):
    while run("undo", file).exit_code == 0:
        pass


def without_revision(told):
    return {**told, "status": {**told["status"], "revision": None}}


@pytest.mark.parametrize(
    "kept",
    sorted(FIXTURES.glob("format-*/*.farlane.xz")),
    ids=lambda p: f"{p.parent.name}-{p.stem}",
)
def test_a_played_campaign_opens_whole_plays_on_and_undoes_to_its_start(kept, tmp_path):
    file = tmp_path / kept.stem
    file.write_bytes(lzma.decompress(kept.read_bytes()))
    then = json.loads(lzma.decompress(kept.with_name(f"{file.stem}.json.xz").read_bytes()))
    assert lost_from(then, contents(file)) == []
    assert document("check", file)["ok"]

    assert document("redo", file)["credits"] == then["status"]["credits"] + 5
    assert then["status"]["waiting"] and document("play", file, "--auto")["waiting"] is None
    farlane("export", file, "--format", "report", "-o", tmp_path / "report.html")
    assert "data:image" in (tmp_path / "report.html").read_text("utf-8")
    undo_everything(file)
    assert (len(document("log", file)), document("status", file)["day"]) == (1, 0)


def test_the_fixtures_wait_on_every_step_that_can_wait(saved):
    tags = {path.split("/")[1] for path in pinned(1) if path.startswith("step/")}
    waiting = {tag for name in released.WAITING for tag in saved.told(name)["waits_on"]}
    assert len(tags) == 48
    assert tags - waiting == NEVER_WAITING


@pytest.mark.parametrize("name", released.WAITING)
def test_a_waiting_campaign_opens_whole_plays_on_and_undoes_to_its_start(saved, name, tmp_path):
    file, then = saved.campaign(name), saved.told(name)
    untouched = file.read_bytes()
    assert lost_from(then["contents"], contents(file)) == []
    assert tomllib.loads(farlane("rules", file, "export")) == tomllib.loads(then["pack"]) | {
        "format": 2
    }
    with game_in(file) as game:
        assert all(frame.step for frame in game.the(Agenda).frames)
    assert "Zzsecret" not in players_see(file)
    assert file.read_bytes() == untouched

    redone = shutil.copy(file, tmp_path / "redone.farlane")
    while run("redo", redone).exit_code == 0:
        pass
    assert lost_from(then["redone"], document("status", redone)) == []

    played = {"status": document("play", file, "--auto"), "crew": document("crew", file)}
    # A migration takes ids for its own records, so those made afterwards have others.
    changed = [path for path in lost_from(then["played_on"], played) if path[-3:] != ".id"]
    assert played["status"]["waiting"] is None
    assert changed == [] or name in OTHER_DICE + OTHER_TACTICS
    assert document("check", file)["ok"]
    undo_everything(file)
    assert lost_from(without_revision(then["start"]), without_revision(contents(file))) == []


@pytest.mark.parametrize("name", [*released.WAITING[::4], *released.IMPORTED])
def test_an_export_loads_as_the_campaign_that_it_came_from(saved, name, tmp_path):
    loaded = tmp_path / "loaded.farlane"
    farlane("new", loaded, "--from", saved.folder / f"{name}.export.json")
    for file in (loaded, saved.campaign(name)):
        farlane("export", file, "--format", "json", "-o", file.with_suffix(".json"))
    assert (tmp_path / "loaded.json").read_text("utf-8") == (tmp_path / f"{name}.json").read_text(
        "utf-8"
    )


def test_the_first_action_backs_the_file_up_and_then_migrates_it(saved):
    file = saved.campaign("fight-move")
    before = contents(file)
    assert "no place" in refusal("move", file, "Nowhere at all")
    assert (format_of(file), document("backups", file)) == (1, [])
    farlane("earn", file, 1, "Salvage")
    farlane("earn", file, 1, "More")
    (backup,) = (Path(each["file"]) for each in document("backups", file))
    assert (format_of(backup), format_of(file)) == (1, FORMAT_VERSION)
    assert contents(backup) == before


def test_a_migration_that_fails_part_way_leaves_the_file_as_it_was(saved, monkeypatch):
    file = saved.campaign("fight-move")
    untouched = file.read_bytes()
    farlane("status", file)

    def full_disk(saved):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(upgrading, "_add_new_tables", full_disk)
    assert "No space" in refusal("earn", file, 1, "Salvage")
    assert file.read_bytes() == untouched


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_an_old_file_can_be_looked_at_in_a_read_only_folder(saved, file_mode):
    original, then = saved.campaign("duel-step"), saved.told("duel-step")["contents"]["status"]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(shutil.copy(original, folder))
        farlane("earn", original, 1, "So that all that is needed has been imported")
        file.chmod(file_mode)
        file.parent.chmod(0o555)
        with as_an_ordinary_user():
            assert lost_from(then, document("status", file)) == []
            assert "folder that you can write in" in refusal("earn", file, 1, "No")
        assert list(file.parent.iterdir()) == [file]
        file.parent.chmod(0o755)


def test_the_app_shows_an_old_file_unchanged_and_then_acts_on_it(saved):
    file = saved.campaign("fight-move")
    untouched, pages = file.read_bytes(), Pages(file)
    for address in ("", "journal", "rules", "set-aside", "share", "window", "as-players/"):
        assert pages.get(address).status_code == 200
    assert "job.offer" in pages.get("rules", part="standard").text
    assert file.read_bytes() == untouched
    assert pages.do("update-rules").status_code == 200
    assert "They are the newest" in pages.get("rules", part="standard").text


def test_a_campaign_in_mid_fight_takes_the_standard_keeps_its_house_rules_and_fights_on(saved):
    file, then = saved.campaign("fight-move"), saved.told("fight-move")
    assert document("rules", file, "update", "--preview")["from"] == "0.1.0"
    updated = document("rules", file, "update")
    fights = updated["fight"], then["contents"]["status"]["fight"]
    now, was = ((f["round"], [(v["name"], v["hits"]) for v in f["enemies"]]) for f in fights)
    assert now == was
    assert document("rules", file, "update", "--preview")["from"] != "0.1.0"
    assert document("rules", file, "list", "--house") == then["contents"]["rules"] != []
    assert document("play", file, "--auto")["fight"] is None


def test_a_ship_with_no_rigging_stays_adrift_until_the_standard_is_taken(saved):
    file = saved.campaign("deck-boarding")
    assert document("status", file)["adrift"]
    assert not document("rules", file, "update")["adrift"]


def test_an_old_file_s_undone_writing_is_set_aside_and_unheld_pictures_leave(saved):
    def pictures(file):
        with closing(sqlite3.connect(file)) as db:
            return db.execute("SELECT count(*) FROM pictures").fetchone()[0]

    file = saved.campaign("job-do")
    held = pictures(file)
    prose = [p["text"] for e in saved.told("job-do")["contents"]["log"] for p in e["prose"]]
    undo_everything(file)
    farlane("wait", file, 1)
    assert prose and set(prose) <= {each["text"] for each in document("set-aside", file)}
    assert pictures(file) == held - 1


@pytest.mark.parametrize("name", released.IMPORTED)
def test_an_imported_chart_s_secrets_are_mended_all_through_its_history(saved, name):
    file, then = saved.campaign(name), json.dumps(saved.told(name)["contents"]["places"])
    now = json.dumps(contents(file)["places"])
    secrets = released.marked_texts((saved.folder / released.SOURCES[name]).read_text("utf-8"))
    assert [text for text in secrets if text in then and text not in now] == []
    assert players_see(file).count("Zzopen") == 2
    while True:
        assert "Zzimported" not in players_see(file)
        if run("undo", file).exit_code:
            break


def test_a_mended_spreadsheet_s_column_opens_at_once(saved):
    file = saved.campaign("imported-sheet")
    for column in ("notes", "Who really runs it"):
        hidden = players_see(file).count("Zzimported")
        farlane("reveal", file, "column", column)
        assert players_see(file).count("Zzimported") > hidden


def test_worlds_follow_a_system_that_once_had_one_of_their_own_names(saved):
    file = saved.campaign("trip-leg")
    with closing(sqlite3.connect(file)) as db, db:
        places = "SELECT id, body FROM records WHERE kind = 'place' ORDER BY id"
        systems = dict(db.execute(places.replace("place", "system")))
        id, place = next((n, json.loads(body)) for n, body in db.execute(places) if n in systems)
        worlds = [orbit["body"]["name"] for orbit in json.loads(systems[id])["orbits"]]
        actions = db.execute("SELECT id FROM actions WHERE id > 0 AND NOT undone").fetchall()
        db.execute("DELETE FROM changes WHERE kind = 'place' AND id = ?", (id,))
        for (action,), former in zip(actions, worlds, strict=False):
            db.execute(
                "INSERT INTO changes (action, kind, id, body) VALUES (?, 'place', ?, ?)",
                (action, id, json.dumps(place | {"name": former}).encode()),
            )
    farlane("set", file, "place", place["name"], "name=Newhome")
    now = [orbit["body"]["name"] for orbit in document("show", file, "Newhome")["orbits"]]
    assert now == [name.replace(place["name"], "Newhome") for name in worlds]


def test_a_rule_pack_of_the_first_format_still_loads():
    pack = FIXTURES / "format-1" / "pack.toml"
    assert document("roll", "own.customs", "--rules", pack, "--dice", 6)["result"] == "A search"
    odds = document("odds", "transit", "--hexes", 1, "--blind", "--rules", pack)
    assert odds["outcomes"]["mishap"] == pytest.approx(15 / 36 * 21 / 36)
