"""The people that the crew fights: rolled or taken from stock, and checked."""

from collections.abc import Collection

from msgspec.structs import replace

from farlane.dice.source import Source
from farlane.dice.tables import Row
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.counts_as import has_word
from farlane.rulebook.phrases import WORDING, fill_braces, phrase
from farlane.rules.crew.items import equipped
from farlane.rules.melee.attacks import BEAST
from farlane.wording import capitalised, folded
from farlane.world.crew import STATS, Member
from farlane.world.records import SHORT, clamped, range_of

MOST_FOES = 30
SCORES = (*STATS, "stamina")
STOCK_TABLES = ("deck.foe", "deck.leader", "deck.beast")

_NAME_TRIES = 8
_BEST_FEW = 3


def roll_foes(count: int, title: str, book: Rulebook, source: Source) -> tuple[Member, ...]:
    """``title`` is what each of them is, such as "dock enforcer"."""
    if not 0 <= count <= MOST_FOES:
        raise Refusal(f"A fight has room for 1 to {MOST_FOES} foes, not {count:,}.")
    foes: list[Member] = []
    for _ in range(count):
        foes.append(_roll_foe("deck.foe", title, foes, book, source))
    return tuple(foes)


def roll_leader(title: str, book: Rulebook, source: Source) -> Member:
    """Someone harder than the rank and file: a captain, or a worthy opponent in a duel."""
    return replace(_roll_foe("deck.leader", title, (), book, source), leader=True)


def _roll_foe(
    table: str, title: str, others: Collection[Member], book: Rulebook, source: Source
) -> Member:
    calling = capitalised(title.strip())[: SHORT - 3]
    robot, beast = has_word(title, book.deck.robot_words), has_word(title, book.deck.beast_words)
    row = source.roll_on(WORDING, book.table("deck.beast" if beast else table))
    foe = Member(
        name=f"{calling} {len(others) + 1}" if beast else roll_name(robot, others, book, source),
        species="Robot" if robot else BEAST if beast else "Human",
        calling=calling,
        robot=robot,
    )
    return as_in_stock(foe, row, book, source)


def as_in_stock(foe: Member, row: Row, book: Rulebook, source: Source) -> Member:
    """With the scores and arms of a row of one of ``STOCK_TABLES``."""
    weapon = row.facts.get("weapon")
    foe = replace(
        foe,
        background=fill_braces(row.result, book, source)[:SHORT],
        weapons=(weapon,) if isinstance(weapon, str) else (),
        martial_artist=bool(row.facts.get("martial_artist")),
        **scores_in(row),
    )
    return _with_gear(foe, row, book, source)


def roll_name(robot: bool, others: Collection[Member], book: Rulebook, source: Source) -> str:
    """One that starts unlike the others, if the tables allow."""
    for _ in range(_NAME_TRIES):
        name = phrase("people.robot" if robot else "people.name", book, source).strip()[:SHORT]
        if all(name[:2] != other.name[:2] for other in others):
            break
    return name or "A stranger"


def scores_in(row: Row) -> dict[str, int]:
    facts = {score: row.facts.get(score) for score in SCORES}
    return {score: clamped(Member, score, n) for score, n in facts.items() if isinstance(n, int)}


def _with_gear(foe: Member, row: Row, book: Rulebook, source: Source) -> Member:
    """A fact such as ``ranged = 3`` is one of the best few of that kind, up to that price."""
    for kind in ("melee", "ranged", "armour", "shield"):
        if isinstance(budget := row.facts.get(kind), int):
            stock = book.gear.catalogue.items()
            names = [name for name, gear in stock if gear.kind == kind and gear.price <= budget]
            best = sorted(names, key=lambda name: book.gear.catalogue[name].price)[-_BEST_FEW:]
            if best:
                foe = equipped(foe, source.pick(WORDING, best), book)
    return foe


def checked_fighter(member: Member) -> Member:
    """Anyone who is to fight, from the crew or typed in."""
    if not member.name.strip() or len(member.name) > SHORT:
        raise Refusal(f"A fighter needs a name, of up to {SHORT} characters.")
    if member.dead:
        raise Refusal(f"{member.name} is dead, and cannot fight. Choose someone else.")
    if member.healing:
        raise Refusal(f"{member.name} is still healing, and only the fit fight.")
    for score in SCORES:
        check_score(member.name, score, getattr(member, score))
    return member


def check_score(name: str, score: str, value: int) -> None:
    low, high = range_of(Member, score)
    if not low <= value <= high:
        raise Refusal(f"{name}'s {score.capitalize()} must be from {low} to {high}, not {value}.")


def check_pair(first: Member, second: Member) -> None:
    if first.id and first.id == second.id:
        raise Refusal(f"{first.name} cannot be both fighters. Choose someone else for one of them.")
    if folded(checked_fighter(first).name) == folded(checked_fighter(second).name):
        raise Refusal(f"Both fighters are called {first.name}. Give one of them another name.")
