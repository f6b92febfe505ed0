"""Tell what a step of a duel or a deck fight did. The words are in the tables."""

from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.rules.melee.arms import BARE_HANDS, Weapon
from farlane.rules.melee.blows import Blow
from farlane.rules.melee.deck import Event
from farlane.rules.melee.records import DeckFight, Ending, Fighter
from farlane.rules.phrases import phrase
from farlane.wording import listing


def blow_words(
    attacker: Fighter,
    defender: Fighter,
    weapon: Weapon,
    blow: Blow,
    book: Rulebook,
    source: Source,
    table: str = "",
) -> str:
    """``defender`` is as the blow left them. ``table`` overrides the usual words."""
    slots = {
        "attacker": attacker.name,
        "defender": defender.name,
        "weapon": "fist" if weapon.name == BARE_HANDS else _common_noun(weapon.name),
    }
    words = phrase(table or _blow_table(defender, weapon, blow), book, source, slots)
    if not blow.wound or not defender.stamina:
        return words
    return f"{words} (Stamina {defender.stamina} of {defender.sheet.stamina})"


def _common_noun(name: str) -> str:
    name = name.partition(" (")[0]
    return name.lower() if name[1:].islower() else name


def _blow_table(defender: Fighter, weapon: Weapon, blow: Blow) -> str:
    kind = "shot" if weapon.ranged else "swing"
    if not defender.stamina:
        return f"duel.{kind}-fells"
    if blow.result == "parried":
        return "duel.bare-parry" if blow.wound else "duel.parry"
    if blow.result == "missed":
        return f"duel.{kind}-misses"
    light = 3 * blow.wound <= defender.sheet.stamina
    return f"duel.{kind}-{'grazes' if light else 'wounds'}"


def event_words(fight: DeckFight, event: Event, book: Rulebook, source: Source) -> str:
    """``fight`` is as the event left it."""
    actor, target = fight.fighters[event.actor], fight.fighters[event.target]
    if event.weapon and event.blow:
        table = "deck.lucky" if event.kind == "lucky" else ""
        return blow_words(actor, target, event.weapon, event.blow, book, source, table)
    refuge = fight.refuges[-1] if fight.refuges else ""
    slots = {
        **_slots(fight),
        "fighter": actor.name,
        "compartment": (refuge if event.kind == "order" else actor.compartment).lower(),
    }
    return phrase(f"deck.{_event_table(fight, event)}", book, source, slots)


def _event_table(fight: DeckFight, event: Event) -> str:
    if event.kind == "order":
        return fight.order.replace(" ", "-")
    if event.kind == "move":
        retiring = fight.order == "fall back" and fight.fighters[event.actor].crew
        return "retire" if retiring else "advance"
    if event.kind in ("ambush", "spotted") and fight.stakes.attacking:
        return f"their-{event.kind}"
    return event.kind


def _slots(fight: DeckFight) -> dict[str, str]:
    return {
        "captain": fight.fighters[fight.leader].name,
        "entry": next(r.name for r in fight.plan.compartments if not r.spared).lower(),
    }


def opening_words(fight: DeckFight, book: Rulebook, source: Source) -> str:
    stakes = fight.stakes
    table = "ashore" if stakes.ashore else "boarding" if stakes.attacking else "boarded"
    foes = listing(f.name for f in fight.fighters if not f.crew)
    return f"{phrase(f'deck.{table}', book, source, _slots(fight))} Against the crew: {foes}."


def ending_words(fight: DeckFight, ending: Ending, book: Rulebook, source: Source) -> str:
    stakes = fight.stakes
    table: str = ending
    if ending == "gave up":
        table = "surrendered" if stakes.pirates and not stakes.attacking else "withdrew"
    elif ending == "routed" and stakes.attacking:
        table = "yielded"
    words = phrase(f"deck.{table}", book, source, _slots(fight))
    fallen = [f.name for f in fight.fighters if f.crew and not f.stamina]
    return f"{words} Fallen: {listing(fallen)}." if fallen else words
