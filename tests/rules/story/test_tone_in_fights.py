"""The narration of fights does not joke in a grim campaign, or on the day of a death."""

import re

import pytest

import farlane as library
from farlane.rulebook.standard_pack import standard
from support.commands import farlane

FIGHTS = ("fight", "deck", "duel", "pirates")
NARRATION = [
    table
    for name, table in standard().tables.items()
    if name.removeprefix("aether.").partition(".")[0] in FIGHTS and not table.eventful
]


def joking(row):
    return row.facts.get("tone") == "wry"


def sober(table):
    return [row for row in table.rows if not joking(row)]


def jokes_in(file):
    """The tables that told one, in a deck fight and three meetings with pirates."""
    farlane("deck", file, "3 boarders", "--pirates", "--auto")
    farlane("set", file, "ship", "base_hull=99", "hull=99")
    campaign = library.open(file)
    for attitude in ("extortion", "attack", "extortion"):
        campaign.encounter(attitude=attitude, auto=True)
    log = " ".join(farlane("log", file).split())
    return {
        table.name
        for table in NARRATION
        for row in filter(joking, table.rows)
        if max(re.split(r"\{.*?\}", row.result), key=len) in log
    }


def test_every_table_has_more_than_one_way_to_say_it_soberly():
    short = [t.name for t in NARRATION if any(map(joking, t.rows)) and len(sober(t)) < 2]
    assert short == []


@pytest.mark.parametrize(("tone", "jokes"), [("mixed", True), ("grim", False)])
def test_a_grim_campaign_has_no_jokes(sector, tone, jokes):
    farlane("rules", sector, "set", f"story.tone={tone}")
    assert bool(jokes_in(sector)) == jokes


def test_the_day_of_a_death_has_none_even_in_a_wry_campaign(sector, tmp_path):
    pack = tmp_path / "death.toml"
    pack.write_text('[tables."own.death"]\nrows = [{ result = "Death", effects = ["die"] }]')
    farlane("rules", sector, "import", pack)
    farlane("rules", sector, "set", "story.tone=wry")
    farlane("roll", "own.death", "--into", sector, "--apply")
    assert jokes_in(sector) == set()


def test_a_house_table_with_only_jokes_is_still_told(sector, tmp_path):
    pack = tmp_path / "jokes.toml"
    rows = '[{ result = "Stand and deliver.", facts.tone = "wry" }]'
    pack.write_text(f'[tables."pirates.hail-extortion"]\nrows = {rows}')
    farlane("rules", sector, "import", pack)
    farlane("rules", sector, "set", "story.tone=grim")
    assert "Stand and deliver." in farlane("encounter", sector, "--attitude", "extortion")
