"""Journal lines retold without dice."""

import pytest

from farlane.dice.play import Line
from farlane.publish.report.abridging import drop_repeats
from farlane.publish.report.paragraphs import Paragraph, Sentence, paragraphs_of
from farlane.publish.report.short_names import shorten_names
from farlane.rules.melee.deck_steps import HOW
from farlane.world.people import Person


def told(*lines):
    return [paragraph.text for paragraph in paragraphs_of(lines, dice=False)]


@pytest.mark.parametrize(
    ("label", "is_tried", "sentence"),
    [
        ("Open the hold", False, "You open the hold."),
        ("Rush the gate", True, "You decide to rush the gate."),
        ("Ask for proof", True, "You ask for proof."),
        ("Wait, and be ready", False, "You decide to wait, and be ready."),
    ],
)
def test_a_choice_is_told_as_done_unless_it_may_fail(label, is_tried, sentence):
    choice = Line(label, kind="choice", about=label, key="event.choice")
    trial = [Line("How?", kind="choice", key=HOW)] if is_tried else []
    assert told(choice, *trial) == [sentence]


def test_things_stowed_together_share_a_sentence():
    gains = (Line("Ours.", kind="gain", facts={"stowed": name}) for name in ("Knife", "Rifle"))
    assert told(*gains) == ["Into the stash: Knife and Rifle."]


def test_those_who_are_laid_up_together_share_a_sentence():
    def hurt(name):
        laid_up = Line("Laid up.", facts={"laid_up": name, "where": "the orlop"})
        return Line(f"{name} limps."), laid_up

    assert told(*hurt("Ada"), *hurt("Bo")) == ["Ada limps. Bo limps. Ada and Bo are in the orlop."]


def test_a_landing_and_its_welcome_share_a_paragraph():
    planet, snow, clerk = "Dusk is cold. " * 20, "It snows. " * 20, "A clerk waves. " * 20
    assert told(
        Line(planet.strip(), kind="discovery"),
        Line(snow.strip(), facts={"landing": "yes"}),
        Line(clerk.strip(), facts={"landing": "welcome"}),
    ) == [planet.strip(), snow + clerk.strip()]


def test_a_thread_that_is_dropped_is_over():
    ending = Line("Gone.", kind="thread", about="dropped", facts={"thread": "The bell"})
    assert told(ending) == ["“The bell” is over."]


def test_a_sentence_is_not_repeated_within_its_paragraph():
    paragraph = Paragraph(sentences=[Sentence("It blows."), Sentence("It blows.")])
    drop_repeats([paragraph], [])
    assert paragraph.text == "It blows."


def test_someone_with_a_byname_is_named_in_full_once():
    paragraph = Paragraph(sentences=[Sentence("Edda of Wyn bows. Edda of Wyn leaves.")])
    shorten_names([paragraph], [Person(name="Edda of Wyn")], "Heron")
    assert paragraph.text == "Edda of Wyn bows. Edda leaves."


@pytest.mark.parametrize(
    ("key", "option", "label", "text"),
    [
        ("deck.winner", "won", "The crew won", ["The crew won."]),
        ("event.ruling", "credits 2", "Gain 2 credits", ["What comes of it: Gain 2 credits."]),
        ("event.ruling", "nothing", "Nothing to record", []),
    ],
)
def test_what_the_table_settled_is_told(key, option, label, text):
    assert told(Line(label, kind="choice", about=label, key=key, facts={"option": option})) == text
