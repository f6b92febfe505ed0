from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.odds import melee
from farlane.odds.chain import NEVER_ENDS, solve
from farlane.odds.melee import duel_odds, duel_rounds, parry_odds
from farlane.references import plain
from farlane.rulebook.standard_pack import standard
from farlane.rules.melee.attacks import duel_profile
from farlane.rules.melee.duel import duel_move, opening_state
from farlane.rules.melee.duel_steps import start_duel
from farlane.rules.melee.in_play import edit_duellist
from farlane.world.crew import Member
from support.fights import Sitting
from support.memory import house_rules, play

ADA = Member(id=1, name="Ada", combat=3, stamina=5, martial_artist=True)
VEX = Member(name="Vex", combat=2, stamina=6, reactions=2, weapons=("Knife",), shield=True)


@pytest.mark.parametrize(
    ("spend", "parried", "hit"),
    [(1, "17/216", "109/216"), (2, "155/432", "97/432"), (3, "3635/7776", "901/7776")],
)
def test_one_attack_matches_the_reference_values(spend, parried, hit):
    expected = {"missed": 5 / 12, "parried": float(Fraction(parried)), "hit": float(Fraction(hit))}
    odds = parry_odds(1, 3, spend, standard())
    assert odds.exact
    assert odds.outcomes == expected


def test_parry_dice_are_taken_as_available():
    # Of 2d6 against 2d6: 8 to 12 come up 5, 4, 3, 2, 1 ways, and are matched in 15, 10, 6, 3, 1.
    assert parry_odds(0, 0, 2, standard()).outcomes["parried"] == 140 / 1296


@pytest.mark.parametrize("numbers", [(1, 3, 0), (1, 3, 4), (7, 3, 1), (1, -4, 1)])
def test_an_impossible_parry_is_refused(numbers):
    with pytest.raises(Refusal):
        parry_odds(*numbers, standard())


def test_a_duel_to_first_blood_is_a_geometric_series():
    a, b = Member(name="A", stamina=1, reactions=2), Member(name="B", stamina=1)
    hit = 15 / 36
    striking_first = hit / (1 - (1 - hit) ** 2)
    expected = 4 / 6 * striking_first + 2 / 6 * (1 - striking_first)
    assert duel_odds(a, b, standard()).outcomes["A wins"] == pytest.approx(expected, abs=1e-12)
    rounds = duel_rounds(a, b, standard()).outcomes
    assert rounds["1 round"] == pytest.approx(1 - (1 - hit) ** 2)
    assert rounds["3 rounds"] == pytest.approx((1 - hit) ** 4 * rounds["1 round"])
    assert sum(rounds.values()) == pytest.approx(1)


@pytest.mark.parametrize("rules", ["", "[duel]\nriposte_dice = 2\nbare_parry_percent = 100"])
def test_reusing_an_attacks_chances_changes_nothing(rules):
    book = house_rules(rules)
    pair = duel_profile(ADA, False, book), duel_profile(VEX, False, book)
    plain = solve(
        opening_state(pair, (5, 6)),
        lambda state, s: duel_move(state, pair, book, s),
        lambda b: b.winner,
    )
    assert duel_odds(ADA, VEX, book).outcomes["Ada wins"] == pytest.approx(plain[0], abs=1e-12)


@pytest.mark.long
def test_played_duels_match_the_exact_odds():
    class Listening(SeededSource):
        def tell(self, text, **how):
            wins.update(name for name in ("Ada wins", "Vex wins") if plain(text).startswith(name))

    wins, game, source, duels = Counter(), Sitting(ADA).game, Listening(1), 1000
    for _ in range(duels):
        play(game, start_duel(game, source, ADA, VEX), source)
    exact = duel_odds(ADA, VEX, standard()).outcomes["Ada wins"]
    assert wins.total() == duels
    assert wins["Ada wins"] / duels == pytest.approx(exact, abs=0.04)


def test_a_duel_that_no_one_can_win_says_so():
    odds = duel_odds(ADA, VEX, house_rules("[skills]\ntarget = 30"))
    assert odds.outcomes == {"Ada wins": 0, "Vex wins": 0, NEVER_ENDS: pytest.approx(1)}


def test_past_the_budget_the_odds_are_simulated_and_say_so(monkeypatch):
    exact = duel_odds(ADA, VEX, standard()).outcomes["Ada wins"]
    monkeypatch.setattr(melee, "BUDGET", 100)
    monkeypatch.setattr(melee, "SIMULATED_STEPS", 10_000)
    odds = duel_odds(ADA, VEX, standard())
    assert not odds.exact
    assert odds.outcomes["Ada wins"] == pytest.approx(exact, abs=odds.margin * 1.5)
    assert not duel_rounds(ADA, VEX, standard()).exact


@pytest.fixture
def attacked():
    """Ada, on her last Stamina, has to answer a 9."""
    ada = replace(ADA, stamina=1, weapons=("Blade",))
    table = Sitting(ada)
    return table.start(start_duel(table.game, table.source, VEX, ada)).throw("6", "3 4")


def test_each_parry_shows_the_defenders_chance_of_winning(attacked):
    advisor = attacked.advisor()
    exact, estimate = advisor.exact(), advisor.estimate()
    assert all(list(odds.outcomes) == ["Ada wins", "Vex wins"] for odds in exact.values())
    wins = {key: odds.outcomes["Ada wins"] for key, odds in exact.items()}
    assert 0 == wins["0"] < wins["1"] < wins["2"]
    for key, odds in estimate.items():
        assert exact[key].exact and not odds.exact
        assert odds.outcomes["Ada wins"] == pytest.approx(wins[key], abs=odds.margin * 1.5)


def test_advice_on_a_riposte_agrees_with_advice_on_the_parry_before_it(attacked):
    one_die = attacked.advisor().exact()["1"].outcomes["Ada wins"]
    attacked.choose("1")
    assert attacked.advisor() is None
    riposte = attacked.throw("6").advisor().exact()
    assert riposte["yes"].outcomes["Ada wins"] == pytest.approx(6 * one_die)
    assert riposte["no"].outcomes["Ada wins"] < 6 * one_die


def test_a_question_made_stale_by_an_edit_gets_no_advice(attacked):
    edit_duellist(attacked.game, 1, parry_dice=0)
    assert attacked.advisor() is None
