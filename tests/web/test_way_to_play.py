"""A table that sets out without saying how it plays."""

import re

from support.campaigns import with_style
from support.commands import document, farlane
from support.pages import Pages


def fly_to_birch(file):
    """With the fields of the page's own button."""
    pages = Pages(file)
    form = re.search(r'action="do/fly".*?</form>', pages.get(at="1,2").text, re.DOTALL)[0]
    pages.do("fly", **dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)))


def test_flying_without_choosing_begins_a_turn_and_undo_asks_again(sector):
    with_style(sector, None)
    assert "Flying begins turn 1" in Pages(sector).get(at="1,2").text
    fly_to_birch(sector)
    assert document("status", sector)["turn"] == 1
    farlane("undo", sector)
    assert "How do you want to play?" in Pages(sector).get().text


def test_a_page_from_before_the_choice_does_not_overrule_it(sector):
    Pages(sector).do("fly", path="1,1 1,2", style="turns")
    status = document("status", sector)
    assert (status["place"], status["turn"]) == ("Birch", 0)


def test_a_saved_campaign_is_not_put_on_turns_by_setting_out(saved):
    file = saved.campaign("job-find")
    farlane("play", file, "--stop")
    page = Pages(file).get().text
    assert "How do you want to play?" in page and "Play turn" in page
    assert 'type="hidden" name="style" value="turns"' not in page
