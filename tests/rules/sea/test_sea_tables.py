"""The sea's tables, against odds counted by hand from the published ones."""

import re
from fractions import Fraction

import pytest

from farlane.dice.exploring import explore
from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.odds.dice import table_odds
from farlane.rulebook.check import faults_in
from farlane.rulebook.effects import read_effect
from farlane.rulebook.phrases import fill_braces
from farlane.rulebook.standard_pack import standard
from farlane.worldgen.sea.mapping import roll_features
from support.memory import house_rules

IN_36 = {
    "terrain.alone": "Dust 3, Space 16, Nebula 10, Asteroids 6, Storm 1",
    "terrain.space": "Dust 1, Space 26, Asteroids 4, Nebula 4, Storm 1",
    "terrain.nebula": "Space 17, Asteroids 2, Nebula 16, Storm 1",
    "terrain.asteroids": "Space 15, Dust 3, Asteroids 17, Storm 1",
    "terrain.dust": "Space 14, Asteroids 5, Dust 16, Storm 1",
    "terrain.storm": "Asteroids 1, Storm 14, Space 12, Dust 5, Nebula 4",
    "features.space": (
        "Special 1, Confluence 2, Current 4, Planet 11, Wormhole 2, Starbase 1, Nothing 15"
    ),
    "features.nebula": "Current 3, Planet 5, Wormhole 2, Starbase 1, Nothing 25",
    "features.asteroids": "Special 2, Planet 4, Wormhole 2, Starbase 1, Nothing 27",
    "features.dust": "Current 1, Planet 4, Wormhole 2, Starbase 1, Nothing 28",
    "features.storm": "Special 2, Current 7, Wormhole 5, Starbase 1, Nothing 21",
    "special": "Lair 18, Derelict 12, Wormhole 6",
    "planet": "Desert 3, Ice 7, Water 6, Forest/Jungle 10, Temperate 9, Exotic 1",
    "weather": "Calm 3, Moderate 18, Fresh 9, Strong 5, Storm 1",
}


def features(terrain, open_seas=False):
    return explore(lambda source: frozenset(roll_features(terrain, standard(), source, open_seas)))


@pytest.mark.parametrize("name", IN_36)
def test_a_table_has_the_published_odds(name):
    odds = table_odds(standard().table(f"aether.{name}"))
    counted = map(str.split, IN_36[name].split(","))
    assert odds.outcomes == pytest.approx({result: int(n) / 36 for result, n in counted})


def test_a_confluence_may_add_a_special_or_a_planet():
    chances = features("space")
    assert chances[frozenset({"confluence"})] == Fraction(2, 36) * Fraction(4, 6)
    assert chances[frozenset({"confluence", "planet"})] == Fraction(2, 36) / 6
    assert chances[frozenset({"confluence", "derelict"})] == Fraction(2, 36) / 6 / 3


def test_one_of_a_nebulas_currents_may_add_a_special_or_a_starbase():
    chances = features("nebula")
    assert chances[frozenset({"current", "starbase"})] == Fraction(2, 36) / 6
    assert chances[frozenset({"current", "lair"})] == Fraction(2, 36) / 6 / 2


@pytest.mark.parametrize("terrain", ["space", "nebula", "asteroids", "dust", "storm"])
def test_a_starbase_has_a_wormhole_except_in_space_and_dust(terrain):
    wanted = 0 if terrain in ("space", "dust") else Fraction(1, 36)
    assert features(terrain).get(frozenset({"starbase", "wormhole"}), 0) == wanted


def test_open_seas_have_a_tenth_of_the_planets():
    assert features("dust", open_seas=True)[frozenset({"planet"})] == Fraction(4, 360)


def test_a_terrain_that_has_no_rule_is_refused_by_name():
    with pytest.raises(Refusal, match=r"aether\.terrain\.alone, roll 1: .* no rule for “custard”"):
        house_rules('[tables."aether.terrain.alone"]\nrows = ["Custard"]')


def test_a_follow_up_table_is_checked_too():
    with pytest.raises(Refusal, match=r"aether\.special, roll 1: .* no rule for “custard”"):
        house_rules('[tables."aether.special"]\nrows = ["Custard"]')


def test_our_own_tables_can_all_be_played():
    book, source = standard().on("aether"), SeededSource("sea")
    names = [name for name in book.tables if name.startswith("aether.")]
    assert faults_in(book, names) == []
    slots = "member leader ship place neighbour elsewhere rival person vessel captain demand look"
    slots += " portmaster fixer friend faction goods capital word name patron origin destination"
    slots = dict.fromkeys(
        f"{slots} entry fighter attacker defender weapon compartment".split(), "Someone"
    )
    for row in (row for name in names for row in book.tables[name].rows):
        assert not row.choices or not all(choice.cost for choice in row.choices)
        trials = [part.trial for part in (row, *row.choices) if part.trial]
        outcomes = [row, *row.choices, *(o for t in trials for o in (t.success, t.failure))]
        for text in (row.result, *(outcome.text for outcome in outcomes)):
            assert not re.search("[{}]", fill_braces(text, book, source, slots)), text
        for effect in (effect for outcome in outcomes for effect in outcome.effects):
            verb, argument = read_effect(fill_braces(effect, book, source, slots))
            assert verb not in ("item", "equip") or book.gear_named(argument), effect


def test_the_seas_words_stand_in_only_on_the_sea_and_give_way_to_a_house_rule():
    assert standard().on("void").table("town.event").name == "town.event"
    assert standard().on("aether").table("town.event").name == "aether.town.event"
    book = house_rules('[tables."town.event"]\nrows = ["Rain"]').on("aether")
    assert book.table("town.event").rows[0].result == "Rain"


@pytest.mark.parametrize("left_out", ["wry", "grim"])
@pytest.mark.parametrize(
    ("name", "fewest"),
    [("job.offer", 20), ("town.event", 15), ("trade.market", 12), ("rival.move", 8)],
)
def test_each_tone_has_enough_rows_on_a_table_for_ordinary_dice(name, fewest, left_out):
    table = standard().table(f"aether.{name}")
    assert sum(row.facts.get("tone") != left_out for row in table.rows) >= fewest
    assert set(table.dice.sides) <= {4, 6, 8, 10, 12, 20}


def test_the_floating_market_names_no_one_who_belongs_to_a_port():
    for row in standard().table("aether.trade.market").rows:
        if re.search("{(portmaster|fixer|friend|place)}", repr(row), re.IGNORECASE):
            assert "port" in row.facts["needs"], row.result


def test_whatever_a_row_needs_is_a_tag_that_a_port_can_have():
    book = standard()
    settings = book.table("brief.setting").rows
    tags = {"port", *(tag for row in settings for tag in row.facts.get("tags", ()))}
    for name in ("job.offer", "town.event", "trade.market", "rival.move", "landing.planet"):
        for row in book.table(f"aether.{name}").rows:
            for need in row.facts.get("needs", ()):
                assert set(need.split("|")) <= tags, row.result
