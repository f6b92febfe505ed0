"""The effects that a table's row can carry, such as ``hull -1d3`` or ``roll loot.common``."""

import re
from typing import Literal, NamedTuple

from farlane.dice.notation import dice
from farlane.errors import Refusal
from farlane.wording import listing, suggestion

Takes = Literal["nothing", "dice", "table", "text", "score", "word", "attitude", "lots"]


class Verb(NamedTuple):
    takes: Takes
    meaning: str
    dice_are_its_price: bool = False  # so if they are skipped, it still happens


# "The member" is whoever the row is about: the one who made its throw, or else anyone fit.
VERBS = {
    "credits": Verb("dice", "Gain credits or, with a minus, lose what the crew has of them"),
    "bill": Verb("dice", "Pay credits; what the crew cannot pay becomes debt"),
    "debt": Verb("dice", "Add to the crew's debt or, with a minus, have some forgiven"),
    "plunder": Verb("nothing", "Lose all credits, the whole stash and all cargo"),
    "seize": Verb("nothing", "Lose the cargo that is contraband where the ship is"),
    "days": Verb("dice", "Days pass"),
    "hull": Verb("dice", "Lose Hull with a minus, or regain it"),
    "drive": Verb("dice", "Damage the drive: each point is −1 to the engineer until repaired"),
    "break": Verb("word", "Destroy a component: engines, turret, other or any"),
    "mend": Verb("nothing", "Rebuild one destroyed component, the engines first"),
    "stray": Verb("dice", "The ship ends up this many hexes, or jumps, from where it should be"),
    "chart": Verb(
        "nothing", "Learn a new route from where the ship is or, at sea, the waters near it"
    ),
    "tow": Verb("dice", "Be towed to the nearest planet, for this fee", dice_are_its_price=True),
    "raid": Verb("nothing", "Pirates attack"),
    "pirates": Verb("nothing", "Pirates appear, and their attitude is rolled"),
    "brawl": Verb("dice", "The crew is in a brawl, with fists only, against this many"),
    "provisions": Verb(
        "dice", "On the Æther sea, gain days of provisions or, with a minus, lose them"
    ),
    "injury": Verb("nothing", "The member rolls for injury"),
    "hurt": Verb("dice", "The member is healing for this many turns"),
    "die": Verb("nothing", "The member dies"),
    "heal": Verb("dice", "Everyone who is healing gets this many turns closer to fit"),
    "xp": Verb("dice", "The member gains experience"),
    "crew-xp": Verb("dice", "Everyone fit gains experience"),
    "score": Verb("score", "Change one of the member's scores, as in `score savvy +1`"),
    "equip": Verb("text", "The member gains this weapon or gear"),
    "recruit": Verb("nothing", "A rolled member joins the crew"),
    "item": Verb("text", "This goes into the stash"),
    "lose-item": Verb("nothing", "Something in the stash is lost"),
    "break-item": Verb("nothing", "Something in the stash breaks"),
    "fix-item": Verb("nothing", "Something broken in the stash is mended"),
    "cargo": Verb("lots", "Load lots of any good, or of one as in `cargo 2 Grain`, if they fit"),
    "lose-cargo": Verb("dice", "Lose this many lots of cargo or freight, but never passengers"),
    "story": Verb("dice", "Gain or lose story points"),
    "rumour": Verb("nothing", "Hear a rumour about a place on the chart"),
    "rival": Verb("text", "Gain this rival, written as `name: grudge`"),
    "peace": Verb("nothing", "A rival lets the matter drop"),
    "attitude": Verb(
        "attitude", "Move a person's attitude, as in `attitude Ada +1: What you did.`"
    ),
    "kill": Verb("text", "This person dies"),
    "hire": Verb("text", "This person joins the crew"),
    "start": Verb("table", "Open a thread, from this plot or table of plots"),
    "thread": Verb("word", "End the row's thread (done, fail or drop), or play its stage again"),
    "reward": Verb("dice", "Change what the row's thread will pay"),
    "mark": Verb("text", "Give the row's thread a tag, which its later scenes can ask for"),
    "trouble": Verb("word", "In a brief's thread: clue, stirs, worse, solved or lost"),
    "base": Verb("word", "The fate of a pirate base: scouted, destroyed or truce"),
    "blacklist": Verb("nothing", "The crew is blacklisted where it is"),
    "pardon": Verb("nothing", "A blacklisting is lifted, here if there is one"),
    "standing": Verb(
        "dice", "Change the crew's standing with the faction concerned, or this place's"
    ),
    "clock": Verb("dice", "Move that faction's clock on or, with a minus, back"),
    "patrol": Verb("nothing", "A ship of that faction fights the crew"),
    "news": Verb("text", "This becomes a line of the sector's news"),
    "roll": Verb("table", "Roll on another table, and apply its row. `roll loot.find+1` adds 1"),
}

_WORDS = {
    "break": ("engines", "turret", "other", "any"),
    "thread": ("done", "fail", "drop", "again"),
    "trouble": ("clue", "stirs", "worse", "solved", "lost"),
    "base": ("scouted", "destroyed", "truce"),
}
_ATTITUDE = re.compile(r"(.+?)\s+([+−-][0-4])\s*(?::(.*))?", re.DOTALL)
_SCORE = re.compile(r"(.+?)\s+([+−(\s-]*(?:d?[0-9%]|df?(?![a-z])).*)", re.IGNORECASE)


class ParsedEffect(NamedTuple):
    verb: str
    argument: str


def read_effect(text: str) -> ParsedEffect:
    first, _, rest = text.strip().partition(" ")
    verb, argument = first.lower(), rest.strip()
    if verb not in VERBS:
        raise Refusal(f"“{first}” is not an effect.{suggestion(first, VERBS)}")
    takes = VERBS[verb].takes
    if takes == "nothing" and argument:
        raise Refusal(f"The effect “{verb}” takes nothing after it, but has “{argument}”.")
    if takes != "nothing" and not argument:
        raise Refusal(f"The effect “{verb}” needs its {takes} after it.")
    if takes == "dice":
        dice(argument)
    if takes == "word" and argument not in _WORDS[verb]:
        raise Refusal(f"“{verb}” takes {listing(_WORDS[verb], 'or')}, not “{argument}”.")
    if takes == "attitude":
        read_attitude(argument)
    if takes == "lots":
        read_lots(argument)
    if takes == "score":
        read_score(argument)
    return ParsedEffect(verb, argument)


def read_score(argument: str) -> tuple[str, str]:
    """The score as it is written, which may be a skill of the campaign's own, and the dice."""
    if not (found := _SCORE.fullmatch(argument)):
        raise Refusal(f"“score” takes a score and a change, as in “savvy +1”, not “{argument}”.")
    dice(found[2])
    return found[1], found[2]


def read_lots(argument: str) -> tuple[str, str]:
    """The dice, and the name of the good if it has one."""
    amount, _, name = argument.partition(" ")
    if name.lstrip().startswith(("+", "-", "−")):
        raise Refusal(f"Write the dice of “cargo” with no spaces, as in “1d3+1”, not “{argument}”.")
    dice(amount)
    return amount, name.strip()


def read_attitude(argument: str) -> tuple[str, int, str]:
    """The person, the steps, and what they remember."""
    if found := _ATTITUDE.fullmatch(argument):
        return found[1], int(found[2].replace("−", "-")), (found[3] or "").strip()
    raise Refusal(
        f"“attitude” takes a name and up to four steps, as in “Ada +1”, not “{argument}”."
    )
