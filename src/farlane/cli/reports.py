"""A campaign's state, as JSON documents and as text."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from farlane.campaign.advice import advisor, in_brief
from farlane.campaign.agenda import Agenda
from farlane.campaign.file import CampaignFile
from farlane.campaign.journal import JournalEntry
from farlane.cli.output import say, say_wrapped
from farlane.cli.sea_reports import sea_document, sea_lines
from farlane.dice.questions import Question
from farlane.dice.telling import line_text
from farlane.odds.result import Odds
from farlane.rulebook.plain_data import plain
from farlane.rules.engine.game import Game
from farlane.rules.melee.records import DeckFight, Duel
from farlane.wording import count
from farlane.world.pirates import Encounter, Fight
from farlane.world.records import Note, Noted
from farlane.world.systems import Body


def whole(record: Any) -> Any:
    """A record as plain data with every field, even those that are left out of the file."""
    if isinstance(record, Note):
        return {"text": record.text, "secret": record.secret}
    if hasattr(record, "__struct_fields__"):
        return {name: whole(getattr(record, name)) for name in record.__struct_fields__}
    return [whole(each) for each in record] if isinstance(record, tuple | list) else plain(record)


def status_document(campaign: CampaignFile, game: Game) -> dict[str, Any]:
    position, company, unit = game.position, game.company, game.book.unit
    question = game.the(Agenda).question
    return {
        "chart": game.chart.name,
        "place": game.name_at(position.spot),
        "hex": game.chart.label(position.spot),
        "day": game.clock.day,
        "turn": game.clock.turn,
        "credits": unit.number(company.credits),
        "debt": unit.number(company.debt),
        "ship_debt": unit.number(company.ship_debt),
        "revision": campaign.revision,
        "ship": whole(game.ship),
        "recharge_days": max(0, position.charged_on - game.clock.day),
        "adrift": game.adrift,
        **{
            k.KIND.replace("-", "_"): whole(game.records.get(k))
            for k in (Encounter, Fight, Duel, DeckFight)
        },
        **sea_document(game),
        "waiting": question and _question_document(question),
    }


def _question_document(question: Question) -> dict[str, Any]:
    return {
        "key": question.ask.key,
        "label": question.ask.label,
        "kind": question.kind,
        "dice": question.dice or None,
        "target": question.target,
        "options": whole(question.options),
    }


def entry_document(entry: JournalEntry) -> dict[str, Any]:
    document: dict[str, Any] = whole(entry)
    return {**document, "text": "\n".join(map(line_text, entry.lines))}


def say_standing(game: Game) -> None:
    ship, position, clock, company = game.ship, game.position, game.clock, game.company
    label, unit = game.chart.label(position.spot), game.book.unit
    where = game.name_at(position.spot) + (f" ({label})" if label and game.here else "")
    facts = [f"Day {clock.day}", f"turn {clock.turn}", unit.text(company.credits)]
    facts += [f"debt {unit.figure(company.debt)}"] * bool(company.debt)
    facts += [f"Hull {ship.hull}/{ship.base_hull}"]
    say(f"{ship.name} is {'adrift near' if game.adrift else 'at'} {where}.", bold=True)
    say(" · ".join(facts))
    if game.grounded:
        say(f"It cannot {game.words.fly}: {game.grounded}.")
    for line in (*sea_lines(game), *_opposition(game)):
        say(f"  {line}")


def _opposition(game: Game) -> Iterator[str]:
    fight = game.records.get(Fight)
    for number, enemy in enumerate(fight.enemies if fight else (), 1):
        marks = ", aimed" * enemy.aimed + ", engines destroyed" * (not enemy.engines)
        yield f"Enemy {number}, {enemy.name}: {count(enemy.hits, 'hit')} left{marks}"
    melee = game.records.get(Duel) or game.records.get(DeckFight)
    for number, fighter in enumerate(melee.fighters if melee else (), 1):
        dice = count(fighter.parry_dice, "parry die", "parry dice")
        where = f", {fighter.compartment}" * bool(fighter.compartment)
        yield f"Fighter {number}, {fighter.name}: Stamina {fighter.stamina}, {dice}{where}"


def say_question(game: Game, file: Path | None = None, err: bool = False) -> None:
    question = game.the(Agenda).question
    if question is None:
        return
    against = "" if question.target is None else f" against {question.target}+"
    dice = f" — {question.dice}{against}" if question.dice else ""
    say(f"\nWaiting: {question.ask.label}{dice}", bold=True, fg="yellow", err=err)
    if question.ask.detail:
        say(f"  {question.ask.detail}", err=err)
    if question.kind != "roll":
        helper = advisor(game)
        say_options(question, err, helper.estimate() if helper else None)
    if file:
        say(f"Answer with: farlane play {quoted(file)}")


def say_options(question: Question, err: bool, advice: dict[str, Odds] | None = None) -> None:
    for number, option in enumerate(question.options, 1):
        say(f"  {number}. {option.label}{f' — {option.detail}' * bool(option.detail)}", err=err)
        if advice and option.key in advice:
            say(f"     {in_brief(advice[option.key])}", err=err, fg="green")


def quoted(file: Path) -> str:
    return f'"{file}"' if " " in str(file) else str(file)


def say_notes(record: Noted | Body, indent: str = "") -> None:
    for name, text in record.fields.items():
        say_wrapped(f"{name}: {text}", indent)
    for number, note in enumerate(record.notes, 1):
        say_wrapped(f"Note {number}{' (secret)' * note.secret}: {note.text}", indent)
