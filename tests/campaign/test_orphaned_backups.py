"""Backups of a campaign whose file has vanished or been renamed."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import httpx2 as httpx
import pytest

from farlane.campaign import backups
from farlane.campaign.backups import all_backups_of
from support.commands import document, farlane, refusal
from support.pages import Pages
from support.serving import serving

NOON = datetime(2020, 1, 20, 12)
STAMP = "2020-01-20 12.00.00"

either_way = pytest.mark.parametrize("alone", [False, True], ids=["folder", "one file"])


@pytest.fixture(params=["network", "St. Ives [v1.2]"])
def played(request, network):
    """Copied on day 0, and now on day 4."""
    file = network.rename(network.with_name(f"{request.param}.farlane"))
    backups.back_up(file, NOON)
    farlane("wait", file, 4)
    return file


def renamed(file):
    return file.rename(file.with_name(f"{file.stem} (conflicted copy).farlane"))


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def link(page, words):
    return re.search(f'href="([^"]*)">{re.escape(words)}', page.text)[1]


@either_way
def test_the_backups_of_a_file_that_is_gone_are_listed_and_restored(played, alone):
    pages = Pages(played, alone)
    played.unlink()
    page = pages.client.get(link(pages.get(), "See this campaign’s backups"))
    assert page.status_code == 200
    assert "file is gone" in page.text
    assert "Day 0, turn 0, at Haven" in page.text
    assert not re.search("Make a copy|Back to the campaign|none yet", page.text)
    assert "Haven" in pages.client.get(pages.post("restore", copy=STAMP).json()["go"]).text
    assert len(backups.backups_of(played)) == 1


def test_they_are_found_from_the_first_page_after_a_restart(played):
    assert "is gone" not in Pages(played).get("/").text
    played.unlink()
    pages = Pages(played)
    assert STAMP in pages.client.get(link(pages.get("/"), f"Backups of {played.stem}")).text


def test_serving_a_file_that_is_gone_opens_its_backups(network):
    backups.back_up(network, NOON)
    network.unlink()
    with serving(network) as (root,):
        assert STAMP in httpx.get(root, follow_redirects=True).text
    assert "no campaign" in refusal("serve", network.with_stem("typo"), "--port", 0, "--no-browser")


@either_way
def test_a_gone_file_with_no_backups_promises_none(network, alone):
    pages = Pages(network, alone)
    network.unlink()
    assert "No backups are kept" in pages.get("backups").text
    assert pages.post("restore", copy=STAMP).status_code == 422
    assert "no backups" in refusal("backups", network, "--make")
    assert not list(network.parent.iterdir())


def test_a_campaign_deleted_in_the_app_is_said_to_be_under_deleted(network):
    pages = Pages(network)
    pages.post("delete")
    assert "put it back" in pages.get("backups").text


def test_an_app_on_one_file_offers_no_other_campaigns_backups(network, sector):
    backups.back_up(sector, NOON)
    sector.unlink()
    pages = Pages(network, alone=True)
    assert pages.get("/c/sector/backups").status_code == 404
    assert pages.post("/c/sector/restore", copy=STAMP).status_code == 422


@either_way
def test_a_renamed_campaign_has_its_old_copies_and_looking_changes_nothing(played, alone):
    old_pages, new = Pages(played, alone), renamed(played)
    farlane("set", new, "place", "Haven", "name=Harbour")
    backups.back_up(new, NOON)
    before, pages = everything_in(new.parent), Pages(new, alone)
    assert f"Made under the name “{played.stem}”" in pages.get("backups").text
    assert new.name in old_pages.get("backups").text
    assert "Under the name" in farlane("backups", new)
    pages.get("/")
    assert everything_in(new.parent) == before
    # The two copies were made in the same second, so the name tells them apart.
    for name, place in ((played.stem, "Haven"), ("", "Harbour")):
        address = pages.post("restore", copy=STAMP, earlier_name=name).json()["go"]
        assert place in pages.client.get(f"{address}window").text


def test_the_command_line_lists_and_restores_under_either_name(played):
    new = renamed(played)
    assert re.search(f"is gone.*{re.escape(new.name)}", farlane("backups", played), re.DOTALL)
    assert "cannot be copied" in refusal("backups", played, "--make")
    for file in (played, new):
        assert len(document("backups", file)) == 1
        assert document("status", document("backups", file, "--restore", 1)["file"])["day"] == 0


def test_old_copies_are_never_thinned_even_by_a_campaign_that_takes_the_name(played, sector):
    (old,) = backups.backups_of(played)

    def play_for_days(file):
        for day in range(1, 12):
            backups.back_up(file, NOON + timedelta(days=day))
        assert len(all_backups_of(file)) == 8 + 1
        assert old.path.exists()

    play_for_days(renamed(played))
    play_for_days(sector.rename(played))


def test_only_orphaned_copies_of_the_same_campaign_are_claimed(played, sector):
    twin = played.with_name("twin.farlane")
    shutil.copy(played, twin)
    assert not all_backups_of(twin)
    other_ending = played.rename(played.with_suffix(".db"))
    assert (len(all_backups_of(other_ending)), len(all_backups_of(twin))) == (1, 0)
    other_ending.unlink()
    (backups.backups_folder(played) / "2020-01-21 12.00.00.farlane").write_bytes(b"Not a campaign")
    assert len(all_backups_of(twin)) == 1
    assert not all_backups_of(sector)  # it has the same seed


def test_a_renamed_campaign_is_recognised_in_another_format(played):
    new = renamed(played)
    with closing(sqlite3.connect(new)) as db:
        db.executescript("PRAGMA user_version = 99; UPDATE actions SET title = 'in new words'")
    assert len(document("backups", new)) == 1


def test_a_renamed_file_too_damaged_to_recognise_is_told_of_the_backups_beside_it(played):
    new = renamed(played)
    new.write_bytes(b"")
    assert played.name in farlane("backups", new)
