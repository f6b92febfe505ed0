"""Many players' phones run Safari, so its engine plays too."""

import os

import pytest

import farlane
from support.serving import serving
from support.webkit import webkit, webkit_browser


@pytest.fixture(scope="module")
def safari():
    if not webkit_browser():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("WebKit was not found; install webkit2gtk-driver and xvfb")
    with webkit() as window:
        yield window


def test_a_seat_follows_throws_edits_and_writes_in_webkit(safari, shared):
    safari.open(shared.ada.link, 390)
    safari.find("#viewer svg", "Birch")
    shared.campaign.haggle()
    safari.find(".yours", "Your throw")
    assert safari.fits_its_width()
    safari.find("[name=faces]").send_keys("6 5")
    safari.press("Use my dice")
    safari.find("#feed", "By Ada’s player")
    assert shared.campaign.log()[-1].lines[0].roll.faces == (6, 5)

    safari.press("Sheet", "#tabs a")
    safari.press("Edit your sheet", "summary")
    safari.find("[name='f.calling']").send_keys("Cook")
    safari.press("Save")
    safari.press("Notebook", "#tabs a")
    safari.find("textarea").send_keys("Buy salt")
    safari.press("Add to the notebook")
    safari.find(".note", "Buy salt")
    assert shared.campaign.crew().members[0].calling == "Cook"
    assert safari.fits_its_width() and not safari.faults()


def test_a_whole_turn_is_played_in_webkit(safari, tmp_path):
    campaign = farlane.new(tmp_path / "reach.farlane", size="6x6", seed=7)
    began = campaign.status().place
    with serving(campaign.path) as (address,):
        safari.open(address, 1400)
        safari.find("#viewer svg", began)
        safari.press("Turn by turn")
        safari.press("Play turn 1")
        safari.press("Make for", ".question .option")
        while campaign.status().waiting:
            if safari.all(".question button", "Play to the end"):
                safari.press("Play to the end")
            else:
                safari.press("", ".question > .options .option, .question .primary")
        safari.find("button", "Play turn 2")
        status = campaign.status()
        safari.find("#feed", status.place)
        assert status.turn == 1 and status.place != began and not safari.faults()
