import runpy
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.odds.chain import NEVER_ENDS, WorkBudget, solve
from farlane.odds.ship_fight import FightSetup, fight_odds, fight_report, opening, play_out
from farlane.odds.ship_fight_solver import FightSolver
from farlane.rulebook.standard_pack import standard
from farlane.rules.ship_fight.moves import play_move
from farlane.rules.ship_fight.state import Enemy, EnemyState, FightState, Matchup, StationSkills
from farlane.world.ship import Component, Ship
from support.memory import house_rules

Baseline = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "fight_baseline.py")["Fight"]

REFERENCES = [
    (FightSetup(hull=25, enemies=(25,)), (0.080323477, 0.919676523, 0)),
    (
        FightSetup(hull=25, enemies=(25,), intent="board", reactions=2),
        (0.066984471, 0, 0.933015529),
    ),
    (
        FightSetup(hull=40, enemies=(20, 40), piloting=2, gunnery=1, turrets=2),
        (0.407282282, 0.592717718, 0),
    ),
    (
        FightSetup(hull=30, enemies=(20, 20), intent="board", piloting=1, gunnery=2, turrets=2),
        (0.630124848, 0, 0.369875152),
    ),
    (
        FightSetup(hull=20, enemies=(20,), other_components=0, enemy_damage=0),
        (0.045955196, 0.954044804, 0),
    ),
]


@pytest.mark.parametrize(("setup", "expected"), REFERENCES)
def test_reference_fights(setup, expected):
    odds = fight_odds(standard(), setup)
    assert odds.exact
    assert list(odds.outcomes) == ["won", "destroyed", "boarded"]
    assert tuple(odds.outcomes.values()) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("seed", range(25))
def test_random_fights_agree_with_an_independent_solver(seed):
    pick = Random(seed).choice
    flags = {
        "hull": pick((1, 4, 9, 14, 21)),
        "enemies": tuple(pick((5, 10, 11, 20, 40)) for _ in range(pick((1, 2, 2)))),
        "intent": pick(("destroy", "board")),
        "piloting": pick(range(4)),
        "gunnery": pick(range(4)),
        "reactions": pick(range(7)),
        "turrets": pick(range(3)),
        "other_components": pick(range(3)),
        "enemy_damage": pick((0, 1, 3)),
    }
    odds = fight_odds(standard(), FightSetup(**flags))
    assert odds.outcomes == pytest.approx(Baseline(**flags).odds(), abs=1e-10)


def named_fight(intent, rules, enemies):
    parts = (
        Component(name="Engines", role="engines"),
        Component(name="Turret", role="turret"),
        Component(name="Turret", role="turret"),
        *(Component(name=name) for name in ("Armour plating", "Automation", "Sensors")),
    )
    ship = Ship(name="Wren", base_hull=25, hull=3, components=parts)
    stations = StationSkills(piloting=1, gunners=(2,), reactions=2)
    return Matchup(ship, stations, enemies, intent, house_rules(f"[fight]\n{rules}"))


TWINS = (Enemy("A", 20, 1), Enemy("B", 20, 1))
ODD_PAIR = (Enemy("A", 40, 0), Enemy("B", 20, 2))
START = FightState(3, 0b111111, (EnemyState(1), EnemyState(2)))


@pytest.mark.parametrize(
    ("intent", "rules", "enemies", "start"),
    [
        ("destroy", "", TWINS, replace(START, working=0b101011)),
        (
            "destroy",
            "critical_on_save = true",
            TWINS[:1],
            FightState(3, 63, (EnemyState(2, True),), aimed=4),
        ),
        (
            "destroy",
            "large_modifies_roll = true",
            ODD_PAIR,
            FightState(2, 0b101011, (EnemyState(1), EnemyState(1))),
        ),
        ("board", "save_holds_on_tie = true", ODD_PAIR, replace(START, primed=False)),
        ("board", "last_attack_one_turret = true", ODD_PAIR, START),
        ("board", "last_attack_one_turret = true", TWINS, replace(START, working=62, aimed=4)),
        ("board", "save_adds_damage = false", TWINS, replace(START, fleeing=True)),
        (
            "board",
            "",
            TWINS,
            FightState(2, 0b101011, (EnemyState(2), EnemyState(1, engines=False)), waiting=(-1,)),
        ),
    ],
)
def test_merging_states_changes_nothing(intent, rules, enemies, start):
    matchup = named_fight(intent, rules, enemies)
    plain = solve(
        start,
        lambda state, source: play_move(state, matchup, source),
        lambda state: state.ending and (state.ending, state.hull),
    )
    assert FightSolver(matchup, WorkBudget()).endings({start: 1}) == pytest.approx(plain, abs=1e-11)


