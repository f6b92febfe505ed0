"""Make fighters of what the user has said: crew, known people, stock foes and their own."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from farlane.campaign.file import Act
from farlane.campaign.record_lookup import by_name
from farlane.dice.tables import Row
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.melee import foes
from farlane.rules.melee.attacks import BEAST
from farlane.rules.melee.foe_details import ROLLED, FoeDetails, read_details
from farlane.rules.melee.foes import MOST_FOES, SCORES, STOCK_TABLES, roll_foes, roll_leader
from farlane.rules.melee.in_play import deck_in_play
from farlane.typed_text import check_characters
from farlane.wording import capitalised, folded, has_words, listing, suggestion
from farlane.world.crew import Member
from farlane.world.linking import linked_name, linker_for
from farlane.world.people import Person
from farlane.world.records import SHORT

PERSON_SCORES = ("combat", "toughness", "stamina")

_COUNTED = re.compile(r"([0-9]{1,6})(?:\s+([^:,]*))?(?::(.*))?", re.DOTALL)
_MORE_THAN_A_KIND = re.compile(r"[0-9+=]|\b(?:with|and|armed)\b")
# The first ending that fits is the one that is changed.
_PLURALS = {
    r"(?i)\b(thie|wol|el|dwar)ves$": r"\1f",
    r"(?i)\bknives$": "knife",
    r"(?i)(ar|tr|em|ut|ll|on|\bsp)ies$": r"\1y",
    r"(ss|ch|sh|x)es$": r"\1",
    r"(?i)(\b|wo|s|gun|hench|crew|foot|sea|police|watch)men$": r"\1man",
    r"(?<![su])s$": "",
}


class FoeGroup(NamedTuple):
    details: FoeDetails  # of several, its name says what they are
    number: int = 1


class StockFoe(NamedTuple):
    table: str
    row: Row


def stock_foes(game: Game) -> list[StockFoe]:
    return [StockFoe(name, row) for name in STOCK_TABLES for row in game.book.table(name).rows]


def duellist(act: Act, who: str | FoeDetails) -> Member:
    """Someone by name, a foe described as ``Name: combat +1, blade``, or a rolled one."""
    game = act.game
    if isinstance(who, FoeDetails):
        return _one_foe(act, who, 1, in_a_duel=True)
    if not who.strip():
        return roll_leader("duellist", game.book, act.source)
    if foe := _foe_on_deck(game, who):
        return foe
    if re.search(r"(?i)[:,+=]|\s[0-9]|^like ", who) and not game.records.named(Member, who):
        return duellist(act, _details_in(game, who))
    try:
        return by_name(game, Member, who)
    except Refusal as refusal:
        with suppress(Refusal):
            return _as_a_foe(act, by_name(game, Person, who))
        hint = "Describe a foe like this: “Red Jo: combat +2, cutlass”."
        raise Refusal(f"{refusal} {hint}") from None


def party_of(act: Act, groups: Sequence[str | FoeGroup]) -> list[Member]:
    """A line describes one foe, or starts with how many there are, as ``4 dock guards`` does."""
    party: list[Member] = []
    for group in groups:
        if not isinstance(group, str):
            party += _foes_in(act, group, len(party))
        elif group.strip():
            party += _foes_in_line(act, group.strip(), len(party))
    return party


def _foes_in_line(act: Act, line: str, before: int) -> list[Member]:
    game, counted = act.game, _COUNTED.fullmatch(line)
    kind = folded(counted[2] or "") if counted else ""
    if not counted or kind in SCORES or game.records.named(Person, line):
        return _foes_in(act, FoeGroup(_details_in(game, line)), before)
    number, name = int(counted[1]), (counted[2] or "").strip()
    if _MORE_THAN_A_KIND.search(kind):
        raise Refusal(
            f"“{line}” says more than how many there are, and of what. "
            "Put the rest after a colon, as in “3 guards: combat +1, rifle”."
        )
    if counted[3] is None:
        return list(roll_foes(number, _singular(name) or "thug", game.book, act.source))
    return _foes_in(act, FoeGroup(read_details(f"{name}:{counted[3]}", game.book), number), before)


def _details_in(game: Game, text: str) -> FoeDetails:
    if known := game.records.named(Person, text):
        return FoeDetails(like=f"#{known[0].id}")
    return read_details(text, game.book)


def _singular(name: str) -> str:
    for plural, singular in _PLURALS.items():
        if re.search(plural, name):
            return re.sub(plural, singular, name)
    return name


def _foes_in(act: Act, group: FoeGroup, before: int) -> list[Member]:
    details, number = group
    if not 1 <= number <= MOST_FOES:
        raise Refusal(f"A fight has room for 1 to {MOST_FOES} foes, not {number:,}.")
    check_characters(details.name, "A foe's name", SHORT)
    if number == 1:
        return [_one_foe(act, details, before + 1)]
    book, kind = act.game.book, capitalised(_singular(details.name))[: SHORT - 3]
    if folded(details.like) == ROLLED:
        return [details.laid_over(f) for f in roll_foes(number, kind or "thug", book, act.source)]
    model = _model_for(act.game, details.like) if details.like else None
    if isinstance(model, Person):
        raise Refusal(f"There is only one {model.ref}. Make it 1, or start from a stock foe.")
    made: list[Member] = []
    for n in range(1, number + 1):
        name = f"{kind} {n}" if kind else _usual_name(act, model, before + n, made)
        made.append(details.laid_over(_from_stock(act, name, model)))
    return made


def _usual_name(act: Act, stock: StockFoe | None, number: int, others: Sequence[Member]) -> str:
    if stock is None or stock.table == "deck.beast":
        return f"{'Beast' if stock else 'Foe'} {number}"
    return foes.roll_name(False, others, act.game.book, act.source)


def _one_foe(act: Act, details: FoeDetails, number: int, in_a_duel: bool = False) -> Member:
    game, book = act.game, act.game.book
    if folded(details.like) == ROLLED and in_a_duel:
        foe = roll_leader("duellist", book, act.source)
    elif folded(details.like) == ROLLED:
        (foe,) = roll_foes(1, "thug", book, act.source)
    elif not details.like:
        foe = Member(name="The stranger" if in_a_duel else f"Foe {number}")
    elif isinstance(model := _model_for(game, details.like), Person):
        foe = _as_a_foe(act, model)
    else:
        foe = _from_stock(act, _usual_name(act, model, number, ()), model)
    if not details.name:
        return details.laid_over(foe)
    foe = details.laid_over(replace(foe, name=details.name))
    # One who has a known person's name is that person.
    known = (person.ref for person in game.records.named(Person, foe.name))
    name = next(known, "") or linked_name(linker_for(game.records, foe.name), foe.name, foe)
    return replace(foe, name=name)


def _from_stock(act: Act, name: str, stock: StockFoe | None) -> Member:
    if stock is None:
        return Member(name=name)
    foe = Member(name=name, species=BEAST if stock.table == "deck.beast" else "Human")
    return foes.as_in_stock(foe, stock.row, act.game.book, act.source)


def _model_for(game: Game, like: str) -> Person | StockFoe:
    """A known person, or the stock foe with these words in its description."""
    stock = {folded(each.row.heading): each for each in reversed(stock_foes(game))}
    if folded(like) in stock:
        return stock[folded(like)]
    if like.startswith("#") or game.records.named(Person, like):
        return by_name(game, Person, like)
    words = re.compile(rf"\b{re.escape(folded(like))}\b")
    found = [each for heading, each in stock.items() if words.search(heading)]
    if len(found) > 1:
        matches = listing((f"“{each.row.heading}”" for each in found), "or")
        raise Refusal(f"“{like}” could be {matches}. Give more of its words.")
    if found:
        return found[0]
    with suppress(Refusal):
        return by_name(game, Person, like)
    near = suggestion(like, (*stock, *map(game.in_words, game.records.names(Person))))
    tables = f" The stock foes are the rows of the tables {listing(STOCK_TABLES)}."
    raise Refusal(f"No known person or stock foe is like “{like}”.{near or tables}")


def _as_a_foe(act: Act, person: Person) -> Member:
    """With their own fighting scores, and rolled arms."""
    if person.dead:
        raise Refusal(f"{person.ref} is dead.")
    (armed,) = roll_foes(1, "foe", act.game.book, act.source)
    scores = {score: getattr(person, score) for score in PERSON_SCORES}
    return replace(armed, name=person.ref, calling=person.role, background="", **scores)


def _foe_on_deck(game: Game, text: str) -> Member | None:
    """By their whole name or, if it is no one else's, by a word of it."""
    fight = deck_in_play(game)
    named = [(folded(game.in_words(f.name)), f) for f in (fight.fighters if fight else ())]
    found = [fighter for name, fighter in named if name == folded(text)]
    found = found or [fighter for name, fighter in named if has_words(name, text)]
    return found[0].sheet if len(found) == 1 and not found[0].crew else None
