from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farlane.dice.distribution import ways
from farlane.dice.notation import dice
from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6", (6, 3), 9),
        (" 2 D 6 + 1 ", (6, 3), 10),
        ("d10", (10,), 10),
        ("d%", (100,), 100),
        ("D66", (3, 5), 35),
        ("1d6x1000", (4,), 4000),
        ("1d6 × 1000", (4,), 4000),
        ("(1d4+2)*100000", (3,), 500_000),
        ("3d6kh2", (1, 6, 4), 10),
        ("4d6KL2", (5, 1, 6, 2), 3),
        ("2d6+1D", (2, 6, 5), 11),
        ("2d6-1d", (2, 6, 5), 7),
        ("2d6+2D", (1, 2, 3, 4), 7),
        ("2d6+3+1D", (2, 6, 5), 14),
        ("2d6+1D-1D", (2, 6), 8),
        ("2d6+1d4", (2, 6, 3), 11),
        ("-1d3", (2,), -2),
        ("1+2*d4", (3,), 7),
        ("d6/2", (5,), 2),
        ("7", (), 7),
    ],
)
def test_faces_come_to_the_total_on_the_page(text, faces, total):
    assert len(dice(text).sides) == len(faces)
    assert dice(text).total(faces) == total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No dice"),
        ("2d6q", "makes no sense"),
        ("2d6+", "stops short"),
        ("2d6 1", "no sign between"),
        ("(2d6", "never closed"),
        ("0d6", "at least one die"),
        ("2d6kh3", "keeps 3 of 2"),
        ("3+d4+1D", "must follow the dice"),
        ("d6/0", "above 0"),
        ("1001d6", "1,000 dice at most"),
        ("600d6+600d6", "1,000 dice at most"),
        ("d1000001", "1,000,000 sides at most"),
        ("1+" * 100 + "1", "200 characters"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        dice(text)


@pytest.mark.parametrize("text", ["2d6+1D", "d66", "4d4kl2", "(d4+2)*10-d3", "5d3", "d6*d6/4"])
def test_the_distribution_is_what_counting_every_throw_gives(text):
    rolled = dice(text)
    throws = product(*(range(1, sides + 1) for sides in rolled.sides))
    assert ways(rolled) == Counter(map(rolled.total, throws))


@given(st.text("0123456789dDkhl%+-*x/() !rocsF<>=,", max_size=30) | st.text(max_size=250))
def test_any_text_is_dice_that_roll_within_their_bounds_or_is_refused(text):
    try:
        rolled = dice(text)
    except Refusal:
        return
    _, faces = rolled.throw(SeededSource(text).faces_of)
    assert rolled.low <= rolled.total(faces) <= rolled.high
