"""No library's own words reach a user."""

import re

import pytest

import farlane
from farlane import limits
from support.commands import run
from support.pages import Pages

JARGON = re.compile(r"Expected|Invalid|Object |enum|`|>=|<=|\$\.|column \d")


def test_a_point_with_no_name_is_given_one(tmp_path):
    campaign = farlane.new(tmp_path / "blank.farlane", chart="jump", blank=True)
    assert Pages(campaign.path).do("add-place", spots="50,50", **{"f.name": " "}).is_success
    assert campaign.status().place == "Point 1"


@pytest.mark.parametrize(
    ("pack", "words"),
    [
        ("[transit]\ndays = 'many'", "must be a whole number"),
        ("[transit]\ndays = -4", "must be at least"),
        ("[skills]\ndice = 'lots'", "lots"),
        ("[triggers.x]\ntitle = 'X'", "lacks the key “when”"),
        ("[triggers.x]\ntitle = 'X'\nwhen = 'noon'\ntable = 'a'", "“when” cannot be “noon”"),
        ("[fight]\nshoot better\n", "line 2, “shoot better”"),
        ("[fight]\n[fight]\n", "already set"),
        ("name = [", "never closed"),
    ],
)
def test_a_faulty_pack_is_refused_in_plain_words(network, pack, words):
    refusal = Pages(network).do("import-pack", text=pack).text
    assert words in refusal
    assert not JARGON.search(refusal)


def test_a_damaged_file_or_an_overlong_form_is_refused_in_plain_words(network):
    pages = Pages(network)
    export = b'{"format": "farlane", "format_version": "two"}'
    foundry = '{"name": "Loot", "formula": "1d2", "results": [{"range": "x", "text": 4}]}'
    for response in (
        pages.post("/open", files={"file": ("x.json", export)}),
        pages.post("preview/table", text=foundry),
    ):
        assert response.status_code == 422
        assert not JARGON.search(response.text)
    long = pages.do("write", files={"picture": ("", b"")}, text="x" * 3_000_000)
    assert long.text == "Text may have 50,000 characters, not 3,000,000."
    unread = pages.do("write", files={"picture": ("", b"")}, text="x" * (limits.FILE_BYTES + 1))
    assert "Shorten it" in unread.text


def test_the_command_line_says_what_an_argument_must_be(network):
    assert "DAYS must be a whole number." in run("wait", network, "soon").stderr
    assert "--last must be a whole number from 1 to" in run("log", network, "--last", 0).stderr
    assert "must be void, jump or aether." in run("new", network, "--chart", "flat").stderr
