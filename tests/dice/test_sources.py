from collections import Counter
from fractions import Fraction

import pytest

from farlane.dice import questions
from farlane.dice.exploring import explore
from farlane.dice.notation import dice
from farlane.dice.play import Answerer, PlaySource, Unanswered
from farlane.dice.questions import Question
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Ask, Audience
from farlane.errors import Refusal

OPEN = Ask("open", "Open", Audience.SHIP)
HUSHED = Ask("hushed", "Hushed", Audience.SECRET)


def two_stage(source):
    return source.pick(OPEN, "ab") if source.throw(OPEN, dice("d6"), 5) else "miss"


def by_hand(tape=()):
    return PlaySource(Answerer(SeededSource(1), by_hand=[Audience.SHIP]), tape)


def test_exploring_weighs_every_branch():
    assert explore(two_stage) == {"a": Fraction(1, 6), "b": Fraction(1, 6), "miss": Fraction(2, 3)}


def test_seeded_dice_repeat_and_are_fair():
    first, again = SeededSource(5), SeededSource(5)
    faces = [first.face(6) for _ in range(6000)]
    assert faces == [again.face(6) for _ in range(6000)]
    assert all(900 < seen < 1100 for seen in Counter(faces).values())


def test_a_rule_stops_at_the_first_question_that_its_tape_lacks():
    with pytest.raises(Unanswered) as first:
        two_stage(by_hand())
    tape = [questions.thrown(first.value.question, "6")]
    with pytest.raises(Unanswered) as second:
        two_stage(by_hand(tape))
    assert two_stage(by_hand([*tape, questions.chosen(second.value.question, "1")])) == "b"


def test_a_die_stands_though_its_dice_and_its_target_have_since_changed():
    missed = questions.thrown(Question(ask=OPEN, kind="roll", dice="d8", target=7), "6")
    assert two_stage(by_hand([missed])) == "miss"


def test_a_secret_roll_is_never_asked_and_uses_none_of_the_faces_given():
    source = PlaySource(Answerer(SeededSource(1), by_hand=list(Audience)[:4], faces=[1000]))
    source.roll(HUSHED, dice("d1000"))
    assert source.roll(OPEN, dice("d1000")) == 1000
    assert [line.secret for line in source.lines] == [True, False]


@pytest.mark.parametrize(
    ("rolled", "typed", "total"),
    [
        ("2d6+1", "6 3", 10),
        ("2d6+1", "9", 10),
        ("d66", "35", 35),
        ("d66", "3,5", 35),
        ("d100", "00", 100),
        ("1d6x1000", "4", 4000),
    ],
)
def test_real_dice_are_given_as_faces_or_as_their_total(rolled, typed, total):
    assert questions.thrown(Question(ask=OPEN, kind="roll", dice=rolled), typed).value == total


@pytest.mark.parametrize(
    ("rolled", "typed", "cause"),
    [
        ("2d6", "7 1", "no face 7"),
        ("2d6", "13", "cannot total 13"),
        ("d66", "17", "cannot total 17"),
        ("2d6", "1 2 3", "needs 2 faces"),
        ("d6", "six", "not a die's face"),
    ],
)
def test_impossible_dice_are_refused(rolled, typed, cause):
    with pytest.raises(Refusal, match=cause):
        questions.thrown(Question(ask=OPEN, kind="roll", dice=rolled), typed)
