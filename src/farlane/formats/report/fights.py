"""A fight in a few sentences, for a report without its dice."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from farlane.dice.typed import Line
from farlane.rules.fights.enemy_fire import COMPONENT
from farlane.rules.melee.deck import REACTION
from farlane.rules.melee.orders import ORDERS
from farlane.wording import count, listing

STAMINA_LEFT = re.compile(r" \([^()]*: Stamina \d+ of \d+\)$")

_ON_DECK = ("deck.ambush", "deck.nerve", REACTION.key, ORDERS)
_SHOT, _DAMAGE = "fight.shot", "duel.damage"


def arena(line: Line) -> str:
    """Where the blows fall, if the line is a round, a roll or a decision of a fight."""
    if line.kind == "round" or line.key.startswith("fight."):
        return "ship"
    return "deck" if line.key in _ON_DECK or line.key.startswith("duel.") else ""


def condensed(lines: Sequence[Line]) -> Iterator[Line]:
    """What is told after a fight's last roll is its last blow and its end, and stays whole."""
    start = 0
    while start < len(lines):
        end = _end_of_fight(lines, start)
        yield from _retold(lines[start:end]) if end > start else [lines[start]]
        start = max(end, start + 1)


def _end_of_fight(lines: Sequence[Line], start: int) -> int:
    where, end = arena(lines[start]), start
    for index in range(start, len(lines) if where else start):
        line = lines[index]
        if arena(line) != where and (line.key or arena(line)):
            break
        if arena(line) and line.kind != "pick":
            end = index + 1
    return end


def _retold(fight: Sequence[Line]) -> list[Line]:
    return _between_ships(fight) if arena(fight[0]) == "ship" else _hand_to_hand(fight)


def _between_ships(fight: Sequence[Line]) -> list[Line]:
    rounds = sum(line.kind == "round" for line in fight)
    shots = [line.roll for line in fight if line.key == _SHOT and line.roll]
    hits = sum(shot.target is not None and shot.total >= shot.target for shot in shots)
    firing = "never gets a shot off"
    if shots:
        firing = f"lands {count(hits, 'hit')}" if hits else "never finds its mark"
    told = [f"In {count(rounds, 'round')} of fighting the crew {firing}."] * (rounds > 1)
    if lost := [_part(line) for line in fight if line.key == COMPONENT.key]:
        told.append(f"Enemy fire wrecks {listing(list(dict.fromkeys(lost)))}.")
    kills = [line for line in fight if line.kind == "gain"]
    return [*map(Line, told), *kills]


def _part(line: Line) -> str:
    name = line.text.partition(": ")[2]
    return f"the {name.lower() if name[1:].islower() else name}"


def _hand_to_hand(fight: Sequence[Line]) -> list[Line]:
    """Only the blows that fell someone: they leave no Stamina to count."""
    rounds = sum(line.key == REACTION.key for line in fight)
    felling = [
        line
        for before, line in pairwise(fight)
        if before.key == _DAMAGE and not line.key and not STAMINA_LEFT.search(line.text)
    ]
    return [Line(f"It goes on for {count(rounds, 'round')}.")] * (rounds > 1) + felling
