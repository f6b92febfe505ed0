import pytest

from farlane.odds.advice import advise
from farlane.rules.pirates.encounter_steps import start_encounter
from farlane.rules.pirates.staged_fights import start_fight
from farlane.world.pirates import Fight
from support.fights import Table, game_with


def advisor(table):
    frame = table.steps.frames[0]
    return advise(table.game, frame.step, table.question, frame.tape)


def fight(hulls, **terms):
    game = game_with(parts=["Life support", "Sick bay"])
    return Table(game, start_fight(game, hulls, **terms))


def test_fighting_at_the_hail_has_the_odds_of_the_reference_fight():
    rules = '[pirates]\nboarding_percent = 0\nvessels = "1"\nhull_class = "2"'
    game = game_with(parts=["Life support", "Sick bay"], rules=rules)
    table = Table(game, start_encounter(game, "extortion"))
    advice = advisor(table).exact()
    assert list(advice) == table.options
    assert advice["fight"].exact
    assert advice["fight"].outcomes["Win"] == pytest.approx(0.080323477, abs=1e-8)
    assert [next(iter(odds.outcomes)) for odds in advice.values()] == [
        "Pay and go",
        "Win",
        "Get away",
        "Pay and go",
        "Robbed, but unhurt",
    ]


def test_advice_on_a_target_knows_the_sights_already_rolled():
    table = fight([10]).answer(1, "fight", 3)
    advice = advisor(table).exact()
    aiming_elsewhere = advisor(fight([10]).answer(1, "fight", 1)).exact()
    assert advice["aim"].outcomes == pytest.approx(aiming_elsewhere["aim"].outcomes)
    missing = aiming_elsewhere["hold"].outcomes["Win"]
    assert advice["fire:0"].outcomes["Win"] == pytest.approx(1 / 3 + 2 / 3 * missing)


def test_an_estimate_is_labelled_and_near_the_exact_odds():
    table = fight([20, 40, 30]).answer(1)
    waiting = advisor(table)
    table.game.records._db.close()
    estimate, exact = waiting.estimate()["flee"], waiting.exact()["flee"]
    assert exact.exact
    assert not estimate.exact
    assert estimate.outcomes["Get away"] == pytest.approx(
        exact.outcomes["Get away"], abs=estimate.margin * 1.5
    )


def test_a_boarding_counts_the_deck_fight_and_is_not_called_exact():
    table = fight([25], intent="board", aimed=True, surprised=True).answer(6, 4, 6)
    waiting = advisor(table).estimate()["wait"]
    assert not waiting.exact
    assert set(waiting.outcomes) <= {"Win", "Beaten on deck"}
    assert sum(waiting.outcomes.values()) == pytest.approx(1)


def test_there_is_no_advice_on_a_roll_or_on_a_question_left_behind():
    assert advisor(fight([25])) is None
    table = fight([25]).answer(1)
    table.game.change(table.game.the(Fight), primed=False)
    assert advisor(table) is None
