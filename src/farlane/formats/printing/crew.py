"""The crew's sheets, the ship's, and the company's books."""

from farlane.formats.printing.notes import remarks
from farlane.formats.printing.press import Data
from farlane.formats.sums import signed
from farlane.rulebook.book import Rulebook
from farlane.rules.game import Game
from farlane.rules.melee.arms import weapon_named
from farlane.wording import capitalised, count, folded
from farlane.world.crew import SKILLS, STATS, Item, Member, Rival, Rumour
from farlane.world.money import LedgerEntry, Unit
from farlane.world.sea import Sailing

MOST_LEDGER_LINES = 200
_SUMS = {"credits": "Credits", "debt": "Debt", "ship_debt": "Owed on the ship"}


def members(game: Game) -> list[Data]:
    crew = sorted(game.records.all(Member), key=lambda member: (member.dead, not member.leader))
    return [_member(member, game.book) for member in crew]


def roles(member: Member) -> list[str]:
    states = {
        "leader": member.leader,
        member.station: member.station != "none",
        "robot": member.robot,
        "martial artist": member.martial_artist,
        "caster": member.caster,
        f"healing for {count(member.healing, 'turn')}": member.healing and not member.dead,
        "dead": member.dead,
    }
    return [state for state, holds in states.items() if holds]


def _member(member: Member, book: Rulebook) -> Data:
    about = {
        "Species": member.species,
        "Class": member.calling,
        "Background": member.background,
        "Motivation": member.motivation,
    }
    weapons = (weapon_named(name, book) for name in member.weapons)
    return {
        "name": member.name,
        "roles": roles(member),
        "about": [
            {"name": title, "text": text, "secret": title.lower() in member.withheld}
            for title, text in about.items()
            if text
        ],
        "stats": [[capitalised(stat), _figure(getattr(member, stat))] for stat in STATS],
        "skills": [[capitalised(skill), _figure(getattr(member, skill))] for skill in SKILLS],
        "stamina": member.stamina,
        "experience": member.experience,
        "weapons": [
            [w.name, f"{w.damage.text}, {'ranged' if w.ranged else 'melee'}"] for w in weapons
        ],
        "gear": [[name, ""] for name in (*member.gear, *["Shield"] * member.shield)],
        "remarks": remarks(member),
    }


def _figure(number: int) -> str:
    return str(number).replace("-", "−")


def ship(game: Game) -> Data:
    ship, book = game.ship, game.book
    facts = {
        "Type": ship.type,
        **_means_of_travel(game),
        "Traits": ", ".join(ship.traits),
        "Adrift near" if game.adrift else "Now at": game.name_at(game.position.spot),
    }
    return {
        "name": ship.name,
        "facts": [[title, text] for title, text in facts.items() if text],
        "hull": ship.hull,
        "base-hull": ship.base_hull,
        "components": [
            {
                "name": fitted.name,
                "working": fitted.working,
                "text": part.text if (part := book.part_named(fitted.name)) else "",
            }
            for fitted in ship.components
        ],
        "remarks": remarks(ship),
    }


def _means_of_travel(game: Game) -> dict[str, str]:
    if sailing := game.records.get(Sailing):
        return {
            "Vessel": capitalised(sailing.vessel)
            * (folded(sailing.vessel) != folded(game.ship.type)),
            "Rowers": capitalised(sailing.hands),
            "Provisions": count(sailing.provisions, "day"),
            "Out without rest": count(sailing.days_out, "day"),
        }
    damage = game.ship.drive_damage
    return {"Drive": capitalised(game.ship.drive) + f", damage {damage}" * bool(damage)}


def company(game: Game) -> Data:
    company, unit, records = game.company, game.book.unit, game.records
    sums = [[title, unit.figure(getattr(company, key))] for key, title in _SUMS.items()]
    return {
        "sums": [*sums, ["Story points", str(company.story_points)]],
        "stash": [
            _thing(item, item.name + " (broken)" * item.broken, _use(item, game.book))
            for item in records.all(Item)
        ],
        "rivals": [
            _thing(rival, rival.name + ", a pirate" * rival.pirate, rival.grudge)
            for rival in records.all(Rival)
        ],
        "rumours": [_thing(rumour, "", rumour.text) for rumour in records.all(Rumour)],
        "remarks": remarks(company),
    }


def _use(item: Item, book: Rulebook) -> str:
    gear = book.gear_named(item.name)
    return gear.text if gear else ""


def _thing(record: Item | Rival | Rumour, name: str, text: str) -> Data:
    secret = record.hidden or "grudge" in record.withheld
    return {"name": name, "text": text, "secret": secret, "remarks": remarks(record)}


def ledger(entries: list[LedgerEntry], unit: Unit) -> list[list[str]]:
    """The latest lines, each with the credits then in hand."""
    rows, balance = [], 0
    for entry in entries:
        balance += entry.credits
        changes = (signed(entry.credits, unit), signed(entry.debt + entry.ship_debt, unit))
        in_hand = unit.figure(balance).replace("-", "−")
        rows.append([str(entry.turn), f"{entry.day:,}", entry.reason, *changes, in_hand])
    return rows[-MOST_LEDGER_LINES:]
