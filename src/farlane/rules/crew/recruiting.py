"""Roll a crew member, a crew or a ship."""

from collections.abc import Collection

from msgspec import structs

from farlane.dice.notation import dice
from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Row
from farlane.rulebook.book import Rulebook
from farlane.rulebook.effects import read_effect, read_score
from farlane.rulebook.phrases import WORDING, fill_braces, phrase
from farlane.rulebook.skills import CHANGED, score_named
from farlane.rules.crew.items import equipped, sign_on
from farlane.rules.crew.members import with_score_changed
from farlane.rules.crew.size import turn_away_if_full
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.world.crew import Member
from farlane.world.records import SHORT, Note, clamped
from farlane.world.ship import Component, Ship

RECRUIT = Ask("crew.recruit", "New crew member")
_CROWDED = Ask("crew.crowded", "Someone would join, but every berth is taken", Audience.CREW)

_SHEET = {
    "species": "crew.species",
    "background": "crew.background",
    "motivation": "crew.motivation",
    "calling": "crew.class",
}
_FLAGS = ("robot", "martial_artist", "shield", "caster")
_TRIES = 20


def roll_member(book: Rulebook, source: Source, crew: Collection[Member] = ()) -> Member:
    """Someone with a name and a class that no one in ``crew`` has, if the tables allow."""
    for _ in range(_TRIES):
        member = _roll_anyone(book, source)
        if not any(member.name == m.name or member.calling == m.calling for m in crew):
            break
    return member


def _roll_anyone(book: Rulebook, source: Source) -> Member:
    member = Member(name="?")
    for field, table in _SHEET.items():
        row = source.roll_on(RECRUIT, book.table(table))
        member = structs.replace(member, **{field: fill_braces(row.result, book, source)[:SHORT]})
        member = _shaped_by(row, member, book, source)
    name = phrase("people.robot" if member.robot else "people.name", book, source)
    quirk = Note(phrase("crew.quirk", book, source))
    return structs.replace(member, name=name[:SHORT], notes=(*member.notes, quirk))


def _shaped_by(row: Row, member: Member, book: Rulebook, source: Source) -> Member:
    if row.text:
        note = Note(fill_braces(row.text, book, source))
        member = structs.replace(member, notes=(*member.notes, note))
    member = structs.replace(member, **{flag: True for flag in _FLAGS if row.facts.get(flag)})
    for verb, argument in (read_effect(fill_braces(text, book, source)) for text in row.effects):
        if verb == "equip":
            member = equipped(member, argument, book)
        elif verb in ("score", "xp"):
            score, amount = read_score(argument) if verb == "score" else ("experience", argument)
            score = score_named(score, book, (*CHANGED, "experience"))
            member = with_score_changed(member, score, source.roll(RECRUIT, dice(amount)), book)
    return member


def roll_crew(book: Rulebook, source: Source) -> list[Member]:
    """The first leads. Of the rest, the two with most experience fly and shoot."""
    crew: list[Member] = []
    for _ in range(book.crew.size):
        crew.append(roll_member(book, source, crew))
    crew.sort(key=lambda member: member.robot)
    crew[0] = structs.replace(crew[0], leader=True)
    crew[1:] = sorted(crew[1:], key=lambda member: -member.experience)
    for number, station in ((1, "pilot"), (2, "gunner")):
        if number < len(crew):
            crew[number] = structs.replace(crew[number], station=station)
    return crew


def starting_ship(book: Rulebook, source: Source) -> Ship:
    """The same plain ship for every new crew, under a rolled name."""
    return plain_ship(phrase("ship.name", book, source), book)


def plain_ship(name: str, book: Rulebook) -> Ship:
    rules = book.starting_ship
    return _built(name, rules.type, rules.hull, rules.turrets, book)


def roll_ship(book: Rulebook, source: Source) -> tuple[Ship, int]:
    """A ship, and the credits still owed on it."""
    row = source.roll_on(WORDING, book.table("ship.type"))
    plain = book.starting_ship
    hull, turrets = _fact(row, "hull", plain.hull), _fact(row, "turrets", plain.turrets)
    name, kind = phrase("ship.name", book, source), fill_braces(row.result, book, source)
    ship = _built(name, kind, clamped(Ship, "base_hull", hull), min(turrets, 9), book)
    notes = (Note(fill_braces(row.text, book, source)),) if row.text else ()
    trait = phrase("ship.trait", book, source)
    return structs.replace(ship, traits=(trait,), notes=notes), _fact(row, "debt", 0)


def _fact(row: Row, name: str, default: int) -> int:
    value = row.facts.get(name)
    return value if isinstance(value, int) and value >= 0 else default


def _built(name: str, kind: str, hull: int, turrets: int, book: Rulebook) -> Ship:
    components = (
        Component(name="Engines", role="engines"),
        *(Component(name="Turret", role="turret") for _ in range(turrets)),
        *(Component(name=part) for part in book.starting_ship.components),
    )
    return Ship(
        name=name[:SHORT], type=kind[:SHORT], base_hull=hull, hull=hull, components=components
    )


def tell_of_joining(source: Source, member: Member) -> None:
    who = ", ".join(filter(None, (member.species, member.calling)))
    words = f"{member.ref} joins the crew: {who}." if who else f"{member.ref} joins the crew."
    source.tell(words, joined=member.ref)


def take_on_a_hand(game: Game, source: Source) -> None:
    tell_of_joining(source, sign_on(game, roll_member(game.book, source, game.living)))


def is_short_handed(game: Game) -> bool:
    """Only deaths make it so: a table may choose to play a crew of one."""
    roll = game.records.all(Member)
    alive = sum(not member.dead for member in roll)
    return 0 < alive < min(game.book.crew.fewest_hands, len(roll))


def _recruit(e: Effect) -> None:
    if turn_away_if_full(e.game, e.source, "a recruit"):
        return
    if len(e.game.living) >= e.game.book.crew.berths:
        options = [Option("no", "Turn them away"), Option("yes", "Find room for one more")]
        if e.source.choose(_CROWDED, options) == "no":
            e.source.tell("Every berth is taken, so they part on good terms.")
            return
    take_on_a_hand(e.game, e.source)


register_effects({"recruit": _recruit})
