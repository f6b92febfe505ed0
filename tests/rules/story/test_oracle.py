"""The oracle: its answers, prompts and interruptions."""

import pytest

import farlane as library
from farlane.campaign.actions.turns import throw_by_hand
from farlane.campaign.file import open_campaign
from farlane.dice.seeded import SeededSource
from farlane.rules.story.oracle import _interruption
from farlane.world.people import Person
from farlane.world.threads import Thread
from support.campaigns import game_in, players_see, records_in
from support.commands import document, farlane, refusal
from support.pages import Pages


def add(file, *records):
    with open_campaign(file) as campaign, campaign.acting() as act:
        act.set_title("Add")
        return [act.game.records.add(record).id for record in records]


@pytest.fixture
def quiet(sector):
    """With no people and no threads."""
    with open_campaign(sector) as campaign, campaign.acting() as act:
        act.set_title("Clear")
        for record in (*act.game.records.all(Thread), *act.game.records.all(Person)):
            act.game.records.delete(record)
    return sector


def interruptions(file):
    """The table, thread and person of each that can come."""
    source = SeededSource("interruptions")
    with game_in(file) as game:
        steps = [_interruption(game, source) for _ in range(200)]
    return {(step.table, step.context.thread, step.context.person) for step in steps}


@pytest.mark.parametrize(
    ("odds", "yes"),
    [("remote", 0.15), ("unlikely", 0.3), ("even", 0.5), ("likely", 0.7), ("sure", 0.85)],
)
def test_each_level_has_the_chance_that_the_manual_gives(odds, yes):
    chances = document("odds", "table", f"oracle.{odds}")["outcomes"]
    assert sum(p for answer, p in chances.items() if answer.startswith("Yes")) == pytest.approx(yes)


@pytest.mark.parametrize(
    ("odds", "die", "answer"),
    [("even", 10, "No, but"), ("even", 11, "Yes, but"), ("LIKELY", 18, "Yes, and")],
)
def test_one_real_die_gives_the_answer(sector, odds, die, answer):
    assert document("ask", sector, "Guarded?", "--odds", odds, "--dice", die)["answer"] == answer


def test_a_prompt_is_two_words(sector):
    assert document("prompt", sector, "--dice", "1,100")["answer"] == "Abandon wreck"


@pytest.mark.parametrize(
    ("words", "cause"),
    [([" "], "no question"), (["Is it?", "--odds", "fair"], "unlikely"), (["a" * 501], "500")],
)
def test_a_bad_question_is_refused(sector, words, cause):
    assert cause in refusal("ask", sector, *words)


def test_a_waiting_question_comes_back_and_one_undo_takes_it_all_away(sector):
    waiting = document("turn", sector)["waiting"]
    before = records_in(sector)
    asked = document("ask", sector, "Is it safe", "--dice", 7)
    assert asked["waiting"] == waiting
    assert "Is it safe? No." in farlane("log", sector)
    farlane("undo", sector)
    assert records_in(sector) == before
    assert "Is it safe" not in farlane("log", sector)


def test_it_waits_for_dice_that_are_thrown_by_hand(sector):
    with open_campaign(sector) as campaign, campaign.acting() as act:
        throw_by_hand(act, ["crew"])
    assert library.open(sector).ask("Is it safe?").answer is None
    assert "Is it safe? Yes, and" in farlane("play", sector, "--dice", 20)


def test_the_report_tells_open_questions_and_no_secret_one(sector, tmp_path):
    farlane("ask", sector, "Is the door locked?", "--dice", 15)
    farlane("prompt", sector, "Who locked it?", "--dice", "1,100")
    farlane("ask", sector, "Is the cook a SPY?", "--secret")
    farlane("prompt", sector, "Whose SPY?", "--secret")
    farlane("export", sector, "--format", "report", "--no-dice", "-o", tmp_path / "story.md")
    report = (tmp_path / "story.md").read_text("utf-8")
    assert "Is the door locked? Yes." in report and "Who locked it? “Abandon wreck.”" in report
    assert "SPY" in farlane("log", sector)
    assert "SPY" not in report + players_see(sector)


@pytest.mark.parametrize(
    ("mode", "die", "rolled", "asked"),
    [
        ("auto", 14, True, False),
        ("auto", 13, False, False),
        ("ask", 7, False, True),
        ("off", 7, False, False),
    ],
)
def test_an_interruption_is_automatic_asked_or_off(sector, mode, die, rolled, asked):
    farlane("set", sector, "step", "interruptions", f"mode={mode}")
    said = farlane("ask", sector, "Is it?", "--dice", die)
    assert ("Waiting: An interruption" in said) == asked
    assert ("  An interruption" in said) == rolled


def test_interruptions_draw_only_on_what_is_open_and_known(quiet):
    known, hidden, *_ = add(
        quiet,
        Person(name="Known"),
        Person(name="Hidden", hidden=True),
        Person(name="Unmet", unmet=True),
        Person(name="Dead", dead=True),
    )
    plain, masked, withheld, *_ = add(
        quiet,
        Thread(name="Plain", patron=known),
        Thread(name="Masked", patron=hidden),
        Thread(name="Withheld", patron=known, withheld=("patron",)),
        Thread(name="Secret", hidden=True),
        Thread(name="Over", state="done"),
    )
    assert interruptions(quiet) == {
        *(("oracle.thread", id, 0) for id in (plain, masked, withheld)),
        ("oracle.patron", plain, 0),
        ("oracle.person", 0, known),
        ("oracle.surprise", 0, 0),
    }


def test_an_interruption_names_its_thread_or_person(quiet):
    (patron,) = add(quiet, Person(name="Odile Marsh"))
    add(quiet, Thread(name="The lost bell", patron=patron))
    said = " ".join(
        " ".join(farlane("ask", quiet, "Is it?", "--dice", 7) for _ in range(12)).split()
    )
    assert "Odile Marsh" in said and "“The lost bell”" in said and "{" not in said


def test_the_app_asks_and_shows_the_chances_of_a_house_table(sector, tmp_path):
    pack = tmp_path / "ours.toml"
    pack.write_text('[tables."oracle.likely"]\nrows = ["No", "Yes", "Yes", "Yes, at a price"]')
    farlane("rules", sector, "import", pack)
    pages = Pages(sector)
    assert "Likely, 75.0%" in pages.get().text
    assert pages.do("ask", question="Is <b>it</b> so?", odds="likely").is_success
    assert pages.do("prompt", question="").is_success
    page = pages.get().text
    assert "Is &lt;b&gt;it&lt;/b&gt; so?" in page and "A prompt:" in page


def test_an_answer_of_the_users_own_offers_its_choices(network):
    row = '{ result = "Yes", choices = [{ label = "Pay", cost = 3 }, { label = "Refuse" }] }'
    (network.parent / "own.toml").write_text(f'[tables."oracle.even"]\nrows = [{row}]')
    farlane("rules", network, "import", network.parent / "own.toml")
    farlane("ask", network, "Is there a toll?")
    assert document("play", network, "--choose", 1)["credits"] == 20 - 3
