"""However days pass, what falls due in them is played."""

import pytest

from farlane.rules.engine import time
from farlane.rules.story.events import FreeRoll
from support.commands import document, farlane


@pytest.fixture
def daily_roll(monkeypatch):
    def one_for_each_day(game, days):
        return [FreeRoll("d1", f"Due {day}") for day in range(days.since + 1, days.until + 1)]

    monkeypatch.setitem(time._FALLS_DUE._entries, "daily", one_for_each_day)


def days_that_fell_due(file):
    lines = (line["text"] for entry in document("log", file) for line in entry["lines"])
    return [int(text.removeprefix("Due ")) for text in lines if text.startswith("Due ")]


@pytest.mark.parametrize(
    "commands",
    [
        ["wait 3"],
        ["travel Cinder --auto"],
        ["turn --auto"],
        ["play --settle Delayed --effect days=4"],
        ["move Gap", "adrift", "turn --auto"],
        ["move Gap", "play --settle Towed --effect tow=1"],
    ],
)
def test_each_day_falls_due_once_in_space(network, daily_roll, commands):
    for command in commands:
        verb, *words = (word.replace("=", " ") for word in command.split())
        farlane(verb, network, *words)
    today = document("status", network)["day"]
    assert today and days_that_fell_due(network) == list(range(1, today + 1))


def test_each_day_falls_due_once_at_sea(tmp_path, daily_roll):
    file = tmp_path / "sea.farlane"
    farlane("new", file, "--chart", "aether", "--size", "6x6", "--seed", 2)
    for words in (["rest", "--auto"], ["travel", "--roll", "--auto"], ["turn", "--auto"]):
        farlane(words[0], file, *words[1:])
    today = document("status", file)["day"]
    assert today > 7 and days_that_fell_due(file) == list(range(1, today + 1))
