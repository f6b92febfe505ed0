"""Troubles and secrets that are made of parts."""

import re

import pytest

from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.rulebook.phrases import phrase
from farlane.rulebook.standard_pack import standard
from farlane.world.systems import System
from farlane.worldgen import system_editor
from farlane.worldgen.row_parts import PART
from farlane.worldgen.system_parts import Where
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.trait_forms import traits
from farlane.worldgen.traits import tags_of
from support.memory import game_of, house_rules

FLOODS = """
[tables."society.trouble"]
rows = [{ result = "{Trouble.who} %s {trouble.what}.", facts = { tags = ["amber"] } }]
[tables."trouble.who"]
rows = [
    { result = "the divers", facts = { needs = ["seas"], tags = ["diving"] } },
    { result = "the drovers", facts = { never = ["seas"] } },
]
[tables."trouble.what"]
rows = [
    { result = "{1d6+1} pearls", facts = { needs = ["diving"] } },
    { result = "the herd", facts = { never = ["diving"] } },
]
"""
SEAS = ("Seas", "Oceans", "World ocean")


def roller_for(book):
    return TableRoller(book, SeededSource())


def main_worlds(sector):
    return [system.main_world for system in sector.systems.values()]


def capital(game):
    system = next(s for s in game.records.all(System) if s.main_world.water in SEAS and s.society)
    return Where(system.id, orbit=system.main_orbit)


def trouble_at(game, where):
    return game.records.get(System, where.place).society.trouble


def test_each_part_fits_its_world_and_the_part_before(rolled):
    seen = set()
    for world in main_worlds(rolled(book=house_rules(FLOODS % "have lost"))):
        if world.society:
            wet = world.water in SEAS
            told = (
                r"The divers have lost [2-7] pearls\." if wet else "The drovers have lost the herd."
            )
            assert re.fullmatch(told, world.society.trouble)
            seen.add(wet)
    assert seen == {True, False}


def test_a_trouble_goes_only_when_one_of_its_parts_no_longer_fits(rolled):
    rules = FLOODS % "have lost"
    game = game_of(*rolled(book=house_rules(rules)).records, rules=rules)
    where = capital(game)
    before = trouble_at(game, where)
    system_editor.set_trait(game, where._replace(society=True), "custom", "Hats", SeededSource())
    assert trouble_at(game, where) == before
    system_editor.set_trait(game, where, "water", "Lakes", SeededSource())
    assert trouble_at(game, where) == "The drovers have lost the herd."


def test_a_reworded_plot_keeps_its_trouble_and_its_meaning(rolled):
    sector = rolled(book=house_rules(FLOODS % "have lost"))
    game = game_of(*sector.records, rules=FLOODS % "cannot find")
    where = capital(game)
    before = trouble_at(game, where)
    system = system_editor.set_trait(game, where, "minerals", "Ordinary", SeededSource())
    assert trouble_at(game, where) == before
    assert "amber" in tags_of(system.main_world, "terrestrial", roller_for(game.book))


def test_a_trouble_is_rerolled_whole_and_no_plot_is_offered_with_its_gaps(usual):
    game = game_of(*usual[0].records)
    where = capital(game)._replace(society=True)
    seen = set()
    for seed in range(6):
        system_editor.reroll_trait(game, where, "trouble", SeededSource(seed))
        seen.add(trouble_at(game, where))
    options = next(trait.options for trait in traits(game, where) if trait.key == "trouble")
    assert len(seen) == 6 and options
    assert not [text for text in (*seen, *options) if "{" in text]


@pytest.mark.parametrize("table", ["hook.secret", "society.trouble"])
def test_a_text_is_traced_to_the_very_parts_that_gave_it(table):
    roller, reader = roller_for(standard()), roller_for(standard()).table(table)
    names = dict.fromkeys(("there", "faction", "rival", "lair", "person", "family"), "Tavira")
    worlds = ("settled solid many wired market claimed rivalled has-lair", "empty belt rivalled")
    for number in range(300):
        tags = frozenset(worlds[number % 2].split())
        row = roller.compose(roller.draw(table, tags), tags)
        assert reader.row_for(roller.fill(row.text, names)).text == row.text


def test_an_empty_world_has_no_schools_or_storekeepers(large):
    secrets = [world.secret for world in main_worlds(large) if not world.society]
    assert len(secrets) > 100
    assert not [s for s in secrets if re.search("storekeeper|of a school|the people here", s)]


def test_a_clue_points_to_the_kind_of_secret_that_the_world_has(large):
    clues = [w for w in main_worlds(large) if "is answered, after a pause" in w.hook]
    minds = "think|intelligence|clever|learned|copies|alive|swarm"
    assert clues and all(re.search(minds, world.secret) for world in clues)


def test_typed_words_are_not_taken_for_a_plot():
    table = roller_for(standard()).table("society.trouble")
    assert table.row_for("The cooks have got into a fight. Nobody minds.") is None


def test_a_part_that_starts_with_itself_is_refused_when_rolled_and_safe_to_read():
    book = house_rules("""
        [tables."hook.secret"]
        rows = ["{Secret.loop}."]
        [tables."secret.loop"]
        rows = ["{secret.loop} again", { result = "once", facts = { needs = ["never-so"] } }]
    """)
    roller = roller_for(book)
    assert roller.table("hook.secret").row_for("Twice again.") is None
    with pytest.raises(Refusal, match="keeps calling for more rolls"):
        roller.compose(roller.draw("hook.secret"), frozenset())


def test_every_part_is_a_table_and_every_such_table_is_used():
    tables = standard().tables
    ours = {name for name in tables if name.startswith(("secret.", "trouble."))}
    rows = (row for name in (*ours, "hook.secret", "society.trouble") for row in tables[name].rows)
    assert {name.lower() for row in rows for name in PART.findall(row.result)} == ours


@pytest.mark.parametrize("kind", ["planet", "starbase"])
def test_the_seas_secrets_are_whole_and_seldom_alike(kind):
    source = SeededSource(kind)
    secrets = [phrase(f"aether.secret.{kind}", standard(), source) for _ in range(60)]
    assert not [secret for secret in secrets if "{" in secret or secret[0].islower()]
    assert len(set(secrets)) > 55
