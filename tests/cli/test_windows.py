"""What differs on Windows, simulated."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import click.core
import pytest

from farlane.campaign.database import file_address
from farlane.cli.main import main
from support.commands import document, farlane


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\nas\games\Our reach.farlane", "file:////nas/games/Our%20reach.farlane"),
        (r"C:\Users\Zoë\50% #1.farlane", "file:///C:/Users/Zo%C3%AB/50%25%20%231.farlane"),
    ],
)
def test_a_drive_or_a_network_share_has_an_address_with_no_host(path, address):
    assert file_address(PureWindowsPath(path)) == address


@pytest.mark.skipif(os.name != "posix", reason="a local folder stands in for the server")
def test_sqlite_opens_the_address_of_a_network_share(sector):
    share = PureWindowsPath(f"/{sector}")
    assert share.drive.startswith("\\\\")
    with closing(sqlite3.connect(f"{file_address(share)}?mode=ro", uri=True)) as db:
        assert db.execute("SELECT seed FROM campaign").fetchone() == ("1",)


@pytest.mark.parametrize("text", ["~/200 miners", "~", "Owes $HOME a visit", "*"])
def test_words_are_not_read_as_paths(sector, monkeypatch, text):
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["farlane", "note", str(sector), "Alder", text])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert [note["text"] for note in document("show", sector, "Alder")["notes"]] == [text]


def test_a_file_s_name_may_still_start_at_the_home_folder(sector, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(sector.parent))
    assert "Alder" in farlane("status", f"~/{sector.name}")
