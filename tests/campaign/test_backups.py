from datetime import datetime, timedelta

import pytest

from farlane.campaign import backups
from farlane.errors import Refusal
from farlane.web.player_server import PlayerServer
from support.commands import document, farlane
from support.pages import Pages

NOON = datetime(2030, 1, 20, 12)


def test_the_latest_copies_are_kept_with_one_from_each_of_a_few_earlier_days(network):
    for day in range(7):
        for minutes in (0, 5, 20, 40, 60, 80):
            backups.back_up_if_due(network, NOON + timedelta(days=day, minutes=minutes))
    kept = [f"{backup.made:%d %H:%M}" for backup in backups.backups_of(network)]
    assert kept == [
        "26 13:20",
        "26 13:00",
        "26 12:40",
        "26 12:20",
        *(f"{d} 13:20" for d in (25, 24, 23, 22)),
    ]


def test_a_copy_is_kept_after_the_clock_is_set_back(network):
    for day in range(9, -1, -1):
        backups.back_up(network, NOON + timedelta(days=day))
    assert backups.backups_of(network)[-1].made == NOON


def test_a_damaged_campaign_never_pushes_out_a_good_copy(network):
    backups.back_up(network, NOON)
    data = network.read_bytes()
    network.write_bytes(data[:40_960] + bytes(8192) + data[49_152:])
    with pytest.raises(Refusal, match="damaged"):
        backups.back_up(network, NOON + timedelta(hours=1))
    assert [path.stem for path in backups.backups_folder(network).iterdir()] == [
        "2030-01-20 12.00.00"
    ]


def test_the_app_copies_a_campaign_before_changing_it_and_restores_it_when_damaged(network):
    pages = Pages(network)
    pages.do("wait", days=9)
    network.write_bytes(network.read_bytes()[:5000])
    assert "/c/network/backups" in pages.get().text
    assert "Day 0, turn 0, at Haven" in pages.get("backups").text
    address = pages.post("restore", copy=backups.backups_of(network)[0].path.stem).json()["go"]
    assert "Haven" in pages.client.get(address).text
    assert network.stat().st_size == 5000


def test_a_deleted_campaign_can_be_put_back_with_its_backups(network):
    pages = Pages(network)
    pages.do("wait", days=9)
    pages.post("delete")
    assert not network.exists()
    pages.post("/put-back", name="network")
    assert document("status", network)["day"] == 9
    assert len(backups.backups_of(network)) == 1


def test_a_copy_is_made_and_restored_at_the_command_line(network):
    farlane("backups", network, "--make")
    farlane("wait", network, 4)
    restored = document("backups", network, "--restore", 1)["file"]
    assert (document("status", restored)["day"], document("status", network)["day"]) == (0, 4)


def test_a_downloaded_campaign_or_its_export_opens_as_another(network):
    pages = Pages(network)
    pages.do("wait", days=9)
    exported = pages.client.get(
        pages.post("export", format="json", audience="referee").json()["download"]
    )
    for name, data in (
        ("../copy.farlane", pages.get("copy").content),
        ("export.json", exported.content),
    ):
        assert pages.post("/open", files={"file": (name, data)}).is_success
    for name in ("copy", "export"):
        assert document("undo", network.with_stem(name))["day"] == 0
    assert (
        "not a Farlane campaign"
        in pages.post("/open", files={"file": ("x.txt", b"hello" * 99)}).text
    )


def test_deleting_a_shared_campaign_stops_the_sharing(network):
    broadcast = PlayerServer()
    broadcast.path = network
    Pages(network, broadcast=broadcast).post("delete")
    assert broadcast.path is None


def test_copies_made_by_hand_and_automatic_ones_do_not_push_each_other_out(network):
    backups.back_up(network, NOON)
    for minutes in range(1, 13):
        backups.back_up(network, NOON + timedelta(minutes=minutes), by_hand=True)
    assert [backup.made.minute for backup in backups.backups_of(network)] == [*range(12, 2, -1), 0]
    for hours in range(1, 7):
        backups.back_up_if_due(network, NOON + timedelta(hours=hours))
    assert sum(backup.by_hand for backup in backups.backups_of(network)) == 10


def test_a_restored_campaign_is_marked_and_a_deleted_one_is_listed_by_its_name(network):
    pages = Pages(network)
    pages.do("edit", kind="chart", id=0, **{"f.name": "The Long Reach"})
    backups.back_up(network, NOON)
    address = pages.post("restore", copy="2030-01-20 12.00.00").json()["go"]
    assert "Restored: 20 Jan at 12:00" in pages.client.get(address).text
    assert "Restored:" not in pages.get().text
    assert pages.get("/").text.count("Restored from the copy of 20 Jan at 12:00") == 1
    assert "The Long Reach" in pages.post("delete").json()["message"]
    assert "Put back The Long Reach" in pages.get("/").text
