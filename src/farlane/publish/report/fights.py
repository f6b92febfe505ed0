"""Fights retold in a few sentences, for a report without dice."""

from collections.abc import Iterator, Sequence

from farlane.dice.play import Line
from farlane.references import styled
from farlane.rules.melee.deck_fight import REACTION
from farlane.rules.melee.deck_tactics import ORDERS
from farlane.rules.ship_fight.enemy_action import COMPONENT
from farlane.wording import count, listing

_ON_DECK = ("deck.ambush", "deck.nerve", REACTION.key, ORDERS)
_SHOT = "fight.shot"
_FELLING = {"fell", "died", "killed"}


def fight_kind(line: Line) -> str:
    """“ship” or “deck” for a round, a roll or a decision of a fight. Otherwise nothing."""
    if line.kind == "round" or line.key.startswith("fight."):
        return "ship"
    return "deck" if line.key in _ON_DECK or line.key.startswith("duel.") else ""


def with_fights_condensed(lines: Sequence[Line]) -> Iterator[Line]:
    """Each fight in a few sentences. The lines after its last roll tell its end, and are kept."""
    start = 0
    while start < len(lines):
        end = _end_of_fight(lines, start)
        yield from _retold(lines[start:end]) if end > start else [lines[start]]
        start = max(end, start + 1)


def _end_of_fight(lines: Sequence[Line], start: int) -> int:
    """The index after its last roll, or ``start`` if no fight begins there."""
    if not (where := fight_kind(lines[start])):
        return start
    end = start
    for index in range(start, len(lines)):
        line = lines[index]
        if fight_kind(line) != where and (line.key or fight_kind(line)):
            break
        if fight_kind(line) and line.kind != "pick":
            end = index + 1
    return end


def _retold(fight: Sequence[Line]) -> list[Line]:
    return _between_ships(fight) if fight_kind(fight[0]) == "ship" else _hand_to_hand(fight)


def _between_ships(fight: Sequence[Line]) -> list[Line]:
    rounds = sum(line.kind == "round" for line in fight)
    shots = [line.roll for line in fight if line.key == _SHOT and line.roll]
    hits = sum(shot.target is not None and shot.total >= shot.target for shot in shots)
    firing = "never gets a shot off"
    if shots:
        firing = f"lands {count(hits, 'hit')}" if hits else "never finds its mark"
    told = [f"In {count(rounds, 'round')} of fighting the crew {firing}."] if rounds > 1 else []
    if lost := [_component_hit(line) for line in fight if line.key == COMPONENT.key]:
        told.append(f"Enemy fire wrecks {listing(list(dict.fromkeys(lost)))}.")
    kills = [line for line in fight if line.kind == "gain" or line.facts.keys() & _FELLING]
    return [*map(Line, told), *kills]


def _component_hit(line: Line) -> str:
    return f"the {styled(line.facts.get('picked', 'ship'), 'c')}"


def _hand_to_hand(fight: Sequence[Line]) -> list[Line]:
    """Keep only the blows that fell someone."""
    rounds = sum(line.key == REACTION.key for line in fight)
    felling = [line for line in fight if line.facts.keys() & _FELLING]
    return [Line(f"It goes on for {count(rounds, 'round')}."), *felling] if rounds > 1 else felling
