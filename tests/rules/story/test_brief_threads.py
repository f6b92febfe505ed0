"""A brief's trouble, taken on and played to its end."""

import re

import pytest

import farlane
from farlane.rulebook.check import faults_in
from farlane.rulebook.standard_pack import standard
from farlane.worldgen.tagged_tables import TaggedRow

LINES = {
    "trouble": "The wells are foul.",
    "job": "Find out why.",
    "site_1": "The pump room: green pipes.",
    **{f"clue_{n}": f"ZZclue{n}." for n in (1, 2, 3)},
    **{f"clock_{n}": f"ZZclock{n}." for n in (1, 2, 3)},
    "secret": "ZZsecret.",
    "ending": "ZZending.",
}
# Scenes that are won or lost by choice, whatever the dice.
PACK = "".join(
    f"""
[[tables."brief.{table}-scene".rows]]
result = "A scene"
text = "{text}"
choices = [
  {{ label = "Win", effects = {win} }},
  {{ label = "Lose", effects = {lose} }},
]
"""
    for table, text, win, lose in [
        ("job", "At {scene_described}", ["trouble clue"], ["trouble clue", "trouble worse"]),
        ("clue", "More.", ["trouble clue"], ["trouble clue", "trouble worse"]),
        ("last", "{Secret}", ["trouble solved"], ["trouble lost"]),
    ]
)


@pytest.fixture
def rolled(network):
    with farlane.open(network) as campaign:
        yield campaign


@pytest.fixture
def home(rolled):
    return rolled.status().place


@pytest.fixture
def written(rolled, home, tmp_path):
    (tmp_path / "scenes.toml").write_text(PACK)
    rolled.rules.import_(tmp_path / "scenes.toml")
    rolled.brief(home, **LINES)
    rolled.brief(home, take_on=True)
    return rolled


def story(campaign):
    return "\n".join(entry.text for entry in campaign.log())


def known_to_players(campaign, folder):
    campaign.export(folder / "open.json", format="json", players=True)
    return set(re.findall(r"ZZ(\w+)", (folder / "open.json").read_text("utf-8")))


def test_the_players_learn_each_line_only_when_a_scene_tells_it(written, home, tmp_path):
    assert "At the pump room: green pipes." in story(written)
    known = set()
    for learnt in ({"clue1"}, {"clue2", "clock1"}, {"clue3", "secret"}, {"ending"}):
        assert known_to_players(written, tmp_path) == known
        written.play(choose="Win")
        known |= learnt
    assert known_to_players(written, tmp_path) == known
    assert [thread.state for thread in written.threads(all=True)] == ["done"]
    assert written.brief(home).since.startswith("This trouble has ended.")


def test_three_setbacks_run_the_clock_out_and_the_secret_is_kept(written, home, tmp_path):
    for _ in range(3):
        written.play(choose="Lose")
    told = {f"{line}{n}" for line in ("clue", "clock") for n in (1, 2, 3)}
    assert known_to_players(written, tmp_path) == told
    assert [thread.state for thread in written.threads(all=True)] == ["failed"]
    assert written.status().waiting is None


def test_a_dropped_trouble_can_be_taken_on_again_as_far_as_it_had_got(written, home):
    written.play(choose="Lose")
    written.play(stop=True)
    written.set("thread", written.brief(home).thread, state="dropped")
    assert not written.brief(home).taken_on
    written.brief(home, take_on=True)
    assert written.threads()[0].about == "The wells are foul. ZZclock1. Find out why."


def test_rolling_the_brief_again_drops_its_thread(written, home):
    written.brief(home, reroll=True)
    assert [thread.state for thread in written.threads(all=True)] == ["dropped"]
    assert written.status().waiting is None


def test_deleting_the_world_drops_its_thread(written, home):
    written.remove("place", home)
    assert [thread.state for thread in written.threads(all=True)] == ["dropped"]
    assert written.status().waiting is None


def test_a_trouble_that_was_ended_by_hand_cannot_be_made_to_pay_again(written, home):
    title = written.brief(home).thread
    written.play(stop=True)
    written.set("thread", title, state="done")
    written.set("thread", title, state="open")
    written.scene(title)
    written.play(choose="Lose")
    written.play(stop=True)
    written.remove("thread", title)
    with pytest.raises(farlane.Refusal, match="has run its course"):
        written.brief(home, take_on=True)


@pytest.mark.parametrize("fate", ["dead", "hidden", "deleted"])
def test_a_keeper_who_is_not_there_is_not_confronted_or_made_up(rolled, home, fate):
    names = [person.name for person in rolled.brief(home).people]
    rolled.brief(home, take_on=True)
    for name in names:
        if fate == "deleted":
            rolled.remove("person", name)
        else:
            rolled.set("person", name, **{fate: "yes"})
    rolled.play(auto=True, dice=[6] * 8)
    told = story(rolled)
    assert "There is no one to put it to" in told
    assert "whoever is behind it" not in told


def test_the_dead_do_nothing_in_a_rolled_line_but_may_be_named_in_a_typed_one(rolled, home):
    names = [person.name for person in rolled.brief(home).people]
    rolled.brief(home, clock_1=f"{names[0]} is buried.")
    turns = [turn for turn in rolled.brief(home).clock[1:] if any(n in turn for n in names)]
    rolled.brief(home, take_on=True)
    for name in names:
        rolled.set("person", name, dead="yes")
    rolled.play(auto=True, dice=[1] * 8)
    told = story(rolled)
    assert f"{names[0]} is buried." in told and "Time has run out." in told
    assert turns and not any(turn in told for turn in turns)


def test_the_standard_scenes_tell_the_briefs_own_clues(rolled, home):
    brief = rolled.brief(home)
    rolled.brief(home, take_on=True)
    rolled.play(auto=True)
    told = story(rolled)
    assert all(clue in told for clue in brief.clues)
    assert brief.clock[0] in told and "{" not in told
    assert (brief.ending in told) != (brief.clock[2] in told)


def test_a_rewritten_secret_loses_the_rolled_ending_but_not_a_typed_one(rolled, home):
    rolled.brief(home, found_out="The crab runs.")
    rolled.brief(home, secret="The mayor is a crab.")
    assert (rolled.brief(home).found_out, rolled.brief(home).ending) == ("The crab runs.", "")


def test_the_plot_is_refused_without_a_brief(rolled):
    with pytest.raises(farlane.Refusal, match="grows from a world's brief"):
        rolled.add("thread", "Odd", plot="plot.trouble")


def test_every_frame_secret_and_reaction_has_its_scene():
    book = standard()
    tables = [f"brief.{name}-scene" for name in ("job", "clue", "last")]
    assert faults_in(book, [*tables, "brief.ending", "plot.trouble"]) == []
    rows = [TaggedRow(row) for name in tables for row in book.table(name).rows]
    needed = {tag for row in rows for tag in row.listed("needs")}
    frames = [row.result for row in book.table("brief.frame").rows]
    assert set(frames) <= needed
    assert all(TaggedRow(row).tags & needed for row in book.table("brief.cornered").rows)
    slots = set(
        re.findall(r"\{(\w+)\}", str([book.table(name).rows for name in tables[:2]]).lower())
    )
    assert not slots & {"secret", "keeper", "found_out", "ending", "worst"}
    parts = [row.facts for name in (*frames, "brief.own-trouble") for row in book.table(name).rows]
    assert all(facts["ending"] for facts in parts if facts["part"] == "secret")
