"""The standard campaign tables can be played from end to end."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from farlane.dice.distribution import ways
from farlane.dice.notation import is_dice
from farlane.dice.seeded import SeededSource
from farlane.rulebook.check import faults_in
from farlane.rulebook.effects import read_effect
from farlane.rulebook.phrases import fill_braces, phrase
from farlane.rulebook.standard_pack import standard

FAMILIES = {
    *("crew", "ship", "people", "travel", "trade", "job", "loot"),
    *("injury", "rival", "rumour", "distress", "raid", "town"),
}
SLOTS = dict.fromkeys(
    (
        *("member", "leader", "ship", "place", "neighbour", "elsewhere", "rival", "person"),
        *("portmaster", "fixer", "friend", "faction", "goods"),
    ),
    "Someone",
)


@pytest.fixture(scope="module")
def book():
    return standard()


@pytest.fixture(scope="module")
def names(book):
    return [name for name in book.tables if name.partition(".")[0] in FAMILIES]


@pytest.fixture(scope="module")
def rows(book, names):
    return [row for name in names for row in book.table(name).rows]


def outcomes(row):
    trials = [part.trial for part in (row, *row.choices) if part.trial]
    return [row, *row.choices, *(o for t in trials for o in (t.success, t.failure))]


def arguments(outcome, *verbs):
    return [e.argument for e in map(read_effect, outcome.effects) if e.verb in verbs]


def chance(table, wanted):
    throws = ways(table.dice)
    hits = sum(n for total, n in throws.items() if wanted(table.rows[table.index_at(total)]))
    return Fraction(hits, sum(throws.values()))


def test_the_tables_have_no_faults(book, names):
    assert faults_in(book, names) == []


def test_everything_handed_out_is_in_the_catalogue(book, rows):
    given = {a for row in rows for o in outcomes(row) for a in arguments(o, "item", "equip")}
    lists = {name for name in given if name.startswith("{")}
    listed = {row.result for name in lists for row in book.table(name.strip("{}")).rows}
    assert (given - lists) | listed <= set(book.gear.catalogue)


def test_no_brace_is_left_in_what_players_read(book, rows):
    source = SeededSource("braces")
    for row in rows:
        written = [row.result, *(choice.label for choice in row.choices)]
        written += [text for o in outcomes(row) for text in (o.text, *o.effects)]
        for text in written:
            assert not re.search("[{}]", fill_braces(text, book, source, SLOTS)), text


def test_a_penniless_crew_always_has_a_choice(rows):
    assert [r.result for r in rows if r.choices and all(c.cost for c in r.choices)] == []


def test_a_distress_signal_has_the_published_odds(book):
    table = book.table("distress.answer")
    assert {r.result: (chance(table, r.__eq__), r.effects) for r in table.rows} == {
        "Help comes": (Fraction(1, 2), ("tow 1d6",)),
        "No one comes": (Fraction(1, 3), ()),
        "Pirates attack": (Fraction(1, 6), ("raid",)),
    }


def test_about_one_injury_in_nine_is_fatal(book):
    deaths = chance(book.table("injury.result"), lambda row: "die" in row.effects)
    assert deaths == pytest.approx(1 / 9, abs=0.01)


def test_every_class_comes_armed(book):
    for row in book.table("crew.class").rows:
        assert any(book.gear_named(name).damage for name in arguments(row, "equip")), row.result


def test_ship_skills_start_at_nothing(book):
    for name in ("crew.species", "crew.background", "crew.motivation", "crew.class"):
        raised = {a.split()[0] for row in book.table(name).rows for a in arguments(row, "score")}
        assert not raised & {"piloting", "gunnery", "technology"}


def test_most_people_are_in_the_usual_ranges(book):
    room = {"reactions": 1, "speed": 1, "combat": 2, "toughness": 1, "savvy": 2}
    source = SeededSource("people")

    def usual():
        gains = Counter()
        for name in ("crew.species", "crew.background", "crew.motivation", "crew.class"):
            table = book.table(name)
            row = table.rows[table.index_at(table.dice.throw(source.faces_of)[0])]
            for score, amount in map(str.split, arguments(row, "score")):
                gains[score] += int(amount)
        return all(abs(gains[score]) <= most for score, most in room.items())

    assert sum(usual() for _ in range(500)) > 450


@pytest.mark.parametrize("name", ["job.offer", "job.lead"])
def test_a_job_pays_what_its_title_says(book, name):
    for row in book.table(name).rows:
        [pay] = arguments(row.trial.success, "credits")
        assert row.result.endswith(f"({pay} credits)")


@pytest.mark.parametrize("name", ["job.offer", "job.lead"])
def test_a_failed_job_still_teaches_something(book, name):
    assert all(arguments(row.trial.failure, "xp", "crew-xp") for row in book.table(name).rows)


@pytest.mark.parametrize("name", ["job.offer", "job.lead"])
def test_a_violent_job_says_who_is_to_be_fought(book, name):
    for row in book.table(name).rows:
        if row.trial.skill == "combat":
            assert is_dice(row.facts["foes"]) and row.facts["foe"]


def test_every_rumour_names_a_place_on_the_chart(book):
    for row in book.table("rumour.text").rows:
        assert "{elsewhere}" in row.result or "{neighbour}" in row.result


@pytest.mark.parametrize("name", ["people.name", "ship.name"])
def test_names_seldom_repeat(book, name):
    source = SeededSource("names")
    assert len({phrase(name, book, source) for _ in range(200)}) > 175
