"""What a kill leaves half written is cleared later, and nothing else ever is."""

import os
import signal
import subprocess
import sys
import tempfile
import time

import pytest

import farlane
from farlane import private_files
from farlane.campaign.folder import CampaignFolder
from farlane.formats import write_files
from farlane.formats.export_source import Export
from farlane.unfinished_files import clear_leftovers, temporary_folder, unfinished_file
from support.commands import refusal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")

KILLED_WHILE_WRITING = """
import os, sys
from pathlib import Path
from farlane.unfinished_files import temporary_folder, unfinished_file
with unfinished_file(Path(sys.argv[1])) as file, temporary_folder() as folder:
    for path in (file, Path(f"{file}-journal"), folder / "secrets.svg"):
        path.write_text("Half")
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def system_temp(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temp")
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def kill_while_writing_in(folder):
    folder.mkdir(exist_ok=True)
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, folder])
    assert killed.returncode == -signal.SIGKILL and len(leftovers(folder)) == 3


def leftovers(folder):
    return sorted(path.name for path in folder.glob(".*.unfinished*"))


def aged(path, days):
    os.utime(path, (time.time() - days * 86400,) * 2, follow_symlinks=False)


@pytest.mark.parametrize(
    ("where", "later"),
    [
        (".", lambda file: farlane.new(file.with_name("b.farlane"), blank=True)),
        (".", lambda file: farlane.open(file).earn(1, "Wages")),
        ("network.backups", lambda file: farlane.open(file).earn(1, "Wages")),
        ("network.backups", lambda file: farlane.open(file).backups(make=True)),
        ("out", lambda file: farlane.open(file).map(file.parent / "out" / "chart.svg")),
        ("out", lambda file: farlane.open(file).export(file.parent / "out", format="markdown")),
    ],
)
def test_the_next_write_there_clears_what_a_kill_left(network, system_temp, where, later):
    kill_while_writing_in(network.parent / where)
    later(network)
    assert leftovers(network.parent / where) == []


def test_the_app_clears_its_folders_and_the_pages_that_were_being_typeset(tmp_path, system_temp):
    kill_while_writing_in(tmp_path / "gone.backups")
    assert list(system_temp.rglob("secrets.svg"))
    CampaignFolder(tmp_path).clear_leftovers()
    assert leftovers(tmp_path / "gone.backups") == list(system_temp.iterdir()) == []


def test_what_is_being_written_stays_however_long_that_takes(tmp_path, system_temp):
    with unfinished_file(tmp_path) as file, temporary_folder() as folder:
        file.write_text("Half")
        for path in (*tmp_path.iterdir(), *system_temp.iterdir()):
            aged(path, 30)
        CampaignFolder(tmp_path).clear_leftovers()
        assert file.exists() and folder.stat().st_mode & 0o777 == 0o700
    assert leftovers(tmp_path) == list(system_temp.iterdir()) == []


def test_those_of_an_earlier_release_or_another_computer_are_given_a_day(tmp_path):
    names = [".0123456789ab.unfinished", ".ba9876543210.unfinished"]
    names.append(f"{names[1]}-lock-00000000")
    for days, left in ((0.9, names), (1.1, [])):
        for name in names:
            (tmp_path / name).touch()
            aged(tmp_path / name, days)
        clear_leftovers(tmp_path)
        assert leftovers(tmp_path) == left


def test_the_users_own_files_stay(tmp_path):
    for name in ("novel.unfinished", ".my-campaign.unfinished", ".0123456789ab.unfinished.txt"):
        (tmp_path / name).write_text("Mine")
    (tmp_path / ".0123456789ab.unfinished").mkdir()
    (tmp_path / ".0123456789ab.unfinished" / "notes.txt").write_text("Mine")
    (tmp_path / ".ba9876543210.unfinished-folder").symlink_to(tmp_path / ".0123456789ab.unfinished")
    before = sorted(tmp_path.rglob("*"))
    for path in before:
        aged(path, 30)
    clear_leftovers(tmp_path)
    assert sorted(tmp_path.rglob("*")) == before


def test_the_pages_of_an_export_that_was_stopped_are_not_taken_for_the_users(tmp_path, monkeypatch):
    def export(files):
        write_files.write_export(Export(files), tmp_path, folder=True)

    def write_until_last(path, data, **options):
        if path.name == "last.md":
            raise KeyboardInterrupt
        write_file(path, data, **options)

    export({"first.md": b"1", "last.md": b"1"})
    write_file = write_files.write_file
    with monkeypatch.context() as stopping:
        stopping.setattr(write_files, "write_file", write_until_last)
        for files in ({"secret.md": b"2", "first.md": b"2"}, {"other secret.md": b"3"}):
            with pytest.raises(KeyboardInterrupt):
                export(files | {"last.md": b"2"})
    export({"first.md": b"4", "last.md": b"4"})
    assert {path.name for path in tmp_path.iterdir()} == {".farlane-export", "first.md", "last.md"}


def test_half_written_tokens_go_with_the_next_private_file(tmp_path):
    (tmp_path / ".unfinished").write_text("token")
    private_files.write_private(tmp_path / "key", b"new")
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {b"new", b""}


def test_a_new_campaign_is_not_made_beside_the_journal_of_another(tmp_path):
    (tmp_path / "a.farlane-journal").write_bytes(b"Pages of an earlier campaign")
    assert "earlier campaign" in refusal("new", tmp_path / "a.farlane", "--blank")
    assert [path.name for path in tmp_path.iterdir()] == ["a.farlane-journal"]
