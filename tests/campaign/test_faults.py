"""No acknowledged action is ever lost, and each failure says what to do."""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import httpx2 as httpx
import pytest

from support.campaigns import as_an_ordinary_user
from support.commands import document, farlane, refusal, run
from support.serving import serving

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, file modes and resource limits")


def in_a_process(*words, **options):
    command = [sys.executable, "-m", "farlane", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def earn_in_the_app(base, reason):
    """As a tab does: a stale page looks again, and the user tries again."""
    while True:
        form = {"dealing": "earn", "amount": 1, "reason": reason}
        response = httpx.post(
            f"{base}do/deal",
            data={**form, "revision": httpx.get(f"{base}revision").text},
            timeout=30,
        )
        if response.status_code != 409:
            return response.raise_for_status()


@posix
@pytest.mark.long
@pytest.mark.parametrize("wish", ["actions=60", "migrations=12", "seats=40"])
def test_kills_in_the_middle_of_writes_lose_nothing(wish):
    command = [sys.executable, "-m", "support.killing", wish]
    tests = Path(__file__).parents[1]
    tally = json.loads(subprocess.run(command, capture_output=True, check=True, cwd=tests).stdout)
    assert [tally[fault] for fault in ("lost", "torn", "not_cleared", "bad_backup")] == [0] * 4
    assert tally["left_a_journal"] > tally["kills"] / 10


@posix
def test_a_full_disk_refuses_the_action_and_keeps_the_rest(network):
    import resource

    def no_more_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (network.stat().st_size,) * 2)

    full = in_a_process("note", network, "Haven", "x" * 45_000, preexec_fn=no_more_room)
    assert full.returncode == 1
    assert "room" in full.stderr and "Traceback" not in full.stderr
    assert document("show", network, "Haven")["notes"] == []
    assert document("earn", network, 1, "Room again")["credits"] == 21


@posix
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_in_a_read_only_folder_a_campaign_can_be_read_and_a_change_says_what_to_do(
    network, file_mode
):
    farlane("earn", network, 1, "So that all that is needed has been imported")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(shutil.copy(network, folder))
        file.chmod(file_mode)
        file.parent.chmod(0o555)
        with as_an_ordinary_user():
            assert "folder" in refusal("earn", file, 1, "No")
            assert document("status", file)["credits"] == 21
        file.parent.chmod(0o755)


def test_the_command_line_and_two_tabs_write_at_once_and_a_copy_has_everything(network, tmp_path):
    with serving(network) as (address,), ThreadPoolExecutor(3) as pool:
        base = f"{address}c/network/"
        tabs = [
            pool.submit(lambda n=n: [earn_in_the_app(base, f"Tab {n}") for _ in range(15)])
            for n in (1, 2)
        ]
        typed = pool.submit(lambda: [farlane("earn", network, 1, "Typed") for _ in range(15)])
        for writer in (*tabs, typed):
            writer.result()
        copy = shutil.copy(network, tmp_path / "copy.farlane")
    assert document("status", copy)["credits"] == 20 + 45
    assert document("check", copy)["ok"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "damaged or cut short"),
        (lambda data: data[:-100], "damaged or cut short"),
        (lambda data: data[:50], "damaged or cut short"),
        (lambda data: b"", "not a Farlane campaign"),
        (lambda data: b"Dear diary,\n" * 50, "not a Farlane campaign"),
        (lambda data: data[:60] + (99).to_bytes(4, "big") + data[64:], "newer Farlane"),
    ],
)
def test_a_spoilt_or_newer_file_is_refused_untouched(network, spoil, cause):
    spoilt = spoil(network.read_bytes())
    network.write_bytes(spoilt)
    for words in (["status"], ["earn", 1, "No"], ["check"], ["serve", "--no-browser", "--port", 0]):
        assert cause in refusal(words[0], network, *words[1:])
    assert network.read_bytes() == spoilt


def test_another_programs_database_is_no_campaign(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE things (name)")
    assert "not a Farlane campaign" in refusal("status", tmp_path / "other.db")


@pytest.mark.long
def test_damage_anywhere_in_a_file_gives_a_message_and_never_a_traceback(network):
    whole, random, noticed = network.read_bytes(), Random(1), 0
    for _ in range(40):
        at = random.randrange(100, random.choice([50_000, len(whole)]))
        network.write_bytes(whole[:at] + random.randbytes(300) + whole[at + 300 :])
        results = [
            run(*words) for words in (["check", network], ["log", network], ["turn", network])
        ]
        assert all(result.exit_code == 0 or "Error: " in result.stderr for result in results)
        noticed += results[0].exit_code != 0
    assert noticed > 10  # the rest fell in the middle of a table's words


def test_a_port_that_is_taken_says_what_to_do(network):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in refusal("serve", network, "--no-browser", "--port", port)


@posix
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("new a.farlane --size 99999x99999", "300 × 300"),
        ("new a.farlane --chart jump --size 20001", "20,000"),
        ("new a.farlane --from huge.txt", "20 MB"),
        ("new a.farlane --rules huge.txt", "20 MB"),
        ("write network.farlane --picture huge.txt", "20 MB"),
        ("rules network.farlane table huge.txt", "20 MB"),
        ("odds dice 999999999d999999999", "at most"),
    ],
)
def test_past_a_limit_is_refused_within_a_cap_on_memory_and_processor_time(network, words, cause):
    import resource

    def capped():
        resource.setrlimit(resource.RLIMIT_AS, (512 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    with (network.parent / "huge.txt").open("wb") as huge:
        huge.truncate(2 * 2**30)
    refused = in_a_process(*words.split(), cwd=network.parent, preexec_fn=capped)
    assert refused.returncode == 1
    assert cause in refused.stderr
