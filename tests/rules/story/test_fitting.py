"""The computer takes only rows that fit the place, the tone and what has gone before."""

from collections import Counter
from itertools import product

import pytest

from farlane.campaign.file import open_campaign
from farlane.dice.play import Answerer, PlaySource
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Ask, Audience
from farlane.rulebook.standard_pack import standard
from farlane.rules.engine.game import Game
from farlane.rules.story.fitting import roll_avoiding_repeats
from farlane.rules.story.tone import with_lines_in_tone
from farlane.world.turns import RecentEvents
from farlane.worldgen.tagged_tables import TaggedRow
from support.memory import house_rules, showing

PACK = """
[story]
tone = "{tone}"

[tables."own.events"]
standing = "{standing}"
rows = [
    {{ result = "Avalanche", weight = 94, facts = {{ needs = ["glacier"] }} }},
    {{ result = "Crowd", facts = {{ never = ["port"] }} }},
    {{ result = "Joke", facts = {{ tone = "wry" }} }},
    {{ result = "Horror", facts = {{ tone = "grim" }} }},
    {{ result = "Rock", facts = {{ once = true }} }},
    {{ result = "Local", facts = {{ needs = ["sea|space"], likely = ["port"] }} }},
    {{ result = "Plain", effects = ["xp 1"] }},
]
"""


@pytest.fixture
def game_with(network):
    with open_campaign(network) as campaign, campaign.acting() as act:

        def game_with(tone="mixed", standing="ours"):
            return Game(act.game.records, house_rules(PACK.format(tone=tone, standing=standing)))

        yield game_with


def computer(seed=0):
    return PlaySource(Answerer(SeededSource("fitting", seed), tactics=True))


def roll(game, source, name="own.events"):
    ask = Ask(name, "Event", Audience.WORLD)
    return roll_avoiding_repeats(ask, game.book.table(name), game, source).result


def results(game, times=60):
    return Counter(roll(game, computer(seed)) for seed in range(times))


@pytest.mark.parametrize(
    ("tone", "toned"), [("mixed", {"Joke", "Horror"}), ("wry", {"Joke"}), ("grim", {"Horror"})]
)
def test_only_rows_that_fit_come_up_however_few_they_are(game_with, tone, toned):
    assert set(results(game_with(tone))) == {"Rock", "Local", "Plain", *toned}


def test_no_tone_jokes_on_the_day_of_a_death(game_with):
    game = game_with("wry")
    game.change(RecentEvents(), last_death=game.clock.day)
    assert "Joke" not in results(game)


def test_a_one_off_comes_once_and_a_likely_row_three_times_as_often(game_with):
    seen = results(game_with("grim"), 300)
    assert seen["Rock"] == 1
    assert seen["Local"] / 300 == pytest.approx(3 / 5, abs=0.08)


def test_real_dice_stand_and_use_up_a_one_off(game_with):
    game = game_with("grim")
    thrown = [roll(game, showing(face)) for face in (1, 96, 98, 98)]
    assert thrown == ["Avalanche", "Joke", "Rock", "Rock"]
    assert "Rock" not in results(game)


@pytest.mark.parametrize("standing", ["house", "published"])
def test_other_peoples_tables_roll_straight(game_with, standing):
    assert results(game_with(standing=standing))["Avalanche"] > 50


def test_a_long_grim_campaign_never_runs_out_or_repeats_at_once(game_with):
    game = game_with("grim")
    seen = [roll(game, computer(seed), "trade.market") for seed in range(60)]
    wry = {r.result for r in game.book.table("trade.market").rows if r.facts.get("tone") == "wry"}
    assert not wry & set(seen)
    assert all(len(set(seen[at : at + 8])) == 8 for at in range(52))


def test_the_lines_that_a_row_calls_on_keep_the_tone(game_with):
    game = game_with("grim")
    silence = game.book.table("distress.answer").rows[1]
    told = " ".join(with_lines_in_tone(silence, game, computer(n)).text for n in range(60))
    assert "Frost has begun" in told
    assert "cookery" not in told


WORLDS = [{"space", "port"}, {"space", "port", "few", "handful", "lowtech", "anarchic", "dry"}]


@pytest.mark.parametrize(
    ("name", "fewest"),
    [
        *(("job.offer", 25), ("job.lead", 8), ("town.event", 20), ("trade.market", 15)),
        *(("travel.event", 20), ("rival.move", 10), ("people.help", 10), ("people.harm", 10)),
    ],
)
def test_every_tone_has_enough_rows_on_any_world(name, fewest):
    rows = standard().table(name).rows
    for tone, tags in product(("wry", "grim"), WORLDS):
        in_tone = [row for row in rows if row.facts.get("tone", tone) == tone]
        assert sum(TaggedRow(row).fits(frozenset(tags)) for row in in_tone) >= fewest, (tone, tags)


def test_rows_ask_only_for_tags_that_a_place_can_have():
    book = standard()
    rows = {name: list(map(TaggedRow, table.rows)) for name, table in book.tables.items()}
    traits = [
        row
        for name in rows
        if name.startswith(("world.", "society.", "tech."))
        for row in rows[name]
    ]
    known = {"port", "claimed", "pirates", "solid", "belt"}.union(*(row.tags for row in traits))
    for name in (
        "job.offer",
        "job.lead",
        "town.event",
        "trade.market",
        "travel.event",
        "rival.move",
    ):
        for row in rows[name]:
            assert row.never.union(row.likely, *row.needs) <= known, row.text
