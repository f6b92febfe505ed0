import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from farlane.campaign.file import open_campaign
from farlane.campaign.json_export import is_json_export, restore, to_json
from farlane.errors import Refusal
from farlane.publish.players_json import players_json
from support.commands import farlane

_NOT_THE_INDEX = "type = 'table' AND name NOT LIKE 'search%'"


def archive_of(file):
    with open_campaign(file) as campaign:
        return to_json(campaign)


def everything_in(file):
    with closing(sqlite3.connect(file)) as db:
        tables = db.execute(f"SELECT name FROM sqlite_master WHERE {_NOT_THE_INDEX}").fetchall()
        rows = {name: set(db.execute(f"SELECT * FROM {name}")) for (name,) in tables}
        # Each file has a stamp of its own.
        return rows | {"campaign": set(db.execute("SELECT seed, revision, last_id FROM campaign"))}


def test_nothing_is_lost_not_even_a_waiting_question_or_a_redo(played, tmp_path):
    file = shutil.copy(played, tmp_path / "first.farlane")
    farlane("encounter", file)
    farlane("earn", file, "5", "Salvage")
    farlane("undo", file)
    data = archive_of(file)
    restore(data, tmp_path / "second.farlane")
    assert b'"question":{' in data
    assert everything_in(tmp_path / "second.farlane") == everything_in(file)
    assert archive_of(tmp_path / "second.farlane") == data


@pytest.mark.parametrize(
    "resave",
    [
        lambda whole: json.dumps(whole, indent=4, sort_keys=True).encode("utf-8-sig"),
        lambda whole: json.dumps(dict(reversed(whole.items()))).encode("utf-16"),
    ],
)
def test_an_export_that_another_tool_saved_again_still_loads(played, tmp_path, resave):
    data = resave(json.loads(archive_of(played)))
    assert is_json_export(data[:4096])
    restore(data, tmp_path / "again.farlane")
    assert farlane("log", tmp_path / "again.farlane") == farlane("log", played)


@pytest.mark.parametrize("head", [b"", b"Hex,Name", b'{"sector": {}}', b"\xff\xfe\x00", b"SQLite"])
def test_other_files_are_not_archives(head):
    assert not is_json_export(head)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: data.replace(b'"format_version": ', b'"format_version": 9'), "newer"),
        (lambda data: data.replace(b'"kind":"member"', b'"kind":"cat"'), "unknown kind"),
        (lambda data: data.replace(b'"base_hull":', b'"hul":'), "ship numbered 0"),
        (lambda data: data.replace(b'"credits":-1000', b'"credits":-2000'), "does not add up"),
        (lambda data: data.replace(b"image/png", b"text/html"), "damaged"),
        (lambda data: data.replace(b'"data":"iVBOR', b'"data":"iVBOS'), "picture"),
    ],
)
def test_a_spoilt_export_is_refused_and_leaves_no_file(played, tmp_path, spoil, cause):
    with pytest.raises(Refusal, match=cause):
        restore(spoil(archive_of(played)), tmp_path / "new.farlane")
    assert not list(tmp_path.iterdir())


def test_the_players_copy_has_no_secrets_and_is_no_campaign(played, exported, tmp_path):
    data = exported(players_json, played, players=True)
    assert b"We *landed*." in data
    assert len(json.loads(data)["pictures"]) == 1
    assert not [word for word in (b"SECRET", b"424242", b'"hook"', b"other_side") if word in data]
    assert is_json_export(data[:4096])
    with pytest.raises(Refusal, match="players' copy"):
        restore(data, tmp_path / "new.farlane")
