"""The app as a program with no terminal. tests/browser/test_bundle.py tries the built one."""

import os
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

import farlane
from farlane.web import faults
from support.desktop import Desktop
from support.pages import Pages

pytestmark = pytest.mark.skipif(os.name == "nt" or sys.platform == "darwin", reason="needs Linux")


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path, sys.executable, "-m", "farlane.cli.bundled") as made:
        made.environment["PYTHONPATH"] = str(Path(farlane.__file__).parents[1])
        (made.home / "not a first run").mkdir(parents=True)
        yield made


def test_two_clicks_at_once_make_one_app_which_quits_and_can_start_again(desktop):
    clicks = [desktop.double_click(), desktop.double_click()]
    addresses = [desktop.next_address(), desktop.next_address()]
    first, second = (urlopen(address, timeout=60).url for address in addresses)
    assert first == second
    assert urlsplit(first).path not in "".join(addresses)  # the lasting key
    assert b"Farlane has stopped" in urlopen(f"{first}quit", data=b"", timeout=60).read()
    assert [click.wait(60) for click in clicks] == [0, 0]

    killed = desktop.double_click()
    assert b"Your campaigns" in urlopen(desktop.next_address(), timeout=60).read()
    killed.kill()
    killed.wait()
    desktop.double_click()
    assert b"Your campaigns" in urlopen(desktop.next_address(), timeout=60).read()


def test_what_stops_it_from_starting_is_shown_in_the_browser(desktop, tmp_path):
    (tmp_path / "<b>.farlane").write_text("A shopping list")
    click = desktop.double_click(tmp_path / "<b>.farlane")
    page = urlopen(desktop.next_address(), timeout=60).read().decode()
    assert "Farlane could not start" in page
    assert "&lt;b&gt;.farlane" in page
    assert "Traceback" not in page
    assert click.wait(60) == 1


def test_the_details_of_a_fault_can_be_downloaded(sector):
    pages = Pages(sector)
    said = faults.message_for(ZeroDivisionError("the marker"))
    assert "the marker" not in said
    assert "ZeroDivisionError: the marker" in pages.get("/faults").text
    assert "Download the details" in pages.get("help").text
    faults.recent.clear()
    assert "Download the details" not in pages.get("help").text
    assert pages.client.get("/faults").status_code == 403
