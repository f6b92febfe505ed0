"""A fight's journal does not repeat itself, and says only what can be so."""

import pytest

from farlane.dice.seeded import SeededSource
from farlane.dice.source import Audience
from farlane.rulebook.standard_pack import standard
from farlane.rules.melee.deck_steps import start_deck_fight
from farlane.rules.pirates.encounter_steps import start_encounter
from farlane.rules.pirates.staged_fights import start_fight
from farlane.rules.story.tone import fresh_row
from farlane.world.crew import Member
from farlane.world.pirates import Encounter
from farlane.worldgen.tagged_tables import TaggedRow
from support.fights import Sitting, Table, game_with

CREW = tuple(
    Member(id=n, name=name, weapons=("Knife",)) for n, name in enumerate(("Ada", "Bo", "Cy"), 1)
)
VEX = Member(name="Vex", stamina=40, weapons=("Knife",))
TAGS = ("ashore", "attacking", "pirates", "beasts", "guns", "lone-foe", "engaged", "outdoors")
WORDS = [
    table
    for name, table in standard().tables.items()
    if name.removeprefix("aether.").startswith(("deck.", "duel.", "brawl."))
]


def test_the_same_injury_is_told_in_other_words_each_time():
    game = game_with()
    table = Table(game, start_deck_fight(game, [VEX]), by_hand=(Audience.CREW,))
    lines = table.answer("miniatures", "lost", "fell", "fell", "fell", 61, 61, 61).steps.lines
    told = [lines[n + 1].text for n, line in enumerate(lines) if line.kind == "row"]
    for member in table.game.living:
        told = [text.replace(member.ref, "someone") for text in told]
    assert len(set(told)) == 3
    assert [member.healing for member in table.game.living] == [1, 1, 1]


@pytest.mark.parametrize("name", ["injury.result", "aether.injury.result", "injury.brawl"])
def test_every_injury_has_three_texts(name):
    assert {len({row.text, *row.facts["again"]}) for row in standard().table(name).rows} == {3}


def test_every_row_is_used_before_any_is_repeated_and_none_comes_twice_running():
    game, source, said, rows = Sitting(*CREW).game, SeededSource("words"), (), []
    for _ in range(40):
        row, said = fresh_row("deck.advance", game, source, said)
        rows.append(row.result)
    assert len(set(rows[:8])) == len(game.book.table("deck.advance").rows) == 8
    assert all(len(set(rows[at : at + 5])) == 5 for at in range(35))


def test_rows_ask_only_for_tags_that_a_fight_has_and_one_always_fits():
    for table in WORDS:
        rows = [TaggedRow(row) for row in table.rows]
        assert all(row.never.union(*row.needs) <= set(TAGS) for row in rows), table.name
        for bits in range(2 ** len(TAGS)):
            tags = frozenset(tag for n, tag in enumerate(TAGS) if bits >> n & 1)
            assert any(row.fits(tags) for row in rows), (table.name, tags)


@pytest.mark.parametrize(
    ("foe", "opening"),
    [(VEX, "Boots in the street."), (Member(name="Hound", species="Beast"), "A growl.")],
)
def test_the_words_fit_the_foe(foe, opening):
    rules = """[tables."deck.ashore"]
    rows = [
        { result = "Boots in the {entry}.", facts.never = ["beasts"] },
        { result = "A growl.", facts.needs = ["beasts", "lone-foe"] },
        { result = "A shot.", weight = 90, facts.needs = ["guns"] },
    ]"""
    table = Sitting(*CREW, rules=rules)
    table.start(start_deck_fight(table.game, [foe], ashore=True)).choose("run")
    assert f"{opening} Against the crew" in table.told


def test_a_crew_that_is_at_grips_does_not_leave_cover_again():
    rules = """[tables."deck.charge"]
    rows = [
        { result = "Out of cover.", facts.never = ["engaged"] },
        { result = "Still at it.", facts.needs = ["engaged"] },
    ]"""
    table = Sitting(*CREW, rules=rules)
    table.start(start_deck_fight(table.game, [VEX])).choose("run")
    for order in ("charge", "charge", "charge", "give up"):
        while table.question.ask.key != "deck.orders":
            table.roll()
        table.choose(order)
    assert (table.told.count("Out of cover."), table.told.count("Still at it.")) == (1, 2)


def test_a_ship_is_not_hit_in_the_same_words_twice():
    game = game_with(rules='[fight]\nsave_dice = "1d2"\nshot_target = 9')
    table = Table(game, start_fight(game, [60], damage=0))
    table.play_on("fight")
    hits = [line.text.partition(" Hull falls") for line in table.steps.lines]
    told = [words for words, falls, _ in hits if falls][:14]
    assert len(set(told)) == len(told) > 10


def test_a_surrender_does_not_look_again_in_an_empty_stash():
    game = game_with(rules="[fight]\nsurrender_items = 3")
    table = Table(game, start_encounter(game, "attack")).answer("surrender")
    assert (game.stash, game.records.get(Encounter)) == ([], None)
    assert "nothing left in the stash" not in table.said
