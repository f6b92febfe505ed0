"""The crew's decision in each round of a deck fight, and what default tactics would do."""

from collections.abc import Sequence

from farlane.dice.source import Option
from farlane.rulebook.book import Rulebook
from farlane.rules.melee.arms import Profile
from farlane.rules.melee.plan import Ways
from farlane.rules.melee.records import DeckFight

ORDERS = "deck.orders"
GIVE_UP = "give up"
FALL_BACK = "fall back:"

_MOST_REFUGES = 2


def options(
    fight: DeckFight, profiles: Sequence[Profile], ways: Ways, book: Rulebook
) -> list[Option]:
    rules = book.deck
    firm = f"Keep to cover. Guns fire, and blades strike whoever comes in at +{rules.ready_bonus}"
    charge = f"Blades close in at +{rules.charge_bonus}, and shake the enemy's nerve. No cover"
    found = [
        Option("hold", "Stand firm", firm),
        Option("charge", "Charge", charge),
    ]
    for name in _refuges(fight, ways):
        room = ways.rooms[name]
        detail = (
            f"Break off and regain {rules.rally} Stamina. Cover {room.cover}, {room.paces} paces"
        )
        found.append(Option(FALL_BACK + name, f"Fall back to the {name.lower()}", detail))
    if rules.challenge_rounds and not fight.challenged and fight.fighters[fight.leader].stamina:
        detail = f"{profiles[champion(fight, profiles)].name} fights alone, hand to hand"
        found.append(Option("challenge", f"Challenge {profiles[fight.leader].name}", detail))
    return [*found, _giving_up(fight)]


def _giving_up(fight: DeckFight) -> Option:
    if fight.stakes.attacking or not fight.stakes.pirates:
        return Option(GIVE_UP, "Withdraw", "The fight is lost, but no one else is hurt")
    return Option(GIVE_UP, "Surrender", "They take the credits and the stash. No one else is hurt")


def _refuges(fight: DeckFight, ways: Ways) -> list[str]:
    """Next to the crew, clear of the enemy, no nearer to them, and not fallen back to before."""
    ours, theirs = (
        {fight.fighters[n].compartment for n in fight.standing(crew)} for crew in (True, False)
    )

    def gap(name: str) -> int:
        return min(len(ways.paths[name][other]) for other in theirs)

    names = [
        name
        for name in ways.rooms
        if name not in fight.refuges
        and any(own in ways.beside[name] and gap(own) < gap(name) for own in ours)
    ]
    return sorted(names, key=lambda name: -ways.rooms[name].cover)[:_MOST_REFUGES]


def champion(fight: DeckFight, profiles: Sequence[Profile]) -> int:
    def prowess(n: int) -> int:
        p = profiles[n]
        return 4 * p.combat + 2 * (p.parry_dice + p.soak) + p.close.heft + fight.fighters[n].stamina

    return max(fight.standing(True), key=prowess)


def default_order(fight: DeckFight, profiles: Sequence[Profile]) -> str:
    """Stand firm to meet an enemy who are mostly blades and have yet to arrive. Else charge."""
    ours, theirs = fight.standing(True), fight.standing(False)
    held = {fight.fighters[n].compartment for n in ours}
    arrived = any(fight.fighters[n].compartment in held for n in theirs)
    blades = 2 * sum(profiles[n].shoots for n in theirs) < len(theirs)
    return "hold" if blades and not arrived and not fight.stakes.attacking else "charge"
