"""The ship fight's solver against icepool's chain solver, and against a plain memoised one."""

import subprocess
import sys
import tracemalloc
from functools import cache
from math import lcm
from pathlib import Path
from random import Random
from time import perf_counter

import icepool
from fight_baseline import Fight

from farlane.dice.exploring import explore
from farlane.odds.ship_fight import FightSetup, fight_odds, opening
from farlane.rulebook.standard_pack import standard
from farlane.rules.ship_fight.moves import play_move
from farlane.rules.ship_fight.state import FightState

SMALL = FightSetup(hull=20, enemies=(20, 20), other_components=1)
LARGE = FightSetup(hull=40, enemies=(40, 40, 40), turrets=2)
FIGHT_C = {"hull": 40, "enemies": (20, 40), "piloting": 2, "gunnery": 1, "turrets": 2}
FROM_COLD = f"""
from farlane.odds.ship_fight import FightSetup, fight_odds
from farlane.rulebook.standard_pack import standard
print(fight_odds(standard(), FightSetup(**{FIGHT_C})))
"""
RANDOM_FIGHTS = 60


def timed(job, repeats=1):
    """The quickest of a few runs, and the result."""
    times = []
    for _ in range(repeats):
        began = perf_counter()
        result = job()
        times.append(perf_counter() - began)
    return min(times), result


def gap(a, b):
    return max(abs(a.get(name, 0) - b.get(name, 0)) for name in {*a, *b})


def rounds_as_dice(setup):
    """For each state between rounds, a die of where the round leads. Making them is not timed."""
    start, matchup = opening(setup, standard())
    numbers, dice = {start: 0}, []
    waiting = [start]

    @cache
    def rest_of_round(state):
        onward = {}
        for after, chance in explore(lambda source: play_move(state, matchup, source)).items():
            ended = FightState(0, 0, (), ending=after.ending) if after.ending else after
            later = {ended: 1} if after.ending or after.between_rounds else rest_of_round(after)
            for last, more in later.items():
                onward[last] = onward.get(last, 0) + chance * more
        return onward

    for state in waiting:
        onward = {state: 1} if state.ending else rest_of_round(state)
        for after in onward:
            if numbers.setdefault(after, len(waiting)) == len(waiting):
                waiting.append(after)
        scale = lcm(*(chance.denominator for chance in onward.values()))
        dice.append(icepool.Die({numbers[s]: int(chance * scale) for s, chance in onward.items()}))
    return waiting, dice


def against_icepool():
    states, dice = rounds_as_dice(SMALL)
    theirs, die = timed(lambda: icepool.Die([0]).map(lambda n: dice[n], repeat="inf"))
    answer = {states[n].ending: ways / die.denominator() for n, ways in die.items()}
    ours, odds = timed(lambda: fight_odds(standard(), SMALL), 3)
    print(f"Two enemies: icepool {theirs:.2f} s, ours {ours:.3f} s, {theirs / ours:.0f} times")
    return theirs / ours >= 30 and gap(odds.outcomes, answer) < 1e-10


def against_the_baseline():
    def cold(*arguments):
        command = [sys.executable, *arguments]
        return timed(lambda: subprocess.run(command, check=True, capture_output=True), 3)[0]

    theirs, ours = cold(Path(__file__).with_name("fight_baseline.py")), cold("-c", FROM_COLD)
    warm, _ = timed(lambda: fight_odds(standard(), FightSetup(**FIGHT_C)), 3)
    print(f"Fight C with start-up: baseline {theirs:.2f} s, ours {ours:.2f} s", end=", ")
    print(f"{theirs / ours:.1f} times ({theirs / warm:.0f} times once started)")
    return ours < theirs


def the_large_fight():
    reports = []
    seconds, odds = timed(
        lambda: fight_odds(standard(), LARGE, progress=lambda done, _: reports.append(done))
    )
    tracemalloc.start()
    fight_odds(standard(), LARGE)
    megabytes = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(f"Three large enemies: {seconds:.2f} s, {megabytes:.0f} MB, {len(reports)} reports")
    return odds.exact and megabytes < 1024 and bool(reports)


def the_same_answers(fights=RANDOM_FIGHTS):
    pick, worst = Random("fights").choice, 0.0
    for _ in range(fights):
        flags = {
            "hull": pick((1, 9, 20, 21, 25, 36, 40)),
            "enemies": tuple(pick((5, 10, 11, 20, 25, 40)) for _ in range(pick((1, 1, 2, 2, 3)))),
            "intent": pick(("destroy", "board")),
            "piloting": pick(range(4)),
            "gunnery": pick(range(4)),
            "reactions": pick(range(7)),
            "turrets": pick(range(4)),
            "other_components": pick(range(3)),
            "enemy_damage": pick((0, 1, 2, 5)),
        }
        ours = fight_odds(standard(), FightSetup(**flags)).outcomes
        worst = max(worst, gap(ours, Fight(**flags).odds()))
    print(f"{fights} random fights: the widest gap from the baseline is {worst:.0e}")
    return worst < 1e-9


def main():
    checks = (against_icepool, against_the_baseline, the_large_fight, the_same_answers)
    results = [check() for check in checks]
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