@pytest.mark.parametrize(
    ("switch", "aimed", "won"),
    [
        # At −1 against 5, the gunner (+2) hits on 4+ and the automatic turret on 6.
        ("false", 0, 1 - 3 / 6 * 5 / 6),
        ("true", 0, 3 / 6),
        ("true", 0b010, 4 / 6),
        ("true\naim_bonus = 3", 0b100, 4 / 6),
    ],
)
def test_the_last_attack_is_by_every_turret_or_else_by_the_best(switch, aimed, won):
    matchup = named_fight("board", f"last_attack_one_turret = {switch}", TWINS[:1])
    start = FightState(3, 0b111110, (EnemyState(1),), aimed=aimed)
    assert FightSolver(matchup, WorkBudget()).endings({start: 1})["won", 3] == pytest.approx(won)


def test_played_fights_match_the_exact_odds_and_spreads():
    setup = FightSetup(hull=12, enemies=(10, 20), piloting=2, gunnery=1, other_components=1)
    report, source = fight_report(standard(), setup, rounds=True), SeededSource("played")
    start, matchup = opening(setup, standard())
    fights = [play_out(start, matchup, source) for _ in range(3000)]
    for odds, field in zip((report.odds, report.hull_left, report.rounds), range(3), strict=True):
        assert odds.exact
        assert sum(odds.outcomes.values()) == pytest.approx(1, abs=1e-8)
        seen = Counter(str(fight[field]) for fight in fights)
        for name, chance in odds.outcomes.items():
            assert seen[name] / len(fights) == pytest.approx(chance, abs=0.03)


def test_the_chance_of_winning_in_the_first_round_is_as_worked_by_hand():
    # The crew acts first, and needs 3+ for sights and 5+ to hit.
    report = fight_report(standard(), FightSetup(hull=25, enemies=(10,), reactions=6), rounds=True)
    assert report.rounds.outcomes["1"] == pytest.approx(4 / 6 * 2 / 6)


def test_a_fight_that_can_never_end_is_reported():
    book = house_rules("[fight]\nenemy_target = 7\nshot_target = 7")
    report = fight_report(book, FightSetup(hull=25, enemies=(25,)), rounds=True)
    assert report.odds.outcomes == {"won": 0, "destroyed": 0, "boarded": 0, NEVER_ENDS: 1}
    assert report.rounds.outcomes == {NEVER_ENDS: 1}


def test_past_the_budget_the_odds_are_simulated_and_say_so(monkeypatch):
    monkeypatch.setattr("farlane.odds.ship_fight._MOST_TRIALS", 500)
    odds = fight_odds(standard(), REFERENCES[1][0], budget=10)
    assert (odds.exact, odds.trials) == (False, 500)
    assert odds.outcomes["won"] == pytest.approx(0.066984471, abs=odds.margin)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"piloting": 4}, "Piloting cannot be 4"),
        ({"gunnery": -1}, "Gunnery cannot be -1"),
        ({"enemies": ()}, "needs an enemy"),
        ({"enemies": (0,)}, "enemy's Hull cannot be 0"),
        ({"hull": 0}, "Hull cannot be 0"),
        ({"turrets": -1}, "turrets cannot be -1"),
        ({"intent": "ram"}, "destroy or board"),
    ],
)
def test_impossible_fights_are_refused(change, reason):
    with pytest.raises(Refusal, match=reason):
        fight_odds(standard(), replace(FightSetup(hull=25, enemies=(25,)), **change))
